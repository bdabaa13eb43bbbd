//! The questions that the editor asks, one at a time.

use dotglade_assets::AssetPath;
use egui::{Align, Button, Context, Event, Id, Key, Layout, Modal, Modifiers, Ui, vec2};

use super::Editor;
use super::chooser::Chooser;
use super::saving::Goal;
use crate::{Session, theme};

const WIDTH: f32 = 460.0;

/// The numbers are tabs.
pub(super) enum Dialog {
    Open(Chooser),
    SaveAs(usize, Chooser),
    Replace(usize, AssetPath),
    Unsaved,
    Failed(usize, String),
    Conflict(usize),
    Recover,
}

#[derive(Clone, Copy, PartialEq)]
enum Answer {
    /// What Enter does. It never loses anything that the user has not just been told of.
    Yes,
    No,
    Elsewhere,
    Cancel,
}

pub(super) struct Dialogs {
    open: Option<(Dialog, Goal)>,
    /// The files whose conflict has been shown. Saving shows it again.
    conflicts: Vec<AssetPath>,
    /// Whether no frame has shown the dialog yet.
    is_new: bool,
}

impl Dialogs {
    pub fn new(session: &Session) -> Self {
        let open = (!session.recoverable().is_empty()).then_some((Dialog::Recover, Goal::Nothing));
        Self { open, conflicts: Vec::new(), is_new: true }
    }

    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    pub fn open(&mut self, dialog: Dialog, goal: Goal) {
        (self.open, self.is_new) = (Some((dialog, goal)), true);
    }

    pub fn ask_what_to_open(&mut self, session: &Session) {
        self.open(Dialog::Open(Chooser::new(session.root(), session.path(), false)), Goal::Nothing);
    }

    fn notice_conflict(&mut self, session: &Session) {
        let tabs = session.tabs();
        self.conflicts.retain(|path| tabs.iter().any(|it| it.path() == path && it.has_conflict()));
        let tab = &tabs[session.current()];
        if tab.has_conflict() && !self.conflicts.contains(tab.path()) && !self.is_open() {
            self.open(Dialog::Conflict(session.current()), Goal::Nothing);
        }
        if let Some((Dialog::Conflict(tab), _)) = self.open
            && !self.conflicts.contains(tabs[tab].path())
        {
            self.conflicts.push(tabs[tab].path().clone());
        }
    }
}

/// A heading, what it means, and the buttons from the right.
type Question = (String, String, Vec<(&'static str, Answer)>);

impl Editor {
    pub(super) fn show_dialog(&mut self, context: &Context) {
        self.dialogs.notice_conflict(&self.session);
        let Some((mut dialog, goal)) = self.dialogs.open.take() else { return };
        let is_new = std::mem::take(&mut self.dialogs.is_new);
        let (heading, text, buttons) = self.question(&dialog, goal);
        let frame = egui::Frame::popup(&context.global_style()).inner_margin(16);
        let id = Id::unique(("dialog", std::mem::discriminant(&dialog)));
        let shown = Modal::new(id).frame(frame).show(context, |ui| {
            ui.set_width(WIDTH);
            ui.spacing_mut().item_spacing.y = 8.0;
            ui.heading(heading);
            let is_confirmed = match &mut dialog {
                Dialog::Open(chooser) | Dialog::SaveAs(_, chooser) => chooser.show(ui),
                _ => {
                    ui.label(text);
                    if is_new {
                        ui.memory_mut(|memory| memory.stop_text_input());
                    }
                    let is_free = ui.memory(|memory| memory.focused().is_none());
                    // Somebody who is typing when a conflict turns up must not settle it by chance.
                    let takes_enter = is_free && !matches!(dialog, Dialog::Conflict(_));
                    takes_enter && ui.input(|input| input.events.iter().any(is_fresh_enter))
                }
            };
            show_buttons(ui, &buttons).or(is_confirmed.then_some(Answer::Yes))
        });
        let is_escaped = context.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape));
        match shown.inner.or(is_escaped.then_some(Answer::Cancel)) {
            Some(answer) => {
                self.session.redraw();
                self.take_answer(dialog, goal, answer);
            }
            None => self.dialogs.open = Some((dialog, goal)),
        }
    }

    fn question(&self, dialog: &Dialog, goal: Goal) -> Question {
        use Answer::*;
        let path = |tab: usize| self.session.tabs()[tab].path().to_string();
        let cancel = ("Cancel", Cancel);
        match dialog {
            Dialog::Open(_) => ("Open a scene".into(), String::new(), vec![("Open", Yes), cancel]),
            Dialog::SaveAs(..) => {
                ("Save the scene as".into(), String::new(), vec![("Save", Yes), cancel])
            }
            Dialog::Replace(_, path) => (
                "Replace the file?".into(),
                format!("{path} exists already. What it holds will be lost."),
                vec![("Replace", Yes), cancel, ("Choose another name", Elsewhere)],
            ),
            Dialog::Unsaved => {
                let names: Vec<_> = self.unsaved_for(goal).into_iter().map(path).collect();
                let (fate, no) = match goal {
                    Goal::New(_) => ("They can wait in their own tab.", "Leave unsaved"),
                    _ => ("They are lost unless you save them.", "Don't save"),
                };
                let text = format!("There are unsaved changes in {}. {fate}", names.join(", "));
                ("Save your changes?".into(), text, vec![("Save", Yes), cancel, (no, No)])
            }
            Dialog::Failed(_, cause) => (
                "The scene was not saved".into(),
                format!("{cause}\n\nThe file is as it was, and your changes are still here."),
                vec![("Try again", Yes), cancel, ("Save as…", Elsewhere)],
            ),
            Dialog::Conflict(tab) => (
                "The file has changed".into(),
                format!(
                    "Another program has changed {}, which has unsaved changes here. Reloading \
                     can be undone. If you keep yours, saving writes over the other change.",
                    path(*tab)
                ),
                vec![("Keep mine", Yes), ("Reload", No), cancel, ("Save as…", Elsewhere)],
            ),
            Dialog::Recover => (
                "Recover unsaved work?".into(),
                format!(
                    "The editor stopped with unsaved changes in {}. Recovering changes no file \
                     until you save.",
                    self.session.recoverable().join(", ")
                ),
                vec![("Recover", Yes), ("Ask next time", Cancel), ("Discard", No)],
            ),
        }
    }

    fn take_answer(&mut self, dialog: Dialog, goal: Goal, answer: Answer) {
        use Answer::*;
        match (dialog, answer) {
            (_, Cancel) => {}
            (Dialog::Open(mut chooser), _) => {
                match chooser.choice() {
                    Some((path, true)) => match self.session.open(path) {
                        Ok(()) => return,
                        Err(problem) => chooser.fault = Some(problem.to_string()),
                    },
                    Some((path, false)) => chooser.fault = Some(format!("There is no {path}.")),
                    None => {}
                }
                self.dialogs.open(Dialog::Open(chooser), goal);
            }
            (Dialog::SaveAs(tab, mut chooser), _) => match chooser.choice() {
                Some((path, _)) => self.save_as(tab, path, false, goal),
                None => self.dialogs.open(Dialog::SaveAs(tab, chooser), goal),
            },
            (
                Dialog::Replace(tab, _) | Dialog::Failed(tab, _) | Dialog::Conflict(tab),
                Elsewhere,
            ) => {
                self.ask_for_name(tab, goal);
            }
            (Dialog::Replace(tab, path), _) => self.save_as(tab, path, true, goal),
            (Dialog::Unsaved, No) => self.reach(goal),
            (Dialog::Failed(tab, _), _) if goal == Goal::Nothing => self.ask_for_name(tab, goal),
            (Dialog::Unsaved | Dialog::Failed(..), _) => self.save_for(goal),
            (Dialog::Conflict(tab), Yes) => {
                self.session.keep_mine(tab);
                self.save_for(goal);
            }
            (Dialog::Conflict(tab), _) => self.session.take_theirs(tab),
            (Dialog::Recover, Yes) => self.session.recover(),
            (Dialog::Recover, _) => self.session.discard_recovery(),
        }
    }
}

/// A key that is still held from the last dialog must not answer this one.
fn is_fresh_enter(event: &Event) -> bool {
    matches!(event, Event::Key { key: Key::Enter, pressed: true, repeat: false, .. })
}

fn show_buttons(ui: &mut Ui, buttons: &[(&str, Answer)]) -> Option<Answer> {
    let mut answer = None;
    ui.add_space(4.0);
    ui.allocate_ui_with_layout(vec2(WIDTH, 26.0), Layout::right_to_left(Align::Center), |ui| {
        for &(label, meaning) in buttons {
            let button = Button::new(label).min_size(vec2(84.0, 26.0));
            let button = if meaning == Answer::Yes { button.fill(theme::SELECTED) } else { button };
            if ui.add(button).clicked() {
                answer = Some(meaning);
            }
        }
    });
    answer
}
