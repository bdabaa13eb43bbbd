//! The row of buttons above the viewport, and the keys that do the same.

use egui::{Button, DragValue, Key, Modifiers, Ui};

use super::compass::SIDES;
use super::{SceneTools, Tool};
use crate::icons::{self, Icon};
use crate::{Session, View};

const TOOLS: [(Tool, Icon, &str, Key); 5] = [
    (Tool::Select, Icon::Select, "Select (Q)", Key::Q),
    (Tool::Move, Icon::Move, "Move (W)", Key::W),
    (Tool::Turn, Icon::Turn, "Turn (E)", Key::E),
    (Tool::Scale, Icon::Scale, "Scale (R)", Key::R),
    (Tool::Brush, Icon::Brush, "Terrain brush (B)", Key::B),
];
/// For each axis, the key that looks from its positive end. With Alt, it looks from the other.
const SIDE_KEYS: [Key; 3] = [Key::Num3, Key::Num7, Key::Num1];

impl SceneTools {
    /// The tools, and how they and the view behave.
    pub fn toolbar(&mut self, ui: &mut Ui, session: &mut Session) {
        for (tool, icon, label, _) in TOOLS {
            if icons::toggle(ui, icon, label, self.tool == tool).clicked() {
                self.tool = tool;
                session.redraw();
            }
        }
        ui.separator();
        let axes = Button::new(if self.uses_local_axes { "Local" } else { "World" });
        let axes = ui.add(axes.min_size(egui::vec2(48.0, 0.0)));
        self.uses_local_axes ^= axes.on_hover_text("The axes of moves and turns (T)").clicked();
        self.snaps ^=
            icons::toggle(ui, Icon::Grid, "Snap (Y). Ctrl inverts it", self.snaps).clicked();
        let stays_open = egui::PopupCloseBehavior::CloseOnClickOutside;
        egui::Popup::menu(&icons::button(ui, Icon::Down, "Snapping steps"))
            .close_behavior(stays_open)
            .show(|ui| self.steps_menu(ui));
        ui.separator();
        ui.menu_button("Viewpoint", |ui| self.viewpoint_menu(ui, session));
        egui::Popup::menu(&icons::button(ui, Icon::Eye, "What is shown"))
            .close_behavior(stays_open)
            .show(|ui| self.shown_menu(ui, session));
    }

    fn steps_menu(&mut self, ui: &mut Ui) {
        egui::Grid::new("steps").show(ui, |ui| {
            for (name, step, range, speed, suffix) in [
                ("Move step", &mut self.steps.length, 0.001..=100.0, 0.05, ""),
                ("Turn step", &mut self.steps.degrees, 0.1..=180.0, 0.5, "°"),
                ("Scale step", &mut self.steps.scale, 0.001..=10.0, 0.05, ""),
            ] {
                let label = ui.label(name);
                ui.add(DragValue::new(step).range(range).speed(speed).suffix(suffix))
                    .labelled_by(label.id);
                ui.end_row();
            }
        });
    }

    fn viewpoint_menu(&mut self, ui: &mut Ui, session: &mut Session) {
        if session.is_playing() {
            ui.disable();
        }
        let item = |ui: &mut Ui, name: &str, keys: &str| {
            ui.add(Button::new(name).shortcut_text(keys)).clicked()
        };
        if item(ui, "Frame the selection", "F") {
            self.navigation.frame(session);
        }
        if item(ui, "The game's angle", "0") {
            self.navigation.go_home(session);
        }
        let is_perspective = !session.is_playing() && self.navigation.orbit(session).is_perspective;
        if item(ui, if is_perspective { "Orthographic" } else { "Perspective" }, "5") {
            self.navigation.switch_projection(session);
        }
        ui.separator();
        for (at, (name, side)) in SIDES.into_iter().enumerate() {
            if item(ui, name, &format!("{}{}", ["", "Alt+"][at % 2], SIDE_KEYS[at / 2].name())) {
                self.navigation.look_from(session, side);
            }
        }
    }

    fn shown_menu(&mut self, ui: &mut Ui, session: &mut Session) {
        for (name, is_on) in [
            ("Grid", &mut self.staging.shows_grid),
            ("Icons", &mut self.markers.are_shown),
            ("All colliders", &mut self.shows_colliders),
            ("Fog", &mut self.staging.shows_fog),
            ("Interface", &mut self.staging.shows_interface),
            ("Full resolution", &mut self.staging.is_full_resolution),
        ] {
            if ui.checkbox(is_on, name).changed() {
                session.redraw();
            }
        }
    }

    pub(super) fn read_keys(&mut self, ui: &Ui, view: &View, session: &mut Session) {
        let pressed = |modifiers: Modifiers, key: Key| {
            ui.input_mut(|input| {
                let is_it = |event: &egui::Event| {
                    matches!(event, egui::Event::Key { key: own, modifiers: held, pressed: true, repeat: false, .. }
                        if *own == key && held.matches_exact(modifiers))
                };
                input.events.iter().any(is_it) && input.consume_key(modifiers, key)
            })
        };
        let tapped = |key| pressed(Modifiers::NONE, key);
        if let Some((tool, ..)) = TOOLS.into_iter().find(|&(.., key)| tapped(key)) {
            self.tool = tool;
            session.redraw();
        }
        self.uses_local_axes ^= tapped(Key::T);
        self.snaps ^= tapped(Key::Y);
        if self.tool == Tool::Brush {
            self.brush
                .grow(i32::from(tapped(Key::CloseBracket)) - i32::from(tapped(Key::OpenBracket)));
        }
        if view.response.hovered() && !egui::Popup::is_any_open(ui.ctx()) && tapped(Key::Escape) {
            session.select([]);
        }
        if tapped(Key::F) {
            self.navigation.frame(session);
        }
        if tapped(Key::Num0) {
            self.navigation.go_home(session);
        }
        if tapped(Key::Num5) {
            self.navigation.switch_projection(session);
        }
        for (at, (_, side)) in SIDES.into_iter().enumerate() {
            if pressed([Modifiers::NONE, Modifiers::ALT][at % 2], SIDE_KEYS[at / 2]) {
                self.navigation.look_from(session, side);
            }
        }
    }
}
