//! Finds and packs the files of a game.

use std::collections::HashMap;
use std::io;
use std::path::Path;

use dotglade_assets::{AssetPath, FolderSource, Problem, Problems, Source};
use dotglade_storage::write_atomically;
use indicatif::DecimalBytes;
use walkdir::WalkDir;

use super::at;
use crate::{Pack, Progress, say};

/// A game holds its whole pack in memory, and a browser gives it 4 GB for everything.
const LARGEST_PACK: u64 = 2_000_000_000;

/// Every file under `root` that is not hidden, or those that would break on another machine.
pub(super) fn list(root: &Path) -> Result<Vec<AssetPath>, Problems> {
    if !root.exists() {
        return Ok(Vec::new());
    }
    let real_root = root.canonicalize().map_err(at(root))?;
    let (mut files, mut problems, mut size) = (Vec::new(), Problems::default(), 0);
    let mut by_lower_case = HashMap::new();
    let mut entries =
        WalkDir::new(root).min_depth(1).follow_links(true).sort_by_file_name().into_iter();
    let is_hidden = |path: &Path| {
        path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
    };
    while let Some(entry) = entries.next() {
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) => {
                let path = error.path().unwrap_or(root);
                let cause = match error.io_error() {
                    Some(error) => format!("cannot read this: {error}"),
                    None => "this link leads to a folder that holds it".to_owned(),
                };
                if !is_hidden(path) {
                    problems.push(Problem::new(path.display(), cause));
                }
                continue;
            }
        };
        let (path, is_folder) = (entry.path(), entry.file_type().is_dir());
        let relative = path.strip_prefix(root).unwrap_or(path).to_string_lossy();
        let fault = if is_hidden(path) {
            None
        } else if !path.canonicalize().is_ok_and(|real| real.starts_with(&real_root)) {
            Some("this link leads out of the game's assets; copy what it names into them".into())
        } else if entry.file_name().to_str().is_none_or(|name| name.contains('\\')) {
            Some("no scene can name this: rename it in Unicode, with no backslash".into())
        } else if let Some(twin) = by_lower_case.insert(relative.to_lowercase(), path.to_owned()) {
            Some(format!(
                "this and {} differ only in letter case, so Windows and macOS take them for one; \
                 rename one of them",
                twin.display()
            ))
        } else if is_folder {
            continue;
        } else if !entry.file_type().is_file() {
            Some("this is not a regular file".into())
        } else {
            size += entry.metadata().map_err(at(path))?.len();
            files.push(AssetPath::new(&relative));
            continue;
        };
        problems.extend(fault.map(|cause: String| Problem::new(path.display(), cause)));
        if is_folder {
            entries.skip_current_dir();
        }
    }
    if size > LARGEST_PACK {
        let (size, limit) = (DecimalBytes(size), DecimalBytes(LARGEST_PACK));
        let cause = format!("these files come to {size}, and a game's limit is {limit}");
        problems.push(Problem::new(root.display(), cause));
    }
    problems.into_result().map(|()| files)
}

pub(super) fn pack(root: &Path, files: &[AssetPath], pack: &Path) -> Result<(), Problem> {
    let source = FolderSource::game(root);
    let (mut progress, mut done, mut size) = (Progress::new("Packing"), 0.0, 0);
    let mut unread = None;
    let written = write_atomically(pack, |out| {
        Pack::write(out, files, |file| {
            progress.set(done / files.len() as f32);
            done += 1.0;
            let bytes = source.read(file).map_err(|error| {
                io::Error::other(unread.insert(Problem::new(source.describe(file), error)).clone())
            })?;
            size += bytes.len() as u64;
            Ok(bytes)
        })
    });
    drop(progress);
    unread.map_or(written, Err)?;
    say(format!("      {} files, {}", files.len(), DecimalBytes(size)));
    Ok(())
}
