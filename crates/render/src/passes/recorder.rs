//! What every pass is written with.

use dotglade_sim::UiPicture;
use glam::UVec2;

use crate::Stats;
use crate::gpu::Gpu;
use crate::gpu::bindings::{Bindings, Inputs, VIEW_STRIDE};
use crate::gpu::layers::DrawnLayers;
use crate::gpu::overlay::GpuOverlay;
use crate::gpu::pipelines::{Pipelines, ScreenVariant};
use crate::gpu::resident::Resident;
use crate::gpu::targets::{ShadowAtlas, Target, Targets};
use crate::gpu::timer::PassTimer;
use crate::plan::{CAMERA_VIEW, Plan};
use crate::stage::Stage;

pub(crate) struct Recorder<'a> {
    pub gpu: &'a Gpu,
    pub stage: &'a Stage,
    pub plan: &'a Plan,
    pub ui: &'a UiPicture,
    pub gpu_overlay: &'a GpuOverlay,
    pub bindings: &'a Bindings,
    pub resident: &'a Resident,
    pub atlas: &'a ShadowAtlas,
    pub scene_group: &'a wgpu::BindGroup,
    pub shadow_group: &'a wgpu::BindGroup,
    pub instances: &'a wgpu::Buffer,
    pub pipelines: &'a mut Pipelines,
    pub targets: &'a mut Targets,
    pub stats: &'a mut Stats,
    pub timer: Option<&'a mut PassTimer>,
    pub layers: &'a mut DrawnLayers,
    pub encoder: wgpu::CommandEncoder,
    /// Which of the two texel pictures is the latest.
    pub picture: Target,
}

/// A target, and the colour that it is cleared to first, if it is.
pub(super) type Attachment<'a> = (&'a wgpu::TextureView, Option<wgpu::Color>);

/// One triangle over a target.
pub(super) struct ScreenPass<'a> {
    pub variant: ScreenVariant,
    pub target: &'a wgpu::TextureView,
    /// What the target is cleared to first, if it is.
    pub clear: Option<wgpu::Color>,
    pub inputs: Inputs<'a>,
    /// What the shader gets as `argument`.
    pub argument: u32,
    /// The top left and bottom right of what is drawn, if that is not everything.
    pub area: Option<[UVec2; 2]>,
    /// Which of the camera's passes this is, if it is one.
    pub post: Option<usize>,
    /// Into the plan's views.
    pub view: usize,
}

impl<'a> ScreenPass<'a> {
    pub fn new(entry: &'static str, target: &'a wgpu::TextureView, inputs: Inputs<'a>) -> Self {
        let variant = ScreenVariant::own(entry, target.texture().format());
        let (clear, area, post) = (None, None, None);
        Self { variant, target, clear, inputs, argument: 0, area, post, view: CAMERA_VIEW }
    }
}

impl Recorder<'_> {
    /// A target of the texel picture's size.
    pub(super) fn texel_target(&mut self, target: Target) -> wgpu::TextureView {
        self.targets.get(self.gpu, target, self.stage.viewport.texels)
    }

    pub(super) fn background(&self) -> wgpu::Color {
        let [r, g, b, _] = self.stage.eye.camera.background.to_linear().as_dvec4().into();
        wgpu::Color { r, g, b, a: 1.0 }
    }

    /// The one of the two texel pictures that is not the latest.
    pub(super) fn spare_picture(&self) -> Target {
        Target::Picture(matches!(self.picture, Target::Picture(false)))
    }

    /// The picture so far, and the other one, which the caller fills and which is the latest from now.
    pub(super) fn swap_pictures(&mut self) -> [wgpu::TextureView; 2] {
        let other = self.spare_picture();
        [std::mem::replace(&mut self.picture, other), other].map(|target| self.texel_target(target))
    }

    /// `depth` is the depth target, and whether it is cleared first.
    pub(super) fn begin<const N: usize>(
        &mut self,
        label: &'static str,
        colors: [Attachment; N],
        depth: Option<(&wgpu::TextureView, bool)>,
    ) -> wgpu::RenderPass<'static> {
        fn operations<V>(clear: Option<V>) -> wgpu::Operations<V> {
            wgpu::Operations {
                load: clear.map_or(wgpu::LoadOp::Load, wgpu::LoadOp::Clear),
                store: wgpu::StoreOp::Store,
            }
        }
        self.stats.passes += 1;
        let color_attachments = &colors.map(|(view, clear)| {
            Some(wgpu::RenderPassColorAttachment {
                view,
                depth_slice: None,
                resolve_target: None,
                ops: operations(clear),
            })
        });
        let depth_stencil_attachment =
            depth.map(|(view, clears)| wgpu::RenderPassDepthStencilAttachment {
                view,
                depth_ops: Some(operations(clears.then_some(0.0))),
                stencil_ops: None,
            });
        let descriptor = wgpu::RenderPassDescriptor {
            label: Some(label),
            color_attachments,
            depth_stencil_attachment,
            timestamp_writes: self.timer.as_deref_mut().and_then(|timer| timer.time(label)),
            ..Default::default()
        };
        self.encoder.begin_render_pass(&descriptor).forget_lifetime()
    }

    /// `view` is into the plan's views.
    pub(super) fn look_through(&self, pass: &mut wgpu::RenderPass, view: usize) {
        pass.set_bind_group(0, self.scene_group, &[(view * VIEW_STRIDE) as u32]);
    }

    pub(super) fn cover(&mut self, screen: ScreenPass) {
        let depth = screen.variant.skips_background.then(|| self.texel_target(Target::Depth));
        let mut pass = self.begin(
            screen.variant.entry.unwrap_or_default(),
            [(screen.target, screen.clear)],
            depth.as_ref().map(|depth| (depth, false)),
        );
        self.cover_in(&mut pass, screen);
    }

    /// The same, in a pass on its target that has begun.
    pub(super) fn cover_in(&mut self, pass: &mut wgpu::RenderPass, screen: ScreenPass) {
        let textures =
            screen.post.map_or(self.resident.plain(), |post| &self.resident.passes[post].group);
        pass.set_pipeline(self.pipelines.for_screen(self.gpu, &screen.variant));
        self.look_through(pass, screen.view);
        pass.set_bind_group(1, textures, &[]);
        pass.set_bind_group(2, self.shadow_group, &[]);
        pass.set_bind_group(3, self.targets.inputs(self.gpu, self.bindings, screen.inputs), &[]);
        if let Some([low, high]) = screen.area {
            pass.set_scissor_rect(low.x, low.y, high.x - low.x, high.y - low.y);
        }
        pass.draw(0..3, screen.argument..screen.argument + 1);
        self.stats.draw_calls += 1;
    }
}
