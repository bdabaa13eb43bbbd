//! `dotglade check`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use dotglade_assets::{AssetPath, FolderSource, Problem, Problems, decode_text};
use walkdir::WalkDir;

use super::open::{game_root, kind_of, loose};
use super::progress::Progress;
use crate::{App, Game};

#[derive(clap::Args)]
pub(super) struct Check {
    /// Scenes, models, images, palettes, shaders, or folders of them
    #[arg(required = true)]
    paths: Vec<PathBuf>,
}

/// Files that are read through one source, so that what they share is imported once.
type Job = (FolderSource, Vec<AssetPath>);

impl Check {
    pub fn run(self) -> Result<(), Problems> {
        let mut problems = Problems::default();
        let jobs: Vec<_> = self.paths.iter().map(|path| files_of(path, &mut problems)).collect();
        let total: usize = jobs.iter().map(|(_, files)| files.len()).sum();
        let (mut progress, mut done) = (Progress::new("Checking"), 0.0);
        for (source, files) in jobs {
            let mut game = App::new().assets(source).start()?;
            for file in files {
                problems.extend(check_file(&mut game, &file, &mut |share| {
                    progress.set((done + share) / total as f32)
                }));
                done += 1.0;
            }
        }
        drop(progress);

        // A prefab's faults are met again through each scene that uses it.
        let mut seen = HashSet::new();
        problems
            .into_iter()
            .filter(|problem| seen.insert(problem.clone()))
            .collect::<Problems>()
            .into_result()?;
        super::print(format!(
            "No problems in {total} {}.",
            if total == 1 { "file" } else { "files" }
        ))
    }
}

fn check_file(game: &mut Game, file: &AssetPath, progress: &mut dyn FnMut(f32)) -> Problems {
    let mut problems = Problems::default();
    match kind_of(file) {
        Some("scene") | None => check_scene(game, file, progress, &mut problems),
        Some(kind) => game.import(kind, file),
    }
    problems.extend(game.take_problems());
    problems
}

fn check_scene(
    game: &mut Game,
    file: &AssetPath,
    progress: &mut dyn FnMut(f32),
    problems: &mut Problems,
) {
    match game.add_scene_with_progress(file, progress) {
        Ok(scene) => {
            // Some faults, such as a clip that the model lacks, show only in use.
            game.settle();
            game.unload_scene(scene);
        }
        Err(found) => problems.extend(found),
    }
}

fn files_of(path: &Path, problems: &mut Problems) -> Job {
    if !path.is_dir() {
        let (source, file) = loose(path);
        return (source, vec![file]);
    }
    let (source, root) = match game_root(path) {
        Some(root) => (FolderSource::game(&root), root),
        None => (FolderSource::loose(path), path.to_owned()),
    };
    let is_ours = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !(name.starts_with('.') || name == "target" || name == "node_modules")
    };
    let mut files = Vec::new();
    for entry in WalkDir::new(&root).sort_by_file_name().into_iter().filter_entry(is_ours) {
        match entry {
            Ok(entry) if entry.path().is_file() => {
                let file = AssetPath::new(
                    &entry.path().strip_prefix(&root).unwrap_or(entry.path()).to_string_lossy(),
                );
                files.extend(
                    kind_of(&file)
                        .filter(|&kind| kind != "scene" || may_be_scene(entry.path()))
                        .map(|_| file),
                );
            }
            Ok(_) => {}
            Err(error) => problems.push(Problem::new(root.display(), error)),
        }
    }
    if files.is_empty() {
        problems.push(Problem::new(
            path.display(),
            "this folder has no scene, model, image, palette or shader",
        ));
    }
    // Scenes first, so that a broken asset is told of with the line that names it.
    files.sort_by_key(|file| kind_of(file) != Some("scene"));
    (source, files)
}

/// A folder holds other JSON too. Only what is well-formed and has no sign of a scene is passed over.
fn may_be_scene(path: &Path) -> bool {
    let Some(text) = std::fs::read(path).ok().and_then(|bytes| decode_text(bytes).ok()) else {
        return true;
    };
    let top_keys =
        serde_json::from_str::<std::collections::BTreeMap<String, serde::de::IgnoredAny>>(&text);
    match top_keys {
        Ok(keys) => keys.keys().any(|key| {
            dotglade_assets::likely_spelling(key, ["entities", "GameObjects"]).is_some()
        }),
        Err(error) => !error.is_data(),
    }
}
