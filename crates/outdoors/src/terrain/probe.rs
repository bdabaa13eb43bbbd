//! The height and kind of the ground at a point.

use dotglade_ecs::World;
use glam::{Affine3A, IVec2, UVec2, Vec2, Vec3, Vec3Swizzles};

use super::component::Terrain;
use super::faults::is_drawable;
use super::grid::Grid;
use super::top::Top;
use crate::placing::place_of;

/// A point on the surface of a terrain.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct GroundPoint {
    /// Where it is.
    pub position: Vec3,
    /// Which way the ground faces there.
    pub normal: Vec3,
    /// The character of its kind.
    pub kind: char,
    /// The column and row of the cell that is drawn there. By a rounded corner, that may be a
    /// neighbour of the one whose square holds the point.
    pub cell: UVec2,
}

impl Terrain {
    /// The height of the drawn surface at this X and Z, all in the terrain's own space.
    pub fn height_at(&self, point: Vec2) -> Option<f32> {
        self.ground_at(point).map(|ground| ground.position.y)
    }

    /// The drawn surface at this X and Z, all in the terrain's own space.
    pub fn ground_at(&self, point: Vec2) -> Option<GroundPoint> {
        is_drawable(self).then(|| Grid::new(self).ground_at(point))?
    }

    /// The highest surface of any terrain that is above or below `point`, all in world space.
    /// A tilted terrain is asked along its own up.
    pub fn ground_in(world: &World, point: Vec3) -> Option<GroundPoint> {
        let found = PlacedTerrain::all(world).filter_map(|terrain| terrain.ground_at(point));
        found.max_by(|one, other| one.position.y.total_cmp(&other.position.y))
    }
}

/// A terrain in the world, ready to be asked often.
pub(crate) struct PlacedTerrain<'a> {
    grid: Grid<'a>,
    to_world: Affine3A,
    to_local: Affine3A,
}

impl<'a> PlacedTerrain<'a> {
    pub fn all(world: &'a World) -> impl Iterator<Item = Self> {
        world.query::<&Terrain>().filter_map(|(entity, terrain)| {
            let to_world = place_of(world, entity);
            (is_drawable(terrain) && to_world.matrix3.determinant().is_normal()).then(|| Self {
                grid: Grid::new(terrain),
                to_world,
                to_local: to_world.inverse(),
            })
        })
    }

    pub fn ground_at(&self, point: Vec3) -> Option<GroundPoint> {
        let local = self.grid.ground_at(self.to_local.transform_point3(point).xz())?;
        Some(GroundPoint {
            position: self.to_world.transform_point3(local.position),
            normal: (self.to_local.matrix3.transpose() * local.normal).normalize_or(Vec3::Y),
            ..local
        })
    }

    /// The world height as if no corner were rounded, which is far quicker to find.
    pub fn rough_height_at(&self, point: Vec3) -> Option<f32> {
        let at = self.grid.on_plan(self.to_local.transform_point3(point).xz());
        let cell = self.grid.cell(at.floor().as_ivec2());
        let height = cell.height(IVec2::ZERO) as f32 + cell.rise.as_vec2().dot(at - at.floor());
        cell.kind.map(|_| self.to_world.transform_point3(self.grid.position(at, height)).y)
    }
}

impl Grid<'_> {
    fn ground_at(&self, point: Vec2) -> Option<GroundPoint> {
        let at = self.on_plan(point);
        if !(at.cmpgt(Vec2::NEG_ONE) & at.cmplt(self.size.as_vec2() + 1.0)).all() {
            return None;
        }
        // No outline strays by half a cell, so only the four cells at the nearest vertex can be here.
        let own = at.floor().as_ivec2();
        let toward = (at.round().as_ivec2() - own) * 2 - 1;
        let near = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE].map(|step| own + step * toward);
        let cells = near.map(|at| self.cell(at));
        let is_plain = cells.iter().all(|cell| *cell == cells[0] && !cell.is_slope());
        near.into_iter().zip(cells).find_map(|(place, cell)| {
            let kind = cell.kind?;
            let height = match is_plain {
                true => cell.height(IVec2::ZERO) as f32,
                false => height_on(&Top::new(&self.outline(place)), at)?,
            };
            let position = Vec3::new(point.x, self.position(at, height).y, point.y);
            Some(GroundPoint { position, normal: self.normal(&cell), kind, cell: place.as_uvec2() })
        })
    }
}

fn height_on(top: &Top, at: Vec2) -> Option<f32> {
    top.triangles().find_map(|triangle| {
        let [(a, base), (b, second), (c, third)] = triangle.map(|corner| top.points()[corner]);
        // The triangle across an edge works out exactly the opposite, so no point slips between.
        let side = |from: Vec2, to: Vec2| (to - at).perp_dot(from - at);
        let shares = Vec3::new(side(b, c), side(c, a), side(a, b));
        let whole = shares.element_sum();
        (shares.min_element() >= 0.0 && whole > 0.0)
            .then(|| base + ((second - base) * shares.y + (third - base) * shares.z) / whole)
    })
}
