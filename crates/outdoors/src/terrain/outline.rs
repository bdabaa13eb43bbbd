//! The outline of each cell.
//!
//! Four spokes meet at each vertex of the grid. Where a cliff or a border between kinds passes
//! through, its two spokes are partners, and together they become one piece of a quadratic B-spline.
//! The other spokes end on that curve. Both cells beside an edge work out its points by sums that
//! are the same in either direction, so they agree to the last bit.

use glam::{IVec2, Vec2};

use super::grid::{Cell, Grid};
use super::ground::Paint;
use crate::chance::Chance;

/// How many cells away a change can move a cell's outline.
pub(super) const REACH: i32 = 3;

const SPOKES: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];
/// The cells around a vertex. Each lies between the spoke of its own number and the next.
const AROUND: [IVec2; 4] = [IVec2::ZERO, IVec2::NEG_X, IVec2::NEG_ONE, IVec2::NEG_Y];
/// How far the roughest terrain moves a vertex, in cells.
const WANDER: f32 = 0.12;

/// A point of an outline, with the heights of the cells on its two sides.
#[derive(Clone, Copy, Default)]
pub(super) struct Rim {
    pub at: Vec2,
    pub own: i32,
    pub other: i32,
    /// At the end of an edge, the vertex where more cells meet.
    pub vertex: Option<IVec2>,
}

/// One side of a cell.
#[derive(Default)]
pub(super) struct Edge {
    points: [Rim; 6],
    count: usize,
}

impl Edge {
    pub fn points(&self) -> &[Rim] {
        &self.points[..self.count]
    }

    /// Where a slope passes the height of its neighbour, the cliff changes sides at a point of its own.
    fn push(&mut self, next: Rim) {
        if let Some(&last) = self.points().last() {
            let (before, after) = (last.own - last.other, next.own - next.other);
            if before.signum() * after.signum() < 0 {
                let (before, after) = (i64::from(before.abs()), i64::from(after.abs()));
                let sum = i64::from(last.own + last.other) * after
                    + i64::from(next.own + next.other) * before;
                let own = (sum / (2 * (before + after))) as i32;
                let at =
                    (last.at * after as f32 + next.at * before as f32) / (before + after) as f32;
                self.push(Rim { at, own, other: own, vertex: None });
            }
        }
        self.points[self.count] = next;
        self.count += 1;
    }
}

/// Which spokes of a vertex are partners.
#[derive(Clone, Copy, Default)]
struct Joint {
    partners: [Option<u8>; 4],
    touches_slope: bool,
}

impl Joint {
    fn join(&mut self, one: usize, other: usize) {
        self.partners[one % 4] = Some(other as u8 % 4);
        self.partners[other % 4] = Some(one as u8 % 4);
    }

    fn partner(&self, spoke: usize) -> Option<usize> {
        self.partners[spoke].map(usize::from)
    }

    /// The curve that a spoke is part of, or else ends on.
    fn curve(&self, spoke: usize) -> Option<[usize; 2]> {
        [spoke, 0, 1, 2].into_iter().find_map(|one| Some([one, self.partner(one)?]))
    }
}

fn reverse(spoke: usize) -> usize {
    (spoke + 2) % 4
}

impl Grid<'_> {
    /// The sides of a cell, counter-clockwise seen from above.
    pub fn outline(&self, at: IVec2) -> [Edge; 4] {
        [(IVec2::ZERO, 1), (IVec2::Y, 0), (IVec2::ONE, 3), (IVec2::X, 2)]
            .map(|(corner, spoke)| self.edge(at, corner, spoke))
    }

    /// The heights of the four cells at a vertex.
    pub fn heights_around(&self, vertex: IVec2) -> [i32; 4] {
        AROUND.map(|offset| self.cell(vertex + offset).height(-offset))
    }

    fn edge(&self, at: IVec2, corner: IVec2, spoke: usize) -> Edge {
        let (from, to) = (at + corner, at + corner + SPOKES[spoke]);
        let beside = from + AROUND[spoke];
        let (own, other) = (self.cell(at), self.cell(beside));
        let own_heights = [own.height(from - at), own.height(to - at)];
        let other_heights = [other.height(from - beside), other.height(to - beside)];
        let rim = |quarters: i32, at, vertex| {
            let along = |[start, end]: [i32; 2]| (start * (4 - quarters) + end * quarters) / 4;
            Rim { at, own: along(own_heights), other: along(other_heights), vertex }
        };

        let (start, end) = (self.half_edge(from, spoke), self.half_edge(to, reverse(spoke)));
        let mut edge = Edge::default();
        edge.push(rim(0, start.0, Some(from)));
        if own_heights != other_heights || own.kind != other.kind {
            let middle = match (start.1, end.1) {
                (None, None) => (start.0 + end.0) / 2.0,
                _ => self.middle(from, spoke),
            };
            edge.push(rim(1, start.1.unwrap_or((start.0 + middle) / 2.0), None));
            edge.push(rim(2, middle, None));
            edge.push(rim(3, end.1.unwrap_or((end.0 + middle) / 2.0), None));
        }
        edge.push(rim(4, end.0, Some(to)));
        edge
    }

    /// Where a spoke starts, and its point a quarter of the way along if it is curved.
    fn half_edge(&self, vertex: IVec2, spoke: usize) -> (Vec2, Option<Vec2>) {
        let Some([one, other]) = self.joint(vertex).curve(spoke) else {
            return (vertex.as_vec2(), None);
        };
        let control = self.control(vertex, one);
        let [near, far] = [one, other].map(|spoke| self.middle(vertex, spoke) - control);
        (control + (near + far) / 4.0, (one == spoke).then(|| control + (near * 9.0 + far) / 16.0))
    }

    fn middle(&self, vertex: IVec2, spoke: usize) -> Vec2 {
        (self.control(vertex, spoke) + self.control(vertex + SPOKES[spoke], reverse(spoke))) / 2.0
    }

    /// The spline's control point. Corners are drawn in, which makes them rounder and a staircase
    /// a diagonal, but not those of a tip, which would shrink.
    fn control(&self, vertex: IVec2, spoke: usize) -> Vec2 {
        let joint = self.joint(vertex);
        let Some([one, other]) = joint.curve(spoke) else { return vertex.as_vec2() };
        let mut chance = Chance::at(vertex);
        let mut offset =
            Vec2::new(chance.signed(), chance.signed()) * WANDER * self.terrain.roughness;
        if other != reverse(one) && !joint.touches_slope {
            let next = |spoke: usize| self.joint(vertex + SPOKES[spoke]).partner(reverse(spoke));
            let (after_one, after_other) = (next(one), next(other));
            let is_stair = after_one == Some(reverse(other)) || after_other == Some(reverse(one));
            let is_tip = after_one == Some(other) || after_other == Some(one);
            if !is_tip {
                let pull = if is_stair { 0.25 } else { 0.17 };
                offset += (SPOKES[one] + SPOKES[other]).as_vec2() * pull;
            }
        }
        vertex.as_vec2() + offset
    }

    fn joint(&self, vertex: IVec2) -> Joint {
        let cells = AROUND.map(|offset| self.cell(vertex + offset));
        let mut joint = Joint::default();
        if cells[1..].iter().all(|cell| *cell == cells[0]) && !cells[0].is_slope() {
            return joint;
        }
        joint.touches_slope = cells.iter().any(Cell::is_slope);
        let height = |cell: usize, along: IVec2| cells[cell % 4].height(along - AROUND[cell % 4]);
        let heights = [0, 1, 2, 3].map(|cell| height(cell, IVec2::ZERO));
        let (mut cliffs, mut borders) = (0_u32, 0_u32);
        for (spoke, way) in SPOKES.into_iter().enumerate() {
            let before = (spoke + 3) % 4;
            let is_cliff =
                heights[spoke] != heights[before] || height(spoke, way) != height(before, way);
            cliffs |= u32::from(is_cliff) << spoke;
            borders |= u32::from(is_cliff || cells[spoke].kind != cells[before].kind) << spoke;
        }

        // Cliffs come first, and borders between kinds follow them.
        let spokes = if cliffs.count_ones() >= 2 { cliffs } else { borders };
        let diagonals = [0, 1].into_iter().filter(|&cell| heights[cell] == heights[cell + 2]);
        // Two like cells that touch at a corner are joined by a neck: the higher, or the barer.
        let neck = match (cliffs, borders) {
            (0b1111, _) => diagonals.max_by_key(|&cell| heights[cell]),
            (0, 0b1111) => (diagonals.filter(|&cell| cells[cell].kind == cells[cell + 2].kind))
                .min_by(|&one, &other| {
                    self.lushness(&cells[one]).total_cmp(&self.lushness(&cells[other]))
                }),
            _ => None,
        };
        let is_peak = |cell: &usize| (1..4).all(|step| heights[(cell + step) % 4] < heights[*cell]);
        if spokes.count_ones() == 2 {
            joint.join(spokes.trailing_zeros() as usize, spokes.ilog2() as usize);
        } else if let Some(cell) = neck {
            joint.join(cell + 1, cell + 2);
            joint.join(cell + 3, cell);
        } else if let Some(cell) = (0..4).find(is_peak) {
            joint.join(cell, cell + 1);
        }
        joint
    }

    fn lushness(&self, cell: &Cell) -> f32 {
        cell.kind.map_or(0.0, |kind| Paint::of(kind, &self.terrain.legend).grass)
    }
}
