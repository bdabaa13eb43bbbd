//! Dotglade's entities, columns, queries and component registry.

// The derives name `::dotglade::__private`, so that a game needs no other dependency.
extern crate self as dotglade;

mod bulk;
mod bundle;
mod column;
mod column_part;
mod commands;
mod component;
mod entity;
mod hierarchy;
mod index_set;
mod pages;
mod processor;
mod query;
mod reflect;
#[doc(hidden)]
pub mod workers;
mod world;

pub use bulk::{ColumnEditor, ColumnPage, PageEditor};
pub use bundle::Bundle;
pub use column::Column;
pub use column_part::{ColumnPart, LentPage, OtherPages, Updated};
pub use commands::Commands;
pub use component::Component;
pub use dotglade_derive::{Component, Field};
pub use entity::Entity;
pub use hierarchy::{Hierarchy, HierarchyError, Parent};
pub use index_set::{IndexSet, indices};
pub use pages::Stamp;
pub use processor::with_best_instructions;
pub use query::{Mut, Others, Query, ReadOnlyQuery, With, Without};
#[doc(hidden)]
pub use reflect::private as __private;
pub use reflect::{
    Choice, ComponentInfo, Field, FieldInfo, Kind, Registry, Rules, Table, Value, ValueError,
    same_name,
};
pub use world::World;
