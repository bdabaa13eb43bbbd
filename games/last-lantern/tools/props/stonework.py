"""Pillars, floors, ruins and rocks."""

from tools.kit import Shape, blob, box, extrude, join, lathe, prism
from tools.palette import BRASS, DUSK, GHOST, MIST, MOSS, NIGHT, SLATE, STONE, VIOLET, WINE, Color

from .graves import skull
from .walls import lancet


def mossy(shape: Shape, above: float) -> Shape:
    return shape.paint(MOSS, lambda centre, normal: normal[1] > 0.75 and centre[1] > above)


def column_foot() -> Shape:
    return box(1.15, 0.3, 1.15, SLATE) + lathe([(0.55, 0.3), (0.55, 0.42), (0.4, 0.55)], MIST)


def pillar() -> Shape:
    capital = lathe([(0.4, 3), (0.58, 3.3)], MIST) + box(1.1, 0.26, 1.1, STONE).move(y=3.3)
    top = box(0.8, 0.2, 0.8, DUSK).move(y=3.56)
    return column_foot() + prism(0.42, 3.1, STONE, sides=8) + capital + top


def broken_pillar() -> Shape:
    shaft = prism(0.42, 1.4, STONE, sides=8)
    return column_foot() + shaft.warp(lambda p: (p[0], p[1] * (1 - 0.5 * p[0]), p[2]))


def rubble() -> Shape:
    blocks = ((0, 0, 0.5, 10), (0.55, 0.2, 0.3, 50), (-0.25, 0.55, 0.24, 75))
    return join(box(s, s * 0.5, s * 0.75, STONE).turn(y=a).move(x, 0, z) for x, z, s, a in blocks)


def rock() -> Shape:
    return mossy(blob(0.75, STONE, sides=7).scale(1, 0.8, 0.9).roughen(0.11, 2).move(y=0.25), 0.7)


def inlay(inner: float, outer: float, color: Color) -> Shape:
    return lathe([(outer, 0.015), (inner, 0.015)], color, sides=32, caps=False)


def sigil() -> Shape:
    """The sun that is let into the floor under a brazier."""
    ray = extrude([(-0.2, 0.95), (0.2, 0.95), (0, 1.6)], 0.05, BRASS).turn(x=90)
    return inlay(0, 1.75, SLATE) + inlay(1.75, 1.9, MIST) + ray.around(8)


def arena() -> Shape:
    floor = prism(10.6, 4, STONE, sides=16).move(y=-4)
    ray = extrude([(-0.45, 1.5), (0.45, 1.5), (0, 3.6)], 0.05, SLATE).turn(x=90)
    rings = inlay(7.92, 10.3, SLATE) + inlay(3.86, 3.98, BRASS) + inlay(0, 1.2, DUSK)
    return floor + rings + inlay(1.2, 1.32, BRASS) + ray.around(8)


def kerb() -> Shape:
    """The rim of a pool 3 m by 10."""
    long_side = box(0.5, 0.6, 10.5, STONE).move(1.5, -0.4).with_mirror()
    return long_side + box(3.5, 0.6, 0.5, STONE).move(0, -0.4, 5).around(2)


def descent() -> Shape:
    """Steps that go down from the edge of a landing 3 m deep."""
    steps = join(box(3, 0.4, 0.5, STONE).move(0, -0.4 - 0.2 * n, -3.2 - 0.5 * n) for n in range(10))
    return steps + box(0.5, 0.6, 3, SLATE).move(1.75, 0, -1.6).with_mirror()


def throne() -> Shape:
    steps = box(4.4, 0.22, 2.8, SLATE) + box(3.6, 0.44, 2.1, STONE).move(z=-0.3)
    seat = box(1.8, 1.2, 1.2, DUSK).move(z=-0.4) + box(1.5, 0.14, 1.1, WINE).move(0, 1.2, -0.35)
    back = extrude(lancet(2.1, 4.2), 0.4, NIGHT) + extrude(lancet(1.3, 3.6), 0.46, VIOLET)
    arm = box(0.4, 1.7, 1.3, SLATE).move(1.1, 0, -0.4) + skull().move(1.1, 1.7, 0.05)
    spires = join(
        prism(0.26, h, MIST, sides=4, top=0).move(x, 1, -1.1) for x, h in ((0.7, 4.2), (1.3, 3.4))
    )
    gem = blob(0.2, GHOST, sides=4, rings=2).scale(1, 1.6, 1).glowing().move(0, 3, -0.7)
    return steps + seat + back.move(z=-1) + (arm + spires).with_mirror() + gem


def ruined_wall() -> Shape:
    outline = [(-1.5, 0), (-1.5, 2), (-0.7, 2), (-0.7, 1.6), (0.1, 1.6), (0.1, 0.8), (0.9, 0.8)]
    return mossy(extrude([*outline, (0.9, 0.4), (1.5, 0.4), (1.5, 0)], 0.6, STONE), 0)


def ruined_arch() -> Shape:
    broken = [
        (-2.2, 0),
        (-2.2, 4),
        (-1.2, 4),
        (-1.2, 4.4),
        (0.6, 4.4),
        (0.6, 4),
        (1.5, 4),
        (1.5, 3.2),
    ]
    outline = [*broken, (2.2, 3.2), (2.2, 0), *lancet(2.8, 3.4)]
    trim = extrude(lancet(3.3, 3.66) + lancet(2.78, 3.39)[::-1], 0.9, MIST)
    return mossy(extrude(outline, 0.7, STONE), 0) + trim


PROPS = (
    pillar,
    broken_pillar,
    rubble,
    rock,
    sigil,
    arena,
    kerb,
    descent,
    throne,
    ruined_wall,
    ruined_arch,
)
