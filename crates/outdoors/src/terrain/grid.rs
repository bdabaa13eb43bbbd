//! What the characters of a terrain mean.
//!
//! Places on the plan are counted in cells from the grid's corner, with Z in `y`. Heights are whole
//! numbers, so that whether two cells meet is never a matter of rounding.

use glam::{IVec2, Vec2, Vec3};

use super::component::{Relief, Terrain};
use super::ground::GRASS;
use super::rows::Rows;

/// The height of one level.
pub(super) const LEVEL: i32 = 720;
/// The most cells in one slope.
pub(super) const MAX_RUN: i32 = 64;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Cell {
    /// `None` where there is no ground. Such a cell is as low as the skirt's hem.
    pub kind: Option<char>,
    base: i32,
    pub rise: IVec2,
}

impl Cell {
    /// `corner` is 0 or 1 on each axis.
    #[inline]
    pub fn height(&self, corner: IVec2) -> i32 {
        self.base + self.rise.dot(corner)
    }

    pub fn is_slope(&self) -> bool {
        self.rise != IVec2::ZERO
    }
}

#[derive(Clone, Copy)]
pub(super) struct Grid<'a> {
    pub terrain: &'a Terrain,
    pub size: IVec2,
    heights: &'a Rows,
    kinds: &'a Rows,
    gap: Cell,
}

impl<'a> Grid<'a> {
    /// The terrain must have no fatal fault.
    pub fn new(terrain: &'a Terrain) -> Self {
        let [heights, kinds] = terrain.rows();
        let base = -((terrain.skirt * LEVEL as f32) as i32).max(1);
        let gap = Cell { kind: None, base, rise: IVec2::ZERO };
        Self { terrain, size: terrain.size().as_ivec2(), heights, kinds, gap }
    }

    /// A gap outside the grid, and where the character is missing or means nothing.
    #[inline]
    pub fn relief(&self, at: IVec2) -> Relief {
        if at.x as u32 >= self.size.x as u32 || at.y as u32 >= self.size.y as u32 {
            Relief::Gap
        } else if self.heights.is_empty() {
            Relief::Level(0)
        } else {
            self.heights.get(at).and_then(Relief::of).unwrap_or(Relief::Gap)
        }
    }

    #[inline]
    pub fn cell(&self, at: IVec2) -> Cell {
        let shape = match self.relief(at) {
            Relief::Level(level) => Some((i32::from(level) * LEVEL, IVec2::ZERO)),
            Relief::Gap => None,
            _ => self.slope(at),
        };
        let kind = Some(self.kinds.get(at).unwrap_or(GRASS));
        shape.map_or(self.gap, |(base, rise)| Cell { kind, base, rise })
    }

    /// The base and rise of a slope's cell, if the slope has a flat cell at each end.
    pub fn slope(&self, at: IVec2) -> Option<(i32, IVec2)> {
        let relief = self.relief(at);
        let axis = relief.axis()?;
        let end = |way: IVec2| {
            let steps = (1..=MAX_RUN).find(|&steps| self.relief(at + way * steps) != relief)?;
            match self.relief(at + way * steps) {
                Relief::Level(level) => Some((steps - 1, i32::from(level) * LEVEL)),
                _ => None,
            }
        };
        let ((before, from), (after, to)) = (end(-axis)?, end(axis)?);
        let run = before + 1 + after;
        let height = |cells: i32| from + (to - from) * cells / run;
        (run <= MAX_RUN).then(|| (height(before), axis * (height(before + 1) - height(before))))
    }

    /// From the plan to the terrain's own space.
    #[inline]
    pub fn position(&self, at: Vec2, height: f32) -> Vec3 {
        let flat = (at - self.size.as_vec2() / 2.0) * self.terrain.cell_size;
        Vec3::new(flat.x, height / LEVEL as f32 * self.terrain.step_height, flat.y)
    }

    /// From X and Z in the terrain's own space to the plan.
    #[inline]
    pub fn on_plan(&self, point: Vec2) -> Vec2 {
        point / self.terrain.cell_size + self.size.as_vec2() / 2.0
    }

    /// One for the whole cell, so that a slope with rounded corners is still lit evenly.
    pub fn normal(&self, cell: &Cell) -> Vec3 {
        let rise = cell.rise.as_vec2() / LEVEL as f32 * self.terrain.step_height;
        Vec3::new(-rise.x, self.terrain.cell_size, -rise.y).normalize()
    }
}
