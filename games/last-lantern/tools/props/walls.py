"""Pieces of wall 4 m long, with their faces on the origin. masonry.wgsl cuts them into blocks."""

from tools.kit import Shape, box, extrude, join, limb, prism
from tools.palette import BONE, BRASS, DUSK, INK, MIST, NIGHT, SLATE, STONE, TEAL, WINE, Color

from .graves import long_bone, skull

HEIGHT = 3.8


def lancet(width: float, height: float) -> list[tuple[float, float]]:
    """The outline of a pointed arch, from its right foot to its left."""
    x = width / 2
    half = [
        (x, 0),
        (x, height - x * 0.9),
        (x * 0.85, height - x * 0.52),
        (x * 0.5, height - x * 0.2),
    ]
    return [*half, (0, height), *((-a, b) for a, b in reversed(half))]


def surround(width: float, height: float, depth: float, trim: float = 0.16) -> Shape:
    """The moulding round an opening."""
    return extrude(
        lancet(width + 2 * trim, height + trim) + lancet(width, height)[::-1], depth, MIST
    )


def pierced(width: float, height: float, depth: float) -> Shape:
    """A wall with a doorway 2.8 m wide."""
    x = width / 2
    slab = extrude([(-x, 0), (-x, height), (x, height), (x, 0), *lancet(2.8, 3.1)], depth, STONE)
    return slab + surround(2.78, 3.09, depth + 0.24, 0.26)


def framing() -> Shape:
    """Piers at both ends, and a dark top that is lost against the background."""
    pier = box(0.5, HEIGHT, 1, STONE) + box(0.66, 0.4, 1.16, SLATE)
    pier += box(0.66, 0.2, 1.16, MIST).move(y=2.9) + box(0.56, 0.12, 1.06, NIGHT).move(y=HEIGHT)
    cornice = box(4, 0.2, 0.9, SLATE).move(0, HEIGHT - 0.2, -0.3)
    return (
        pier.move(2, 0, -0.25).with_mirror()
        + cornice
        + box(4, 0.06, 0.92, NIGHT).move(0, HEIGHT, -0.3)
    )


def plain() -> Shape:
    return box(4, HEIGHT, 0.7, STONE).move(z=-0.35) + box(4, 0.3, 0.2, SLATE) + framing()


def recess(width: float, height: float, color: Color) -> Shape:
    sill = box(width + 0.4, 0.12, 0.5, MIST).move(y=-0.12)
    return extrude(lancet(width, height), 0.04, color) + surround(width, height, 0.2, 0.12) + sill


def niche_wall() -> Shape:
    niche = recess(0.85, 1.5, INK)
    left = niche + skull().move(z=0.1)
    right = niche + long_bone().move(z=0.14) + prism(0.09, 0.5, BONE).move(0.15, 0, 0.1)
    return plain() + left.move(-0.8, 1.1) + right.move(0.8, 1.1)


def skull_wall() -> Shape:
    shelf = box(3.2, 0.52, 0.04, INK) + box(3.4, 0.12, 0.5, SLATE).move(y=-0.12)
    return plain() + join(
        (shelf + join(skull().move(0.53 * slot, 0, 0.06) for slot in slots)).move(y=y)
        for y, slots in ((0.8, (-2, -1, 0, 2)), (1.55, (-2, 0, 1, 2)), (2.3, (-1, 0, 1)))
    )


def banner_wall() -> Shape:
    cloth = extrude([(-0.6, 3.2), (-0.6, 0.8), (0, 1.25), (0.6, 0.8), (0.6, 3.2)], 0.16, WINE)
    flame = extrude([(0, 1.75), (0.28, 2.1), (0, 2.8), (-0.28, 2.1)], 0.2, BRASS)
    return plain() + cloth + flame + box(1.6, 0.1, 0.24, BRASS).move(y=3.15)


def window_wall() -> Shape:
    glass = extrude(lancet(1.2, 2.1), 0.06, TEAL).glowing()
    leads = box(0.1, 2.1, 0.1, NIGHT) + join(
        box(1.2, 0.07, 0.1, NIGHT).move(y=y) for y in (0.7, 1.4)
    )
    return plain() + (recess(1.2, 2.1, INK) + glass + leads).move(y=1)


def parapet() -> Shape:
    wall = box(4, 3.9, 0.5, SLATE).move(y=-3.5) + box(4, 0.12, 0.6, DUSK).move(y=0.4)
    post = box(0.7, 4.2, 0.7, SLATE).move(y=-3.5) + box(0.8, 0.2, 0.8, DUSK, taper=0.6).move(y=0.7)
    return (wall + post.move(x=2).with_mirror()).move(z=-0.25)


def gate() -> Shape:
    return pierced(4, HEIGHT, 0.6).move(z=-0.3) + framing() + skull().scale(1.4).move(0, 3.15, 0.15)


def bars() -> Shape:
    uprights = join(box(0.1, 3, 0.1, SLATE).move(x=0.42 * index) for index in range(-3, 4))
    rails = join(box(2.8, 0.12, 0.14, SLATE).move(y=y) for y in (0.6, 2.1))
    seal = extrude([(0, 1), (0.28, 1.35), (0, 1.9), (-0.28, 1.35)], 0.2, BRASS)
    return (uprights + rails + seal).move(z=-0.3)


def stairway() -> Shape:
    steps = join(
        box(2.8, 0.2 * rise, 0.36, MIST).move(z=1.98 - 0.36 * rise) for rise in range(1, 6)
    )
    cheek = box(0.3, 1.1, 1, STONE).move(1.55, 0, 0.5) + box(0.3, 0.6, 0.8, STONE).move(
        1.55, 0, 1.4
    )
    return plain() + steps + cheek.with_mirror() + recess(2.2, 2.3, INK).move(y=1)


def mausoleum() -> Shape:
    front = pierced(6.6, 4, 0.6).move(z=-0.32)
    side = box(1.7, 4, 5, STONE).move(2.45, 0, -3.1) + box(0.05, 3.6, 2.4, INK).move(1.57, 0, -1.9)
    inside = box(3.2, 4, 2.8, INK).move(z=-4.2) + box(3.2, 0.04, 2.4, DUSK).move(z=-1.7)
    column = box(0.9, 0.4, 0.9, STONE) + prism(0.32, 3.7, MIST, sides=8)
    column += box(0.86, 0.25, 0.86, MIST).move(y=3.5)
    gable = extrude([(-3.4, 4), (3.4, 4), (0, 5.7)], 6, STONE).move(z=-2.6)
    tiles = join(
        box(0.72, 0.16, 6.5, SLATE).turn(z=-18).move(0.35 + 0.64 * row, 5.6 - 0.32 * row, -2.6)
        for row in range(6)
    )
    verge = limb((3.8, 3.95, 0.7), (0, 5.85, 0.7), 0.2, MIST)
    beam = box(7.1, 0.3, 6.6, MIST).move(0, 3.75, -2.45)
    buttresses = join(box(0.6, 3.2, 0.6, STONE, taper=0.7).move(3.4, 0, z) for z in (-1.8, -4.2))
    eye = prism(0.58, 0.1, MIST, sides=10) + prism(0.4, 0.14, TEAL, sides=10).glowing()
    half = side + column.move(2.7, 0, 0.5) + tiles + verge + buttresses
    return front + inside + gable + beam + half.with_mirror() + eye.turn(x=90).move(0, 4.7, 0.4)


PROPS = (niche_wall, skull_wall, banner_wall, window_wall, parapet, gate, bars, stairway, mausoleum)
