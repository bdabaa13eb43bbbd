//! Saves on the way to something else, and asks whatever has to be asked first.

use dotglade_assets::AssetPath;

use super::Editor;
use super::chooser::Chooser;
use super::dialogs::Dialog;
use crate::SaveError;

/// What the user wants. It is kept through any number of dialogs. The numbers are tabs.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Goal {
    Nothing,
    Save(usize),
    SaveAll,
    /// A new scene, in front of this one.
    New(usize),
    Close(usize),
    Quit,
}

impl Editor {
    /// The tabs that a goal has yet to save.
    pub(super) fn unsaved_for(&self, goal: Goal) -> Vec<usize> {
        let mut tabs = self.session.unsaved();
        match goal {
            Goal::Nothing => tabs.clear(),
            Goal::Save(tab) => tabs = vec![tab],
            Goal::New(tab) | Goal::Close(tab) => tabs.retain(|other| *other == tab),
            Goal::SaveAll | Goal::Quit => {}
        }
        tabs
    }

    pub(super) fn ask_before(&mut self, goal: Goal) {
        self.session.end_drag();
        match self.unsaved_for(goal).is_empty() {
            true => self.reach(goal),
            false => self.dialogs.open(Dialog::Unsaved, goal),
        }
    }

    pub(super) fn save_for(&mut self, goal: Goal) {
        for tab in self.unsaved_for(goal) {
            if let Err(error) = self.session.save(tab) {
                return self.ask_about(error, tab, goal);
            }
        }
        self.reach(goal);
    }

    pub(super) fn save_as(&mut self, tab: usize, path: AssetPath, may_replace: bool, goal: Goal) {
        match self.session.save_as(tab, path.clone(), may_replace) {
            Ok(()) => {
                self.viewport.keep_mode_for(self.session.path());
                self.save_for(goal);
            }
            Err(SaveError::Exists) => self.dialogs.open(Dialog::Replace(tab, path), goal),
            Err(error) => self.ask_about(error, tab, goal),
        }
    }

    fn ask_about(&mut self, error: SaveError, tab: usize, goal: Goal) {
        match error {
            SaveError::Untitled => self.ask_for_name(tab, goal),
            SaveError::Conflict => self.dialogs.open(Dialog::Conflict(tab), goal),
            error => self.dialogs.open(Dialog::Failed(tab, error.to_string()), goal),
        }
    }

    pub(super) fn ask_for_name(&mut self, tab: usize, goal: Goal) {
        let chooser = Chooser::new(self.session.root(), self.session.tabs()[tab].path(), true);
        self.dialogs.open(Dialog::SaveAs(tab, chooser), goal);
    }

    /// Whatever is still unsaved has been given up.
    pub(super) fn reach(&mut self, goal: Goal) {
        match goal {
            Goal::New(_) => self.session.new_scene(),
            Goal::Close(tab) => self.session.close(tab),
            Goal::Quit => {
                self.stop_playing();
                self.session.discard_all();
                self.has_quit = true;
            }
            Goal::Nothing | Goal::Save(_) | Goal::SaveAll => {}
        }
    }
}
