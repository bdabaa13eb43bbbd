//! Turns the objects in a view into instanced draw calls.
//!
//! The order is that of the batches' content and then of the entities, whatever order the spatial
//! index found them in: among coplanar faces the last one drawn wins, and must always be the same.

use std::ops::Range;

use dotglade_assets::Aabb;
use dotglade_ecs::{IndexSet, indices};

use crate::Viewport;
use crate::stage::batch::{Batch, Role, SolePart, bucket_of};
use crate::stage::spatial::Overlap;
use crate::stage::{MIRRORED, RECORD_WORDS, Stage};

/// One draw call.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Draw {
    pub batch: u32,
    pub is_mirrored: bool,
    /// Into [`DrawLists::instances`].
    pub instances: Range<u32>,
}

/// The draw calls of every view in a frame.
#[derive(Default)]
pub(crate) struct DrawLists {
    pub draws: Vec<Draw>,
    /// The addresses of records.
    pub instances: Vec<u32>,
    found: IndexSet,
    /// Records, by [`bucket_of`].
    buckets: Vec<Vec<u32>>,
    used_buckets: Vec<u32>,
    by_depth: Vec<(f32, u32, u32)>,
}

impl DrawLists {
    pub fn clear(&mut self) {
        self.draws.clear();
        self.instances.clear();
    }

    /// Sorts the parts in a volume into buckets, for `list` and `list_back_to_front`.
    pub fn gather(&mut self, stage: &Stage, volume: &impl Fn(&Aabb) -> Overlap) {
        let mut found = std::mem::take(&mut self.found);
        found.clear();
        stage.index.query(volume, &mut |index| _ = found.insert(index));
        self.gather_from(stage, &found, volume);
        self.found = found;
    }

    /// The same for chosen objects.
    pub fn gather_from(
        &mut self,
        stage: &Stage,
        objects: &IndexSet,
        volume: &impl Fn(&Aabb) -> Overlap,
    ) {
        for bucket in self.used_buckets.drain(..) {
            self.buckets[bucket as usize].clear();
        }
        let batches = &stage.looks.batches;
        self.buckets.resize_with(self.buckets.len().max(batches.id_limit() * 2), Vec::new);
        for (page, slots) in objects.pages() {
            let run = slots >> slots.trailing_zeros();
            let first = page * 64 + slots.trailing_zeros() as usize;
            if run & run.wrapping_add(1) == 0
                && self.add_alike(&stage.sole_parts[first..][..run.count_ones() as usize])
            {
                continue;
            }
            for index in indices(page, slots) {
                match stage.sole_parts[index] {
                    SolePart::NONE => self.add_parts(stage, index, volume),
                    SolePart { bucket, record } => self.bucket(bucket).push(record),
                }
            }
        }
        self.used_buckets.sort_unstable_by_key(|&id| (batches.key(id / 2).order, id % 2));
    }

    /// Neighbours in the world's order are often of one kind. Returns false if these are not.
    #[inline]
    fn add_alike(&mut self, parts: &[SolePart]) -> bool {
        let bucket = parts[0].bucket;
        let are_alike = parts.iter().fold(true, |all, part| all & (part.bucket == bucket));
        if !are_alike || parts[0] == SolePart::NONE {
            return false;
        }
        self.bucket(bucket).extend(parts.iter().map(|part| part.record));
        true
    }

    fn add_parts(&mut self, stage: &Stage, index: usize, volume: &impl Fn(&Aabb) -> Overlap) {
        let object = &stage.objects[index];
        let Some(look) = object.look() else { return };
        let boxes = object.is_culled_by_part.then(|| &stage.part_bounds[&(index as u32)]);
        for (number, part) in stage.looks.get(look).parts.iter().enumerate() {
            if boxes.is_some_and(|boxes| volume(&boxes[number]) == Overlap::Outside) {
                continue;
            }
            let record = object.records + (number * RECORD_WORDS) as u32;
            let is_mirrored = object.has_mirrored_parts
                && stage.table.words()[record as usize + 3][3] & MIRRORED != 0;
            self.bucket(bucket_of(part.batch, is_mirrored)).push(record);
        }
    }

    /// The caller must add to it.
    #[inline]
    fn bucket(&mut self, id: u32) -> &mut Vec<u32> {
        let bucket = &mut self.buckets[id as usize];
        if bucket.is_empty() {
            self.used_buckets.push(id);
        }
        bucket
    }

    /// A draw call for each gathered batch that is wanted.
    pub fn list(&mut self, stage: &Stage, wanted: impl Fn(&Batch) -> bool) -> Range<usize> {
        let first = self.draws.len();
        for &id in self.used_buckets.iter().filter(|&id| wanted(stage.looks.batches.key(id / 2))) {
            let start = self.instances.len() as u32;
            self.instances.extend(&self.buckets[id as usize]);
            let instances = start..self.instances.len() as u32;
            self.draws.push(Draw { batch: id / 2, is_mirrored: id % 2 == 1, instances });
        }
        first..self.draws.len()
    }

    /// The batch, whether it is mirrored, and the record of each gathered part whose batch is wanted.
    pub fn gathered(&self, wanted: impl Fn(u32) -> bool) -> impl Iterator<Item = (u32, bool, u32)> {
        self.used_buckets.iter().filter(move |&id| wanted(id / 2)).flat_map(|&id| {
            self.buckets[id as usize].iter().map(move |&record| (id / 2, id % 2 == 1, record))
        })
    }

    /// Adds instances to the list that starts at draw call `first`: to its last call, if they fit.
    pub fn push(&mut self, first: usize, batch: u32, is_mirrored: bool, instances: &[u32]) {
        let start = self.instances.len() as u32;
        self.instances.extend(instances);
        let end = self.instances.len() as u32;
        match self.draws[first..].last_mut() {
            Some(last) if (last.batch, last.is_mirrored) == (batch, is_mirrored) => {
                last.instances.end = end;
            }
            _ => self.draws.push(Draw { batch, is_mirrored, instances: start..end }),
        }
    }

    /// The gathered parts that are drawn late, farthest first, and joined where neighbours allow.
    pub fn list_back_to_front(&mut self, stage: &Stage, viewport: &Viewport) -> Range<usize> {
        self.by_depth.clear();
        for &id in &self.used_buckets {
            let batch = stage.looks.batches.key(id / 2);
            if !batch.state.is_late() || batch.state.role == Role::Water {
                continue;
            }
            let centre = batch.model.mesh_bounds(batch.mesh).center().extend(1.0);
            self.by_depth.extend(self.buckets[id as usize].iter().map(|&record| {
                let row = |k: usize| {
                    glam::Vec4::from(stage.table.words()[record as usize + k].map(f32::from_bits))
                };
                let in_world = glam::Vec3::from([0, 1, 2].map(|k| row(k).dot(centre)));
                // Not measured from the eye, whose rounding would reorder equals in a pan.
                (viewport.axes.forward.dot(in_world), id, record)
            }));
        }
        self.by_depth.sort_by(|a, b| b.0.total_cmp(&a.0));
        let first = self.draws.len();
        for run in self.by_depth.chunk_by(|a, b| a.1 == b.1) {
            let start = self.instances.len() as u32;
            self.instances.extend(run.iter().map(|&(_, _, record)| record));
            let instances = start..self.instances.len() as u32;
            self.draws.push(Draw {
                batch: run[0].1 / 2,
                is_mirrored: run[0].1 % 2 == 1,
                instances,
            });
        }
        first..self.draws.len()
    }
}
