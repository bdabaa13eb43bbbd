//! All that one tick can read, for replays.

use std::collections::BTreeMap;

use dotglade_ecs::Field;
use glam::Vec2;

/// The input of one tick. An idle tick is the default, and a held key gives equal ticks.
#[derive(Field, Clone, Debug, Default, PartialEq)]
pub struct TickInput {
    /// The actions that are not idle.
    pub(crate) actions: BTreeMap<String, Reading>,
    /// The mouse's motion, with the sensitivity applied.
    pub(crate) motion: Vec2,
    /// Clicks of the wheel.
    pub(crate) wheel: Vec2,
    /// How many pads are connected.
    pub(crate) pads: u32,
}

/// One action, in one tick or frame.
#[derive(Field, Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Reading {
    pub held: bool,
    pub pressed: bool,
    pub released: bool,
    /// Whether the hold auto-repeats. The beat follows from the press, so it is not written down.
    pub repeating: bool,
    /// The sign of the direction that was pressed.
    #[field(min = -1, max = 1)]
    pub way: i8,
    pub value: Vec2,
    /// What the mouse adds to the value.
    pub motion: Vec2,
}
