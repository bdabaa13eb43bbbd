//! What a tick is told of the player: live, or from a replay.

use std::cell::Cell;
use std::collections::VecDeque;

use dotglade_assets::Problem;
use dotglade_render::Ray;
use dotglade_sim::{CameraRig, UiInput};
use glam::Vec2;

use super::Game;
use super::reload::active_camera;
use crate::Replay;
use crate::replay::{Aim, Recording, Run};

#[derive(Default)]
pub(super) struct Tape {
    recording: Option<Replay>,
    /// The ticks of a replay that are still to come.
    playing: VecDeque<Run>,
    /// What the latest tick was told, if it is recorded or replayed.
    tick: Run,
    is_replayed: bool,
    /// A camera in motion moves the pointer's ray in every tick, so it is kept only if it was used.
    was_pointer_read: Cell<bool>,
}

impl Game {
    /// Where the pointer is in the window, in the viewport's pixels, unless it is outside or on
    /// the UI.
    pub fn cursor(&self) -> Option<Vec2> {
        self.aim().map(|aim| aim.pixel)
    }

    /// The ray into the world under [`cursor`](Self::cursor). A replay gives the very same ray,
    /// whatever its window.
    pub fn cursor_ray(&self) -> Option<Ray> {
        self.aim().map(|Aim { origin, direction, .. }| Ray { origin, direction })
    }

    fn aim(&self) -> Option<Aim> {
        self.tape.was_pointer_read.set(true);
        if self.tape.is_replayed {
            return self.tape.tick.pointer;
        }
        let pixel = self.pointer.filter(|_| !self.widgets.has_pointer())?;
        let Ray { origin, direction } = self.viewport().ray(pixel);
        Some(Aim { pixel, origin, direction })
    }

    /// Records the player's input from the next tick on.
    pub fn start_recording(&mut self) {
        let tick_seconds = self.stepper.tick_seconds();
        self.tape.recording = Some(Replay(Recording { tick_seconds, runs: Vec::new() }));
    }

    /// Gives what has been recorded, if a recording was started.
    pub fn stop_recording(&mut self) -> Option<Replay> {
        self.tape.recording.take()
    }

    /// Takes the next ticks' input from `replay`, and ignores the player until it is over. It fails
    /// if the replay was made at another tick rate.
    pub fn play_replay(&mut self, replay: Replay) -> Result<(), Problem> {
        let rates = [replay.0.tick_seconds, self.stepper.tick_seconds()].map(|s| s.recip().round());
        if let [theirs, ours] = rates
            && theirs != ours
        {
            let cause = format!("this replay has {theirs} ticks a second, but the game has {ours}");
            return Err(Problem::new("", cause));
        }
        self.tape.playing = replay.0.runs.into_iter().filter(|run| run.ticks > 0).collect();
        Ok(())
    }

    /// Whether a replay has ticks left, or gave the tick that is running.
    pub fn is_replaying(&self) -> bool {
        !self.tape.playing.is_empty() || (self.tape.is_replayed && self.is_in_tick)
    }

    pub(super) fn begin_tick_input(&mut self) {
        let seconds = self.stepper.tick_seconds() as f32;
        self.tape.is_replayed = !self.tape.playing.is_empty();
        if let Some(run) = self.tape.playing.front_mut() {
            self.tape.tick = Run { ticks: 1, ..run.clone() };
            run.ticks -= 1;
            self.tape.playing.pop_front_if(|run| run.ticks == 0);
            let Run { input, ui, .. } = self.tape.tick.clone();
            self.input.begin_replayed_tick(&input.unwrap_or_default(), seconds);
            self.widgets.begin_replayed_tick(&mut self.world, &ui.unwrap_or_default());
        } else {
            self.input.begin_tick(seconds);
            self.work_widgets();
            self.widgets.begin_tick(&mut self.world);
            if self.tape.recording.is_some() {
                let (input, ui) = (self.input.tick_state(), self.widgets.tick_state(&self.world));
                let (input, ui) = (unless_idle(input), unless_idle(ui));
                self.tape.tick = Run { ticks: 1, input, ui, pointer: self.aim() };
            }
        }
        self.tape.was_pointer_read.set(false);
    }

    pub(super) fn end_tick_input(&mut self) {
        let Tape { recording, tick, was_pointer_read, .. } = &mut self.tape;
        // A recording that began during this tick has nothing for it.
        if let Some(recording) = recording.as_mut().filter(|_| tick.ticks > 0) {
            let pointer = tick.pointer.filter(|_| was_pointer_read.get());
            recording.push(Run { pointer, ..tick.clone() });
        }
        tick.ticks = 0;
    }

    fn work_widgets(&mut self) {
        let moves = [
            ("menu_up", UiInput::Up),
            ("menu_down", UiInput::Down),
            ("menu_left", UiInput::Left),
            ("menu_right", UiInput::Right),
        ];
        for (action, key) in moves {
            if self.input.repeated(action) {
                self.send_to_ui(key);
            }
        }
        for (action, key) in [("menu_accept", UiInput::Accept), ("menu_back", UiInput::Cancel)] {
            if self.input.pressed(action) {
                self.send_to_ui(key);
            }
        }
    }

    pub(super) fn steer_camera(&mut self) -> Option<()> {
        let (camera, _) = active_camera(&self.world)?;
        self.world.get::<CameraRig>(camera).filter(|rig| rig.controls)?;
        let rig = self.world.get_mut::<CameraRig>(camera)?;
        rig.turn(self.input.pressed_way("rotate"));
        rig.zoom(self.input.pressed_way("zoom"));
        rig.nudge(self.input.axis2("nudge"));
        Some(())
    }
}

fn unless_idle<T: Default + PartialEq>(state: T) -> Option<T> {
    (state != T::default()).then_some(state)
}
