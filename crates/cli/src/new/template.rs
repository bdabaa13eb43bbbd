//! The files of a new game. They are those of `template/`, which is itself a game.

use dotglade::__private::MENU_FILES;
use dotglade::App;
use dotglade_assets::{MemorySource, Problems};

use super::engine::Engine;

/// Compiled in here too, so that the schema has the game's component before the game is built.
#[expect(dead_code)]
#[path = "../../template/src/gems.rs"]
mod gems;

/// Each file's path in the game's folder, and its bytes.
pub(super) type Files = Vec<(String, Vec<u8>)>;

macro_rules! embed {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_bytes!(concat!("../../template/", $name)))),*]
    };
}

const COPIED: &[(&str, &[u8])] = embed![
    ".gitignore",
    "README.md",
    "src/gems.rs",
    "src/hero.rs",
    "assets/main.json",
    "assets/gem.json",
    "assets/bindings.json",
    "assets/sounds.json",
    "assets/gem.glb",
    "assets/gnome.glb",
    "assets/chime.wav",
    "assets/step.wav",
];

pub(super) fn files(title: &str, package: &str, engine: &Engine) -> Result<Files, Problems> {
    let mut dependency = engine.dependency.clone();
    dependency.insert("default-features", false.into());
    dependency.insert("features", toml_edit::Array::new().into());
    // The engine's path goes in last, so that nothing is looked for in it.
    let manifest = include_str!("manifest.toml")
        .replace("PACKAGE", package)
        .replace("\"ENGINE\"", &dependency.to_string());
    let main = include_str!("../../template/src/main.rs");
    let game = App::new().register::<gems::Gem>().assets(MemorySource::new()).start()?;
    let made = [
        ("Cargo.toml", manifest),
        ("Cargo.lock", engine.lock.clone()),
        ("src/main.rs", main.replace("\"Starter\"", &format!("{title:?}"))),
        ("scene.schema.json", game.schema_json()),
    ];

    let mut files: Files = made.map(|(name, text)| (name.to_owned(), text.into())).into();
    files.extend(COPIED.iter().map(|&(name, bytes)| (name.to_owned(), bytes.into())));
    files.extend(MENU_FILES.iter().map(|&(name, text)| (format!("assets/{name}"), text.into())));
    Ok(files)
}
