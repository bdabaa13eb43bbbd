//! An entity's place in its parent's space.

use dotglade_ecs::Component;
use glam::{Affine3A, Mat3, Quat, Vec3, Vec3A, Vec3Swizzles, Vec4, Vec4Swizzles};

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
        // The sums of glam's `from_quat`, three at a time, where it does them one by one.
        let q = Vec4::from(self.rotation);
        let twice = q + q;
        let axis = |unit: Vec3A, a: Vec4, b: Vec4| {
            let (a, b) = (Vec3A::from_vec4(a), Vec3A::from_vec4(b));
            let sign = |negative: Vec3A| Vec3A::ONE - negative * 2.0;
            unit + (a * sign(unit) + b * sign(unit + unit.yzx()))
        };
        Affine3A::from_cols(
            axis(Vec3A::X, q.yxxw() * twice.yyzw(), q.zwww() * twice.zzyw()) * self.scale.x,
            axis(Vec3A::Y, q.xxyw() * twice.yxzw(), q.wzww() * twice.zzxw()) * self.scale.y,
            axis(Vec3A::Z, q.xyxw() * twice.zzxw(), q.wwyw() * twice.yxyw()) * self.scale.z,
            self.position.into(),
        )
    }
}
