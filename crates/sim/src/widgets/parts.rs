//! Makes a widget's child entities match a description, and writes only what differs.

use dotglade_ecs::{Component, Entity, World};

use crate::Transient;
use crate::ui::{Sprite, Text, UiNode, UiPointer};
use crate::ui_hint::UiHint;

/// One entity of a widget's look.
pub(super) struct Part {
    /// An earlier part, or `None` for the widget itself.
    pub parent: Option<usize>,
    pub node: UiNode,
    pub sprite: Option<Sprite>,
    pub text: Option<Text>,
}

impl Part {
    /// A part that lets the pointer through.
    pub fn inside(parent: usize, node: UiNode) -> Self {
        let node = node.with_pointer(UiPointer::Ignore);
        Self { parent: Some(parent), node, sprite: None, text: None }
    }

    /// The part that covers the widget, behind the game's own children, and takes the pointer.
    pub fn body() -> Self {
        let node = UiNode::filling().with_order(i32::MIN).with_pointer(UiPointer::Take);
        Self { parent: None, node, sprite: None, text: None }
    }

    pub fn showing(self, sprite: Sprite) -> Self {
        Self { sprite: Some(sprite), ..self }
    }

    pub fn saying(self, text: Text) -> Self {
        Self { text: Some(text), ..self }
    }

    pub fn taking_the_pointer(self) -> Self {
        Self { node: self.node.with_pointer(UiPointer::Take), ..self }
    }

    /// By opacity, since hiding a node changes the tree, which costs far more.
    pub fn shown_if(self, is_shown: bool) -> Self {
        Self { node: self.node.with_opacity(is_shown.into()), ..self }
    }
}

/// Spawns the parts that `entities` lacks. Returns whether anything was written.
pub(super) fn apply(
    world: &mut World,
    widget: Entity,
    entities: &mut Vec<Entity>,
    parts: Vec<Part>,
) -> bool {
    let mut has_written = false;
    for (slot, part) in parts.into_iter().enumerate() {
        if slot == entities.len() {
            entities.push(world.spawn(Transient));
        } else if !world.contains(entities[slot]) {
            entities[slot] = world.spawn(Transient);
        }
        let (entity, parent) = (entities[slot], part.parent.map_or(widget, |slot| entities[slot]));
        // This fails only if the game has hung a widget under one of its own parts.
        _ = world.set_parent(entity, Some(parent));
        has_written |= put(world, entity, Some(part.node));
        has_written |= put(world, entity, part.sprite);
        has_written |= put(world, entity, part.text);
        let floating = UiHint { floats: true, ..UiHint::default() };
        has_written |= put(world, entity, part.parent.is_none().then_some(floating));
    }
    has_written
}

/// Gives the entity this component, or none. Returns whether that changed anything.
pub(super) fn put<T: Component + PartialEq>(
    world: &mut World,
    entity: Entity,
    wanted: Option<T>,
) -> bool {
    if world.get::<T>(entity) == wanted.as_ref() {
        return false;
    }
    match wanted {
        Some(component) => world.insert(entity, component),
        None => world.remove::<T>(entity).is_some(),
    }
}
