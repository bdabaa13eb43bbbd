//! Which widget keys and pads work, and how that moves.

use dotglade_ecs::{Entity, World};
use glam::{Affine2, Vec2};
use rustc_hash::FxHashSet;

use super::caret::Caret;
use super::kind::{Kind, has, inherited, is_usable, lineage};
use super::pointer::Press;
use super::scrolling::{Bar, bounds, lists_around};
use super::{
    AutoFocus, Button, Choice, PointerOnly, ScrollList, Slider, TextField, Toggle, Widgets,
};
use crate::ui::{UiNode, UiRect};

/// A step aside counts for this many steps ahead.
const SIDEWAYS_COST: f32 = 2.0;

#[derive(Default)]
pub(super) struct Focus {
    pub entity: Option<Entity>,
    /// There is one while a text field has the focus.
    pub caret: Option<Caret>,
    pub needs_revealing: bool,
    last: Option<Entity>,
    /// The widgets with an `AutoFocus` that have had their turn, and have been usable ever since.
    pub served: FxHashSet<Entity>,
}

impl Focus {
    /// Where a key takes the focus when nothing has it.
    pub fn starting_point(&self, world: &World) -> Option<Entity> {
        let all = in_tree_order(world);
        let asks = all.iter().copied().find(|&widget| has::<AutoFocus>(world, widget));
        self.last.filter(|last| all.contains(last)).or(asks).or(all.first().copied())
    }
}

impl Widgets {
    pub(super) fn set_focus(&mut self, world: &World, entity: Option<Entity>) {
        self.focus.needs_revealing = entity.is_some();
        if entity == self.focus.entity {
            return;
        }
        self.wardrobe.soil(self.focus.entity.into_iter().chain(entity));
        self.focus.entity = entity;
        self.focus.last = entity.or(self.focus.last);
        let field = entity.filter(|&entity| Kind::of(world, entity) == Some(Kind::TextField));
        let field = field.and_then(|field| world.get::<TextField>(field));
        self.focus.caret = field.map(|field| Caret::at(field.text.len()));
    }

    /// Takes the focus and the press from widgets that have been hidden, disabled or despawned.
    pub(super) fn let_go_of_unusable(&mut self, world: &World) {
        if let Some(entity) = self.focus.entity {
            let is_field = Kind::of(world, entity) == Some(Kind::TextField);
            if !is_usable(world, entity) || is_field != self.focus.caret.is_some() {
                self.set_focus(world, None);
            }
        }
        if self.pointer.held().is_some_and(|spot| !is_usable(world, spot.widget)) {
            self.abandon_press(world);
            self.pointer.press = Press::Scenery;
        }
    }

    /// Gives the focus to a widget with an `AutoFocus` that has just become usable.
    pub(super) fn serve_auto_focus(&mut self, world: &World) {
        self.focus.served.retain(|&widget| is_usable(world, widget));
        let asking = world.query::<&AutoFocus>().map(|(widget, _)| widget);
        let new =
            asking.filter(|&widget| is_usable(world, widget) && self.focus.served.insert(widget));
        if let Some(widget) = new.last() {
            self.set_focus(world, Some(widget));
        }
    }
}

/// Every widget that a key can move the focus to.
fn focusable(world: &World) -> Vec<Entity> {
    fn with<T: dotglade_ecs::Component>(world: &World) -> impl Iterator<Item = Entity> {
        world.query::<&T>().map(|(entity, _)| entity)
    }
    let is_open = |&widget: &Entity| {
        is_usable(world, widget) && inherited::<PointerOnly>(world, widget).is_none()
    };
    let controls = with::<Button>(world).chain(with::<Toggle>(world)).chain(with::<Slider>(world));
    let controls = controls.chain(with::<Choice>(world)).chain(with::<TextField>(world));
    let mut all: Vec<_> = controls.filter(is_open).collect();
    // A list with nothing in it to focus must be focused itself, or keys could not scroll it.
    let served: FxHashSet<_> = all.iter().flat_map(|&widget| lists_around(world, widget)).collect();
    let lists = with::<ScrollList>(world).filter(is_open);
    all.extend(lists.filter(|list| !served.contains(list) && Bar::of(world, *list).is_some()));
    all
}

/// Parents before children, and siblings by their `order` and then as they were added.
pub(super) fn in_tree_order(world: &World) -> Vec<Entity> {
    let wanted: FxHashSet<_> = focusable(world).into_iter().collect();
    let mut waiting: Vec<_> = wanted.iter().filter_map(|&one| lineage(world, one).last()).collect();
    waiting.sort_by_key(|root| root.index());
    waiting.dedup();
    let line_up = |siblings: &mut [Entity]| {
        siblings.sort_by_key(|&one| world.get::<UiNode>(one).map_or(0, |node| node.order));
        siblings.reverse();
    };
    line_up(&mut waiting);
    let mut found = Vec::new();
    while let Some(entity) = waiting.pop() {
        found.extend(wanted.get(&entity));
        let first_child = waiting.len();
        waiting.extend(world.children(entity));
        line_up(&mut waiting[first_child..]);
    }
    found
}

/// The widget after `from` in the tree, or before it, going round at the ends.
pub(super) fn beside(world: &World, from: Entity, goes_back: bool) -> Option<Entity> {
    let mut all = in_tree_order(world);
    if goes_back {
        all.reverse();
    }
    all.iter().skip_while(|&&widget| widget != from).nth(1).or(all.first()).copied()
}

/// The nearest widget in a direction. The rest of a list comes before what lies outside it, and a
/// list is entered only at an item that shows.
pub(super) fn nearest(world: &World, from: Entity, direction: Vec2) -> Option<Entity> {
    // In this space, X points the way.
    let turned = Affine2::from_cols(direction, direction.perp(), Vec2::ZERO).inverse();
    let (min, max) = bounds(world.get(from)?, turned);
    let own_lists: Vec<_> = lists_around(world, from).collect();
    let rank = |widget: Entity| {
        let rect = world.get::<UiRect>(widget)?;
        let (other_min, other_max) = bounds(rect, turned);
        if widget == from || other_min.x < (min.x + max.x) / 2.0 {
            return None;
        }
        let middle = rect.to_window().transform_point2(rect.size() / 2.0);
        let mut lists_left = own_lists.len();
        for list in lists_around(world, widget) {
            if let Some(shared) = own_lists.iter().position(|&own| own == list) {
                lists_left = shared;
                break;
            }
            let (low, high) = bounds(world.get(list)?, Affine2::IDENTITY);
            (middle.cmpge(low) & middle.cmple(high)).all().then_some(())?;
        }
        let gap = (other_min - max).max(min - other_max).max(Vec2::ZERO);
        let off_center = ((other_min.y + other_max.y) - (min.y + max.y)).abs();
        Some((lists_left, gap.x + SIDEWAYS_COST * gap.y + off_center / 1000.0, widget))
    };
    let ranked = focusable(world).into_iter().filter_map(rank);
    ranked.min_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))).map(|(_, _, widget)| widget)
}
