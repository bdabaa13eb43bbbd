//! Reads an agent from the world, and writes back what changed.

use dotglade_collision::Character;
use dotglade_ecs::{Entity, World};
use dotglade_sim::{ComplaintLog, Transform};
use glam::{Affine3A, Quat, Vec2, Vec3, Vec3Swizzles};

use super::patience::Patience;
use super::walker::{Goal, Walker};
use crate::ground::{Build, is_in_range};
use crate::{Agent, AgentState};

/// From transforms and not `WorldTransform`, which lacks what the game did in this tick.
fn parent_space(world: &World, entity: Entity) -> Option<Affine3A> {
    std::iter::successors(world.parent(entity), |&entity| world.parent(entity))
        .filter_map(|entity| world.get::<Transform>(entity).map(Transform::to_affine))
        .reduce(|below, local| local * below)
}

fn position_of(world: &World, entity: Entity) -> Vec3 {
    let local = world.get::<Transform>(entity).map_or(Vec3::ZERO, |it| it.position);
    parent_space(world, entity).map_or(local, |space| space.transform_point3(local))
}

impl Walker {
    /// Returns whether it may do anything in this tick.
    pub fn read(&mut self, world: &World, complaints: &mut ComplaintLog) -> bool {
        let Some(agent) = world.get::<Agent>(self.entity) else { return false };
        let is_changed = *agent != self.agent;
        if is_changed {
            let fault;
            (self.agent, fault) = agent.within_ranges();
            if let Some(field) = fault {
                self.complain(complaints, format_args!("{field} is out of range, or not a number"));
            }
            let build = Build::of(&self.agent);
            if build != self.build {
                (self.build, self.spot, self.needs_route) = (build, None, true);
            }
        }
        self.is_character = world.get::<Character>(self.entity).is_some();
        let at = position_of(world, self.entity);
        let moved = at.distance(self.at);
        let is_in_place = moved < 1e-4 * at.abs().max_element().max(1.0).sqrt();
        if !is_in_place {
            (self.at, self.spot) = (at, None);
            if moved > self.agent.radius || moved.is_nan() {
                (self.aim, self.needs_route, self.patience) = (None, true, Patience::default());
            }
        }
        let had_goal = self.has_goal();
        self.read_goal(world);
        if self.has_goal() && !is_in_range(self.goal_point) {
            self.complain(complaints, format_args!("its goal is too far out, or not a number"));
        } else if self.is_off_the_ground && !self.is_character {
            let cause = "it has a goal, but stands on no collider with room for it";
            self.complain(complaints, format_args!("{cause}"));
        }
        let is_busy = had_goal || self.agent.is_shoved() || self.driven.is_some();
        is_busy || is_changed || !is_in_place || self.agent.velocity != Vec3::ZERO
    }

    fn complain(&mut self, complaints: &mut ComplaintLog, cause: std::fmt::Arguments) {
        if !std::mem::replace(&mut self.has_complained, true) {
            complaints.add(self.entity, "Agent", cause.to_string());
        }
    }

    fn read_goal(&mut self, world: &World) {
        if self.agent.target.is_some_and(|target| !world.contains(target)) {
            self.agent.stop();
        }
        self.reach = self.agent.arrival;
        if let Some(target) = self.agent.target {
            let radius = world.get::<Agent>(target).map_or(0.0, |it| it.radius.max(0.0));
            self.reach += self.agent.radius + radius;
            self.goal_point = position_of(world, target);
            self.set_goal(Some(Goal::Target(target)));
        } else if let Some(point) = self.agent.destination {
            self.goal_point = point;
            self.set_goal(Some(Goal::Point(point)));
        } else if self.agent.state == AgentState::Arrived {
            self.aim = None;
        } else {
            self.agent.stop();
            self.set_goal(None);
        }
        if self.has_goal() && self.agent.state == AgentState::Idle {
            self.agent.state = AgentState::Moving;
        }
    }

    /// `from` is where it was when it was read.
    pub fn write(&mut self, world: &mut World, from: Vec3, seconds: f32) {
        let is_moved = self.at != from && is_in_range(self.at);
        let step = if is_moved { (self.at - from).xz() } else { Vec2::ZERO };
        self.drive(world, (is_moved || self.is_walking()).then_some(step / seconds));
        self.write_transform(world, is_moved && !self.is_character, seconds);

        let progress = |it: &Agent| {
            (it.destination.is_some(), it.target, it.state, it.shove_seconds, it.velocity)
        };
        if world.get::<Agent>(self.entity).is_some_and(|it| progress(it) != progress(&self.agent))
            && let Some(agent) = world.get_mut::<Agent>(self.entity)
        {
            let Agent { destination, target, state, shove, shove_seconds, velocity, .. } =
                self.agent;
            *agent = Agent { destination, target, state, shove, shove_seconds, velocity, ..*agent };
        }
    }

    /// When it lets go it halts the character, unless the game has already taken over.
    fn drive(&mut self, world: &mut World, velocity: Option<Vec2>) {
        let last = std::mem::replace(&mut self.driven, velocity.filter(|_| self.is_character));
        let Some(now) = world.get::<Character>(self.entity).map(|it| it.velocity) else { return };
        if let Some(velocity) = velocity.or((last == Some(now.xz())).then_some(Vec2::ZERO))
            && let Some(character) = world.get_mut::<Character>(self.entity)
        {
            character.velocity = Vec3::new(velocity.x, now.y, velocity.y);
        }
    }

    fn write_transform(&self, world: &mut World, is_moved: bool, seconds: f32) {
        if !is_moved && self.facing.is_none() {
            return;
        }
        let old = world.get::<Transform>(self.entity).copied().unwrap_or_default();
        let to_local = parent_space(world, self.entity).map(|space| space.inverse());
        let mut new = old;
        if is_moved {
            new.position = to_local.map_or(self.at, |space| space.transform_point3(self.at));
        }
        if let Some(facing) = self.facing {
            let facing = Vec3::new(facing.x, 0.0, facing.y);
            let facing = to_local.map_or(facing, |space| space.transform_vector3(facing)).zx();
            let front = (old.rotation * Vec3::Z).zx();
            let most = self.agent.turn_speed.to_radians() * seconds;
            let angle = front.perp_dot(facing).atan2(front.dot(facing));
            if angle.abs() > 1e-3 && most > 0.0 {
                let turn = Quat::from_rotation_y(angle.clamp(-most, most));
                new.rotation = (turn * old.rotation).normalize();
            }
        }
        if new != old && new.position.is_finite() {
            match world.get_mut::<Transform>(self.entity) {
                Some(transform) => *transform = new,
                None => _ = world.insert(self.entity, new),
            }
        }
    }
}
