"""Things that hold a flame."""

from tools.kit import Shape, box, join, lathe, prism, tube
from tools.palette import BARK, BONE, BRASS, DUSK, FLAME, INK, MIST, SLATE, STONE, TAN


def brazier() -> Shape:
    foot = lathe([(0.68, 0), (0.68, 0.16), (0.45, 0.16), (0.26, 0.4), (0.24, 0.75)], STONE)
    profile = [(0.22, 0.7), (0.58, 0.98), (0.68, 1.12), (0.68, 1.24), (0.52, 1.24), (0, 1.1)]
    bowl = lathe(profile, [BARK, TAN, BRASS, BRASS, INK], caps=False)
    horn = tube([(0, 0.9, 0.5), (0, 1.2, 0.78), (0, 1.6, 0.68)], [0.09, 0.09, 0.03], BRASS)
    return foot + bowl + horn.around(4)


def ghost_lamp() -> Shape:
    profile = [(0.32, 0), (0.3, 0.14), (0.1, 0.26), (0.09, 1.05), (0.28, 1.26), (0.28, 1.36)]
    return lathe(profile, [SLATE, SLATE, DUSK, SLATE, MIST], sides=6)


def candles() -> Shape:
    places = [(0, 0, 0.5), (0.26, -0.06, 0.3), (-0.08, 0.27, 0.22), (-0.28, -0.02, 0.34)]
    wick = box(0.08, 0.14, 0.08, FLAME, taper=0.4).glowing()
    return join((prism(0.08, h, BONE) + wick.move(y=h + 0.04)).move(x, 0, z) for x, z, h in places)


PROPS = (brazier, ghost_lamp, candles)
