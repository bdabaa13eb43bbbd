"""Synthesises the game's effects, ambience and music."""
