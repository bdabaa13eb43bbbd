//! Dotglade's settings, saves and string tables.

// The derives name `::dotglade::__private`, so that a game needs no other dependency.
extern crate self as dotglade;

#[cfg(not(target_arch = "wasm32"))]
mod atomic;

#[cfg(not(target_arch = "wasm32"))]
pub use atomic::write_atomically;

#[doc(hidden)]
pub mod __private {
    pub use dotglade_ecs::__private::*;
}
