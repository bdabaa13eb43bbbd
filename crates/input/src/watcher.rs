//! One action as the ticks, or the frames, see it. Each has its own queue of presses and releases,
//! which is why each sees every press once, however the two interleave.

use std::collections::VecDeque;

use glam::Vec2;

use crate::record::Reading;

/// Eight taps. Those past it are dropped, so that a stall is not followed by a burst.
const MOST_EDGES: usize = 16;
const REPEAT_DELAY: f32 = 0.4;
const REPEAT_INTERVAL: f32 = 0.1;
/// Six ticks of a sixtieth must count as a tenth of a second.
const ROUNDING: f32 = 1e-4;

/// A set of directions, a bit for each. A button and a lone axis use x.
pub(crate) type Ways = u8;
pub(crate) const PLUS_X: Ways = 1;
pub(crate) const MINUS_X: Ways = 2;
pub(crate) const PLUS_Y: Ways = 4;
pub(crate) const MINUS_Y: Ways = 8;
const ALONG_X: Ways = PLUS_X | MINUS_X;

pub(crate) fn vector(ways: Ways) -> Vec2 {
    let part = |way: Ways| f32::from(ways & way != 0);
    Vec2::new(part(PLUS_X) - part(MINUS_X), part(PLUS_Y) - part(MINUS_Y))
}

/// An action as it is at this instant.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Now {
    /// The directions that are held, by any control.
    pub down: Ways,
    /// Those that a key or a button holds.
    pub keys: Ways,
    /// Sticks and triggers, past the dead zone.
    pub tilt: Vec2,
    /// What stands in for the mouse in a test, which may be longer than 1.
    pub unbounded: Vec2,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Edge {
    Press { way: Ways, number: u64 },
    Release,
}

#[derive(Debug, Default)]
pub(crate) struct Watcher {
    /// The answer to queries.
    pub reading: Reading,
    pub repeated: bool,
    /// The mouse's motion since the last look.
    pub motion: Vec2,
    /// The number of the latest press that it has shown.
    pub shown: u64,
    edges: VecDeque<Edge>,
    was_held: bool,
    until_repeat: Option<f32>,
}

impl Watcher {
    pub fn press(&mut self, way: Ways, number: u64) {
        if self.edges.len() < MOST_EDGES {
            self.edges.push_back(Edge::Press { way, number });
        }
    }

    pub fn release(&mut self) {
        if self.edges.back() != Some(&Edge::Release) {
            self.edges.push_back(Edge::Release);
        }
    }

    /// Drops the presses up to this number, and the one being shown.
    pub fn forget(&mut self, last: u64) {
        self.edges.retain(|edge| !matches!(edge, Edge::Press { number, .. } if *number <= last));
        (self.reading.pressed, self.reading.way) = (false, 0);
        (self.repeated, self.until_repeat, self.motion) = (false, None, Vec2::ZERO);
    }

    /// Goes idle at once. If it was held, the next look shows a release.
    pub fn cut(&mut self) {
        self.edges.clear();
        self.edges.push_back(Edge::Release);
        self.forget(u64::MAX);
        self.reading = Reading { released: self.reading.released, ..Reading::default() };
    }

    /// Moves on to the next tick or frame, which takes at most one press and one release.
    pub fn look(&mut self, now: &Now, is_2d: bool, seconds: f32) {
        let (mut held, mut released, mut ways) = (self.was_held, false, 0);
        while let Some(&edge) = self.edges.front() {
            match edge {
                Edge::Press { way, number } => {
                    // Two keys that make a diagonal are one press.
                    let along = if way & ALONG_X != 0 { ALONG_X } else { !ALONG_X };
                    if ways != 0 && (!is_2d || ways & along != 0) {
                        break;
                    }
                    (held, ways, self.shown) = (true, ways | way, number);
                }
                Edge::Release if held && released => break,
                Edge::Release => (held, released) = (false, released || held),
            }
            self.edges.pop_front();
        }
        if self.edges.is_empty() {
            released |= held && now.down == 0;
            held = now.down != 0;
        }

        let waiting = self.edges.iter().fold(0, |waiting, edge| match edge {
            Edge::Press { way, .. } => waiting | way,
            Edge::Release => waiting,
        });
        let keys = now.keys & (ways | !waiting) | ways & !now.down;
        let value = (vector(keys).clamp_length_max(1.0) + now.tilt).clamp_length_max(1.0);
        let pressed = ways != 0;
        let reading = Reading {
            held,
            pressed,
            released,
            repeating: held && (pressed || self.until_repeat.is_some()),
            way: vector(ways).x as i8,
            // Adding zero turns -0 into 0, which is all that a file can hold.
            value: value + now.unbounded + Vec2::ZERO,
            motion: std::mem::take(&mut self.motion),
        };
        self.show(reading, seconds);
    }

    pub fn show(&mut self, reading: Reading, seconds: f32) {
        let mut wait = match self.until_repeat {
            Some(wait) if !reading.pressed => wait - seconds,
            _ => REPEAT_DELAY,
        };
        let is_due = reading.repeating && wait <= ROUNDING;
        if is_due {
            wait = (wait + REPEAT_INTERVAL).max(0.0);
        }
        self.until_repeat = reading.repeating.then_some(wait);
        (self.reading, self.repeated, self.was_held) =
            (reading, reading.pressed || is_due, reading.held);
    }
}
