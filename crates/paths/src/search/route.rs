//! A way over the ground, and how to cut its corners.

use glam::{Vec3, Vec3Swizzles};

use crate::ground::{Ground, Scenery, Spot};

/// How often a leg is halved to find the last point on it that can be walked to.
const HALVINGS: u32 = 4;

/// Points of which each can be walked to from the one before. They are not yet pulled straight.
#[derive(Default)]
pub(crate) struct Route {
    pub points: Vec<Vec3>,
    /// The farthest point that has been in a straight line.
    pub next: usize,
    /// Whether it ends short of the goal, as near as the ground allows.
    pub falls_short: bool,
    /// Where the goal was for the search that found it.
    pub goal: Vec3,
}

impl Route {
    /// Whether nothing but one straight line is left.
    pub fn is_on_last_leg(&self) -> bool {
        self.next + 1 == self.points.len()
    }

    /// The length that is left for one who is at `from` and heads for `aim`.
    pub fn length_left(&self, from: Vec3, aim: Vec3) -> f32 {
        let points = [aim].into_iter().chain(self.points.iter().skip(self.next + 1).copied());
        let add =
            |(length, last): (f32, Vec3), at: Vec3| (length + last.xz().distance(at.xz()), at);
        points.fold((0.0, from), add).0
    }

    /// The farthest place along it that `from` can walk straight to. None if it has lost the way.
    pub fn aim(&mut self, ground: &mut Ground, scenery: Scenery, from: Spot) -> Option<Vec3> {
        let last = self.points.len().checked_sub(1)?;
        let mut sees = |point: Vec3| ground.walk(scenery, from, point).is_some();
        if sees(self.points[last]) {
            self.next = last;
            return Some(self.points[last]);
        }
        let ahead = (self.next + 1).min(last);
        let mut seen = (ahead.saturating_sub(4)..=ahead).rev().find(|&at| sees(self.points[at]))?;
        let (mut stride, mut hidden) = (1, if seen == ahead { last } else { seen + 1 });
        while seen + 1 < hidden {
            let tried = (seen + stride).min(seen.midpoint(hidden));
            match sees(self.points[tried]) {
                true => (seen, stride) = (tried, stride * 2),
                false => hidden = tried,
            }
        }
        self.next = seen;
        let (mut near, mut far) = (self.points[seen], self.points[hidden]);
        for _ in 0..HALVINGS {
            let middle = near.midpoint(far);
            *(if sees(middle) { &mut near } else { &mut far }) = middle;
        }
        Some(near)
    }

    /// Its corners once it is pulled straight, from `from` to its end.
    pub fn into_corners(mut self, ground: &mut Ground, scenery: Scenery, from: Spot) -> Vec<Vec3> {
        let mut start = from;
        // One pull leaves each corner past the wall that it rounds, and a pull back mends that.
        for _ in 0..4 {
            let mut corners = vec![start.at];
            self.next = 0;
            while let Some(aim) = self.aim(ground, scenery, start)
                && let Some(spot) = ground.walk(scenery, start, aim)
                && corners.len() <= 2 * self.points.len()
            {
                start = spot;
                corners.push(spot.at);
                if self.is_on_last_leg() {
                    break;
                }
            }
            if !self.is_on_last_leg() {
                // A line that grazes a corner can be clear one way and not the other.
                corners.extend(&self.points[self.next + 1..]);
                let end = corners[corners.len() - 1];
                start = ground.footing(scenery, end).unwrap_or(start);
            }
            corners.reverse();
            self.points = corners;
        }
        self.points
    }
}
