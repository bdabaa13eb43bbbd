//! The frame.

use dotglade_input::move_players;
use dotglade_render::{GpuError, Output, Overlay, Renderer, Stage};
use dotglade_sim::{Ui, aim_look_ats, move_cameras};
use tracing::info_span;

use super::Game;
use crate::State;

type System = Box<dyn FnMut(&mut Game)>;

/// A game's own code.
#[derive(Default)]
pub struct Systems {
    /// Makes the state that the game starts in.
    pub first_state: Option<Box<dyn Fn() -> Box<dyn State>>>,
    /// Run after the first scene has loaded.
    pub at_start: Vec<System>,
    /// Run in each tick of game time.
    pub each_tick: Vec<System>,
    /// Run after a frame's ticks.
    pub each_frame: Vec<System>,
    /// Run after a scene has been reloaded.
    pub each_reload: Vec<System>,
}

impl Game {
    /// The list is taken out meanwhile, since a system may cause others to run, as a reload does.
    pub(crate) fn run(&mut self, list: fn(&mut Systems) -> &mut Vec<System>) {
        let mut systems = std::mem::take(list(&mut self.systems.borrow_mut()));
        systems.iter_mut().for_each(|system| system(self));
        *list(&mut self.systems.borrow_mut()) = systems;
    }

    /// Runs one frame that is `seconds` long: the ticks that fall due, then the per-frame systems.
    /// A game in a window calls this itself, and a system must not.
    pub fn advance(&mut self, seconds: f64) {
        self.debug.begin_frame(seconds);
        for _ in 0..self.stepper.begin_frame(&mut self.world, seconds) {
            self.tick();
        }
        self.stepper.begin_drawing(&mut self.world);
        self.input.begin_drawing(seconds as f32);
        self.widgets.begin_drawing(&mut self.world);
        self.debug.begin_drawing();
        self.run(|systems| &mut systems.each_frame);
        self.show_frame_costs();
        self.finish_frame(seconds);
    }

    /// Runs so many frames of one tick each, for a test.
    pub fn step(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.advance(self.stepper.tick_seconds()));
    }

    /// Freezes the game for a moment, to give a blow its weight. What is pressed meanwhile is seen
    /// by the tick that follows. Of two stops the longer counts, and a second is the longest.
    pub fn hit_stop(&mut self, seconds: f32) {
        let ticks = (f64::from(seconds.clamp(0.0, 1.0)) / self.stepper.tick_seconds()).round();
        self.frozen_ticks = self.frozen_ticks.max(ticks as u32);
    }

    fn tick(&mut self) {
        if let Some(left) = self.frozen_ticks.checked_sub(1) {
            self.frozen_ticks = left;
            return self.stepper.skip_tick(&mut self.world);
        }
        let _span = info_span!("tick").entered();
        let seconds = self.stepper.tick_seconds();
        self.change_states();
        self.is_in_tick = true;
        let is_running = !self.states.stop_time();
        match is_running {
            true => self.stepper.begin_tick(&mut self.world),
            false => self.stepper.skip_tick(&mut self.world),
        }
        self.begin_tick_input();
        self.debug.begin_tick();
        self.fade.tick(seconds);
        info_span!("state").in_scope(|| self.update_state());
        if is_running {
            self.run(|systems| &mut systems.each_tick);
            move_players(&mut self.world, &self.input);
            info_span!("velocity").in_scope(|| self.stepper.apply_velocity(&mut self.world));
            info_span!("tweens")
                .in_scope(|| self.tweens.tick(&mut self.world, self.scenes.registry()));
            #[cfg(feature = "collision")]
            self.tick_solids(seconds as f32);
            self.steer_camera();
            move_cameras(&mut self.world, seconds as f32);
            aim_look_ats(&mut self.world);
            info_span!("animators")
                .in_scope(|| self.animations.tick(&mut self.world, &mut self.assets));
            self.world.set_spawning_aside(true);
            info_span!("outdoors")
                .in_scope(|| self.outdoors.tick(&mut self.world, &mut self.assets));
            self.world.set_spawning_aside(false);
            self.stepper.end_tick(&mut self.world);
            self.sound.tick(&self.world);
        }
        self.change_states();
        // A camera that has just appeared is placed now, since the next tick may ask where it is.
        move_cameras(&mut self.world, 0.0);
        self.end_tick_input();
        self.is_in_tick = false;
    }

    /// Brings what is drawn up to date with the world, with no time passing.
    #[doc(hidden)]
    pub fn settle(&mut self) {
        #[cfg(feature = "collision")]
        self.take_in_solids();
        self.finish_frame(0.0);
    }

    fn finish_frame(&mut self, seconds: f64) {
        let _span = info_span!("frame").entered();
        self.world.set_spawning_aside(true);
        self.keep_profile(seconds);
        if !self.holds_tweens {
            self.tweens.frame(&mut self.world, self.scenes.registry(), seconds);
        }
        move_cameras(&mut self.world, 0.0);
        aim_look_ats(&mut self.world);
        self.outdoors.dress(&mut self.world, &mut self.assets);
        info_span!("widgets").in_scope(|| self.dress_ui(seconds));
        self.stepper.end_frame(&mut self.world);
        self.outdoors.show(&mut self.world);
        self.poses_sampled += info_span!("poses")
            .in_scope(|| self.animations.pose(&mut self.world, &mut self.assets));
        self.stage.sync(&mut self.world, &mut self.assets, self.window_size);
        info_span!("layout").in_scope(|| self.lay_out_ui());
        self.world.set_spawning_aside(false);
        let view = self.stage.camera().and_then(|camera| self.interpolated(camera));
        let is_stopped = self.states.stop_time();
        info_span!("sound").in_scope(|| {
            self.sound.update(&self.world, &mut self.assets, view, is_stopped, seconds)
        });

        let complaints = [
            self.stage.take_complaints(),
            self.animations.take_complaints(),
            self.tweens.take_complaints(),
            self.outdoors.take_complaints(),
            self.ui.take_complaints(),
            self.widgets.take_complaints(),
            self.sound.take_complaints(),
            #[cfg(feature = "collision")]
            self.collision.take_complaints(),
            #[cfg(feature = "collision")]
            self.paths.take_complaints(),
        ];
        complaints.into_iter().flatten().for_each(|complaint| self.report_complaint(complaint));
        if std::mem::take(&mut self.has_unloaded) {
            self.assets.unload_unused();
        }
    }

    /// Makes the last frame again from nothing. The picture must not change, and tests check that.
    #[doc(hidden)]
    pub fn forget_caches(&mut self) {
        self.stage = Stage::default();
        self.ui = Ui::default();
        self.animations.forget_poses();
        self.poses_sampled = 0;
        self.settle();
    }

    /// Returns whether the output could take a frame.
    #[doc(hidden)]
    pub fn draw(&mut self, renderer: &mut Renderer, output: Output) -> Result<bool, GpuError> {
        renderer.debug_view = self.debug_view;
        self.debug_lines.clear();
        self.debug_lines.extend(self.debug.lines());
        let (ui, glyphs) = self.ui.drawn();
        let overlay = Overlay { ui, glyphs, lines: &self.debug_lines };
        let Some(stats) = renderer.draw(&mut self.stage, overlay, output)? else {
            return Ok(false);
        };
        self.stats = stats;
        self.stats.poses_sampled = std::mem::take(&mut self.poses_sampled);
        let counters = self.ui.take_counters();
        (self.stats.nodes_laid_out, self.stats.texts_shaped) =
            (counters.nodes_laid_out, counters.texts_shaped);
        Ok(true)
    }
}
