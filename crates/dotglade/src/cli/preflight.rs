//! What `dotglade export` asks of a game's own program before it builds.

use std::collections::HashMap;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::sync::Arc;

use dotglade_assets::{AssetPath, FolderSource, Problems, Source};
use walkdir::WalkDir;

use super::check::check_game;
use super::host::Host;

/// Checks the game, with its files as they will be packed, and prints its title as JSON.
pub(super) fn preflight(host: Host) -> Result<(), Problems> {
    let root = host.assets().unwrap_or_else(|| super::wrong_call("this is for a game's program"));
    let title = serde_json::Value::from(host.app.recipe.title.as_str());
    check_game(host.app, &root, Portable::new(&root))?;
    super::print(format!("\n{title}"))
}

/// A game's folder that refuses the names which work only here.
#[derive(Clone)]
struct Portable {
    folder: FolderSource,
    /// Each file's own name, by that name in lower case.
    names: Arc<HashMap<String, AssetPath>>,
}

impl Portable {
    fn new(root: &Path) -> Self {
        let root_or_here = Path::new(".").join(root);
        let names = WalkDir::new(&root_or_here).follow_links(true).into_iter().flatten();
        let names = names.filter_map(|entry| {
            let name = AssetPath::new(entry.path().strip_prefix(&root_or_here).ok()?.to_str()?);
            Some((name.as_str().to_lowercase(), name))
        });
        Self { folder: FolderSource::game(root), names: Arc::new(names.collect()) }
    }

    fn fault(&self, path: &AssetPath) -> Option<String> {
        let name = self.names.get(&path.as_str().to_lowercase())?;
        if name != path {
            return Some(format!("the file is \"{name}\"; name it in that letter case"));
        }
        let is_hidden = name.as_str().split('/').any(|part| part.starts_with('.'));
        is_hidden.then(|| "hidden files are not exported; take the dot off its name".to_owned())
    }
}

impl Source for Portable {
    fn read(&self, path: &AssetPath) -> io::Result<Vec<u8>> {
        match self.fault(path) {
            Some(cause) => Err(io::Error::new(ErrorKind::InvalidFilename, cause)),
            None => self.folder.read(path),
        }
    }

    fn describe(&self, path: &AssetPath) -> String {
        self.folder.describe(path)
    }

    fn version(&self, path: &AssetPath) -> Option<u64> {
        self.folder.version(path).filter(|_| self.fault(path).is_none())
    }
}
