//! Carries a plan out on the device, a pass to a file.

mod edges;
mod finish;
mod late;
mod meshes;
mod opaque;
mod outdoors;
mod outlines;
mod overlay;
mod recorder;
mod shadows;

pub(crate) use edges::late_edge_variants;
pub(crate) use outdoors::shafts_variant;
pub(crate) use recorder::Recorder;

use crate::gpu::pipelines::{MeshPass, ScreenVariant};
use crate::gpu::targets::ENCODED;
use crate::stage::batch::{Batch, Role};

impl Recorder<'_> {
    /// Records the whole frame. With no `output` it ends with the texel picture, which it returns.
    pub fn frame(&mut self, output: Option<&wgpu::TextureView>) -> wgpu::TextureView {
        self.shadows();
        self.opaque();
        self.edges(false);
        self.grass();
        self.water();
        self.shafts();
        self.late();
        self.outlines();
        self.late_lines();
        let picture = self.finish_texels();
        if let Some(output) = output {
            self.finish_window(&picture, output);
        }
        picture
    }
}

/// The passes that may draw a batch, so that its pipelines can be built while loading.
pub(crate) fn passes_of(
    batch: &Batch,
    has_depth_pass: bool,
    has_mirrors: bool,
) -> impl Iterator<Item = MeshPass> {
    let is_late = batch.state.is_late();
    let is_in_depth_pass = has_depth_pass && opaque::is_in_depth_pass(batch);
    let role = batch.state.role;
    let passes = [
        (MeshPass::Shadow, batch.casts_shadows),
        (MeshPass::Depth, is_in_depth_pass),
        (opaque::color_pass(has_depth_pass), !is_late),
        (MeshPass::Late, is_late && role != Role::Water),
        (MeshPass::LateLines, batch.late_lines),
        (MeshPass::Mask, true),
        (MeshPass::Tufts, role == Role::Grass),
        (MeshPass::Leaves, role == Role::Leaves),
        (MeshPass::LeafMask, role == Role::Leaves),
        (MeshPass::Water, role == Role::Water),
        (MeshPass::MirrorDepth, has_mirrors && is_in_depth_pass),
        (outdoors::mirror_pass(has_depth_pass), has_mirrors && !is_late),
        (MeshPass::MirrorLeaves, has_mirrors && role == Role::Leaves),
    ];
    passes.into_iter().filter_map(|(pass, draws)| draws.then_some(pass))
}

/// The passes over the picture that a game may first need in the middle of play.
pub(crate) fn occasional_passes() -> impl Iterator<Item = ScreenVariant> {
    outlines::variants()
        .into_iter()
        .chain(overlay::variants(ENCODED))
        .chain([shadows::reset_variant()])
}
