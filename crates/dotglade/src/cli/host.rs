//! The program that answers a command: `dotglade` itself, or a game with its own components.

use std::path::{Path, PathBuf};

use dotglade_assets::{AssetPath, FolderSource};

use super::open::loose;
use crate::App;

pub(super) struct Host {
    pub app: App,
    /// A game's folder, which holds its `assets`.
    pub home: Option<PathBuf>,
}

impl Host {
    /// The game's assets, named from the current folder if they lie in it.
    pub fn assets(&self) -> Option<PathBuf> {
        let assets = self.home.as_ref()?.join("assets");
        let here = std::env::current_dir().unwrap_or_default();
        Some(assets.strip_prefix(here).map_or(assets.clone(), Path::to_owned))
    }

    /// Whether a path, or the lack of one, means the game as a whole.
    pub fn is_whole_game(&self, path: Option<&Path>) -> bool {
        let Some(home) = &self.home else { return false };
        path.is_none_or(|path| {
            let real = |path: &Path| path.canonicalize().ok();
            real(path).is_some() && [real(home), real(&home.join("assets"))].contains(&real(path))
        })
    }

    /// The game's root and the name under it, for a file or folder among the game's assets.
    pub fn among_assets(&self, path: &Path) -> Option<(PathBuf, AssetPath)> {
        let root = self.assets()?;
        // A file may be missing, or a link, and is still the game's.
        let real = match path.is_dir() {
            true => path.canonicalize().ok()?,
            false => {
                let folder = std::path::absolute(path).ok()?.parent()?.canonicalize().ok()?;
                folder.join(path.file_name()?)
            }
        };
        let name = real.strip_prefix(Path::new(".").join(&root).canonicalize().ok()?).ok()?;
        Some((root, AssetPath::new(&name.to_string_lossy())))
    }

    /// How a file that the command line names is read.
    pub fn locate(&self, file: &Path) -> (FolderSource, AssetPath) {
        match self.among_assets(file) {
            Some((root, name)) => (FolderSource::game(root), name),
            None => loose(file),
        }
    }
}
