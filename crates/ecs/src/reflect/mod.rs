//! What a component is made of, as plain data.
//!
//! `#[derive(Component)]` yields one [`Table`] of fields. Scene loading, writing and the schema
//! read that table and exchange [`Value`]s with it, so none of them knows any component's type.

mod field;
mod registry;
mod rules;
mod table;
#[cfg(test)]
mod tests;
mod value;

pub use field::Field;
pub use registry::{ComponentInfo, Registry};
pub use rules::Rules;
pub use table::{FieldInfo, Table, same_name};
pub use value::{Choice, Kind, Value, ValueError};

/// What the derives' code names. It may change in any release.
pub mod private {
    pub use super::table::{choose, typed, typed_mut};
    pub use super::{
        Choice, ComponentInfo, Field, FieldInfo, Kind, Rules, Table, Value, ValueError,
    };
    pub use crate::Component;
}
