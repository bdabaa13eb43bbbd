//! What to call an action's controls on the screen.

use super::Input;
use crate::bindings::Action;
use crate::{Control, Device, Direction, Key, Stick};

impl Input {
    /// The device that last had something pressed. Drift and a nudged mouse do not count.
    pub fn last_device(&self) -> Device {
        self.last_device
    }

    /// What to press for an action on the last device, or else on the other: "F", "Q/E", "WASD" or
    /// "Left Stick". It is empty if the action has no control.
    pub fn prompt(&self, action: &str) -> String {
        let Some(found) = self.find(action) else { return String::new() };
        [self.last_device, Device::Keyboard, Device::Pad]
            .into_iter()
            .map(|device| self.prompt_on(&self.trackers[found].action, device))
            .find(|prompt| !prompt.is_empty())
            .unwrap_or_default()
    }

    fn prompt_on(&self, action: &Action, device: Device) -> String {
        if action.follows_mouse && device == Device::Keyboard {
            return self.label(Control::MouseMotion);
        }
        let lanes = action.lanes.iter();
        let mut firsts: Vec<_> = lanes.filter_map(|lane| lane.controls_of(device).next()).collect();
        if firsts.len() == 4 {
            let wholes = [Control::Stick(Stick::Left), Control::Stick(Stick::Right), Control::Dpad];
            let parts =
                |whole: Control| Direction::ALL.into_iter().filter_map(move |d| whole.part(d));
            if let Some(whole) = wholes.into_iter().find(|&whole| parts(whole).eq(firsts.clone())) {
                return self.label(whole);
            }
            let arrows = [Key::ArrowUp, Key::ArrowDown, Key::ArrowLeft, Key::ArrowRight];
            if firsts == arrows.map(Control::Key) {
                return "Arrow Keys".into();
            }
            // People say up, left, down, right, as in WASD.
            firsts.swap(1, 2);
        }
        let labels: Vec<_> = firsts.into_iter().map(|control| self.label(control)).collect();
        let is_word = labels.len() == 4 && labels.iter().all(|label| label.chars().count() == 1);
        labels.join(if is_word { "" } else { "/" })
    }

    /// What the player calls a control. A key goes by their layout, and a pad by Xbox's letters.
    pub fn label(&self, control: Control) -> String {
        match control {
            Control::Key(key) if self.key_labels.contains_key(&key) => {
                self.key_labels[&key].clone()
            }
            _ => control.us_label().into(),
        }
    }

    /// Names a key as the player's layout does. An empty label brings the US one back.
    #[doc(hidden)]
    pub fn set_key_label(&mut self, key: Key, label: &str) {
        if label.is_empty() {
            self.key_labels.remove(&key);
        } else {
            self.key_labels.insert(key, label.into());
        }
    }
}
