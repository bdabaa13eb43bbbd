//! Finds the agents near an agent.

use glam::{IVec2, Vec2, Vec3Swizzles};

use super::manners::{FORESIGHT, Neighbour};
use super::walker::Walker;
use crate::ground::is_in_range;

/// The most that one agent heeds, so that a heap of them on one spot does not cost its square.
const MOST_NEIGHBOURS: usize = 48;

struct Entry {
    square: u64,
    walker: usize,
    at: Vec2,
    radius: f32,
}

/// The agents, sorted by the square of a grid that they were in when the tick began.
#[derive(Default)]
pub(super) struct Nearby {
    entries: Vec<Entry>,
    square_size: f32,
    widest: f32,
    found: Vec<Neighbour>,
}

impl Nearby {
    pub fn sort(&mut self, walkers: &[Walker]) {
        let radii = || walkers.iter().map(|walker| walker.agent.radius);
        self.widest = radii().fold(0.0, f32::max);
        self.square_size = 4.0 * radii().sum::<f32>() / walkers.len() as f32;
        self.found.reserve(MOST_NEIGHBOURS.saturating_sub(self.found.len()));
        self.entries.clear();
        for (index, walker) in walkers.iter().enumerate().filter(|(_, it)| is_in_range(it.at)) {
            let (at, radius) = (walker.at.xz(), walker.agent.radius);
            self.entries.push(Entry { square: key(self.square_at(at)), walker: index, at, radius });
        }
        self.entries.sort_unstable_by_key(|entry| (entry.square, entry.walker));
    }

    fn square_at(&self, at: Vec2) -> IVec2 {
        (at / self.square_size).floor().as_ivec2()
    }

    pub fn of(&mut self, walkers: &[Walker], index: usize) -> &[Neighbour] {
        self.found.clear();
        let me = &walkers[index];
        if !is_in_range(me.at) {
            return &self.found;
        }
        let at = me.at.xz();
        let sight = me.agent.radius * if me.is_walking() { 1.0 + FORESIGHT } else { 2.25 };
        let low = self.square_at(at - (sight + self.widest));
        let high = self.square_at(at + (sight + self.widest));
        for row in low.y..=high.y {
            let (first, last) = (key(IVec2::new(low.x, row)), key(IVec2::new(high.x, row)));
            let start = self.entries.partition_point(|entry| entry.square < first);
            for entry in &self.entries[start..] {
                if entry.square > last || self.found.len() == MOST_NEIGHBOURS {
                    break;
                }
                let (x, z, range) = (entry.at.x - at.x, entry.at.y - at.y, sight + entry.radius);
                if x * x + z * z < range * range && entry.walker != index {
                    let other = &walkers[entry.walker];
                    let rise = other.at.y - me.at.y;
                    if rise < me.agent.height && -rise < other.agent.height {
                        self.found.extend(Neighbour::new(me, other));
                    }
                }
            }
        }
        &self.found
    }
}

/// Orders squares row by row.
fn key(square: IVec2) -> u64 {
    let unsigned = |number: i32| u64::from(number.cast_unsigned() ^ (1 << 31));
    unsigned(square.y) << 32 | unsigned(square.x)
}
