//! Dotglade's entities, columns, queries and component registry.

mod bundle;
mod column;
mod commands;
mod component;
mod entity;
mod hierarchy;
mod pages;
mod query;
mod world;

pub use bundle::Bundle;
pub use column::{Column, ColumnEditor};
pub use commands::Commands;
pub use component::Component;
pub use entity::Entity;
pub use hierarchy::{Hierarchy, HierarchyError, Parent};
pub use pages::Stamp;
pub use query::{Mut, Others, Query, ReadOnlyQuery, With, Without};
pub use world::World;
