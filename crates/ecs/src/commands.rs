//! Changes to a world that wait until a loop over it has ended.

use crate::{Bundle, Component, Entity, World};

/// Returns whether it took effect.
type Command = Box<dyn FnOnce(&mut World) -> bool + Send + Sync>;

/// A list of changes, which [`World::apply`] makes in the order in which they were asked for.
///
/// ```
/// # use dotglade_ecs::{Commands, Component, World};
/// # struct Health(u32);
/// # impl Component for Health {}
/// # let mut world = World::new();
/// # world.spawn(Health(0));
/// let mut commands = Commands::new();
/// for (entity, health) in world.query::<&Health>() {
///     if health.0 == 0 {
///         commands.despawn(entity);
///     }
/// }
/// world.apply(&mut commands);
/// assert!(world.is_empty());
/// ```
#[derive(Default)]
pub struct Commands {
    queue: Vec<Command>,
}

impl Commands {
    /// An empty list.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether nothing is waiting.
    pub fn is_empty(&self) -> bool {
        self.queue.is_empty()
    }

    /// Spawns an entity. To use the new entity at once, spawn it inside [`run`](Self::run).
    pub fn spawn(&mut self, bundle: impl Bundle) {
        self.run(|world| {
            world.spawn(bundle);
        });
    }

    /// Spawns a child of `parent`, unless `parent` has ended by then.
    pub fn spawn_child(&mut self, parent: Entity, bundle: impl Bundle) {
        self.push(move |world| {
            world.contains(parent) && {
                let child = world.spawn(bundle);
                world.set_parent(child, Some(parent)).is_ok()
            }
        });
    }

    /// Despawns an entity and its descendants.
    pub fn despawn(&mut self, entity: Entity) {
        self.push(move |world| world.despawn(entity));
    }

    /// Adds or replaces components.
    pub fn insert(&mut self, entity: Entity, bundle: impl Bundle) {
        self.push(move |world| world.insert(entity, bundle));
    }

    /// Takes a component off an entity.
    pub fn remove<T: Component>(&mut self, entity: Entity) {
        self.push(move |world| world.remove::<T>(entity).is_some());
    }

    /// Gives an entity another parent, or none.
    pub fn set_parent(&mut self, child: Entity, parent: Option<Entity>) {
        self.push(move |world| world.set_parent(child, parent).is_ok());
    }

    /// Does anything else.
    pub fn run(&mut self, change: impl FnOnce(&mut World) + Send + Sync + 'static) {
        self.push(|world| {
            change(world);
            true
        });
    }

    fn push(&mut self, command: impl FnOnce(&mut World) -> bool + Send + Sync + 'static) {
        self.queue.push(Box::new(command));
    }
}

impl World {
    /// Makes the waiting changes and empties the list.
    ///
    /// Returns how many were skipped, because their entity had ended, the component to remove was
    /// not there, or the new parent would have made a cycle.
    pub fn apply(&mut self, commands: &mut Commands) -> usize {
        commands.queue.drain(..).map(|command| usize::from(!command(self))).sum()
    }
}
