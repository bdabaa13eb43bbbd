//! Assets as they were when something was made from them.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use dotglade_assets::{Asset, AssetPath, Assets, Handle};

/// Keeps an asset loaded. It is part of a key, so that a reloaded asset makes another key.
pub(crate) struct Watched<T> {
    handle: Handle<T>,
    revision: u32,
    /// `None` if the asset never loaded. `Assets` has reported why.
    pub value: Option<Arc<T>>,
}

impl<T: Asset> Watched<T> {
    pub fn load(assets: &mut Assets, path: &AssetPath) -> Self {
        let handle = assets.load(path);
        Self { revision: assets.revision(&handle), value: assets.get(&handle).cloned(), handle }
    }

    pub fn path(&self) -> &AssetPath {
        self.handle.path()
    }

    pub fn is_stale(&self, assets: &Assets) -> bool {
        assets.revision(&self.handle) != self.revision
    }
}

impl<T> Clone for Watched<T> {
    fn clone(&self) -> Self {
        Self { handle: self.handle.clone(), revision: self.revision, value: self.value.clone() }
    }
}

impl<T> PartialEq for Watched<T> {
    fn eq(&self, other: &Self) -> bool {
        self.handle == other.handle && self.revision == other.revision
    }
}

impl<T> Eq for Watched<T> {}

impl<T> Hash for Watched<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.handle.hash(state);
    }
}
