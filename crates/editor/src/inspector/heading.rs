//! What the inspector says of the entities themselves: their name, prefab and problems.

use egui::{Button, Id, Label, RichText, Ui, vec2};

use super::form::ROW;
use super::typing;
use crate::icons::{self, Icon};
use crate::{Key, Override, Session, theme};

const MOST_LISTED: usize = 12;

pub(super) fn show(ui: &mut Ui, session: &mut Session, keys: &[Key]) {
    let &[key] = keys else {
        ui.horizontal(|ui| {
            icons::show(ui, Icon::Entity, theme::TEXT);
            ui.strong(format!("{} entities", keys.len()));
        });
        return;
    };
    let is_prefab = key.is_inner() || session.prefab(key).is_some();
    ui.horizontal(|ui| {
        icons::show(
            ui,
            Icon::of(session, key),
            if is_prefab { theme::PREFAB } else { theme::TEXT },
        );
        let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ROW));
        if key.is_inner() || session.is_playing() {
            ui.disable();
        }
        let (id, hint) = (session.id(key).unwrap_or_default(), session.label(key));
        let (response, typed) = typing::line(ui, rect, Id::unique("inspector id"), id, &hint);
        response.accessible_name("Id").on_hover_text("The name that files and code find it by");
        typed.inspect(|typed| session.rename(key, typed));
    });
    if is_prefab {
        prefab(ui, session, key);
    }
    if session.is_playing() {
        note(ui, Icon::Play, theme::WEAK, "Changes last until play stops");
    }
    let findings = session.findings().iter().filter(|finding| finding.key == Some(key));
    for finding in findings.filter(|finding| !finding.is_warning()).take(MOST_LISTED) {
        note(ui, Icon::Error, theme::ERROR, &finding.problem.cause);
    }
}

pub(super) fn note(ui: &mut Ui, icon: Icon, color: egui::Color32, text: &str) {
    ui.horizontal_top(|ui| {
        icons::show(ui, icon, color);
        ui.add(Label::new(RichText::new(text).color(color)).wrap());
    });
}

fn prefab(ui: &mut Ui, session: &mut Session, key: Key) {
    let Some(path) = session.prefab(key.owner()) else { return };
    let overrides = session.overrides(key);
    let (mut is_opened, mut reverted) = (false, None);
    ui.horizontal(|ui| {
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            if ui.add_enabled(!overrides.is_empty(), Button::new("Revert all")).clicked() {
                reverted = Some((key, None));
            }
            is_opened = ui.button("Open").accessible_name("Open the prefab").clicked();
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                ui.add(Label::new(RichText::new(path.as_str()).color(theme::PREFAB)).truncate());
            });
        });
    });
    // An inner entity's other overrides show on its components.
    let listed = overrides.iter().filter(|it| it.is_removal || !key.is_inner());
    for Override { key, component, fields, is_removal } in listed {
        let what = match &fields[..] {
            _ if *is_removal => "removed".into(),
            [] => "added".into(),
            fields => fields.join(", "),
        };
        ui.horizontal(|ui| {
            let name = session.label(*key);
            if icons::button(ui, Icon::Reset, &format!("Revert {component} of {name}")).clicked() {
                reverted = Some((*key, Some(component)));
            }
            ui.add(Label::new(format!("{name} · {component}: {what}")).truncate());
        });
    }
    if !session.can_edit(key) && key.is_inner() {
        let why = "With no id it cannot be overridden. Open its prefab to give it one.";
        note(ui, Icon::Warning, theme::WARNING, why);
    }
    if let Some((key, component)) = reverted {
        session.revert(key, component.map(String::as_str));
    }
    if is_opened {
        // The session tells of a failure itself.
        _ = session.open(path);
    }
}
