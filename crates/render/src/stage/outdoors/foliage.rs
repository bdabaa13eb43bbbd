//! Keeps the tufts and leaves that are in view, and only those.
//!
//! Each part that has any is a bed: an octree that is split only where the camera looks, and whose
//! smallest cells are scattered when they first come into view. A cell that falls well out of view
//! gives its pages back. A bed goes with its object, so moving one or turning it about Y is free.

use dotglade_assets::{Aabb, ModelAsset, Topology};
use dotglade_ecs::IndexSet;
use glam::{Affine3A, Mat3, Vec3, Vec3Swizzles};
use rustc_hash::FxHashMap;

use super::cover::MAX_SPRITE_SIDE;
use super::scatter::{PAGE_WORDS, Soil};
use crate::stage::batch::{Role, Serial};
use crate::stage::pool::Shared;
use crate::stage::spatial::Overlap;
use crate::stage::table::{Table, Word, matrix_of};
use crate::stage::{RECORD_WORDS, Stage};

/// A cell is this many sprites wide.
const CELL_SPACINGS: f32 = 20.0;
/// How far out of view a cell is kept, in a sprite's pixels.
const KEPT_PIXELS: f32 = 64.0;
/// How far a sprite may be blown or stand out, in its pixels.
pub(crate) const SWAY_PIXELS: f32 = 6.0;
/// A level camera can see a plain to its end.
const MOST_PAGES_IN_VIEW: usize = 1 << 14;
/// Farther out, a float cannot tell two sprites apart.
const MOST_SPACINGS: f32 = (1 << 22) as f32;

/// The pages of one part that are in view.
pub(crate) struct Run {
    pub object: u32,
    pub batch: u32,
    /// Into [`Foliage::pages`].
    pub pages: std::ops::Range<usize>,
}

#[derive(Default)]
pub(crate) struct Foliage {
    pub runs: Vec<Run>,
    pub pages: Vec<u32>,
    /// How many sprites have been scattered since the renderer last looked.
    pub scattered: u32,
    /// By the object's index and the part's number.
    beds: FxHashMap<(u32, usize), Bed>,
    round: u64,
    found: IndexSet,
    objects: Vec<u32>,
    sprites: Vec<[Word; 2]>,
}

/// All that a bed's sprites depend on.
#[derive(PartialEq)]
struct BedKey {
    model: Shared<ModelAsset>,
    mesh: usize,
    cover: Serial,
    record: u32,
    shape: Mat3,
    spacing: f32,
    seed: u32,
}

struct Bed {
    key: BedKey,
    root: Option<Cell>,
    round: u64,
}

struct Cell {
    cube: Aabb,
    /// Of what its triangles have in it.
    bounds: Aabb,
    triangles: Vec<u32>,
    content: Content,
}

enum Content {
    Unsown,
    Split(Vec<Cell>),
    Pages(Vec<u32>),
}

impl Cell {
    fn root(soil: &Soil) -> Option<Self> {
        let triangles = soil.fertile();
        let bounds = Aabb::from_points(triangles.iter().flat_map(|&k| soil.corners(k)));
        let cell = soil.spacing * CELL_SPACINGS;
        let farthest = bounds.min.abs().max(bounds.max.abs()).max_element();
        let is_fit = cell.is_finite() && farthest < soil.spacing * MOST_SPACINGS;
        // Floors and walls lie at round numbers, so the cells' sides do not.
        let min = bounds.min - cell * 0.037;
        let doublings = ((bounds.max - min).max_element() * 1.001 / cell).log2().ceil().max(0.0);
        let cube = Aabb { min, max: min + cell * doublings.exp2() };
        is_fit.then_some(Self { cube, bounds, triangles, content: Content::Unsown })
    }

    fn split(&self, soil: &Soil) -> Vec<Self> {
        let middle = self.cube.center();
        let child = |corner: Vec3| {
            let cube = Aabb { min: corner.min(middle), max: corner.max(middle) };
            let mut bounds = Aabb::EMPTY;
            let is_in_cube = |&triangle: &u32| {
                let corners @ [a, b, c] = soil.corners(triangle);
                let (around, normal) = (Aabb::from_points(corners), (b - a).cross(c - a));
                let crosses = around.intersects(&cube)
                    && normal.dot(cube.center() - a).abs() <= normal.abs().dot(cube.half_size());
                if crosses {
                    let (min, max) = (around.min.max(cube.min), around.max.min(cube.max));
                    bounds = bounds.union(&Aabb { min, max });
                }
                crosses
            };
            let triangles: Vec<_> = self.triangles.iter().copied().filter(is_in_cube).collect();
            (!triangles.is_empty()).then_some(Self {
                cube,
                bounds,
                triangles,
                content: Content::Unsown,
            })
        };
        self.cube.corners().into_iter().filter_map(child).collect()
    }

    fn clear(&mut self, table: &mut Table) {
        match std::mem::replace(&mut self.content, Content::Unsown) {
            Content::Unsown => {}
            Content::Split(cells) => cells.into_iter().for_each(|mut cell| cell.clear(table)),
            Content::Pages(pages) => pages.iter().for_each(|&page| table.free(page, PAGE_WORDS)),
        }
    }
}

/// A walk over one bed.
struct Tending<'a> {
    soil: Soil<'a>,
    to_world: Affine3A,
    /// Whether a box in the world is within some units of being seen.
    is_near: &'a dyn Fn(&Aabb, f32) -> bool,
    drawn_within: f32,
    kept_within: f32,
    table: &'a mut Table,
    sprites: &'a mut Vec<[Word; 2]>,
    pages: &'a mut Vec<u32>,
    scattered: &'a mut u32,
}

impl Tending<'_> {
    fn visit(&mut self, cell: &mut Cell) {
        let bounds = cell.bounds.transformed(&self.to_world);
        if self.pages.len() >= MOST_PAGES_IN_VIEW {
            return cell.clear(self.table);
        }
        if !(self.is_near)(&bounds, self.drawn_within) {
            if !(self.is_near)(&bounds, self.kept_within) {
                cell.clear(self.table);
            }
            return;
        }
        if matches!(cell.content, Content::Unsown) {
            let side = cell.cube.max.x - cell.cube.min.x;
            cell.content = if side > self.soil.spacing * CELL_SPACINGS * 1.5 {
                Content::Split(cell.split(&self.soil))
            } else {
                let pages = self.soil.sow(&cell.triangles, &cell.cube, self.sprites, self.table);
                *self.scattered += self.sprites.len() as u32;
                Content::Pages(pages)
            };
        }
        match &mut cell.content {
            Content::Unsown => {}
            Content::Split(cells) => cells.iter_mut().for_each(|cell| self.visit(cell)),
            Content::Pages(pages) => self.pages.extend(&*pages),
        }
    }
}

/// Splits a matrix into its scale and tilt, and a turn about Y with a move. The first is rounded,
/// so that it holds still while an object spins.
fn split_off_yaw(matrix: &Affine3A) -> (Mat3, Affine3A) {
    let (x, z) = (matrix.x_axis.xz(), matrix.z_axis.xz());
    let heading = if x.length_squared() > z.length_squared() * 1e-6 { x } else { -z.perp() };
    let heading = heading.normalize_or(glam::Vec2::X);
    let turn =
        Mat3::from_cols(heading.extend(0.0).xzy(), Vec3::Y, heading.perp().extend(0.0).xzy());
    let rounded = |axis: glam::Vec3A| {
        let axis = turn.transpose() * Vec3::from(axis);
        let power = f32::from_bits((axis.length() * 1.3).to_bits() & 0x7f80_0000);
        let step = (power / 16384.0).max(f32::MIN_POSITIVE);
        (axis / step).round() * step
    };
    (
        Mat3::from_cols(rounded(matrix.x_axis), rounded(matrix.y_axis), rounded(matrix.z_axis)),
        Affine3A::from_mat3_translation(turn, matrix.translation.into()),
    )
}

impl Stage {
    /// Brings [`Foliage::runs`] up to date. `is_near` says whether a box is within some units of
    /// being seen by the sprites of a role.
    pub(crate) fn tend_foliage(&mut self, is_near: &dyn Fn(Role, &Aabb, f32) -> bool) {
        let Self { foliage, looks, table, index, objects, .. } = self;
        foliage.runs.clear();
        foliage.pages.clear();
        foliage.round += 1;
        foliage.found.clear();
        // In steps, so that a zoom does not scatter anew in every frame.
        let zoom = self.eye.camera.texels_per_unit.clamp(1e-3, 1e6);
        let pixel = (-(zoom.log2() * 2.0).round() / 2.0).exp2();
        let kept_within = (MAX_SPRITE_SIDE as f32 + SWAY_PIXELS + KEPT_PIXELS) / zoom;
        if looks.covers.iter().any(|(_, _, cover)| cover.role != Role::Water) {
            let volume = |bounds: &Aabb| match is_near(Role::Leaves, bounds, kept_within) {
                true => Overlap::Partly,
                false => Overlap::Outside,
            };
            index.query(&volume, &mut |index| _ = foliage.found.insert(index));
        }
        foliage.objects.clear();
        foliage.objects.extend(foliage.found.iter().map(|index| index as u32));

        for &index in &foliage.objects {
            let object = &objects[index as usize];
            let Some(look) = object.look().map(|look| looks.get(look)) else { continue };
            let cover = look.cover.map(|cover| &looks.covers[cover]);
            let Some(cover) = cover.filter(|cover| cover.role != Role::Water) else { continue };
            for (number, part) in look.parts.iter().enumerate() {
                let batch = looks.batches.key(part.batch);
                if batch.state.role != cover.role || batch.state.topology != Topology::Triangles {
                    continue;
                }
                let record = object.records + (number * RECORD_WORDS) as u32;
                let (shape, to_world) =
                    split_off_yaw(&matrix_of(&table.words()[record as usize..]));
                let soil = Soil {
                    mesh: &look.model.meshes[batch.mesh],
                    bounds: look.model.mesh_bounds(batch.mesh),
                    cover,
                    shape,
                    spacing: cover.sowing.spacing * pixel,
                    record,
                    seed: cover.sowing.seed.wrapping_mul(0x85eb_ca6b) ^ object.birthmark << 2,
                };
                let (model, mesh, spacing) = (batch.model.clone(), batch.mesh, soil.spacing);
                let key = BedKey {
                    model,
                    mesh,
                    cover: cover.serial,
                    record,
                    shape,
                    spacing,
                    seed: soil.seed,
                };
                let bed = bed_for(&mut foliage.beds, (index, number), key, &soil, table);
                bed.round = foliage.round;
                let start = foliage.pages.len();
                let mut tending = Tending {
                    soil,
                    to_world,
                    is_near: &|bounds, margin| is_near(cover.role, bounds, margin),
                    drawn_within: (cover.longest_side as f32 + SWAY_PIXELS) / zoom + look.reach,
                    kept_within: kept_within + look.reach,
                    table,
                    sprites: &mut foliage.sprites,
                    pages: &mut foliage.pages,
                    scattered: &mut foliage.scattered,
                };
                bed.root.iter_mut().for_each(|root| tending.visit(root));
                let pages = start..foliage.pages.len();
                let run = Run { object: index, batch: part.batch, pages };
                foliage.runs.extend(Some(run).filter(|run| !run.pages.is_empty()));
            }
        }
        foliage.beds.retain(|_, bed| {
            let is_kept = bed.round == foliage.round;
            bed.root.iter_mut().filter(|_| !is_kept).for_each(|root| root.clear(table));
            is_kept
        });
    }
}

fn bed_for<'a>(
    beds: &'a mut FxHashMap<(u32, usize), Bed>,
    part: (u32, usize),
    key: BedKey,
    soil: &Soil,
    table: &mut Table,
) -> &'a mut Bed {
    if beds.get(&part).is_some_and(|bed| bed.key != key)
        && let Some(mut root) = beds.remove(&part).and_then(|bed| bed.root)
    {
        root.clear(table);
    }
    beds.entry(part).or_insert_with(|| Bed { key, root: Cell::root(soil), round: 0 })
}
