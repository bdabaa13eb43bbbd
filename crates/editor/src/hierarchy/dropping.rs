//! Entities and assets that are dragged onto the tree.

use dotglade_assets::AssetPath;
use egui::{DragAndDrop, Rect, StrokeKind, Ui, vec2};

use super::rows::{Row, ancestors};
use super::{Hierarchy, INDENT, ROW};
use crate::browser::{FileKind, split};
use crate::icons::Icon;
use crate::inspector::controls::drag_tag;
use crate::{DraggedAsset, Key, Place, Session, theme};

/// The payload of a drag that began in the hierarchy.
pub(crate) struct DraggedEntities(pub Vec<Key>);

impl Hierarchy {
    /// `tree` is the whole list, of which part is in view.
    pub(super) fn take_drops(&mut self, ui: &mut Ui, session: &mut Session, tree: Rect) {
        let entities = DragAndDrop::payload::<DraggedEntities>(ui.ctx());
        let asset = DragAndDrop::payload::<DraggedAsset>(ui.ctx());
        let moved = entities.as_ref().map_or(&[][..], |dragged| &dragged.0);
        match *moved {
            [] if asset.is_none() => return,
            [] => {}
            [key] => drag_tag(ui, Icon::of(session, key), &session.label(key)),
            _ => drag_tag(ui, Icon::Entity, &format!("{} entities", moved.len())),
        }
        let pointer = ui.ctx().pointer_latest_pos().filter(|_| ui.rect_contains_pointer(tree));
        let Some(pointer) = pointer else { return };
        let view = ui.clip_rect().shrink2(vec2(0.0, ROW / 2.0));
        if !view.y_range().contains(pointer.y) {
            let speed = (view.center().y - pointer.y).signum() * 400.0;
            let step = vec2(0.0, speed * ui.input(|input| input.stable_dt));
            ui.scroll_with_delta_animation(step, egui::style::ScrollAnimation::none());
            session.redraw();
        }

        let rows = (pointer.y - tree.top()) / ROW;
        let Some((place, mark)) = self.place_at(rows, tree) else { return };
        let parent = match place {
            Place::End => None,
            Place::Inside(key) => Some(key),
            Place::Before(key) | Place::After(key) => session.parent(key),
        };
        let mut above = parent.into_iter().flat_map(|key| ancestors(session, key).chain([key]));
        let is_beside_itself =
            matches!(place, Place::Before(key) | Place::After(key) if moved == [key]);
        if is_beside_itself || above.any(|key| moved.contains(&key)) {
            return;
        }
        drop(above);
        ui.painter().rect_stroke(mark, 3, (1.0, theme::ACCENT), StrokeKind::Middle);
        if ui.input(|input| input.pointer.any_released()) {
            DragAndDrop::clear_payload(ui.ctx());
            match asset {
                Some(asset) => add_asset(session, &asset.0, place),
                None => {
                    session.move_in_place(moved, place);
                    session.select(moved.iter().copied());
                    self.reveal(session);
                }
            }
        }
    }

    /// Where a drop goes, so many rows down, and the line or box that shows it.
    fn place_at(&self, rows: f32, tree: Rect) -> Option<(Place, Rect)> {
        let (list, at) = (&self.rows.list, rows as usize);
        let line = |at: usize, depth: usize| {
            let y = tree.top() + ROW * at as f32;
            Rect::from_x_y_ranges(
                tree.left() + INDENT * (depth + 1) as f32..=tree.right(),
                y..=y + 1.0,
            )
        };
        let Some(&Row { key, depth, .. }) = list.get(at) else {
            return Some((Place::End, line(list.len(), 0)));
        };
        let first_child = list.get(at + 1).filter(|next| next.depth > depth);
        Some(match (rows.fract(), first_child) {
            _ if key.is_inner() => return None,
            (..0.25, _) => (Place::Before(key), line(at, depth)),
            (0.75.., None) => (Place::After(key), line(at + 1, depth)),
            (0.75.., Some(child)) if !child.key.is_inner() => {
                (Place::Before(child.key), line(at + 1, depth + 1))
            }
            _ => (Place::Inside(key), Self::row_rect(tree, at).shrink(0.5)),
        })
    }
}

fn add_asset(session: &mut Session, path: &AssetPath, place: Place) {
    let name = split(path.as_str()).1;
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    let [id, file] = [stem, path.as_str()].map(serde_json::Value::from);
    let rest = match FileKind::of(path) {
        Some(FileKind::Scene) => format!(r#""prefab": {file}, "Transform": {{}}"#),
        Some(FileKind::Model) => format!(r#""Transform": {{}}, "Model": {{"path": {file}}}"#),
        Some(FileKind::Texture) => format!(r#""UiNode": {{}}, "Sprite": {{"path": {file}}}"#),
        Some(FileKind::Font) => {
            format!(r#""UiNode": {{}}, "Text": {{"text": "Text", "font": {file}}}"#)
        }
        _ => {
            return session.complain(format!("{name} makes no entity. Drop it on a field instead"));
        }
    };
    session.insert(&format!("Add {stem}"), place, &format!(r#"{{"id": {id}, {rest}}}"#));
}
