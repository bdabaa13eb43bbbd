//! Changes which elements are in front, and which they lie in.

use dotglade_ecs::Entity;
use dotglade_sim::{Canvas, UiFollow, UiNode};
use glam::Vec2;

use super::elements::{Element, Elements};
use super::writing::{Footprint, lay_out, tidy, write};
use crate::{Key, Place, Session};

/// Where an element goes among its siblings. In a stack, further forward is later.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Depth {
    Front,
    Forward,
    Backward,
    Back,
}

/// The selected elements that lie in no other selected one, from back to front.
pub(super) fn selected(session: &Session, elements: &Elements) -> Vec<(Key, Element)> {
    let keys = session.selection().iter();
    let entities: Vec<_> = keys.filter_map(|key| session.entity(*key)).collect();
    let is_outermost = |element: &&Element| {
        entities.contains(&element.entity)
            && element.parent.is_none_or(|parent| !elements.is_within(parent, &entities))
    };
    let outermost = elements.all.iter().filter(is_outermost);
    outermost.filter_map(|element| Some((session.key_of(element.entity)?, *element))).collect()
}

/// What the file moves to move an element: itself or, for the top of a prefab, its instance.
fn seat(session: &Session, element: &Element) -> Option<Key> {
    let key = session.key_of(element.entity)?;
    let above = element.parent.and_then(|parent| session.key_of(parent));
    let is_deep = above.is_some_and(|above| above.is_inner() && above.owner() == key.owner());
    (!is_deep).then_some(key.owner())
}

/// Puts siblings just behind `neighbour`, or just in front of it.
pub(super) fn put_beside(
    session: &mut Session,
    elements: &Elements,
    moved: &[Entity],
    neighbour: &Element,
    is_in_front: bool,
) {
    let before: Vec<_> = elements.children(neighbour.parent).collect();
    let (movers, mut after): (Vec<&Element>, Vec<_>) =
        before.iter().partition(|it| moved.contains(&it.entity));
    let Some(at) = after.iter().position(|it| it.entity == neighbour.entity) else { return };
    let at = at + usize::from(is_in_front);
    after.splice(at..at, movers.iter().copied());
    if after.iter().map(|it| it.entity).eq(before.iter().map(|it| it.entity)) {
        return;
    }
    let keys = |all: &[&Element]| -> Vec<_> {
        all.iter().filter_map(|it| session.key_of(it.entity)).collect()
    };
    let (mover_keys, keys_after) = (keys(&movers), keys(&after));
    let target = seat(session, neighbour);
    let is_beside_target = |seat: &Key| {
        target.is_some_and(|it| it != *seat && session.parent(it) == session.parent(*seat))
    };
    let seats: Option<Vec<_>> =
        movers.iter().map(|it| seat(session, it).filter(is_beside_target)).collect();
    session.group("Reorder", |session| match target.zip(seats) {
        Some((target, seats)) => {
            for key in mover_keys {
                session.update::<UiNode>(key, |node| node.order = neighbour.placing.node.order);
            }
            session.move_to(&seats, if is_in_front { Place::After } else { Place::Before }(target));
        }
        // The file's order cannot say it, as within a prefab.
        None => (0..).zip(keys_after).for_each(|(order, key)| {
            session.update::<UiNode>(key, |node| node.order = order);
        }),
    });
    session.redraw();
}

/// Moves the selected elements among their siblings.
pub(super) fn restack(session: &mut Session, depth: Depth) {
    let elements = lay_out(session);
    let (mut families, is_up) =
        (Vec::<Vec<Key>>::new(), matches!(depth, Depth::Front | Depth::Forward));
    let chosen = selected(session, &elements);
    for (_, element) in &chosen {
        let family = chosen.iter().filter(|it| it.1.parent == element.parent).map(|it| it.0);
        let family = family.collect();
        if !families.contains(&family) {
            families.push(family);
        }
    }
    session.group("Reorder", |session| {
        for family in families {
            let elements = lay_out(session);
            let moved: Vec<_> = family.iter().filter_map(|key| session.entity(*key)).collect();
            let Some(first) = moved.first().and_then(|it| elements.get(*it)) else { continue };
            let mut siblings: Vec<_> = elements.children(first.parent).collect();
            if !is_up {
                siblings.reverse();
            }
            let is_moved = |element: &&Element| moved.contains(&element.entity);
            let from = siblings.iter().position(is_moved).unwrap_or_default();
            let mut ahead = siblings[from..].iter().filter(|it| !is_moved(it));
            let neighbour = match depth {
                Depth::Forward | Depth::Backward => ahead.next(),
                Depth::Front | Depth::Back => ahead.next_back(),
            };
            if let Some(neighbour) = neighbour {
                put_beside(session, &elements, &moved, neighbour, is_up);
            }
        }
    });
}

/// Puts the selected elements inside another or, with none, in the window.
pub(super) fn put_inside(session: &mut Session, elements: &Elements, parent: Option<Key>) {
    let entity = parent.and_then(|parent| session.entity(parent));
    let chosen = selected(session, elements).into_iter().filter(|it| it.1.parent != entity);
    let seats: Vec<_> = chosen.map(|(key, it)| seat(session, &it).unwrap_or(key)).collect();
    if !seats.is_empty() {
        session.move_in_place(&seats, parent.map_or(Place::End, Place::Inside));
    }
}

/// An element that is about to get another parent.
struct Mover {
    key: Key,
    parent: Option<Key>,
    element: Element,
    footprint: Footprint,
    /// That of its root.
    canvas: Option<Canvas>,
}

impl Session {
    /// As [`move_to`](Self::move_to), and what is UI stays where it is in the window too.
    pub fn move_in_place(&mut self, keys: &[Key], place: Place) {
        let parent = match place {
            Place::End => None,
            Place::Inside(key) => Some(key),
            Place::Before(key) | Place::After(key) => self.parent(key),
        };
        let has_ui = self.game().world.column::<UiNode>().iter().next().is_some();
        if !has_ui || keys.iter().all(|key| self.parent(*key) == parent) {
            return self.move_to(keys, place);
        }
        let movers = self.movers(keys);
        self.group("Reparent", |session| {
            session.move_to(keys, place);
            movers.iter().for_each(|mover| _ = session.put_back(mover));
        });
        self.redraw();
    }

    /// The outermost elements in these entities.
    fn movers(&mut self, keys: &[Key]) -> Vec<Mover> {
        let (elements, world) = (lay_out(self), &self.game().world);
        let tops: Vec<_> = keys.iter().filter_map(|key| self.entity(*key)).collect();
        let is_moved = |entity| {
            std::iter::successors(Some(entity), |it| world.parent(*it)).any(|it| tops.contains(&it))
        };
        let is_outermost = |it: &&Element| {
            is_moved(it.entity)
                && !it.parent.is_some_and(is_moved)
                && world.get::<UiFollow>(it.entity).is_none()
        };
        let mover = |element: &Element| {
            let root =
                std::iter::successors(Some(element), |it| elements.get(it.parent?)).last()?;
            Some(Mover {
                key: self.key_of(element.entity).filter(|key| self.can_edit(*key))?,
                parent: element.parent.and_then(|parent| self.key_of(parent)),
                element: *element,
                footprint: Footprint::of(world, element.entity),
                canvas: world.get(root.entity).copied(),
            })
        };
        elements.all.iter().filter(is_outermost).filter_map(mover).collect()
    }

    fn put_back(&mut self, mover: &Mover) -> Option<()> {
        let Mover { key, element: old, .. } = *mover;
        let now = |session: &mut Self| lay_out(session).get(session.entity(key)?).copied();
        let parent = now(self)?.parent.and_then(|parent| self.key_of(parent));
        if parent == mover.parent {
            return None;
        }
        // Only a root may have a Canvas.
        match (parent, mover.canvas) {
            (None, Some(canvas)) => self.update::<Canvas>(key, |own| *own = canvas),
            (Some(_), _) if self.get::<Canvas>(key).is_some() => {
                self.remove_component(key, "Canvas")
            }
            _ => {}
        }
        let Element { mut placing, space, .. } = now(self)?;
        if placing.stack.is_some() {
            self.update::<UiNode>(key, |node| node.position = Vec2::ZERO);
            return None;
        }
        placing = placing.put(space.inverse() * old.to_window, old.placing.size);
        write(self, key, placing);
        tidy(self, key, &old.placing.node, Some(&mover.footprint));
        Some(())
    }
}
