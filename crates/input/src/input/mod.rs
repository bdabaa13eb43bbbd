//! What a game asks about its player.

mod events;
mod frame;
mod prompts;
mod rebinding;

use std::sync::{Mutex, MutexGuard, PoisonError};

use dotglade_assets::{Problem, Problems, likely_spelling};
use dotglade_ecs::same_name;
use glam::Vec2;
use rustc_hash::FxHashMap;

use self::rebinding::Listener;
pub use self::rebinding::{Heard, Slot};
use crate::bindings::Choices;
use crate::levels::Levels;
use crate::record::Reading;
use crate::tracker::Tracker;
use crate::{Bindings, Device, Key};

/// Indices into what is kept once for ticks and once for frames.
const TICKS: usize = 0;
const FRAMES: usize = 1;
/// Names that are made up at run time must not fill the memory with reports.
const MOST_UNKNOWN: usize = 100;

/// The player's actions. In a tick it answers for that tick, and in a frame for that frame, so each
/// press is seen once by ticks and once by frames.
///
/// An unknown action is reported once, and reads as idle.
#[derive(Debug)]
pub struct Input {
    bindings: Bindings,
    choices: Choices,
    /// One for each action of `bindings`, in that order.
    trackers: Vec<Tracker>,
    by_name: FxHashMap<String, usize>,
    contexts: Vec<String>,
    levels: Levels,
    /// `TICKS` or `FRAMES`: whom queries answer.
    asker: usize,
    gathered: [Pointer; 2],
    shown: [Pointer; 2],
    sensitivity: f32,
    is_captured: bool,
    /// During a replay, its count of pads.
    replayed_pads: Option<u32>,
    listener: Option<Listener>,
    heard: Option<Heard>,
    choices_changed: bool,
    last_device: Device,
    key_labels: FxHashMap<Key, String>,
    reports: Mutex<Reports>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Pointer {
    motion: Vec2,
    wheel: Vec2,
}

#[derive(Debug, Default)]
struct Reports {
    unknown: Vec<String>,
    problems: Problems,
}

impl Default for Input {
    fn default() -> Self {
        let mut input = Self {
            bindings: Bindings::default(),
            choices: Choices::default(),
            trackers: Vec::new(),
            by_name: FxHashMap::default(),
            contexts: vec!["play".into(), "menu".into()],
            levels: Levels::default(),
            asker: TICKS,
            gathered: Default::default(),
            shown: Default::default(),
            sensitivity: 1.0,
            is_captured: false,
            replayed_pads: None,
            listener: None,
            heard: None,
            choices_changed: false,
            last_device: Device::Keyboard,
            key_labels: FxHashMap::default(),
            reports: Mutex::default(),
        };
        input.apply_bindings();
        input
    }
}

impl Input {
    /// Whether it is down. A stick or a trigger is down from half way.
    pub fn held(&self, action: &str) -> bool {
        self.reading(action).held
    }

    /// Whether it went down since the last tick or frame.
    pub fn pressed(&self, action: &str) -> bool {
        self.reading(action).pressed
    }

    /// Whether it went up since the last tick or frame.
    pub fn released(&self, action: &str) -> bool {
        self.reading(action).released
    }

    /// Whether it was pressed, or repeats: 0.4 seconds into a hold, and then every 0.1.
    pub fn repeated(&self, action: &str) -> bool {
        self.find(action).is_some_and(|found| self.trackers[found].watchers[self.asker].repeated)
    }

    /// -1 or 1 when that direction of an axis was pressed, and otherwise 0.
    pub fn pressed_way(&self, action: &str) -> i32 {
        self.reading(action).way.into()
    }

    /// An axis, from -1 to 1. A button gives 0 to 1, and a 2D axis its x.
    pub fn axis(&self, action: &str) -> f32 {
        self.axis2(action).x
    }

    /// A 2D axis. +y is up or forward. Only the mouse makes it longer than 1.
    pub fn axis2(&self, action: &str) -> Vec2 {
        let reading = self.reading(action);
        reading.value + reading.motion
    }

    /// How far the mouse moved, times the sensitivity. +y is down, as in the window.
    pub fn mouse_motion(&self) -> Vec2 {
        self.shown[self.asker].motion
    }

    /// How many clicks the wheel turned. +y is up, away from the player.
    pub fn wheel(&self) -> Vec2 {
        self.shown[self.asker].wheel
    }

    /// What the mouse's motion is multiplied by. It starts at 1.
    #[doc(hidden)]
    pub fn sensitivity(&self) -> f32 {
        self.sensitivity
    }

    /// Sets the sensitivity, from 0 to 1,000.
    #[doc(hidden)]
    pub fn set_sensitivity(&mut self, sensitivity: f32) {
        if !sensitivity.is_nan() {
            self.sensitivity = sensitivity.clamp(0.0, 1000.0);
        }
    }

    /// Asks the window to hide the pointer and keep it in, or to let it go.
    pub fn capture_mouse(&mut self, is_captured: bool) {
        self.is_captured = is_captured;
    }

    /// Whether the game has asked to capture the mouse.
    pub fn is_mouse_captured(&self) -> bool {
        self.is_captured
    }

    /// How many pads are connected. They all drive the same actions.
    pub fn pads(&self) -> usize {
        self.replayed_pads.map_or(self.levels.pads().len(), |pads| pads as usize)
    }

    /// Says which contexts are on: at first `play` and `menu`. An action whose context goes is
    /// released. One whose context comes may be held at once, but is not pressed by that.
    pub fn set_contexts(&mut self, contexts: &[&str]) {
        if self.contexts != contexts {
            self.contexts = contexts.iter().map(|&context| context.into()).collect();
            self.apply_contexts();
        }
    }

    fn apply_contexts(&mut self) {
        for tracker in &mut self.trackers {
            let is_on = |context: &String| self.contexts.iter().any(|on| same_name(on, context));
            let is_on = tracker.action.context.as_ref().is_none_or(is_on);
            tracker.enable(is_on && self.listener.is_none());
        }
        self.update();
    }

    /// An action whose controls stay the same goes on undisturbed.
    fn apply_bindings(&mut self) {
        let mut old = std::mem::take(&mut self.trackers);
        self.by_name.clear();
        for action in &self.bindings.actions {
            self.by_name.insert(action.name.clone(), self.trackers.len());
            let action = self.choices.over(action);
            let tracker = match old.iter().position(|old| old.action.name == action.name) {
                Some(found) => {
                    let mut tracker = old.swap_remove(found);
                    tracker.rebind(action, &self.levels);
                    tracker
                }
                None => Tracker::new(action, &self.levels),
            };
            self.trackers.push(tracker);
        }
        self.apply_contexts();
    }

    fn update(&mut self) {
        let is_live = self.replayed_pads.is_none();
        self.trackers.iter_mut().for_each(|tracker| tracker.update(&self.levels, is_live));
    }

    fn reading(&self, action: &str) -> Reading {
        let found = self.find(action).map(|found| &self.trackers[found]);
        found.map_or(Reading::default(), |tracker| tracker.watchers[self.asker].reading)
    }

    fn find(&self, action: &str) -> Option<usize> {
        let names = || self.bindings.actions.iter().map(|known| &*known.name);
        let exact = self.by_name.get(action).copied();
        let found = exact.or_else(|| names().position(|name| same_name(name, action)));
        if found.is_some() || self.bindings.removed.iter().any(|name| name == action) {
            return found;
        }
        let mut reports = self.reports();
        if reports.unknown.len() < MOST_UNKNOWN && reports.unknown.iter().all(|n| n != action) {
            let advice = likely_spelling(action, names())
                .map_or("Add it to bindings.json".into(), |name| {
                    format!("Did you mean \"{name}\"?")
                });
            reports
                .problems
                .push(Problem::new("", format!("unknown action \"{action}\". {advice}")));
            reports.unknown.push(action.into());
        }
        None
    }

    fn reports(&self) -> MutexGuard<'_, Reports> {
        self.reports.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
