//! Copies the space's solids and characters into rapier, for bodies to hit and to be made of.

use rapier3d::prelude::{
    ActiveHooks, CoefficientCombineRule, ColliderBuilder, ColliderHandle, Pose, RigidBodyBuilder,
    RigidBodyHandle, RigidBodyType, SharedShape,
};

use super::Dynamics;
use crate::space::{Placed, Role, Space};

/// A move this long in one tick is a jump, which strikes nothing on its way.
pub(crate) const LONGEST_GLIDE: f32 = 2.0;

pub(super) struct Obstacle {
    revision: u64,
    /// The index of the body that it is part of. With none, the carrier is its own.
    body: Option<usize>,
    carrier: RigidBodyHandle,
    /// In the body's space, or else in the world.
    pose: Pose,
    colliders: Vec<ColliderHandle>,
}

impl Dynamics {
    pub(super) fn follow_collider(&mut self, index: usize, space: &Space, has_jumped: bool) {
        let Some(placed) = space.at(index).filter(|it| it.traits.role != Role::Trigger) else {
            return self.remove_obstacle(index);
        };
        let body = placed.traits.owner.and_then(|it| self.bodies.get_key_value(&it.index()));
        let pose = body.map_or(placed.pose(), |(_, it)| it.place.pose.inv_mul(&placed.pose()));
        let body = body.map(|(&index, simulated)| (index, simulated.handle));
        let Some(old) = self.obstacles.get_mut(&index).filter(|old| {
            old.revision == placed.revision && old.body.map(|index| (index, old.carrier)) == body
        }) else {
            self.remove_obstacle(index);
            return self.add_obstacle(placed, space, body, pose);
        };

        let distance = old.pose.translation.distance(pose.translation);
        if let Some((body, _)) = body {
            // Its place in the body comes back from the world with rounding errors.
            let turn = old.pose.rotation.inverse() * pose.rotation;
            if distance < 1e-3 + 1e-6 * placed.place.pose.translation.length()
                && turn.xyz().length() < 1e-3
            {
                return;
            }
            for &collider in &old.colliders {
                self.physics.colliders[collider].set_position_wrt_parent(pose);
            }
            self.unweighed.insert(body);
        } else if old.pose == pose {
            return;
        } else {
            let carrier = &mut self.physics.bodies[old.carrier];
            carrier.set_body_type(RigidBodyType::KinematicPositionBased, true);
            match has_jumped || distance > LONGEST_GLIDE {
                true => carrier.set_position(pose, true),
                false => carrier.set_next_kinematic_position(pose),
            }
        }
        old.pose = pose;
        self.has_news = true;
    }

    fn add_obstacle(
        &mut self,
        placed: &Placed,
        space: &Space,
        body: Option<(usize, RigidBodyHandle)>,
        pose: Pose,
    ) {
        let index = placed.traits.entity.index();
        let (carrier, in_carrier) = match body {
            Some((body, handle)) => {
                self.unweighed.insert(body);
                (handle, pose)
            }
            None => {
                (self.physics.insert_body(RigidBodyBuilder::fixed().pose(pose)), Pose::IDENTITY)
            }
        };
        let hooks = match placed.layers.is_choosy() {
            true => ActiveHooks::FILTER_CONTACT_PAIRS,
            false => ActiveHooks::empty(),
        };
        let colliders = placed.pieces.iter().map(|&key| {
            let shape = match placed.traits.role {
                Role::Character => slimmed(placed),
                _ => space.piece(key).shape.clone(),
            };
            let collider = ColliderBuilder::new(shape)
                .position(in_carrier)
                .density(0.0)
                .friction(placed.traits.friction)
                .restitution(placed.traits.bounce)
                .restitution_combine_rule(CoefficientCombineRule::Max)
                .active_hooks(hooks)
                .user_data(index as u128);
            self.physics.insert_collider(collider, Some(carrier))
        });
        let (colliders, body) = (colliders.collect(), body.map(|(index, _)| index));
        let revision = placed.revision;
        self.obstacles.insert(index, Obstacle { revision, body, carrier, pose, colliders });
        self.has_news = true;
    }

    fn remove_obstacle(&mut self, index: usize) {
        let Some(old) = self.obstacles.remove(&index) else { return };
        match old.body {
            Some(body) => {
                old.colliders.iter().for_each(|&it| _ = self.physics.remove_collider(it));
                self.unweighed.insert(body);
            }
            None => _ = self.physics.remove_body(old.carrier),
        }
        self.has_news = true;
    }
}

/// To rapier a character is infinitely heavy. A little thinner, it does not drag or crush the body
/// that it stands on or leans against.
fn slimmed(character: &Placed) -> SharedShape {
    let half = character.traits.size / 2.0;
    SharedShape::capsule_y((half.y - half.x).max(1e-3), half.x * 0.9)
}
