//! Steady movement and spin.

use dotglade_ecs::{
    ColumnPage, Component, Entity, Mut, PageEditor, With, Without, World, indices,
    with_best_instructions,
};
use glam::{Quat, Vec3, Vec3A};

use super::Transform;

/// Moves and turns the entity's `Transform` in every tick.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Velocity {
    /// Metres a second, in the parent's space.
    pub linear: Vec3,
    /// The axis of the spin, in the parent's space, times its speed in degrees a second.
    pub angular: Vec3,
}

/// The part of the steps so far that the position was too coarse to take. A kilometre out, an `f32`
/// counts in sixteenths of a millimetre, and without this a slow mover would stall or run fast.
#[derive(Component)]
#[component(runtime)]
struct Remainder(Vec3);

pub(super) fn apply(world: &mut World, seconds: f32) {
    let unplaced = world.query::<(With<Velocity>, Without<Transform>)>();
    for entity in unplaced.map(|(entity, _)| entity).collect::<Vec<_>>() {
        world.insert(entity, Transform::IDENTITY);
    }

    for entity in spin(world, seconds) {
        world.insert(entity, Remainder(Vec3::ZERO));
    }
    slide(world, seconds);
}

/// Returns the entities that have a linear velocity for the first time.
fn spin(world: &mut World, seconds: f32) -> Vec<Entity> {
    let (half_turn, mut starters) = (seconds.to_radians() / 2.0, Vec::new());
    world.edit_column::<Transform>(|world, mut transforms| {
        let remainders = world.column::<Remainder>();
        for (page, velocities) in world.column::<Velocity>().filled_pages() {
            let Some(mut transforms) = transforms.page(page) else { continue };
            let sliding = with_best_instructions(
                #[inline(always)]
                || spin_page(&velocities, &mut transforms, half_turn),
            );
            let starting = sliding & !remainders.page(page).occupied();
            starters.extend(indices(page, starting).filter_map(|index| world.entity_at(index)));
        }
    });
    starters
}

/// Returns the slots that have a linear velocity.
#[inline(always)]
fn spin_page(
    velocities: &ColumnPage<Velocity>,
    transforms: &mut PageEditor<Transform>,
    half_turn: f32,
) -> u64 {
    let (mut turned, mut sliding) = (0, 0);
    for slot in indices(0, velocities.occupied()) {
        let (Some(velocity), Some(transform)) = (velocities.get(slot), transforms.get_mut(slot))
        else {
            continue;
        };
        sliding |= u64::from(Vec3A::from(velocity.linear) != Vec3A::ZERO) << slot;
        let angular = Vec3A::from(velocity.angular);
        if angular != Vec3A::ZERO {
            // Normalising first stops the drift just as well, and need not wait for the turn.
            let from = normalize(transform.rotation);
            transform.rotation = rotation_by_half(angular * half_turn) * from;
            turned |= 1 << slot;
        }
    }
    transforms.stamp(turned);
    sliding
}

fn slide(world: &mut World, seconds: f32) {
    for (_, (velocity, mut transform, remainder)) in
        world.query_mut::<(&Velocity, Mut<Transform>, &mut Remainder)>()
    {
        if velocity.linear != Vec3::ZERO {
            *remainder = advance(&mut transform.position, velocity.linear * seconds + remainder.0);
        }
    }
}

#[inline]
fn advance(position: &mut Vec3, step: Vec3) -> Remainder {
    let from = *position;
    *position += step;
    let left = step - (*position - from);
    // One bad step must not spoil the position again after the game has put it right.
    Remainder(if left.is_finite() { left } else { Vec3::ZERO })
}

/// One step of Newton's method is exact in `f32` this close to unit length, and much quicker.
#[inline(always)]
fn normalize(rotation: Quat) -> Quat {
    let excess = rotation.length_squared() - 1.0;
    if excess.abs() < 1e-4 { rotation * (1.0 - excess / 2.0) } else { rotation.normalize() }
}

/// The rotation about `half`, by twice its length in radians.
#[inline(always)]
fn rotation_by_half(half: Vec3A) -> Quat {
    let square = half.length_squared();
    if square > 0.04 {
        return Quat::from_scaled_axis((half * 2.0).into());
    }
    // Up to 23 degrees a tick these series are exact in `f32`, and need no root or sine.
    let sine_over_angle = 1.0 + square * (-1.0 / 6.0 + square * (1.0 / 120.0));
    let cosine = 1.0 + square * (-0.5 + square * (1.0 / 24.0 - square * (1.0 / 720.0)));
    Quat::from_vec4((half * sine_over_angle).extend(cosine))
}
