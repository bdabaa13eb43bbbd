"""A kit for low-poly models in the palette's colours.

A unit is a metre, Y is up, a model faces +Z (so its left is +X), and angles are in degrees.

    post = prism(0.2, 1.5, WOOD, top=0.15) + blob(0.2, FLAME).glowing().move(y=1.7)
    write_model(MODELS / "posts.glb", post.move(x=1).with_mirror())
"""

from .clip import Clip, Gait, Pose, cycle, wave
from .glb import MODELS, write_model
from .rig import Rig
from .shape import Shape, join
from .skin import write_character
from .solids import blob, box, extrude, lathe, limb, loft, polygon, prism, tube

__all__ = [
    "MODELS",
    "Clip",
    "Gait",
    "Pose",
    "Rig",
    "Shape",
    "blob",
    "box",
    "cycle",
    "extrude",
    "join",
    "lathe",
    "limb",
    "loft",
    "polygon",
    "prism",
    "tube",
    "wave",
    "write_character",
    "write_model",
]
