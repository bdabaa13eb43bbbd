//! What the stage keeps of grass, leaves, trees, water, the sky and particles.

mod choice;
pub(crate) mod cover;
pub(crate) mod foliage;
pub(crate) mod scatter;
pub(crate) mod sky;
mod sprite_art;
pub(crate) mod trees;
