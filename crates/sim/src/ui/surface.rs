//! The grid that each root is drawn on, and where on the window that grid lies.

use std::ops::Range;

use dotglade_ecs::{Entity, World};
use glam::{Vec2, Vec3};

use super::placement::round_edge;
use super::tree::{Step, Tree};
use super::{Canvas, CanvasResolution, Grid, UiFollow};

/// The window, as the UI needs to know it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Screen {
    /// Its size in pixels.
    pub window: Vec2,
    /// How many pixels wide a texel of the UI is.
    pub pixels_per_unit: f32,
    /// The pixel at which [`Grid::World`] starts.
    pub world_corner: Vec2,
    /// How many pixels wide a cell of [`Grid::World`] is.
    pub world_pixels_per_texel: f32,
}

impl Screen {
    /// With numbers that can be divided by, as those of a minimised window cannot.
    pub(super) fn usable(&self) -> Self {
        Self {
            window: self.window.map(|side| positive_or(side, 0.0)),
            pixels_per_unit: positive_or(self.pixels_per_unit, 1.0),
            world_corner: if self.world_corner.is_finite() {
                self.world_corner
            } else {
                Vec2::ZERO
            },
            world_pixels_per_texel: positive_or(self.world_pixels_per_texel, 1.0),
        }
    }
}

fn positive_or(number: f32, otherwise: f32) -> f32 {
    if (1e-3..1e6).contains(&number) { number } else { otherwise }
}

/// Gives the cell of [`Grid::World`] at which an entity, plus an offset, is drawn.
pub(super) type Locate<'a> = &'a dyn Fn(&World, Entity, Vec3) -> Option<Vec2>;

/// What all nodes under one root share.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Surface {
    pub grid: Grid,
    pub cells_per_unit: f32,
    /// The size of the root's parent, in cells.
    pub room: Vec2,
    /// The whole cell at which the root's parent starts. `None` while a follower's target is unseen.
    /// It is added only to finished quads, so that a pan lays nothing out.
    pub start: Option<Vec2>,
    pub pixels_per_cell: f32,
    /// The window pixel at which the grid starts.
    pub corner: Vec2,
}

impl Surface {
    pub const NONE: Self = Self {
        grid: Grid::Texels,
        cells_per_unit: 0.0,
        room: Vec2::ZERO,
        start: None,
        pixels_per_cell: 1.0,
        corner: Vec2::ZERO,
    };

    fn of_canvas(canvas: Canvas, screen: &Screen) -> Self {
        let (grid, pixels_per_cell) = match canvas.resolution {
            CanvasResolution::Texels => (Grid::Texels, screen.pixels_per_unit),
            CanvasResolution::Window => (Grid::Pixels, 1.0),
        };
        Self {
            grid,
            cells_per_unit: screen.pixels_per_unit / pixels_per_cell
                * positive_or(canvas.scale, 1.0),
            room: screen.window / pixels_per_cell,
            start: Some(Vec2::ZERO),
            pixels_per_cell,
            corner: Vec2::ZERO,
        }
    }

    fn following(self, cell: Option<Vec2>, screen: &Screen) -> Self {
        let (pixels_per_cell, corner) = (screen.world_pixels_per_texel, screen.world_corner);
        let (cell, room) = (cell.filter(|cell| cell.is_finite()), Vec2::ZERO);
        match self.grid {
            Grid::Pixels => {
                let start = cell.map(|cell| (cell * pixels_per_cell + corner).map(round_edge));
                Self { room, start, ..self }
            }
            _ => Self { grid: Grid::World, room, start: cell, pixels_per_cell, corner, ..self },
        }
    }
}

impl Tree {
    /// Gives the subtree at these ranks its surface. Unless `is_relinked`, its nodes share one.
    pub fn spread_surface(
        &mut self,
        ranks: Range<usize>,
        is_relinked: bool,
        world: &World,
        screen: &Screen,
        locate: Locate,
    ) {
        let root = &self.nodes[self.order[ranks.start]];
        let entity = root.entity;
        let mut surface =
            Surface::of_canvas(world.get(entity).copied().unwrap_or_default(), screen);
        if let Some(follow) = world.get::<UiFollow>(entity) {
            let target = follow.target.or_else(|| world.parent(entity));
            let target = target.filter(|&target| world.contains(target));
            let cell = target.and_then(|target| locate(world, target, follow.offset));
            surface = surface.following(cell, screen);
        }
        if !is_relinked && root.surface == surface {
            return;
        }
        for rank in ranks.clone() {
            let slot = self.order[rank];
            let old = std::mem::replace(&mut self.nodes[slot].surface, surface);
            let is_resized = old.room != surface.room;
            if old.cells_per_unit != surface.cells_per_unit || (is_resized && rank == ranks.start) {
                self.mark_node(slot);
            } else if is_resized {
                self.mark(slot, Step::Place);
            }
            if old != surface {
                self.mark(slot, Step::Paint);
            }
        }
    }
}
