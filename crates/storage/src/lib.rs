//! Dotglade's settings, saves and string tables.

// The derives name `::dotglade::__private`, so that a game needs no other dependency.
extern crate self as dotglade;

#[cfg(not(target_arch = "wasm32"))]
mod atomic;
mod saves;
mod settings;
mod storage;
mod strings;
mod version;

#[cfg(not(target_arch = "wasm32"))]
pub use atomic::write_atomically;
pub use dotglade_sim::{Restored, Saved, Untyped};
pub use saves::{NoData, OldSave, Saves};
pub use settings::Settings;
pub use storage::Storage;
pub use strings::{Argument, Localized, StringTable, Strings};

/// Lets scene files name [`Saved`] and [`Localized`].
pub fn register(registry: &mut dotglade_ecs::Registry) {
    registry.register::<Saved>();
    registry.register::<Localized>();
}

#[doc(hidden)]
pub mod __private {
    pub use dotglade_ecs::__private::*;
}
