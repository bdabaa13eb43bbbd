"""Pictures as text, in which each letter is a colour of the palette and a dot is clear."""

import math
from collections.abc import Callable
from pathlib import Path

from PIL import Image

from ..palette import PALETTE

_LEGEND = """
k=ink n=night d=dusk s=slate o=stone m=mist b=bone w=white
a=bark u=wood t=tan y=brass f=flame e=ember r=blood v=wine
p=pine h=moss l=leaf c=teal g=ghost i=violet j=orchid x=skin
"""
INKS = {pair[0]: PALETTE[pair[2:]] for pair in _LEGEND.split()}
SIDES = (1, 0), (-1, 0), (0, 1), (0, -1)


class Picture:
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.dots: dict[tuple[int, int], str] = {}

    @classmethod
    def of(cls, grid: str) -> "Picture":
        rows = grid.split()
        if len({len(row) for row in rows}) != 1:
            raise ValueError(f"the rows differ in length: {[len(row) for row in rows]}\n{grid}")
        return cls.painted(len(rows[0]), len(rows), lambda x, y: rows[y][x])

    @classmethod
    def painted(cls, width: int, height: int, ink: Callable[[int, int], str]) -> "Picture":
        picture = cls(width, height)
        every = (((x, y), ink(x, y)) for y in range(height) for x in range(width))
        picture.dots = {place: letter for place, letter in every if letter != "."}
        return picture

    def at(self, x: int, y: int) -> str:
        return self.dots.get((x, y), ".")

    def put(self, other: "Picture", left: int = 0, top: int = 0) -> "Picture":
        self.dots |= {(x + left, y + top): letter for (x, y), letter in other.dots.items()}
        return self

    def swapped(self, old: str, new: str) -> "Picture":
        table = str.maketrans(old, new)
        return Picture.painted(self.width, self.height, lambda x, y: self.at(x, y).translate(table))

    def flipped(self) -> "Picture":
        return Picture.painted(self.width, self.height, lambda x, y: self.at(self.width - 1 - x, y))

    def mirrored(self, overlap: int = 0) -> "Picture":
        """With its reflection on its right."""
        whole = Picture(self.width * 2 - overlap, self.height)
        return whole.put(self).put(self.flipped(), self.width - overlap)

    def outlined(self, letter: str = "k") -> "Picture":
        """One dot larger on every side."""

        def ink(x: int, y: int) -> str:
            return letter if any((x - 1 + a, y - 1 + b) in self.dots for a, b in SIDES) else "."

        return Picture.painted(self.width + 2, self.height + 2, ink).put(self, 1, 1)

    def save(self, path: Path) -> None:
        image = Image.new("RGBA", (self.width, self.height))
        for (x, y), letter in self.dots.items():
            if 0 <= x < self.width and 0 <= y < self.height:
                image.putpixel((x, y), (*INKS[letter], 255))
        image.save(path, optimize=True)


def disc(side: int, ink: Callable[[float, float, float], str]) -> Picture:
    """Paints by a dot's offset from the middle and its distance from there."""
    middle = (side - 1) / 2
    return Picture.painted(
        side, side, lambda x, y: ink(x - middle, y - middle, math.hypot(x - middle, y - middle))
    )


def strip(*frames: Picture) -> Picture:
    sheet = Picture(sum(frame.width for frame in frames), frames[0].height)
    for count, frame in enumerate(frames):
        sheet.put(frame, count * frame.width)
    return sheet
