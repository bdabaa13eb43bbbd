//! What the menus, the buttons and the shortcuts do.

use egui::{Context, Event, Key, KeyboardShortcut, Modifiers, ViewportCommand};

use super::Editor;
use super::docks::{Docks, Pane};
use super::saving::Goal;
use crate::Mode;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Command {
    New,
    Open,
    Save,
    SaveAs,
    SaveAll,
    Close,
    CloseTab(usize),
    ShowTab(usize),
    Quit,
    Undo,
    Redo,
    Cut,
    Copy,
    Paste,
    Duplicate,
    Delete,
    SelectAll,
    PlayGame,
    PlayScene,
    Pause,
    Step,
    Stop,
    Look(Mode),
    Reveal(Pane),
    ResetLayout,
}

const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = CTRL.plus(Modifiers::SHIFT);
const CTRL_ALT: Modifiers = CTRL.plus(Modifiers::ALT);
const PLAIN: Modifiers = Modifiers::NONE;

/// A menu shows a command's first.
const SHORTCUTS: &[(Modifiers, Key, Command)] = &[
    (CTRL, Key::N, Command::New),
    (CTRL, Key::O, Command::Open),
    (CTRL, Key::S, Command::Save),
    (CTRL_SHIFT, Key::S, Command::SaveAs),
    (CTRL_ALT, Key::S, Command::SaveAll),
    (CTRL, Key::W, Command::Close),
    (CTRL, Key::Q, Command::Quit),
    (CTRL, Key::Z, Command::Undo),
    (CTRL_SHIFT, Key::Z, Command::Redo),
    (CTRL, Key::Y, Command::Redo),
    (CTRL, Key::X, Command::Cut),
    (CTRL, Key::C, Command::Copy),
    (CTRL, Key::V, Command::Paste),
    (CTRL, Key::D, Command::Duplicate),
    (PLAIN, Key::Delete, Command::Delete),
    // A Mac's keyboard has no Delete.
    (CTRL, Key::Backspace, Command::Delete),
    (CTRL, Key::A, Command::SelectAll),
    (PLAIN, Key::F5, Command::PlayGame),
    (PLAIN, Key::F6, Command::PlayScene),
    (PLAIN, Key::F7, Command::Pause),
    (PLAIN, Key::F10, Command::Step),
    (PLAIN, Key::F8, Command::Stop),
    (CTRL, Key::Num1, Command::Look(Mode::Scene)),
    (CTRL, Key::Num2, Command::Look(Mode::Game)),
    (CTRL, Key::Num3, Command::Look(Mode::Ui)),
];

impl Command {
    pub fn shortcut(self) -> Option<KeyboardShortcut> {
        let &(modifiers, key, _) = SHORTCUTS.iter().find(|(.., command)| *command == self)?;
        Some(KeyboardShortcut::new(modifiers, key))
    }

    fn of(event: &Event) -> Option<Self> {
        match *event {
            Event::Cut => Some(Self::Cut),
            Event::Copy => Some(Self::Copy),
            Event::Key { key, modifiers, pressed: true, repeat, .. } => {
                let is_it = |it: &&(_, _, _)| key == it.1 && modifiers.matches_exact(it.0);
                let &(.., command) = SHORTCUTS.iter().find(is_it)?;
                let repeats = matches!(command, Self::Undo | Self::Redo | Self::Step);
                (repeats || !repeat).then_some(command)
            }
            _ => None,
        }
    }

    /// Whether its key means something else in a text field.
    fn is_also_for_text(self) -> bool {
        use Command::*;
        matches!(self, Undo | Redo | Cut | Copy | Paste | Duplicate | Delete | SelectAll)
    }
}

impl Editor {
    pub(super) fn read_shortcuts(&mut self, context: &Context, was_typing: bool) {
        if self.dialogs.is_open() {
            return;
        }
        let is_typing = was_typing || context.text_edit_focused();
        for event in context.input(|input| input.events.clone()) {
            match (Command::of(&event), event) {
                (Some(command), _) if is_typing && command.is_also_for_text() => {}
                (Some(command), _) => self.commands.push(command),
                (None, Event::Paste(text)) if !is_typing => _ = self.session.paste(&text),
                (None, _) => {}
            }
        }
    }

    pub(super) fn carry_out_commands(&mut self, context: &Context) {
        if self.commands.is_empty() {
            return;
        }
        self.session.redraw();
        if context.text_edit_focused() && !self.dialogs.is_open() {
            // The field hands over its text in the next frame, and Ctrl+S must save that too.
            return context.memory_mut(|memory| memory.stop_text_input());
        }
        for command in std::mem::take(&mut self.commands) {
            if self.can(command) {
                self.carry_out(command, context);
            }
        }
    }

    pub(super) fn can(&self, command: Command) -> bool {
        use Command::*;
        let (session, is_playing) = (&self.session, self.session.is_playing());
        match command {
            Undo => session.undo_name().is_some(),
            Redo => session.redo_name().is_some(),
            Copy => session.primary().is_some(),
            Cut | Duplicate | Delete => session.primary().is_some() && !is_playing,
            Paste => !is_playing,
            Look(mode) => mode == Mode::Game || !is_playing,
            Pause | Step | Stop => is_playing,
            CloseTab(tab) => tab < session.tabs().len(),
            _ => true,
        }
    }

    fn carry_out(&mut self, command: Command, context: &Context) {
        let (selection, tab) = (self.session.selection().to_vec(), self.session.current());
        match command {
            Command::New => self.ask_before(Goal::New(tab)),
            Command::Open => self.dialogs.ask_what_to_open(&self.session),
            Command::Save => self.save_for(Goal::Save(tab)),
            Command::SaveAs => self.ask_for_name(tab, Goal::Nothing),
            Command::SaveAll => self.save_for(Goal::SaveAll),
            Command::Close => self.ask_before(Goal::Close(tab)),
            Command::CloseTab(tab) => self.ask_before(Goal::Close(tab)),
            Command::ShowTab(tab) => self.session.switch_to(tab),
            Command::Quit => self.ask_before(Goal::Quit),
            Command::Undo => self.session.undo(),
            Command::Redo => self.session.redo(),
            Command::Cut | Command::Copy => {
                let Some(text) = self.session.copy(&selection) else {
                    return self.session.complain("A prefab's parts are copied in its own file");
                };
                context.copy_text(text);
                if command == Command::Cut {
                    self.session.group("Cut", |session| session.delete(&selection));
                }
            }
            Command::Paste => context.send_viewport_cmd(ViewportCommand::RequestPaste),
            Command::Duplicate => _ = self.session.duplicate(&selection),
            Command::Delete => self.session.delete(&selection),
            Command::SelectAll => {
                let keys: Vec<_> = self.session.document().keys().collect();
                self.session.select(keys);
            }
            Command::PlayGame => self.start_playing(false),
            Command::PlayScene => self.start_playing(true),
            Command::Pause => self.set_paused(!self.play.is_paused),
            Command::Step => self.step(),
            Command::Stop => self.stop_playing(),
            Command::Look(mode) => self.session.mode = mode,
            Command::Reveal(pane) => self.docks.reveal(pane),
            Command::ResetLayout => self.docks = Docks::default(),
        }
    }
}
