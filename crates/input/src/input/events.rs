//! What devices and tests do to the actions.

use glam::Vec2;

use super::Input;
use crate::tracker::PRESS_LEVEL;
use crate::{Control, Device, InputEvent};

/// Keeps sums of motion finite.
const LONGEST_STEP: f32 = 1e6;

fn tame(step: Vec2) -> Vec2 {
    Vec2::select(step.is_nan_mask(), Vec2::ZERO, step)
        .clamp(Vec2::splat(-LONGEST_STEP), Vec2::splat(LONGEST_STEP))
}

impl Input {
    /// Takes in what a device did. The window does this, and a test may.
    pub fn send(&mut self, event: InputEvent) {
        match event {
            InputEvent::Key { key, down } => self.shift(None, Control::Key(key), down.into()),
            InputEvent::MouseButton { button, down } => {
                self.shift(None, Control::Mouse(button), down.into());
            }
            InputEvent::Wheel(turn) => self.turn_wheel(tame(turn)),
            InputEvent::MouseMotion(step) => self.move_mouse(tame(step) * self.sensitivity),
            InputEvent::PadButton { pad, button, value } => {
                self.shift(Some(pad), Control::Pad(button), value);
            }
            InputEvent::PadAxis { pad, axis, value } => {
                // The half that is left goes first, so a flick across is a release and a press.
                let [negative, positive] = axis.halves();
                let (from, to) =
                    if value < 0.0 { (positive, negative) } else { (negative, positive) };
                if self.levels.level_on(Some(pad), from) > 0.0 {
                    self.shift(Some(pad), from, 0.0);
                }
                self.shift(Some(pad), to, value.abs());
            }
            InputEvent::PadConnected(pad) => _ = self.levels.connect(pad),
            InputEvent::PadDisconnected(pad) => {
                self.levels.disconnect(pad);
                if self.levels.pads().len() == 0 {
                    self.last_device = Device::Keyboard;
                    self.cancel_listening(Some(Device::Pad));
                }
                self.update();
            }
            InputEvent::FocusLost => {
                self.levels.let_go();
                self.trackers.iter_mut().for_each(|tracker| tracker.script = Vec2::ZERO);
                // The click that brings the focus back is no choice of control.
                self.cancel_listening(None);
                self.update();
            }
        }
    }

    fn shift(&mut self, pad: Option<u32>, control: Control, level: f32) {
        let level = if level.is_nan() { 0.0 } else { level.clamp(0.0, 1.0) };
        let before = self.levels.level_on(pad, control);
        self.levels.set(pad, control, level);
        if before < PRESS_LEVEL && level >= PRESS_LEVEL {
            self.last_device = control.device();
        }
        self.hear(pad, control, level);
        self.update();
    }

    fn turn_wheel(&mut self, turn: Vec2) {
        if self.replayed_pads.is_none() && !self.is_listening() {
            self.gathered.iter_mut().for_each(|pointer| pointer.wheel += turn);
        }
        let was_listening = self.is_listening();
        for click in self.levels.turn_wheel(turn) {
            self.shift(None, click, 1.0);
            self.shift(None, click, 0.0);
            if was_listening {
                break;
            }
        }
    }

    fn move_mouse(&mut self, step: Vec2) {
        if self.replayed_pads.is_some() {
            return;
        }
        self.gathered.iter_mut().for_each(|pointer| pointer.motion += step);
        for tracker in &mut self.trackers {
            if tracker.action.follows_mouse && tracker.is_enabled() {
                let upward = Vec2::new(step.x, -step.y);
                tracker.watchers.iter_mut().for_each(|watcher| watcher.motion += upward);
            }
        }
    }

    /// Holds an action down, as a device would. An axis goes to 1, and a 2D axis forward.
    pub fn press(&mut self, action: &str) {
        let is_2d = self.find(action).is_some_and(|found| self.trackers[found].action.is_2d());
        self.set_axis2(action, if is_2d { Vec2::Y } else { Vec2::X });
    }

    /// Ends a [`press`](Self::press), or puts an axis back to 0.
    pub fn release(&mut self, action: &str) {
        self.set_axis2(action, Vec2::ZERO);
    }

    /// Presses and releases an action.
    pub fn tap(&mut self, action: &str) {
        self.press(action);
        self.release(action);
    }

    /// Holds an axis at a value, with no dead zone.
    pub fn set_axis(&mut self, action: &str, value: f32) {
        self.set_axis2(action, Vec2::new(value, 0.0));
    }

    /// Holds a 2D axis at a value, with no dead zone.
    pub fn set_axis2(&mut self, action: &str, value: Vec2) {
        if let Some(found) = self.find(action) {
            self.trackers[found].script = tame(value);
            self.update();
        }
    }
}
