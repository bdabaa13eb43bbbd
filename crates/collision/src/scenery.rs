//! What pathfinding asks of the colliders that are no trigger, body or character.

use dotglade_assets::Aabb;
use dotglade_ecs::Entity;
use glam::Vec3;
use rapier3d::parry::bounding_volume::Aabb as Bounds;

use crate::Collision;
use crate::components::LARGEST;
use crate::space::Role;
use crate::triangles::Triangles;

/// More regions than this are made one.
const MOST_REGIONS: usize = 1024;

#[derive(Default)]
pub(crate) struct ChangedScenery(Vec<Aabb>);

impl ChangedScenery {
    pub fn add(&mut self, bounds: &Bounds) {
        let mut region = Aabb { min: bounds.mins, max: bounds.maxs };
        if self.0.len() == MOST_REGIONS {
            region = self.0.drain(..).fold(region, |all, one| all.union(&one));
        }
        if self.0.last() != Some(&region) {
            self.0.push(region);
        }
    }
}

impl Collision {
    /// Appends the bounds, old and new, of the scenery that has come, moved or gone since the last
    /// call.
    #[doc(hidden)]
    pub fn take_changed_scenery(&mut self, regions: &mut Vec<Aabb>) {
        regions.append(&mut self.space.news.scenery.0);
    }

    /// Gives the scenery's triangles in the world, counter-clockwise from outside, in the order of
    /// their entities: all those of a convex shape whose bounds touch `region`, and those of a mesh
    /// that are near it.
    #[doc(hidden)]
    pub fn scenery_triangles(&self, region: Aabb, each: &mut dyn FnMut(Entity, [Vec3; 3])) {
        if region.is_empty() {
            return;
        }
        let all = Vec3::splat(4.0 * LARGEST);
        let region = Bounds::new(region.min.max(-all), region.max.min(all));
        let near = self.space.near(Role::Solid, &region).map(|key| self.space.piece(key));
        let mut pieces: Vec<_> = near.filter(|it| self.space.holder(it).is_scenery()).collect();
        pieces.sort_by_key(|it| (it.entity, it.bounds.mins.to_array().map(f32::to_bits)));
        for piece in pieces {
            let mut give =
                |corners: [Vec3; 3]| each(piece.entity, corners.map(|at| piece.pose * at));
            let Some(mesh) = piece.shape.as_trimesh() else {
                Triangles::of_convex(&*piece.shape.0).iter().for_each(give);
                continue;
            };
            let local = region.transform_by(&piece.pose.inverse());
            for triangle in mesh.bvh().intersect_aabb(&local).map(|index| mesh.triangle(index)) {
                give([triangle.a, triangle.b, triangle.c]);
            }
        }
    }
}
