//! The rough box around everything that is drawn, kept up to date without a pass over it all.

use std::collections::BTreeMap;

use dotglade_assets::Aabb;
use glam::{IVec3, Vec3, Vec3A};

/// The box grows and shrinks in steps of this many units, so that small moves leave it alone, and
/// with it the depth ranges and shadow maps that are fitted to it.
const STEP: f32 = 4.0;

/// Adding this leaves no bits for a fraction. Without SSE4 that is far quicker than `round`.
const ROUNDER: f32 = (3 << 22) as f32;

/// For each axis, how many objects have a side at each step.
#[derive(Default)]
pub(crate) struct Extent([BTreeMap<i32, u32>; 3]);

impl Extent {
    #[inline(always)]
    pub fn replace(&mut self, old: Option<&Aabb>, new: Option<&Aabb>) {
        // Floors lie at whole heights, so the steps lie between them.
        let step = |side: Vec3| Vec3A::from(side) / STEP - 0.125 + ROUNDER;
        let steps = |bounds: &Aabb| [step(bounds.min), step(bounds.max)];
        let (old, new) = (old.map(steps), new.map(steps));
        if old != new {
            let whole = |sides: [Vec3A; 2]| sides.map(|side| (side - ROUNDER).as_ivec3());
            self.recount(old.map(whole), new.map(whole));
        }
    }

    #[cold]
    fn recount(&mut self, old: Option<[IVec3; 2]>, new: Option<[IVec3; 2]>) {
        for (axis, counts) in self.0.iter_mut().enumerate() {
            if old.map(|sides| sides.map(|side| side[axis]))
                == new.map(|sides| sides.map(|side| side[axis]))
            {
                continue;
            }
            for side in new.into_iter().flatten() {
                *counts.entry(side[axis]).or_default() += 1;
            }
            for side in old.into_iter().flatten() {
                let count = counts.get_mut(&side[axis]).expect("these bounds were counted");
                *count -= 1;
                if *count == 0 {
                    counts.remove(&side[axis]);
                }
            }
        }
    }

    /// A box that holds every object. With no objects, it is a small one at the origin.
    pub fn bounds(&self) -> Aabb {
        let side = |step: Option<&i32>, offset| (step.map_or(0.0, |&s| s as f32) + offset) * STEP;
        Aabb {
            min: Vec3::from(self.0.each_ref().map(|counts| side(counts.keys().next(), -0.375))),
            max: Vec3::from(self.0.each_ref().map(|counts| side(counts.keys().next_back(), 0.625))),
        }
    }
}
