//! Draws the opaque things: their colour, and what the lines need to know of them.
//!
//! Where two faces are coplanar, a depth test picks between them by rounding, which differs from
//! one place in the picture to the next, and so flickers in a pan. So the pixel camera first draws
//! depth alone, pushed slightly back. Every face within that tolerance of the front then passes
//! the test, and the last one drawn wins, always. It also means that each texel is lit only once.

use dotglade_assets::Topology;

use super::Recorder;
use crate::gpu::pipelines::MeshPass;
use crate::gpu::targets::Target;
use crate::plan::CAMERA_VIEW;
use crate::stage::batch::Batch;

pub(super) fn is_in_depth_pass(batch: &Batch) -> bool {
    batch.state.topology == Topology::Triangles && !batch.state.is_late()
}

pub(super) fn color_pass(has_depth_pass: bool) -> MeshPass {
    if has_depth_pass { MeshPass::OpaqueAfterDepth } else { MeshPass::Opaque }
}

impl Recorder<'_> {
    pub(super) fn opaque(&mut self) {
        let [picture, geometry, line_colors, depth] =
            [self.picture, Target::Geometry, Target::LineColors, Target::Depth]
                .map(|target| self.texel_target(target));
        if let Some(view) = self.plan.depth_view {
            let mut pass = self.begin("depth", [], Some((&depth, true)));
            self.draw_meshes(
                &mut pass,
                MeshPass::Depth,
                view,
                self.plan.opaque.clone(),
                is_in_depth_pass,
            );
        }
        let has_depth_pass = self.plan.depth_view.is_some();
        let targets = [
            (&picture, Some(self.background())),
            (&geometry, Some(wgpu::Color::TRANSPARENT)),
            (&line_colors, None),
        ];
        let mut pass = self.begin("opaque", targets, Some((&depth, !has_depth_pass)));
        self.draw_meshes(
            &mut pass,
            color_pass(has_depth_pass),
            CAMERA_VIEW,
            self.plan.opaque.clone(),
            |_| true,
        );
        let leaves = self.plan.outdoors.leaves.clone();
        self.draw_sprigs(&mut pass, MeshPass::Leaves, CAMERA_VIEW, leaves);
    }
}
