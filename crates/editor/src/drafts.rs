//! The assets folder as it would be if every open scene were saved.

use std::io;

use dotglade_assets::{AssetPath, FolderSource, MemorySource, Source};

/// Clones share their unsaved files.
#[derive(Clone)]
pub(crate) struct Drafts {
    pub folder: FolderSource,
    pub unsaved: MemorySource,
}

impl Drafts {
    pub fn over(folder: FolderSource) -> Self {
        Self { folder, unsaved: MemorySource::new() }
    }
}

impl Source for Drafts {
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
