//! Assets as they were when something was made from them.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use dotglade_assets::{Asset, AssetPath, Assets, Handle};

/// Keeps an asset loaded. It is part of a key, so that a reloaded asset makes another key.
pub(crate) struct Watched<T> {
    path: AssetPath,
    /// The handle and its revision. An empty path has none: whoever gave it is told so instead.
    loaded: Option<(Handle<T>, u32)>,
    /// `None` if the asset never loaded. `Assets` has reported why.
    pub value: Option<Arc<T>>,
}

impl<T: Asset> Watched<T> {
    pub fn load(assets: &mut Assets, path: &AssetPath) -> Self {
        let handle = (!path.as_str().is_empty()).then(|| assets.load(path));
        Self {
            path: path.clone(),
            value: handle.as_ref().and_then(|handle| assets.get(handle)).cloned(),
            loaded: handle.map(|handle| (handle.clone(), assets.revision(&handle))),
        }
    }

    pub fn path(&self) -> &AssetPath {
        &self.path
    }

    pub fn is_stale(&self, assets: &Assets) -> bool {
        self.loaded.as_ref().is_some_and(|(handle, revision)| assets.revision(handle) != *revision)
    }
}

impl<T> Clone for Watched<T> {
    fn clone(&self) -> Self {
        Self { path: self.path.clone(), loaded: self.loaded.clone(), value: self.value.clone() }
    }
}

impl<T> PartialEq for Watched<T> {
    fn eq(&self, other: &Self) -> bool {
        self.loaded == other.loaded
    }
}

impl<T> Eq for Watched<T> {}

impl<T> Hash for Watched<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.loaded.hash(state);
    }
}
