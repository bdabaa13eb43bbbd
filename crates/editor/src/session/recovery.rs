//! Keeps unsaved work where the next start finds it after a crash.
//!
//! Each run has one file, and holds a lock beside it. So the file of a run that is still going is
//! not taken for that of one that died.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use dotglade_assets::{AssetPath, Problem, Source};
use dotglade_ecs::Field;
use dotglade_sim::{read_data, write_data};
use dotglade_storage::{Storage, write_atomically};

use super::Session;
use super::tabs::{Stored, Tab};
use crate::document::Encoding;

const VERSION: u32 = 1;

#[derive(Field, Clone, Default, PartialEq)]
struct Work {
    /// The folder of assets.
    root: String,
    scenes: Vec<Unsaved>,
}

#[derive(Field, Clone, Default, PartialEq)]
struct Unsaved {
    path: String,
    is_untitled: bool,
    text: String,
    /// What its file held, which tells whether that has been changed since.
    stored: Option<String>,
    encoding: Encoding,
}

/// A file of unsaved work that no other run may touch.
struct Claim {
    file: PathBuf,
    lock: File,
}

impl Claim {
    fn of(file: PathBuf) -> std::io::Result<Self> {
        let lock = File::create(file.with_extension("lock"))?;
        lock.try_lock()?;
        Ok(Self { file, lock })
    }

    /// At worst, a file that cannot be removed is offered again.
    fn remove(self) {
        _ = fs::remove_file(&self.file);
        drop(self.lock);
        _ = fs::remove_file(self.file.with_extension("lock"));
    }
}

#[derive(Default)]
pub(super) struct Recovery {
    folder: Option<PathBuf>,
    /// What was last written, or failed to be.
    kept: Work,
    /// The count of edits then, which spares comparing the texts.
    kept_at: u64,
    own: Option<Claim>,
    /// What earlier runs left, the oldest first.
    found: Vec<(Claim, Work)>,
}

impl Recovery {
    pub fn open(folder: Option<PathBuf>, root: &Path) -> Self {
        let root = root.join(".").canonicalize().unwrap_or_else(|_| root.into());
        let root = root.to_string_lossy().into_owned();
        let entries = folder.iter().flat_map(fs::read_dir).flatten().flatten();
        let mut files: Vec<_> = entries.map(|entry| entry.path()).collect();
        files.retain(|file| file.extension().is_some_and(|ending| ending == "json"));
        files.sort();
        let found = files.into_iter().filter_map(|file| {
            let text = fs::read_to_string(&file).ok()?;
            let (work, _) = read_data::<Work>(&text, &AssetPath::default(), "", VERSION).ok()?;
            (work.root == root).then(|| Some((Claim::of(file).ok()?, work)))?
        });
        let found = found.collect();
        Self { folder, found, kept: Work { root, scenes: Vec::new() }, ..Self::default() }
    }

    fn keep(&mut self, scenes: Vec<Unsaved>) -> Result<(), Problem> {
        let Some(folder) = self.folder.as_ref().filter(|_| scenes != self.kept.scenes) else {
            return Ok(());
        };
        self.kept.scenes = scenes;
        if self.kept.scenes.is_empty() {
            self.own.take().into_iter().for_each(Claim::remove);
            return Ok(());
        }
        let claim = self.own.take().map(Ok).unwrap_or_else(|| {
            let time = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
            fs::create_dir_all(folder)?;
            Claim::of(folder.join(format!("{time}-{}.json", std::process::id())))
        });
        let claim = self.own.insert(claim.map_err(|error| Problem::new(folder.display(), error))?);
        let text = write_data(&self.kept, &AssetPath::default(), VERSION)?;
        write_atomically(&claim.file, |file| file.write_all(text.as_bytes()))
    }
}

impl Session {
    /// Where unsaved work is kept, among the user's application data.
    pub fn usual_recovery_folder() -> Option<PathBuf> {
        Some(Storage::for_game("Dotglade Editor").ok()?.folder_path()?.join("recovery"))
    }

    /// Writes down what is unsaved, or removes that note if nothing is.
    pub fn keep_recovery(&mut self) {
        self.try_to_keep_recovery();
    }

    /// [`keep_recovery`](Self::keep_recovery), if there has been an edit since the last time.
    pub(super) fn keep_recovery_if_edited(&mut self) {
        if self.recovery.kept_at != self.edits {
            self.keep_recovery();
        }
    }

    fn try_to_keep_recovery(&mut self) -> bool {
        let unsaved = self.tabs.iter().filter(|tab| tab.is_unsaved()).map(|tab| Unsaved {
            path: tab.path.to_string(),
            is_untitled: tab.is_untitled,
            text: tab.document.text().into(),
            stored: tab.stored.as_ref().map(|stored| stored.text.clone()),
            encoding: tab.stored.as_ref().map(|stored| stored.encoding).unwrap_or_default(),
        });
        self.recovery.kept_at = self.edits;
        let kept = self.recovery.keep(unsaved.collect());
        kept.map_err(|it| self.complain(format!("Unsaved work would not outlast a crash. {it}")))
            .is_ok()
    }

    /// The scenes that had unsaved work when an earlier run in this folder died.
    pub fn recoverable(&self) -> Vec<String> {
        let scenes = self.recovery.found.iter().flat_map(|(_, work)| &work.scenes);
        scenes.map(|scene| scene.path.clone()).collect()
    }

    /// Opens those scenes as they were, still unsaved.
    pub fn recover(&mut self) {
        let (claims, works): (Vec<_>, Vec<_>) = self.recovery.found.drain(..).unzip();
        for scene in works.into_iter().flat_map(|work| work.scenes) {
            let Unsaved { path, is_untitled, text, stored, encoding } = scene;
            let (path, stored) =
                (AssetPath::new(&path), stored.map(|text| Stored { text, encoding }));
            match self.tabs.iter().position(|tab| tab.path == path && !tab.is_untitled) {
                _ if is_untitled => self.add_tab(self.untitled()),
                Some(tab) => self.switch_to(tab),
                None => self.add_tab(Tab::new(path, stored.clone())),
            }
            self.replace_text(self.current, "Recover", &text);
            let version = self.preview.drafts.folder.version(self.path());
            let found = self.read_file(self.path());
            let tab = self.tab_mut();
            (tab.stored, tab.version) = (stored, version);
            match found {
                Ok(found) if found.as_ref().is_none_or(|it| it.text == text) => tab.stored = found,
                found => tab.has_conflict = found.ok().flatten() != tab.stored,
            }
        }
        if self.try_to_keep_recovery() {
            claims.into_iter().for_each(Claim::remove);
        }
    }

    /// Throws away what earlier runs left.
    pub fn discard_recovery(&mut self) {
        self.recovery.found.drain(..).for_each(|(claim, _)| claim.remove());
    }
}
