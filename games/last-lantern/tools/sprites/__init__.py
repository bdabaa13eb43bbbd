"""Draws the interface's pixel art and its font."""
