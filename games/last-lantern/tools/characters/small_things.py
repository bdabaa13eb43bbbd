"""Pickups, the hexer's bolt, and the flat marks of blows."""

import numpy as np

from tools import palette as c
from tools.kit import Shape, blob, box, lathe, limb, loft
from tools.kit.space import Floats


def oil() -> Shape:
    belly = [(0.12, 0), (0.21, 0.09), (0.23, 0.2), (0.18, 0.32)]
    liquid = lathe(belly, [c.WINE, c.BLOOD, c.BLOOD]).glowing()
    neck = lathe([(0.15, 0.32), (0.075, 0.38), (0.075, 0.46), (0.115, 0.52)], c.BONE).smooth()
    cork = lathe([(0.07, 0.52), (0.08, 0.62)], c.TAN).smooth()
    glint = box(0.06, 0.08, 0.04, c.WHITE).move(0, 0.2, 0.2).around(3).glowing()
    return liquid + neck + cork + glint


def ember() -> Shape:
    drop = lathe([(0, 0), (0.15, 0.07), (0.19, 0.2), (0.1, 0.38), (0, 0.6)], c.EMBER)
    # Only the far side of the drop is drawn, so that its heart shows from everywhere.
    heart = drop.scale(0.65).paint(c.FLAME).move(y=0.06)
    return (drop.inside_out() + heart.inside_out() + blob(0.06, c.WHITE).move(y=0.19)).glowing()


def bolt() -> Shape:
    """Centred on its head, and flying toward +Z."""
    profile = [(0, -0.8), (0.12, -0.35), (0.22, -0.05), (0.17, 0.13), (0, 0.22)]
    halo = lathe(profile, [c.VIOLET, c.ORCHID, c.ORCHID, c.ORCHID])
    sparks = limb((0.17, -0.15, 0), (0.26, -0.55, 0), 0.06, c.ORCHID, tip=0).around(3)
    core = halo.scale(0.68, 0.6, 0.68).paint(c.GHOST).inside_out() + blob(0.08, c.WHITE)
    return (halo.inside_out() + sparks + core).turn(x=90).glowing()


def arc(angles: Floats, radius: Floats | float) -> Floats:
    return np.stack([np.sin(angles) * radius, 0 * angles, np.cos(angles) * radius], axis=1)


def slash() -> Shape:
    """A crescent of radius 1 about +Z, thickest toward +X, where the strike ends."""
    along = np.linspace(0, 1, 17)
    angles = np.radians(-75 + 150 * along)
    width = 0.42 * np.sin(np.pi * along**1.4)
    edges = [arc(angles, 1 - width * share) for share in (0, 0.45, 0.8, 1)]
    return loft(edges, [c.WHITE, c.FLAME, c.EMBER], closed=False).two_sided().glowing()


def ring() -> Shape:
    """Radius 1, and near white so that a material's colour tints it."""
    angles = np.linspace(0, 2 * np.pi, 48, endpoint=False)
    return loft([arc(angles, 1), arc(angles, 0.88)], c.WHITE, caps=False).glowing()


def build() -> dict[str, Shape]:
    return {"oil": oil(), "ember": ember(), "bolt": bolt(), "slash": slash(), "ring": ring()}
