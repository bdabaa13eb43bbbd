//! One-texel lines. `edges.wgsl` has the method.

use super::Recorder;
use super::recorder::ScreenPass;
use crate::DebugView;
use crate::gpu::bindings::Inputs;
use crate::gpu::pipelines::ScreenVariant;
use crate::gpu::targets::{COLOR, MARKS, Target};

/// The flags of `common.wgsl`, shifted down to fit an instance's number.
const LINED: u32 = 1;
const TRANSPARENT: u32 = 4;

/// What the lines of transparent things are drawn with.
pub(crate) fn late_edge_variants() -> [ScreenVariant; 3] {
    [("find_slivers", MARKS), ("mark_edges", MARKS), ("paint_edges", COLOR)]
        .map(|(entry, format)| ScreenVariant::own(entry, format))
}

impl Recorder<'_> {
    /// Draws the lines of the opaque things, or those of the transparent ones.
    pub(super) fn edges(&mut self, of_transparent: bool) {
        if !self.stage.eye.camera.edges {
            return;
        }
        let [geometry, line_colors, slivers, marks] =
            [Target::Geometry, Target::LineColors, Target::Slivers, Target::Marks]
                .map(|target| self.texel_target(target));
        let [source, target] = self.swap_pictures();
        // The view of the edges shows the last marks that were made, so it needs them all.
        let marks_all = !of_transparent || self.plan.frame.debug_view == DebugView::Edges as u32;
        let argument = if marks_all { LINED } else { LINED | TRANSPARENT };
        // Until the opaque things have their lines, the background is one colour and has no marks.
        let pass = |entry, target, inputs, background| {
            let mut pass = ScreenPass { argument, ..ScreenPass::new(entry, target, inputs) };
            pass.variant.skips_background = !of_transparent;
            pass.clear = (!of_transparent).then_some(background);
            pass
        };
        let inputs = Inputs { geometry: Some(&geometry), ..Inputs::default() };
        self.cover(pass("find_slivers", &slivers, inputs, wgpu::Color::TRANSPARENT));
        let inputs = Inputs { first: Some(&slivers), ..inputs };
        self.cover(pass("mark_edges", &marks, inputs, wgpu::Color::TRANSPARENT));
        let inputs = Inputs {
            source: Some(&source),
            geometry: Some(&geometry),
            first: Some(&marks),
            second: Some(&line_colors),
            ..Inputs::default()
        };
        self.cover(pass("paint_edges", &target, inputs, self.background()));
    }
}
