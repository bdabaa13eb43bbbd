//! Rays, sweeps and overlaps.

use std::cell::Cell;

use dotglade_ecs::Entity;
use glam::{Quat, Vec3};
use rapier3d::math::Pose;
use rapier3d::parry::query::{self, Ray, RayCast, ShapeCastOptions};
use rapier3d::parry::shape::{Ball, Capsule, Cuboid, Shape};

use crate::Collision;
use crate::components::LARGEST;
use crate::layers::admits;
use crate::space::{Piece, Role};

/// Which colliders a query finds. By default, all but triggers.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Filter<'a> {
    only: &'a [&'a str],
    ignores: &'a [&'a str],
    without: Option<Entity>,
    has_triggers: bool,
}

impl<'a> Filter<'a> {
    /// Every collider and character, but no trigger.
    pub const SOLID: Self = Self { only: &[], ignores: &[], without: None, has_triggers: false };

    /// Only what is on one of these layers.
    pub const fn only(layers: &'a [&'a str]) -> Self {
        Self { only: layers, ..Self::SOLID }
    }

    /// All but what is on one of these layers.
    pub const fn ignoring(layers: &'a [&'a str]) -> Self {
        Self { ignores: layers, ..Self::SOLID }
    }

    /// Leaves out an entity and, if it is a body or a character, the colliders under it.
    #[must_use]
    pub const fn without(self, entity: Entity) -> Self {
        Self { without: Some(entity), ..self }
    }

    /// Finds triggers too.
    #[must_use]
    pub const fn with_triggers(self) -> Self {
        Self { has_triggers: true, ..self }
    }

    fn roles(&self) -> &'static [Role] {
        &[Role::Solid, Role::Character, Role::Trigger][..2 + usize::from(self.has_triggers)]
    }
}

/// Where a ray or a sweep first meets a collider.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// Whose collider it is.
    pub entity: Entity,
    /// How far the ray or the volume went. 0 if it began inside.
    pub distance: f32,
    /// Where they touch.
    pub position: Vec3,
    /// Which way the collider's surface faces there, on the side that was hit.
    pub normal: Vec3,
}

/// A region of the world, to sweep or to look in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Volume {
    center: Vec3,
    rotation: Quat,
    form: Form,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Form {
    Sphere { radius: f32 },
    Capsule { radius: f32, height: f32 },
    Box { size: Vec3 },
}

impl Volume {
    /// A sphere.
    pub const fn sphere(center: Vec3, radius: f32) -> Self {
        Self { center, rotation: Quat::IDENTITY, form: Form::Sphere { radius } }
    }

    /// An upright capsule. `height` includes its ends.
    pub const fn capsule(center: Vec3, radius: f32, height: f32) -> Self {
        Self { center, rotation: Quat::IDENTITY, form: Form::Capsule { radius, height } }
    }

    /// A box of this whole extent.
    pub const fn cuboid(center: Vec3, size: Vec3) -> Self {
        Self { center, rotation: Quat::IDENTITY, form: Form::Box { size } }
    }

    /// The same, turned about its centre.
    #[must_use]
    pub const fn with_rotation(self, rotation: Quat) -> Self {
        Self { rotation, ..self }
    }

    /// Does nothing if a number is NaN or absurd.
    fn lend<R>(&self, task: impl FnOnce(&Pose, &dyn Shape) -> R) -> Option<R> {
        let is_sound = |lengths: &[f32]| lengths.iter().all(|it| (0.0..=LARGEST).contains(it));
        let rotation = Quat::from_vec4(glam::Vec4::from(self.rotation).try_normalize()?);
        let pose = Pose::from_parts(self.center, rotation);
        let shape: &dyn Shape = match self.form {
            Form::Sphere { radius } if is_sound(&[radius]) => &Ball::new(radius),
            Form::Capsule { radius, height } if is_sound(&[radius, height]) => {
                &Capsule::new_y((height / 2.0 - radius).max(0.0), radius)
            }
            Form::Box { size } if is_sound(size.as_ref()) => &Cuboid::new(size / 2.0),
            _ => return None,
        };
        is_sound(self.center.abs().as_ref()).then(|| task(&pose, shape))
    }
}

impl Collision {
    /// What a ray meets first within `reach`, which may be infinite. `direction` has any length.
    pub fn ray(&self, from: Vec3, direction: Vec3, reach: f32, filter: Filter) -> Option<Hit> {
        let ray = Ray::new(from, direction.try_normalize().filter(|_| from.is_finite())?);
        self.first(&ray, Vec3::ZERO, reach, filter, |piece, reach| {
            let hit = piece.shape.cast_ray_and_get_normal(&piece.pose, &ray, reach, true)?;
            let distance = hit.time_of_impact;
            let normal = if distance > 0.0 { hit.normal } else { -ray.dir };
            Some(Hit { entity: piece.entity, distance, position: ray.point_at(distance), normal })
        })
    }

    /// What a volume meets first as it moves up to `reach` along `direction`.
    pub fn sweep(
        &self,
        volume: Volume,
        direction: Vec3,
        reach: f32,
        filter: Filter,
    ) -> Option<Hit> {
        let way = direction.try_normalize()?;
        volume.lend(|pose, shape| {
            let bounds = shape.compute_aabb(pose);
            let path = Ray::new(bounds.center(), way);
            self.first(&path, bounds.half_extents(), reach, filter, |piece, reach| {
                let options = ShapeCastOptions::with_max_time_of_impact(reach);
                let (at, fixed) = (&piece.pose, &*piece.shape.0);
                let hit = query::cast_shapes(at, Vec3::ZERO, fixed, pose, way, shape, options);
                hit.ok()?.map(|hit| Hit {
                    entity: piece.entity,
                    distance: hit.time_of_impact,
                    position: piece.pose * hit.witness1,
                    normal: (at.rotation * hit.normal1).normalize_or(-way),
                })
            })
        })?
    }

    /// The entities whose colliders touch a volume, in the order of a query of the world.
    pub fn overlaps(&self, volume: Volume, filter: Filter) -> Vec<Entity> {
        let mut found = Vec::new();
        volume.lend(|pose, shape| {
            let bounds = shape.compute_aabb(pose);
            let near = filter.roles().iter().flat_map(|&role| self.space.near(role, &bounds));
            let near = near.map(|key| self.space.piece(key));
            let touched = near.filter(|it| self.passes(it, filter) && touches(it, pose, shape));
            found.extend(touched.map(|piece| piece.entity));
        });
        found.sort_unstable();
        found.dedup();
        found
    }

    fn passes(&self, piece: &Piece, filter: Filter) -> bool {
        let placed = self.space.holder(piece);
        filter.without.is_none_or(|it| it != piece.entity && Some(it) != placed.traits.owner)
            && admits(filter.only, filter.ignores, &placed.layers.layer)
    }

    /// The nearest hit among the pieces that come within `girth` of a path. The first entity wins
    /// a tie, so the answer does not depend on how the trees grew.
    fn first(
        &self,
        path: &Ray,
        girth: Vec3,
        reach: f32,
        filter: Filter,
        test: impl Fn(&Piece, f32) -> Option<Hit>,
    ) -> Option<Hit> {
        let reach = (reach >= 0.0).then_some(reach.min(8.0 * LARGEST))?;
        let (nearest, mut best) = (Cell::new(reach), None::<Hit>);
        for &role in filter.roles() {
            let keys = self.space.tree(role).leaves(|node| {
                node.aabb().add_half_extents(girth).intersects_local_ray(path, nearest.get())
            });
            let pieces = keys.map(|key| self.space.piece(key)).filter(|it| self.passes(it, filter));
            for hit in pieces.filter_map(|piece| test(piece, reach)) {
                if best.is_none_or(|it| (hit.distance, hit.entity) < (it.distance, it.entity)) {
                    nearest.set(hit.distance);
                    best = Some(hit);
                }
            }
        }
        best
    }
}

pub(crate) fn touches(piece: &Piece, pose: &Pose, shape: &dyn Shape) -> bool {
    query::intersection_test(&piece.pose, &*piece.shape.0, pose, shape)
        .is_ok_and(|test| test.intersecting)
}
