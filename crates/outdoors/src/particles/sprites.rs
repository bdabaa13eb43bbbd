//! What the renderer is told about particles.

use dotglade_assets::Color;
use dotglade_ecs::Field;
use glam::Vec3;

/// The outline of a particle.
#[derive(Field, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParticleShape {
    /// A filled square.
    #[default]
    Square,
    /// A filled circle.
    Disc,
    /// A circle one texel thick.
    Ring,
    /// A cross with arms one texel thick.
    Spark,
}

/// One particle, as it is drawn in this frame.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ParticleSprite {
    /// Its centre, in the world.
    pub position: Vec3,
    /// From its centre to its tail, in the world. Zero for none.
    pub streak: Vec3,
    /// World units across. It is drawn as whole texels, and at least one.
    pub size: f32,
    /// Its alpha is a dithered fade.
    pub color: Color,
    /// Its outline.
    pub shape: ParticleShape,
    /// Shows its colour as it is. Otherwise it is lit and shadowed at its centre.
    pub glows: bool,
    /// Lies on the ground plane, as a splash does, instead of facing the camera.
    pub lies_flat: bool,
}

/// The resource that holds this frame's particles. It is absent or empty when there are none.
#[doc(hidden)]
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ParticleSprites(pub Vec<ParticleSprite>);
