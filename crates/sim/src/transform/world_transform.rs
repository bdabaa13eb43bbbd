//! What the engine works out from transforms.

use dotglade_ecs::Component;
use glam::{Affine3A, Vec3, Vec3A};

use super::Rows;

/// Where an entity is in the world, as of the end of the latest tick or frame. The engine writes it.
///
/// An entity with neither a `Transform` nor a parent has none, and stands at the origin.
#[derive(Component, Debug)]
#[component(runtime)]
// One cache line, which `avx` reads as two halves.
#[repr(C, align(64))]
pub struct WorldTransform {
    pub(super) rows: Rows,
    /// The local position that this was composed from, to tell a move from a turn.
    pub(super) local_position: Vec3A,
}

impl WorldTransform {
    #[inline(always)]
    pub(super) fn new(rows: Rows, local_position: Vec3) -> Self {
        Self { rows, local_position: local_position.into() }
    }

    #[doc(hidden)]
    #[inline(always)]
    pub fn rows(&self) -> Rows {
        self.rows
    }

    /// From the entity's own space to the world's. Uneven scale above a turn shears it.
    #[inline]
    pub fn affine(&self) -> Affine3A {
        self.rows().to_affine()
    }

    /// The entity's origin in the world.
    #[inline]
    pub fn position(&self) -> Vec3 {
        self.rows.0.map(|row| row.w).into()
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
