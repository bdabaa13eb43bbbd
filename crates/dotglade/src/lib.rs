//! A game engine for 3D that looks like hand-placed pixel art.
