//! Which widget an entity is, and what it inherits.

use std::iter::successors;

use dotglade_ecs::{Component, Entity, World};

use super::{Button, Choice, Disabled, Panel, ScrollList, Slider, TextField, Toggle};
use crate::Hidden;
use crate::ui::UiRect;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Button,
    Toggle,
    Slider,
    Choice,
    TextField,
    ScrollList,
    Panel,
}

impl Kind {
    /// Every widget that the entity has. The first is the one that counts.
    pub fn all_of(world: &World, entity: Entity) -> impl Iterator<Item = Self> {
        let test = |kind, has: fn(&World, Entity) -> bool| (kind, has);
        [
            test(Self::Button, has::<Button>),
            test(Self::Toggle, has::<Toggle>),
            test(Self::Slider, has::<Slider>),
            test(Self::Choice, has::<Choice>),
            test(Self::TextField, has::<TextField>),
            test(Self::ScrollList, has::<ScrollList>),
            test(Self::Panel, has::<Panel>),
        ]
        .into_iter()
        .filter_map(move |(kind, has)| has(world, entity).then_some(kind))
    }

    pub fn of(world: &World, entity: Entity) -> Option<Self> {
        Self::all_of(world, entity).next()
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Button => "Button",
            Self::Toggle => "Toggle",
            Self::Slider => "Slider",
            Self::Choice => "Choice",
            Self::TextField => "TextField",
            Self::ScrollList => "ScrollList",
            Self::Panel => "Panel",
        }
    }
}

pub(super) fn has<T: Component>(world: &World, entity: Entity) -> bool {
    world.get::<T>(entity).is_some()
}

/// The entity, and then its ancestors.
pub(super) fn lineage(world: &World, entity: Entity) -> impl Iterator<Item = Entity> {
    successors(Some(entity), |&entity| world.parent(entity))
}

/// The `T` of the entity or of its nearest ancestor that has one.
pub(super) fn inherited<T: Component>(world: &World, entity: Entity) -> Option<&T> {
    if world.column::<T>().is_empty() {
        return None;
    }
    lineage(world, entity).find_map(|entity| world.get(entity))
}

/// Whether the entity is a widget that does something, is on screen, and is not disabled.
pub(super) fn is_usable(world: &World, entity: Entity) -> bool {
    Kind::of(world, entity).is_some_and(|kind| kind != Kind::Panel)
        && has::<UiRect>(world, entity)
        && inherited::<Hidden>(world, entity).is_none()
        && inherited::<Disabled>(world, entity).is_none()
}
