//! The keys, and the menu of the right button.

use dotglade_sim::StackKind;
use egui::{Button, Key as Keycap, KeyboardShortcut, Modifiers, Ui};
use glam::Vec2;

use super::UiTools;
use super::arranging::{Depth, put_inside, restack, selected};
use super::elements::Elements;
use super::gesture::set_position;
use super::grips::Tool;
use crate::Session;

const ARROWS: [(Keycap, Vec2); 4] = [
    (Keycap::ArrowLeft, Vec2::NEG_X),
    (Keycap::ArrowRight, Vec2::X),
    (Keycap::ArrowUp, Vec2::NEG_Y),
    (Keycap::ArrowDown, Vec2::Y),
];
const LONG_NUDGE: f32 = 10.0;

const DEPTHS: [(Depth, &str, Keycap); 4] = [
    (Depth::Front, "Bring to front", Keycap::Home),
    (Depth::Forward, "Bring forward", Keycap::PageUp),
    (Depth::Backward, "Send backward", Keycap::PageDown),
    (Depth::Back, "Send to back", Keycap::End),
];

pub(super) const TOOLS: [(Tool, &str, Keycap); 3] = [
    (Tool::Rectangle, "Move and resize (W)", Keycap::W),
    (Tool::Anchors, "Move anchors (A)", Keycap::A),
    (Tool::Pivot, "Move pivot (V)", Keycap::V),
];

impl UiTools {
    pub(super) fn take_keys(&mut self, ui: &Ui, session: &mut Session, elements: &Elements) {
        let is_pressed = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let is_long = ui.input(|input| input.modifiers.shift);
        let presses = |key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key));
        let way: Vec2 = ARROWS.iter().map(|(key, way)| *way * presses(*key) as f32).sum();
        // A key that is held down makes one step.
        let is_held = ui.input(|input| ARROWS.iter().any(|(key, _)| input.key_down(*key)));
        self.is_nudging = way != Vec2::ZERO || (self.is_nudging && is_held);
        if self.is_nudging {
            session.drag("Nudge");
        }
        if way != Vec2::ZERO {
            return nudge(session, elements, way, if is_long { LONG_NUDGE } else { 1.0 });
        }
        if let Some((tool, ..)) = TOOLS.into_iter().find(|it| is_pressed(it.2)) {
            self.tool = tool;
            session.redraw();
        } else if let Some((depth, ..)) = DEPTHS.into_iter().find(|it| is_pressed(it.2)) {
            restack(session, depth);
        }
    }
}

/// Moves the selection by whole units, or by one place in a stack.
fn nudge(session: &mut Session, elements: &Elements, way: Vec2, units: f32) {
    let chosen = selected(session, elements);
    let are_all_stacked = chosen.iter().all(|it| it.1.placing.stack.is_some());
    for (key, element) in chosen {
        let own = element.space.inverse().transform_vector2(way).normalize_or_zero() * way.length();
        match element.placing.stack {
            None => set_position(session, key, element.placing.node.position + own.round() * units),
            Some(kind) if are_all_stacked => {
                let step = own[usize::from(kind == StackKind::Column)].round();
                if step != 0.0 {
                    restack(session, if step > 0.0 { Depth::Forward } else { Depth::Backward });
                }
                return;
            }
            Some(_) => {}
        }
    }
}

/// `pixel` is where the menu was asked for.
pub(super) fn menu(ui: &mut Ui, session: &mut Session, elements: &Elements, pixel: Vec2) {
    let chosen = selected(session, elements);
    let entities: Vec<_> = chosen.iter().map(|it| it.1.entity).collect();
    let named = |entity| session.key_of(entity).map(|key| (key, session.label(key), entity));
    let hits: Vec<_> = elements.at(pixel).into_iter().filter_map(|it| named(it.entity)).collect();
    let parent = chosen.last().and_then(|it| elements.get(it.1.parent?));
    let outside = parent.map(|parent| parent.parent.and_then(|it| session.key_of(it)));

    ui.add_enabled_ui(!hits.is_empty(), |ui| {
        ui.menu_button("Select", |ui| {
            for (key, label, _) in &hits {
                if ui.selectable_label(session.is_selected(*key), label).clicked() {
                    session.select([*key]);
                }
            }
        });
    });
    ui.separator();
    for (depth, name, key) in DEPTHS {
        let keys = ui.ctx().format_shortcut(&KeyboardShortcut::new(Modifiers::NONE, key));
        if ui.add_enabled(!chosen.is_empty(), Button::new(name).shortcut_text(keys)).clicked() {
            return restack(session, depth);
        }
    }
    ui.separator();
    let is_new_parent = |entity| {
        !elements.is_within(entity, &entities)
            && chosen.iter().any(|it| it.1.parent != Some(entity))
    };
    let holders: Vec<_> = hits.iter().filter(|it| is_new_parent(it.2)).collect();
    ui.add_enabled_ui(!holders.is_empty(), |ui| {
        ui.menu_button("Put inside", |ui| {
            if let Some((key, ..)) = holders.into_iter().find(|it| {
                ui.button(&it.1).accessible_name(format!("Put inside {}", it.1)).clicked()
            }) {
                put_inside(session, elements, Some(*key));
            }
        });
    });
    if ui.add_enabled(outside.is_some(), Button::new("Take out of its parent")).clicked() {
        put_inside(session, elements, outside.flatten());
    }
}
