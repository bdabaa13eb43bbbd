//! Draws what is dragged to the edges and centres of what lies around it.

use glam::{Affine2, Vec2};

/// An upright box.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub min: Vec2,
    pub max: Vec2,
}

impl Bounds {
    /// Around a rectangle of this size, which `place` turns and moves.
    pub fn of(place: Affine2, size: Vec2) -> Self {
        let corners = corners(place, size).into_iter();
        let min = corners.clone().fold(Vec2::MAX, Vec2::min);
        Self { min, max: corners.fold(Vec2::MIN, Vec2::max) }
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn moved(self, by: Vec2) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    pub fn centre(&self) -> Vec2 {
        self.min.midpoint(self.max)
    }

    /// Its centre and its two edges on one axis.
    pub fn lines(&self, axis: usize) -> [f32; 3] {
        [self.centre()[axis], self.min[axis], self.max[axis]]
    }
}

/// Clockwise from the top left.
pub(super) fn corners(place: Affine2, size: Vec2) -> [Vec2; 4] {
    [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|share| place.transform_point2(share * size))
}

/// The boxes that attract, in the units of the space in which something is dragged.
pub(super) struct Magnets {
    pub boxes: Vec<Bounds>,
    /// How far they reach along each axis.
    pub reach: Vec2,
}

impl Magnets {
    /// The shortest shift that puts one of `lines` on an edge or a centre, if one is in reach.
    pub fn pull(&self, axis: usize, lines: &[f32]) -> Option<f32> {
        let targets = self.boxes.iter().flat_map(|other| other.lines(axis));
        let shifts = targets.flat_map(|target| lines.iter().map(move |line| target - line));
        let near = shifts.filter(|shift| shift.abs() <= self.reach[axis]);
        near.min_by(|one, other| one.abs().total_cmp(&other.abs()))
    }

    /// For each of `lines` that lies on a box, a guide that spans that box and `dragged`.
    pub fn guides(&self, axis: usize, lines: &[f32], dragged: Bounds) -> Vec<[Vec2; 2]> {
        let guide = |&line: &f32| {
            let is_met =
                |other: &&Bounds| other.lines(axis).iter().any(|at| (at - line).abs() < 0.01);
            let met = self.boxes.iter().filter(is_met).copied().reduce(Bounds::union)?;
            let Bounds { mut min, mut max } = met.union(dragged);
            (min[axis], max[axis]) = (line, line);
            Some([min, max])
        };
        lines.iter().filter_map(guide).collect()
    }
}

/// A share of a length, for an anchor or a pivot: a quarter if one is within `reach`, and otherwise
/// a hundredth. With no reach, a thousandth.
pub(super) fn snap_share(share: f32, reach: Option<f32>) -> f32 {
    let to = |parts| super::placing::rounded(share, parts);
    match reach {
        None => to(1000.0),
        Some(reach) if (to(4.0) - share).abs() <= reach.min(0.08) => to(4.0),
        Some(_) => to(100.0),
    }
}
