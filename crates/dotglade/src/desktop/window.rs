//! Plays a game in a desktop's window.

use dotglade_assets::{Problem, Problems};
use winit::dpi::LogicalSize;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::Window;

use super::Viewer;
pub(crate) use super::say;
pub(crate) use super::wishes::Wishes;
use crate::Game;
use crate::window::Session;

/// A device that fails after so many frames is worth replacing.
pub(crate) const FRAMES_OF_A_GOOD_DEVICE: u64 = 1;

/// Returns when the window is closed.
pub(crate) fn play(mut game: Game, title: &str, viewer: Option<Viewer>) -> Result<(), Problems> {
    title.clone_into(&mut game.title);
    play_and_keep(game, viewer).1
}

/// The same, and gives the game back as it ended.
pub(super) fn play_and_keep(game: Game, viewer: Option<Viewer>) -> (Game, Result<(), Problems>) {
    let mut session = Session::new(game);
    session.viewer = viewer;
    let ran = open_event_loop().and_then(|events| events.run_app(&mut session).map_err(no_window));
    (session.game, session.failure.map_or(ran, Err))
}

pub(crate) fn open_window(game: &Game, events: &ActiveEventLoop) -> Result<Window, Problems> {
    let size = game.viewport().window_size();
    let attributes = Window::default_attributes()
        .with_title(&game.title)
        .with_inner_size(LogicalSize::new(size.x, size.y));
    events.create_window(attributes).map_err(no_window)
}

pub(crate) fn allows_sound() -> bool {
    true
}

pub(crate) fn open_event_loop() -> Result<EventLoop<()>, Problems> {
    #[cfg(target_os = "linux")]
    find_keyboard_library()?;
    EventLoop::new().map_err(no_window)
}

fn no_window(cause: impl std::fmt::Display) -> Problems {
    // The library's message starts with a place in its own source.
    let cause = cause.to_string();
    let cause = cause
        .rsplit_once(".rs:")
        .and_then(|(_, rest)| rest.split_once(": "))
        .map_or(&*cause, |(_, rest)| rest);
    let remedy = "Start it from a desktop session. With no display, \
                  `dotglade render PATH --out picture.png` draws to a file.";
    Problem::new("", format!("cannot open a window: {cause}\n{remedy}")).into()
}

/// winit loads this library when it meets an X display, and panics if it is missing.
#[cfg(target_os = "linux")]
fn find_keyboard_library() -> Result<(), Problem> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let uses_x = is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY") && !is_set("WAYLAND_SOCKET");
    if !uses_x || xkbcommon_dl::x11::xkbcommon_x11_option().is_some() {
        return Ok(());
    }
    let cause = "cannot open a window: the library libxkbcommon-x11 is missing. Install it:\n  \
                 Debian, Ubuntu: sudo apt-get install libxkbcommon-x11-0\n  \
                 Fedora:         sudo dnf install libxkbcommon-x11\n  \
                 Arch:           sudo pacman -S libxkbcommon-x11";
    Err(Problem::new("", cause))
}
