//! Dotglade's editor.

// The derives name `::dotglade::__private`, so that a game needs no other dependency.
extern crate self as dotglade;

mod document;
mod drafts;
pub mod icons;
mod preview;
mod session;
pub mod theme;

pub use document::{Document, Key, Place};
pub use preview::Finding;
pub use session::{DraggedAsset, Mode, Override, SaveError, Session, Status, Tab, View};

#[doc(hidden)]
pub mod __private {
    pub use dotglade_ecs::__private::*;
}
