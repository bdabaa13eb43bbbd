//! `dotglade check`.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use dotglade_assets::{AssetPath, FolderSource, Problem, Problems, Source};
use dotglade_sim::Camera;
use walkdir::WalkDir;

use super::host::Host;
use super::kinds::{is_scene, kind_at_root, kind_by_name, kind_of};
use super::open::{FIRST_SCENE, game_root};
use super::progress::Progress;
use crate::desktop::say;
use crate::{App, Game};

#[derive(clap::Args)]
pub struct Check {
    /// Games, scenes, the files that they name, or folders of them [default: this game]
    pub(super) paths: Vec<PathBuf>,
}

/// Each file with its kind.
type Files = Vec<(AssetPath, &'static str)>;

impl Check {
    pub(super) fn run(self, host: Host) -> Result<(), Problems> {
        let (whole, others): (Vec<_>, Vec<_>) =
            self.paths.iter().partition(|path| host.is_whole_game(Some(path)));
        let own_root = host.assets().filter(|_| self.paths.is_empty() || !whole.is_empty());
        if self.paths.is_empty() && own_root.is_none() {
            super::wrong_call("outside a game's folder, name the <PATHS> to check");
        }
        let mut problems = Problems::default();
        let jobs: Vec<_> = others.iter().map(|path| job(&host, path, &mut problems)).collect();
        let mut total: usize = jobs.iter().map(|(_, files)| files.len()).sum();
        problems.extend(check_files(&host.app, jobs)?);
        if let Some(root) = own_root {
            match check_game(host.app, &root, FolderSource::game(&root)) {
                Ok(count) => total += count,
                Err(found) => problems.extend(found),
            }
        }

        in_reading_order(&problems).into_result()?;
        let noun = if total == 1 { "file" } else { "files" };
        super::print(format!("No problems in {total} {noun}."))
    }
}

/// Checks every file of a game, and starts it, since its code names files too. Gives their number.
pub(super) fn check_game(
    app: App,
    root: &Path,
    source: impl Source + Clone,
) -> Result<usize, Problems> {
    let mut problems = Problems::default();
    let has_files = Path::new(".").join(root).exists();
    let files = if has_files { files_in(root, "", &mut problems) } else { Files::new() };
    let count = files.len();
    problems.extend(check_files(&app, vec![(source.clone(), files)])?);
    problems
        .extend(app.assets(source).start().map_or_else(|all| all, |mut game| game.take_problems()));
    in_reading_order(&problems).into_result().map(|()| count)
}

/// The files of one job are read through one source, so that what they share is imported once.
fn check_files(app: &App, jobs: Vec<(impl Source, Files)>) -> Result<Problems, Problems> {
    let total: usize = jobs.iter().map(|(_, files)| files.len()).sum();
    let (mut progress, mut done) = (Progress::new("Checking"), 0.0);
    let mut problems = Problems::default();
    for (source, files) in jobs {
        let mut game = app.bare().assets(source).start()?;
        for (file, kind) in files {
            problems.extend(check_file(&mut game, &file, kind, &mut |share| {
                progress.set((done + share) / total as f32)
            }));
            done += 1.0;
        }
    }
    Ok(problems)
}

fn check_file(
    game: &mut Game,
    file: &AssetPath,
    kind: &str,
    progress: &mut dyn FnMut(f32),
) -> Problems {
    let mut problems = Problems::default();
    match kind {
        "scene" => check_scene(game, file, progress, &mut problems),
        kind => game.import(kind, file),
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
            try_idle_cameras(game);
            game.unload_scene(scene);
        }
        Err(found) => problems.extend(found),
    }
}

/// A camera's passes are set up only when it draws, so each gets a turn.
fn try_idle_cameras(game: &mut Game) {
    let set_active = |game: &mut Game, entity, active| {
        if let Some(camera) = game.world.get_mut::<Camera>(entity) {
            camera.active = active;
        }
    };
    let cameras: Vec<_> = game.world.query::<&Camera>().map(|(entity, _)| entity).collect();
    cameras.iter().for_each(|&camera| set_active(game, camera, false));
    for camera in cameras {
        set_active(game, camera, true);
        game.settle();
        set_active(game, camera, false);
    }
}

/// Each file's problems together, by line, and each once. A prefab's faults are met through every
/// scene that uses it, and a broken asset both where it is named and by itself.
fn in_reading_order(problems: &Problems) -> Problems {
    let causes: HashSet<&str> = problems.iter().map(|problem| problem.cause.as_str()).collect();
    let mut seen = HashSet::new();
    let mut kept: Vec<_> = (problems.iter())
        .filter(|problem| problem.file.is_empty() || !causes.contains(problem.to_string().as_str()))
        .filter(|&problem| seen.insert(problem))
        .collect();
    let mut ranks = HashMap::new();
    for (rank, problem) in kept.iter().enumerate() {
        ranks.entry(problem.file.as_str()).or_insert(rank);
    }
    kept.sort_by_key(|problem| (ranks[problem.file.as_str()], problem.line));
    kept.into_iter().cloned().collect()
}

fn job(host: &Host, path: &Path, problems: &mut Problems) -> (FolderSource, Files) {
    if !path.is_dir() {
        let (source, file) = host.locate(path);
        let kind = kind_of(path).map_err(|problem| problems.push(problem));
        return (source, kind.map(|kind| (file, kind)).into_iter().collect());
    }
    let (source, files) = match (host.among_assets(path), game_root(path)) {
        (Some((root, part)), _) => {
            (FolderSource::game(&root), files_in(&root, part.as_str(), problems))
        }
        (None, Some(root)) => (FolderSource::game(&root), files_in(&root, "", problems)),
        (None, None) => (FolderSource::loose(path), files_in(path, "", problems)),
    };
    if files.is_empty() {
        let cause = "this folder has no scene, nor any other file that Dotglade reads";
        problems.push(Problem::new(path.display(), cause));
    }
    (source, files)
}

/// The files in one `part` of `root`, or in all of it if that is empty.
fn files_in(root: &Path, part: &str, problems: &mut Problems) -> Files {
    let root = Path::new(".").join(root);
    let is_ours = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !(name.starts_with('.') || name == "target" || name == "node_modules")
    };
    let (mut files, mut other_json) = (Vec::new(), Vec::new());
    for entry in WalkDir::new(root.join(part)).sort_by_file_name().into_iter().filter_entry(is_ours)
    {
        let found = match entry {
            Ok(entry) if entry.path().is_dir() => continue,
            Ok(entry) => entry.into_path(),
            Err(error) => {
                problems.push(Problem::new(root.display(), error));
                continue;
            }
        };
        let file = AssetPath::new(&found.strip_prefix(&root).unwrap_or(&found).to_string_lossy());
        match kind_at_root(file.as_str(), &found).or(kind_by_name(&file)) {
            Some("scene") if file.as_str() != FIRST_SCENE && is_scene(&found) == Some(false) => {
                other_json.push(file)
            }
            kind => files.extend(kind.map(|kind| (file, kind))),
        }
    }
    if let [first, rest @ ..] = &other_json[..] {
        let more =
            if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
        say(format!("Passed over JSON with no \"entities\": {first}{more}"));
    }
    // Scenes and the list of sounds first, so that a broken asset is told of with the line that names it.
    files.sort_by_key(|&(_, kind)| !["scene", "sounds"].contains(&kind));
    files
}
