//! Moves the entities that have a `Player`.

use dotglade_ecs::{Entity, World};
use dotglade_sim::{Camera, LookAt, Player, Time, Transform, composed};
use glam::{Affine3A, Vec2, Vec3};

use crate::Input;

const SPRINT_FACTOR: f32 = 1.75;
/// The cosine of how far the stick may wander and still mean the same way: about 25 degrees.
const SAME_WAY: f32 = 0.9;

#[derive(Default)]
struct Steering {
    course: Option<Course>,
    /// Kept for its memory.
    steps: Vec<(Entity, Vec3)>,
}

/// A camera that stands still and turns to watch would bend every walk into a circle round it, and
/// trap whoever walks toward it. So its heading is kept while the player goes the same way.
#[derive(Clone, Copy)]
struct Course {
    eye: Vec3,
    way: Vec2,
    right: Vec3,
}

/// Moves each [`Player`] for one tick, by `move`, `rise` and `sprint`. Forward is up the screen.
pub fn move_players(world: &mut World, input: &Input) {
    if world.column::<Player>().is_empty() {
        return;
    }
    if world.resource::<Steering>().is_none() {
        world.insert_resource(Steering::default());
    }
    let mut steering = world.resource_mut::<Steering>().map(std::mem::take).unwrap_or_default();
    steering.step(world, input);
    if let Some(kept) = world.resource_mut::<Steering>() {
        *kept = steering;
    }
}

impl Steering {
    fn step(&mut self, world: &mut World, input: &Input) {
        let (walk, rise) = (input.axis2("move"), input.axis("rise"));
        let kept = self.course.take();
        if walk == Vec2::ZERO && rise == 0.0 {
            return;
        }
        let camera = world.query::<&Camera>().find(|(_, camera)| camera.active);
        let camera = camera.map(|(entity, _)| entity);
        let pose = composed(world, camera);
        let (eye, way) = (pose.translation.into(), walk.normalize_or_zero());
        let is_watching = camera.is_some_and(|camera| world.get::<LookAt>(camera).is_some());
        let course = kept
            .filter(|kept| is_watching && kept.eye == eye && kept.way.dot(way) > SAME_WAY)
            .unwrap_or(Course { eye, way, right: right_on_ground(pose) });
        self.course = Some(course);

        let forward = Vec3::Y.cross(course.right);
        let wish =
            (course.right * walk.x + forward * walk.y + Vec3::Y * rise).clamp_length_max(1.0);
        let pace = if input.held("sprint") { SPRINT_FACTOR } else { 1.0 };
        let stride = wish * pace * world.resource::<Time>().map_or(0.0, Time::delta);
        self.steps.extend(world.query::<&Player>().map(|(entity, player)| {
            let to_parent = composed(world, world.parent(entity)).matrix3.inverse();
            (entity, to_parent * (stride * player.speed))
        }));
        let is_step = |(_, step): &(Entity, Vec3)| step.is_finite() && *step != Vec3::ZERO;
        for (entity, step) in self.steps.drain(..).filter(is_step) {
            match world.get_mut::<Transform>(entity) {
                Some(transform) => transform.position += step,
                None => _ = world.insert(entity, Transform::IDENTITY.with_position(step)),
            }
        }
    }
}

/// The camera's right is level however far it pitches, even straight down. Only one that lies on
/// its side needs its forward instead.
fn right_on_ground(camera: Affine3A) -> Vec3 {
    let right = camera.transform_vector3(Vec3::X).normalize_or_zero().with_y(0.0);
    if right.length() > 0.01 {
        return right.normalize();
    }
    camera.transform_vector3(Vec3::NEG_Z).cross(Vec3::Y).normalize_or(Vec3::X)
}
