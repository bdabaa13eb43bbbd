//! One call for each of the things that game code does all the time.

use dotglade_assets::AssetPath;
use dotglade_ecs::{Component, Entity};
use dotglade_sim::{Hidden, Transform, UiEvents, composed};
use glam::{Quat, Vec3};

use super::Game;

impl Game {
    /// [Instantiates](Self::instantiate) a prefab at a place, and gives it to the top state. If it
    /// has problems, they are told and there is no entity.
    pub fn spawn_prefab(&mut self, path: impl Into<AssetPath>, place: Transform) -> Option<Entity> {
        let root = self.instantiate(path).map_err(|problems| self.report(problems)).ok()?;
        self.world.insert(root, place);
        self.give_to_state(root);
        Some(root)
    }

    /// The entities that have a `T`, in order, for a loop that needs the whole game.
    pub fn all_with<T: Component>(&self) -> Vec<Entity> {
        self.world.query::<&T>().map(|(entity, _)| entity).collect()
    }

    /// Runs `rule` for each entity that has a `T`, in order. The component is taken off its entity
    /// meanwhile, so that the rule can have the whole game too: it is not found, nor saved, until
    /// the rule ends. What the rule returns is dropped, so it may be an `Option` and use `?`.
    pub fn for_each<T: Component, R>(
        &mut self,
        mut rule: impl FnMut(&mut Game, Entity, &mut T) -> R,
    ) {
        let mut entities = self.spare_lists.pop().unwrap_or_default();
        entities.extend(self.world.query::<&T>().map(|(entity, _)| entity));
        for entity in entities.drain(..) {
            if let Some(mut own) = self.world.remove::<T>(entity) {
                rule(self, entity, &mut own);
                self.world.insert(entity, own);
            }
        }
        self.spare_lists.push(entities);
    }

    /// The first entity that has a `T`, for a component of which there is one, such as the hero's.
    pub fn first_with<T: Component>(&self) -> Option<Entity> {
        self.world.query::<&T>().next().map(|(entity, _)| entity)
    }

    /// A component of the entity that [`find`](Self::find) gives.
    pub fn find_mut<T: Component>(&mut self, id: &str) -> Option<&mut T> {
        self.world.get_mut(self.find(id)?)
    }

    /// Where an entity is in the world. Unlike its `WorldTransform`, this is right as soon as it
    /// is spawned or moved, and takes no `Socket` into account.
    pub fn position(&self, entity: Entity) -> Option<Vec3> {
        self.world.contains(entity).then(|| composed(&self.world, Some(entity)).translation.into())
    }

    /// The way in the world that an entity's +Z points, which is a model's front.
    pub fn facing(&self, entity: Entity) -> Option<Vec3> {
        let front = composed(&self.world, Some(entity)).transform_vector3(Vec3::Z);
        front.try_normalize().filter(|_| self.world.contains(entity))
    }

    /// Turns an entity about its parent's Y, so that its +Z points along a way in the world. A way
    /// that is zero, upright or NaN changes nothing.
    pub fn face(&mut self, entity: Entity, way: Vec3) {
        let way = composed(&self.world, self.world.parent(entity)).inverse().transform_vector3(way);
        if let Some(way) = way.with_y(0.0).try_normalize() {
            let place = self.world.get::<Transform>(entity).copied().unwrap_or_default();
            self.world
                .insert(entity, place.with_rotation(Quat::from_rotation_y(way.x.atan2(way.z))));
        }
    }

    /// Adds or removes `Hidden`. It changes nothing that is so already, and may be called in
    /// every tick.
    pub fn set_hidden(&mut self, entity: Entity, is_hidden: bool) {
        if !is_hidden {
            self.world.remove::<Hidden>(entity);
        } else if self.world.get::<Hidden>(entity).is_none() {
            self.world.insert(entity, Hidden);
        }
    }

    /// Whether the button with this id was clicked, as `UiEvents` tells it.
    pub fn clicked(&self, id: &str) -> bool {
        let events = self.world.resource::<UiEvents>();
        events.zip(self.find(id)).is_some_and(|(events, button)| events.clicked(button))
    }
}
