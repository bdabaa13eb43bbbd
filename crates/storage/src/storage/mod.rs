//! Where a player's files live, and how each keeps its previous good copy.

#[cfg(target_arch = "wasm32")]
mod browser;
#[cfg(not(target_arch = "wasm32"))]
mod folder;
mod memory;
pub(crate) mod names;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use dotglade_assets::{Problem, Problems, decode_text};
use dotglade_sim::Untyped;

/// The most bytes in a file. docs/saves.md states it.
const LARGEST_FILE: usize = 128 << 20;
/// What ends the name of a file's previous copy.
const PREVIOUS: &str = ".previous";

/// Named files, each of which is replaced whole or not at all.
trait Files: Send + Sync {
    /// `None` if there is no such file.
    fn get(&self, name: &str) -> Result<Option<Vec<u8>>, Problem>;
    fn put(&self, name: &str, bytes: &[u8]) -> Result<(), Problem>;
    /// It is no fault if there is no such file.
    fn remove(&self, name: &str) -> Result<(), Problem>;
    fn names(&self) -> Vec<String>;

    /// What problems call the file.
    fn describe(&self, name: &str) -> String {
        name.into()
    }

    fn folder(&self) -> Option<&Path> {
        None
    }
}

/// Where a player's settings and saves are kept. Clones share it.
#[derive(Clone)]
pub struct Storage {
    files: Arc<dyn Files>,
    /// The checksum of each file that a read found unusable, and why. A write has no parser of
    /// its own, and must not take such a file for the good copy.
    refused: Arc<Mutex<BTreeMap<String, (u32, Fault)>>>,
}

/// Why a file cannot be used.
#[derive(Clone, Copy, PartialEq)]
enum Fault {
    Damaged,
    Newer,
}

impl Fault {
    fn of(problems: &Problems) -> Self {
        if problems.has_newer_file() { Self::Newer } else { Self::Damaged }
    }
}

impl Default for Storage {
    fn default() -> Self {
        Self::memory()
    }
}

impl std::fmt::Debug for Storage {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_tuple("Storage").field(&self.folder_path()).finish()
    }
}

impl Storage {
    fn new(files: impl Files + 'static) -> Self {
        Self { files: Arc::new(files), refused: Arc::default() }
    }

    /// Empty storage that lasts until its last clone is dropped.
    pub fn memory() -> Self {
        Self::new(memory::Memory::default())
    }

    /// Storage in a folder, which is made at the first write.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn folder(path: impl Into<std::path::PathBuf>) -> Self {
        Self::new(folder::Folder(path.into()))
    }

    /// The usual place for a game of this name: a folder among the user's application data, or
    /// the browser's local storage. Any two names have separate places.
    pub fn for_game(name: &str) -> Result<Self, Problem> {
        #[cfg(not(target_arch = "wasm32"))]
        let files = folder::Folder::usual(&names::of_game(name))?;
        #[cfg(target_arch = "wasm32")]
        let files = browser::Browser::open(&names::of_game(name))?;
        Ok(Self::new(files))
    }

    /// The folder that holds the files, if one does.
    pub fn folder_path(&self) -> Option<&Path> {
        self.files.folder()
    }

    /// Replaces a file, and keeps the old one as its previous copy if that is good.
    #[doc(hidden)]
    pub fn write(&self, name: &str, text: &str) -> Result<(), Problem> {
        self.write_checking(name, text, |old, file| {
            let is_json = |text| Untyped::parse(text, file).is_ok();
            let is_alike = is_json(old) || !(old.is_empty() || old.contains('\0') || is_json(text));
            if is_alike { Ok(()) } else { Err(Problem::new(file, "it is damaged").into()) }
        })
    }

    /// [`write`](Self::write), where `check` says whether the old file is good.
    pub(crate) fn write_checking(
        &self,
        name: &str,
        text: &str,
        mut check: impl FnMut(&str, &str) -> Result<(), Problems>,
    ) -> Result<(), Problem> {
        if text.len() > LARGEST_FILE {
            return Err(too_large(&self.describe(name)));
        }
        // The old file is copied and never moved, so that the name always has a whole file.
        match self.files.get(name)? {
            Some(old) if old == text.as_bytes() => return Ok(()),
            Some(old) => {
                let known = self.refused().get(name).copied();
                let known = known.filter(|(checksum, _)| *checksum == crc32fast::hash(&old));
                let fault = known.map(|(_, fault)| fault).or_else(|| {
                    self.parse(name, old.clone(), &mut check).err().as_ref().map(Fault::of)
                });
                match fault {
                    Some(fault) => self.set_aside(name, &old, fault)?,
                    None => self.files.put(&format!("{name}{PREVIOUS}"), &old)?,
                }
            }
            None => {}
        }
        self.files.put(name, text.as_bytes())
    }

    fn set_aside(&self, name: &str, bytes: &[u8], fault: Fault) -> Result<(), Problem> {
        let word = if fault == Fault::Newer { "newer" } else { "damaged" };
        self.files.put(&format!("{name}.{word}-{:08x}", crc32fast::hash(bytes)), bytes)
    }

    /// Reads a file or, if that is damaged or missing, its previous copy. It changes no file.
    /// `parse` gets the text, and the file's name for problems.
    #[doc(hidden)]
    pub fn read<T>(
        &self,
        name: &str,
        mut parse: impl FnMut(&str, &str) -> Result<T, Problems>,
    ) -> (Option<T>, Problems) {
        let mut read = |name: &str| -> Result<Option<T>, Problems> {
            let Some(bytes) = self.files.get(name)? else { return Ok(None) };
            let checksum = crc32fast::hash(&bytes);
            self.parse(name, bytes, &mut parse).map(Some).inspect_err(|problems| {
                self.refused().insert(name.into(), (checksum, Fault::of(problems)));
            })
        };
        let mut problems = match read(name) {
            Ok(Some(value)) => return (Some(value), Problems::default()),
            Err(problems) if problems.has_newer_file() => return (None, problems),
            other => other.err().unwrap_or_default(),
        };
        let state = if problems.is_empty() { "missing" } else { "damaged" };
        let previous = read(&format!("{name}{PREVIOUS}"));
        let outcome = match &previous {
            Ok(None) if problems.is_empty() => return (None, problems),
            Ok(None) => "and has no previous copy",
            Ok(Some(_)) => "so its previous copy is used",
            Err(_) => "and its previous copy cannot be used",
        };
        problems.push(Problem::new(self.describe(name), format!("this is {state}, {outcome}")));
        (previous.map_err(|more| problems.extend(more)).ok().flatten(), problems)
    }

    fn parse<T>(
        &self,
        name: &str,
        bytes: Vec<u8>,
        parse: &mut dyn FnMut(&str, &str) -> Result<T, Problems>,
    ) -> Result<T, Problems> {
        let file = self.describe(name);
        parse(&decode_text(bytes).map_err(|problem| problem.in_file(&file))?, &file)
    }

    /// Removes a file and its previous copy: that first, or a kill between would bring it back.
    pub(crate) fn remove(&self, name: &str) -> Result<(), Problem> {
        self.files.remove(&format!("{name}{PREVIOUS}"))?;
        self.files.remove(name)
    }

    /// The name of each file that is there or has a previous copy. Some come twice.
    pub(crate) fn names(&self) -> impl Iterator<Item = String> {
        let names = self.files.names().into_iter();
        names.map(|name| name.strip_suffix(PREVIOUS).unwrap_or(&name).into())
    }

    pub(crate) fn describe(&self, name: &str) -> String {
        self.files.describe(name)
    }

    fn refused(&self) -> MutexGuard<'_, BTreeMap<String, (u32, Fault)>> {
        self.refused.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn too_large(file: &str) -> Problem {
    Problem::new(file, format!("this is larger than the limit of {} MiB", LARGEST_FILE >> 20))
}
