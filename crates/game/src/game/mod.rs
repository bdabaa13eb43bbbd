//! A running game. It needs no window and no graphics device.

mod controls;
mod frame;
mod interface;
mod profile;
mod reload;
mod scenes;
mod shortcuts;
#[cfg(feature = "collision")]
mod solids;

use std::cell::RefCell;
use std::rc::Rc;

use dotglade_assets::{Assets, Problem, Problems};
use dotglade_ecs::{Entity, Registry, World};
use dotglade_input::Input;
use dotglade_outdoors::Outdoors;
use dotglade_render::{DebugView, Hit, Line, Ray, Stage, Stats, Viewport};
use dotglade_sim::{
    Animations, Complaint, DebugDisplay, Motion, Scenes, Stepper, Time, Tweens, Ui, Widgets,
    WorldTransform,
};
use dotglade_sound::Sound;
use dotglade_storage::{Saves, Settings, Strings};
use glam::{Affine3A, UVec2, Vec2};

pub use frame::Systems;
pub use interface::FrameTimes;
pub(crate) use profile::Profile;
use reload::CameraPose;

use crate::states::{Fade, States};

/// Everything that a system can read and change.
pub struct Game {
    /// The entities and resources.
    pub world: World,
    /// The files that are loaded, and what code has put in their place.
    pub assets: Assets,
    /// Shows values and shapes on screen, for one frame or tick.
    pub debug: DebugDisplay,
    /// What the player is doing, as actions.
    pub input: Input,
    /// Plays the events of the sound bank.
    pub sound: Sound,
    /// Rays, sweeps, overlaps, and what has entered or left a trigger.
    #[cfg(feature = "collision")]
    pub collision: dotglade_collision::Collision,
    /// Where agents can walk.
    #[cfg(feature = "collision")]
    pub paths: dotglade_paths::Paths,
    /// The player's settings. A change is applied and stored by itself.
    pub settings: Settings,
    /// The slots that [`save`](Self::save) has written.
    pub saves: Saves,
    /// The game's text, in the player's language.
    pub strings: Strings,
    #[doc(hidden)]
    pub title: String,
    pub(crate) states: States,
    pub(crate) fade: Fade,
    #[doc(hidden)]
    pub scenes: Scenes,
    #[doc(hidden)]
    pub stage: Stage,
    #[doc(hidden)]
    pub widgets: Widgets,
    /// Where the pointer is, on the UI or not.
    #[doc(hidden)]
    pub pointer: Option<Vec2>,
    /// Shown on screen with the counters, while there are any.
    #[doc(hidden)]
    pub frame_times: Option<FrameTimes>,
    #[doc(hidden)]
    pub debug_view: Option<DebugView>,
    /// While this is a list, faults in components go here with their entities, for the editor.
    #[doc(hidden)]
    pub complaints: Option<Vec<Complaint>>,
    /// Set for the editor's preview, which shows values as the file has them, not as tweens begin.
    #[doc(hidden)]
    pub holds_tweens: bool,
    pub(crate) is_quitting: bool,
    is_in_tick: bool,
    /// What is left of a hit stop.
    frozen_ticks: u32,
    tape: controls::Tape,
    profile: Profile,
    stepper: Stepper,
    animations: Animations,
    outdoors: Outdoors,
    tweens: Tweens,
    ui: Ui,
    debug_lines: Vec<Line>,
    /// Room for [`for_each`](Self::for_each), one for each level to which it has been nested.
    spare_lists: Vec<Vec<Entity>>,
    systems: Rc<RefCell<Systems>>,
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
        systems: Rc<RefCell<Systems>>,
        profile: Profile,
        saves: Saves,
    ) -> Self {
        Self {
            world: World::new(),
            assets,
            input: Input::default(),
            sound: Sound::default(),
            #[cfg(feature = "collision")]
            collision: Default::default(),
            #[cfg(feature = "collision")]
            paths: Default::default(),
            settings: Settings::default(),
            saves,
            strings: Strings::default(),
            title: String::new(),
            states: States::default(),
            fade: Fade::default(),
            is_in_tick: false,
            frozen_ticks: 0,
            tape: controls::Tape::default(),
            profile,
            scenes: Scenes::new(registry),
            stage: Stage::default(),
            debug: DebugDisplay::default(),
            widgets: Widgets::default(),
            ui: Ui::default(),
            debug_lines: Vec::new(),
            spare_lists: Vec::new(),
            pointer: None,
            frame_times: None,
            debug_view: None,
            complaints: None,
            holds_tweens: false,
            is_quitting: false,
            stepper,
            animations: Animations::default(),
            outdoors: Outdoors::default(),
            tweens: Tweens::default(),
            systems,
            window_size: UVec2::ONE,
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

    /// Whether [`quit`](Self::quit) has been called.
    pub fn is_quitting(&self) -> bool {
        self.is_quitting
    }

    /// What has gone wrong with the game's content since the last call, each fault once. A game in
    /// a window prints these itself.
    pub fn take_problems(&mut self) -> Problems {
        let mut problems = std::mem::take(&mut self.problems);
        problems.extend(self.assets.take_problems());
        problems.extend(self.input.take_problems());
        problems
    }

    /// Reports one problem or several as the engine does its own: on screen, and on standard error.
    pub fn report(&mut self, problems: impl Into<Problems>) {
        self.problems.extend(problems.into());
    }

    /// Gives a fault in a component the file and line that the component came from.
    fn report_complaint(&mut self, complaint: Complaint) {
        if let Some(complaints) = &mut self.complaints {
            return complaints.push(complaint);
        }
        let Complaint { entity, component, cause } = complaint;
        let cause = format!("{component}: {cause}");
        let problem = match self.scenes.locate(&self.world, &self.assets, entity, component) {
            Some((file, line)) => Problem::new(file, cause).at_line(line),
            None => Problem::new("", cause),
        };
        self.assets.report(problem);
    }
}
