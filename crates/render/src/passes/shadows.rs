//! Redraws the tiles of the shadow atlas that the plan names, and leaves the rest as they are.
//!
//! A clear would wipe a whole layer, so a tile is reset by a square at the far plane.

use super::Recorder;
use crate::gpu::pipelines::{MeshPass, ScreenVariant};
use crate::gpu::targets::DEPTH;
use crate::plan::CAMERA_VIEW;
use crate::plan::atlas::Tile;

pub(super) fn reset_variant() -> ScreenVariant {
    ScreenVariant { entry: None, ..ScreenVariant::own("", DEPTH) }
}

impl Recorder<'_> {
    pub(super) fn shadows(&mut self) {
        let mut squares = self.plan.shadow_squares;
        for jobs in self.plan.shadow_jobs.chunk_by(|a, b| a.tile.layer == b.tile.layer) {
            let layer = &self.atlas.layers[jobs[0].tile.layer as usize];
            let mut pass = self.begin("shadows", [], Some((layer, false)));
            pass.set_pipeline(self.pipelines.for_screen(self.gpu, &reset_variant()));
            self.look_through(&mut pass, CAMERA_VIEW);
            pass.set_bind_group(1, self.resident.plain(), &[]);
            pass.draw(0..4, squares..squares + jobs.len() as u32);
            squares += jobs.len() as u32;
            self.stats.draw_calls += 1;
            self.stats.shadow_views_drawn += jobs.len() as u32;

            let mut bound = self.start_meshes(&mut pass, MeshPass::Shadow);
            for job in jobs.iter().filter(|job| !job.draws.is_empty()) {
                let Tile { x, y, size, .. } = job.tile;
                pass.set_viewport(x as f32, y as f32, size as f32, size as f32, 0.0, 1.0);
                pass.set_scissor_rect(x, y, size, size);
                self.look_through(&mut pass, job.view);
                for draw in &self.plan.lists.draws[job.draws.clone()] {
                    self.draw_mesh(&mut pass, &mut bound, draw);
                }
            }
        }
    }
}
