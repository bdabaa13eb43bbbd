"""Writes the characters and the small things into assets/models."""

from tools.kit import MODELS, write_character, write_model

from . import brute, hexer, husk, keeper, small_things, snuffer

CHARACTERS = {"keeper": keeper, "husk": husk, "hexer": hexer, "brute": brute, "snuffer": snuffer}

for name, character in CHARACTERS.items():
    write_character(MODELS / f"{name}.glb", character.build(), character.clips())
for name, shape in small_things.build().items():
    write_model(MODELS / f"{name}.glb", shape)
