//! The menus' scenes, for games that have none of their own.

use std::io;

use dotglade_assets::{AssetPath, Source};

/// Each file's path among a game's assets, and its text.
pub const MENU_FILES: &[(&str, &str)] = &[
    ("menus/binding.json", include_str!("files/binding.json")),
    ("menus/loading.json", include_str!("files/loading.json")),
    ("menus/pause.json", include_str!("files/pause.json")),
    ("menus/settings.json", include_str!("files/settings.json")),
    ("menus/title.json", include_str!("files/title.json")),
];

/// A game's files, with the built-in menus wherever it has no file of that name.
pub struct WithMenus<S>(pub S);

impl<S: Source> WithMenus<S> {
    fn built_in(&self, path: &AssetPath) -> Option<&'static str> {
        let (_, text) = MENU_FILES.iter().find(|(name, _)| *name == path.as_str())?;
        self.0.version(path).is_none().then_some(text)
    }
}

impl<S: Source> Source for WithMenus<S> {
    fn read(&self, path: &AssetPath) -> io::Result<Vec<u8>> {
        self.built_in(path).map_or_else(|| self.0.read(path), |text| Ok(text.into()))
    }

    fn describe(&self, path: &AssetPath) -> String {
        self.built_in(path).map_or_else(|| self.0.describe(path), |_| format!("built-in {path}"))
    }

    fn version(&self, path: &AssetPath) -> Option<u64> {
        self.0.version(path).or_else(|| self.built_in(path).map(|_| 0))
    }
}
