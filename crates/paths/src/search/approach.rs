//! How near to a goal the ground around an agent comes.
//!
//! A search from the goal cannot tell soon that an agent is shut in, nor where it should wait.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::Vec3;
use rustc_hash::FxHashMap;

use crate::ground::{Ground, Scenery, Spot};

/// How many tiles farther from the goal than its best spot the flood looks for a better one.
const DETOUR_TILES: f32 = 3.0;
const MOST_CELLS: u32 = 1 << 18;

#[derive(Clone, Copy)]
pub(super) struct Approach {
    pub nearest: Spot,
    /// Whether it is certain that no way leads to the goal.
    pub is_shut_in: bool,
}

/// The approaches to one goal, by the patches that share them.
#[derive(Default)]
pub(super) struct Approaches {
    found: Vec<Approach>,
    of_patch: FxHashMap<u32, usize>,
    /// Distance, order of finding, patch.
    open: BinaryHeap<Reverse<(u32, usize, u32)>>,
}

impl Approaches {
    pub fn clear(&mut self) {
        self.found.clear();
        self.of_patch.clear();
        self.open.clear();
        self.found.reserve(128);
        self.of_patch.reserve(768);
        self.open.reserve(256);
    }

    /// Floods from `from`, nearest to `goal` first, until it is on a patch that `leads_there`.
    pub fn find(
        &mut self,
        ground: &mut Ground,
        scenery: Scenery,
        from: Spot,
        goal: Vec3,
        leads_there: impl Fn(u32) -> bool,
    ) -> Approach {
        let flood = self.found.len();
        if let Some(&known) = self.found.get(*self.of_patch.entry(from.patch).or_insert(flood)) {
            return known;
        }
        let mut approach = Approach { nearest: from, is_shut_in: true };
        let (mut least, mut cells) = (f32::MAX, 0);
        let detour = DETOUR_TILES * ground.build.tile_size();
        self.open.clear();
        self.open.push(Reverse((0, 0, from.patch)));
        'flood: while let Some(Reverse((_, _, patch))) = self.open.pop() {
            let at = ground.patch(patch).nearest(goal);
            if at.distance(goal) < least {
                (approach.nearest, least) = (Spot { at, patch }, at.distance(goal));
            }
            cells += ground.patch(patch).area();
            if leads_there(patch) || at.distance(goal) > least + detour || cells > MOST_CELLS {
                approach.is_shut_in = false;
                break;
            }
            ground.joined(scenery, patch);
            for opening in &ground.patch(patch).openings {
                match self.of_patch.get(&opening.to) {
                    Some(&earlier) if earlier != flood => {
                        approach.is_shut_in = false;
                        if self.found[earlier].nearest.at.distance(goal) <= least {
                            approach = self.found[earlier];
                            break 'flood;
                        }
                    }
                    Some(_) => {}
                    None => {
                        self.of_patch.insert(opening.to, flood);
                        let distance = ground.patch(opening.to).nearest(goal).distance(goal);
                        self.open.push(Reverse((
                            distance.to_bits(),
                            self.of_patch.len(),
                            opening.to,
                        )));
                    }
                }
            }
        }
        self.found.push(approach);
        approach
    }
}
