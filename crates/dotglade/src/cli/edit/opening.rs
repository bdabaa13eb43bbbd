//! Finds the folder of assets and the scene that a path means, and opens the editor on them.

use std::path::{Path, PathBuf};

use dotglade_assets::{AssetPath, FolderSource, Problem, Problems};
use dotglade_editor::Session;

use super::Edit;
use crate::cli::host::Host;
use crate::cli::kinds::{describe, kind_by_name, kind_of};
use crate::cli::open::{FIRST_SCENE, game_root};
use crate::desktop::window::open_event_loop;

impl Edit {
    pub(in crate::cli) fn run(self, host: Host) -> Result<(), Problems> {
        let path = self.path.as_deref().unwrap_or(Path::new("."));
        let real = real_path(path).map_err(|error| Problem::new(path.display(), error))?;
        if !real.is_dir() {
            refuse_all_but_scenes(path)?;
        }
        let is_whole_game = host.is_whole_game(self.path.as_deref());
        let own_root = host.assets().and_then(|assets| real_path(&assets).ok());
        let (root, source, recipe) =
            match own_root.filter(|root| is_whole_game || real.starts_with(root)) {
                Some(root) => (root.clone(), FolderSource::game(root), host.app.recipe),
                None => {
                    let (root, mut recipe) = (root_around(&real), host.app.recipe.bare());
                    recipe.scene = root.join(FIRST_SCENE).is_file().then(|| FIRST_SCENE.into());
                    match real.is_dir() {
                        true => (root.clone(), FolderSource::game(root), recipe),
                        false => (root.clone(), FolderSource::loose(root), recipe),
                    }
                }
            };
        let scene = match real.strip_prefix(&root) {
            Ok(name) if !real.is_dir() => Some(AssetPath::new(&name.to_string_lossy())),
            _ => recipe.scene.clone(),
        };
        let scene = scene.or(root.join(FIRST_SCENE).is_file().then(|| FIRST_SCENE.into()));

        let events = open_event_loop()?;
        let mut session = Session::new(recipe, root, source, Session::usual_recovery_folder());
        scene.map(|scene| session.open(scene)).transpose()?;
        Ok(dotglade_editor::edit(events, session, crate::window::hands_in_editor)?)
    }
}

fn refuse_all_but_scenes(path: &Path) -> Result<(), Problem> {
    let name = AssetPath::new(&path.to_string_lossy());
    let cause = match kind_of(path)? {
        _ if !path.exists() && kind_by_name(&name) != Some("scene") => {
            "there is no such file or folder. The name of a new scene ends in .json".to_owned()
        }
        "scene" => return Ok(()),
        kind => format!("this is {}, and the editor opens scenes and games", describe(kind)),
    };
    Err(Problem::new(path.display(), cause))
}

/// With no links among its folders. Any part of it may be missing, and a file may be a link.
fn real_path(path: &Path) -> std::io::Result<PathBuf> {
    let path = std::path::absolute(path)?;
    let folder = path.ancestors().find(|folder| folder.is_dir()).unwrap_or(&path);
    let mut real = folder.canonicalize()?;
    real.extend(path.components().skip(folder.components().count()));
    Ok(real)
}

/// The folder that the browser shows, for what belongs to no program.
fn root_around(path: &Path) -> PathBuf {
    if path.is_dir() {
        let assets = Some(path.join("assets")).filter(|assets| assets.is_dir());
        return game_root(path).or(assets).unwrap_or(path.to_owned());
    }
    let assets = path.ancestors().skip(1).find(|folder| folder.ends_with("assets"));
    assets.or(path.parent()).unwrap_or(path).to_owned()
}
