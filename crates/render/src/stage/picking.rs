//! Finds what a ray meets, among the objects as they are drawn.

use dotglade_assets::Aabb;
use dotglade_ecs::{Entity, World};
use glam::{Vec2, Vec3};

use super::Stage;
use super::changes::Columns;
use super::placement::DrawnPose;
use super::spatial::Overlap;
use crate::Ray;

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
        self.cast(world, self.viewport.texel_ray(pixel))
    }

    /// The nearest drawn surface along a ray, as of the last sync.
    pub fn cast(&self, world: &World, ray: Ray) -> Option<Hit> {
        self.cast_among(&Columns::of(world), ray, |_| true)
    }

    pub(super) fn cast_among(
        &self,
        columns: &Columns,
        ray: Ray,
        counts: impl Fn(usize) -> bool,
    ) -> Option<Hit> {
        let volume =
            |bounds: &Aabb| entry(&ray, bounds).map_or(Overlap::Outside, |_| Overlap::Partly);
        let mut candidates = Vec::new();
        self.index.query(&volume, &mut |index| {
            let enters = self.index.bounds(index).and_then(|bounds| entry(&ray, bounds));
            candidates.extend(enters.filter(|_| counts(index)).map(|enters| (enters, index)));
        });
        candidates.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        let mut nearest: Option<Hit> = None;
        for (enters, index) in candidates {
            let reach = nearest.map_or(f32::INFINITY, |hit| hit.distance);
            if enters > reach {
                break;
            }
            nearest =
                self.cast_at(index, columns, &ray).filter(|hit| hit.distance <= reach).or(nearest);
        }
        nearest
    }

    fn cast_at(&self, index: usize, columns: &Columns, ray: &Ray) -> Option<Hit> {
        let look = self.looks.get(self.objects[index].look()?);
        let pose = DrawnPose::of(&self.looks, look, columns.poses.get(index));
        let to_model = Some(self.drawn_place(index, columns).inverse())
            .filter(|inverse| inverse.is_finite())?;
        let (origin, direction) =
            (to_model.transform_point3(ray.origin), to_model.transform_vector3(ray.direction));
        let (distance, normal) = (look.parts.iter())
            .filter_map(|part| {
                look.model.raycast(
                    &look.model.parts[part.part],
                    pose.nodes,
                    pose.weights,
                    origin,
                    direction,
                )
            })
            .min_by(|a, b| a.0.total_cmp(&b.0))?;
        let normal = (to_model.matrix3.transpose() * normal).normalize_or_zero();
        Some(Hit {
            entity: columns.world.entity_at(index)?,
            position: ray.at(distance),
            normal,
            distance,
        })
    }
}
