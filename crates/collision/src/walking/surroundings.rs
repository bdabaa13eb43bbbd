//! The convex things near a character, and how its capsule meets each.

use dotglade_ecs::Entity;
use glam::Vec3;
use rapier3d::math::Pose;
use rapier3d::parry::bounding_volume::{Aabb, BoundingVolume};
use rapier3d::parry::query::{self, Ray};
use rapier3d::parry::shape::{Segment, Shape, Triangle};

use crate::space::{Placed, Role, Space};

/// How deep a capsule may be in something and still count as touching it.
pub(super) const SLOP: f32 = 2e-3;

pub(super) struct Part {
    piece: u32,
    /// One of the piece's, in the world. `None` stands for the whole of a convex piece.
    triangle: Option<Triangle>,
    /// The triangle's outward normal, or zero.
    normal: Vec3,
    bounds: Aabb,
}

impl Part {
    /// The rim of such a wall is also the rim of the top that joins it.
    fn is_sheer(&self) -> bool {
        self.triangle.is_some() && self.normal.y.abs() < 0.02
    }

    /// A quick test that rules out most parts, for an upright capsule whose axis goes `half` each
    /// way from `middle`.
    fn may_touch(&self, middle: Vec3, half: f32, radius: f32) -> bool {
        let outside = (self.bounds.mins - middle).max(middle - self.bounds.maxs) - Vec3::Y * half;
        outside.max(Vec3::ZERO).length_squared() <= radius * radius
            && self.triangle.is_none_or(|triangle| {
                self.normal.dot(middle - triangle.a).abs() <= radius + half * self.normal.y.abs()
            })
    }
}

/// Where a capsule touches a part.
#[derive(Clone, Copy)]
pub(super) struct Touch {
    pub entity: Entity,
    pub point: Vec3,
    /// From the part to the capsule.
    pub normal: Vec3,
}

pub(super) struct Surroundings<'a> {
    pub space: &'a Space,
    pub own: &'a Placed,
    pub parts: &'a mut Vec<Part>,
    pub radius: f32,
    pub height: f32,
}

impl Surroundings<'_> {
    /// Collects all that the capsule could touch within `reach` of where it is.
    pub fn gather(&mut self, feet: Vec3, reach: Vec3) {
        let bounds = self.bounds_at(feet).add_half_extents(reach);
        self.parts.clear();
        for key in self.space.near(Role::Solid, &bounds) {
            let piece = self.space.piece(key);
            if !self.own.meets(self.space.holder(piece)) {
                continue;
            }
            let Some(mesh) = piece.shape.as_trimesh() else {
                self.parts.push(Part {
                    piece: key,
                    triangle: None,
                    normal: Vec3::ZERO,
                    bounds: piece.bounds,
                });
                continue;
            };
            let local = bounds.transform_by(&piece.pose.inverse());
            self.parts.extend(mesh.bvh().intersect_aabb(&local).map(|index| {
                let triangle = mesh.triangle(index).transformed(&piece.pose);
                let normal = triangle.scaled_normal().normalize_or_zero();
                Part { piece: key, triangle: Some(triangle), normal, bounds: triangle.local_aabb() }
            }));
        }
    }

    pub fn bounds_at(&self, feet: Vec3) -> Aabb {
        let side = Vec3::new(self.radius, 0.0, self.radius);
        Aabb::new(feet - side, feet + side.with_y(self.height))
    }

    fn shape<'a>(&'a self, part: &'a Part) -> (&'a Pose, &'a dyn Shape) {
        let piece = self.space.piece(part.piece);
        part.triangle.as_ref().map_or((&piece.pose, &*piece.shape.0), |it| (&Pose::IDENTITY, it))
    }

    /// The highest that the feet come to rest, lowered from `feet` to `lowest`, on a part that
    /// `can_stand` accepts.
    pub fn highest_rest(
        &self,
        feet: Vec3,
        lowest: f32,
        can_stand: impl Fn(&Touch) -> bool,
    ) -> Option<(f32, Touch)> {
        let side = Vec3::new(self.radius, 0.0, self.radius);
        let column = Aabb::new((feet - side).with_y(lowest), feet + side.with_y(self.radius));
        let mut best: Option<(f32, Touch)> = None;
        for part in self.parts.iter().filter(|it| !it.is_sheer() && it.bounds.intersects(&column)) {
            let lowest = best.map_or(lowest, |(height, _)| height);
            if best.is_some() && part.bounds.maxs.y <= lowest {
                continue;
            }
            best = self.rest_on(part, feet, lowest).filter(|(_, it)| can_stand(it)).or(best);
        }
        best
    }

    /// Lowers the ball at the capsule's foot by Newton's method, which cannot overshoot a convex
    /// part and is exact in one step on a face.
    fn rest_on(&self, part: &Part, feet: Vec3, lowest: f32) -> Option<(f32, Touch)> {
        let (pose, shape) = self.shape(part);
        let mut center = feet + Vec3::Y * self.radius;
        for round in 0..16 {
            let point = shape.project_point(pose, center, true).point;
            let (normal, distance) = (center - point).normalize_and_length();
            let gap = distance - self.radius;
            if normal.y < 0.01 || (round == 0 && gap < -SLOP) {
                return None;
            }
            if gap < 1e-4 || round == 15 {
                let height = point.y + self.radius * (normal.y - 1.0);
                let entity = self.space.piece(part.piece).entity;
                return (height >= lowest).then_some((height, Touch { entity, point, normal }));
            }
            center.y -= gap / normal.y;
            if center.y - self.radius < lowest - SLOP {
                return None;
            }
        }
        None
    }

    /// The part that the capsule is deepest in, and how deep.
    pub fn deepest(&self, feet: Vec3) -> Option<(f32, Touch)> {
        let half = (self.height / 2.0 - self.radius).max(1e-4);
        let axis = Segment::new(Vec3::NEG_Y * half, Vec3::Y * half);
        let middle = Pose::from_translation(feet + Vec3::Y * self.height / 2.0);
        let near = self
            .parts
            .iter()
            .filter(|it| it.may_touch(middle.translation, half, self.radius - SLOP));
        let touches = near.filter_map(|part| {
            let (pose, shape) = self.shape(part);
            let contact = query::contact(&middle, &axis, pose, shape, self.radius).ok()??;
            let entity = self.space.piece(part.piece).entity;
            let touch = Touch { entity, point: contact.point2, normal: -contact.normal1 };
            Some((self.radius - contact.dist, touch))
        });
        let touches =
            touches.filter(|(depth, touch)| *depth > SLOP && touch.normal.is_normalized());
        touches.max_by(|one, other| one.0.total_cmp(&other.0))
    }

    /// The height of the first surface under a point, down to `lowest`, and the Y of its outward
    /// normal. That is 0 if the point is inside something.
    pub fn surface_under(&self, point: Vec3, lowest: f32) -> Option<(f32, f32)> {
        let (ray, line) = (Ray::new(point, Vec3::NEG_Y), Aabb::new(point.with_y(lowest), point));
        let near = self.parts.iter().filter(|part| part.bounds.intersects(&line));
        let hits = near.filter_map(|part| {
            let (pose, shape) = self.shape(part);
            let hit = shape.cast_ray_and_get_normal(pose, &ray, point.y - lowest, true)?;
            let normal = if part.triangle.is_some() { part.normal } else { hit.normal };
            let is_inside = part.triangle.is_none() && hit.time_of_impact == 0.0;
            Some((point.y - hit.time_of_impact, if is_inside { 0.0 } else { normal.y }))
        });
        hits.max_by(|one, other| one.0.total_cmp(&other.0))
    }
}
