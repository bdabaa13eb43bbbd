//! The ready-made menus. Their looks are scene files, and `MenuItem` says what each part does.

mod files;
mod item;
mod pause;
mod rebinding;
mod screen;
mod settings;
mod title;

pub use files::MENU_FILES;
pub use files::WithMenus;
pub(crate) use item::items;
pub use item::{MenuItem, MenuRole};
pub use pause::PauseMenu;
pub use settings::SettingsMenu;
pub use title::TitleMenu;

use crate::Game;

/// What a game does when one of its menu's buttons is clicked.
type Hook = Box<dyn FnMut(&mut Game)>;

const CONTEXTS: &[&str] = &["menu"];
