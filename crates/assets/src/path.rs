//! The names of assets.

use std::fmt;
use std::sync::Arc;

/// The name of a file, relative to the root of the game's assets.
///
/// It is kept in one spelling (forward slashes, no `.`, no `..` except at the start), so that two
/// names of one file are equal. Cloning is cheap.
// A thin pointer, because a million components may each hold several.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AssetPath(pub(crate) Arc<String>);

impl AssetPath {
    /// Tidies a path as a person typed it.
    pub fn new(path: &str) -> Self {
        let is_absolute = path.starts_with(['/', '\\']);
        let mut parts = Vec::new();
        for part in path.split(['/', '\\']) {
            match part {
                "" | "." => {}
                ".." if parts.last().is_some_and(|last| *last != "..") => drop(parts.pop()),
                _ => parts.push(part),
            }
        }
        Self(Arc::new(format!("{}{}", if is_absolute { "/" } else { "" }, parts.join("/"))))
    }

    /// The path that this file means when it names `relative`.
    pub fn sibling(&self, relative: &str) -> Self {
        let named = Self::new(relative);
        match self.0.rsplit_once('/') {
            Some((folder, _)) if !named.is_absolute() => Self::new(&format!("{folder}/{named}")),
            _ => named,
        }
    }

    /// The path as text.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// What follows the last dot of the file's name, in lower case.
    pub fn extension(&self) -> String {
        let name = self.0.rsplit('/').next().unwrap_or_default();
        name.rsplit_once('.').map_or(String::new(), |(_, end)| end.to_ascii_lowercase())
    }

    pub(crate) fn is_absolute(&self) -> bool {
        self.0.starts_with('/') || self.0.get(1..3) == Some(":/")
    }
}

impl From<&str> for AssetPath {
    fn from(path: &str) -> Self {
        Self::new(path)
    }
}

impl From<&AssetPath> for AssetPath {
    fn from(path: &AssetPath) -> Self {
        path.clone()
    }
}

impl From<String> for AssetPath {
    fn from(path: String) -> Self {
        Self::new(&path)
    }
}

impl fmt::Display for AssetPath {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}
