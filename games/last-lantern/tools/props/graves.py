"""The dead, and what marks them."""

import math
import random

from tools.kit import Shape, blob, box, extrude, join, lathe, limb, prism
from tools.palette import BARK, BONE, DUSK, INK, MIST, MOSS, NIGHT, SLATE, STONE, TAN, WOOD


def skull() -> Shape:
    eye = box(0.1, 0.11, 0.04, INK).move(0.085, 0.13, 0.16)
    head = box(0.36, 0.28, 0.32, BONE, bevel=0.06).move(y=0.07)
    return head + box(0.2, 0.1, 0.2, BONE).move(z=0.05) + eye.with_mirror()


def long_bone() -> Shape:
    knob = box(0.12, 0.11, 0.17, BONE).move(x=0.28)
    return box(0.5, 0.08, 0.08, BONE) + knob.with_mirror()


def bones() -> Shape:
    crossed = long_bone().turn(y=30).move(x=0.45) + long_bone().turn(y=-65).move(-0.3, 0, 0.5)
    return skull().scale(0.9).turn(x=-15) + crossed


def skull_heap() -> Shape:
    dice = random.Random(3)
    parts = [prism(0.85, 0.75, DUSK, sides=8, top=0.1)]
    for count, radius, height in ((9, 0.75, 0), (6, 0.45, 0.32), (1, 0, 0.7)):
        for index in range(count):
            angle = math.tau * index / count
            turned = skull().turn(x=-15, y=dice.uniform(-25, 45))
            parts.append(turned.move(radius * math.sin(angle), height, radius * math.cos(angle)))
    return join(parts)


def tomb() -> Shape:
    chest = box(1.3, 0.16, 2.4, SLATE) + box(1.06, 0.7, 2.16, STONE)
    panels = join(box(1.08, 0.3, 0.44, DUSK).move(0, 0.26, z) for z in (-0.66, 0, 0.66))
    knight = blob(0.2, MIST).move(0, 0.14, -0.75) + box(0.62, 0.22, 0.7, MIST, bevel=0.08).move(
        z=-0.2
    )
    knight += box(0.38, 0.15, 0.8, MIST).move(z=0.5) + box(0.38, 0.28, 0.14, MIST).move(z=0.9)
    return chest + panels + box(1.28, 0.16, 2.38, STONE).move(y=0.68) + knight.move(y=0.84)


def urn() -> Shape:
    profile = [(0.2, 0), (0.36, 0.36), (0.36, 0.52), (0.17, 0.74), (0.25, 0.86), (0, 0.8)]
    return lathe(profile, [WOOD, TAN, WOOD, TAN, BARK], caps=False).smooth(50)


def headstone() -> Shape:
    half = [(0.36, 0), (0.36, 0.8), (0.26, 1), (0.1, 1.08)]
    slab = extrude(half + [(-x, y) for x, y in reversed(half)], 0.2, MIST)
    words = box(0.4, 0.06, 0.22, SLATE).move(y=0.72) + box(0.28, 0.06, 0.22, SLATE).move(y=0.55)
    return (slab + words).turn(x=-5) + box(0.9, 0.14, 0.42, STONE)


def cross() -> Shape:
    arms = box(0.22, 1.6, 0.2, MIST) + box(0.9, 0.22, 0.2, MIST).move(y=1.05)
    halo = prism(0.33, 0.1, STONE, sides=8).turn(x=90).move(0, 1.16, -0.05)
    return arms + halo + box(0.62, 0.3, 0.52, STONE, taper=0.8)


def fence() -> Shape:
    spike = box(0.08, 1.05, 0.08, NIGHT) + prism(0.1, 0.22, DUSK, sides=4, top=0).move(y=1.05)
    rails = join(box(2, 0.08, 0.08, NIGHT).move(y=y) for y in (0.25, 0.85))
    post = box(0.36, 1.2, 0.36, STONE) + box(0.48, 0.2, 0.48, MIST, taper=0.5).move(y=1.2)
    return rails + post.move(x=-1) + join(spike.move(x=x) for x in (-0.5, -0.15, 0.2, 0.55))


def statue() -> Shape:
    plinth = box(1.4, 0.25, 1.4, SLATE) + box(1.1, 0.8, 1.1, STONE)
    robe = lathe([(0.55, 0.8), (0.38, 1.8), (0.5, 2.3), (0.2, 2.55)], MIST)
    hood = blob(0.32, MIST).scale(1, 1.2, 1).move(0, 2.72, 0.04)
    face = box(0.26, 0.28, 0.1, NIGHT).move(0, 2.55, 0.3)
    arm = limb((0.44, 2.25, 0), (0.1, 1.9, 0.55), 0.16, MIST)
    lantern = box(0.3, 0.42, 0.3, MOSS, bevel=0.06).move(0, 1.35, 0.6)
    return plinth + robe + hood + face + arm.with_mirror() + lantern


PROPS = (bones, skull_heap, tomb, urn, headstone, cross, fence, statue)
