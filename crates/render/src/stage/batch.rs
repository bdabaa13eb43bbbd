//! What the objects in one draw call have in common.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use dotglade_assets::{ModelAsset, Sampler, Texture, Topology};
use dotglade_sim::{Blend, Cull};

use super::pool::Shared;
use crate::program::{MAX_TEXTURES, Program};

/// A batch's mesh, textures and pipeline. Colours, ramps and parameters are not among them.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Batch {
    pub model: Shared<ModelAsset>,
    pub mesh: usize,
    pub textures: Textures,
    pub state: DrawState,
    pub casts_shadows: bool,
    /// Whether a batch that is drawn late gets one-texel lines.
    pub late_lines: bool,
    /// Whether it is water that has a mirror.
    pub reflects: bool,
    /// For a tree, the indices of its trunk. `outdoors/trees.rs` says which passes draw the rest.
    pub trunk: Option<[u32; 2]>,
    /// Batches are drawn in this order. It comes from their content alone, because the last one
    /// wins where faces are coplanar, and that must not depend on what was loaded first.
    pub order: [u64; 3],
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Textures {
    pub color: Option<(Shared<Texture>, Sampler)>,
    pub glow: Option<(Shared<Texture>, Sampler)>,
    pub custom: [Option<Shared<Texture>>; MAX_TEXTURES],
    pub smooth_custom: bool,
}

/// What a mesh is outdoors: overgrown with grass or leaves, or water.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Role {
    #[default]
    Plain,
    Grass,
    Leaves,
    Water,
}

/// All that a batch's pipelines depend on.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct DrawState {
    pub program: Shared<Program>,
    pub topology: Topology,
    pub skinned: bool,
    pub morphed: bool,
    pub textured: bool,
    pub glows: bool,
    pub cutout: bool,
    pub blend: Blend,
    pub cull: Cull,
    pub depth_test: bool,
    pub depth_write: bool,
    pub role: Role,
}

impl DrawState {
    /// For what has no material.
    pub fn plain() -> Self {
        Self {
            program: Shared::of(Program::standard()),
            topology: Topology::Triangles,
            skinned: false,
            morphed: false,
            textured: false,
            glows: false,
            cutout: false,
            blend: Blend::Opaque,
            cull: Cull::None,
            depth_test: true,
            depth_write: true,
            role: Role::Plain,
        }
    }

    /// For a pass that needs nothing of the surface. Batches that differ only there then share a
    /// pipeline.
    pub fn shape_alone(&self) -> Self {
        let Self { topology, skinned, morphed, cull, .. } = *self;
        Self { topology, skinned, morphed, cull, ..Self::plain() }
    }

    pub fn reads_textures(&self) -> bool {
        self.textured || self.glows || !Arc::ptr_eq(&self.program.0, Program::standard())
    }

    /// Whether it is drawn after the opaque things and their lines, from back to front.
    pub fn is_late(&self) -> bool {
        !(matches!(self.blend, Blend::Opaque | Blend::Cutout)
            && self.depth_test
            && self.depth_write
            && self.role != Role::Water)
    }
}

/// The parts that one draw call can draw.
#[inline]
pub(crate) fn bucket_of(batch: u32, is_mirrored: bool) -> u32 {
    batch * 2 + u32::from(is_mirrored)
}

/// All that a draw list needs of an object that has one part, as most have.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct SolePart {
    pub bucket: u32,
    pub record: u32,
}

impl SolePart {
    pub const NONE: Self = Self { bucket: u32::MAX, record: 0 };
}

/// A number that is given out only once, so that copies on a device can tell what they are of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Serial(u64);

impl Default for Serial {
    fn default() -> Self {
        Self::next()
    }
}

impl Serial {
    pub fn next() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}
