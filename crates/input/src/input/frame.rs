//! What the engine's frame calls.

use dotglade_assets::Problems;

use super::{FRAMES, Input, Pointer, TICKS};
use crate::record::Reading;
use crate::tracker::Tracker;
use crate::{Bindings, TickInput};

#[doc(hidden)]
impl Input {
    /// Takes a game's bindings. The player's choices stay over them.
    pub fn set_bindings(&mut self, bindings: Bindings) {
        self.bindings = bindings;
        self.apply_bindings();
    }

    /// What game code got wrong since the last call.
    pub fn take_problems(&mut self) -> Problems {
        std::mem::take(&mut self.reports().problems)
    }

    /// Makes queries answer for a new tick, and ends a replay.
    pub fn begin_tick(&mut self, seconds: f32) {
        if self.replayed_pads.take().is_some() {
            self.trackers.iter_mut().for_each(Tracker::stop_replaying);
            self.update();
        }
        self.begin(TICKS, seconds);
        for tracker in &mut self.trackers {
            tracker.recorded = tracker.watchers[TICKS].reading;
        }
    }

    /// Makes queries answer for a new frame.
    pub fn begin_drawing(&mut self, seconds: f32) {
        self.begin(FRAMES, seconds);
    }

    fn begin(&mut self, asker: usize, seconds: f32) {
        self.asker = asker;
        self.shown[asker] = std::mem::take(&mut self.gathered[asker]);
        self.trackers.iter_mut().for_each(|tracker| tracker.look(asker, seconds.max(0.0)));
    }

    /// Hides from everything later the presses that a tick or a frame has seen, and stops their
    /// auto-repeat. The motion that is waiting goes too.
    pub fn swallow(&mut self) {
        self.trackers.iter_mut().for_each(Tracker::swallow);
        self.gathered = Default::default();
    }

    /// The input of the latest tick, as it was when the tick began.
    pub fn tick_state(&self) -> TickInput {
        let busy = self.trackers.iter().filter(|tracker| tracker.recorded != Reading::default());
        TickInput {
            actions: busy.map(|tracker| (tracker.action.name.clone(), tracker.recorded)).collect(),
            motion: self.shown[TICKS].motion,
            wheel: self.shown[TICKS].wheel,
            pads: self.pads() as u32,
        }
    }

    /// Makes queries answer for a recorded tick, whatever the contexts. Frames see it too, and
    /// devices are ignored until [`begin_tick`](Self::begin_tick).
    pub fn begin_replayed_tick(&mut self, tick: &TickInput, seconds: f32) {
        if self.replayed_pads.replace(tick.pads).is_none() {
            self.cancel_listening(None);
            self.trackers.iter_mut().for_each(Tracker::cut);
            self.gathered = Default::default();
        }
        self.asker = TICKS;
        self.shown[TICKS] = Pointer { motion: tick.motion, wheel: tick.wheel };
        self.gathered[FRAMES].motion += tick.motion;
        self.gathered[FRAMES].wheel += tick.wheel;
        self.trackers.iter_mut().for_each(|tracker| tracker.recorded = Reading::default());
        for (action, reading) in &tick.actions {
            if let Some(found) = self.find(action) {
                self.trackers[found].recorded = *reading;
            }
        }
        for tracker in &mut self.trackers {
            tracker.replay(tracker.recorded, seconds.max(0.0));
        }
    }
}
