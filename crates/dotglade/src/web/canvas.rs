//! The page's canvas, as a session's window.

use dotglade_assets::{Problem, Problems};
use wasm_bindgen::JsCast;
use winit::event_loop::ActiveEventLoop;
use winit::platform::web::WindowAttributesExtWebSys;
use winit::window::Window;

use super::page;
pub(crate) use super::page::{has_had_input as allows_sound, has_stopped, show};
use crate::Game;
use crate::window::changes;

/// A device that fails after so many frames is worth replacing. WebGPU tells of a fault some frames
/// late, and one that every device has must not be met again for ever.
pub(crate) const FRAMES_OF_A_GOOD_DEVICE: u64 = 120;

pub(crate) fn say(message: impl std::fmt::Display) {
    page::warn(&message.to_string());
}

/// The page's style gives the canvas its size.
pub(crate) fn open_window(game: &Game, events: &ActiveEventLoop) -> Result<Window, Problems> {
    let canvas = Some(page::canvas().unchecked_into());
    let attributes = Window::default_attributes().with_title(&game.title).with_canvas(canvas);
    Ok(events.create_window(attributes).map_err(|error| Problem::new("", error))?)
}

pub(crate) fn end(failure: Option<Problems>) {
    failure.map_or_else(page::end, |problems| page::fail(&problems.to_string()));
}

/// What the page has been told so far. It keeps a wish until the browser lets it be granted.
#[derive(Default)]
pub(crate) struct Wishes {
    is_fullscreen: bool,
    has_mouse: bool,
}

impl Wishes {
    pub fn grant(&mut self, game: &mut Game, _: &Window, has_focus: bool) {
        if changes(&mut self.has_mouse, game.input.is_mouse_captured() && has_focus) {
            page::want_mouse(self.has_mouse);
        }
        if changes(&mut self.is_fullscreen, game.settings.fullscreen) {
            page::want_fullscreen(self.is_fullscreen);
        } else if changes(&mut self.is_fullscreen, page::wants_fullscreen()) {
            game.settings.fullscreen = self.is_fullscreen;
        }
    }
}
