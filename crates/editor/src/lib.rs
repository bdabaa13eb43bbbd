//! Dotglade's editor.

// The derives name `::dotglade::__private`, so that a game needs no other dependency.
extern crate self as dotglade;

#[doc(hidden)]
pub mod __private {
    pub use dotglade_ecs::__private::*;
}
