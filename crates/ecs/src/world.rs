//! The store of entities, components and resources.

use std::any::{Any, TypeId};

use rustc_hash::FxHashMap;

use crate::column::{AnyColumn, Column};
use crate::entity::Entities;
use crate::hierarchy::refuse_writing_parent;
use crate::{Bundle, Component, Entity, Parent, Stamp};

/// All entities, their components, and the resources that belong to no entity.
///
/// ```
/// # use dotglade_ecs::{Component, World};
/// struct Health(u32);
/// # impl Component for Health {}
///
/// let mut world = World::new();
/// let hero = world.spawn(Health(3));
/// for (_, health) in world.query_mut::<&mut Health>() {
///     health.0 += 1;
/// }
/// assert_eq!(world.get::<Health>(hero).unwrap().0, 4);
/// ```
pub struct World {
    pub(crate) entities: Entities,
    columns: FxHashMap<TypeId, Box<dyn AnyColumn>>,
    resources: FxHashMap<TypeId, Box<dyn Any + Send + Sync>>,
    /// What changes are stamped with: later than every checkpoint given out.
    pub(crate) now: Stamp,
}

impl Default for World {
    fn default() -> Self {
        Self::new()
    }
}

impl World {
    /// An empty world.
    pub fn new() -> Self {
        Self {
            entities: Entities::default(),
            columns: FxHashMap::default(),
            resources: FxHashMap::default(),
            now: Stamp::default().next(),
        }
    }

    /// Makes an entity, at the lowest free index.
    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        let entity = self.entities.create();
        bundle.add_to(self, entity);
        entity
    }

    /// While this is on, new entities take indices from pages of their own. The engine spawns there
    /// what it needs for drawing, so that the order of a game's entities does not depend on frames.
    #[doc(hidden)]
    pub fn set_spawning_aside(&mut self, is_on: bool) {
        self.entities.creates_aside = is_on;
    }

    /// Ends an entity and its descendants. Returns false if it had ended already.
    pub fn despawn(&mut self, entity: Entity) -> bool {
        if !self.contains(entity) {
            return false;
        }
        // Leaves go first, so the links that lead back up are still there and no stack is needed.
        let mut index = entity.index();
        loop {
            while let Some(child) = self.first_child(index) {
                index = child;
            }
            let parent = self.detach(index);
            for column in self.columns.values_mut() {
                column.discard(index, self.now);
            }
            self.entities.destroy(index);
            match parent {
                Some(parent) if index != entity.index() => index = parent.get().index(),
                _ => return true,
            }
        }
    }

    /// Whether the entity is alive.
    #[inline]
    pub fn contains(&self, entity: Entity) -> bool {
        self.entities.at(entity.index()) == Some(entity)
    }

    /// How many entities are alive.
    pub fn len(&self) -> usize {
        self.entities.len()
    }

    /// Whether no entity is alive.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Every living entity, in index order.
    pub fn entities(&self) -> impl Iterator<Item = Entity> {
        self.entities.iter()
    }

    /// The living entity with that index.
    #[inline]
    #[doc(hidden)]
    pub fn entity_at(&self, index: usize) -> Option<Entity> {
        self.entities.at(index)
    }

    /// Adds components, replacing any of the same types. Returns false if the entity has ended.
    pub fn insert(&mut self, entity: Entity, bundle: impl Bundle) -> bool {
        let alive = self.contains(entity);
        if alive {
            bundle.add_to(self, entity);
        }
        alive
    }

    pub(crate) fn insert_one<T: Component>(&mut self, entity: Entity, value: T) {
        refuse_writing_parent::<T>();
        let now = self.now;
        self.column_mut().insert(entity.index(), value, now);
    }

    /// Takes a component off an entity. Taking its [`Parent`] makes it a root.
    pub fn remove<T: Component>(&mut self, entity: Entity) -> Option<T> {
        if !self.contains(entity) {
            return None;
        }
        if TypeId::of::<T>() == TypeId::of::<Parent>() {
            let parent: &mut dyn Any = &mut self.detach(entity.index());
            return parent.downcast_mut::<Option<T>>()?.take();
        }
        let now = self.now;
        self.column_mut().remove(entity.index(), now)
    }

    /// An entity's component.
    #[inline]
    pub fn get<T: Component>(&self, entity: Entity) -> Option<&T> {
        self.column().get(entity.index()).filter(|_| self.contains(entity))
    }

    /// An entity's component, which counts as changed from now on.
    #[inline]
    pub fn get_mut<T: Component>(&mut self, entity: Entity) -> Option<&mut T> {
        refuse_writing_parent::<T>();
        if !self.contains(entity) {
            return None;
        }
        let now = self.now;
        self.column_mut().get_mut(entity.index(), now)
    }

    /// The same component of two entities. `None` if either lacks it, or if they are one entity.
    pub fn get_two_mut<T: Component>(&mut self, a: Entity, b: Entity) -> Option<(&mut T, &mut T)> {
        refuse_writing_parent::<T>();
        if !self.contains(a) || !self.contains(b) {
            return None;
        }
        let now = self.now;
        self.column_mut().get_two_mut(a.index(), b.index(), now).map(Into::into)
    }

    /// Every `T`, by entity index. It is empty if no `T` was ever inserted.
    #[inline]
    #[doc(hidden)]
    pub fn column<T: Component>(&self) -> &Column<T> {
        self.columns
            .get(&TypeId::of::<T>())
            .and_then(|column| (&**column as &dyn Any).downcast_ref())
            .unwrap_or(const { &Column::new() })
    }

    #[inline]
    pub(crate) fn column_mut<T: Component>(&mut self) -> &mut Column<T> {
        let column =
            self.columns.entry(TypeId::of::<T>()).or_insert_with(|| Box::new(Column::<T>::new()));
        (&mut **column as &mut dyn Any).downcast_mut().expect("a column is kept under its own type")
    }

    /// Marks this moment, for [`changed_since`](Self::changed_since): every later change is since
    /// it, and no earlier one is. Each reader keeps its own.
    pub fn checkpoint(&mut self) -> Stamp {
        let stamp = self.now;
        self.now = stamp.next();
        stamp
    }

    /// The living entities whose `T` was inserted, lent as `&mut` or removed after a
    /// [`checkpoint`](Self::checkpoint). It costs by how many they are. An entity may also be given
    /// because it took the place of one that had a `T`.
    pub fn changed_since<T: Component>(&self, since: Stamp) -> impl Iterator<Item = Entity> {
        self.column::<T>().touched_since(since).filter_map(|index| self.entity_at(index))
    }

    /// Stores the world's one value of type `R`, replacing any earlier one.
    pub fn insert_resource<R: Send + Sync + 'static>(&mut self, resource: R) {
        self.resources.insert(TypeId::of::<R>(), Box::new(resource));
    }

    /// The resource of type `R`.
    pub fn resource<R: 'static>(&self) -> Option<&R> {
        self.resources.get(&TypeId::of::<R>())?.downcast_ref()
    }

    /// The resource of type `R`, to change.
    pub fn resource_mut<R: 'static>(&mut self) -> Option<&mut R> {
        self.resources.get_mut(&TypeId::of::<R>())?.downcast_mut()
    }

    /// Takes the resource of type `R` out of the world.
    pub fn remove_resource<R: 'static>(&mut self) -> Option<R> {
        self.resources.remove(&TypeId::of::<R>())?.downcast().ok().map(|boxed| *boxed)
    }
}
