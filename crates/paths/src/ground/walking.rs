//! Straight lines over the ground.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{Ground, Scenery, Spot};

/// A line stops after this many patches, so that an absurd one does not make tiles without end.
const MOST_CROSSED: usize = 1024;

impl Ground {
    /// Walks straight toward `to`. Gives where that ends, and the axis across what stopped it.
    fn cast(&mut self, scenery: Scenery, from: Spot, to: Vec2) -> (Spot, Option<usize>) {
        let start = from.at.xz();
        let way = to - start;
        let mut index = from.patch;
        let mut crossed = 0;
        loop {
            let patch = self.patch(index);
            let leaves_at = |start: f32, way: f32, to: f32, min: f32, max: f32| match way {
                _ if way > 0.0 && to > max => (max - start) / way,
                _ if way < 0.0 && to < min => (min - start) / way,
                _ => f32::INFINITY,
            };
            let x = leaves_at(start.x, way.x, to.x, patch.min.x, patch.max.x);
            let z = leaves_at(start.y, way.y, to.y, patch.min.y, patch.max.y);
            if x.min(z) == f32::INFINITY {
                return (Spot { at: patch.point(to), patch: index }, None);
            }
            let exit = (start + way * x.min(z)).max(patch.min).min(patch.max);
            let (side, place) = match x <= z {
                true => (usize::from(way.x > 0.0), exit.y),
                false => (2 + usize::from(way.y > 0.0), exit.x),
            };
            let patch = self.joined(scenery, index);
            let mut openings = patch.openings.iter();
            match openings.find(|it| it.side == side && it.low <= place && place <= it.high) {
                Some(opening) if crossed < MOST_CROSSED => index = opening.to,
                _ => return (Spot { at: patch.point_inside(exit), patch: index }, Some(side / 2)),
            }
            crossed += 1;
        }
    }

    /// The spot at `to`, if a straight walk gets there, and not to a floor over or under it.
    pub fn walk(&mut self, scenery: Scenery, from: Spot, to: Vec3) -> Option<Spot> {
        let (end, wall) = self.cast(scenery, from, to.xz());
        (wall.is_none() && (end.at.y - to.y).abs() < self.build.height * 0.95).then_some(end)
    }

    /// Moves by `step`, along whatever edge is in the way.
    pub fn slide(&mut self, scenery: Scenery, from: Spot, step: Vec2) -> Spot {
        let to = from.at.xz() + step;
        let (mut spot, wall) = self.cast(scenery, from, to);
        let Some(blocked) = wall else { return spot };
        for axis in [1 - blocked, blocked] {
            let mut along = spot.at.xz();
            along[axis] = to[axis];
            spot = self.cast(scenery, spot, along).0;
        }
        spot
    }
}
