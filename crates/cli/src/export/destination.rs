//! The folder and the zip of an export. They replace nothing but an earlier export.

use std::fs::{self, File};
use std::io::{self, BufWriter};
use std::path::{Path, PathBuf};

use dotglade_assets::{Problem, Problems};
use walkdir::WalkDir;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::at;
use crate::Progress;
use crate::project::Project;

/// The zip's comment, and the first line of the folder's list.
const STAMP: &str = "Dotglade export, version 1";
/// Lists the files that the export wrote. It is left out of the zip.
const LIST: &str = ".dotglade-export";
/// What file managers leave in any folder that they show.
const LITTER: [&str; 3] = [".DS_Store", "Thumbs.db", "desktop.ini"];

pub(super) struct Destination {
    pub folder: PathBuf,
    pub zip: PathBuf,
}

impl Destination {
    pub fn new(out: &Path, project: &Project) -> Result<Self, Problem> {
        let Some(name) = out.file_name() else {
            return Err(Problem::new(out.display(), "give --out the name of a new folder"));
        };
        let folder = out.with_file_name(name);
        let zip = folder.with_added_extension("zip");
        let absolute = std::path::absolute(&folder).map_err(at(out))?;
        let existing = absolute.ancestors().find_map(|above| above.canonicalize().ok());
        if let Some(existing) = existing {
            if project.assets().canonicalize().is_ok_and(|assets| existing.starts_with(assets)) {
                let cause = "this is among the game's assets, so the next export would pack it";
                return Err(Problem::new(out.display(), cause));
            }
            if !existing.is_dir() {
                let cause = format!("{} is a file, not a folder", existing.display());
                return Err(Problem::new(out.display(), cause));
            }
        }
        let destination = Self { folder, zip };
        destination.check_is_replaceable()?;
        Ok(destination)
    }

    fn check_is_replaceable(&self) -> Result<(), Problem> {
        let refuse = |path: &Path, what: &str| {
            let cause = format!("{what}, so it is not replaced. Move it, or give another --out");
            Err(Problem::new(path.display(), cause))
        };
        if self.folder.exists() {
            let list = fs::read_to_string(self.folder.join(LIST)).unwrap_or_default();
            let ours: Vec<_> = list.strip_prefix(STAMP).unwrap_or_default().lines().collect();
            let is_ours = |name: &str| {
                ours.contains(&name) || LITTER.contains(&name) || name == LIST && !ours.is_empty()
            };
            if let Some(other) = files_in(&self.folder)?.iter().find(|name| !is_ours(name)) {
                return refuse(&self.folder, &format!("this holds {other}, which no export wrote"));
            }
        }
        let is_our_zip = || {
            let archive = File::open(&self.zip).ok().and_then(|file| ZipArchive::new(file).ok());
            archive.is_some_and(|archive| archive.comment() == STAMP.as_bytes())
        };
        match self.zip.exists() && !(self.zip.is_file() && is_our_zip()) {
            true => refuse(&self.zip, "this is not an earlier export"),
            false => Ok(()),
        }
    }

    /// Has a new folder filled and zips it. Only then do both take the place of the old ones.
    pub fn replace(
        &self,
        fill: impl FnOnce(&Path) -> Result<(), Problems>,
    ) -> Result<(), Problems> {
        let failed = |error: io::Error| {
            Problem::new(self.folder.display(), format!("cannot write this: {error}"))
        };
        // Through any link, so that the link stays one.
        let folder = (self.folder.canonicalize())
            .or_else(|_| std::path::absolute(&self.folder))
            .map_err(failed)?;
        let parent = folder.parent().unwrap_or(&folder);
        fs::create_dir_all(parent).map_err(failed)?;
        let stage = tempfile::tempdir_in(parent).map_err(failed)?;
        let (new, old) = (stage.path().join("new"), stage.path().join("old"));
        fs::create_dir(&new).map_err(failed)?;
        fill(&new)?;

        let files = files_in(&new)?;
        let zip_folder = std::path::absolute(&self.zip).map_err(failed)?.with_file_name("");
        let zip = tempfile::Builder::new().make_in(zip_folder, |name| File::create_new(name));
        let zip = zip.map_err(at(&self.zip))?;
        write_zip(&new, &files, zip.as_file()).map_err(at(&self.zip))?;
        fs::write(new.join(LIST), format!("{STAMP}\n{}\n", files.join("\n"))).map_err(failed)?;

        // The build was long enough for something to have been put there.
        self.check_is_replaceable()?;
        if folder.exists() {
            fs::rename(&folder, &old).map_err(failed)?;
        }
        if let Err(error) = fs::rename(&new, &folder) {
            fs::rename(&old, &folder).unwrap_or_default();
            return Err(failed(error).into());
        }
        Ok(zip.persist(&self.zip).map(drop).map_err(at(&self.zip))?)
    }
}

/// Sorted, relative to the folder and with forward slashes.
fn files_in(folder: &Path) -> Result<Vec<String>, Problem> {
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).min_depth(1).sort_by_file_name() {
        let entry = entry.map_err(at(folder))?;
        if !entry.file_type().is_dir() {
            let relative = entry.path().strip_prefix(folder).unwrap_or(entry.path());
            files.push(relative.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"));
        }
    }
    Ok(files)
}

/// The files lie at the top of the zip, where itch.io looks for a page.
fn write_zip(folder: &Path, files: &[String], out: &File) -> io::Result<()> {
    let mut zip = ZipWriter::new(BufWriter::new(out));
    zip.set_comment(STAMP);
    let mut progress = Progress::new("Zipping");
    for (done, name) in files.iter().enumerate() {
        progress.set(done as f32 / files.len() as f32);
        let mut file = File::open(folder.join(name))?;
        let options = SimpleFileOptions::default()
            .compression_method(CompressionMethod::Deflated)
            .last_modified_time(zip::DateTime::default())
            .unix_permissions(if is_executable(&file.metadata()?) { 0o755 } else { 0o644 });
        zip.start_file(name, options)?;
        io::copy(&mut file, &mut zip)?;
    }
    zip.finish()?.into_inner()?.sync_data()
}

#[cfg(unix)]
fn is_executable(file: &fs::Metadata) -> bool {
    std::os::unix::fs::PermissionsExt::mode(&file.permissions()) & 0o100 != 0
}

#[cfg(not(unix))]
fn is_executable(_: &fs::Metadata) -> bool {
    false
}
