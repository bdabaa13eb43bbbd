//! Wide outlines, by jump flooding.
//!
//! All outlined meshes are drawn into one mask, and its visible texels become seeds. In each flood,
//! a texel takes the nearest seed that it or one of eight texels a jump away knows of, and the jump
//! halves from one flood to the next. Every texel within the width then knows its nearest seed, at
//! a cost that follows the area and log2 of the width, not the number of objects.

use glam::UVec2;

use super::Recorder;
use super::recorder::ScreenPass;
use crate::gpu::bindings::Inputs;
use crate::gpu::pipelines::{MeshPass, ScreenBlend, ScreenVariant};
use crate::gpu::targets::{COLOR, SEEDS, Target};

/// Seeding, flooding and painting.
pub(super) fn variants() -> [ScreenVariant; 3] {
    let paint =
        ScreenVariant { blend: ScreenBlend::Alpha, ..ScreenVariant::own("paint_outlines", COLOR) };
    [ScreenVariant::own("seed_outlines", SEEDS), ScreenVariant::own("flood_outlines", SEEDS), paint]
}

impl Recorder<'_> {
    pub(super) fn outlines(&mut self) {
        let Some(job) = &self.plan.outlines else { return };
        let texels = self.stage.viewport.texels;
        let [mask, depth, mut seeds, mut spare] =
            [Target::Mask, Target::MaskDepth, Target::Seeds(false), Target::Seeds(true)]
                .map(|target| self.targets.get(self.gpu, target, texels + 2 * job.margin));
        let [picture, geometry] =
            [self.picture, Target::Geometry].map(|target| self.texel_target(target));

        let mut pass = self.begin(
            "outline mask",
            [(&mask, Some(wgpu::Color::TRANSPARENT))],
            Some((&depth, true)),
        );
        self.draw_meshes(&mut pass, MeshPass::Mask, job.view, job.draws.clone(), |_| true);
        let leaves = self.plan.outdoors.outlined_leaves.clone();
        self.draw_sprigs(&mut pass, MeshPass::LeafMask, job.view, leaves);
        drop(pass);

        let [seed, flood, paint] = variants();
        let mut run = |variant: &ScreenVariant, target: &_, seeds: Option<&_>, argument, area| {
            let inputs = Inputs {
                geometry: Some(&geometry),
                first: Some(&mask),
                second: seeds,
                ..Inputs::default()
            };
            self.cover(ScreenPass {
                variant: variant.clone(),
                argument,
                area: Some(area),
                ..ScreenPass::new("", target, inputs)
            });
        };
        run(&seed, &seeds, None, 0, job.area);
        for jump in (0..job.floods).rev().map(|power| 1 << power) {
            run(&flood, &spare, Some(&seeds), jump, job.area);
            std::mem::swap(&mut seeds, &mut spare);
        }
        let in_picture =
            job.area.map(|corner| corner.saturating_sub(UVec2::splat(job.margin)).min(texels));
        run(&paint, &picture, Some(&seeds), 0, in_picture);
        self.stats.outline_floods = job.floods;
    }
}
