//! Where an entity is, and whether it shows.

use dotglade_ecs::{Entity, World};
use dotglade_sim::{Hidden, Motion, WorldTransform, composed};
use glam::Affine3A;

fn with_ancestors(world: &World, entity: Entity) -> impl Iterator<Item = Entity> {
    std::iter::successors(Some(entity), |&entity| world.parent(entity))
}

/// As of the latest tick or frame. An entity newer than that is where its transforms put it.
pub(crate) fn place_of(world: &World, entity: Entity) -> Affine3A {
    match world.get::<WorldTransform>(entity) {
        Some(place) => place.affine(),
        None => composed(world, Some(entity)),
    }
}

/// Between two ticks, where this frame draws it.
pub(crate) fn drawn_place_of(world: &World, entity: Entity) -> Affine3A {
    let place = place_of(world, entity);
    world.resource::<Motion>().map_or(place, |motion| motion.drawn(entity.index(), place))
}

pub(crate) fn is_hidden(world: &World, entity: Entity) -> bool {
    with_ancestors(world, entity).any(|entity| world.get::<Hidden>(entity).is_some())
}
