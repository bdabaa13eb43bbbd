//! The UI as it was last laid out, from back to front.

use dotglade_ecs::{Entity, World};
use dotglade_game::Game;
use dotglade_sim::{
    Button, Canvas, Choice, Panel, ScrollList, Slider, Sprite, StackKind, Text, TextField, Toggle,
    Transient, UiFollow, UiNode, UiRect, UiStack,
};
use glam::{Affine2, Vec2};
use rustc_hash::FxHashMap;

use super::placing::Placing;
use super::snapping::{Bounds, Magnets, corners};

/// A node that is shown, and is no part of a widget's look.
#[derive(Clone, Copy)]
pub(super) struct Element {
    pub entity: Entity,
    pub parent: Option<Entity>,
    pub placing: Placing,
    /// As it is drawn, with its edges rounded to the grid.
    pub rect: UiRect,
    /// From its parent's units to the window's pixels, with no rounding.
    pub space: Affine2,
    /// Likewise from its own units.
    pub to_window: Affine2,
    /// Whether it draws anything itself.
    pub is_seen: bool,
}

impl Element {
    pub fn drawn_corners(&self) -> [Vec2; 4] {
        corners(self.rect.to_window(), self.rect.size())
    }

    /// The pixel at a share of its own rectangle.
    pub fn point(&self, share: Vec2) -> Vec2 {
        self.rect.to_window().transform_point2(share * self.rect.size())
    }

    /// The pixel at a share of its parent's rectangle.
    pub fn point_of_parent(&self, share: Vec2) -> Vec2 {
        self.space.transform_point2(share * self.placing.room)
    }

    /// Whether its anchors place it, in a parent that is more than a point.
    pub fn is_anchored(&self) -> bool {
        self.placing.stack.is_none() && self.placing.room != Vec2::ZERO
    }
}

pub(super) struct Elements {
    pub all: Vec<Element>,
    places: FxHashMap<Entity, usize>,
}

impl Elements {
    pub fn of(game: &Game) -> Self {
        let world = &game.world;
        let shown = world.column::<UiRect>().iter().filter_map(|(index, _)| world.entity_at(index));
        let follows = |entity| world.get::<UiFollow>(entity).is_some();
        let has_node_above = |entity| {
            let mut above = std::iter::successors(world.parent(entity), |it| world.parent(*it));
            above.any(|it| world.get::<UiNode>(it).is_some())
        };
        let order = |entity| world.get::<UiNode>(entity).map(|node| node.order);
        let mut roots: Vec<_> = shown.filter(|&it| follows(it) || !has_node_above(it)).collect();
        roots.sort_by_key(|&root| (order(root), !follows(root)));

        let mut all = Vec::new();
        let mut pending: Vec<_> = roots.into_iter().rev().map(|root| (root, None)).collect();
        while let Some((entity, parent)) = pending.pop() {
            let Some(element) = read(game, entity, parent.map(|at| &all[at])) else { continue };
            let mut children = Vec::new();
            nodes_below(world, entity, &mut children);
            children.retain(|&child| !follows(child));
            children.sort_by_key(|&child| order(child));
            pending.extend(children.into_iter().rev().map(|child| (child, Some(all.len()))));
            all.push(element);
        }
        let places = all.iter().enumerate().map(|(at, it)| (it.entity, at)).collect();
        Self { all, places }
    }

    pub fn get(&self, entity: Entity) -> Option<&Element> {
        self.places.get(&entity).map(|&at| &self.all[at])
    }

    /// With no parent, the roots.
    pub fn children(&self, parent: Option<Entity>) -> impl Iterator<Item = &Element> {
        self.all.iter().filter(move |element| element.parent == parent)
    }

    /// Whether an element is one of `tops`, or lies in one.
    pub fn is_within(&self, entity: Entity, tops: &[Entity]) -> bool {
        std::iter::successors(Some(entity), |it| self.get(*it)?.parent).any(|it| tops.contains(&it))
    }

    /// What lies at a pixel, from front to back. Nodes that only group come after all that is seen.
    pub fn at(&self, pixel: Vec2) -> Vec<&Element> {
        let mut hits: Vec<_> = self.all.iter().rev().filter(|it| it.rect.contains(pixel)).collect();
        hits.sort_by_key(|element| !element.is_seen);
        hits
    }

    /// The parent and the siblings of an element, less those `passed_over`, as boxes in the space
    /// that `to_window` leads from. They reach `pixels` far.
    pub fn magnets(
        &self,
        element: &Element,
        passed_over: &[Entity],
        to_window: Affine2,
        pixels: f32,
    ) -> Magnets {
        let from_window = to_window.inverse();
        let siblings = self.children(element.parent).filter(|it| !passed_over.contains(&it.entity));
        let places = siblings.map(|it| (it.to_window, it.placing.size));
        let places = [(element.space, element.placing.room)].into_iter().chain(places);
        let boxes = places.map(|(place, size)| Bounds::of(from_window * place, size)).collect();
        Magnets { boxes, reach: pixels / pixels_per_unit(to_window) }
    }
}

pub(super) fn pixels_per_unit(to_window: Affine2) -> Vec2 {
    Vec2::new(to_window.matrix2.x_axis.length(), to_window.matrix2.y_axis.length())
}

/// The nearest nodes below an entity, looking through entities that have none.
pub(super) fn nodes_below(world: &World, entity: Entity, found: &mut Vec<Entity>) {
    for child in world.children(entity) {
        match world.get::<UiNode>(child) {
            Some(_) => found.push(child),
            None => nodes_below(world, child, found),
        }
    }
}

pub(super) fn stack_of(world: &World, entity: Entity) -> Option<StackKind> {
    let own = world.get::<UiStack>(entity).map(|stack| stack.kind);
    own.or(world.get::<ScrollList>(entity).map(|_| StackKind::Column))
}

/// Whether an entity is a widget that the player works.
pub(super) fn is_control(world: &World, entity: Entity) -> bool {
    world.get::<Button>(entity).is_some()
        || world.get::<Toggle>(entity).is_some()
        || world.get::<Slider>(entity).is_some()
        || world.get::<Choice>(entity).is_some()
        || world.get::<TextField>(entity).is_some()
}

fn read(game: &Game, entity: Entity, parent: Option<&Element>) -> Option<Element> {
    let world = &game.world;
    let (mut node, rect) = (*world.get::<UiNode>(entity)?, *world.get::<UiRect>(entity)?);
    if world.get::<Transient>(entity).is_some() || !rect.to_window().inverse().is_finite() {
        return None;
    }
    let text = world.get::<Text>(entity);
    let has_width = node.size.is_some() || node.anchor_min.x != node.anchor_max.x || node.fit_width;
    // Wrapped text with no width is laid out as if its anchors spanned its parent.
    if text.is_some_and(|text| text.wrap) && !has_width {
        (node.anchor_min.x, node.anchor_max.x) = (0.0, 1.0);
    }
    let is_follower = world.get::<UiFollow>(entity).is_some();
    let (mut space, room) = match parent {
        Some(parent) => (parent.to_window, parent.placing.size),
        None => {
            let screen = game.stage.screen();
            let unit =
                screen.pixels_per_unit * world.get::<Canvas>(entity).map_or(1.0, |it| it.scale);
            let room = if is_follower { Vec2::ZERO } else { screen.window / unit };
            (Affine2::from_scale(Vec2::splat(unit)), room)
        }
    };
    let is_written = text.is_some() || is_control(world, entity);
    let flows = is_written || stack_of(world, entity).is_some();
    let stack = parent.and_then(|parent| stack_of(world, parent.entity));
    let placing = Placing { node, room, size: rect.size(), flows, stack };
    let mut to_window = space * placing.to_parent();
    // Only the drawn rectangle tells where a stack, or a target in the world, has put a node.
    if stack.is_some() || is_follower {
        let shift = rect.to_window().translation - to_window.translation;
        to_window.translation += shift;
        if is_follower {
            space.translation += shift;
        }
    }
    let is_seen = is_written
        || world.get::<Sprite>(entity).is_some()
        || world.get::<Panel>(entity).is_some()
        || world.get::<ScrollList>(entity).is_some();
    let parent = parent.map(|parent| parent.entity);
    Some(Element { entity, parent, placing, rect, space, to_window, is_seen })
}
