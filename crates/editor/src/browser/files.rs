//! The assets in a game's folder.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use dotglade_assets::AssetPath;
use walkdir::{DirEntry, WalkDir};

use crate::icons::Icon;

/// A scene on its own may lie in a folder such as a user's home, which has no end.
pub(crate) const MOST_ENTRIES: usize = 20_000;
/// Some file systems keep times no finer than this.
const COARSEST_TIME: Duration = Duration::from_secs(2);

/// What a file is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FileKind {
    Scene,
    Model,
    Texture,
    Font,
    Shader,
    Palette,
    Sound,
    Data,
}

impl FileKind {
    /// Takes any JSON for a scene.
    pub fn of(path: &AssetPath) -> Option<Self> {
        Some(match &*path.extension() {
            "json" => Self::Scene,
            "glb" | "gltf" => Self::Model,
            "png" | "jpg" | "jpeg" => Self::Texture,
            "ttf" | "otf" | "ttc" => Self::Font,
            "wgsl" => Self::Shader,
            "hex" | "gpl" | "pal" => Self::Palette,
            "wav" | "ogg" | "mp3" => Self::Sound,
            _ => return None,
        })
    }

    pub fn icon(self) -> Icon {
        match self {
            Self::Scene => Icon::Prefab,
            Self::Model => Icon::Cube,
            Self::Texture => Icon::Image,
            Self::Font => Icon::Text,
            Self::Shader => Icon::Brush,
            Self::Palette => Icon::Grid,
            Self::Sound => Icon::Sound,
            Self::Data => Icon::File,
        }
    }

    /// Its word in `#[field(asset = …)]`.
    pub fn word(self) -> &'static str {
        match self {
            Self::Scene => "scene",
            Self::Model => "model",
            Self::Texture => "texture",
            Self::Font => "font",
            Self::Shader => "shader",
            Self::Palette => "palette",
            Self::Sound => "sound",
            Self::Data => "data",
        }
    }
}

#[derive(Clone)]
pub(crate) struct File {
    pub path: AssetPath,
    pub kind: FileKind,
}

impl File {
    pub fn at(path: &AssetPath) -> Option<Self> {
        Some(Self { path: path.clone(), kind: FileKind::of(path)? })
    }

    /// Whether a field for that kind of asset takes it.
    pub fn suits(&self, wanted: Option<&str>) -> bool {
        let is_swatches = wanted == Some("palette") && self.path.extension() == "png";
        is_swatches || wanted.is_none_or(|wanted| wanted == self.kind.word())
    }
}

/// The folder that a path lies in, and its own name.
pub(crate) fn split(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

/// What one walk through the folder found, in the order of the names.
#[derive(Clone, Default)]
pub(crate) struct Listing {
    pub files: Vec<File>,
    /// Each comes just ahead of those inside it. The first is the root, which is "".
    pub folders: Vec<String>,
    pub is_cut_short: bool,
    /// When each folder last changed. `None` if that was too recent to tell from a later change.
    stamps: Vec<(PathBuf, Option<SystemTime>)>,
}

impl Listing {
    pub fn read(root: &Path) -> Self {
        let (mut listing, now) = (Self::default(), SystemTime::now());
        // The current folder may be given as "", which cannot be opened.
        let root = &root.join(".");
        let walk = WalkDir::new(root).sort_by_key(|entry| entry.file_name().to_ascii_lowercase());
        let mut entries = walk.into_iter().filter_entry(is_wanted).flatten();
        for entry in entries.by_ref().take(MOST_ENTRIES) {
            let Some(name) = entry.path().strip_prefix(root).ok().and_then(Path::to_str) else {
                continue;
            };
            let path = AssetPath::new(name);
            if entry.depth() == 0 || entry.file_type().is_dir() {
                let is_settled = |at: &SystemTime| {
                    now.duration_since(*at).unwrap_or_else(|early| early.duration()) > COARSEST_TIME
                };
                listing
                    .stamps
                    .push((entry.path().into(), changed_at(entry.path()).filter(is_settled)));
                listing.folders.push(name.replace('\\', "/"));
            } else if let Some(kind) = FileKind::of(&path) {
                let is_data = kind == FileKind::Scene && !lists_entities(entry.path());
                listing
                    .files
                    .push(File { path, kind: if is_data { FileKind::Data } else { kind } });
            }
        }
        listing.is_cut_short = entries.next().is_some();
        listing
    }

    /// Whether a file may have come or gone. It looks only at the folders' times.
    pub fn is_stale(&self) -> bool {
        self.stamps.is_empty()
            || self.stamps.iter().any(|(folder, at)| at.is_none() || changed_at(folder) != *at)
    }
}

fn changed_at(folder: &Path) -> Option<SystemTime> {
    folder.metadata().and_then(|it| it.modified()).ok()
}

fn is_wanted(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    let is_built = || name == "node_modules" || entry.path().join("CACHEDIR.TAG").exists();
    entry.depth() == 0 || !(name.starts_with('.') || entry.file_type().is_dir() && is_built())
}

/// Tells scenes from bindings, banks and string tables, by how they start.
fn lists_entities(file: &Path) -> bool {
    let mut start = Vec::new();
    let read = std::fs::File::open(file).and_then(|it| it.take(16 << 10).read_to_end(&mut start));
    // Without its zeros, UTF-16 spells these keys as UTF-8 does.
    start.retain(|byte| *byte != 0);
    let start = String::from_utf8_lossy(&start).to_ascii_lowercase();
    read.is_ok() && ["\"entities\"", "\"gameobjects\""].iter().any(|key| start.contains(key))
}
