//! The assets folder as it would be if every open scene were saved.

use std::io;

use dotglade_assets::{AssetPath, FolderSource, MemorySource, Source};

/// Clones share their unsaved files.
#[derive(Clone)]
pub(crate) struct Drafts<Folder = FolderSource> {
    pub folder: Folder,
    pub unsaved: MemorySource,
}

impl Drafts {
    pub fn over(folder: FolderSource) -> Self {
        Self { folder, unsaved: MemorySource::new() }
    }

    /// The file's version changes only if its text does.
    pub fn put(&self, path: &AssetPath, text: &str) {
        if !self.unsaved.read(path).is_ok_and(|old| old == text.as_bytes()) {
            self.unsaved.insert(path.clone(), text);
        }
    }
}

impl<Folder: Source> Source for Drafts<Folder> {
    fn read(&self, path: &AssetPath) -> io::Result<Vec<u8>> {
        self.unsaved.read(path).or_else(|_| self.folder.read(path))
    }

    fn describe(&self, path: &AssetPath) -> String {
        path.to_string()
    }

    fn version(&self, path: &AssetPath) -> Option<u64> {
        self.unsaved.version(path).or_else(|| self.folder.version(path))
    }
}
