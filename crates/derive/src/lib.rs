//! Derive macros for Dotglade components.

mod attributes;
mod expand;

use proc_macro::TokenStream;
use syn::{DeriveInput, Error, parse_macro_input};

/// Makes a type a component that entities can hold and, once registered, scene files can name.
///
/// The type is a struct with named fields, or with none, and is `Clone` and `Default`. Its doc
/// comments and those of its fields appear in the schema.
///
/// | Attribute | Meaning |
/// |---|---|
/// | `#[component(runtime)]` | on the type: never in files. Any type will do |
/// | `#[field(skip)]` | not in files. The field may have any type |
/// | `#[field(min = 0.0, max = 1.0)]` | the range of a number, or of each number inside |
/// | `#[field(above = 0.0)]` | a minimum that is itself refused |
/// | `#[field(max_len = 8)]` | the most items in a list or map |
/// | `#[field(uniform)]` | files may give one number for all parts of a vector |
/// | `#[field(asset = "model")]` | what a path names: `model`, `texture`, `font`, `palette`, `shader` or `scene` |
#[proc_macro_derive(Component, attributes(component, field))]
pub fn derive_component(input: TokenStream) -> TokenStream {
    let input = parse_macro_input!(input as DeriveInput);
    expand::component(&input).unwrap_or_else(Error::into_compile_error).into()
}

/// Lets a type be a component's field.
///
/// The type is an enum of unit variants, which files spell in snake case, or a `Default` struct
/// with named fields, which take the same `#[field(…)]` attributes as a component's.
#[proc_macro_derive(Field, attributes(field))]
pub fn derive_field(input: TokenStream) -> TokenStream {
    let input = parse_macro_input!(input as DeriveInput);
    expand::field(&input).unwrap_or_else(Error::into_compile_error).into()
}
