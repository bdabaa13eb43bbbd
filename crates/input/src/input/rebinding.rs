//! The player's choice of controls.

use dotglade_assets::{Problem, Problems};

use super::Input;
use crate::bindings::{Action, Choices, Lane};
use crate::levels::Levels;
use crate::{Control, Device, Direction, Key, PadButton};

/// A control is heard at this level, which is past any drift.
const HEARD_LEVEL: f32 = 0.7;
/// It must also have moved this far, so that one that rests off its zero is not heard.
const HEARD_TRAVEL: f32 = 0.4;

/// One row in a menu of controls: a button action, or one direction of an axis.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Slot {
    /// The action's name.
    pub action: String,
    /// Which way, for an axis.
    pub direction: Option<Direction>,
    /// What the menu shows.
    pub label: String,
}

impl Slot {
    fn of(action: &Action, lane: &Lane) -> Self {
        let label = action.lane_label(lane);
        Self { action: action.name.clone(), direction: lane.direction, label }
    }
}

/// How listening ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Heard {
    /// The player backed out, or the focus or the pad was lost.
    Cancelled,
    /// The player pressed this.
    Control(Control),
}

#[derive(Debug)]
pub(super) struct Listener {
    device: Device,
    is_for_pause: bool,
    /// The lowest that each control has been since listening began.
    floors: Levels,
}

impl Input {
    /// The rows of a menu of controls, in the order of the bindings. Fixed actions have none.
    pub fn slots(&self) -> Vec<Slot> {
        let actions = self.trackers.iter().map(|tracker| &tracker.action);
        actions
            .filter(|action| !action.is_fixed)
            .flat_map(|action| action.lanes.iter().map(|lane| Slot::of(action, lane)))
            .collect()
    }

    /// A slot's controls on one device. The first is the one that prompts show.
    pub fn controls(&self, slot: &Slot, device: Device) -> Vec<Control> {
        self.place_of(slot).map_or(Vec::new(), |place| self.controls_at(place, device))
    }

    /// Waits for the next control of `device`, which [`take_heard`](Self::take_heard) gives. No
    /// action fires meanwhile. Escape and Start cancel, unless the slot is that of `pause`.
    pub fn listen(&mut self, slot: &Slot, device: Device) {
        let (is_for_pause, floors) = (slot.action == "pause", self.levels.clone());
        (self.listener, self.heard) = (Some(Listener { device, is_for_pause, floors }), None);
        self.apply_contexts();
        if self.replayed_pads.is_some() {
            self.cancel_listening(None);
        }
    }

    /// Whether it is waiting for a control.
    pub fn is_listening(&self) -> bool {
        self.listener.is_some()
    }

    /// Stops waiting, with nothing heard.
    pub fn stop_listening(&mut self) {
        if self.listener.take().is_some() {
            self.trackers.iter_mut().for_each(|tracker| tracker.mute(&self.levels));
            self.apply_contexts();
        }
    }

    /// How listening ended, once.
    pub fn take_heard(&mut self) -> Option<Heard> {
        self.heard.take()
    }

    /// Cancels if it listens to `device`, or to any.
    pub(super) fn cancel_listening(&mut self, device: Option<Device>) {
        if self.listener.as_ref().is_some_and(|now| device.is_none_or(|one| one == now.device)) {
            self.heard = Some(Heard::Cancelled);
            self.stop_listening();
        }
    }

    pub(super) fn hear(&mut self, pad: Option<u32>, control: Control, level: f32) {
        let Some(listener) = &mut self.listener else { return };
        let floor = listener.floors.level_on(pad, control).min(level);
        listener.floors.set(pad, control, floor);
        if level < HEARD_LEVEL || level - floor < HEARD_TRAVEL {
            return;
        }
        let backs_out =
            matches!(control, Control::Key(Key::Escape) | Control::Pad(PadButton::Start));
        if control.device() == listener.device && (!backs_out || listener.is_for_pause) {
            self.heard = Some(Heard::Control(control));
            self.stop_listening();
        } else if backs_out {
            self.cancel_listening(None);
        }
    }

    /// The other slots that have `control`, in a context that overlaps this slot's. Those of fixed
    /// actions are among them.
    pub fn conflicts(&self, slot: &Slot, control: Control) -> Vec<Slot> {
        let rivals = self.place_of(slot).map_or(Vec::new(), |place| self.rivals(place, control));
        let slot = |(action, lane): Place| {
            let action = &self.trackers[action].action;
            Slot::of(action, &action.lanes[lane])
        };
        rivals.into_iter().map(slot).collect()
    }

    /// Puts `control` in place of the slot's first one on that device. Slots in conflict get the
    /// one that was replaced. If none was, they keep `control` only where it is their last.
    pub fn rebind(&mut self, slot: &Slot, control: Control) {
        let Some(place) = self.place_of(slot) else { return };
        if !control.is_one_way() {
            let cause = format!("\"{}\" cannot have {control}, which goes many ways", slot.label);
            return self.reports().problems.push(Problem::new("", cause));
        }
        let device = control.device();
        let mut own = self.controls_at(place, device);
        let replaced = match own.iter().position(|&known| known == control) {
            Some(at) => {
                own[..=at].rotate_right(1);
                None
            }
            None if own.is_empty() => {
                own.push(control);
                None
            }
            None => Some(std::mem::replace(&mut own[0], control)),
        };
        let mut changes = vec![(place, own)];
        for rival in self.rivals(place, control) {
            let mut theirs = self.controls_at(rival, device);
            match replaced.filter(|replaced| !theirs.contains(replaced)) {
                Some(replaced) => {
                    theirs
                        .iter_mut()
                        .filter(|one| **one == control)
                        .for_each(|one| *one = replaced);
                }
                None if theirs.len() > 1 => theirs.retain(|&one| one != control),
                None => {}
            }
            changes.push((rival, theirs));
        }
        let mut choices = self.choices.clone();
        for ((action, lane), controls) in changes {
            let action = &self.bindings.actions[action];
            if !action.is_fixed {
                choices.set(action, lane, device, controls);
            }
        }
        self.choose(choices);
    }

    /// Forgets all the player's choices.
    pub fn reset_bindings(&mut self) {
        self.choose(Choices::default());
    }

    fn choose(&mut self, choices: Choices) {
        self.choices_changed |= choices != self.choices;
        self.choices = choices;
        self.apply_bindings();
    }

    fn place_of(&self, slot: &Slot) -> Option<Place> {
        let action = self.find(&slot.action)?;
        Some((action, self.trackers[action].action.lane_toward(slot.direction)?))
    }

    fn controls_at(&self, (action, lane): Place, device: Device) -> Vec<Control> {
        self.trackers[action].action.lanes[lane].controls_of(device).collect()
    }

    fn rivals(&self, place: Place, control: Control) -> Vec<Place> {
        let mut rivals = Vec::new();
        for (at, tracker) in self.trackers.iter().enumerate() {
            if tracker.action.shares_context_with(&self.trackers[place.0].action) {
                let lanes = tracker.action.lanes.iter().enumerate();
                let having = lanes.filter(|(_, lane)| lane.controls.contains(&control));
                rivals.extend(having.map(|(lane, _)| (at, lane)).filter(|&rival| rival != place));
            }
        }
        rivals
    }
}

/// The index of an action, and of one of its lanes.
type Place = (usize, usize);

#[doc(hidden)]
impl Input {
    /// The player's choices, as the text of a file.
    pub fn player_bindings(&self) -> String {
        self.choices.text()
    }

    /// Takes the player's choices from such a text. A fault leaves them as they were.
    pub fn set_player_bindings(&mut self, text: &str, file: &str) -> Result<(), Problems> {
        self.choices = Choices::parse(text, file)?;
        self.apply_bindings();
        Ok(())
    }

    /// Whether the player's choices need saving, once.
    pub fn take_bindings_changed(&mut self) -> bool {
        std::mem::take(&mut self.choices_changed)
    }
}
