//! Redraws the tiles of the shadow atlas that the plan names, and leaves the rest as they are.
//!
//! A clear would wipe a whole layer, so a tile is reset by a triangle at the far plane. Then each batch
//! is bound once and drawn into all its tiles, since binding costs far more than drawing.

use super::Recorder;
use crate::gpu::bindings::VIEW_STRIDE;
use crate::gpu::pipelines::{MeshPass, ScreenVariant};
use crate::gpu::targets::DEPTH;
use crate::plan::atlas::Tile;

pub(super) fn reset_variant() -> ScreenVariant {
    ScreenVariant { entry: None, ..ScreenVariant::own("", DEPTH) }
}

fn confine(pass: &mut wgpu::RenderPass, Tile { x, y, size, .. }: Tile) {
    pass.set_viewport(x as f32, y as f32, size as f32, size as f32, 0.0, 1.0);
}

impl Recorder<'_> {
    pub(super) fn shadows(&mut self) {
        let plan = self.plan;
        for tiles in plan.shadow_tiles.chunk_by(|a, b| a.layer == b.layer) {
            let layer = tiles[0].layer;
            let mut pass =
                self.begin("shadows", [], Some((&self.atlas.layers[layer as usize], false)));
            pass.set_pipeline(self.pipelines.for_screen(self.gpu, &reset_variant()));
            for &tile in tiles {
                confine(&mut pass, tile);
                pass.draw(0..3, 0..1);
            }
            self.stats.draw_calls += tiles.len() as u32;
            self.stats.shadow_views_drawn += tiles.len() as u32;

            pass.set_vertex_buffer(0, self.instances.slice(..));
            let (mut bound, mut indices) = (None, None);
            for cast in plan.shadow_casts.iter().filter(|cast| cast.tile.layer == layer) {
                let draw = &plan.lists.draws[cast.draw];
                let batch = (draw.batch, draw.is_mirrored);
                if bound.replace(batch) != Some(batch) {
                    indices = self.bind_batch(&mut pass, MeshPass::Shadow, draw);
                }
                let Some(indices) = indices.clone() else { continue };
                confine(&mut pass, cast.tile);
                pass.set_bind_group(0, self.scene_group, &[(cast.view * VIEW_STRIDE) as u32]);
                pass.draw_indexed(indices, 0, draw.instances.clone());
                self.stats.draw_calls += 1;
            }
        }
    }
}
