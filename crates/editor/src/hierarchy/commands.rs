//! The tree's keys and its context menu.

use egui::{Button, Id, Modal, Modifiers, TextEdit, Ui, ViewportCommand};

use super::{Hierarchy, templates};
use crate::{Key, Place, Session, theme};

/// The question of where a new prefab goes.
pub(super) struct PrefabPrompt {
    keys: Vec<Key>,
    path: String,
    refusal: Option<String>,
}

impl Hierarchy {
    pub(super) fn take_keys(&mut self, ui: &Ui, session: &mut Session) {
        let is_covered =
            ui.memory(|it| it.top_modal_layer().is_some()) || egui::Popup::is_any_open(ui.ctx());
        if ui.ctx().text_edit_focused() || is_covered {
            return;
        }
        // With no modifier named, Shift may still be down.
        let takes = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        if takes(egui::Key::F2) {
            self.start_renaming(session);
        }
        let Some(last) = self.rows.list.len().checked_sub(1).filter(|_| self.is_active) else {
            return;
        };
        use egui::Key::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp, End, Home};
        let Some(key) = [ArrowUp, ArrowDown, ArrowLeft, ArrowRight, Home, End]
            .into_iter()
            .find(|it| takes(*it))
        else {
            return;
        };
        let at = session.primary().and_then(|key| self.rows.position(key));
        let to = match (key, at.map(|at| (at, self.rows.list[at]))) {
            (End, _) => Some(last),
            (ArrowLeft | ArrowRight, Some((_, row)))
                if row.has_children && row.is_open == (key == ArrowLeft) =>
            {
                return self.rows.set_open(session, row.key, !row.is_open);
            }
            (ArrowLeft, Some((_, row))) => {
                session.parent(row.key).and_then(|it| self.rows.position(it))
            }
            (ArrowRight, Some((at, row))) => row.has_children.then_some(at + 1),
            (ArrowUp, Some((at, _))) => Some(at.saturating_sub(1)),
            (ArrowDown, Some((at, _))) => Some((at + 1).min(last)),
            _ => Some(0),
        };
        if let Some(to) = to {
            self.pick(session, to, ui.input(|input| input.modifiers));
        }
    }

    /// For the row of `key`, or with none for the space under the rows.
    pub(super) fn context_menu(&mut self, ui: &mut Ui, session: &mut Session, key: Option<Key>) {
        ui.set_min_width(170.0);
        let keys = session.selection().to_vec();
        let can_change = !session.is_playing() && key.is_none_or(|key| !key.is_inner());
        ui.add_enabled_ui(can_change, |ui| match key {
            Some(key) => drop(ui.menu_button("Add child", |ui| {
                templates::menu(ui, session, Some(Place::Inside(key)))
            })),
            None => templates::menu(ui, session, Some(Place::End)),
        });
        ui.separator();
        let command = if ui.ctx().os().is_mac() { "Cmd" } else { "Ctrl" };
        let entry = |ui: &mut Ui, text: &str, shortcut: &str| {
            let button = Button::new(text).shortcut_text(shortcut.replace("Ctrl", command));
            ui.add_enabled(can_change, button).accessible_name(text).clicked()
        };
        if key.is_some() {
            let (is_cut, is_copied) = (entry(ui, "Cut", "Ctrl+X"), entry(ui, "Copy", "Ctrl+C"));
            if is_cut || is_copied {
                session.copy(&keys).into_iter().for_each(|text| ui.ctx().copy_text(text));
            }
            if is_cut {
                session.delete(&keys);
            }
        }
        if entry(ui, "Paste", "Ctrl+V") {
            ui.ctx().send_viewport_cmd(ViewportCommand::RequestPaste);
        }
        let Some(key) = key else { return };
        if entry(ui, "Duplicate", "Ctrl+D") {
            session.duplicate(&keys);
        }
        if entry(ui, "Rename", "F2") {
            session.select([key]);
            self.start_renaming(session);
        }
        if entry(ui, "Delete", "Del") {
            session.delete(&keys);
        }
        ui.separator();
        if entry(ui, "Make prefab…", "") {
            let path = format!("prefabs/{}.json", session.label(key).to_lowercase());
            self.prompt = Some(PrefabPrompt { keys, path, refusal: None });
        }
        if let Some(path) = session.prefab(key.owner())
            && ui.button("Open prefab").clicked()
        {
            // The session tells of a failure itself.
            _ = session.open(path);
        }
    }

    pub(super) fn ask_for_prefab(&mut self, ui: &Ui, session: &mut Session) {
        let Some(prompt) = &mut self.prompt else { return };
        let modal = Modal::new(Id::unique("make prefab")).show(ui.ctx(), |ui| {
            ui.set_width(340.0);
            ui.heading("Make a prefab");
            ui.label("The selection moves to this new file, and an instance takes its place.");
            let is_entered = ui.input_mut(|it| it.consume_key(Modifiers::NONE, egui::Key::Enter));
            let path = ui.add(TextEdit::singleline(&mut prompt.path).desired_width(f32::INFINITY));
            if ui.memory(|memory| memory.focused().is_none()) {
                path.request_focus();
            }
            path.accessible_name("File of the prefab");
            prompt.refusal.as_ref().map(|refusal| ui.colored_label(theme::ERROR, refusal));
            ui.add_space(4.0);
            ui.horizontal(|ui| {
                if ui.button("Make").clicked() || is_entered {
                    match session.make_prefab(&prompt.keys, prompt.path.trim()) {
                        Some(_) => ui.close(),
                        None => prompt.refusal = session.status().map(|status| status.text.clone()),
                    }
                }
                if ui.button("Cancel").clicked() {
                    ui.close();
                }
            });
        });
        if modal.should_close() {
            self.prompt = None;
        }
    }
}
