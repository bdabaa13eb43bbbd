//! An entity's place in its parent's space.

use dotglade_ecs::Component;
use glam::{Affine3A, Mat3, Quat, Vec3};

use super::Rows;

/// Where an entity is, relative to its parent. An entity without one is at its parent's origin.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    /// The position in metres. Y is up.
    pub position: Vec3,
    /// The rotation. Files give it as `[x, y, z]` in degrees, applied about Z, then X, then Y.
    pub rotation: Quat,
    /// The scale along each of the entity's own axes.
    #[field(uniform)]
    pub scale: Vec3,
}

impl Default for Transform {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl Transform {
    /// At the origin, unturned and unscaled.
    pub const IDENTITY: Self =
        Self { position: Vec3::ZERO, rotation: Quat::IDENTITY, scale: Vec3::ONE };

    /// At a position, unturned and unscaled.
    pub const fn at(x: f32, y: f32, z: f32) -> Self {
        Self::IDENTITY.with_position(Vec3::new(x, y, z))
    }

    /// The same with another position.
    #[must_use]
    pub const fn with_position(self, position: Vec3) -> Self {
        Self { position, ..self }
    }

    /// The same with another rotation.
    #[must_use]
    pub const fn with_rotation(self, rotation: Quat) -> Self {
        Self { rotation, ..self }
    }

    /// The same with another scale.
    #[must_use]
    pub const fn with_scale(self, scale: Vec3) -> Self {
        Self { scale, ..self }
    }

    /// Turned so that its -Z, along which cameras and lights point, aims at `target` with no roll.
    ///
    /// `target` is in the parent's space. Straight up or down, +X stays to the right. A target at
    /// the position itself changes nothing.
    #[must_use]
    pub fn looking_at(self, target: Vec3) -> Self {
        let Some(back) = (self.position - target).try_normalize() else { return self };
        let right = Vec3::Y.cross(back).normalize_or(Vec3::X);
        let axes = Mat3::from_cols(right, back.cross(right), back);
        self.with_rotation(Quat::from_mat3(&axes).normalize())
    }

    /// The matrix that scales, then turns, then moves.
    #[inline]
    pub fn to_affine(&self) -> Affine3A {
        Rows::of_transform(self).to_affine()
    }
}
