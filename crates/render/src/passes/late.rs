//! Draws what is transparent, or has a depth state of its own, over the opaque things and their lines.
//!
//! WebGL2 cannot blend one target and not another, so those that want lines are drawn a second
//! time, into the targets that lines are made from.

use super::Recorder;
use crate::gpu::pipelines::MeshPass;
use crate::gpu::targets::Target;
use crate::plan::CAMERA_VIEW;

impl Recorder<'_> {
    pub(super) fn late(&mut self) {
        if self.plan.late.is_empty() && self.plan.outdoors.particles == 0 {
            return;
        }
        let mut pass = self.begin_over_picture("particles and transparent");
        self.draw_particles(&mut pass, MeshPass::Particles, CAMERA_VIEW);
        self.draw_meshes(&mut pass, MeshPass::Late, CAMERA_VIEW, self.plan.late.clone(), |_| true);
    }

    pub(super) fn late_lines(&mut self) {
        let draws = &self.plan.lists.draws[self.plan.late.clone()];
        let any_wants_lines =
            draws.iter().any(|draw| self.stage.looks.batches.key(draw.batch).late_lines);
        if !(self.stage.eye.camera.edges && any_wants_lines) {
            return;
        }
        let [geometry, line_colors, depth] = [Target::Geometry, Target::LineColors, Target::Depth]
            .map(|target| self.texel_target(target));
        // The camera's passes are told of opaque things only, whether or not glass has lines.
        let saved =
            (!self.stage.eye.posts.is_empty()).then(|| self.texel_target(Target::SavedGeometry));
        saved.iter().for_each(|saved| self.copy(&geometry, saved));
        let mut pass = self.begin(
            "transparent lines",
            [(&geometry, None), (&line_colors, None)],
            Some((&depth, false)),
        );
        self.draw_meshes(
            &mut pass,
            MeshPass::LateLines,
            CAMERA_VIEW,
            self.plan.late.clone(),
            |batch| batch.late_lines,
        );
        drop(pass);
        self.edges(true);
        saved.iter().for_each(|saved| self.copy(saved, &geometry));
    }

    pub(super) fn copy(&mut self, from: &wgpu::TextureView, to: &wgpu::TextureView) {
        let (from, to) = (from.texture(), to.texture());
        self.encoder.copy_texture_to_texture(from.as_image_copy(), to.as_image_copy(), from.size());
    }
}
