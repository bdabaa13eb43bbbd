"""Compares a browser's picture with that of `dotglade render`."""

from pathlib import Path

import numpy
from PIL import Image

from starter import WORK, dotglade

# Of 255. Two drivers round a colour differently, and filter the edges of smooth text differently.
ROUNDING = 3
FILTERING = 10


def render(game: Path, name: str, size: tuple[int, int], seconds: float) -> Image.Image:
    out = WORK / f"{name}-native.png"
    dotglade("render", game, "--size", "{}x{}".format(*size), "--time", str(seconds), "--out", out)
    return Image.open(out).convert("RGB")


def differing(first: Image.Image, second: Image.Image, by: int = FILTERING) -> numpy.ndarray:
    """For each pixel, whether some channel differs by more than that."""
    assert first.size == second.size
    return abs(numpy.asarray(first, int) - numpy.asarray(second, int)).max(axis=2) > by


def assert_alike(shown: Image.Image, native: Image.Image, name: str, stray: float = 0.003) -> None:
    """Texels on an edge may fall either way, but they lie scattered: a missing thing is a patch."""
    wrong, tinted = differing(shown, native), differing(shown, native, ROUNDING).mean()
    shown.save(WORK / f"{name}.png")
    Image.fromarray(wrong).save(WORK / f"{name}-difference.png")
    patch = wrong.reshape(shown.height // 20, 20, shown.width // 20, 20).mean(axis=(1, 3)).max()
    print(f"{name}: {tinted:.2%} tinted, {wrong.mean():.2%} wrong, {patch:.0%} of the worst patch")
    assert tinted <= 0.006 and wrong.mean() <= stray and patch <= 0.2, f"see {WORK / name}.png"
