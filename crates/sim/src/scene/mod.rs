//! Scene files: loading, prefabs, writing and the schema.
//!
//! A file is streamed. `read` walks its tokens and hands out steps (spawn, name, set fields), which
//! go straight to the world for a scene, and into a list for a prefab. What must wait for the end
//! of the file (prefabs, overrides, references) is tied up by `link` and done by `spawn`.
//!
//! Writing goes the other way: `outline` decides what the file holds, and `write` lays it out.
//!
//! A save holds less than the world: `chosen` picks its entities, `roster` names them, `snapshot`
//! records them and `restore` puts them back over their scenes.

mod chosen;
mod data;
mod document;
pub mod editing;
mod exact;
mod json;
mod limits;
mod link;
mod makeup;
mod outline;
mod print;
mod read;
mod report;
mod restore;
mod roster;
mod rotation;
mod scenes;
mod schema;
mod snapshot;
mod sparse;
mod spawn;
mod spelling;
mod turbo_hybrid;
mod untyped;
mod values;
mod write;

use dotglade_assets::AssetPath;
use dotglade_ecs::Component;

pub use data::{line_of, read_data, write_data};
pub use restore::Restored;
pub use scenes::Scenes;
pub use untyped::Untyped;

/// The `id` that a scene file gave an entity.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Id(pub String);

impl Component for Id {}

/// Marks an entity that is left out, with its descendants, when the world is written to a file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Transient;

impl Component for Transient {}

/// Marks an entity that is kept in a save, with its descendants. In a scene file it needs an id.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Saved;

/// Names one loaded scene. It stays the same when the scene is reloaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SceneId(u64);

/// A scene that has just been loaded.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// What to unload it by.
    pub scene: SceneId,
    /// Each asset that it or its prefabs name, once. None of them has been opened.
    pub mentions: Vec<Mention>,
}

/// The first place where a scene names an asset.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mention {
    /// The word in the field's `#[field(asset = …)]`, or `"file"` if it has none.
    pub kind: &'static str,
    /// The asset.
    pub path: AssetPath,
    /// The scene or prefab that names it, as problems name files.
    pub file: String,
    /// The line in that file.
    pub line: u32,
}
