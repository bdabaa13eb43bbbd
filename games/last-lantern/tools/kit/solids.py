"""Low-poly solids, flat-shaded. Boxes and prisms stand on the origin; blobs are centred on it."""

from collections.abc import Sequence

import numpy as np

from tools.palette import Color

from .shape import Shape, join
from .space import Floats, Point, swing, unit

UP = np.array([0.0, 1.0, 0.0])


def polygon(points: Sequence[Point] | Floats, color: Color) -> Shape:
    """One face, seen from the side where its points run counter-clockwise. It may be concave."""
    ring = np.array(points, dtype=np.float64)
    normal = np.cross(ring, np.roll(ring, -1, axis=0)).sum(axis=0)
    if np.linalg.norm(normal) < 1e-10:
        return Shape.from_triangles(np.empty((0, 3, 3)), color)
    triangles = []
    while len(ring) > 3:
        tip = next((tip for tip in range(len(ring)) if _is_ear(ring, tip, normal)), None)
        if tip is None:
            raise ValueError(f"this outline crosses itself: {points}")
        triangles.append(ring[[tip - 2, tip - 1, tip]])
        ring = np.delete(ring, tip - 1, axis=0)
    return Shape.from_triangles(np.array([*triangles, ring]), color)


def _is_ear(ring: Floats, last: int, normal: Floats) -> bool:
    """Whether the triangle of the three points up to `last` can be cut off."""
    a, b, c = ring[[last - 2, last - 1, last]]
    others = np.delete(ring, [last - 2, last - 1, last], axis=0)
    sides = [np.cross(q - p, others - p) @ normal > -1e-12 for p, q in ((a, b), (b, c), (c, a))]
    return bool(np.cross(b - a, c - b) @ normal > 1e-12 and not np.all(sides, axis=0).any())


def loft(
    rings: Sequence[Sequence[Point] | Floats],
    color: Color | Sequence[Color],
    *,
    caps: bool = True,
    closed: bool = True,
) -> Shape:
    """A skin over rings of equally many points, counter-clockwise as seen from the last ring.

    `color` may be a list, with one for each band between rings. Unless `closed`, it is a sheet.
    """
    points = np.array(rings, dtype=np.float64)
    colors = [color] * (len(points) - 1) if isinstance(color, Color) else color
    parts = []
    for low, high, band in zip(points[:-1], points[1:], colors, strict=True):
        low_next, high_next = np.roll(low, -1, axis=0), np.roll(high, -1, axis=0)
        quads = np.stack([low, low_next, high_next, low, high_next, high], axis=1)
        parts.append(Shape.from_triangles(quads[: None if closed else -1].reshape(-1, 3, 3), band))
    if caps and closed:
        parts += [polygon(points[0, ::-1], colors[0]), polygon(points[-1], colors[-1])]
    return join(parts)


def box(
    width: float, height: float, depth: float, color: Color, *, bevel: float = 0, taper: float = 1
) -> Shape:
    """A box that stands on the origin. `bevel` cuts its edges, and `taper` scales its top."""

    def ring(y: float, inset: float) -> list[Point]:
        share = 1 + (taper - 1) * y / height
        x, z = width / 2 * share - inset, depth / 2 * share - inset
        cut = bevel - inset
        half = [(x - cut, z), (x, z - cut), (x, cut - z), (x - cut, -z)]
        return [(side * a, y, side * b) for side in (1, -1) for a, b in half]

    low, high = ring(0, bevel), ring(height, bevel)
    walls = [ring(bevel, 0), ring(height - bevel, 0)] if bevel else []
    ends = polygon(low[::-2], color) + polygon(high[::2], color)
    return loft([low, *walls, high], color, caps=False) + ends


def lathe(
    profile: Sequence[tuple[float, float]],
    color: Color | Sequence[Color],
    *,
    sides: int = 8,
    caps: bool = True,
) -> Shape:
    """Spins (radius, height) pairs, from the bottom up, about Y. A flat side faces +Z."""
    return loft([_circle(sides) * radius + UP * y for radius, y in profile], color, caps=caps)


def prism(
    radius: float, height: float, color: Color, *, sides: int = 6, top: float | None = None
) -> Shape:
    """A column that stands on the origin. `top` is its upper radius: 0 makes a cone."""
    return lathe([(radius, 0), (radius if top is None else top, height)], color, sides=sides)


def blob(radius: float, color: Color, *, sides: int = 8, rings: int = 4) -> Shape:
    """A ball around the origin. Scale it, and `roughen` it for a rock or `smooth` it."""
    angles = np.linspace(0, np.pi, rings + 1)
    profile = [(radius * np.sin(angle), -radius * np.cos(angle)) for angle in angles]
    return lathe(profile, color, sides=sides)


def extrude(outline: Sequence[tuple[float, float]], depth: float, color: Color) -> Shape:
    """An (x, y) outline, concave or not and either way round, made `depth` thick about Z = 0."""
    x, y = np.array(outline, dtype=np.float64).T
    ordered = outline if x @ np.roll(y, -1) > y @ np.roll(x, -1) else outline[::-1]
    return loft([[(a, b, z) for a, b in ordered] for z in (-depth / 2, depth / 2)], color)


def tube(
    path: Sequence[Point],
    radius: float | Sequence[float],
    color: Color | Sequence[Color],
    *,
    sides: int = 5,
    caps: bool = True,
) -> Shape:
    """A branch, horn or rope along a path, with one radius or one for each point."""
    points = np.array(path, dtype=np.float64)
    steps = unit(np.diff(points, axis=0))
    headings = [steps[0], *(steps[:-1] + steps[1:]), steps[-1]]
    rings, circle, previous = [], _circle(sides), UP
    for point, heading, size in zip(
        points, headings, np.broadcast_to(radius, len(points)), strict=True
    ):
        circle, previous = circle @ swing(previous, heading).T, heading
        rings.append(point + circle * size)
    return loft(rings, color, caps=caps)


def limb(
    start: Point,
    end: Point,
    radius: float,
    color: Color,
    *,
    sides: int = 4,
    tip: float | None = None,
) -> Shape:
    """A bar between two points. `tip` is its radius at the end."""
    return tube([start, end], [radius, radius if tip is None else tip], color, sides=sides)


def _circle(sides: int) -> Floats:
    angles = (np.arange(sides) + 0.5) * 2 * np.pi / sides
    return np.stack([np.sin(angles), np.zeros(sides), np.cos(angles)], axis=1)
