//! Fields that name a file or an entity.

use dotglade_assets::AssetPath;
use dotglade_ecs::{Field, Kind, Value};
use egui::{Rect, Response, StrokeKind, Ui};

use super::MIXED;
use super::chooser::{Offer, choose};
use super::controls::drop_down;
use super::form::{Form, Slot};
use crate::browser::{File, Listing, split};
use crate::hierarchy::DraggedEntities;
use crate::{DraggedAsset, Key, Session, theme};

const NONE: &str = "None";

/// Shows whether a field would take what is held over it. Returns whether that was let go.
fn takes_drop(ui: &Ui, field: &Response, suits: bool) -> bool {
    let color = if suits { theme::ACCENT } else { theme::ERROR };
    ui.painter().rect_stroke(field.rect, 3, (1.5, color), StrokeKind::Inside);
    let is_dropped = ui.input(|input| input.pointer.any_released());
    if is_dropped {
        egui::DragAndDrop::clear_payload(ui.ctx());
    }
    is_dropped
}

/// An entity's name, after that of the instance that it lies in.
fn full_name(session: &Session, key: Key) -> String {
    match key.is_inner() {
        true => format!("{}/{}", session.label(key.owner()), session.label(key)),
        false => session.label(key),
    }
}

impl Form<'_> {
    pub fn asset_picker(&mut self, ui: &mut Ui, rect: Rect, slot: &Slot) {
        let path = AssetPath::from_value(slot.first()).ok().filter(|it| !it.as_str().is_empty());
        let text = path.as_ref().map_or(NONE, |path| split(path.as_str()).1);
        let text = if slot.is_mixed() { MIXED } else { text };
        let mut field = drop_down(ui, rect, self.id(), &self.name(), text, path.is_none());
        if let Some(path) = &path {
            field = field.on_hover_text(path.as_str());
        }
        let wanted = slot.rules.asset;
        if let Some(DraggedAsset(path)) = field.dnd_hover_payload().as_deref() {
            let suits = wanted.is_none() || File::at(path).is_some_and(|file| file.suits(wanted));
            match takes_drop(ui, &field, suits) {
                true if suits => self.set(path.to_value()),
                true => {
                    self.session.complain(format!("{path} is not a {}", wanted.unwrap_or_default()))
                }
                false => {}
            }
        }
        let offers = || {
            let empty = match slot.kind {
                Kind::Optional(_) => Value::None,
                _ => AssetPath::new("").to_value(),
            };
            let files = Listing::read(self.session.root()).files.into_iter();
            let files = files.filter(|file| file.suits(wanted));
            let files = files.map(|file| (file.path.to_string(), file.path.to_value()));
            let all = [(NONE.to_owned(), empty)].into_iter().chain(files);
            all.map(|(text, value)| Offer { text, doc: "", value }).collect()
        };
        choose(&field, offers).into_iter().for_each(|value| self.set(value));
    }

    pub fn entity_picker(&mut self, ui: &mut Ui, rect: Rect, slot: &Slot) {
        let session = &*self.session;
        let text = match *slot.first() {
            _ if slot.is_mixed() => MIXED.into(),
            Value::Entity(entity) => {
                let key = session.key_of(entity).filter(|key| session.entity(*key) == Some(entity));
                key.map_or("Not in this file".into(), |key| full_name(session, key))
            }
            _ => NONE.into(),
        };
        let field = drop_down(ui, rect, self.id(), &self.name(), &text, text == NONE);
        let held =
            field.dnd_hover_payload::<DraggedEntities>().and_then(|it| it.0.first().copied());
        let dropped = held.filter(|key| takes_drop(ui, &field, session.can_edit(*key)));
        let offers = || {
            let none = matches!(slot.kind, Kind::Optional(_)).then(|| (NONE.to_owned(), None));
            let keys = session.all_keys().into_iter().filter(|key| session.can_edit(*key));
            let all = none.into_iter().chain(keys.map(|key| (full_name(session, key), Some(key))));
            all.map(|(text, value)| Offer { text, doc: "", value }).collect()
        };
        if let Some(key) = choose(&field, offers).or(dropped.map(Some)) {
            let entity = key.and_then(|key| session.entity(key));
            self.set(entity.map_or(Value::None, Value::Entity));
        }
    }
}
