//! Components that steer an entity.

use dotglade_ecs::{Component, Entity, World};
use glam::Affine3A;

use crate::Transform;

/// Keeps the entity's -Z pointing at another entity.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct LookAt {
    /// What to look at.
    pub target: Option<Entity>,
}

impl LookAt {
    /// Looks at `target`.
    pub const fn new(target: Entity) -> Self {
        Self { target: Some(target) }
    }
}

/// Marks an entity that the player steers.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Player {
    /// How fast it moves, in units a second.
    pub speed: f32,
}

impl Default for Player {
    fn default() -> Self {
        Self { speed: 4.0 }
    }
}

setters!(Player { with_speed => speed: f32 });

/// Turns each entity that has a [`LookAt`] toward its target.
pub fn aim_look_ats(world: &mut World) {
    let aimed: Vec<_> = world
        .query::<&LookAt>()
        .filter_map(|(entity, look)| {
            let target = look.target.filter(|&target| world.contains(target))?;
            let to_parent = composed(world, world.parent(entity)).inverse();
            let point =
                to_parent.transform_point3(composed(world, Some(target)).translation.into());
            let current = world.get::<Transform>(entity).copied().unwrap_or_default();
            let turned = current.looking_at(point);
            (turned != current && turned.rotation.is_finite()).then_some((entity, turned))
        })
        .collect();
    for (entity, turned) in aimed {
        world.insert(entity, turned);
    }
}

/// An entity's place in the world from the local transforms, which are a tick ahead of
/// `WorldTransform` while systems run.
pub fn composed(world: &World, entity: Option<Entity>) -> Affine3A {
    std::iter::successors(entity, |&entity| world.parent(entity))
        .filter_map(|entity| world.get::<Transform>(entity))
        .fold(Affine3A::IDENTITY, |inner, outer| outer.to_affine() * inner)
}
