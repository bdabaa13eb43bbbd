//! Finds the objects in a volume without looking at the others.
//!
//! This is a loose octree whose cells exist only where something is. An object goes in the
//! smallest cell that is as wide as it is and holds its centre. A cell's bounds are twice its
//! width, so they hold all that is in it, and an object that moves within them costs nothing.

use dotglade_assets::Aabb;
use dotglade_ecs::IndexSet;
use glam::{IVec3, Vec3, Vec3A};
use rustc_hash::FxHashMap;

const SMALLEST_CELL: f32 = 8.0;
/// Cells of this level and above have no parent, and every query looks at each.
const ROOT_LEVEL: i32 = 7;
const NOWHERE: u32 = u32::MAX;

/// How a box lies against a volume.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Overlap {
    Outside,
    Partly,
    Inside,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct CellKey {
    place: IVec3,
    level: i32,
}

impl CellKey {
    fn of(bounds: &Aabb) -> Self {
        let width = (bounds.max - bounds.min).max_element();
        let (mut level, mut cell) = (0, SMALLEST_CELL);
        while cell < width {
            (level, cell) = (level + 1, cell * 2.0);
        }
        Self { place: (Vec3A::from(bounds.center()) / cell).floor().as_ivec3(), level }
    }

    fn loose_bounds(self) -> Aabb {
        let cell = SMALLEST_CELL * 2f32.powi(self.level);
        let corner = self.place.as_vec3() * cell;
        Aabb { min: corner - Vec3::splat(cell * 0.5), max: corner + Vec3::splat(cell * 1.5) }
    }
}

struct Cell {
    key: CellKey,
    bounds: Aabb,
    parent: u32,
    /// Its place among its parent's children, or among the roots, of which there may be many.
    slot: u32,
    /// How it lay against the volume that was last watched.
    watched: Overlap,
    children: Vec<u32>,
    objects: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Entry {
    bounds: Aabb,
    cell: u32,
    slot: u32,
}

#[derive(Default)]
pub(crate) struct SpatialIndex {
    entries: Vec<Entry>,
    cells: Vec<Cell>,
    free_cells: Vec<u32>,
    by_key: FxHashMap<CellKey, u32>,
    roots: Vec<u32>,
    /// The objects that the last [`watch`](Self::watch) found.
    pub watched: IndexSet,
}

impl SpatialIndex {
    #[inline]
    pub fn bounds(&self, index: usize) -> Option<&Aabb> {
        self.entries.get(index).filter(|entry| entry.cell != NOWHERE).map(|entry| &entry.bounds)
    }

    /// Adds or moves an object, whose bounds must be finite.
    #[inline(always)]
    pub fn set(&mut self, index: usize, bounds: Aabb) {
        if index >= self.entries.len() {
            self.entries.resize(index + 1, Entry { bounds: Aabb::EMPTY, cell: NOWHERE, slot: 0 });
        }
        let entry = &mut self.entries[index];
        entry.bounds = bounds;
        let holds = |cell: &Cell| {
            let [low, high] = [cell.bounds.min, cell.bounds.max].map(Vec3A::from);
            (low.cmple(bounds.min.into()) & high.cmpge(bounds.max.into())).all()
        };
        if !self.cells.get(entry.cell as usize).is_some_and(holds) {
            self.rehouse(index);
        }
    }

    #[cold]
    fn rehouse(&mut self, index: usize) {
        self.remove(index);
        let bounds = self.entries[index].bounds;
        let cell = self.cell_for(CellKey::of(&bounds));
        let Cell { objects, watched, .. } = &mut self.cells[cell as usize];
        self.entries[index] = Entry { bounds, cell, slot: objects.len() as u32 };
        objects.push(index as u32);
        if *watched == Overlap::Inside {
            self.watched.insert(index);
        }
    }

    pub fn remove(&mut self, index: usize) {
        let Some(entry) = self.entries.get_mut(index).filter(|entry| entry.cell != NOWHERE) else {
            return;
        };
        let (cell, slot) = (std::mem::replace(&mut entry.cell, NOWHERE), entry.slot);
        let objects = &mut self.cells[cell as usize].objects;
        objects.swap_remove(slot as usize);
        if let Some(&moved) = objects.get(slot as usize) {
            self.entries[moved as usize].slot = slot;
        }
        self.watched.remove(index);
        self.prune(cell);
    }

    fn cell_for(&mut self, key: CellKey) -> u32 {
        if let Some(&id) = self.by_key.get(&key) {
            return id;
        }
        let parent = match key.level {
            ROOT_LEVEL.. => NOWHERE,
            level => self.cell_for(CellKey { place: key.place >> 1, level: level + 1 }),
        };
        let bounds = key.loose_bounds();
        let watched = self.cells.get(parent as usize).map_or(Overlap::Partly, |cell| cell.watched);
        // A freed cell's lists are empty, and keep their capacity.
        let id = self.free_cells.pop().unwrap_or_else(|| {
            self.cells.push(Cell {
                key,
                bounds,
                parent,
                slot: 0,
                watched,
                children: vec![],
                objects: vec![],
            });
            self.cells.len() as u32 - 1
        });
        let slot = self.children_of(parent).len() as u32;
        let cell = &mut self.cells[id as usize];
        (cell.key, cell.bounds, cell.parent, cell.slot) = (key, bounds, parent, slot);
        cell.watched = watched;
        self.by_key.insert(key, id);
        self.children_of(parent).push(id);
        id
    }

    fn prune(&mut self, id: u32) {
        let Some(cell) = self.cells.get(id as usize) else { return };
        if cell.objects.is_empty() && cell.children.is_empty() {
            let (parent, slot) = (cell.parent, cell.slot);
            self.by_key.remove(&cell.key);
            let siblings = self.children_of(parent);
            siblings.swap_remove(slot as usize);
            if let Some(&moved) = siblings.get(slot as usize) {
                self.cells[moved as usize].slot = slot;
            }
            self.free_cells.push(id);
            self.prune(parent);
        }
    }

    fn children_of(&mut self, parent: u32) -> &mut Vec<u32> {
        self.cells.get_mut(parent as usize).map_or(&mut self.roots, |cell| &mut cell.children)
    }

    /// Calls `found` for each object that is not outside the volume, in no fixed order.
    pub fn query(&self, volume: &impl Fn(&Aabb) -> Overlap, found: &mut impl FnMut(usize)) {
        for &root in &self.roots {
            self.visit(root, Overlap::Partly, volume, found);
        }
    }

    /// A query for a volume that is much the same from one call to the next, as the camera's is.
    /// It looks only into the cells that the volume's border cuts or has crossed.
    pub fn watch(&mut self, volume: &impl Fn(&Aabb) -> Overlap) {
        for root in 0..self.roots.len() {
            self.revisit(self.roots[root], Overlap::Partly, volume);
        }
    }

    fn revisit(&mut self, id: u32, parent: Overlap, volume: &impl Fn(&Aabb) -> Overlap) {
        let cell = &mut self.cells[id as usize];
        let overlap = if parent == Overlap::Partly { volume(&cell.bounds) } else { parent };
        if std::mem::replace(&mut cell.watched, overlap) == overlap && overlap != Overlap::Partly {
            return;
        }
        for index in cell.objects.iter().map(|&index| index as usize) {
            let bounds = &self.entries[index].bounds;
            match if overlap == Overlap::Partly { volume(bounds) } else { overlap } {
                Overlap::Outside => self.watched.remove(index),
                _ => self.watched.insert(index),
            };
        }
        for child in 0..cell.children.len() {
            self.revisit(self.cells[id as usize].children[child], overlap, volume);
        }
    }

    fn visit(
        &self,
        id: u32,
        parent: Overlap,
        volume: &impl Fn(&Aabb) -> Overlap,
        found: &mut impl FnMut(usize),
    ) {
        let cell = &self.cells[id as usize];
        let overlap = if parent == Overlap::Inside { parent } else { volume(&cell.bounds) };
        if overlap == Overlap::Outside {
            return;
        }
        for index in cell.objects.iter().map(|&index| index as usize) {
            if overlap == Overlap::Inside || volume(&self.entries[index].bounds) != Overlap::Outside
            {
                found(index);
            }
        }
        for &child in &cell.children {
            self.visit(child, overlap, volume, found);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    fn random_box(rng: &mut fastrand::Rng) -> Aabb {
        let centre = Vec3::from([(); 3].map(|()| rng.f32() * 600.0 - 300.0));
        let half = Vec3::from([(); 3].map(|()| rng.f32())) * 10f32.powf(rng.f32() * 4.0 - 0.5);
        Aabb { min: centre - half, max: centre + half }
    }

    fn overlap(volume: &Aabb, bounds: &Aabb) -> Overlap {
        match volume.intersects(bounds) {
            false => Overlap::Outside,
            true if volume.min.cmple(bounds.min).all() && volume.max.cmpge(bounds.max).all() => {
                Overlap::Inside
            }
            true => Overlap::Partly,
        }
    }

    #[test]
    fn queries_agree_with_testing_every_object() {
        let mut rng = fastrand::Rng::with_seed(2);
        let (mut index, mut naive) = (SpatialIndex::default(), vec![None; 200]);
        let mut view = random_box(&mut rng);
        for _ in 0..3000 {
            let object = rng.usize(..naive.len());
            naive[object] = (rng.u8(..4) > 0).then(|| random_box(&mut rng));
            match naive[object] {
                Some(bounds) => index.set(object, bounds),
                None => index.remove(object),
            }
            let (volume, mut found) = (random_box(&mut rng), Vec::new());
            index.query(&|bounds| overlap(&volume, bounds), &mut |object| found.push(object));
            found.sort_unstable();
            let meets = |&object: &usize| naive[object].is_some_and(|b| volume.intersects(&b));
            assert_eq!(found, (0..naive.len()).filter(meets).collect::<Vec<_>>());

            if rng.u8(..20) == 0 {
                view = volume;
            }
            view = Aabb { min: view.min + rng.f32() - 0.7, max: view.max + rng.f32() };
            if rng.bool() {
                index.watch(&|bounds| overlap(&view, bounds));
                let is_seen = |&object: &usize| naive[object].is_some_and(|b| view.intersects(&b));
                assert!(index.watched.iter().eq((0..naive.len()).filter(is_seen)));
            }
        }
        (0..naive.len()).for_each(|object| index.remove(object));
        assert!(index.by_key.is_empty() && index.roots.is_empty());
    }

    #[test]
    fn what_is_far_away_is_not_looked_at() {
        let mut index = SpatialIndex::default();
        for object in 0..90_000 {
            let min = Vec3::new((object % 300) as f32, 0.0, (object / 300) as f32) * 2.0;
            index.set(object, Aabb { min, max: min + 1.0 });
        }
        let volume = Aabb { min: Vec3::new(100.0, -1.0, 100.0), max: Vec3::new(119.5, 2.0, 119.5) };
        let (tests, mut found) = (Cell::new(0), 0);
        let counted = |bounds: &Aabb| {
            tests.set(tests.get() + 1);
            overlap(&volume, bounds)
        };
        index.query(&counted, &mut |_| found += 1);
        assert_eq!(found, 100);
        assert!(tests.get() < 800, "{} boxes were tested", tests.get());
    }
}
