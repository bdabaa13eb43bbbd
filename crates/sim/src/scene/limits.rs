//! How large a scene may be. docs/scenes.md states these.

/// Bytes in a file, and bytes of components in a scene with its prefabs written out.
pub const BYTES: usize = 1 << 30;
/// Bytes in a file of bindings, sounds, settings or the like, which is read as one tree.
pub const DATA_BYTES: usize = 128 << 20;
/// Entities in a scene, those of its prefabs included.
pub const ENTITIES: usize = 4_000_000;
/// Levels of `children` in one file.
pub const ENTITY_DEPTH: usize = 256;
/// Levels of lists and objects inside one component.
pub const VALUE_DEPTH: usize = 32;
/// Values inside one component.
pub const VALUES: usize = 4_000_000;
/// Levels of prefabs inside prefabs.
pub const PREFAB_DEPTH: usize = 32;
/// Problems that are shown. The rest are counted.
pub const PROBLEMS: usize = 50;
/// The newest version of the format.
pub const VERSION: u32 = 1;
