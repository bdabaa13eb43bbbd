//! Counted references to assets.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::sync::Arc;

use crate::AssetPath;

/// Names an asset in an [`Assets`](crate::Assets), and keeps it loaded.
pub struct Handle<T>(Arc<Name>, PhantomData<fn() -> T>);

struct Name {
    path: AssetPath,
    index: usize,
}

impl<T> Handle<T> {
    pub(crate) fn new(path: AssetPath, index: usize) -> Self {
        Self(Arc::new(Name { path, index }), PhantomData)
    }

    /// The asset's path.
    pub fn path(&self) -> &AssetPath {
        &self.0.path
    }

    /// A small number that no other loaded asset of this type has. It is used again after an unload.
    #[doc(hidden)]
    pub fn index(&self) -> usize {
        self.0.index
    }

    pub(crate) fn has_clones(&self) -> bool {
        Arc::strong_count(&self.0) > 1
    }
}

impl<T> Clone for Handle<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone(), PhantomData)
    }
}

impl<T> PartialEq for Handle<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> Eq for Handle<T> {}

impl<T> Hash for Handle<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.index.hash(state);
    }
}

impl<T> fmt::Debug for Handle<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Handle({:?})", self.path().as_str())
    }
}
