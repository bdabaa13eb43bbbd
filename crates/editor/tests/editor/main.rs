//! The editor.

// The derives name `::dotglade::__private`.
extern crate self as dotglade;
use dotglade_ecs::__private;

mod browser;
mod hierarchy;
mod inspector;
mod play;
mod project;
mod rig;
mod scene_tools;
mod session;
mod shell;
mod ui_tools;
