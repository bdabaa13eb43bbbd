//! Grass, water, shafts of light and particles. They come after the opaque things' lines, so they
//! have none and cause none.

use std::ops::Range;

use super::Recorder;
use super::opaque::is_in_depth_pass;
use super::recorder::ScreenPass;
use crate::gpu::bindings::Inputs;
use crate::gpu::pipelines::{MeshPass, MeshVariant, ScreenVariant};
use crate::gpu::targets::{COLOR, Target};
use crate::plan::CAMERA_VIEW;
use crate::plan::outdoors::Mirror;
use crate::stage::Stage;
use crate::stage::batch::DrawState;
use crate::stage::outdoors::scatter::SPRITES_A_PAGE;

pub(crate) fn shafts_variant(stage: &Stage) -> ScreenVariant {
    ScreenVariant {
        clouds: stage.sky.clouds.is_some(),
        ..ScreenVariant::own("light_shafts", COLOR)
    }
}

impl Recorder<'_> {
    /// Issues draw calls whose instances are pages of tufts or leaves.
    pub(super) fn draw_sprigs(
        &mut self,
        pass: &mut wgpu::RenderPass,
        kind: MeshPass,
        view: usize,
        draws: Range<usize>,
    ) {
        if draws.is_empty() {
            return;
        }
        self.look_through(pass, view);
        pass.set_bind_group(2, self.shadow_group, &[]);
        pass.set_vertex_buffer(0, self.instances.slice(..));
        for draw in &self.plan.lists.draws[draws] {
            let state = &self.stage.looks.batches.key(draw.batch).state;
            let variant = MeshVariant::new(self.stage, state, kind);
            pass.set_pipeline(self.pipelines.for_mesh(self.gpu, variant));
            pass.set_bind_group(1, &self.resident.batch(draw.batch).textures.group, &[]);
            pass.draw(0..SPRITES_A_PAGE * 6, draw.instances.clone());
            self.stats.draw_calls += 1;
        }
    }

    pub(super) fn draw_particles(
        &mut self,
        pass: &mut wgpu::RenderPass,
        kind: MeshPass,
        view: usize,
    ) {
        if self.plan.outdoors.particles == 0 {
            return;
        }
        let variant = MeshVariant::new(self.stage, &DrawState::plain(), kind);
        pass.set_pipeline(self.pipelines.for_mesh(self.gpu, variant));
        self.look_through(pass, view);
        pass.set_bind_group(1, self.resident.plain(), &[]);
        pass.set_bind_group(2, self.shadow_group, &[]);
        pass.draw(0..6, 0..self.plan.outdoors.particles);
        self.stats.draw_calls += 1;
    }

    pub(super) fn begin_over_picture(&mut self, label: &'static str) -> wgpu::RenderPass<'static> {
        let [picture, depth] =
            [self.picture, Target::Depth].map(|target| self.texel_target(target));
        self.begin(label, [(&picture, None)], Some((&depth, false)))
    }

    pub(super) fn grass(&mut self) {
        if self.plan.outdoors.tufts.is_empty() {
            return;
        }
        let geometry = self.texel_target(Target::Geometry);
        let mut pass = self.begin_over_picture("grass");
        let inputs = Inputs { geometry: Some(&geometry), ..Inputs::default() };
        pass.set_bind_group(3, self.targets.inputs(self.gpu, self.bindings, inputs), &[]);
        self.draw_sprigs(&mut pass, MeshPass::Tufts, CAMERA_VIEW, self.plan.outdoors.tufts.clone());
    }

    pub(super) fn water(&mut self) {
        if self.plan.outdoors.waters.is_empty() {
            return;
        }
        let [picture, dry, geometry] = [self.picture, self.spare_picture(), Target::Geometry]
            .map(|target| self.texel_target(target));
        self.copy(&picture, &dry);
        for water in &self.plan.outdoors.waters {
            let mirrored = water.mirror.as_ref().map(|mirror| self.mirror(mirror));
            let inputs = Inputs {
                source: Some(&dry),
                geometry: Some(&geometry),
                mirror: mirrored.as_ref(),
                ..Inputs::default()
            };
            let mut pass = self.begin_over_picture("water");
            pass.set_bind_group(3, self.targets.inputs(self.gpu, self.bindings, inputs), &[]);
            self.draw_meshes(&mut pass, MeshPass::Water, CAMERA_VIEW, water.draws.clone(), |_| {
                true
            });
        }
    }

    fn mirror(&mut self, mirror: &Mirror) -> wgpu::TextureView {
        let [picture, depth] =
            [Target::Mirror, Target::MirrorDepth].map(|target| self.texel_target(target));
        let [low, high] = mirror.area;
        let confine = |pass: &mut wgpu::RenderPass| {
            pass.set_scissor_rect(low.x, low.y, high.x - low.x, high.y - low.y);
        };
        if let Some(view) = mirror.depth_view {
            let mut pass = self.begin("mirror depth", [], Some((&depth, true)));
            confine(&mut pass);
            let draws = mirror.draws.clone();
            self.draw_meshes(&mut pass, MeshPass::MirrorDepth, view, draws, is_in_depth_pass);
        }
        let has_depth_pass = mirror.depth_view.is_some();
        let nothing = Some(wgpu::Color::BLACK);
        let mut pass = self.begin("mirror", [(&picture, nothing)], Some((&depth, !has_depth_pass)));
        confine(&mut pass);
        let kind = mirror_pass(has_depth_pass);
        self.draw_meshes(&mut pass, kind, mirror.view, mirror.draws.clone(), |_| true);
        self.draw_sprigs(&mut pass, MeshPass::MirrorLeaves, mirror.view, mirror.leaves.clone());
        self.draw_particles(&mut pass, MeshPass::MirrorParticles, mirror.view);
        picture
    }

    pub(super) fn shafts(&mut self) {
        if !self.plan.outdoors.has_shafts {
            return;
        }
        let [source, target] = self.swap_pictures();
        let geometry = self.texel_target(Target::Geometry);
        let inputs =
            Inputs { source: Some(&source), geometry: Some(&geometry), ..Inputs::default() };
        let pass = ScreenPass::new("light_shafts", &target, inputs);
        self.cover(ScreenPass { variant: shafts_variant(self.stage), ..pass });
    }
}

pub(super) fn mirror_pass(has_depth_pass: bool) -> MeshPass {
    if has_depth_pass { MeshPass::MirrorAfterDepth } else { MeshPass::Mirror }
}
