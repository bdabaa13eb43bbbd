//! Saves scenes, and notices when something else has.

use std::fmt;
use std::path::{Component, Path};

use dotglade_assets::{AssetPath, Problem, Source};
use dotglade_sim::editing::is_stale;
use dotglade_storage::write_atomically;

use super::Session;
use super::outline::stem;
use super::tabs::Stored;
use crate::document::Document;

/// Why a scene was not saved. Its file is as it was.
#[derive(Clone, Debug, PartialEq)]
pub enum SaveError {
    /// It has no name yet.
    Untitled,
    /// Another file has that name.
    Exists,
    /// Its file has been changed elsewhere.
    Conflict,
    /// The file could not be written.
    Failed(Problem),
}

impl fmt::Display for SaveError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Untitled => formatter.write_str("The scene needs a name"),
            Self::Exists => formatter.write_str("There is already a file of that name"),
            Self::Conflict => formatter.write_str("The file has been changed by another program"),
            Self::Failed(problem) => problem.fmt(formatter),
        }
    }
}

impl std::error::Error for SaveError {}

impl Session {
    /// Writes a tab to its file, unless that has been changed elsewhere.
    pub fn save(&mut self, tab: usize) -> Result<(), SaveError> {
        self.end_drag();
        if self.tabs[tab].is_untitled {
            return Err(SaveError::Untitled);
        }
        self.compare_with_file(tab);
        let this = &self.tabs[tab];
        if this.has_conflict {
            return Err(SaveError::Conflict);
        }
        if this.is_unsaved() || this.stored.is_none() {
            self.store(tab, this.path.clone(), this.document.text().into())?;
        }
        self.note_saved(tab);
        Ok(())
    }

    /// Writes a tab to another file, which is its file from then on.
    pub fn save_as(
        &mut self,
        tab: usize,
        path: impl Into<AssetPath>,
        may_replace: bool,
    ) -> Result<(), SaveError> {
        self.end_drag();
        let path = self.scene_path(path.into()).map_err(SaveError::Failed)?;
        let old = self.tabs[tab].path.clone();
        if path == old && !self.tabs[tab].is_untitled {
            return self.save(tab);
        } else if path != old && self.tabs.iter().any(|other| other.path == path) {
            return Err(SaveError::Failed(Problem::new(path, "this is open in another tab")));
        } else if !may_replace && self.preview.drafts.folder.version(&path).is_some() {
            return Err(SaveError::Exists);
        }
        let mut moved = Document::new(self.tabs[tab].document.text().into());
        moved.move_paths(self.registry(), &old, &path);
        self.store(tab, path.clone(), moved.text().into())?;

        self.set_play(None);
        let this = &mut self.tabs[tab];
        if old.sibling("") != path.sibling("") {
            this.document.move_paths(&self.recipe.registry, &old, &path);
            this.document.forget_steps_with_paths();
        }
        (this.path, this.is_untitled) = (path, false);
        self.preview.drafts.unsaved.remove(old);
        self.publish(tab);
        self.reload();
        self.note_saved(tab);
        Ok(())
    }

    /// The file that a name for a new scene means.
    pub(super) fn scene_path(&self, typed: AssetPath) -> Result<AssetPath, Problem> {
        let mut parts = Path::new(typed.as_str()).components();
        if stem(&typed).trim().is_empty() {
            return Err(Problem::new("", "the file needs a name"));
        } else if !parts.all(|part| matches!(part, Component::Normal(_))) {
            return Err(Problem::new(typed, "this lies outside the folder of assets"));
        }
        let ending = if typed.extension() == "json" { "" } else { ".json" };
        Ok(self.as_on_disk(&AssetPath::new(&format!("{typed}{ending}"))))
    }

    pub(super) fn write_file(&self, path: &AssetPath, bytes: &[u8]) -> Result<(), Problem> {
        write_atomically(&self.root.join(path.as_str()), |file| file.write_all(bytes))
    }

    fn store(&mut self, tab: usize, path: AssetPath, text: String) -> Result<(), SaveError> {
        let encoding = self.tabs[tab].stored.as_ref().map(|it| it.encoding).unwrap_or_default();
        let written = self.write_file(&path, &encoding.encode(&text));
        written.inspect_err(|problem| self.complain(problem)).map_err(SaveError::Failed)?;
        self.tabs[tab].agree_with(Some(Stored { text, encoding }));
        Ok(())
    }

    fn note_saved(&mut self, tab: usize) {
        self.say(format!("Saved {}", self.tabs[tab].path));
        self.keep_recovery();
    }

    /// Takes in the scenes, prefabs and assets that have been changed elsewhere. It waits until any
    /// play or gesture is over.
    pub fn check_files(&mut self) {
        if self.is_playing() || self.is_dragging() {
            return;
        }
        for tab in 0..self.tabs.len() {
            let version = self.preview.drafts.folder.version(&self.tabs[tab].path);
            if std::mem::replace(&mut self.tabs[tab].version, version) != version {
                self.compare_with_file(tab);
            }
        }
        let game = &mut self.preview.game;
        let generation = game.assets.generation();
        game.assets.reload_changed();
        if game.assets.generation() != generation || is_stale(&game.scenes, &game.assets) {
            self.reload();
        }
    }

    /// Reloads a tab whose file has changed or, if that would lose work, notes the conflict.
    fn compare_with_file(&mut self, tab: usize) {
        let found = self.read_file(&self.tabs[tab].path);
        let this = &mut self.tabs[tab];
        match found {
            _ if this.is_untitled => {}
            Ok(found) if found == this.stored => this.agree_with(found),
            Ok(None) => {
                (this.is_missing, this.has_conflict) = (true, false);
                self.complain(format!("{} has been deleted or moved", self.tabs[tab].path));
            }
            Ok(Some(found)) if !this.is_edited() || found.text == this.document.text() => {
                self.adopt(tab, found);
            }
            Err(problem) if !this.is_unsaved() && this.stored.is_some() => self.complain(problem),
            _ => this.has_conflict = true,
        }
        self.note_edit();
    }

    fn adopt(&mut self, tab: usize, found: Stored) {
        self.replace_text(tab, "Reload", &found.text);
        self.tabs[tab].agree_with(Some(found));
        self.say(format!("Reloaded {}", self.tabs[tab].path));
    }

    /// Gives a tab another text, as a step that can be undone.
    pub(super) fn replace_text(&mut self, tab: usize, name: &str, text: &str) {
        self.end_drag();
        let this = &mut self.tabs[tab];
        this.document.replace_text(text);
        this.document.commit(name, this.selection.clone());
        self.publish(tab);
        self.reload();
    }

    /// Settles a conflict so that the next save writes over the other program's change.
    pub fn keep_mine(&mut self, tab: usize) {
        match self.read_file(&self.tabs[tab].path) {
            Ok(found) => self.tabs[tab].agree_with(found),
            Err(problem) => self.complain(format!("{problem}. Save under another name")),
        }
        self.note_edit();
    }

    /// Settles a conflict by reloading the file. That can be undone.
    pub fn take_theirs(&mut self, tab: usize) {
        match self.read_file(&self.tabs[tab].path) {
            Ok(Some(found)) => self.adopt(tab, found),
            Ok(None) => self.compare_with_file(tab),
            Err(problem) => self.complain(problem),
        }
        self.keep_recovery();
    }
}
