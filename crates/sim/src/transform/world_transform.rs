//! What the engine works out from transforms.

use dotglade_ecs::Component;
use glam::{Affine3A, Vec3, Vec3A, Vec4};

/// Where an entity is in the world, as of the end of the latest tick or frame. The engine writes it.
///
/// An entity with neither a `Transform` nor a parent has none, and stands at the origin.
#[derive(Component, Debug)]
#[component(runtime)]
pub struct WorldTransform {
    /// Each axis, followed by that coordinate of the position. That is a quarter smaller than an
    /// `Affine3A`, and is still three whole loads.
    packed: [[f32; 4]; 3],
    /// The local position that this was composed from, to tell a move from a turn.
    pub(super) local_position: Vec3,
}

impl WorldTransform {
    #[inline]
    pub(super) fn new(affine: Affine3A, local_position: Vec3) -> Self {
        let packed = |axis: usize| affine.matrix3.col(axis).extend(affine.translation[axis]);
        Self { packed: [packed(0).into(), packed(1).into(), packed(2).into()], local_position }
    }

    #[inline]
    pub(super) fn is_where(&self, other: &Self) -> bool {
        let same = |axis: usize| Vec4::from(self.packed[axis]).cmpeq(other.packed[axis].into());
        (same(0) & same(1) & same(2)).all()
    }

    /// From the entity's own space to the world's. Uneven scale above a turn shears it.
    #[inline]
    pub fn affine(&self) -> Affine3A {
        let axis = |axis: usize| Vec3A::from_vec4(self.packed[axis].into());
        Affine3A::from_cols(axis(0), axis(1), axis(2), self.position().into())
    }

    /// The entity's origin in the world.
    #[inline]
    pub fn position(&self) -> Vec3 {
        Vec3::new(self.packed[0][3], self.packed[1][3], self.packed[2][3])
    }
}

/// Marks an entity that has had a linear `Velocity`, or whose own position has changed in play.
///
/// The engine adds it and never removes it. Movers are drawn snapped to whole texels, so that they
/// keep their shape as they go.
#[derive(Component, Clone, Copy, Debug)]
#[component(runtime)]
pub struct Mover;

/// A place in the parent's space that stands between it and the entity's own `Transform`: the joint
/// that a socket is on. A change to it is a step of a pose, and is never drawn as a glide.
#[derive(Component)]
#[component(runtime)]
pub(crate) struct Mount(pub Affine3A);
