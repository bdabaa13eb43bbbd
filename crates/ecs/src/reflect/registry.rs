//! The components that scene files may name.

use std::any::{Any, TypeId, type_name};

use super::{FieldInfo, Table, Value, ValueError, same_name};
use crate::{Component, Entity, World};

/// Reads and changes one type of component on living entities, by the names of its fields.
#[derive(Clone, Copy, Debug)]
pub struct ComponentInfo {
    table: &'static Table,
    type_id: TypeId,
    type_name: &'static str,
    get: fn(&World, Entity) -> Option<&dyn Any>,
    get_mut: fn(&mut World, Entity) -> Option<&mut dyn Any>,
    insert: fn(&mut World, Entity, &Table, &Value) -> Result<bool, ValueError>,
    remove: fn(&mut World, Entity) -> bool,
}

impl ComponentInfo {
    #[doc(hidden)]
    pub fn new<T: Component + Clone + Default>(table: &'static Table) -> Self {
        Self {
            table,
            type_id: TypeId::of::<T>(),
            type_name: type_name::<T>(),
            get: |world, entity| Some(world.get::<T>(entity)?),
            get_mut: |world, entity| Some(world.get_mut::<T>(entity)?),
            insert: |world, entity, table, fields| {
                let mut component = T::default();
                table.merge(&mut component, fields)?;
                Ok(world.insert(entity, component))
            },
            remove: |world, entity| world.remove::<T>(entity).is_some(),
        }
    }

    /// The component's name in files.
    pub fn name(&self) -> &'static str {
        self.table.name
    }

    /// Its doc and its fields.
    pub fn table(&self) -> &'static Table {
        self.table
    }

    /// All of its fields on `entity`, as a [`Value::Struct`]. `None` if the entity lacks it.
    pub fn read(&self, world: &World, entity: Entity) -> Option<Value> {
        Some(self.table.read((self.get)(world, entity)?))
    }

    /// One field on `entity`. `None` if there is no such field, or the entity lacks the component.
    pub fn get(&self, world: &World, entity: Entity, field: &str) -> Option<Value> {
        self.read_field(world, entity, self.table.field(field)?)
    }

    /// [`get`](Self::get), for a field of this component's table that has been looked up already.
    #[doc(hidden)]
    pub fn read_field(&self, world: &World, entity: Entity, field: &FieldInfo) -> Option<Value> {
        Some((field.get)((self.get)(world, entity)?))
    }

    /// Sets one field on `entity`. A value that the field refuses changes nothing.
    pub fn set(
        &self,
        world: &mut World,
        entity: Entity,
        field: &str,
        value: &Value,
    ) -> Result<(), ValueError> {
        let field = self.table.require(field)?;
        field.check(value)?;
        self.write_field(world, entity, field, value)
    }

    /// [`set`](Self::set), for a field of this component's table that has been looked up already.
    /// Its range is left to the caller.
    #[doc(hidden)]
    pub fn write_field(
        &self,
        world: &mut World,
        entity: Entity,
        field: &FieldInfo,
        value: &Value,
    ) -> Result<(), ValueError> {
        let lacking = || ValueError::new(format_args!("the entity has no {}", self.name()));
        (field.merge)((self.get_mut)(world, entity).ok_or_else(lacking)?, value)
    }

    /// Sets the fields in a [`Value::Struct`], first adding the component if the entity lacks it.
    /// Ranges are left to the caller, who has [`FieldInfo::check`].
    pub fn merge(
        &self,
        world: &mut World,
        entity: Entity,
        fields: &Value,
    ) -> Result<(), ValueError> {
        if let Some(component) = (self.get_mut)(world, entity) {
            return self.table.merge(component, fields);
        }
        let is_alive = (self.insert)(world, entity, self.table, fields)?;
        if is_alive { Ok(()) } else { Err(ValueError::new("the entity is gone")) }
    }

    /// Takes the component off `entity`. False if it had none.
    pub fn remove(&self, world: &mut World, entity: Entity) -> bool {
        (self.remove)(world, entity)
    }
}

/// The components that scene files may name, in the order that they are written.
#[derive(Clone, Debug, Default)]
pub struct Registry {
    components: Vec<ComponentInfo>,
    /// Those whose names a later component may take.
    yielding: Vec<TypeId>,
    /// The engine's components that this build lacks, each with the Cargo feature that has it.
    #[doc(hidden)]
    pub switched_off: Vec<(&'static str, &'static str)>,
}

impl Registry {
    /// The keys of an entity in a scene file that are not components.
    #[doc(hidden)]
    pub const ENTITY_KEYS: [&str; 4] = ["id", "prefab", "overrides", "children"];

    /// Lets files name `T`. Registering a type again does nothing.
    ///
    /// # Panics
    /// If `T` is `#[component(runtime)]`, or if a file could not tell its name from another
    /// component's or from `id`, `prefab`, `overrides` or `children`. Files ignore letter case.
    #[track_caller]
    pub fn register<T: Component>(&mut self) {
        match T::info() {
            Some(info) => self.add(info),
            None => panic!(
                "cannot register {}: it has no table of fields. A component that is marked \
                 #[component(runtime)] is never in files, and needs no registering",
                type_name::<T>()
            ),
        }
    }

    /// Lets later components take the names of all those registered so far. The engine's yield, so
    /// that adding one in a new release cannot break a game that already has that name.
    pub fn yield_names(&mut self) {
        self.yielding = self.components.iter().map(|info| info.type_id).collect();
    }

    #[track_caller]
    fn add(&mut self, info: ComponentInfo) {
        if let Some(key) = Self::ENTITY_KEYS.iter().find(|key| same_name(key, info.name())) {
            panic!(
                "cannot register {}: \"{key}\" has its own meaning in scene files. Rename the type",
                info.type_name
            );
        }
        match self.position(info.name()).map(|position| &mut self.components[position]) {
            None => self.components.push(info),
            Some(other) if other.type_id == info.type_id => {}
            Some(other) if self.yielding.contains(&other.type_id) => *other = info,
            Some(other) => panic!(
                "cannot register {}: scene files could not tell it from {}, because they use only \
                 the type's name and ignore its letter case. Rename one of them",
                info.type_name, other.type_name
            ),
        }
    }

    /// The component that `name` means, in any letter case.
    pub fn get(&self, name: &str) -> Option<&ComponentInfo> {
        self.position(name).map(|position| &self.components[position])
    }

    /// Where in [`Self::components`] the component that `name` means is. It never moves.
    #[doc(hidden)]
    pub fn position(&self, name: &str) -> Option<usize> {
        let names = || self.components.iter().map(ComponentInfo::name);
        names()
            .position(|known| known == name)
            .or_else(|| names().position(|known| same_name(known, name)))
    }

    /// Every registered component.
    pub fn components(&self) -> &[ComponentInfo] {
        &self.components
    }
}
