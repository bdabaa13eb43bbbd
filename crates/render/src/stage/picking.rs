//! Finds what a ray meets, among the objects as they are drawn.

use std::cell::Cell;
use std::cmp::Reverse;

use dotglade_assets::Aabb;
use dotglade_ecs::{Entity, World};
use glam::{Affine3A, Vec2, Vec3};

use super::batch::Batch;
use super::changes::Columns;
use super::looks::place_in_model;
use super::material_block::is_drawn;
use super::placement::DrawnPose;
use super::spatial::Overlap;
use super::table::matrix_of;
use super::{RECORD_WORDS, Stage};
use crate::Ray;
use crate::plan::COPLANAR_TEXELS;

/// Where a ray meets something that is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The entity that has the `Shape` or `Model`.
    pub entity: Entity,
    /// The point, in the world.
    pub position: Vec3,
    /// The surface's normal there.
    pub normal: Vec3,
    /// How far along the ray it is.
    pub distance: f32,
}

/// How far along the ray a box begins.
fn entry(ray: &Ray, bounds: &Aabb) -> Option<f32> {
    // A tiny step in place of none keeps 0 × ∞ out of it.
    let per_step =
        Vec3::select(ray.direction.cmpeq(Vec3::ZERO), Vec3::splat(1e-20), ray.direction).recip();
    let [low, high] =
        [bounds.min - 1e-4, bounds.max + 1e-4].map(|side| (side - ray.origin) * per_step);
    let enters = low.min(high).max_element().max(0.0);
    (enters <= low.max(high).min_element()).then_some(enters)
}

impl Stage {
    /// What was drawn on the texel under a point of the window, as of the last sync.
    pub fn pick(&self, world: &World, pixel: Vec2) -> Option<Hit> {
        let (columns, ray) = (Columns::of(world), self.viewport.texel_ray(pixel));
        let (mut hits, mut reach) = (Vec::new(), f32::INFINITY);
        for (enters, index) in self.candidates(&ray) {
            let is_in_reach = enters <= reach;
            for (hit, batch) in
                self.hits_on(index, &columns, ray, |batch| is_in_reach || !batch.state.depth_test)
            {
                let coplanar = COPLANAR_TEXELS / self.viewport.density_at(hit.position);
                reach = reach.min(hit.distance + coplanar);
                hits.push((hit, batch));
            }
        }
        // Of all that pass the depth test, the one that is drawn last is seen.
        hits.retain(|(hit, batch)| hit.distance <= reach || !batch.state.depth_test);
        let turn = |(hit, batch): &(Hit, &Batch)| {
            let nearness = batch.state.is_late().then_some(Reverse(hit.distance.to_bits()));
            (!batch.state.depth_test, nearness, batch.order, hit.entity.index())
        };
        hits.into_iter().max_by_key(turn).map(|(hit, _)| hit)
    }

    /// The nearest drawn surface along a ray, as of the last sync.
    pub fn cast(&self, world: &World, ray: Ray) -> Option<Hit> {
        let columns = &Columns::of(world);
        let mut nearest: Option<Hit> = None;
        for (enters, index) in self.candidates(&ray) {
            if nearest.is_some_and(|hit| enters > hit.distance) {
                break;
            }
            let hits = self.hits_on(index, columns, ray, |_| true).map(|(hit, _)| hit);
            nearest = hits.chain(nearest).min_by(|a, b| a.distance.total_cmp(&b.distance));
        }
        nearest
    }

    /// Whether a ray meets any object that counts before it has gone this far.
    pub(super) fn is_blocked(
        &self,
        columns: &Columns,
        ray: Ray,
        length: f32,
        counts: impl Fn(usize) -> bool,
    ) -> bool {
        let is_blocked = Cell::new(false);
        let volume = |bounds: &Aabb| match entry(&ray, bounds) {
            Some(enters) if enters < length && !is_blocked.get() => Overlap::Partly,
            _ => Overlap::Outside,
        };
        self.index.query(&volume, &mut |index| {
            let mut hits = self.hits_on(index, columns, ray, |_| true);
            is_blocked.set(counts(index) && hits.any(|(hit, _)| hit.distance < length));
        });
        is_blocked.get()
    }

    /// The objects whose bounds a ray enters, each with how far along that is, nearest first.
    fn candidates(&self, ray: &Ray) -> Vec<(f32, usize)> {
        let volume =
            |bounds: &Aabb| entry(ray, bounds).map_or(Overlap::Outside, |_| Overlap::Partly);
        let mut candidates = Vec::new();
        self.index.query(&volume, &mut |index| {
            let enters = self.index.bounds(index).and_then(|bounds| entry(ray, bounds));
            candidates.extend(enters.map(|enters| (enters, index)));
        });
        candidates.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        candidates
    }

    /// Where a ray first meets each of an object's parts that is wanted.
    fn hits_on<'a>(
        &'a self,
        index: usize,
        columns: &Columns<'a>,
        ray: Ray,
        wanted: impl Fn(&Batch) -> bool,
    ) -> impl Iterator<Item = (Hit, &'a Batch)> {
        let object = &self.objects[index];
        let look = self.looks.get(object.look().expect("what has bounds has a look"));
        let pose = DrawnPose::of(&self.looks, look, columns.poses.get(index));
        let entity = self.owners[index].filter(|&entity| columns.world.contains(entity));
        let records = (object.records as usize..).step_by(RECORD_WORDS);
        look.parts.iter().zip(records).filter_map(move |(drawn, record)| {
            let batch = self.looks.batches.key(drawn.batch);
            let (entity, part) = (entity.filter(|_| wanted(batch))?, &look.model.parts[drawn.part]);
            // From the record, because ticks since the last frame may have moved the entity on.
            let words = self.table.words();
            let in_model = place_in_model(part, pose.nodes).unwrap_or_default();
            let to_model = Some(in_model * matrix_of(&words[record..]).inverse())
                .filter(Affine3A::is_finite)?;
            let (distance, normal) = look.model.raycast(
                part,
                pose.nodes,
                pose.weights,
                to_model.transform_point3(ray.origin),
                to_model.transform_vector3(ray.direction),
                |crossing| is_drawn(batch, &words[drawn.block as usize..], crossing),
            )?;
            let normal = (to_model.matrix3.transpose() * normal).normalize_or_zero();
            Some((Hit { entity, position: ray.at(distance), normal, distance }, batch))
        })
    }
}
