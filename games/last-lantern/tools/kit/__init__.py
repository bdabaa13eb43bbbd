"""A kit for low-poly models in the palette's colours.

A unit is a metre, Y is up, a model faces +Z (so its left is +X), and angles are in degrees.

    post = prism(0.2, 1.5, WOOD, top=0.15) + blob(0.2, FLAME).glowing().move(y=1.7)
    write_model(MODELS / "posts.glb", post.move(x=1).with_mirror())
"""

from .glb import MODELS, write_model
from .shape import Shape, join
from .solids import blob, box, extrude, lathe, limb, loft, polygon, prism, tube

__all__ = [
    "MODELS",
    "Shape",
    "blob",
    "box",
    "extrude",
    "join",
    "lathe",
    "limb",
    "loft",
    "polygon",
    "prism",
    "tube",
    "write_model",
]
