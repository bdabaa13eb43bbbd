"""Compares a browser's picture with that of `dotglade render`."""

from pathlib import Path

import numpy
from PIL import Image

from starter import WORK, dotglade

# Two drivers round a colour differently by up to this much, of 255.
ROUNDING = 3


def render(game: Path, name: str, size: tuple[int, int], seconds: float) -> Image.Image:
    out = WORK / f"{name}-native.png"
    dotglade("render", game, "--size", "{}x{}".format(*size), "--time", str(seconds), "--out", out)
    return Image.open(out).convert("RGB")


def differing(first: Image.Image, second: Image.Image) -> numpy.ndarray:
    """For each pixel, whether it differs by more than rounding."""
    assert first.size == second.size
    return abs(numpy.asarray(first, int) - numpy.asarray(second, int)).max(axis=2) > ROUNDING


def assert_alike(shown: Image.Image, native: Image.Image, name: str) -> None:
    """Texels on an edge may fall either way, but they lie scattered: a missing thing is a patch."""
    wrong = differing(shown, native)
    shown.save(WORK / f"{name}.png")
    Image.fromarray(wrong).save(WORK / f"{name}-difference.png")
    patches = wrong.reshape(shown.height // 20, 20, shown.width // 20, 20).mean(axis=(1, 3))
    print(f"{name}: {wrong.mean():.3%} of pixels differ, and {patches.max():.1%} of a patch")
    assert wrong.mean() <= 0.005 and patches.max() <= 0.1, f"see {WORK / name}.png"
