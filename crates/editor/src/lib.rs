//! Dotglade's editor.

// The derives name `::dotglade::__private`, so that a game needs no other dependency.
extern crate self as dotglade;

mod browser;
mod document;
mod drafts;
mod hierarchy;
pub mod icons;
mod inspector;
mod painter;
mod preview;
mod scene_tools;
mod session;
mod shell;
pub mod theme;
mod thumbnails;
mod ui_tools;
mod window;

pub use document::{Document, Key, Place};
pub use painter::Painter;
pub use preview::Finding;
pub use session::{DraggedAsset, Mode, Override, SaveError, Session, Status, Tab, View};
pub use shell::Editor;
pub use window::{Hands, Heard, edit};

#[doc(hidden)]
pub mod __private {
    pub use dotglade_ecs::__private::*;
}
