//! Decides what a frame draws: culling, batching, light bins and shadow tiles. All of it is plain
//! data, and the passes only carry it out.

pub(crate) mod atlas;
pub(crate) mod draws;
mod lights;
pub(crate) mod outdoors;
pub(crate) mod outlines;
pub(crate) mod overlay;
mod palette;
mod projector;
mod shadow_budget;
mod shadows;
mod sun_fit;
pub(crate) mod uniforms;

use std::ops::Range;

use dotglade_ecs::IndexSet;
use dotglade_sim::{Quad, UiPicture};

use crate::stage::Stage;
use crate::stage::table::Word;
use draws::DrawLists;
use lights::LightsInView;
use outdoors::{OutdoorsPlan, OutdoorsPlanner};
use outlines::{OutlineJob, plan_outlines};
use overlay::{Layer, Line, plan_overlay};
use projector::Projector;
use shadows::{ShadowJob, Shadows};
use uniforms::FrameUniform;

/// Faces this close in depth, in texels, count as coplanar. The slant of a face adds to it.
pub(crate) const COPLANAR_TEXELS: f32 = 0.02;

/// The camera's place in [`Plan::views`].
pub(crate) const CAMERA_VIEW: usize = 0;

#[derive(Default)]
pub(crate) struct Plan {
    pub frame: FrameUniform,
    pub views: Vec<[Word; 4]>,
    /// The frame table.
    pub table: Vec<Word>,
    pub lists: DrawLists,
    pub opaque: Range<usize>,
    pub late: Range<usize>,
    /// The view of the depth pass, if there is one. `passes/opaque.rs` says why there may be.
    pub depth_view: Option<usize>,
    /// Ordered by layer.
    pub shadow_jobs: Vec<ShadowJob>,
    /// Where the sides of their tiles are in the table.
    pub shadow_squares: u32,
    pub outlines: Option<OutlineJob>,
    pub outdoors: OutdoorsPlan,
    /// Where the parameters of each of the camera's passes are in the table.
    pub post_params: Vec<u32>,
    /// From back to front.
    pub layers: Vec<Layer>,
    pub line_quads: Vec<Quad>,
    pub objects_in_view: usize,
    pub lights_in_view: usize,
    pub lights_dropped: usize,
    pub shadowed_lights: usize,
}

impl Plan {
    fn add_view(&mut self, view: &Projector) -> usize {
        self.views.push(view.words());
        self.views.len() - 1
    }

    /// Returns the address of the words.
    fn append(&mut self, words: impl IntoIterator<Item = Word>) -> u32 {
        let address = self.table.len() as u32;
        self.table.extend(words);
        address
    }
}

/// Keeps what one frame's plan owes to the last: the shadow atlas, and lists whose room is reused.
#[derive(Default)]
pub(crate) struct Planner {
    pub plan: Plan,
    lights: LightsInView,
    shadows: Shadows,
    outlined: IndexSet,
    outdoors: OutdoorsPlanner,
}

impl Planner {
    /// `longest_side` is that of a texture on the device. The picture must not be past it.
    pub fn plan(&mut self, stage: &mut Stage, ui: &UiPicture, lines: &[Line], longest_side: u32) {
        let _span = tracing::info_span!("plan").entered();
        let plan = &mut self.plan;
        let viewport = stage.viewport;
        let camera = Projector::of_camera(&viewport, &stage.extent.bounds());
        let frustum = camera.frustum();
        plan.frame = FrameUniform::new(stage, &camera);
        plan.views.clear();
        plan.table.clear();
        plan.lists.clear();
        plan.shadow_jobs.clear();

        plan.add_view(&camera);
        plan.depth_view = viewport.grid().map(|_| {
            let rounding = (camera.depths.end - camera.depths.start) * 4e-7;
            let push = COPLANAR_TEXELS / camera.density + rounding;
            let depths = camera.depths.start - push..camera.depths.end - push;
            plan.add_view(&Projector { depths, ..camera.clone() })
        });
        let volume = |bounds: &_| frustum.overlap(bounds);
        stage.index.watch(&volume);
        let in_view = &stage.index.watched;
        plan.objects_in_view = in_view.pages().map(|(_, slots)| slots.count_ones() as usize).sum();
        plan.lists.gather_from(stage, in_view, &volume);
        plan.opaque = plan.lists.list(stage, |batch| !batch.state.is_late());
        plan.late = plan.lists.list_back_to_front(stage, &viewport);

        self.lights.choose(stage, &frustum);
        self.lights.write(&viewport, &mut plan.frame, &mut plan.table);
        (plan.lights_in_view, plan.lights_dropped) = (self.lights.all.len(), self.lights.dropped);
        self.outdoors.plan(stage, &camera, &self.lights, plan);
        self.shadows.plan(stage, &self.lights, plan);
        plan.outlines = plan_outlines(stage, &camera, longest_side, plan, &mut self.outlined);

        plan_overlay(&viewport, ui, lines, plan);

        plan.frame.holes = plan.append(stage.holes.as_flattened().iter().copied());
        plan.frame.hole_count = stage.holes.len() as u32;
        if let Some(palette) = stage.eye.palette.as_ref().and_then(|palette| palette.value.as_ref())
        {
            plan.frame.palette = plan.append(palette::palette_words(palette));
            plan.frame.palette_count = palette.colors.len() as u32;
        }
        plan.post_params.clear();
        for post in &stage.eye.posts {
            let address = plan.append(post.params.iter().copied());
            plan.post_params.push(address);
        }
    }
}
