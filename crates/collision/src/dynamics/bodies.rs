//! Carries each `Body` into rapier, and its motion back out.

use dotglade_ecs::{Entity, World};
use dotglade_sim::{ComplaintLog, Player, Transform, Velocity, composed};
use glam::{Affine3A, Mat3, Vec3};
use rapier3d::prelude::{MassProperties, RigidBodyBuilder, RigidBodyHandle};

use super::Dynamics;
use crate::place::{Place, rotation_of, with_ancestors};
use crate::{Body, Character, Collider};

pub(super) struct Simulated {
    entity: Entity,
    pub handle: RigidBodyHandle,
    /// As rapier knows them. Any difference in the world is the game's doing.
    pub place: Place,
    body: Body,
}

impl Dynamics {
    pub(super) fn follow_body(&mut self, index: usize, world: &World, said: &mut ComplaintLog) {
        let now = world.entity_at(index).zip(world.column::<Body>().get(index));
        let now = now.and_then(|(entity, &body)| match place_of(entity, &body, world) {
            Ok(place) => Some((entity, body, place)),
            Err(cause) => {
                said.add(entity, "Body", cause);
                None
            }
        });
        let is_other = |old: &Simulated| now.is_none_or(|(entity, ..)| entity != old.entity);
        if self.bodies.get(&index).is_some_and(is_other)
            && let Some(old) = self.bodies.remove(&index)
        {
            self.physics.remove_body(old.handle);
            self.has_news = true;
        }
        let Some((entity, body, place)) = now else { return };
        let old = self.bodies.get(&index).map(|old| (old.handle, old.body, old.place.affine));
        if old.is_some_and(|(_, was, at)| was == body && at == place.affine) {
            return;
        }
        let handle = old.map(|(handle, ..)| handle).unwrap_or_else(|| {
            let mut parts = world.descendants(entity).chain([entity]);
            if !parts.any(|part| world.get::<Collider>(part).is_some()) {
                let cause = "it falls through everything: it needs a Collider, on it or under it";
                said.add(entity, "Body", cause.into());
            }
            let new = RigidBodyBuilder::dynamic().ccd_enabled(true).user_data(index as u128);
            self.physics.insert_body(new)
        });
        let simulated = &mut self.physics.bodies[handle];
        if old.is_none_or(|(.., at)| at != place.affine) {
            simulated.set_position(place.pose, true);
        }
        simulated.set_gravity_scale(body.gravity_scale, true);
        simulated.set_linear_damping(body.damping);
        simulated.set_angular_damping(body.spin_damping);
        simulated.lock_rotations(body.upright, true);
        simulated.set_linvel(body.velocity, true);
        simulated.set_angvel(body.spin.map(f32::to_radians), true);
        simulated.wake_up(true);
        if old.is_none_or(|(_, was, _)| was.mass != body.mass) {
            self.unweighed.insert(index);
        }
        self.bodies.insert(index, Simulated { entity, handle, place, body });
        self.awake.insert(index);
    }

    /// Shares a body's mass among its colliders, by their volume.
    pub(super) fn weigh(&mut self, index: usize) {
        let Some(Simulated { handle, body, .. }) = self.bodies.get(&index) else { return };
        let (simulated, colliders) =
            (&mut self.physics.bodies[*handle], &mut self.physics.colliders);
        let volume: f32 = simulated.colliders().iter().map(|&it| colliders[it].volume()).sum();
        let spare = if volume.is_normal() { 0.0 } else { body.mass };
        for &collider in simulated.colliders() {
            colliders[collider].set_density(if spare > 0.0 { 0.0 } else { body.mass / volume });
        }
        let spare = MassProperties::new(Vec3::ZERO, spare, Vec3::splat(spare));
        simulated.set_additional_mass_properties(spare, true);
        simulated.recompute_mass_properties_from_colliders(colliders);
    }

    /// Turns the impulses at points into spin, now that the centre of mass is known.
    pub(super) fn twist(&mut self, index: usize, world: &mut World) {
        let Some(own) = self.bodies.get_mut(&index) else { return };
        let [impulse, moment] = std::mem::take(&mut own.body.off_center);
        if [impulse, moment] == [Vec3::ZERO; 2] {
            return;
        }
        let simulated = &mut self.physics.bodies[own.handle];
        let torque = moment - simulated.center_of_mass().cross(impulse);
        if torque.length_squared().is_finite() {
            simulated.apply_torque_impulse(torque, true);
        }
        world.insert(own.entity, own.body);
    }

    pub(super) fn write_back(&mut self, indices: &mut Vec<usize>, world: &mut World) {
        // A body under another stays where it is in the world when that one moves.
        for at in 0..indices.len() {
            let Some(own) = self.bodies.get(&indices[at]) else { continue };
            let is_body = |it: &Entity| self.bodies.contains_key(&it.index());
            indices.extend(world.descendants(own.entity).filter(is_body).map(Entity::index));
        }
        let depth = |index| with_ancestors(world, world.entity_at(index)).count();
        indices.sort_unstable_by_key(|&index| (depth(index), index));
        indices.dedup();
        for &index in indices.iter() {
            let Some(own) = self.bodies.get_mut(&index) else { continue };
            let simulated = &self.physics.bodies[own.handle];
            let pose = simulated.position();
            let matrix = Mat3::from_quat(pose.rotation) * own.place.stretch;
            move_to(world, own.entity, Affine3A::from_mat3_translation(matrix, pose.translation));
            own.place.affine = composed(world, Some(own.entity));
            own.place.pose = *pose;
            own.body.velocity = simulated.linvel();
            own.body.spin = simulated.angvel().map(f32::to_degrees);
            own.body.is_asleep = simulated.is_sleeping();
            world.insert(own.entity, own.body);
            if !own.body.is_asleep {
                self.awake.insert(index);
            }
        }
    }
}

fn place_of(entity: Entity, body: &Body, world: &World) -> Result<Place, String> {
    body.check()?;
    if world.get::<Character>(entity).is_some() {
        return Err("a Character moves by its own rules, and cannot be a Body too".into());
    }
    if world.get::<Velocity>(entity).is_some() || world.get::<Player>(entity).is_some() {
        return Err("a Velocity or Player would fight it. Set its own velocity and spin".into());
    }
    Place::new(composed(world, Some(entity)))
}

fn move_to(world: &mut World, entity: Entity, place: Affine3A) {
    let local = composed(world, world.parent(entity)).inverse() * place;
    let old = world.get::<Transform>(entity).copied().unwrap_or_default();
    let rotation = rotation_of(Mat3::from(local.matrix3) * Mat3::from_diagonal(old.scale.recip()));
    let new = Transform { position: local.translation.into(), rotation, ..old };
    if new != old && new.position.is_finite() && rotation.is_finite() {
        world.insert(entity, new);
    }
}
