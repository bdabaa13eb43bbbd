//! Cuts triangles into what each upright column of a tile meets.

use dotglade_ecs::Entity;
use glam::{DVec3, IVec2, Vec2, Vec3};

use super::build::{Build, TILE};

pub(super) const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Face {
    /// Facing up at the column's middle.
    Top { is_gentle: bool },
    /// Facing down at the column's middle.
    Bottom,
    /// Too steep to walk on, and anywhere in the column, so that no wall is too thin to be seen.
    Wall,
}

#[derive(Clone, Copy)]
pub(super) struct Hit {
    pub face: Face,
    pub owner: Entity,
    pub low: f32,
    pub high: f32,
    /// The rise for each unit of X and Z.
    pub tilt: Vec2,
    next: u32,
}

/// The columns of one tile and its border.
#[derive(Default)]
pub(super) struct Raster {
    /// The first column's cell.
    pub origin: IVec2,
    pub side: i32,
    latest: Vec<u32>,
    hits: Vec<Hit>,
}

impl Raster {
    pub fn begin(&mut self, build: &Build, tile: IVec2) {
        self.origin = tile * TILE - build.border();
        self.side = TILE + 2 * build.border();
        self.hits.clear();
        self.latest.clear();
        self.latest.resize((self.side * self.side) as usize, NONE);
    }

    pub fn is_empty(&self) -> bool {
        self.hits.is_empty()
    }

    pub fn column(&self, column: usize, hits: &mut Vec<Hit>) {
        hits.clear();
        let mut index = self.latest[column];
        while index != NONE {
            hits.push(self.hits[index as usize]);
            index = self.hits[index as usize].next;
        }
    }

    pub fn add(&mut self, build: &Build, owner: Entity, triangle: [Vec3; 3]) {
        // Doubles keep a floor that is kilometres wide as exact as a small one.
        let [a, b, c] = triangle.map(|corner| corner.as_dvec3());
        let Some(normal) = (b - a).cross(c - a).try_normalize() else { return };
        let cell = f64::from(build.cell);
        let origin = DVec3::new(self.origin.x.into(), 0.0, self.origin.y.into());
        let corners = [a, b, c].map(|corner| corner / DVec3::new(cell, 1.0, cell) - origin);
        let is_gentle = normal.y.abs() >= f64::from(build.least_upward);
        let hit = Hit { face: Face::Wall, owner, low: 0.0, high: 0.0, tilt: Vec2::ZERO, next: 0 };
        if normal.y.abs() > 1e-6 {
            let face = if normal.y > 0.0 { Face::Top { is_gentle } } else { Face::Bottom };
            let rise = -normal / normal.y;
            let tilt = if is_gentle { Vec2::new(rise.x as f32, rise.z as f32) } else { Vec2::ZERO };
            self.add_surface(corners, rise.x * cell, Hit { face, tilt, ..hit });
        }
        if !is_gentle {
            // A wall that lies on the line between two cells belongs to the one behind it.
            let inward = normal.with_y(0.0) * -0.01;
            self.add_wall(corners.map(|corner| corner + inward), hit);
        }
    }

    /// A middle on an edge that two triangles share is given to exactly one of them.
    fn add_surface(&mut self, mut corners: [DVec3; 3], rise_per_cell: f64, hit: Hit) {
        corners.sort_unstable_by(|one, other| one.z.total_cmp(&other.z));
        let [a, b, c] = corners;
        let side = f64::from(self.side);
        let first_after = |at: f64| (at - 0.5).ceil().clamp(0.0, side) as i32;
        for row in first_after(a.z)..first_after(c.z) {
            let z = f64::from(row) + 0.5;
            let cut =
                |from: DVec3, to: DVec3| from + (to - from) * ((z - from.z) / (to.z - from.z));
            let (long, short) = (cut(a, c), if z < b.z { cut(a, b) } else { cut(b, c) });
            for x in first_after(long.x.min(short.x))..first_after(long.x.max(short.x)) {
                let y = (long.y + (f64::from(x) + 0.5 - long.x) * rise_per_cell) as f32;
                self.push(x, row, Hit { low: y, high: y, ..hit });
            }
        }
    }

    fn add_wall(&mut self, corners: [DVec3; 3], hit: Hit) {
        let mut whole = Polygon::default();
        corners.into_iter().for_each(|corner| whole.push(corner));
        for row in whole.cells(2, self.side) {
            let strip = whole.within(2, row);
            for x in strip.cells(0, self.side) {
                let (low, high) = strip.within(0, x).range(1);
                if low <= high {
                    self.push(x, row, Hit { low: low as f32, high: high as f32, ..hit });
                }
            }
        }
    }

    fn push(&mut self, x: i32, z: i32, hit: Hit) {
        let latest = &mut self.latest[(z * self.side + x) as usize];
        self.hits.push(Hit { next: *latest, ..hit });
        *latest = self.hits.len() as u32 - 1;
    }
}

/// A triangle with up to four cuts.
#[derive(Default)]
struct Polygon {
    corners: [DVec3; 8],
    len: usize,
}

impl Polygon {
    fn push(&mut self, corner: DVec3) {
        if self.len < self.corners.len() {
            self.corners[self.len] = corner;
            self.len += 1;
        }
    }

    fn range(&self, axis: usize) -> (f64, f64) {
        let values = self.corners[..self.len].iter().map(|corner| corner[axis]);
        values.fold((f64::MAX, f64::MIN), |(low, high), at| (low.min(at), high.max(at)))
    }

    /// The cells that it reaches into along an axis, and does not merely touch.
    fn cells(&self, axis: usize, side: i32) -> std::ops::Range<i32> {
        let (low, high) = self.range(axis);
        ((low + 1e-3).floor() as i32).max(0)..((high - 1e-3).ceil() as i32).min(side)
    }

    fn within(&self, axis: usize, cell: i32) -> Self {
        self.cut(axis, f64::from(cell), 1.0).cut(axis, f64::from(cell + 1), -1.0)
    }

    fn cut(&self, axis: usize, at: f64, kept_side: f64) -> Self {
        let mut kept = Self::default();
        for index in 0..self.len {
            let (from, to) = (self.corners[index], self.corners[(index + 1) % self.len]);
            let (here, there) = ((from[axis] - at) * kept_side, (to[axis] - at) * kept_side);
            if here >= 0.0 {
                kept.push(from);
            }
            if here * there < 0.0 {
                kept.push(from + (to - from) * (here / (here - there)));
            }
        }
        kept
    }
}
