//! The files that version 1 of each format wrote, and the engine's description of its components.

use std::fs;
use std::path::{Path, PathBuf};

use dotglade::assets::MemorySource;
use dotglade::prelude::*;
use serde_json::Value;
use tempfile::TempDir;

pub fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("kept/1").join(name)
}

pub fn bytes(name: &str) -> Vec<u8> {
    fs::read(path(name)).unwrap()
}

/// The name and bytes of each file under a folder, sorted.
pub fn files(folder: &str) -> Vec<(String, Vec<u8>)> {
    let all = walkdir::WalkDir::new(path(folder)).sort_by_file_name().into_iter().flatten();
    let read = |file: walkdir::DirEntry| {
        let name = file.path().strip_prefix(path(folder)).unwrap().to_str().unwrap();
        (name.replace('\\', "/"), fs::read(file.path()).unwrap())
    };
    all.filter(|file| file.file_type().is_file()).map(read).collect()
}

pub fn assets() -> MemorySource {
    let source = MemorySource::new();
    files("assets").into_iter().for_each(|(name, bytes)| source.insert(name, bytes));
    source
}

/// A copy of the player's files, which a game may write to.
pub fn profile() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files("profile") {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    folder
}

pub fn schema() -> Value {
    let game = App::new().assets(MemorySource::new()).start().unwrap();
    serde_json::from_str(&game.schema_json()).unwrap()
}

/// The name of each of the engine's components, sorted.
pub fn components(schema: &Value) -> Vec<&str> {
    let names = schema["definitions"]["an-override"]["properties"].as_object().unwrap().keys();
    let mut names: Vec<_> = names.map(String::as_str).collect();
    names.sort_unstable();
    names
}
