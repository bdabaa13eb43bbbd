//! Reads and changes components.

use dotglade_ecs::{Component, ComponentInfo, Entity, Value};
use dotglade_sim::editing::read_component;

use super::Session;
use super::field_paths::{changes, dotted, fields, put_at, remove_item, value_at};
use crate::document::{Key, Speller, Touch, quote};

impl Session {
    /// The components that it has, in the file's order.
    pub fn components(&self, key: Key) -> Vec<ComponentInfo> {
        let typed = self.document().components(key, None).into_iter().filter(|_| !key.is_inner());
        let mut known: Vec<_> =
            typed.filter_map(|it| self.registry().get(&it.0).copied()).collect();
        if key.is_inner() || self.is_playing() {
            known.extend(self.registry().components());
            known.retain(|info| self.read(key, info).is_some());
        }
        let mut seen = rustc_hash::FxHashSet::default();
        known.retain(|info| seen.insert(info.name()));
        known
    }

    /// The name and text of each component in the file that this game does not know.
    pub fn unknown_components(&self, key: Key) -> Vec<(String, String)> {
        let Ok(route) = self.route(key) else { return Vec::new() };
        let typed = self.document().components(key, route.as_deref()).into_iter();
        let unknown = typed.filter(|(name, _)| self.registry().get(name).is_none());
        unknown.map(|(name, text)| (name, text.into())).collect()
    }

    /// A component, as the game that is shown has it.
    pub fn get<T: Component>(&self, key: Key) -> Option<&T> {
        self.game().world.get(self.entity(key)?)
    }

    /// A component's value at a path of fields, indices and keys.
    pub fn value(&self, key: Key, component: &str, path: &[&str]) -> Option<Value> {
        let mut whole = self.read(key, self.registry().get(component)?)?;
        value_at(&mut whole, path).map(|value| std::mem::replace(value, Value::None))
    }

    /// Whether this file gives the value, so that there is something to reset.
    pub fn is_set(&self, key: Key, component: &str, path: &[&str]) -> bool {
        self.route(key).is_ok_and(|route| {
            self.document().value_text(key, route.as_deref(), component, path).is_some()
        })
    }

    fn read(&self, key: Key, info: &ComponentInfo) -> Option<Value> {
        info.read(&self.game().world, self.entity(key)?)
    }

    fn info(&self, component: &str) -> Result<ComponentInfo, String> {
        let info = self.registry().get(component).copied();
        info.ok_or_else(|| format!("This game has no component \"{component}\""))
    }

    fn living(&self, key: Key) -> Result<Entity, String> {
        self.entity(key).ok_or_else(|| "That entity is gone".into())
    }

    /// An edit that goes to the game in play if there is one, and otherwise to the text.
    fn edit_values(&mut self, name: &str, make: impl FnOnce(&mut Self) -> Result<(), String>) {
        if !self.is_playing() {
            self.edit(name, make);
        } else if !self.is_drag_cancelled() {
            make(self).unwrap_or_else(|cause| self.complain(cause));
            self.note_edit();
        }
    }

    /// Sets the value at a path, first adding the component if the entity lacks it.
    pub fn set(&mut self, key: Key, component: &str, path: &[&str], value: Value) {
        let place = dotted(component, path);
        self.edit_values(&format!("Set {place}"), |session| {
            let info = session.info(component)?;
            let mut whole = session.read(key, &info).unwrap_or_else(|| info.table().defaults());
            put_at(&mut whole, path, value).ok_or_else(|| format!("There is no {place}"))?;
            if let (&[field], true) = (path, session.read(key, &info).as_ref() == Some(&whole)) {
                session.drop_if_faulty(key, info, field);
            }
            session.write(key, info, &whole)
        });
    }

    /// A field that could not be read shows as its default. Setting it to just that would seem to
    /// change nothing, and so leave the fault in the file.
    fn drop_if_faulty(&mut self, key: Key, info: ComponentInfo, field: &str) {
        let is_doubted = !self.is_playing() && !self.findings().is_empty();
        let (true, Ok(route)) = (is_doubted, self.route(key)) else { return };
        let (game, route) = (&self.preview.game, route.as_deref());
        let is_faulty = |text: &str| {
            let text = format!("{{{}: {text}}}", quote(field));
            read_component(&game.scenes, &game.world, self.path(), info.table(), &text).is_none()
        };
        let text = self.document().value_text(key, route, info.name(), &[field]);
        // A group's other fields may be sound, and a misspelt one is worth seeing.
        if text.is_some_and(|text| !text.starts_with('{') && is_faulty(text)) {
            self.document_mut().touch(Touch::Makeup);
            self.document_mut().erase(key, route, info.name(), &[field]);
        }
    }

    /// Writes the fields that `change` changes, first adding the component if the entity lacks it.
    pub fn update<T: Component + Clone + Default>(
        &mut self,
        key: Key,
        change: impl FnOnce(&mut T),
    ) {
        let Some(info) = T::info() else { return self.complain("Files cannot hold that") };
        let mut component = self.get::<T>(key).cloned().unwrap_or_default();
        change(&mut component);
        let whole = info.table().read(&component);
        self.edit_values(&format!("Set {}", info.name()), |it| it.write(key, info, &whole));
    }

    /// What a component that reads as `old` would read as after taking `wanted`.
    fn tried(&mut self, info: ComponentInfo, old: &Value, wanted: &Value) -> Result<Value, String> {
        let wanted = changes(old, wanted);
        for (name, value) in fields(&wanted) {
            let checked = info.table().field(name).map_or(Ok(()), |field| field.check(value));
            checked.map_err(|cause| format!("{}.{name}: {cause}", info.name()))?;
        }
        let entity = self.scratch.spawn(());
        let merged = [old, &wanted].map(|it| info.merge(&mut self.scratch, entity, it));
        let new = info.read(&self.scratch, entity);
        self.scratch.despawn(entity);
        merged.into_iter().try_for_each(|merged| merged.map_err(|cause| cause.to_string()))?;
        new.ok_or_else(|| format!("{} cannot take that", info.name()))
    }

    pub(super) fn write(
        &mut self,
        key: Key,
        info: ComponentInfo,
        wanted: &Value,
    ) -> Result<(), String> {
        let (entity, had) = (self.living(key)?, self.read(key, &info));
        let is_added = had.is_none();
        let old = had.unwrap_or_else(|| info.table().defaults());
        let new = self.tried(info, &old, wanted)?;
        let mut changed = changes(&old, &new);
        if fields(&changed).is_empty() && !is_added {
            return Ok(());
        }
        if let Some((game, _)) = &mut self.play {
            self.revision += u64::from(is_added);
            return info.merge(&mut game.world, entity, &changed).map_err(|it| it.to_string());
        }
        let route = self.route(key)?;
        changed.for_each_entity(&mut |named| self.give_id(*named));
        let names = self.names_in(&mut changed);
        let name_of = |entity| names.iter().find(|it| it.0 == entity).map(|it| it.1.clone());
        let tab = &mut self.tabs[self.current];
        let speller =
            Speller { world: &self.preview.game.world, file: &tab.path, name_of: &name_of };
        tab.document.write((key, route.as_deref()), info.table(), [&old, &new], &speller)?;
        if route.is_some() {
            let taken = self.preview.take_override(&tab.path, &tab.document, key, info.name());
            if is_added || taken.is_none() {
                tab.document.touch(Touch::Makeup);
            }
            self.note_edit();
        }
        Ok(())
    }

    /// So that a field can name it.
    fn give_id(&mut self, entity: Entity) {
        let owner = self.preview.cast.keys.get(&entity).map(|key| key.owner());
        if let Some(key) = owner.filter(|key| self.id(*key).is_none()) {
            let id = self.document().taken_ids().claim(&self.label(key).to_lowercase());
            self.document_mut().put_id(key, Some(&id));
        }
    }

    /// How the file names each entity in a value.
    fn names_in(&self, value: &mut Value) -> Vec<(Entity, String)> {
        let name_of = |entity: Entity| {
            let key = *self.preview.cast.keys.get(&entity)?;
            let (id, route) = (self.id(key.owner())?, self.route(key).ok()?);
            Some((entity, route.map_or(id.to_owned(), |route| format!("{id}/{route}"))))
        };
        let mut names = Vec::new();
        value.for_each_entity(&mut |entity| names.extend(name_of(*entity)));
        names
    }

    /// Takes a value out of the file, so that it is the default or the prefab's again. An item
    /// of a list or map has no default, and is removed.
    pub fn reset(&mut self, key: Key, component: &str, path: &[&str]) {
        self.edit_values(&format!("Reset {}", dotted(component, path)), |session| {
            let info = session.info(component)?;
            if let Some(((last, above), mut whole)) =
                path.split_last().zip(session.read(key, &info))
            {
                match value_at(&mut whole, above) {
                    Some(Value::Struct(_)) => {}
                    holder => {
                        holder.and_then(|holder| remove_item(holder, last));
                        return session.write(key, info, &whole);
                    }
                }
            }
            if session.is_playing() {
                let mut whole = session.read(key, &info).ok_or("That component is gone")?;
                let default = value_at(&mut info.table().defaults(), path).cloned();
                default.and_then(|default| put_at(&mut whole, path, default));
                return session.write(key, info, &whole);
            }
            let (route, name) = (session.route(key)?, info.name());
            let route = route.as_deref();
            if !session.is_set(key, name, path) {
                return Ok(());
            }
            let document = session.document_mut();
            document.touch(route.map_or(Touch::Fields(key, name), |_| Touch::Makeup));
            match path {
                [] => document.put_component(key, route, name, "{}"),
                _ => document.erase(key, route, name, path),
            }
            if route.is_some() {
                session.drop_idle_override(key, info, path);
            }
            Ok(())
        });
    }

    /// Adds a component with its defaults, unless the entity has it.
    pub fn add_component(&mut self, key: Key, component: &str) {
        self.edit_values(&format!("Add {component}"), |session| {
            let (info, _) = (session.info(component)?, session.living(key)?);
            if session.components(key).iter().any(|had| had.name() == info.name()) {
                return Ok(());
            } else if session.is_playing() {
                return session.write(key, info, &info.table().defaults());
            }
            let route = session.route(key)?;
            session.document_mut().touch(Touch::Makeup);
            session.document_mut().put_component(key, route.as_deref(), info.name(), "{}");
            if route.is_some() {
                session.drop_idle_override(key, info, &[]);
            }
            Ok(())
        });
    }

    /// Removes a component, whether or not this game knows it.
    pub fn remove_component(&mut self, key: Key, component: &str) {
        self.edit_values(&format!("Remove {component}"), |session| {
            let (info, entity) = (session.info(component), session.living(key)?);
            if let Some((game, _)) = &mut session.play {
                session.revision += u64::from(info?.remove(&mut game.world, entity));
                return Ok(());
            }
            let route = session.route(key)?;
            let inherited = info.ok().filter(|it| key.is_inner() && session.inherits(key, it));
            let document = session.document_mut();
            document.touch(Touch::Makeup);
            match inherited {
                Some(info) => document.put_component(key, route.as_deref(), info.name(), "null"),
                None => document.erase(key, route.as_deref(), component, &[]),
            }
            Ok(())
        });
    }
}
