//! Where entities are, and how much room their bodies take.

use dotglade_assets::{Aabb, Assets, ModelAsset};
use dotglade_ecs::{Entity, World};
use dotglade_outdoors::{Terrain, Tree, TreeKind};
use dotglade_sim::{Billboard, Hidden, Model, Shape, ShapeKind, WorldTransform};
use glam::{Affine3A, Vec3};

pub(super) fn place_of(world: &World, entity: Entity) -> Affine3A {
    world.get::<WorldTransform>(entity).map_or(Affine3A::IDENTITY, WorldTransform::affine)
}

/// An entity and then its ancestors.
pub(super) fn lineage(world: &World, entity: Entity) -> impl Iterator<Item = Entity> {
    std::iter::successors(Some(entity), |&entity| world.parent(entity))
}

/// An entity and then its descendants.
pub(super) fn family(world: &World, entity: Entity) -> impl Iterator<Item = Entity> {
    std::iter::once(entity).chain(world.descendants(entity))
}

pub(super) fn is_hidden(world: &World, entity: Entity) -> bool {
    lineage(world, entity).any(|entity| world.get::<Hidden>(entity).is_some())
}

/// Whether the entity itself is drawn, so that it can be clicked.
pub(super) fn has_body(world: &World, entity: Entity) -> bool {
    world.get::<Shape>(entity).is_some()
        || world.get::<Model>(entity).is_some()
        || world.get::<Terrain>(entity).is_some()
        || world.get::<Tree>(entity).is_some()
        || world.get::<Billboard>(entity).is_some()
}

/// The box, in the world, around the bodies of an entity and its descendants.
pub(super) fn bounds_of(world: &World, assets: &mut Assets, entity: Entity) -> Aabb {
    family(world, entity).fold(Aabb::EMPTY, |all, entity| {
        all.union(&own_bounds(world, assets, entity).transformed(&place_of(world, entity)))
    })
}

/// In the entity's own space. A terrain's body is that of its chunks, which are its descendants.
pub(super) fn own_bounds(world: &World, assets: &mut Assets, entity: Entity) -> Aabb {
    let standing = |radius: f32, height: f32| Aabb {
        min: Vec3::new(-radius, 0.0, -radius),
        max: Vec3::new(radius, height, radius),
    };
    if let Some(model) = world.get::<Model>(entity).filter(|it| !it.path.as_str().is_empty()) {
        let handle = assets.load::<ModelAsset>(&model.path);
        assets.get(&handle).map_or(standing(0.5, 1.0), |model| at_rest(model))
    } else if let Some(shape) = world.get::<Shape>(entity) {
        let half = if shape.kind == ShapeKind::Plane { 0.0 } else { 0.5 };
        Aabb { min: Vec3::new(-0.5, -half, -0.5), max: Vec3::new(0.5, half, 0.5) }
    } else if let Some(tree) = world.get::<Tree>(entity) {
        if tree.kind == TreeKind::Bush { standing(0.8, 1.2) } else { standing(2.0, 6.5) }
    } else if world.get::<Billboard>(entity).is_some() {
        standing(0.5, 1.0)
    } else {
        Aabb::EMPTY
    }
}

fn at_rest(model: &ModelAsset) -> Aabb {
    let (pose, mut nodes) = (model.rest_pose(), Vec::new());
    model.node_matrices(&pose, &mut nodes);
    let parts = model.parts.iter().map(|part| model.part_bounds(part, &nodes, &pose.weights));
    parts.fold(Aabb::EMPTY, |all, part| all.union(&part))
}
