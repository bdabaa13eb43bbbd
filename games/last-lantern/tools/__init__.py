"""Generators of the game's models, sprites and sounds. Run them from the game's folder."""
