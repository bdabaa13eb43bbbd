//! How much room a widget asks the layout for.

use dotglade_ecs::{Entity, World};
use glam::{Vec2, Vec4};

use super::kind::Kind;
use super::looks::{BAR_MARGIN, BAR_WIDTH, CAPTION};
use super::scrolling::{Bar, within};
use super::sheet::CELL;
use super::{ScrollList, Skin};
use crate::ui::{UiNode, UiRect};
use crate::ui_hint::UiHint;

/// Whether the widget must be remade when it or one of its parts is laid out anew.
pub(super) fn follows_layout(world: &World, widget: Entity, kind: Kind) -> bool {
    match kind {
        Kind::ScrollList => true,
        Kind::Button | Kind::Toggle => world.get::<UiNode>(widget).is_some_and(|node| {
            node.size.is_none() || node.fit_width || node.anchor_min.x != node.anchor_max.x
        }),
        _ => false,
    }
}

pub(super) fn hint(
    world: &World,
    widget: Entity,
    kind: Kind,
    skin: &Skin,
    parts: &[Entity],
) -> UiHint {
    const SIDE: f32 = CELL as f32;
    let caption = parts.get(CAPTION).filter(|_| follows_layout(world, widget, kind));
    let caption = caption.and_then(|&part| world.get::<UiRect>(part));
    let caption = caption.map_or(0.0, |rect| rect.content_size().x.ceil());
    let height = (skin.size * 1.5).ceil().max(SIDE);
    let least = match kind {
        Kind::Button => Vec2::new((caption + SIDE).max(height), height),
        Kind::Toggle => Vec2::new(caption + SIDE + 1.0, (height - 2.0).max(SIDE)),
        Kind::Slider => Vec2::new(6.0 * SIDE, SIDE),
        Kind::Choice | Kind::TextField => Vec2::new((skin.size * 8.0).ceil(), height),
        Kind::Panel => Vec2::splat(SIDE),
        Kind::ScrollList => {
            let scroll =
                world.get::<ScrollList>(widget).map(|list| within(list.scroll, f32::MAX).round());
            let padding = Vec4::new(BAR_MARGIN, BAR_MARGIN, BAR_WIDTH + 1.0, BAR_MARGIN + 1.0);
            return UiHint { scroll, padding, ..UiHint::default() };
        }
    };
    UiHint { least: Some(least), ..UiHint::default() }
}

/// Brings a list back within its content. The layout must be fresh, since the game may have added
/// items and scrolled to them at once.
pub(super) fn clamp_scroll(world: &mut World, list: Entity) {
    let Some(&ScrollList { scroll }) = world.get(list) else { return };
    let allowed = within(scroll, Bar::of(world, list).map_or(0.0, Bar::most));
    if allowed != scroll && world.get::<UiRect>(list).is_some() {
        world.insert(list, ScrollList { scroll: allowed });
    }
}
