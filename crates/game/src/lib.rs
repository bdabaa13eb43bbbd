//! A running Dotglade game: the frame, states, menus and replays, with no window.
//!
//! What is hidden from the docs here is for the window, the command line and the editor.

// The derives name `::dotglade::__private`, so that a game needs no other dependency.
extern crate self as dotglade;

#[doc(hidden)]
pub mod __private {
    pub use dotglade_ecs::__private::*;
}

mod game;
mod menus;
mod recipe;
mod replay;
mod states;

pub use game::{FrameTimes, Game, Systems};
pub use menus::{MENU_FILES, MenuItem, MenuRole, PauseMenu, SettingsMenu, TitleMenu, WithMenus};
pub use recipe::{Occasion, Recipe};
pub use replay::Replay;
pub use states::{Loading, State};
