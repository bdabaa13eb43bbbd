//! Draws the UI over the upscaled picture.
//!
//! A layer of texels is drawn small and then enlarged as a whole. Enlarging each quad by itself
//! would leave seams where two share an edge in the middle of a pixel.

use dotglade_sim::Grid;

use super::Recorder;
use super::recorder::ScreenPass;
use crate::gpu::bindings::{Inputs, VIEW_STRIDE};
use crate::gpu::pipelines::{ScreenBlend, ScreenVariant};
use crate::gpu::targets::{ENCODED, Target};
use crate::plan::overlay::Layer;

/// Drawing quads, and enlarging a layer.
pub(super) fn variants(format: wgpu::TextureFormat) -> [ScreenVariant; 2] {
    let over = |entry| ScreenVariant {
        blend: ScreenBlend::Premultiplied,
        ..ScreenVariant::own(entry, format)
    };
    [ScreenVariant { draws_quads: true, ..over("quad_fragment") }, over("enlarge_layer")]
}

impl Recorder<'_> {
    pub(super) fn overlay(&mut self, window: &wgpu::TextureView) {
        for layer in &self.plan.layers {
            if layer.grid == Grid::Pixels {
                self.quads(layer, window, None);
                continue;
            }
            let small =
                self.targets.get(self.gpu, Target::Layer(layer.grid == Grid::World), layer.size);
            self.quads(layer, &small, Some(wgpu::Color::TRANSPARENT));
            let [_, variant] = variants(window.texture().format());
            let inputs = Inputs { source: Some(&small), ..Inputs::default() };
            self.cover(ScreenPass {
                variant,
                view: layer.view,
                ..ScreenPass::new("", window, inputs)
            });
        }
    }

    fn quads(&mut self, layer: &Layer, target: &wgpu::TextureView, clear: Option<wgpu::Color>) {
        let mut pass = self.begin("ui", [(target, clear)], None);
        let [variant, _] =
            variants(if clear.is_some() { ENCODED } else { target.texture().format() });
        let inputs = Inputs { source: self.gpu_overlay.glyphs.as_ref(), ..Inputs::default() };
        pass.set_pipeline(self.pipelines.for_screen(self.gpu, &variant));
        pass.set_bind_group(0, self.scene_group, &[(layer.view * VIEW_STRIDE) as u32]);
        pass.set_bind_group(2, self.shadow_group, &[]);
        pass.set_bind_group(3, &self.bindings.inputs(self.gpu, inputs), &[]);
        let mut draw = |pass: &mut wgpu::RenderPass, textures: &wgpu::BindGroup, quads| {
            pass.set_bind_group(1, textures, &[]);
            pass.draw(0..4, quads);
            self.stats.draw_calls += 1;
        };
        let Some(runs) = layer.runs.clone() else {
            pass.set_vertex_buffer(0, self.gpu_overlay.lines.buffer.slice(..));
            return draw(&mut pass, self.resident.plain(), 0..self.plan.line_quads.len() as u32);
        };
        pass.set_vertex_buffer(0, self.gpu_overlay.quads.buffer.slice(..));
        for (run, textures) in self.ui.runs[runs.clone()].iter().zip(&self.resident.runs[runs]) {
            draw(&mut pass, &textures.group, run.quads.clone());
        }
    }
}
