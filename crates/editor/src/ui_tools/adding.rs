//! New elements, from the toolbar and from the browser.

use dotglade_assets::AssetPath;
use dotglade_sim::{Sprite, Text, UiNode};
use glam::Vec2;

use super::elements::{Elements, is_control};
use super::gesture::set_position;
use super::marks::Marks;
use super::writing::lay_out;
use crate::browser::{FileKind, split};
use crate::{DraggedAsset, Key, Place, Session, View};

/// What the toolbar adds: its name, and its components.
pub(super) const KINDS: [(&str, &str); 4] = [
    ("panel", r#""UiNode": {"size": [96, 64]}, "Panel": {}"#),
    ("sprite", r#""UiNode": {}, "Sprite": {}"#),
    ("text", r#""UiNode": {}, "Text": {"text": "Text"}"#),
    ("button", r#""UiNode": {}, "Button": {"label": "Button"}"#),
];

/// Adds an element inside the selected one or, with none, in the window.
pub(super) fn add(session: &mut Session, (name, components): (&str, &str)) {
    let parent = session.primary().filter(|key| session.get::<UiNode>(*key).is_some());
    let place = parent.map_or(Place::End, |key| Place::Inside(key.owner()));
    session.insert(&format!("Add {name}"), place, &format!(r#"{{"id": "{name}", {components}}}"#));
    session.redraw();
}

/// Shows what an asset that is dragged over the picture would do, and does it when it is let go.
pub(super) fn take_drop(
    ui: &egui::Ui,
    view: &View,
    session: &mut Session,
    elements: &Elements,
    marks: &Marks,
) -> Option<()> {
    let asset = view.response.dnd_hover_payload::<DraggedAsset>()?;
    let (point, adds) = ui.input(|input| (input.pointer.latest_pos(), input.modifiers.shift));
    let (path, pixel, world) = (&asset.0, view.to_pixel(point?), &session.game().world);
    let (kind, hits) = (FileKind::of(path)?, elements.at(pixel));
    let replaced = hits.iter().filter(|it| it.is_seen).find(|it| match kind {
        FileKind::Texture => !adds && world.get::<Text>(it.entity).is_none(),
        _ => kind == FileKind::Font && world.get::<Text>(it.entity).is_some(),
    });
    let replaced =
        replaced.filter(|it| kind == FileKind::Font || world.get::<Sprite>(it.entity).is_some());
    let holder = hits.iter().find(|it| {
        let is_own = session.key_of(it.entity).is_some_and(|key| !key.is_inner());
        is_own && world.get::<Text>(it.entity).is_none() && !is_control(world, it.entity)
    });
    let note = match (kind, replaced) {
        (FileKind::Texture, Some(_)) => "Replace the image (Shift adds a sprite)",
        (FileKind::Texture, None) => "Add a sprite",
        (FileKind::Font, Some(_)) => "Use this font",
        (FileKind::Scene, _) => "Add this prefab",
        _ => return None,
    };
    let target = replaced.or(holder).inspect(|target| marks.target(target));
    let target = target.and_then(|it| session.key_of(it.entity));
    // The browser shows the file's name below the pointer.
    marks.note(pixel - Vec2::Y * 40.0 * view.pixels_per_point, note);

    view.response.dnd_release_payload::<DraggedAsset>()?;
    let (place, new) = (target.map_or(Place::End, Place::Inside), Some(path.clone()));
    match (kind, target.filter(|_| replaced.is_some())) {
        (FileKind::Texture, Some(key)) => session.update::<Sprite>(key, |it| it.path = new),
        (FileKind::Font, Some(key)) => session.update::<Text>(key, |it| it.font = new),
        (FileKind::Texture, None) => add_sprite(session, path, place, pixel),
        _ => _ = session.insert_asset(path, place),
    }
    replaced.and(target).inspect(|key| session.select([*key]));
    session.redraw();
    Some(())
}

fn add_sprite(session: &mut Session, path: &AssetPath, place: Place, pixel: Vec2) {
    let file = split(path.as_str()).1;
    let id = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
    let [id, path] = [id, path.as_str()].map(serde_json::Value::from);
    let json = format!(r#"{{"id": {id}, "UiNode": {{}}, "Sprite": {{"path": {path}}}}}"#);
    session.group("Add sprite", |session| {
        let key: Key = session.insert("Add sprite", place, &json).pop()?;
        let element = *lay_out(session).get(session.entity(key)?)?;
        if element.placing.stack.is_none() {
            let point = element.space.inverse().transform_point2(pixel);
            set_position(session, key, (point - element.placing.origin()).round());
        }
        Some(())
    });
}
