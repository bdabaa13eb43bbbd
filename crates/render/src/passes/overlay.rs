//! Draws the UI over the upscaled picture.
//!
//! A layer of texels is drawn small and then enlarged as a whole. Enlarging each quad by itself
//! would leave seams where two share an edge in the middle of a pixel.

use dotglade_sim::Grid;

use super::Recorder;
use super::recorder::ScreenPass;
use crate::gpu::bindings::Inputs;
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
    /// Draws the upscale and then the UI, in as few passes on the window as the layers allow.
    pub(super) fn upscale_and_overlay(&mut self, upscale: ScreenPass) {
        let (window, mut layers) = (upscale.target, &self.plan.layers[..]);
        let mut upscale = Some(upscale);
        while upscale.is_some() || !layers.is_empty() {
            let (ready, later) = layers.split_at(with_targets_of_their_own(layers));
            ready.iter().for_each(|layer| self.draw_small(layer));
            let mut pass = self.begin("window", [(window, None)], None);
            if let Some(upscale) = upscale.take() {
                self.cover_in(&mut pass, upscale);
            }
            ready.iter().for_each(|layer| self.lay_over(&mut pass, layer, window));
            layers = later;
        }
    }

    /// `None` for a layer of the window's own pixels.
    fn small_target(&mut self, layer: &Layer) -> Option<wgpu::TextureView> {
        let target = Target::Layer(layer.grid == Grid::World);
        (layer.grid != Grid::Pixels).then(|| self.targets.get(self.gpu, target, layer.size))
    }

    fn draw_small(&mut self, layer: &Layer) {
        let Some(small) = self.small_target(layer) else { return };
        let which = layer.grid == Grid::World;
        match layer.runs.clone() {
            None => self.layers.forget(which),
            Some(runs) => {
                let textures = &self.resident.runs[runs.clone()];
                if !self.layers.claim(which, &small, &self.ui.runs[runs], textures) {
                    return;
                }
            }
        }
        let mut pass = self.begin("ui", [(&small, Some(wgpu::Color::TRANSPARENT))], None);
        self.quads(&mut pass, layer, ENCODED);
    }

    fn lay_over(&mut self, pass: &mut wgpu::RenderPass, layer: &Layer, window: &wgpu::TextureView) {
        let format = window.texture().format();
        let Some(small) = self.small_target(layer) else { return self.quads(pass, layer, format) };
        let ([_, variant], view) = (variants(format), layer.view);
        let inputs = Inputs { source: Some(&small), ..Inputs::default() };
        self.cover_in(pass, ScreenPass { variant, view, ..ScreenPass::new("", window, inputs) });
    }

    fn quads(&mut self, pass: &mut wgpu::RenderPass, layer: &Layer, format: wgpu::TextureFormat) {
        let [variant, _] = variants(format);
        let inputs = Inputs { source: self.gpu_overlay.glyphs.as_ref(), ..Inputs::default() };
        pass.set_pipeline(self.pipelines.for_screen(self.gpu, &variant));
        self.look_through(pass, layer.view);
        pass.set_bind_group(2, self.shadow_group, &[]);
        pass.set_bind_group(3, self.targets.inputs(self.gpu, self.bindings, inputs), &[]);
        let mut draw = |pass: &mut wgpu::RenderPass, textures: &wgpu::BindGroup, quads| {
            pass.set_bind_group(1, textures, &[]);
            pass.draw(0..4, quads);
            self.stats.draw_calls += 1;
        };
        let Some(runs) = layer.runs.clone() else {
            pass.set_vertex_buffer(0, self.gpu_overlay.lines.buffer.slice(..));
            return draw(pass, self.resident.plain(), 0..self.plan.line_quads.len() as u32);
        };
        pass.set_vertex_buffer(0, self.gpu_overlay.quads.buffer.slice(..));
        for (run, textures) in self.ui.runs[runs.clone()].iter().zip(&self.resident.runs[runs]) {
            draw(pass, &textures.group, run.quads.clone());
        }
    }
}

/// How many of the first layers can be drawn small before any is enlarged. Each grid has one target.
fn with_targets_of_their_own(layers: &[Layer]) -> usize {
    let mut is_taken = [false; 2];
    let is_free = |layer: &&Layer| {
        let is_taken = &mut is_taken[usize::from(layer.grid == Grid::World)];
        layer.grid == Grid::Pixels || !std::mem::replace(is_taken, true)
    };
    layers.iter().take_while(is_free).count()
}
