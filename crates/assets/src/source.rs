//! Where the bytes of assets come from.

use std::collections::BTreeMap;
use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::{AssetPath, likely_spelling};

/// A place that holds a game's files.
pub trait Source: Send + Sync + 'static {
    /// The whole of a file. An error's message gives the cause and leaves out the path.
    fn read(&self, path: &AssetPath) -> io::Result<Vec<u8>>;

    /// The file's name in messages, as the user would type it.
    fn describe(&self, path: &AssetPath) -> String;

    /// A number that differs whenever the file was rewritten or replaced; `None` if it is absent.
    fn version(&self, path: &AssetPath) -> Option<u64>;
}

/// Files held in memory. Clones share them, so a file can be edited after the source is handed on.
#[derive(Clone, Default)]
pub struct MemorySource(Arc<Mutex<Files>>);

#[derive(Default)]
struct Files {
    by_path: BTreeMap<AssetPath, File>,
    writes: u64,
}

struct File {
    bytes: Vec<u8>,
    version: u64,
}

impl MemorySource {
    /// A source with no files.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds or replaces a file.
    pub fn insert(&self, path: impl Into<AssetPath>, bytes: impl Into<Vec<u8>>) {
        let mut files = self.files();
        files.writes += 1;
        let file = File { bytes: bytes.into(), version: files.writes };
        files.by_path.insert(path.into(), file);
    }

    /// Deletes a file, if it is there.
    pub fn remove(&self, path: impl Into<AssetPath>) {
        self.files().by_path.remove(&path.into());
    }

    fn files(&self) -> MutexGuard<'_, Files> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Files {
    fn find(&self, path: &AssetPath) -> io::Result<&File> {
        if let Some(file) = self.by_path.get(path) {
            return Ok(file);
        }
        let names: Vec<_> = self.by_path.keys().map(AssetPath::as_str).collect();
        let name = in_another_case(path.as_str(), &names, "file")?;
        Ok(&self.by_path[&AssetPath::new(name)])
    }
}

impl Source for MemorySource {
    fn read(&self, path: &AssetPath) -> io::Result<Vec<u8>> {
        self.files().find(path).map(|file| file.bytes.clone())
    }

    fn describe(&self, path: &AssetPath) -> String {
        path.to_string()
    }

    fn version(&self, path: &AssetPath) -> Option<u64> {
        self.files().find(path).ok().map(|file| file.version)
    }
}

/// The one name that differs from `typed` only in letter case. `what` is "file" or "folder".
pub(crate) fn in_another_case<'a>(
    typed: &str,
    names: &[&'a str],
    what: &str,
) -> io::Result<&'a str> {
    let lower = typed.to_lowercase();
    let mut matches = names.iter().copied().filter(|name| name.to_lowercase() == lower);
    let cause = match (matches.next(), matches.next()) {
        (Some(only), None) => return Ok(only),
        (Some(one), Some(other)) => format!(
            "\"{typed}\" could mean \"{one}\" or \"{other}\"; type it in the {what}'s own letter case"
        ),
        (None, _) => {
            let missing = match what {
                "file" => "no such file".to_owned(),
                _ => format!("no such file: there is no {what} \"{typed}\""),
            };
            match likely_spelling(typed, names.iter().copied()) {
                Some(likely) => format!("{missing}. Did you mean \"{likely}\"?"),
                None => missing,
            }
        }
    };
    Err(io::Error::new(io::ErrorKind::NotFound, cause))
}
