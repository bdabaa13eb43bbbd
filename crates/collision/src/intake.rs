//! Brings the space up to date with what has changed in the world.

use std::collections::BTreeMap;

use dotglade_assets::{Assets, Handle, ModelAsset};
use dotglade_ecs::{Entity, Parent, Stamp, World};
use dotglade_outdoors::Terrain;
use dotglade_sim::{ComplaintLog, Model, Shape, ShapeKind, Socket, Transform, Transient, composed};
use glam::{Affine3A, Mat3, Vec3};
use rapier3d::parry::shape::SharedShape;

use crate::layers::Layers;
use crate::marks::Marks;
use crate::place::{Place, with_ancestors};
use crate::shapes::{Forming, Primitive, Shapes};
use crate::space::{Role, Space, Traits};
use crate::{Body, Character, Collider, ColliderShape};

/// What a collider's form depends on, outside the world.
enum Watch {
    /// With the revision that was used.
    Model(Handle<ModelAsset>, u32),
    Terrain,
}

#[derive(Default)]
pub(crate) struct Intake {
    seen: Stamp,
    assets_seen: u64,
    /// By entity index.
    watches: BTreeMap<usize, Watch>,
    /// Entities that may have moved or changed their owner, with all their descendants.
    reached: Marks,
    /// Entities whose form may be new.
    reformed: Marks,
    indices: Vec<usize>,
    pub shapes: Shapes,
    pub looked_at: u64,
}

impl Intake {
    pub fn run(
        &mut self,
        world: &mut World,
        assets: &mut Assets,
        space: &mut Space,
        complaints: &mut ComplaintLog,
    ) {
        self.find_changes(world, assets);
        if self.reached.is_empty() && self.reformed.is_empty() {
            return;
        }
        self.seen = world.checkpoint();
        let mut indices = std::mem::take(&mut self.indices);
        self.reformed.iter().for_each(|index| _ = self.reached.insert(index));
        self.reached.take(&mut indices);
        let (colliders, characters) = (world.column::<Collider>(), world.column::<Character>());
        let bodies = world.column::<Body>();
        for &index in &indices {
            if self.reformed.contains(index) {
                self.watches.remove(&index);
            }
            let (collider, character) = (colliders.get(index), characters.get(index));
            let is_wanted = collider.is_some() || character.is_some();
            if !is_wanted && bodies.get(index).is_none() && space.at(index).is_none() {
                continue;
            }
            self.looked_at += 1;
            space.news.for_bodies.insert(index);
            let (entity, component, result) = match (world.entity_at(index), character, collider) {
                (Some(entity), Some(character), _) => {
                    if collider.is_some() {
                        let cause = "a Character has its own capsule. Put this on a child";
                        complaints.add(entity, "Collider", cause.into());
                    }
                    (entity, "Character", self.take_character(entity, character, world, space))
                }
                (Some(entity), None, Some(collider)) if collider.enabled => {
                    (entity, "Collider", self.take_collider(entity, collider, world, assets, space))
                }
                _ => {
                    space.remove(index);
                    continue;
                }
            };
            if let Err(cause) = result {
                space.remove(index);
                complaints.add(entity, component, cause);
            }
        }
        self.reformed.clear();
        self.indices = indices;
    }

    /// Whether it holds on to any model.
    pub fn is_watching(&self) -> bool {
        !self.watches.is_empty()
    }

    fn find_changes(&mut self, world: &World, assets: &Assets) {
        let (seen, links) = (self.seen, world.hierarchy());
        let roots = (world.column::<Transform>().touched_since(seen))
            .chain(world.column::<Parent>().touched_since(seen))
            .chain(world.column::<Body>().touched_since(seen))
            .chain(world.column::<Character>().touched_since(seen));
        for root in roots {
            let mut next = Some(root);
            while let Some(index) = next {
                next = match self.reached.insert(index) {
                    true => links.next_in_subtree(root, index),
                    false => links.next_outside(root, index),
                };
            }
        }
        let reformed = (world.column::<Collider>().touched_since(seen))
            .chain(world.column::<Shape>().touched_since(seen))
            .chain(world.column::<Model>().touched_since(seen))
            .chain(world.column::<Terrain>().touched_since(seen));
        reformed.for_each(|index| _ = self.reformed.insert(index));

        if std::mem::replace(&mut self.assets_seen, assets.generation()) != assets.generation() {
            for (&index, watch) in &self.watches {
                if !matches!(watch, Watch::Model(model, used) if assets.revision(model) == *used) {
                    self.reformed.insert(index);
                }
            }
        }
    }

    fn take_character(
        &mut self,
        entity: Entity,
        character: &Character,
        world: &World,
        space: &mut Space,
    ) -> Result<(), String> {
        character.check()?;
        let feet = composed(world, Some(entity)).translation;
        let place = Place::new(Affine3A::from_translation(feet.into()))?;
        let size = Vec3::splat(2.0 * character.radius).with_y(character.full_height());
        let (owner, role, offset) = (Some(entity), Role::Character, Vec3::Y * size.y / 2.0);
        let traits = Traits { entity, owner, role, size, offset, friction: 0.5, bounce: 0.0 };
        let Character { layer, only, ignores, .. } = character;
        space.news.stirred.insert(entity.index());
        if space.of(entity).is_some_and(|old| {
            let Layers { layer: was, only: met, ignores: passed } = &old.layers;
            old.traits == traits && (was, met, passed) == (layer, only, ignores)
        }) {
            space.move_to(entity.index(), place);
        } else {
            let forming = Forming { stretch: Mat3::IDENTITY, is_filled: true };
            let capsule = self.shapes.primitive(Primitive::Capsule, size, forming)?;
            space.put(traits, Layers::new(layer, only, ignores), place, vec![capsule]);
        }
        Ok(())
    }

    fn take_collider(
        &mut self,
        entity: Entity,
        collider: &Collider,
        world: &World,
        assets: &mut Assets,
        space: &mut Space,
    ) -> Result<(), String> {
        collider.check()?;
        let mut place = Place::new(composed(world, Some(entity)))?;
        let owner = with_ancestors(world, Some(entity))
            .find(|&it| world.get::<Body>(it).is_some() || world.get::<Character>(it).is_some());
        let role = if collider.trigger { Role::Trigger } else { Role::Solid };
        let Collider { shape, size, offset, friction, bounce, .. } = *collider;
        let traits = Traits { entity, owner, role, size, offset, friction, bounce };
        if let Some(old) = space.of(entity).filter(|old| old.place.is_stretched_as(&place)) {
            if old.traits == traits && !self.reformed.contains(entity.index()) {
                space.move_to(entity.index(), place);
                return Ok(());
            }
            place.stretch = old.place.stretch;
        }
        if with_ancestors(world, Some(entity)).any(|it| world.get::<Socket>(it).is_some()) {
            return Err("it cannot ride on a Socket, since poses are no part of a tick".into());
        }
        let is_filled = collider.trigger || owner.is_some() || shape == ColliderShape::Hull;
        let forming = Forming { stretch: place.stretch, is_filled };
        let primitive = match shape {
            ColliderShape::Auto | ColliderShape::Hull => None,
            ColliderShape::Box => Some(Primitive::Box),
            ColliderShape::Sphere => Some(Primitive::Sphere),
            ColliderShape::Capsule => Some(Primitive::Capsule),
            ColliderShape::Cylinder => Some(Primitive::Cylinder),
        };
        let shapes = match primitive {
            Some(primitive) => vec![self.shapes.primitive(primitive, size, forming)?],
            None => self.shown_shapes(entity, size, forming, world, assets)?,
        };
        let layers = Layers::new(&collider.layer, &collider.only, &collider.ignores);
        space.put(traits, layers, place, shapes);
        Ok(())
    }

    fn shown_shapes(
        &mut self,
        entity: Entity,
        size: Vec3,
        forming: Forming,
        world: &World,
        assets: &mut Assets,
    ) -> Result<Vec<SharedShape>, String> {
        if world.get::<Terrain>(entity).is_some() {
            self.watches.insert(entity.index(), Watch::Terrain);
            let shapes = chunks_of(world, entity).map(|chunk| {
                let handle = assets.load(&chunk.path);
                self.shapes.model(assets, &handle, &[], forming)
            });
            return shapes.collect();
        }
        if let Some(model) = world.get::<Model>(entity) {
            let handle = assets.load(&model.path);
            let shape = self.shapes.model(assets, &handle, &model.hide, forming);
            let revision = assets.revision(&handle);
            self.watches.insert(entity.index(), Watch::Model(handle, revision));
            return Ok(vec![shape?]);
        }
        let (primitive, size) = match world.get::<Shape>(entity).map(|shape| shape.kind) {
            None => (Primitive::Box, size),
            Some(ShapeKind::Sphere) => (Primitive::Sphere, Vec3::ONE),
            Some(ShapeKind::Plane) => (Primitive::Plane, Vec3::ONE),
            Some(ShapeKind::Cylinder) => (Primitive::Cylinder, Vec3::ONE),
            Some(ShapeKind::Capsule) => (Primitive::Capsule, Vec3::new(0.5, 1.0, 0.5)),
            Some(ShapeKind::Ramp) => (Primitive::Ramp, Vec3::ONE),
            Some(_) => (Primitive::Box, Vec3::ONE),
        };
        Ok(vec![self.shapes.primitive(primitive, size, forming)?])
    }
}

/// A terrain is shown as models in its own space, under a transient child. Colliding with the same
/// models means that the ground is never other than it looks.
fn chunks_of(world: &World, terrain: Entity) -> impl Iterator<Item = &Model> {
    let roots = world.children(terrain).filter(|&child| world.get::<Transient>(child).is_some());
    let models =
        roots.flat_map(|root| world.children(root)).filter_map(|it| world.get::<Model>(it));
    models.filter(|model| model.path.as_str().starts_with("<terrain "))
}
