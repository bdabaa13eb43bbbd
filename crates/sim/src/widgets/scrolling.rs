//! The geometry of a list that scrolls.

use dotglade_ecs::{Entity, World};
use glam::{Affine2, Vec2};

use super::kind::{has, inherited, lineage};
use super::looks::BAR_MARGIN;
use super::{ScrollList, Skin, Widgets};
use crate::ui::UiRect;

const SHORTEST_THUMB: f32 = 12.0;
/// How far inside its list a focused item is brought.
const REVEAL_MARGIN: f32 = 3.0;

/// A list whose content does not fit, as it was last laid out.
#[derive(Clone, Copy)]
pub(super) struct Bar {
    height: f32,
    content: f32,
    scroll: f32,
}

impl Bar {
    pub fn of(world: &World, list: Entity) -> Option<Self> {
        let (rect, scroll) = (world.get::<UiRect>(list)?, world.get::<ScrollList>(list)?.scroll);
        let bar = Self { height: rect.size().y, content: rect.content_size().y, scroll };
        (bar.most() >= 0.5).then_some(bar)
    }

    pub fn most(self) -> f32 {
        self.content - self.height
    }

    pub fn thumb_length(self) -> f32 {
        let track = (self.height - 2.0 * BAR_MARGIN).max(0.0);
        (track * self.height / self.content).round().max(SHORTEST_THUMB).min(track)
    }

    pub fn thumb_top(self) -> f32 {
        BAR_MARGIN + (self.travel() * within(self.scroll, self.most()) / self.most()).round()
    }

    pub fn scroll_for_thumb(self, top: f32) -> f32 {
        (top - BAR_MARGIN) / self.travel().max(1.0) * self.most()
    }

    fn travel(self) -> f32 {
        self.height - 2.0 * BAR_MARGIN - self.thumb_length()
    }
}

/// From 0 to `most`, and 0 for NaN.
pub(super) fn within(scroll: f32, most: f32) -> f32 {
    if scroll > 0.0 { scroll.min(most) } else { 0.0 }
}

/// How far a click of the wheel or a key scrolls.
pub(super) fn stride(world: &World, list: Entity) -> f32 {
    2.0 * inherited::<Skin>(world, list).map_or(Skin::default().size, |skin| skin.size)
}

/// The upright bounds of a node, in the space that `from_window` leads to.
pub(super) fn bounds(rect: &UiRect, from_window: Affine2) -> (Vec2, Vec2) {
    let to_space = from_window * rect.to_window();
    let corners = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE];
    let corners = corners.map(|corner| to_space.transform_point2(corner * rect.size()));
    corners.into_iter().fold((Vec2::MAX, Vec2::MIN), |(min, max), at| (min.min(at), max.max(at)))
}

/// The lists that the entity is in, from the innermost.
pub(super) fn lists_around(world: &World, entity: Entity) -> impl Iterator<Item = Entity> {
    lineage(world, entity).skip(1).filter(|&above| has::<ScrollList>(world, above))
}

impl Widgets {
    /// Returns how far it went.
    pub(super) fn scroll_to(&mut self, world: &mut World, list: Entity, scroll: f32) -> f32 {
        let Some(bar) = Bar::of(world, list) else { return 0.0 };
        let scroll = within(scroll, bar.most());
        self.change(world, list, |list: &mut ScrollList| list.scroll = scroll);
        self.wardrobe.soil([list]);
        scroll - within(bar.scroll, bar.most())
    }

    pub(super) fn scroll_by(&mut self, world: &mut World, list: Entity, by: f32) -> f32 {
        let Some(bar) = Bar::of(world, list) else { return 0.0 };
        self.scroll_to(world, list, within(bar.scroll, bar.most()) + by)
    }

    /// Scrolls the lists around a widget until it shows. The layout must be fresh.
    pub(super) fn reveal(&mut self, world: &mut World, entity: Entity) {
        let Some(&rect) = world.get::<UiRect>(entity) else { return };
        // How far the inner lists have moved it, in the window.
        let mut moved = Vec2::ZERO;
        for list in lists_around(world, entity).collect::<Vec<_>>() {
            let Some(&view) = world.get::<UiRect>(list) else { continue };
            let to_list = view.to_window().inverse() * Affine2::from_translation(moved);
            let (min, max) = bounds(&rect, to_list);
            let below = max.y + REVEAL_MARGIN - view.size().y;
            // The top wins when it is higher than the list.
            let by = below.max(0.0).min(min.y - REVEAL_MARGIN).round();
            if by != 0.0 {
                moved -=
                    view.to_window().transform_vector2(Vec2::Y * self.scroll_by(world, list, by));
            }
        }
    }
}
