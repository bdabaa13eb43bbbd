"""Robes, cloaks and rags."""

from collections.abc import Sequence

import numpy as np

from tools.kit import Shape, loft
from tools.palette import Color


def drape(
    profile: Sequence[tuple[float, float, float]],
    color: Color | Sequence[Color],
    *,
    lining: Color | None = None,
    opening: float = 0,
    tatters: float = 0,
    panels: int = 12,
) -> Shape:
    """Cloth over (radius, height, z) rings from the hem up, open by `opening` degrees in front.

    Every other point of the hem is drawn up by `tatters`.
    """
    angles = np.radians(np.linspace(opening / 2, 360 - opening / 2, panels + 1))
    rings = np.array(
        [[(r * np.sin(a), y, z + r * np.cos(a)) for a in angles] for r, y, z in profile]
    )
    rise = rings[1, 1::2] - rings[0, 1::2]
    rings[0, 1::2] += rise * tatters / rise[:, 1:2]
    cloth = loft(list(rings), color, closed=False).smooth()
    return cloth if lining is None else cloth.two_sided(lining)
