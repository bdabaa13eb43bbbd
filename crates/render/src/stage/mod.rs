//! The retained scene: everything that is drawn, kept from frame to frame as plain data.
//!
//! A sync reads the world's change stamps and touches only what they name. It needs no device, so
//! picking and `dotglade check` use it too.

pub(crate) mod batch;
mod billboard;
mod changes;
mod extent;
pub(crate) mod eye;
pub(crate) mod geometry;
mod holes;
pub(crate) mod lights;
mod look_key;
pub(crate) mod looks;
pub(crate) mod material_block;
pub(crate) mod outdoors;
mod picking;
mod placement;
pub(crate) mod pool;
mod rigid;
pub(crate) mod spatial;
mod style;
pub(crate) mod table;
mod watched;

use std::collections::BTreeSet;

use dotglade_assets::{Aabb, Assets};
use dotglade_ecs::{Entity, Stamp, World, with_best_instructions};
use dotglade_sim::{Camera, Complaint, Screen, Time};
use glam::{Affine3A, UVec2};
use rustc_hash::FxHashMap;

use crate::viewport::{Grid, MAX_WINDOW_SIDE, Viewport};
use batch::{Serial, SolePart};
use billboard::Facing;
use changes::{Changes, Columns};
use extent::Extent;
use eye::Eye;
use holes::Hole;
use lights::Lights;
use looks::Looks;
use outdoors::foliage::Foliage;
use outdoors::sky::Sky;
pub use picking::Hit;
use placement::OwnPose;
use pool::Pool;
use spatial::{Overlap, SpatialIndex};
use style::OutlineStyle;
use table::{Table, Word};

/// A part's record: three rows of its matrix, then its material block, group, pose and flags.
pub(crate) const RECORD_WORDS: usize = 4;
const SNAPPED: u32 = 1 << 16;
pub(crate) const MIRRORED: u32 = 1 << 17;

const HOLDS_NAN: &str = "it holds a number that is NaN";

/// Whether any field is NaN, which only code can bring about.
#[expect(clippy::eq_op, reason = "a NaN is not equal to itself")]
fn holds_nan<T: PartialEq>(value: &T) -> bool {
    value != value
}

/// What the stage knows of the entity at one index.
#[derive(Clone, Copy, Default)]
pub(crate) struct Object {
    /// One more than its look's id, or 0.
    look: u32,
    /// The address of its first part's record.
    pub records: u32,
    /// Lines treat a group as one thing. It is a body and all its descendants, counted from 1.
    group: u32,
    /// One more than the index of the entity whose `Grass` it has or inherits, or 0.
    grass: u32,
    /// Scatters its grass or leaves differently from its neighbours'.
    birthmark: u32,
    /// The style of its wide outline, from 1.
    pub outline: u16,
    is_hidden: bool,
    is_adjusted: bool,
    is_snapped: bool,
    has_lights: bool,
    pub has_mirrored_parts: bool,
    pub is_culled_by_part: bool,
}

impl Object {
    #[inline]
    pub fn look(&self) -> Option<u32> {
        self.look.checked_sub(1)
    }

    fn set_look(&mut self, look: Option<u32>) {
        self.look = look.map_or(0, |look| look + 1);
    }
}

/// Everything that is drawn of one world.
pub struct Stage {
    pub(crate) viewport: Viewport,
    pub(crate) eye: Eye,
    pub(crate) seconds: f64,
    pub(crate) objects: Vec<Object>,
    /// Valid for the objects in `index`. It is kept apart, so that a frame reads little of each.
    pub(crate) sole_parts: Vec<SolePart>,
    pub(crate) table: Table,
    pub(crate) looks: Looks,
    pub(crate) index: SpatialIndex,
    pub(crate) part_bounds: FxHashMap<u32, Vec<Aabb>>,
    pub(crate) extent: Extent,
    pub(crate) lights: Lights,
    pub(crate) outline_styles: Pool<OutlineStyle, ()>,
    pub(crate) outlined: BTreeSet<u32>,
    pub(crate) holes: Vec<Hole>,
    pub(crate) may_have_holes: bool,
    pub(crate) sky: Sky,
    pub(crate) foliage: Foliage,

    /// The old and new bounds of the shadow casters that changed since the renderer last looked.
    pub(crate) changed_casters: Vec<Aabb>,
    /// Set by the renderer while it has shadows to keep. If not, it must redraw any that it has.
    pub(crate) notes_casters: bool,
    /// How many objects' records have changed since the renderer last looked.
    pub(crate) objects_written: u32,
    pub(crate) last_frame: Option<Serial>,

    grid: Option<Grid>,
    facing: Option<Facing>,
    adjusted: FxHashMap<u32, Affine3A>,
    own_poses: FxHashMap<u32, OwnPose>,
    own_outlines: FxHashMap<u32, u32>,
    /// Whose body is at each index. The world may give an index to another before the next sync.
    owners: Vec<Option<Entity>>,
    /// How many parts have records.
    part_count: usize,
    /// Casters whose shader reads the time.
    restless: BTreeSet<u32>,
    /// Water that reflects.
    mirrors: BTreeSet<u32>,
    complaints: Vec<Complaint>,
    seen: Stamp,
    assets_seen: u64,
    changes: Changes,
    order: Vec<u32>,
    ancestors: Vec<usize>,
    pose_words: Vec<Word>,
}

impl Default for Stage {
    fn default() -> Self {
        Self {
            viewport: Viewport::new(
                &Camera::default(),
                &eye::stand_in_place(),
                UVec2::new(1280, 720),
            ),
            eye: Eye::default(),
            seconds: 0.0,
            objects: Vec::new(),
            sole_parts: Vec::new(),
            table: Table::default(),
            looks: Looks::default(),
            index: SpatialIndex::default(),
            part_bounds: FxHashMap::default(),
            extent: Extent::default(),
            lights: Lights::default(),
            outline_styles: Pool::default(),
            outlined: BTreeSet::new(),
            holes: Vec::new(),
            may_have_holes: false,
            sky: Sky::default(),
            foliage: Foliage::default(),
            changed_casters: Vec::new(),
            notes_casters: false,
            objects_written: 0,
            last_frame: None,
            grid: None,
            facing: None,
            adjusted: FxHashMap::default(),
            own_poses: FxHashMap::default(),
            own_outlines: FxHashMap::default(),
            owners: Vec::new(),
            part_count: 0,
            restless: BTreeSet::new(),
            mirrors: BTreeSet::new(),
            complaints: Vec::new(),
            seen: Stamp::default(),
            assets_seen: 0,
            changes: Changes::default(),
            order: Vec::new(),
            ancestors: Vec::new(),
            pose_words: Vec::new(),
        }
    }
}

impl Stage {
    /// Takes in what has changed in the world and the assets, for a window of this many pixels.
    pub fn sync(&mut self, world: &mut World, assets: &mut Assets, window: UVec2) {
        let _span = tracing::info_span!("stage").entered();
        let since = std::mem::replace(&mut self.seen, world.checkpoint());
        let columns = Columns::of(world);
        self.viewport = self.eye.sync(&columns, assets, window, &mut self.complaints);
        let grid_changed = std::mem::replace(&mut self.grid, self.viewport.grid()) != self.grid;
        self.changes.gather(&columns, since, grid_changed);
        let facing =
            Facing { axes: self.viewport.axes, texels_per_unit: self.eye.camera.texels_per_unit };
        if self.facing.replace(facing) != Some(facing) || grid_changed {
            for (index, _) in columns.billboards.iter() {
                self.changes.pending.insert(index);
            }
        }
        if self.assets_seen != assets.generation() {
            self.restyle_users_of_stale_assets(&columns, assets);
        }
        self.update_pending(&columns, assets);
        self.assets_seen = assets.generation();

        let seconds = world.resource::<Time>().map_or(0.0, Time::frame_elapsed);
        if std::mem::replace(&mut self.seconds, seconds) != seconds && self.notes_casters {
            let boxes = self.restless.iter().filter_map(|&index| self.index.bounds(index as usize));
            self.changed_casters.extend(boxes);
        }
        self.find_holes(&columns);
        self.sync_sky(&columns);
        self.complaints.extend(changes::lacking_companions(world, since));
        self.forget_casters_if_unread();
    }

    fn restyle_users_of_stale_assets(&mut self, columns: &Columns, assets: &Assets) {
        let stale = self.looks.stale(assets);
        if stale.is_empty() {
            return;
        }
        for (index, object) in self.objects.iter().enumerate() {
            if object.look().is_some_and(|look| stale.binary_search(&look).is_ok()) {
                self.changes.restyle_subtree(columns.links, index);
            }
        }
    }

    /// In the order of the indices, except that a parent goes before its children.
    fn update_pending(&mut self, columns: &Columns, assets: &mut Assets) {
        let mut order = std::mem::take(&mut self.order);
        order.clear();
        let mut from = 0;
        while let Some(page) = self.changes.pending.next_page(from) {
            with_best_instructions(
                #[inline(always)]
                || self.move_rigid(page, columns),
            );
            from = page + 1;
        }
        order.extend(self.changes.pending.iter().map(|index| index as u32));
        if let Some(&last) = order.last().filter(|&&last| last as usize >= self.objects.len()) {
            self.objects.resize(last as usize + 1, Object::default());
            self.owners.resize(self.objects.len(), None);
            self.sole_parts.resize(self.objects.len(), SolePart::NONE);
        }
        for &index in &order {
            let mut next = Some(index as usize);
            while let Some(waiting) = next.filter(|&index| self.changes.pending.remove(index)) {
                self.ancestors.push(waiting);
                next = columns.links.parent(waiting);
            }
            while let Some(index) = self.ancestors.pop() {
                let is_restyled = self.changes.restyled.contains(index);
                if is_restyled {
                    self.restyle(index, columns, assets);
                }
                let is_out = || self.index.bounds(index).is_none();
                let pose_may_differ =
                    is_restyled || self.changes.reposed.contains(index) || is_out();
                self.place(index, columns, pose_may_differ);
            }
        }
        self.order = order;
    }

    /// A stage that is synced again and again without being drawn must not grow.
    fn forget_casters_if_unread(&mut self) {
        if self.changed_casters.len() > 8 * self.objects.len() + 1024 {
            self.changed_casters.clear();
            self.notes_casters = false;
        }
    }

    /// The height of the lowest water that reflects, down to a step that a tide seldom crosses.
    pub(crate) fn lowest_mirror(&self) -> Option<f32> {
        let boxes = self.mirrors.iter().filter_map(|&index| self.index.bounds(index as usize));
        boxes.map(|bounds| (bounds.min.y + 0.37).floor() - 0.37).reduce(f32::min)
    }

    /// What the camera sees, as of the last sync.
    pub fn viewport(&self) -> &Viewport {
        &self.viewport
    }

    /// The window as the UI needs to know it. A UI unit is a texel, also in a game that draws none.
    pub fn screen(&self) -> Screen {
        let Viewport { window, corner, pixels_per_texel, is_pixelated, .. } = self.viewport;
        let imagined = window.y as f32 / self.eye.camera.resolution.max(1) as f32;
        Screen {
            window: window.as_vec2(),
            pixels_per_unit: if is_pixelated {
                pixels_per_texel
            } else {
                imagined.max(window.max_element() as f32 / MAX_WINDOW_SIDE as f32)
            },
            world_corner: corner,
            world_pixels_per_texel: pixels_per_texel,
        }
    }

    /// The camera that draws, if any is active.
    pub fn camera(&self) -> Option<Entity> {
        self.eye.entity
    }

    /// Whether any light shines.
    pub fn has_lights(&self) -> bool {
        !self.lights.is_empty()
    }

    /// The box around everything that is drawn. This looks at every object.
    pub fn bounds(&self) -> Aabb {
        let mut all = Aabb::EMPTY;
        self.index.query(&|_| Overlap::Inside, &mut |index| {
            all = self.index.bounds(index).map_or(all, |bounds| all.union(bounds));
        });
        all
    }

    fn complain(
        &mut self,
        columns: &Columns,
        index: usize,
        component: &'static str,
        cause: String,
    ) {
        let entity = columns.world.entity_at(index);
        self.complaints.extend(entity.map(|entity| Complaint { entity, component, cause }));
    }

    /// Hands over what the syncs so far have found wrong.
    pub fn take_complaints(&mut self) -> Vec<Complaint> {
        std::mem::take(&mut self.complaints)
    }
}
