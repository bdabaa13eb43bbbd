//! One-texel lines. `edges.wgsl` has the method.

use super::Recorder;
use super::recorder::ScreenPass;
use crate::DebugView;
use crate::gpu::bindings::Inputs;
use crate::gpu::targets::Target;

/// The flags of `common.wgsl`, shifted down to fit an instance's number.
const LINED: u32 = 1;
const TRANSPARENT: u32 = 4;

impl Recorder<'_> {
    /// Draws the lines of the opaque things, or those of the transparent ones.
    pub(super) fn edges(&mut self, of_transparent: bool) {
        if !self.stage.eye.camera.edges {
            return;
        }
        let [geometry, line_colors, slivers, marks] =
            [Target::Geometry, Target::LineColors, Target::Slivers, Target::Marks]
                .map(|target| self.texel_target(target));
        // The view of the edges shows the last marks that were made, so it needs them all.
        let marks_all = !of_transparent || self.plan.frame.debug_view == DebugView::Edges as u32;
        let argument = if marks_all { LINED } else { LINED | TRANSPARENT };
        let inputs = Inputs { geometry: Some(&geometry), ..Inputs::default() };
        self.cover(ScreenPass { argument, ..ScreenPass::new("find_slivers", &slivers, inputs) });
        let inputs = Inputs { first: Some(&slivers), ..inputs };
        self.cover(ScreenPass { argument, ..ScreenPass::new("mark_edges", &marks, inputs) });
        let [source, target] = self.swap_pictures();
        let inputs = Inputs {
            source: Some(&source),
            geometry: Some(&geometry),
            first: Some(&marks),
            second: Some(&line_colors),
            ..Inputs::default()
        };
        self.cover(ScreenPass::new("paint_edges", &target, inputs));
    }
}
