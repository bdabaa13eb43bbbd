//! Keeps what entities say in the player's language.

use std::collections::BTreeMap;

use dotglade_ecs::{Component, Entity, Stamp, World};
use dotglade_sim::{Button, Text, TextField, Toggle};

use super::{Argument, Strings};

/// Takes a message from the game's string tables as the entity's `Text`, the label of its `Button`
/// or `Toggle`, or the placeholder of its `TextField`.
#[derive(Component, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Localized {
    /// The message's name in the tables.
    pub key: String,
    /// A number or text for each `{ $name }` in the message.
    pub arguments: BTreeMap<String, Argument>,
}

impl Localized {
    /// The message `key`, with no arguments.
    pub fn new(key: impl Into<String>) -> Self {
        Self { key: key.into(), arguments: BTreeMap::new() }
    }

    /// Sets what `{ $name }` stands for.
    #[must_use]
    pub fn with_argument(mut self, name: impl Into<String>, value: impl Into<Argument>) -> Self {
        self.arguments.insert(name.into(), value.into());
        self
    }
}

/// What was last written to an entity, and what it said before that.
#[derive(Component)]
#[component(runtime)]
struct Filled {
    written: String,
    own: String,
}

/// Fills in the entities that have changed `since`, or all of them.
pub(super) fn fill(strings: &Strings, world: &mut World, since: Option<Stamp>) {
    let mut due: Vec<_> = match since {
        None => world.query::<&Localized>().map(|(entity, _)| entity).collect(),
        Some(since) => {
            let living = |index| world.entity_at(index);
            let labels = (world.column::<Text>().touched_since(since))
                .chain(world.column::<Button>().touched_since(since))
                .chain(world.column::<Toggle>().touched_since(since))
                .chain(world.column::<TextField>().touched_since(since));
            let is_overwritten = |entity: &Entity| {
                let written = world.get::<Filled>(*entity).map(|filled| &filled.written);
                world.get::<Localized>(*entity).is_some() && written != label(world, *entity)
            };
            let changed = world.column::<Localized>().touched_since(since).filter_map(living);
            changed.chain(labels.filter_map(living).filter(is_overwritten)).collect()
        }
    };
    due.dedup();
    for entity in due {
        let Some(filled) = translate(strings, world, entity) else { continue };
        if label(world, entity) != Some(&filled.written)
            && let Some(label) = label_mut(world, entity)
        {
            label.clone_from(&filled.written);
        }
        world.insert(entity, filled);
    }
}

fn translate(strings: &Strings, world: &World, entity: Entity) -> Option<Filled> {
    let (Localized { key, arguments }, shown) = (world.get(entity)?, label(world, entity)?);
    let earlier = world.get::<Filled>(entity).filter(|filled| filled.written == *shown);
    let own = earlier.map_or(shown, |filled| &filled.own).clone();
    let arguments = arguments.iter().map(|(name, value)| (name.as_str(), value));
    let written = strings.look_up(key, arguments).unwrap_or_else(|| {
        // The engine's menus must work in a game that has no tables.
        if own.is_empty() || !key.starts_with("menu-") {
            strings.note_missing(key);
        }
        if own.is_empty() { key.clone() } else { own.clone() }
    });
    Some(Filled { written, own })
}

fn label(world: &World, entity: Entity) -> Option<&String> {
    (world.get::<Button>(entity).map(|button| &button.label))
        .or_else(|| Some(&world.get::<Toggle>(entity)?.label))
        .or_else(|| Some(&world.get::<TextField>(entity)?.placeholder))
        .or_else(|| Some(&world.get::<Text>(entity)?.text))
}

fn label_mut(world: &mut World, entity: Entity) -> Option<&mut String> {
    Some(if world.get::<Button>(entity).is_some() {
        &mut world.get_mut::<Button>(entity)?.label
    } else if world.get::<Toggle>(entity).is_some() {
        &mut world.get_mut::<Toggle>(entity)?.label
    } else if world.get::<TextField>(entity).is_some() {
        &mut world.get_mut::<TextField>(entity)?.placeholder
    } else {
        &mut world.get_mut::<Text>(entity)?.text
    })
}
