//! Moves the characters that have anything to do.

mod stride;
mod surroundings;

use dotglade_ecs::{Entity, Stamp, World};
use dotglade_sim::{Player, Transform, Velocity, composed};
use glam::{Affine3A, Vec3};
use rustc_hash::FxHashMap;

use crate::components::Progress;
use crate::dynamics::LONGEST_GLIDE;
use crate::place::Place;
use crate::space::{Role, Space};
use crate::{Body, Character};
use stride::Strider;
use surroundings::{Part, Surroundings, Touch};

const FASTEST_FALL: f32 = 55.0;
/// How fast characters that overlap move apart.
const SPREADING_SPEED: f32 = 2.0;
/// More than sprinting multiplies a `Player`'s speed by.
const MOST_HASTE: f32 = 2.0;

/// How a character's latest tick left it.
#[derive(Clone, Copy)]
struct Walker {
    entity: Entity,
    /// The position in its `Transform`.
    local: Vec3,
    feet: Vec3,
    /// What it stood on, and where that was.
    ride: Option<(Entity, Affine3A)>,
}

#[derive(Default)]
pub(crate) struct Walkers {
    /// By entity index.
    walkers: FxHashMap<usize, Walker>,
    seen: Stamp,
    gravity: f32,
    indices: Vec<usize>,
    disturbed: Vec<usize>,
    parts: Vec<Part>,
    pub moves: u64,
}

/// What is asked of a character in one tick.
struct Errand {
    from: Vec3,
    motion: Vec3,
    /// Its `Player` is steered upward.
    is_rising: bool,
    /// It is new, or the game has put it elsewhere.
    is_placed: bool,
}

impl Walkers {
    /// `gravity` is the pull downward.
    pub fn tick(&mut self, world: &mut World, space: &mut Space, gravity: f32, seconds: f32) {
        let characters = world.column::<Character>();
        for index in characters.touched_since(self.seen).filter(|&it| characters.get(it).is_none())
        {
            self.walkers.remove(&index);
        }
        if std::mem::replace(&mut self.gravity, gravity) != gravity {
            characters.iter().for_each(|(index, _)| _ = space.news.disturbed.insert(index));
        }
        self.seen = world.checkpoint();
        space.news.disturbed.take(&mut self.disturbed);
        self.disturbed.iter().for_each(|&index| _ = space.news.stirred.insert(index));
        space.news.stirred.take(&mut self.indices);
        for at in 0..self.indices.len() {
            let placed = space.at(self.indices[at]).filter(|it| it.traits.role == Role::Character);
            if let Some(entity) = placed.map(|placed| placed.traits.entity) {
                self.walk(entity, world, space, seconds);
            }
        }
    }

    /// Gives `None` only if the entity is no longer a character.
    fn walk(
        &mut self,
        entity: Entity,
        world: &mut World,
        space: &mut Space,
        seconds: f32,
    ) -> Option<()> {
        let (index, character) = (entity.index(), world.get::<Character>(entity)?);
        let last = self.walkers.get(&index).filter(|it| it.entity == entity).copied();
        let parent = composed(world, world.parent(entity));
        let local = world.get::<Transform>(entity).map_or(Vec3::ZERO, |it| it.position);
        let mut errand = errand(last, local, &parent, world, seconds);
        errand.motion += character.velocity * seconds;

        let pull = self.gravity * character.gravity_scale;
        let ride = last.and_then(|last| last.ride).filter(|_| !errand.is_placed);
        let mut speed = character.vertical_speed;
        if character.progress.wants_to_jump || (errand.is_rising && ride.is_some()) {
            speed = speed.max((2.0 * pull * character.jump_height).sqrt());
        }
        let mut motion = if pull > 0.0 { errand.motion.with_y(0.0) } else { errand.motion };
        let is_disturbed = errand.is_placed || self.disturbed.binary_search(&index).is_ok();
        let is_held = speed == 0.0 && (ride.is_some() || pull == 0.0);
        let is_idle = is_held && motion == Vec3::ZERO && !is_disturbed;

        let mut strider = Strider {
            around: Surroundings {
                space,
                own: space.of(entity)?,
                parts: &mut self.parts,
                radius: character.radius,
                height: character.full_height(),
            },
            step_height: character.step_height,
            flattest_wall: (character.max_slope + 0.1).to_radians().cos(),
            feet: ride.map_or(errand.from, |ride| carried(errand.from, ride, space)),
            ground: ride.map(|(ground, _)| ground),
            has_hit_ceiling: false,
            obstacle: None,
        };
        let start = strider.feet;
        if !is_idle {
            self.moves += 1;
            if is_disturbed {
                strider.come_free();
            }
            let speed_after = (speed - pull * seconds).max(-FASTEST_FALL);
            motion.y += if pull > 0.0 { (speed + speed_after) / 2.0 * seconds } else { 0.0 };
            let is_walking = pull > 0.0 && speed <= 0.0;
            strider.go(motion, is_walking, SPREADING_SPEED * seconds);
            if pull > 0.0 && speed_after > 0.0 {
                strider.ground = None;
            }
            let is_stopped = strider.ground.is_some() || pull == 0.0;
            speed = if is_stopped { 0.0 } else { speed_after };
            speed = if strider.has_hit_ceiling { speed.min(0.0) } else { speed };
        }
        let Strider { mut feet, ground, obstacle, .. } = strider;
        // Rounding alone must not keep it from coming to rest.
        if errand.motion == Vec3::ZERO && ground.is_some() && feet.abs_diff_eq(start, 2e-4) {
            feet = start;
        }

        let progress =
            Progress { ground, velocity: (feet - start) / seconds, wants_to_jump: false };
        let impulse = character.strength * seconds;
        if (progress, speed) != (character.progress, character.vertical_speed) {
            let character = world.get_mut::<Character>(entity)?;
            (character.progress, character.vertical_speed) = (progress, speed);
        }
        if let Some(obstacle) = obstacle {
            shove(obstacle, motion / seconds, impulse, world, space);
        }
        let local = set_feet(entity, feet, local, &parent, world);
        let feet = parent.transform_point3(local);
        if let Ok(place) = Place::new(Affine3A::from_translation(feet)) {
            space.move_to(index, place);
        }
        let ride = ground.and_then(|ground| Some((ground, space.of(ground)?.place.affine)));
        self.walkers.insert(index, Walker { entity, local, feet, ride });
        if motion.with_y(0.0) != Vec3::ZERO || (!is_idle && errand.motion != Vec3::ZERO) {
            space.news.stirred.insert(index);
        } else if progress.velocity != Vec3::ZERO {
            // It may be only part of the way out of something.
            space.news.disturbed.insert(index);
        }
        Some(())
    }
}

/// `Player` and `Velocity` write the `Transform`, as a game does to teleport. A change that is no
/// more than they can have made is taken back, and walked instead.
fn errand(
    last: Option<Walker>,
    local: Vec3,
    parent: &Affine3A,
    world: &World,
    seconds: f32,
) -> Errand {
    let feet = parent.transform_point3(local);
    let placed = Errand { from: feet, motion: Vec3::ZERO, is_rising: false, is_placed: true };
    let Some(last) = last else { return placed };
    let drift = world.get::<Velocity>(last.entity).map_or(Vec3::ZERO, |it| it.linear);
    let drift = parent.transform_vector3(drift * seconds);
    let pace = world.get::<Player>(last.entity).map_or(0.0, |it| it.speed.abs() * MOST_HASTE);
    let from = parent.transform_point3(last.local);
    let (motion, rounding) = (feet - from, 1e-6 * (1.0 + feet.length()));
    let is_steered = pace > 0.0 || drift != Vec3::ZERO;
    if local != last.local && !(is_steered && motion.distance(drift) <= pace * seconds + rounding) {
        return placed;
    }
    let is_rising = pace > 0.0 && local != last.local && motion.y - drift.y > rounding;
    Errand { from, motion, is_rising, is_placed: from != last.feet }
}

/// Where the ground has taken feet that stood on it.
fn carried(feet: Vec3, (ground, before): (Entity, Affine3A), space: &Space) -> Vec3 {
    let now = space.of(ground).map(|placed| placed.place.affine).filter(|&now| now != before);
    let carried = now.map(|now| now.transform_point3(before.inverse().transform_point3(feet)));
    carried.filter(|carried| carried.distance(feet) <= LONGEST_GLIDE).unwrap_or(feet)
}

/// Brings a body that is in the way up to the character's pace, as far as `impulse` can.
fn shove(touch: Touch, velocity: Vec3, impulse: f32, world: &mut World, space: &Space) {
    let Some(owner) = space.of(touch.entity).and_then(|placed| placed.traits.owner) else { return };
    let Some(mut body) = world.get::<Body>(owner).copied() else { return };
    let way = -touch.normal.with_y(0.0).normalize_or_zero();
    let wanted = (velocity - body.velocity).dot(way) * body.mass;
    if velocity.dot(way) > 0.0 && wanted > 0.0 && impulse > 0.0 {
        body.push(way * wanted.min(impulse));
        world.insert(owner, body);
    }
}

/// Returns the position that is then in the entity's `Transform`.
fn set_feet(entity: Entity, feet: Vec3, local: Vec3, parent: &Affine3A, world: &mut World) -> Vec3 {
    let position = parent.inverse().transform_point3(feet);
    if parent.transform_point3(local) == feet || !position.is_finite() {
        return local;
    }
    let transform = world.get::<Transform>(entity).copied().unwrap_or_default();
    world.insert(entity, transform.with_position(position));
    position
}
