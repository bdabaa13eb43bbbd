//! The trait of everything that an entity can carry.

use crate::ComponentInfo;

/// Data that an entity can carry, at most one value of each type. Derive it.
pub trait Component: Send + Sync + 'static {
    /// The component's table of fields. `None` for one that is never in files.
    #[doc(hidden)]
    fn info() -> Option<ComponentInfo>
    where
        Self: Sized,
    {
        None
    }
}
