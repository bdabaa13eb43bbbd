//! A rectangle of walkable cells, and the ways out of it.

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

/// West, east, north and south. A side's axis is `side / 2`, and its opposite is `side ^ 1`.
pub(super) const SIDES: [IVec2; 4] = [IVec2::NEG_X, IVec2::X, IVec2::NEG_Y, IVec2::Y];

/// The ground at a cell's middle.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Surface {
    pub y: f32,
    pub tilt: Vec2,
}

/// A stretch of a patch's side that opens onto another patch.
#[derive(Clone, Copy)]
pub(crate) struct Opening {
    pub to: u32,
    pub side: usize,
    pub low: f32,
    pub high: f32,
}

/// A step across an opening, from one cell's middle to the next. Searches go from gate to gate.
#[derive(Clone, Copy)]
pub(crate) struct Gate {
    pub to: u32,
    pub inside: Vec3,
    pub outside: Vec3,
}

/// Any straight line within it can be walked.
#[derive(Default)]
pub(crate) struct Patch {
    pub min: Vec2,
    pub max: Vec2,
    pub(super) first: IVec2,
    pub(super) size: IVec2,
    cell: f32,
    /// Row by row, or just one if all are alike.
    surfaces: Vec<Surface>,
    /// Openings and gates are found when first needed, since that makes the tiles around.
    pub(super) is_joined: bool,
    pub openings: Vec<Opening>,
    pub gates: Vec<Gate>,
}

impl Patch {
    pub(super) fn lay(
        &mut self,
        cell: f32,
        first: IVec2,
        size: IVec2,
        surfaces: impl Iterator<Item = Surface> + Clone,
    ) {
        (self.cell, self.first, self.size, self.is_joined) = (cell, first, size, false);
        (self.min, self.max) = (first.as_vec2() * cell, (first + size).as_vec2() * cell);
        let one = surfaces.clone().next();
        let is_level = surfaces.clone().all(|surface| Some(surface) == one);
        self.surfaces.clear();
        self.surfaces.extend(surfaces.take(if is_level { 1 } else { usize::MAX }));
    }

    /// In cells.
    pub fn area(&self) -> u32 {
        self.size.element_product() as u32
    }

    /// The ground under or over the patch's nearest point to `at`.
    pub fn point(&self, at: Vec2) -> Vec3 {
        let at = at.max(self.min).min(self.max);
        if let [level] = self.surfaces[..] {
            return Vec3::new(at.x, level.y, at.y);
        }
        let cell = ((at - self.min) / self.cell).as_ivec2().min(self.size - 1);
        let Surface { y, tilt } = self.surfaces[(cell.y * self.size.x + cell.x) as usize];
        let middle = self.min + (cell.as_vec2() + 0.5) * self.cell;
        Vec3::new(at.x, y + tilt.dot(at - middle), at.y)
    }

    /// As [`Self::point`], but never on the rim, where it is unclear which patch a point is in.
    pub fn point_inside(&self, at: Vec2) -> Vec3 {
        let margin = self.cell / 64.0;
        self.point(at.max(self.min + margin).min(self.max - margin))
    }

    /// The nearest point to `to`, seen from above.
    pub fn nearest(&self, to: Vec3) -> Vec3 {
        let is_within = to.xz().cmpge(self.min).all() && to.xz().cmple(self.max).all();
        if is_within { self.point(to.xz()) } else { self.point_inside(to.xz()) }
    }

    pub(super) fn middle_of(&self, cell: IVec2) -> Vec3 {
        self.point((cell.as_vec2() + 0.5) * self.cell)
    }

    /// The row or column of cells that lies along a side.
    pub(super) fn rim(&self, side: usize) -> i32 {
        self.first[side / 2] + if side % 2 == 1 { self.size[side / 2] - 1 } else { 0 }
    }
}
