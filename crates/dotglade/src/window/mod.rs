//! A game in a window or in a page's canvas. What differs between those is `platform`'s.

mod device;
mod hands;
#[cfg(all(feature = "editor", not(target_arch = "wasm32")))]
mod in_editor;
mod session;
mod ui_input;

#[cfg(not(target_arch = "wasm32"))]
use crate::desktop::window as platform;
#[cfg(target_arch = "wasm32")]
use crate::web::canvas as platform;

#[cfg(all(feature = "editor", not(target_arch = "wasm32")))]
pub(crate) use in_editor::hands_in_editor;
pub(crate) use session::Session;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use ui_input::wheel_clicks;

/// Notes what is wanted now, and returns whether that is news.
pub(crate) fn changes(granted: &mut bool, wanted: bool) -> bool {
    std::mem::replace(granted, wanted) != wanted
}
