//! Makes the window what the game asks for: full screen or not, with the mouse, taking text.

use winit::window::{CursorGrabMode, Fullscreen, Window};

use crate::Game;
use crate::window::changes;

/// What the window has been told so far.
#[derive(Default)]
pub(crate) struct Wishes {
    is_fullscreen: bool,
    has_mouse: bool,
    takes_text: bool,
}

impl Wishes {
    pub fn grant(&mut self, game: &mut Game, window: &Window, has_focus: bool) {
        if changes(&mut self.takes_text, game.widgets.wants_text()) {
            window.set_ime_allowed(self.takes_text);
        }
        if changes(&mut self.is_fullscreen, game.settings.fullscreen) {
            window.set_fullscreen(self.is_fullscreen.then_some(Fullscreen::Borderless(None)));
        }
        if changes(&mut self.has_mouse, game.input.is_mouse_captured() && has_focus) {
            // X11 can only confine the pointer, and macOS can only lock it.
            let grabbed = match self.has_mouse {
                true => (window.set_cursor_grab(CursorGrabMode::Locked))
                    .or_else(|_| window.set_cursor_grab(CursorGrabMode::Confined)),
                false => window.set_cursor_grab(CursorGrabMode::None),
            };
            // A window that is not yet on screen is refused, and asks again in the next frame.
            self.has_mouse &= grabbed.is_ok();
            window.set_cursor_visible(!self.has_mouse);
        }
    }

    /// The system has its own ways into and out of full screen.
    pub fn notice_resize(&mut self, game: &mut Game, window: &Window) {
        if changes(&mut self.is_fullscreen, window.fullscreen().is_some()) {
            game.settings.fullscreen = self.is_fullscreen;
        }
    }
}
