//! Icons for lights, cameras and whatever else has no body to click on.

use dotglade_ecs::{Entity, World};
use dotglade_sim::{Camera, PointLight, SpotLight, Sun, UiNode};
use egui::{Color32, Pos2, Rect, Stroke, Vec2};

use super::extent::{family, has_body, is_hidden, place_of};
use super::orbit::axis_of;
use super::pen::{BACKING, Pen, SELECTED};
use crate::icons::{self, Icon};
use crate::{Key, Session, theme};

const RADIUS: f32 = 11.0;
/// More than this many would hide the scene.
const MOST_SHOWN: usize = 400;

pub(super) struct Markers {
    pub are_shown: bool,
    /// The entities that have one, as of a revision.
    marked: Vec<(Key, Icon)>,
    revision: Option<u64>,
    /// Those that were drawn in this frame, with the topmost last.
    pub shown: Vec<(Key, Pos2)>,
}

impl Default for Markers {
    fn default() -> Self {
        Self { are_shown: true, marked: Vec::new(), revision: None, shown: Vec::new() }
    }
}

impl Markers {
    /// Those under the pointer, with the topmost first.
    pub fn at(&self, pointer: Pos2) -> impl Iterator<Item = Key> {
        let under = self.shown.iter().rev().filter(move |(_, at)| at.distance(pointer) <= RADIUS);
        under.map(|(key, _)| *key)
    }

    pub fn show(&mut self, pen: &Pen, session: &Session, hover: Option<Pos2>) {
        self.shown.clear();
        if !self.are_shown {
            return;
        }
        if self.revision.replace(session.revision()) != Some(session.revision()) {
            let marked = session
                .all_keys()
                .into_iter()
                .filter_map(|key| Some((key, icon_of(session, key)?)));
            self.marked = marked.collect();
            // Lights and cameras come last, so they are on top and are the last to be left out.
            self.marked.sort_by_key(|(_, icon)| *icon != Icon::Entity);
        }
        let (world, lens) = (&session.game().world, &pen.lens);
        let in_view = self.marked.iter().rev().filter_map(|&(key, icon)| {
            let entity = session.entity(key)?;
            let axis = axis_of(&place_of(world, entity));
            let point = lens.project(axis.origin).filter(|&point| lens.rect.contains(point))?;
            // A camera that is being looked through would be right on top of its subject.
            let is_in_the_way = icon == Icon::Camera && axis.direction.dot(lens.forward) > 0.9999;
            (!is_in_the_way && !is_hidden(world, entity)).then_some((key, entity, icon, point))
        });
        let in_view: Vec<_> = in_view.take(MOST_SHOWN).collect();
        self.shown.extend(in_view.iter().rev().map(|&(key, .., point)| (key, point)));
        let hot = hover.and_then(|pointer| self.at(pointer).next());
        for (key, entity, icon, point) in in_view.into_iter().rev() {
            let rim = match session.is_selected(key) {
                true => Stroke::new(2.0, SELECTED),
                false => Stroke::new(
                    1.0,
                    Color32::from_white_alpha(if hot == Some(key) { 220 } else { 40 }),
                ),
            };
            let radius = if icon == Icon::Entity { RADIUS - 4.0 } else { RADIUS };
            pen.painter.circle(point, radius, BACKING, rim);
            let rect = Rect::from_center_size(point, Vec2::splat(1.4 * radius));
            icons::paint(&pen.painter, rect, icon, color_of(world, entity));
        }
        hover.zip(hot).inspect(|&(pointer, key)| pen.caption(pointer, session.label(key)));
    }
}

fn icon_of(session: &Session, key: Key) -> Option<Icon> {
    let (world, entity) = (&session.game().world, session.entity(key)?);
    if world.get::<Camera>(entity).is_some() {
        return Some(Icon::Camera);
    } else if has_body(world, entity) {
        return None;
    } else if world.get::<Sun>(entity).is_some() {
        return Some(Icon::Sun);
    } else if world.get::<PointLight>(entity).is_some() || world.get::<SpotLight>(entity).is_some()
    {
        return Some(Icon::Light);
    }
    // A group is clicked through what it holds, and a node is the business of the UI's tools.
    let is_plain = |entity| !has_body(world, entity) && world.get::<UiNode>(entity).is_none();
    let is_marked = session.children(key).is_empty() && family(world, entity).all(is_plain);
    is_marked.then(|| Some(Icon::of(session, key)).filter(|icon| *icon != Icon::Ui))?
}

fn color_of(world: &World, entity: Entity) -> Color32 {
    let color = (world.get::<Sun>(entity).map(|light| light.color))
        .or(world.get::<PointLight>(entity).map(|light| light.color))
        .or(world.get::<SpotLight>(entity).map(|light| light.color));
    color.map_or(theme::TEXT, |color| {
        let [red, green, blue, _] = color.to_bytes();
        Color32::from_rgb(red, green, blue).lerp_to_gamma(Color32::WHITE, 0.25)
    })
}
