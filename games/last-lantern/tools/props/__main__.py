"""Writes every prop to assets/models."""

from tools.kit import MODELS, write_model

from . import fires, graves, stonework, walls

for module in (fires, graves, stonework, walls):
    for make in module.PROPS:
        write_model(MODELS / f"{make.__name__.replace('_', '-')}.glb", make())
