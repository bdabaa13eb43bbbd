//! This game's files, for `dotglade new` to copy.

use dotglade::assets::{MemorySource, Problems};

#[expect(dead_code)]
#[path = "src/gems.rs"]
mod gems;

macro_rules! embed {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_bytes!($name))),*]
    };
}

/// The path and bytes of each file that is copied as it is.
pub const COPIED: &[(&str, &[u8])] = embed![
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

/// `src/main.rs`, for a game with this title.
pub fn main_rs(title: &str) -> String {
    include_str!("src/main.rs").replace("\"Starter\"", &format!("{title:?}"))
}

/// The schema of its scenes, which has its own component before the game is ever built.
pub fn schema() -> Result<String, Problems> {
    let app = dotglade::App::new().register::<gems::Gem>().assets(MemorySource::new());
    Ok(app.start()?.schema_json())
}
