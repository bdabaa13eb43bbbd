//! One component of the selected entities, under its title.

use dotglade_ecs::{ComponentInfo, Value};
use egui::{
    Align2, Color32, Id, Label, Popup, Rect, Response, RichText, Role, Sense, Ui, WidgetInfo, vec2,
};

use super::controls::{paint_line, tool};
use super::form::{Edit, Form, ROW};
use super::values::child_mut;
use super::{Kept, heading, plain};
use crate::icons::{self, Icon};
use crate::{Key, Session, theme};

/// What is shown of a component that this game does not know.
const MOST_LETTERS: usize = 600;

/// Gives the bar and the button at its end, and whether the section is open.
fn title_bar(
    ui: &mut Ui,
    name: &str,
    color: Color32,
    icon: Icon,
    verb: &str,
) -> (Response, Response, bool) {
    ui.add_space(3.0);
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ROW + 2.0));
    let id = Id::unique(("inspector section", name));
    let bar = ui.interact(rect, id, Sense::CLICK);
    let is_open = ui.data(|data| data.get_temp(id)).unwrap_or(true) ^ bar.clicked();
    ui.data_mut(|data| data.insert_temp(id, is_open));
    bar.widget_info(|| {
        WidgetInfo::selected(Role::Button, true, is_open, format!("{name} component"))
    });
    ui.painter().rect_filled(rect, 3, theme::RAISED);
    let arrow = Rect::from_center_size(rect.left_center() + vec2(10.0, 0.0), vec2(13.0, 13.0));
    icons::paint(ui.painter(), arrow, if is_open { Icon::Down } else { Icon::Right }, theme::TEXT);
    paint_line(ui, rect.shrink2(vec2(ROW, 0.0)), Align2::LEFT_CENTER, name, color);
    let end = rect.with_min_x(rect.right() - ROW);
    (bar, tool(ui, end, id.with("end"), icon, &format!("{verb} {name}")), is_open)
}

/// Shows the values of `sample`, and changes those of all `keys`.
pub(super) fn known(
    ui: &mut Ui,
    session: &mut Session,
    kept: &mut Kept,
    info: ComponentInfo,
    [keys, sample]: [&[Key]; 2],
) {
    let (name, table) = (info.name(), info.table());
    let is_overridden = sample.iter().any(|key| key.is_inner() && session.is_set(*key, name, &[]));
    let color = if is_overridden { theme::PREFAB } else { Color32::WHITE };
    let (bar, more, is_open) = title_bar(ui, name, color, Icon::More, "Options of");
    let mut menu = |ui: &mut Ui| {
        let mut entry = |text: &str, verb: &str, edit: &dyn Fn(&mut Session, Key)| {
            if ui.button(text).clicked() {
                session.group(&format!("{verb} {name}"), |it| {
                    keys.iter().for_each(|key| edit(it, *key))
                });
            }
        };
        let back = |session: &mut Session, key: Key| match key.is_inner() && !session.is_playing() {
            true => session.revert(key, Some(name)),
            false => session.reset(key, name, &[]),
        };
        match sample[0].is_inner() {
            true => entry("Revert to the prefab", "Revert", &back),
            false => entry("Reset to the defaults", "Reset", &back),
        }
        if ui.button("Remove component").clicked() {
            session.for_each(&format!("Remove {name}"), keys, |it, key| {
                it.remove_component(key, name)
            });
        }
    };
    Popup::menu(&more).show(&mut menu);
    bar.context_menu(menu);
    if !table.doc.is_empty() {
        bar.on_hover_text(plain(table.doc));
    }
    let (true, Some(entity)) = (is_open, session.entity(sample[0])) else { return };
    if let (&[key], "Animator") = (keys, name) {
        kept.rehearsal.show(ui, session, key);
    }

    let values: Vec<_> = sample.iter().filter_map(|key| session.value(*key, name, &[])).collect();
    let (path, collections, edits, is_typing) = Default::default();
    let mut form = Form {
        session,
        kept,
        keys: sample,
        entity,
        component: name,
        path,
        collections,
        edits,
        is_typing,
    };
    form.fields(ui, table, &values.iter().collect::<Vec<_>>(), &table.defaults());
    let Form { edits, is_typing, .. } = form;
    if is_typing {
        session.drag(&format!("Type in {name}"));
    }
    for edit in edits {
        let verb = if edit.change.is_some() { "Set" } else { "Reset" };
        let step = format!("{verb} {name}.{}", edit.path.join("."));
        if ui.input(|input| input.pointer.primary_down()) {
            session.drag(&step);
        }
        session
            .group(&step, |session| keys.iter().for_each(|key| apply(session, *key, name, &edit)));
    }
}

fn apply(session: &mut Session, key: Key, component: &str, edit: &Edit) {
    let path: Vec<_> = edit.path.iter().map(String::as_str).collect();
    let Some(change) = &edit.change else { return session.reset(key, component, &path) };
    let (field, inner) = path.split_at(1);
    let changed = |mut whole: Value| {
        let place = inner.iter().try_fold(&mut whole, |value, step| child_mut(value, step))?;
        *place = change(place);
        Some(whole)
    };
    if let Some(new) = session.value(key, component, field).and_then(changed) {
        session.set(key, component, field, new);
    }
}

pub(super) fn unknown(ui: &mut Ui, session: &mut Session, key: Key, name: &str, text: &str) {
    let (_, remove, is_open) = title_bar(ui, name, theme::WARNING, Icon::Trash, "Remove");
    if is_open {
        let why = "This game has no such component. It is kept in the file as it is.";
        heading::note(ui, Icon::Warning, theme::WARNING, why);
        let words: Vec<_> = text.split_whitespace().take(MOST_LETTERS).collect();
        let start: String = words.join(" ").chars().take(MOST_LETTERS).collect();
        ui.add(Label::new(RichText::new(start).monospace().weak()).wrap().selectable(true));
    }
    if remove.on_hover_text("Remove it from the file").clicked() {
        session.remove_component(key, name);
    }
}
