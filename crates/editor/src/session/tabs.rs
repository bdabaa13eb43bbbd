//! The scenes that are open.

use std::io::ErrorKind;

use dotglade_assets::{AssetPath, Problem, Source, decode_text};

use super::Session;
use super::outline::file_name;
use crate::document::{Document, Encoding, Key, scene_of};

/// A file as it was read or written.
#[derive(Clone, PartialEq)]
pub(super) struct Stored {
    pub text: String,
    pub encoding: Encoding,
}

/// An open scene.
pub struct Tab {
    pub(super) path: AssetPath,
    pub(super) document: Document,
    pub(super) selection: Vec<Key>,
    /// The file that the document comes from, if there is one.
    pub(super) stored: Option<Stored>,
    /// The version of the file when it was last looked at.
    pub(super) version: Option<u64>,
    pub(super) is_untitled: bool,
    pub(super) has_conflict: bool,
    /// Whether the file has gone. It may come back, as when a branch is checked out.
    pub(super) is_missing: bool,
}

impl Tab {
    pub(super) fn new(path: AssetPath, stored: Option<Stored>) -> Self {
        let text = stored.as_ref().map_or_else(|| scene_of(&[]), |stored| stored.text.clone());
        let (selection, version, is_untitled, has_conflict, is_missing) = Default::default();
        let document = Document::new(text);
        Self { path, document, selection, stored, version, is_untitled, has_conflict, is_missing }
    }

    /// Its file, from the root.
    pub fn path(&self) -> &AssetPath {
        &self.path
    }

    /// Its file's name, without the folder.
    pub fn name(&self) -> &str {
        file_name(&self.path)
    }

    /// Whether closing it would lose something.
    pub fn is_unsaved(&self) -> bool {
        self.has_conflict || self.is_missing || self.is_edited()
    }

    pub(super) fn is_edited(&self) -> bool {
        match &self.stored {
            Some(stored) => stored.text != self.document.text(),
            None => self.document.text() != scene_of(&[]),
        }
    }

    /// Whether it needs a name before it can be saved.
    pub fn is_untitled(&self) -> bool {
        self.is_untitled
    }

    /// Whether its file has been changed elsewhere while it had changes of its own.
    pub fn has_conflict(&self) -> bool {
        self.has_conflict
    }

    /// Takes this as what the file holds, and so as what a save may write over.
    pub(super) fn agree_with(&mut self, stored: Option<Stored>) {
        (self.stored, self.has_conflict, self.is_missing) = (stored, false, false);
    }

    fn is_blank(&self) -> bool {
        self.is_untitled && !self.is_unsaved() && self.document.redo_name().is_none()
    }
}

impl Session {
    /// There is always at least one.
    pub fn tabs(&self) -> &[Tab] {
        &self.tabs
    }

    /// The index of the tab that is shown.
    pub fn current(&self) -> usize {
        self.current
    }

    /// The indices of the tabs that are unsaved.
    pub fn unsaved(&self) -> Vec<usize> {
        (0..self.tabs.len()).filter(|tab| self.tabs[*tab].is_unsaved()).collect()
    }

    /// Lets the scenes that use a tab as a prefab see its text.
    pub(super) fn publish(&self, tab: usize) {
        self.preview.drafts.put(&self.tabs[tab].path, self.tabs[tab].document.text());
    }

    /// Shows another tab, which stops any play.
    pub fn switch_to(&mut self, tab: usize) {
        if tab != self.current && tab < self.tabs.len() {
            self.leave_tab();
            self.current = tab;
            self.reload();
        }
    }

    fn leave_tab(&mut self) {
        self.set_play(None);
        self.publish(self.current);
    }

    pub(super) fn untitled(&self) -> Tab {
        let names = (1..).map(|number| match number {
            1 => AssetPath::new("untitled.json"),
            _ => AssetPath::new(&format!("untitled-{number}.json")),
        });
        let mut free = names.filter(|path| self.preview.drafts.version(path).is_none());
        Tab { is_untitled: true, ..Tab::new(free.next().unwrap_or_default(), None) }
    }

    /// Opens an empty scene that has no file yet.
    pub fn new_scene(&mut self) {
        self.tabs.push(self.untitled());
        self.switch_to(self.tabs.len() - 1);
    }

    /// Shows a file, opening it if need be. One that does not exist starts as an empty scene.
    pub fn open(&mut self, path: impl Into<AssetPath>) -> Result<(), Problem> {
        let path = self.as_on_disk(&path.into());
        if let Some(tab) = self.tabs.iter().position(|tab| tab.path == path && !tab.is_blank()) {
            self.switch_to(tab);
            return Ok(());
        }
        let version = self.preview.drafts.folder.version(&path);
        let stored = self.read_file(&path).inspect_err(|problem| self.complain(problem))?;
        self.add_tab(Tab { version, ..Tab::new(path, stored) });
        Ok(())
    }

    /// Shows a new tab, in place of any that was never used.
    pub(super) fn add_tab(&mut self, tab: Tab) {
        self.leave_tab();
        for blank in self.tabs.extract_if(.., |tab| tab.is_blank()) {
            self.preview.drafts.unsaved.remove(blank.path);
        }
        self.current = self.tabs.len();
        self.tabs.push(tab);
        self.reload();
    }

    /// Closes a tab, and discards whatever is unsaved in it.
    pub fn close(&mut self, tab: usize) {
        if tab >= self.tabs.len() {
            return;
        }
        self.leave_tab();
        self.preview.drafts.unsaved.remove(self.tabs.remove(tab).path);
        if self.tabs.is_empty() {
            self.tabs.push(self.untitled());
        }
        self.current = (self.current - usize::from(tab < self.current)).min(self.tabs.len() - 1);
        self.reload();
        self.keep_recovery();
    }

    /// Closes every tab, and discards whatever is unsaved.
    pub fn discard_all(&mut self) {
        (0..self.tabs.len()).rev().for_each(|tab| self.close(tab));
    }

    /// `None` if there is no such file.
    pub(super) fn read_file(&self, path: &AssetPath) -> Result<Option<Stored>, Problem> {
        let bytes = match self.preview.drafts.folder.read(path) {
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                return Ok(None);
            }
            read => read.map_err(|error| Problem::new(path, error))?,
        };
        let encoding = Encoding::of(&bytes);
        let text = decode_text(bytes).map_err(|problem| problem.in_file(path))?;
        Ok(Some(Stored { text, encoding }))
    }

    /// A path in the letter case that the disk has. Files open in any, but a save must not make a
    /// second one.
    pub(super) fn as_on_disk(&self, path: &AssetPath) -> AssetPath {
        let (mut folder, mut parts) = (self.root.join("."), Vec::new());
        for typed in path.as_str().split('/') {
            let entries = std::fs::read_dir(&folder).into_iter().flatten().flatten();
            let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
            let alike = names.filter(|name| name.to_lowercase() == typed.to_lowercase());
            let name = alike.max_by_key(|name| name == typed).unwrap_or_else(|| typed.into());
            folder.push(&name);
            parts.push(name);
        }
        AssetPath::new(&parts.join("/"))
    }
}
