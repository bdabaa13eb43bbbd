//! The ground that agents of one build can walk on.
//!
//! Scenery is cut into columns a tile at a time, when a tile is first needed. Cells with headroom
//! that are a radius from every edge are joined into rectangles, so open ground is one a tile.

mod build;
mod floors;
mod patch;
mod raster;
mod walking;

use dotglade_assets::Aabb;
use dotglade_ecs::Entity;
use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use rustc_hash::FxHashMap;

pub(crate) use build::Build;
use build::TILE;
use floors::Floors;
pub(crate) use patch::{Gate, Patch};
use patch::{Opening, SIDES};

/// Gives the triangles of the scenery in a region, each with its collider's entity.
pub(crate) type Scenery<'a> = &'a dyn Fn(Aabb, &mut dyn FnMut(Entity, [Vec3; 3]));

/// Beyond this, a float is too coarse for a step.
const FARTHEST: f32 = 16_000.0;
/// With more tiles than this, all are forgotten, so that a long journey does not fill the memory.
const MOST_TILES: usize = 16_384;

pub(crate) fn is_in_range(point: Vec3) -> bool {
    point.abs().cmple(Vec3::splat(FARTHEST)).all()
}

/// A point on the ground. It holds until the ground's version changes.
#[derive(Clone, Copy)]
pub(crate) struct Spot {
    pub at: Vec3,
    pub patch: u32,
}

pub(crate) struct Ground {
    pub build: Build,
    /// Goes up whenever a tile is forgotten.
    pub version: u64,
    pub tiles_made: u64,
    tiles: FxHashMap<IVec2, Vec<u32>>,
    patches: Vec<Patch>,
    spare_patches: Vec<u32>,
    spare_lists: Vec<Vec<u32>>,
    floors: Floors,
}

impl Ground {
    pub fn new(build: Build) -> Self {
        Self {
            build,
            version: 0,
            tiles_made: 0,
            tiles: FxHashMap::default(),
            patches: Vec::new(),
            spare_patches: Vec::new(),
            spare_lists: Vec::new(),
            floors: Floors::default(),
        }
    }

    pub fn patch(&self, patch: u32) -> &Patch {
        &self.patches[patch as usize]
    }

    /// Those of all the tiles that are made.
    pub fn patches(&self) -> impl Iterator<Item = &Patch> {
        self.tiles.values().flatten().map(|&patch| self.patch(patch))
    }

    /// Forgets the tiles that scenery in `region` has a part in.
    pub fn forget(&mut self, region: Aabb) {
        let border = self.build.border() as f32 * self.build.cell;
        let low = self.tile_at(region.min.xz() - border);
        let high = self.tile_at(region.max.xz() + border);
        let (patches, lists) = (&mut self.spare_patches, &mut self.spare_lists);
        let count = self.tiles.len();
        self.tiles.retain(|tile, list| {
            let distance = (low - *tile).max(*tile - high).max_element();
            if distance == 1 {
                list.iter().for_each(|&patch| self.patches[patch as usize].is_joined = false);
            } else if distance < 1 {
                patches.append(list);
                lists.push(std::mem::take(list));
            }
            distance > 0
        });
        self.version += u64::from(self.tiles.len() < count);
    }

    pub fn trim(&mut self) {
        if self.tiles.len() > MOST_TILES {
            self.forget(Aabb { min: Vec3::MIN, max: Vec3::MAX });
        }
    }

    fn tile_at(&self, at: Vec2) -> IVec2 {
        let at = at.max(Vec2::splat(-2.0 * FARTHEST)).min(Vec2::splat(2.0 * FARTHEST));
        (at / self.build.tile_size()).floor().as_ivec2()
    }

    fn make(&mut self, scenery: Scenery, tile: IVec2) {
        if self.tiles.contains_key(&tile) {
            return;
        }
        let mut list = self.spare_lists.pop().unwrap_or_default();
        self.floors.make_tile(scenery, &self.build, tile, &mut |lay| {
            let patch = self.spare_patches.pop().unwrap_or_else(|| {
                self.patches.push(Patch::default());
                self.patches.len() as u32 - 1
            });
            lay(&mut self.patches[patch as usize]);
            list.push(patch);
        });
        self.tiles.insert(tile, list);
        self.tiles_made += 1;
    }

    /// The nearest spot to `point` of those that are within `reach` of it, seen from above.
    pub fn nearest(&mut self, scenery: Scenery, point: Vec3, reach: f32) -> Option<Spot> {
        if !is_in_range(point) {
            return None;
        }
        let (home, size) = (self.tile_at(point.xz()), self.build.tile_size());
        let (mut best, mut least) = (None, f32::MAX);
        for ring in 0..=(reach / size).ceil() as i32 {
            if (ring - 1) as f32 * size > least {
                break;
            }
            let square = (-ring..=ring).flat_map(|z| (-ring..=ring).map(move |x| IVec2::new(x, z)));
            for tile in square.filter(|way| way.abs().max_element() == ring).map(|way| home + way) {
                let corner = tile.as_vec2() * size;
                if point.xz().clamp(corner, corner + size).distance(point.xz()) >= least.min(reach)
                {
                    continue;
                }
                self.make(scenery, tile);
                for &patch in &self.tiles[&tile] {
                    let at = self.patch(patch).nearest(point);
                    if at.distance(point) < least && at.xz().distance(point.xz()) <= reach {
                        (best, least) = (Some(Spot { at, patch }), at.distance(point));
                    }
                }
            }
        }
        best
    }

    /// The spot of an agent at `point`, which may be a little too near a wall, or in the air.
    pub fn footing(&mut self, scenery: Scenery, point: Vec3) -> Option<Spot> {
        let reach = 2.0 * self.build.border() as f32 * self.build.cell;
        let spot = self.nearest(scenery, point, reach)?;
        ((spot.at.y - point.y).abs() <= self.build.height).then_some(spot)
    }

    /// The spot that stands for a goal.
    pub fn landing(&mut self, scenery: Scenery, point: Vec3) -> Option<Spot> {
        self.nearest(scenery, point, 2.0 * self.build.tile_size())
    }

    /// A patch with its openings and gates.
    #[inline]
    pub fn joined(&mut self, scenery: Scenery, patch: u32) -> &Patch {
        if !self.patch(patch).is_joined {
            self.join(scenery, patch);
        }
        self.patch(patch)
    }

    fn join(&mut self, scenery: Scenery, index: u32) {
        let patch = &mut self.patches[index as usize];
        let mut openings = std::mem::take(&mut patch.openings);
        let mut gates = std::mem::take(&mut patch.gates);
        openings.clear();
        gates.clear();
        for (side, way) in SIDES.into_iter().enumerate() {
            let mut beyond = self.patch(index).first;
            beyond[side / 2] = self.patch(index).rim(side) + way[side / 2];
            let tile = beyond.div_euclid(IVec2::splat(TILE));
            self.make(scenery, tile);
            for &to in &self.tiles[&tile] {
                if self.patch(to).rim(side ^ 1) == beyond[side / 2] {
                    self.find_openings(index, side, to, &mut openings, &mut gates);
                }
            }
        }
        let patch = &mut self.patches[index as usize];
        (patch.openings, patch.gates, patch.is_joined) = (openings, gates, true);
    }

    fn find_openings(
        &self,
        from: u32,
        side: usize,
        to: u32,
        openings: &mut Vec<Opening>,
        gates: &mut Vec<Gate>,
    ) {
        let (here, there, along) = (self.patch(from), self.patch(to), 1 - side / 2);
        let gate = |place: i32| {
            let mut cell = IVec2::splat(here.rim(side));
            cell[along] = place;
            Gate { to, inside: here.middle_of(cell), outside: there.middle_of(cell + SIDES[side]) }
        };
        let mut low = here.first[along].max(there.first[along]);
        let end = (here.first + here.size).min(there.first + there.size)[along];
        while low < end {
            let is_shut = |gate: Gate| (gate.inside.y - gate.outside.y).abs() > self.build.climb;
            let high = (low..end).find(|&place| is_shut(gate(place))).unwrap_or(end);
            if low < high {
                let cell = self.build.cell;
                openings.push(Opening {
                    to,
                    side,
                    low: low as f32 * cell,
                    high: high as f32 * cell,
                });
                // Shortest ways bend at the ends of openings, and cross wide ones anywhere.
                let middle = low + (high - low) / 2;
                match high - low {
                    ..=3 => gates.push(gate(middle)),
                    4..=16 => gates.extend([low, high - 1].map(gate)),
                    _ => gates.extend([low, middle, high - 1].map(gate)),
                }
            }
            low = high + 1;
        }
    }
}
