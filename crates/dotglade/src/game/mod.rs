//! A running game. It needs no window and no graphics device.

mod frame;
mod interface;
mod reload;
mod scenes;

use dotglade_assets::{Assets, Problem, Problems};
use dotglade_ecs::{Entity, Registry, World};
use dotglade_render::{DebugView, Hit, Line, Ray, Stage, Stats, Viewport};
use dotglade_sim::{
    Animations, Complaint, DebugDisplay, Motion, Scenes, Stepper, Time, Tweens, Ui, Widgets,
    WorldTransform,
};
use glam::{Affine3A, UVec2, Vec2};

pub(crate) use frame::Systems;
pub(crate) use interface::FrameTimes;
use reload::CameraPose;

/// Everything that a system can read and change.
pub struct Game {
    /// The entities and resources.
    pub world: World,
    /// The files that are loaded, and what code has put in their place.
    pub assets: Assets,
    /// Shows values and shapes on screen, for one frame or tick.
    pub debug: DebugDisplay,
    pub(crate) scenes: Scenes,
    pub(crate) stage: Stage,
    pub(crate) widgets: Widgets,
    /// Where the pointer is, on the UI or not.
    pub(crate) pointer: Option<Vec2>,
    /// Shown on screen with the counters, while there are any.
    pub(crate) frame_times: Option<FrameTimes>,
    pub(crate) debug_view: Option<DebugView>,
    pub(crate) is_quitting: bool,
    stepper: Stepper,
    animations: Animations,
    tweens: Tweens,
    ui: Ui,
    debug_lines: Vec<Line>,
    systems: Systems,
    window_size: UVec2,
    problems: Problems,
    stats: Stats,
    poses_sampled: u32,
    /// Whether a scene has gone since the last frame, and may have left assets with no user.
    has_unloaded: bool,
    camera_as_loaded: Option<CameraPose>,
}

impl Game {
    pub(crate) fn new(
        registry: Registry,
        assets: Assets,
        stepper: Stepper,
        systems: Systems,
        window_size: UVec2,
    ) -> Self {
        Self {
            world: World::new(),
            assets,
            scenes: Scenes::new(registry),
            stage: Stage::default(),
            debug: DebugDisplay::default(),
            widgets: Widgets::default(),
            ui: Ui::default(),
            debug_lines: Vec::new(),
            pointer: None,
            frame_times: None,
            debug_view: None,
            is_quitting: false,
            stepper,
            animations: Animations::default(),
            tweens: Tweens::default(),
            systems,
            window_size,
            problems: Problems::default(),
            stats: Stats::default(),
            poses_sampled: 0,
            has_unloaded: false,
            camera_as_loaded: None,
        }
    }

    /// The clock, as of the tick or frame that is running.
    pub fn time(&self) -> Time {
        self.world.resource().copied().unwrap_or_default()
    }

    /// Where an entity is at this frame's time, which may lie between two ticks. A per-frame system
    /// that follows its `WorldTransform` instead would shake.
    pub fn interpolated(&self, entity: Entity) -> Option<Affine3A> {
        let place = self.world.get::<WorldTransform>(entity).map(WorldTransform::affine);
        let place = place.or(self.world.contains(entity).then_some(Affine3A::IDENTITY))?;
        Some(
            self.world
                .resource::<Motion>()
                .map_or(place, |motion| motion.drawn(entity.index(), place)),
        )
    }

    /// The mapping between the window and the world, as the last frame showed it.
    pub fn viewport(&self) -> &Viewport {
        self.stage.viewport()
    }

    /// Where the pointer is in the window, in the viewport's pixels, unless it is outside or on
    /// the UI.
    pub fn cursor(&self) -> Option<Vec2> {
        self.pointer.filter(|_| !self.widgets.has_pointer())
    }

    /// What the last frame drew at a point of the window.
    pub fn pick(&self, pixel: Vec2) -> Option<Hit> {
        self.stage.pick(&self.world, pixel)
    }

    /// The first surface along a ray, among those that the last frame had, in view or not.
    pub fn cast(&self, ray: Ray) -> Option<Hit> {
        self.stage.cast(&self.world, ray)
    }

    /// Shows some of the renderer's own data in place of the picture, or with `None` the picture.
    pub fn set_debug_view(&mut self, view: Option<DebugView>) {
        self.debug_view = view;
    }

    /// What the last frame that was drawn took.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// Imitates a window of this many pixels from the next frame on. A real window overrules it.
    pub fn set_window_size(&mut self, width: u32, height: u32) {
        self.window_size = UVec2::new(width, height);
    }

    /// Closes the window at the end of this frame.
    pub fn quit(&mut self) {
        self.is_quitting = true;
    }

    /// What has gone wrong with the game's content since the last call, each fault once. A game in
    /// a window prints these itself.
    pub fn take_problems(&mut self) -> Problems {
        let mut problems = std::mem::take(&mut self.problems);
        problems.extend(self.assets.take_problems());
        problems
    }

    /// Gives a fault in a component the file and line that the component came from.
    fn report(&mut self, Complaint { entity, component, cause }: Complaint) {
        let cause = format!("{component}: {cause}");
        let problem = match self.scenes.locate(&self.world, &self.assets, entity, component) {
            Some((file, line)) => Problem::new(file, cause).at_line(line),
            None => Problem::new("", cause),
        };
        self.assets.report(problem);
    }
}
