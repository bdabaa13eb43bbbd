//! The files of a new game. Most are those of `dotglade-starter`, which is itself a game.

use dotglade::__private::MENU_FILES;
use dotglade_assets::Problems;
use dotglade_starter::COPIED;

use super::engine::Engine;

/// Each file's path in the game's folder, and its bytes.
pub(super) type Files = Vec<(String, Vec<u8>)>;

pub(super) fn files(title: &str, package: &str, engine: &Engine) -> Result<Files, Problems> {
    let mut dependency = engine.dependency.clone();
    dependency.insert("default-features", false.into());
    dependency.insert("features", toml_edit::Array::new().into());
    // The engine's path goes in last, so that nothing is looked for in it.
    let manifest = include_str!("manifest.toml")
        .replace("PACKAGE", package)
        .replace("\"ENGINE\"", &dependency.to_string());
    let made = [
        ("Cargo.toml", manifest),
        ("Cargo.lock", engine.lock.clone()),
        ("src/main.rs", dotglade_starter::main_rs(title)),
        ("scene.schema.json", dotglade_starter::schema()?),
    ];

    let mut files: Files = made.map(|(name, text)| (name.to_owned(), text.into())).into();
    files.extend(COPIED.iter().map(|&(name, bytes)| (name.to_owned(), bytes.into())));
    files.extend(MENU_FILES.iter().map(|&(name, text)| (format!("assets/{name}"), text.into())));
    Ok(files)
}
