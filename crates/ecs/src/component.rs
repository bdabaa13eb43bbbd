//! The trait of everything that an entity can carry.

/// Data that an entity can carry, at most one value of each type.
pub trait Component: Send + Sync + 'static {}
