//! The frame.

use dotglade_input::move_players;
use dotglade_render::{GpuError, Output, Overlay, Renderer, Stage};
use dotglade_sim::{Ui, aim_look_ats, move_cameras};

use super::Game;

type System = Box<dyn FnMut(&mut Game)>;

#[derive(Default)]
pub(crate) struct Systems {
    pub each_tick: Vec<System>,
    pub each_frame: Vec<System>,
    pub each_reload: Vec<System>,
}

impl Game {
    /// Runs one frame that is `seconds` long: the ticks that fall due, then the per-frame systems.
    /// A game in a window calls this itself, and a system must not.
    pub fn advance(&mut self, seconds: f64) {
        let mut systems = std::mem::take(&mut self.systems);
        self.debug.begin_frame(seconds);
        for _ in 0..self.stepper.begin_frame(&mut self.world, seconds) {
            self.tick(&mut systems.each_tick);
        }
        self.stepper.begin_drawing(&mut self.world);
        self.input.begin_drawing(seconds as f32);
        self.widgets.begin_drawing(&mut self.world);
        self.debug.begin_drawing();
        systems.each_frame.iter_mut().for_each(|system| system(self));
        self.systems = systems;
        self.show_frame_costs();
        self.finish_frame(seconds);
    }

    /// Runs so many frames of one tick each, for a test.
    pub fn step(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.advance(self.stepper.tick_seconds()));
    }

    fn tick(&mut self, systems: &mut [System]) {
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
        self.update_state();
        if is_running {
            systems.iter_mut().for_each(|system| system(self));
            move_players(&mut self.world, &self.input);
            self.stepper.apply_velocity(&mut self.world);
            self.tweens.tick(&mut self.world, self.scenes.registry());
            self.steer_camera();
            move_cameras(&mut self.world, seconds as f32);
            aim_look_ats(&mut self.world);
            self.animations.tick(&mut self.world, &mut self.assets);
            self.world.set_spawning_aside(true);
            self.outdoors.tick(&mut self.world, &mut self.assets);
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
    pub(crate) fn settle(&mut self) {
        self.finish_frame(0.0);
    }

    fn finish_frame(&mut self, seconds: f64) {
        self.world.set_spawning_aside(true);
        self.keep_profile(seconds);
        self.tweens.frame(&mut self.world, self.scenes.registry(), seconds);
        move_cameras(&mut self.world, 0.0);
        aim_look_ats(&mut self.world);
        self.outdoors.dress(&mut self.world, &mut self.assets);
        self.dress_ui(seconds);
        self.stepper.end_frame(&mut self.world);
        self.outdoors.show(&mut self.world);
        self.poses_sampled += self.animations.pose(&mut self.world, &mut self.assets);
        self.stage.sync(&mut self.world, &mut self.assets, self.window_size);
        self.lay_out_ui();
        self.world.set_spawning_aside(false);
        let view = self.stage.camera().and_then(|camera| self.interpolated(camera));
        self.sound.update(&self.world, &mut self.assets, view, self.states.stop_time(), seconds);

        let complaints = [
            self.stage.take_complaints(),
            self.animations.take_complaints(),
            self.tweens.take_complaints(),
            self.outdoors.take_complaints(),
            self.ui.take_complaints(),
            self.widgets.take_complaints(),
            self.sound.take_complaints(),
        ];
        complaints.into_iter().flatten().for_each(|complaint| self.report(complaint));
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
    pub(crate) fn draw(
        &mut self,
        renderer: &mut Renderer,
        output: Output,
    ) -> Result<bool, GpuError> {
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
