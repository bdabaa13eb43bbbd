//! Redraws the tiles of the shadow atlas that the plan names, and leaves the rest as they are.
//!
//! A clear would wipe a whole layer, so a tile is reset by a triangle at the far plane.

use super::Recorder;
use crate::gpu::pipelines::{MeshPass, ScreenVariant};
use crate::gpu::targets::DEPTH;

pub(super) fn reset_variant() -> ScreenVariant {
    ScreenVariant { entry: None, ..ScreenVariant::own("", DEPTH) }
}

impl Recorder<'_> {
    pub(super) fn shadows(&mut self) {
        for jobs in self.plan.shadow_jobs.chunk_by(|a, b| a.tile.layer == b.tile.layer) {
            let layer = &self.atlas.layers[jobs[0].tile.layer as usize];
            let mut pass = self.begin("shadows", [], Some((layer, false)));
            for job in jobs {
                let tile = job.tile;
                pass.set_viewport(
                    tile.x as f32,
                    tile.y as f32,
                    tile.size as f32,
                    tile.size as f32,
                    0.0,
                    1.0,
                );
                pass.set_scissor_rect(tile.x, tile.y, tile.size, tile.size);
                pass.set_pipeline(self.pipelines.for_screen(self.gpu, &reset_variant()));
                pass.draw(0..3, 0..1);
                self.stats.draw_calls += 1;
                self.draw_meshes(&mut pass, MeshPass::Shadow, job.view, job.draws.clone(), |_| {
                    true
                });
                self.stats.shadow_views_drawn += 1;
            }
        }
    }
}
