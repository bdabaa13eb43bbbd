//! What holds the panels: docks, menus, dialogs, the viewport and play.

mod bars;
mod chooser;
mod commands;
mod dialogs;
mod docks;
mod play;
mod problems;
mod saving;
mod scene_tabs;
mod viewport;

use dotglade_render::Gpu;
use egui::{CentralPanel, Frame, Margin, Panel, Ui};

use crate::browser::Browser;
use crate::hierarchy::Hierarchy;
use crate::inspector::Inspector;
use crate::thumbnails::Thumbnails;
use crate::{Painter, Session, View, theme};
use commands::Command;
use dialogs::Dialogs;
use docks::{Docks, Pane};
use play::Play;
use viewport::Viewport;

const TAB_HEIGHT: f32 = 26.0;
/// The seconds between looks at the files behind thumbnails and a game in play.
const LOOK_SECONDS: f64 = 1.0;

/// The whole editor, in any egui context.
pub struct Editor {
    session: Session,
    docks: Docks,
    viewport: Viewport,
    thumbnails: Thumbnails,
    dialogs: Dialogs,
    play: Play,
    /// Carried out at the end of a frame, when every text field has handed over its text.
    commands: Vec<Command>,
    /// `None` before the first frame.
    looked_at: Option<f64>,
    has_quit: bool,
    hierarchy: Hierarchy,
    inspector: Inspector,
    browser: Browser,
}

impl Editor {
    /// With no device everything works, but the viewport and the thumbnails stay empty.
    pub fn new(mut session: Session, gpu: Option<Gpu>) -> Self {
        Self {
            docks: Docks::default(),
            viewport: Viewport::new(&mut session, gpu),
            thumbnails: Thumbnails::default(),
            dialogs: Dialogs::new(&session),
            play: Play::default(),
            commands: Vec::new(),
            looked_at: None,
            has_quit: false,
            hierarchy: Hierarchy::default(),
            inspector: Inspector::default(),
            browser: Browser::default(),
            session,
        }
    }

    /// The scenes that are open.
    pub fn session(&self) -> &Session {
        &self.session
    }

    /// The same, to change them.
    pub fn session_mut(&mut self) -> &mut Session {
        &mut self.session
    }

    /// Where the last frame had the viewport's picture.
    pub fn view(&self) -> Option<&View> {
        self.viewport.view.as_ref()
    }

    /// What paints the frames, if there is a device.
    pub fn painter(&self) -> Option<Painter> {
        self.viewport.device.as_ref().map(|(_, painter)| painter.clone())
    }

    /// Quits, once the user has said what becomes of any unsaved work.
    pub fn ask_to_quit(&mut self) {
        self.commands.push(Command::Quit);
    }

    /// Whether the window should close.
    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    /// For the window.
    pub fn title(&self) -> String {
        let tab = &self.session.tabs()[self.session.current()];
        format!("{}{} - Dotglade", if tab.is_unsaved() { "*" } else { "" }, tab.name())
    }

    /// Makes one frame, which fills `ui`.
    pub fn show(&mut self, ui: &mut Ui) {
        let context = ui.ctx().clone();
        if self.looked_at.is_none() {
            theme::apply(&context);
            ui.set_style(context.global_style());
        }
        let was_typing = context.text_edit_focused();
        self.session.begin_frame(&context);
        self.look_at_files(context.time());
        self.follow_play();
        self.viewport.begin_frame(&context, &mut self.session);

        let bar = Frame::new().fill(theme::BACKDROP).inner_margin(Margin::symmetric(6, 3));
        let top = Panel::top("menu bar").frame(bar).show_separator_line(false);
        top.show(ui, |ui| self.show_menu_bar(ui));
        let bottom = Panel::bottom("status bar").frame(bar).show_separator_line(false);
        bottom.show(ui, |ui| self.show_status_bar(ui));
        let middle = CentralPanel::no_frame().frame(bar.inner_margin(Margin::symmetric(3, 0)));
        middle.show(ui, |ui| self.show_docks(ui));
        if self.viewport.view.is_none() {
            // The viewport is behind another panel, but the problems are still wanted.
            self.session.settle();
        }

        self.read_shortcuts(&context, was_typing);
        self.show_dialog(&context);
        self.carry_out_commands(&context);
        if let Some((renderer, _)) = &self.viewport.device
            && !self.viewport.is_unseen
            && !self.session.is_dragging()
            && !self.session.is_playing()
        {
            self.thumbnails.draw_next(&context, renderer.gpu(), &self.session);
        }
        self.session.end_frame(&context);
    }

    /// The same, for a frame that will not be painted.
    pub(crate) fn show_unseen(&mut self, ui: &mut Ui) {
        self.viewport.is_unseen = true;
        self.show(ui);
        self.viewport.is_unseen = false;
    }

    fn look_at_files(&mut self, now: f64) {
        if self.looked_at.is_none_or(|then| now - then >= LOOK_SECONDS) {
            self.looked_at = Some(now);
            self.thumbnails.look_for_changes(&self.session);
            self.run_game_code(dotglade_game::Game::reload_changed);
        }
    }

    fn show_pane(&mut self, ui: &mut Ui, pane: Pane) {
        match pane {
            Pane::Hierarchy => self.hierarchy.show(ui, &mut self.session),
            Pane::Inspector => self.inspector.show(ui, &mut self.session),
            Pane::Assets => self.browser.show(ui, &mut self.session, &mut self.thumbnails),
            Pane::Viewport => self.show_viewport(ui),
            Pane::Problems => self.show_problems(ui),
        }
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.session.keep_recovery();
        }
    }
}
