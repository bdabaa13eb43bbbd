//! Finds where in a tile an agent can stand, and joins those cells into rectangles.

use std::collections::VecDeque;

use dotglade_assets::Aabb;
use glam::{IVec2, Vec3};

use super::Scenery;
use super::build::{Build, TILE};
use super::patch::{Patch, SIDES, Surface};
use super::raster::{Face, Hit, NONE, Raster};

/// Surfaces that are closer than this are one.
const FLUSH: f32 = 0.01;
const EAST: usize = 1;
const SOUTH: usize = 3;

/// Fills in the patch that it is given.
type Laying<'a> = &'a mut dyn FnMut(&mut Patch);

/// A place in a column with headroom.
#[derive(Clone, Copy)]
struct Floor {
    surface: Surface,
    is_gentle: bool,
    neighbours: [u32; 4],
    /// The way to the nearest cell that cannot be walked onto, if one is too near.
    to_edge: Option<IVec2>,
    is_taken: bool,
}

/// The room in which tiles are made, kept from one to the next.
#[derive(Default)]
pub(super) struct Floors {
    raster: Raster,
    floors: Vec<Floor>,
    /// Where each column's floors start, and where the last one's end.
    starts: Vec<u32>,
    hits: Vec<Hit>,
    queue: VecDeque<u32>,
    cells: Vec<u32>,
}

impl Floors {
    /// Calls `add` with the cells and surfaces of each walkable rectangle in a tile.
    pub fn make_tile(
        &mut self,
        scenery: Scenery,
        build: &Build,
        tile: IVec2,
        add: &mut dyn FnMut(Laying),
    ) {
        self.raster.begin(build, tile);
        let min = self.raster.origin.as_vec2() * build.cell;
        let max = min + self.raster.side as f32 * build.cell;
        let region = Aabb { min: Vec3::new(min.x, -1e6, min.y), max: Vec3::new(max.x, 1e6, max.y) };
        scenery(region, &mut |owner, triangle| self.raster.add(build, owner, triangle));
        if self.raster.is_empty() {
            return;
        }
        self.floors.clear();
        self.starts.clear();
        self.starts.push(0);
        for column in 0..(self.raster.side * self.raster.side) as usize {
            self.find_floors(build, column);
            self.starts.push(self.floors.len() as u32);
        }
        self.join_neighbours(build);
        self.keep_from_edges(build);
        let inner = build.border()..build.border() + TILE;
        for z in inner.clone() {
            for x in inner.clone() {
                for floor in self.floors_at(x, z) {
                    if self.is_free(floor) {
                        let corner = IVec2::new(x, z);
                        let size = self.take_rectangle(floor, inner.end - corner);
                        let surfaces = self.cells.iter().map(|&c| self.floors[c as usize].surface);
                        let first = self.raster.origin + corner;
                        add(&mut |patch| patch.lay(build.cell, first, size, surfaces.clone()));
                    }
                }
            }
        }
    }

    fn floors_at(&self, x: i32, z: i32) -> std::ops::Range<u32> {
        let column = (z * self.raster.side + x) as usize;
        self.starts[column]..self.starts[column + 1]
    }

    fn find_floors(&mut self, build: &Build, column: usize) {
        let hits = &mut self.hits;
        self.raster.column(column, hits);
        let order = |hit: &Hit| hit.high - if hit.face == Face::Bottom { FLUSH } else { 0.0 };
        hits.sort_unstable_by(|one, other| order(one).total_cmp(&order(other)));
        // A top closes its collider's nearest open bottom, and all between them is solid.
        for top in 0..hits.len() {
            let Hit { face: Face::Top { .. }, owner, .. } = hits[top] else { continue };
            let is_open = |hit: &Hit| hit.face == Face::Bottom && hit.owner == owner;
            if let Some(bottom) = hits[..top].iter().rposition(is_open) {
                hits[top].low = hits[bottom].low;
                hits[bottom].face = Face::Wall;
            }
        }
        let mut last = f32::MIN;
        for hit in hits.iter() {
            let (Face::Top { is_gentle }, y) = (hit.face, hit.high) else { continue };
            let is_in_the_way = |other: &Hit| {
                let leeway = if other.face == Face::Wall { build.climb } else { FLUSH };
                other.high > y + leeway && other.low < y + build.height - FLUSH
            };
            if y - last <= FLUSH || hits.iter().any(is_in_the_way) {
                continue;
            }
            // A pebble is stepped over, however steep its sides are.
            let is_just_under = |other: &Hit| {
                other.face == Face::Top { is_gentle: true }
                    && (0.0..=build.climb).contains(&(y - other.high))
            };
            last = y;
            self.floors.push(Floor {
                surface: Surface { y, tilt: hit.tilt },
                is_gentle: is_gentle || hits.iter().any(is_just_under),
                neighbours: [NONE; 4],
                to_edge: None,
                is_taken: false,
            });
        }
    }

    fn join_neighbours(&mut self, build: &Build) {
        let side = self.raster.side;
        for z in 0..side {
            for x in 0..side {
                for (way, x2, z2) in [(EAST, x + 1, z), (SOUTH, x, z + 1)] {
                    if x2 == side || z2 == side {
                        continue;
                    }
                    for here in self.floors_at(x, z) {
                        for there in self.floors_at(x2, z2) {
                            if self.rise(here, there) <= build.climb {
                                self.floors[here as usize].neighbours[way] = there;
                                self.floors[there as usize].neighbours[way ^ 1] = here;
                            }
                        }
                    }
                }
            }
        }
    }

    fn rise(&self, one: u32, other: u32) -> f32 {
        (self.floors[one as usize].surface.y - self.floors[other as usize].surface.y).abs()
    }

    /// Whether a steep cell is only the bevel of a low step.
    fn is_bevel(&self, build: &Build, floor: &Floor) -> bool {
        let is_gentle = |index: u32| index != NONE && self.floors[index as usize].is_gentle;
        let [west, east, north, south] = floor.neighbours;
        [(west, east), (north, south)].into_iter().any(|(one, other)| {
            is_gentle(one) && is_gentle(other) && self.rise(one, other) <= build.climb
        })
    }

    /// Marks the floors that are within the agent's radius of a wall, a drop or a steep slope.
    ///
    /// The raster's own rim counts as a drop. The border is wide enough to keep that off the tile.
    fn keep_from_edges(&mut self, build: &Build) {
        for index in 0..self.floors.len() {
            let floor = &self.floors[index];
            self.floors[index].to_edge = match floor.is_gentle || self.is_bevel(build, floor) {
                true => floor.neighbours.iter().position(|&n| n == NONE).map(|way| SIDES[way]),
                false => Some(IVec2::ZERO),
            };
            if self.floors[index].to_edge.is_some() {
                self.queue.push_back(index as u32);
            }
        }
        while let Some(index) = self.queue.pop_front() {
            let Floor { neighbours, to_edge: Some(to_edge), .. } = self.floors[index as usize]
            else {
                continue;
            };
            for way in 0..4 {
                let Some(next) = self.floors.get_mut(neighbours[way] as usize) else { continue };
                let offered = to_edge - SIDES[way];
                let known = next.to_edge.map_or(build.clearance_squared, IVec2::length_squared);
                if offered.length_squared() < known {
                    next.to_edge = Some(offered);
                    self.queue.push_back(neighbours[way]);
                }
            }
        }
    }

    fn is_free(&self, floor: u32) -> bool {
        self.floors.get(floor as usize).is_some_and(|it| it.to_edge.is_none() && !it.is_taken)
    }

    /// Leaves the cells of the rectangle that starts at `corner` in `self.cells`, row by row.
    fn take_rectangle(&mut self, corner: u32, most: IVec2) -> IVec2 {
        self.cells.clear();
        let mut next = corner;
        while self.is_free(next) && self.cells.len() < most.x as usize {
            self.cells.push(next);
            next = self.floors[next as usize].neighbours[EAST];
        }
        let width = self.cells.len();
        while self.cells.len() < width * most.y as usize {
            let below =
                self.floors[self.cells[self.cells.len() - width] as usize].neighbours[SOUTH];
            let left = self.cells[self.cells.len() - 1] as usize;
            let is_joined = self.cells.len().is_multiple_of(width)
                || self.floors[left].neighbours[EAST] == below;
            if !is_joined || !self.is_free(below) {
                break;
            }
            self.cells.push(below);
        }
        let depth = self.cells.len() / width;
        self.cells.truncate(depth * width);
        self.cells.iter().for_each(|&cell| self.floors[cell as usize].is_taken = true);
        IVec2::new(width as i32, depth as i32)
    }
}
