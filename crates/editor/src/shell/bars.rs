//! The menu bar with the buttons of play, and the status bar.

use egui::{Align, Button, Label, Layout, MenuBar, Rect, RichText, Ui, UiBuilder, vec2};

use super::Editor;
use super::commands::Command;
use super::docks::Pane;
use crate::icons::{self, Icon};
use crate::{Mode, theme};

const MENU_WIDTH: f32 = 220.0;
const PLAY_BUTTONS_WIDTH: f32 = 170.0;

impl Editor {
    pub(super) fn show_menu_bar(&mut self, ui: &mut Ui) {
        let bar = MenuBar::new().ui(ui, |ui| {
            ui.set_min_height(24.0);
            ui.spacing_mut().button_padding.x = 8.0;
            ui.spacing_mut().item_spacing.x = 0.0;
            self.show_menus(ui);
        });
        let bar = bar.response.rect;
        let place = Rect::from_center_size(bar.center(), vec2(PLAY_BUTTONS_WIDTH, bar.height()));
        let row = UiBuilder::new().max_rect(place).layout(Layout::left_to_right(Align::Center));
        self.show_play_buttons(&mut ui.new_child(row));
    }

    fn show_menus(&mut self, ui: &mut Ui) {
        use Command::*;
        let file = [
            &[("New scene", New), ("Open…", Open)][..],
            &[("Save", Save), ("Save as…", SaveAs), ("Save all", SaveAll)],
            &[("Close scene", Close), ("Quit", Quit)],
        ];
        self.menu(ui, "File", &file);
        let step = |verb: &str, name: Option<&str>| match name {
            Some(name) => format!("{verb}: {name}"),
            None => verb.to_owned(),
        };
        let undo = step("Undo", self.session.undo_name());
        let redo = step("Redo", self.session.redo_name());
        let edit = [
            &[(&*undo, Undo), (&*redo, Redo)][..],
            &[("Cut", Cut), ("Copy", Copy), ("Paste", Paste)],
            &[("Duplicate", Duplicate), ("Delete", Delete), ("Select all", SelectAll)],
        ];
        self.menu(ui, "Edit", &edit);
        let view = [
            &[
                ("Scene view", Look(Mode::Scene)),
                ("Game view", Look(Mode::Game)),
                ("UI view", Look(Mode::Ui)),
            ][..],
            &[("Reset layout", ResetLayout)],
        ];
        self.menu(ui, "View", &view);
        let run = [
            &[("Play the game", PlayGame), ("Play this scene", PlayScene)][..],
            &[(if self.play.is_paused { "Resume" } else { "Pause" }, Pause), ("Step", Step)],
            &[("Stop", Stop)],
        ];
        self.menu(ui, "Run", &run);
    }

    fn menu(&mut self, ui: &mut Ui, name: &str, groups: &[&[(&str, Command)]]) {
        ui.menu_button(name, |ui| {
            ui.set_min_width(MENU_WIDTH);
            for (index, group) in groups.iter().enumerate() {
                if index > 0 {
                    ui.separator();
                }
                for &(label, command) in *group {
                    let keys = command.shortcut().map(|keys| ui.ctx().format_shortcut(&keys));
                    let button = Button::new(label).shortcut_text(keys.unwrap_or_default());
                    if ui.add_enabled(self.can(command), button).clicked() {
                        self.commands.push(command);
                    }
                }
            }
        });
    }

    fn show_play_buttons(&mut self, ui: &mut Ui) {
        let (is_playing, is_one_scene) = (self.session.is_playing(), self.play.is_one_scene);
        for (icon, label, command, is_on) in [
            (Icon::Play, "Play the game (F5)", Command::PlayGame, is_playing && !is_one_scene),
            (Icon::File, "Play this scene (F6)", Command::PlayScene, is_playing && is_one_scene),
            (Icon::Pause, "Pause (F7)", Command::Pause, self.play.is_paused),
            (Icon::Step, "Step one tick (F10)", Command::Step, false),
            (Icon::Stop, "Stop (F8)", Command::Stop, false),
        ] {
            let button = |ui: &mut Ui| icons::toggle(ui, icon, label, is_on);
            let response = ui.add_enabled_ui(self.can(command), button).inner;
            if command == Command::PlayScene {
                let on_page =
                    Rect::from_center_size(response.rect.center() + vec2(0.0, 1.5), vec2(7.5, 7.5));
                let color = if is_on { theme::ACCENT } else { theme::TEXT };
                icons::paint(ui.painter(), on_page, Icon::Play, color);
            }
            if response.clicked() {
                self.commands.push(command);
            }
        }
    }

    pub(super) fn show_status_bar(&mut self, ui: &mut Ui) {
        let size = vec2(ui.available_width(), ui.spacing().interact_size.y);
        ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
            let entities = counted(self.session.document().keys().len(), "entity", "entities");
            ui.weak(match self.session.selection().len() {
                0 => entities,
                selected => format!("{entities}, {selected} selected"),
            });
            if let count @ 1.. = self.problem_count() {
                let text = RichText::new(counted(count, "problem", "problems"));
                let button = Button::new(text.color(theme::WARNING)).frame_when_inactive(false);
                if ui.add(button).clicked() {
                    self.commands.push(Command::Reveal(Pane::Problems));
                }
            }
            if let Some(status) = self.session.status() {
                let color = if status.is_error { theme::ERROR } else { theme::WEAK };
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(Label::new(RichText::new(&status.text).color(color)).truncate());
                });
            }
        });
    }
}

fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}
