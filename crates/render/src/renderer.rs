//! Draws a stage: plan, upload, record, submit.

use std::time::Duration;

use dotglade_sim::{GlyphAtlas, UiPicture};
use tracing::info_span;
use wgpu::BufferUsages;

use crate::gpu::bindings::{Bindings, VIEW_STRIDE};
use crate::gpu::layers::DrawnLayers;
use crate::gpu::overlay::GpuOverlay;
use crate::gpu::pipelines::{MeshPass, MeshVariant, Pipelines};
use crate::gpu::readback::read_picture;
use crate::gpu::resident::Resident;
use crate::gpu::streams::{Stream, TableTexture};
use crate::gpu::targets::{ShadowAtlas, Target, Targets};
use crate::gpu::timer::PassTimer;
use crate::passes::{Recorder, late_edge_variants, occasional_passes, passes_of, shafts_variant};
use crate::plan::Planner;
use crate::plan::overlay::Line;
use crate::plan::uniforms::FrameUniform;
use crate::stage::batch::{Batch, DrawState, Serial};
use crate::stage::table::Word;
use crate::{DebugView, Gpu, GpuError, Picture, Stage, Stats, WindowSurface};

/// Nothing tells the renderer when the UI or the camera's passes let go of an image or a shader,
/// so it looks for itself, once in this many frames.
const FRAMES_BETWEEN_SWEEPS: u32 = 16;

/// Where a frame goes.
pub enum Output<'a> {
    /// To a window of the size that the stage was synced for.
    Window(&'a mut WindowSurface),
    /// To a picture of that window, for [`Renderer::picture`].
    Offscreen,
    /// No further than the texel picture, for [`Renderer::picture`].
    Texels,
}

/// What is drawn over a stage. It must be the same UI from frame to frame of that stage.
pub struct Overlay<'a> {
    /// The UI.
    pub ui: &'a mut UiPicture,
    /// The glyphs of its text.
    pub glyphs: &'a mut GlyphAtlas,
    /// Lines in the world.
    pub lines: &'a [Line],
}

/// What a stage has that decides which pipelines its batches need.
#[derive(Clone, Copy, PartialEq)]
struct Needs {
    depth_pass: bool,
    holes: bool,
    clouds: bool,
    shafts: bool,
    mirrors: bool,
    particles: bool,
}

/// Draws stages on one device.
pub struct Renderer {
    /// Shown in place of the finished picture.
    pub debug_view: Option<DebugView>,
    gpu: Gpu,
    planner: Planner,
    bindings: Bindings,
    pipelines: Pipelines,
    resident: Resident,
    targets: Targets,
    gpu_overlay: GpuOverlay,
    layers: DrawnLayers,
    timer: Option<PassTimer>,
    atlas: ShadowAtlas,
    shadow_group: wgpu::BindGroup,
    views: Stream,
    frame: Stream,
    instances: Stream,
    stage_table: TableTexture,
    frame_table: TableTexture,
    /// `None` when something in it has been replaced.
    scene_group: Option<wgpu::BindGroup>,
    spaced_views: Vec<Word>,
    prepared_for: Option<Needs>,
    frames_since_sweep: u32,
    /// The serial of the last frame, which its stage also keeps.
    last_frame: Option<Serial>,
    /// The texture, corner and size of the last picture that went to no window.
    picture: Option<(wgpu::TextureView, glam::UVec2, glam::UVec2)>,
}

impl Renderer {
    /// A renderer that has drawn nothing yet.
    pub fn new(gpu: Gpu) -> Self {
        let bindings = Bindings::new(&gpu);
        let atlas = ShadowAtlas::new(&gpu, false);
        Self {
            debug_view: None,
            planner: Planner::default(),
            pipelines: Pipelines::new(&gpu, &bindings),
            resident: Resident::default(),
            targets: Targets::default(),
            gpu_overlay: GpuOverlay::new(&gpu),
            layers: DrawnLayers::default(),
            timer: None,
            shadow_group: bindings.shadows(&gpu, &atlas.whole),
            views: Stream::new(&gpu, BufferUsages::UNIFORM, 4096),
            frame: Stream::new(&gpu, BufferUsages::UNIFORM, size_of::<FrameUniform>() as u64),
            instances: Stream::new(&gpu, BufferUsages::VERTEX, 4096),
            stage_table: TableTexture::new(&gpu, 2),
            frame_table: TableTexture::new(&gpu, 2),
            scene_group: None,
            spaced_views: Vec::new(),
            prepared_for: None,
            frames_since_sweep: 0,
            last_frame: None,
            picture: None,
            atlas,
            bindings,
            gpu,
        }
    }

    /// The device that it draws on.
    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// Draws the stage as of its last sync. Returns `None` if a window could not take a frame now.
    pub fn draw(
        &mut self,
        stage: &mut Stage,
        overlay: Overlay,
        output: Output,
    ) -> Result<Option<Stats>, GpuError> {
        let _span = info_span!("draw").entered();
        let viewport = stage.viewport;
        let most = self.gpu.max_texture_side();
        if viewport.window.max(viewport.texels).max_element() > most {
            return Err(GpuError(format!(
                "the picture is too large: this graphics device draws {most} pixels a side"
            )));
        }
        let (shown, target) = match output {
            Output::Window(surface) => {
                let Some(shown) = surface.acquire(&self.gpu, viewport.window)? else {
                    return Ok(None);
                };
                let view = shown.texture.create_view(&Default::default());
                (Some(shown), Some(view))
            }
            Output::Offscreen => {
                (None, Some(self.targets.get(&self.gpu, Target::Output, viewport.window)))
            }
            Output::Texels => (None, None),
        };

        let is_new = self.take_over(stage);
        self.planner.plan(stage, overlay.ui, overlay.lines, most);
        self.planner.plan.frame.debug_view = self.debug_view.map_or(0, |view| view as u32);
        let mut stats = self.upload(stage)?;
        stats.quads_uploaded = self.upload_ui(overlay.ui, overlay.glyphs, is_new);
        self.prepare_batches(stage);
        let texels = self.submit(stage, overlay.ui, target.as_ref(), &mut stats);
        stats.pipelines_built = std::mem::take(&mut self.pipelines.built);

        self.picture = match (shown, target) {
            (Some(shown), _) => {
                self.gpu.queue.present(shown);
                None
            }
            (None, Some(target)) => Some((target, glam::UVec2::ZERO, viewport.window)),
            (None, None) => {
                Some((texels, (viewport.texels - viewport.picture) / 2, viewport.picture))
            }
        };
        self.gpu.check().map(|()| Some(stats))
    }

    /// Waits for the last frame that went to no window, and reads it.
    pub fn picture(&self) -> Result<Picture, GpuError> {
        let (view, corner, size) =
            self.picture.as_ref().ok_or(GpuError("no picture has been drawn".to_owned()))?;
        read_picture(&self.gpu, view.texture(), *corner, *size)
    }

    /// Has the device time each pass from now on, if it can.
    pub fn time_passes(&mut self) {
        self.timer = PassTimer::new(&self.gpu);
    }

    /// Waits for the last frame, and gives each of its passes that was timed.
    pub fn pass_times(&self) -> Result<Vec<(&'static str, Duration)>, GpuError> {
        self.timer.as_ref().map_or(Ok(Vec::new()), |timer| timer.read(&self.gpu))
    }

    /// The texture of the last frame that went to [`Output::Offscreen`], in encoded sRGB.
    #[doc(hidden)]
    pub fn offscreen_view(&self) -> Option<&wgpu::TextureView> {
        self.picture.as_ref().map(|(view, ..)| view)
    }

    /// A stage tells of its changes once. Unless this renderer was the last to hear them, and has
    /// drawn no other stage since, all that it holds is out of date, and this returns true.
    fn take_over(&mut self, stage: &mut Stage) -> bool {
        let is_new = stage.last_frame.is_none() || stage.last_frame != self.last_frame;
        if is_new {
            stage.table.mark_all();
            stage.notes_casters = false;
        }
        self.last_frame = Some(Serial::next());
        stage.last_frame = self.last_frame;
        is_new
    }

    fn upload(&mut self, stage: &mut Stage) -> Result<Stats, GpuError> {
        let _span = info_span!("upload").entered();
        let (gpu, plan) = (&self.gpu, &self.planner.plan);
        let mut stats = Stats {
            instances_uploaded: std::mem::take(&mut stage.objects_written),
            objects_in_view: plan.objects_in_view as u32,
            lights_in_view: plan.lights_in_view as u32,
            lights_dropped: plan.lights_dropped as u32,
            shadowed_lights: plan.shadowed_lights as u32,
            sprites_in_view: plan.outdoors.sprites,
            sprites_scattered: std::mem::take(&mut stage.foliage.scattered),
            ..Stats::default()
        };
        let mut is_replaced = self.stage_table.reserve(gpu, stage.table.words().len())?;
        stage.table.drain_changes(|words, range| {
            stats.bytes_uploaded += (range.len() * size_of::<Word>()) as u32;
            self.stage_table.upload(gpu, words, range);
        });
        is_replaced |= self.frame_table.reserve(gpu, plan.table.len())?;
        self.frame_table.upload(gpu, &plan.table, 0..plan.table.len());

        self.spaced_views.clear();
        for view in &plan.views {
            self.spaced_views.extend(view);
            self.spaced_views.resize(
                self.spaced_views.len().next_multiple_of(VIEW_STRIDE / size_of::<Word>()),
                [0; 4],
            );
        }
        is_replaced |= self.views.write(gpu, bytemuck::cast_slice(&self.spaced_views));
        self.frame.write(gpu, bytemuck::bytes_of(&plan.frame));
        self.instances.write(gpu, bytemuck::cast_slice(&plan.lists.instances));
        self.gpu_overlay.lines.write(gpu, bytemuck::cast_slice(&plan.line_quads));
        if is_replaced {
            self.scene_group = None;
        }
        if plan.shadowed_lights > 0 && !self.atlas.is_full_size {
            self.atlas = ShadowAtlas::new(gpu, true);
            self.shadow_group = self.bindings.shadows(gpu, &self.atlas.whole);
        }
        Ok(stats)
    }

    /// Returns how many quads were sent.
    fn upload_ui(&mut self, ui: &mut UiPicture, glyphs: &mut GlyphAtlas, is_new: bool) -> u32 {
        ui.changed.iter().for_each(|changed| self.layers.forget_quads(changed));
        if self.gpu_overlay.upload_glyphs(&self.gpu, glyphs, is_new) || is_new {
            self.layers = DrawnLayers::default();
            self.targets.forget_inputs();
        }
        self.resident.sync_ui(&self.gpu, &self.bindings, ui);
        self.gpu_overlay.upload_quads(&self.gpu, ui, is_new) as u32
    }

    /// Uploads new batches and builds their pipelines, in view or not, so that play does not stutter.
    fn prepare_batches(&mut self, stage: &Stage) {
        let needs = Needs {
            depth_pass: self.planner.plan.depth_view.is_some(),
            holes: stage.may_have_holes,
            clouds: stage.sky.clouds.is_some(),
            shafts: stage.sky.shafts.is_some(),
            mirrors: stage.looks.covers.iter().any(|(_, _, cover)| cover.reflects),
            particles: stage.sky.may_have_particles,
        };
        let mut prepare = |batch: &Batch| {
            for pass in passes_of(batch, needs.depth_pass, needs.mirrors) {
                self.pipelines.for_mesh(&self.gpu, MeshVariant::new(stage, &batch.state, pass));
            }
            for variant in late_edge_variants().iter().filter(|_| batch.late_lines) {
                self.pipelines.for_screen(&self.gpu, variant);
            }
        };
        let batches_changed = self.resident.sync(&self.gpu, &self.bindings, stage, &mut prepare);
        if self.prepared_for.replace(needs) != Some(needs) {
            stage.looks.batches.iter().for_each(|(_, batch, _)| prepare(batch));
            for variant in occasional_passes().chain(needs.shafts.then(|| shafts_variant(stage))) {
                self.pipelines.for_screen(&self.gpu, &variant);
            }
            let passes = [(MeshPass::Particles, true), (MeshPass::MirrorParticles, needs.mirrors)];
            for (pass, _) in passes.into_iter().filter(|&(_, draws)| draws && needs.particles) {
                let variant = MeshVariant::new(stage, &DrawState::plain(), pass);
                self.pipelines.for_mesh(&self.gpu, variant);
            }
        }
        self.frames_since_sweep = (self.frames_since_sweep + 1) % FRAMES_BETWEEN_SWEEPS;
        if self.frames_since_sweep == 0 {
            self.resident.drop_unused();
        }
        if batches_changed || self.frames_since_sweep == 0 {
            self.pipelines.forget_unused();
        }
    }

    fn submit(
        &mut self,
        stage: &Stage,
        ui: &UiPicture,
        output: Option<&wgpu::TextureView>,
        stats: &mut Stats,
    ) -> wgpu::TextureView {
        let tables = [&self.stage_table.view, &self.frame_table.view];
        let mut recorder = Recorder {
            gpu: &self.gpu,
            stage,
            plan: &self.planner.plan,
            ui,
            gpu_overlay: &self.gpu_overlay,
            bindings: &self.bindings,
            resident: &self.resident,
            atlas: &self.atlas,
            scene_group: (self.scene_group).get_or_insert_with(|| {
                self.bindings.scene(&self.gpu, &self.views.buffer, &self.frame.buffer, tables)
            }),
            shadow_group: &self.shadow_group,
            instances: &self.instances.buffer,
            pipelines: &mut self.pipelines,
            targets: &mut self.targets,
            stats,
            timer: self.timer.as_mut().map(PassTimer::restarted),
            layers: &mut self.layers,
            picture: Target::Picture(false),
            encoder: self.gpu.device.create_command_encoder(&Default::default()),
        };
        let texels = info_span!("record").in_scope(|| recorder.frame(output));
        let commands = info_span!("encode").in_scope(|| recorder.encoder.finish());
        info_span!("submit").in_scope(|| self.gpu.queue.submit([commands]));
        texels
    }
}
