//! Assets in a folder on disk.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, ErrorKind, Read};
use std::path::{Component, Path, PathBuf};

use crate::source::in_another_case;
use crate::{AssetPath, Source};

const LARGEST_FILE: u64 = 1 << 30;

/// The files under a folder. Only regular files of up to 1 GiB are read.
///
/// A name typed in another letter case opens the file all the same, if only one file fits.
#[derive(Clone, Debug)]
pub struct FolderSource {
    root: PathBuf,
    is_confined: bool,
}

impl FolderSource {
    /// A game's folder. No path or symbolic link may lead out of it.
    pub fn game(root: impl Into<PathBuf>) -> Self {
        Self { root: root.into(), is_confined: true }
    }

    /// A folder that relative paths start from. They may name any file.
    pub fn loose(root: impl Into<PathBuf>) -> Self {
        Self { root: root.into(), is_confined: false }
    }

    fn root(&self) -> &Path {
        if self.root.as_os_str().is_empty() { Path::new(".") } else { &self.root }
    }

    fn locate(&self, path: &AssetPath) -> io::Result<(PathBuf, fs::Metadata)> {
        let outside = |what: &str| {
            let cause = format!(
                "{what} leads out of the game's folder, {}; copy the file into it",
                self.root().display()
            );
            io::Error::new(ErrorKind::PermissionDenied, cause)
        };
        let named = Path::new(path.as_str());
        let stays_inside = named.components().all(|part| matches!(part, Component::Normal(_)));
        if self.is_confined && (path.is_absolute() || !stays_inside) {
            return Err(outside("this path"));
        }
        let mut found = self.root().join(named);
        let metadata = match fs::metadata(&found) {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                found = find_in_any_case(self.root(), named)?;
                fs::metadata(&found)?
            }
            other => other?,
        };
        if self.is_confined && !found.canonicalize()?.starts_with(self.root().canonicalize()?) {
            return Err(outside("a symbolic link on this path"));
        }
        Ok((found, metadata))
    }
}

fn find_in_any_case(root: &Path, named: &Path) -> io::Result<PathBuf> {
    let mut found = root.to_owned();
    let mut parts = named.components().peekable();
    while let Some(part) = parts.next() {
        if found.join(part).symlink_metadata().is_ok() {
            found.push(part);
            continue;
        }
        let mut names: Vec<String> = fs::read_dir(&found)?
            .filter_map(|entry| entry.ok()?.file_name().into_string().ok())
            .collect();
        names.sort_unstable();
        let names: Vec<&str> = names.iter().map(String::as_str).collect();
        let what = if parts.peek().is_some() { "folder" } else { "file" };
        found.push(in_another_case(&part.as_os_str().to_string_lossy(), &names, what)?);
    }
    Ok(found)
}

impl Source for FolderSource {
    fn read(&self, path: &AssetPath) -> io::Result<Vec<u8>> {
        let (found, metadata) = self.locate(path)?;
        if metadata.is_dir() {
            return Err(io::Error::new(ErrorKind::IsADirectory, "this is a folder, not a file"));
        }
        // Opening a pipe or a device could wait for ever.
        if !metadata.is_file() {
            return Err(io::Error::new(ErrorKind::InvalidInput, "this is not a regular file"));
        }
        let too_large = || {
            io::Error::new(ErrorKind::FileTooLarge, "the file is larger than the limit of 1 GiB")
        };
        if metadata.len() > LARGEST_FILE {
            return Err(too_large());
        }
        let mut bytes = Vec::with_capacity(metadata.len() as usize);
        fs::File::open(found)?.take(LARGEST_FILE + 1).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > LARGEST_FILE { Err(too_large()) } else { Ok(bytes) }
    }

    fn describe(&self, path: &AssetPath) -> String {
        if self.root() == Path::new(".") {
            return path.to_string();
        }
        self.root.join(path.as_str()).display().to_string()
    }

    fn version(&self, path: &AssetPath) -> Option<u64> {
        let (_, metadata) = self.locate(path).ok()?;
        let mut hasher = DefaultHasher::new();
        (metadata.len(), metadata.modified().ok(), metadata.created().ok()).hash(&mut hasher);
        // A file moved into place may keep the size and the date of the one that it replaces.
        #[cfg(unix)]
        {
            use std::os::unix::fs::MetadataExt;
            (metadata.ino(), metadata.ctime(), metadata.ctime_nsec()).hash(&mut hasher);
        }
        Some(hasher.finish())
    }
}
