//! Files in a folder, written so that they outlast a kill or a power cut.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use dotglade_assets::Problem;

use super::{Files, LARGEST_FILE, too_large};
use crate::atomic::{UNFINISHED, write_atomically};

pub struct Folder(pub PathBuf);

impl Folder {
    /// The folder `name` among the user's application data.
    pub fn usual(name: &str) -> Result<Self, Problem> {
        let cause = "settings and saves cannot be kept, because this user has no home folder";
        let folders = directories::BaseDirs::new().ok_or_else(|| Problem::new("", cause))?;
        Ok(Self(folders.data_dir().join(name)))
    }

    fn problem(&self, name: &str, verb: &str, error: io::Error) -> Problem {
        Problem::new(self.describe(name), format!("cannot {verb} this: {error}"))
    }

    /// Makes the folder, and keeps other processes from writing in it while the lock is held. So
    /// any unfinished file in it is that of a process which was killed.
    fn lock(&self) -> io::Result<File> {
        if !self.0.is_dir() {
            fs::create_dir_all(&self.0)?;
            std::path::absolute(&self.0)?.parent().map_or(Ok(()), sync_folder)?;
        }
        let lock = File::create(self.0.join(".lock"))?;
        lock.lock().map(|()| lock)
    }
}

impl Files for Folder {
    fn get(&self, name: &str) -> Result<Option<Vec<u8>>, Problem> {
        let path = self.0.join(name);
        let bytes = match fs::metadata(&path) {
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                return Ok(None);
            }
            // Opening a pipe could wait for ever.
            Ok(found) if !found.is_file() => Err(io::Error::other("it is not a regular file")),
            Ok(found) if found.len() > LARGEST_FILE as u64 => {
                return Err(too_large(&self.describe(name)));
            }
            _ => fs::read(path),
        };
        bytes.map(Some).map_err(|error| self.problem(name, "read", error))
    }

    fn put(&self, name: &str, bytes: &[u8]) -> Result<(), Problem> {
        // Some network drives have no locks. That must not stop a save, only the tidying.
        let lock = self.lock();
        if lock.is_ok() {
            for stale in self.names().iter().filter(|name| name.starts_with(UNFINISHED)) {
                _ = self.remove(stale);
            }
        }
        let path = self.0.join(name);
        write_atomically(&path, |file| file.write_all(bytes))?;
        let folder = path.parent().unwrap_or(&self.0);
        sync_folder(folder).map_err(|error| self.problem(name, "write", error))
    }

    fn remove(&self, name: &str) -> Result<(), Problem> {
        match fs::remove_file(self.0.join(name)) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
            removed => removed.and_then(|()| sync_folder(&self.0)),
        }
        .map_err(|error| self.problem(name, "delete", error))
    }

    fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.join(".")).into_iter().flatten().flatten();
        entries.filter_map(|entry| entry.file_name().into_string().ok()).collect()
    }

    fn describe(&self, name: &str) -> String {
        self.0.join(name).display().to_string()
    }

    fn folder(&self) -> Option<&Path> {
        Some(&self.0)
    }
}

/// Makes a rename last. Windows has no such call, and some file systems refuse it.
fn sync_folder(folder: &Path) -> io::Result<()> {
    if !cfg!(unix) {
        return Ok(());
    }
    File::open(folder.join("."))?.sync_all().or_else(|error| match error.kind() {
        ErrorKind::InvalidInput | ErrorKind::Unsupported => Ok(()),
        _ => Err(error),
    })
}
