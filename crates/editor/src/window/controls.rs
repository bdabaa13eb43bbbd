//! Decides which of the window's events go to a game in play, and which to the panels.

use dotglade_game::Game;
use winit::dpi::PhysicalPosition;
use winit::event::{KeyEvent, WindowEvent};
use winit::keyboard::{Key, ModifiersState, NamedKey};
use winit::window::{CursorGrabMode, Window};

use crate::Editor;

/// What a player does, for the game in the viewport.
pub enum Heard<'a> {
    /// An event of the window. Its positions are pixels of the game's picture.
    Event(&'a WindowEvent),
    /// The mouse itself has moved.
    MouseMotion((f64, f64)),
    /// A frame is about to be made, so the pads should be read.
    Frame,
}

/// Gives what is heard to a game.
pub type Hands = Box<dyn FnMut(&mut Game, Heard)>;

pub(super) struct Controls {
    make_hands: fn(&mut Game) -> Hands,
    /// With the number of the play that they were made for.
    hands: Option<(u64, Hands)>,
    modifiers: ModifiersState,
    /// In the window's pixels.
    pointer: glam::Vec2,
    /// Whether the game has been told that it has the keyboard.
    has_keys: bool,
    has_mouse: bool,
    has_tried_sound: bool,
}

impl Controls {
    pub fn new(make_hands: fn(&mut Game) -> Hands) -> Self {
        let (modifiers, pointer, has_keys, has_mouse, has_tried_sound) = Default::default();
        Self { make_hands, hands: None, modifiers, pointer, has_keys, has_mouse, has_tried_sound }
    }

    pub fn tell(&mut self, editor: &mut Editor, heard: Heard) {
        let Some((number, game)) = editor.game_in_play() else { return self.hands = None };
        self.hands.take_if(|(made_for, _)| *made_for != number);
        let (_, hands) = self.hands.get_or_insert_with(|| {
            (self.has_keys, self.has_tried_sound) = (true, false);
            (number, (self.make_hands)(game))
        });
        hands(game, heard);
    }

    /// Returns whether the panels hear it too.
    pub fn route(&mut self, editor: &mut Editor, event: &WindowEvent) -> bool {
        let is_pointed_at = self.has_mouse || editor.pixel_in_game(self.pointer).is_some();
        let is_for_game = match *event {
            WindowEvent::CursorMoved { device_id, position } => {
                self.pointer = glam::dvec2(position.x, position.y).as_vec2();
                let pixel = editor.pixel_in_game(self.pointer);
                let event = pixel.map_or(WindowEvent::CursorLeft { device_id }, |pixel| {
                    let position = PhysicalPosition::new(pixel.x.into(), pixel.y.into());
                    WindowEvent::CursorMoved { device_id, position }
                });
                self.tell(editor, Heard::Event(&event));
                return !self.has_mouse;
            }
            WindowEvent::MouseInput { state, .. } => is_pointed_at || !state.is_pressed(),
            WindowEvent::MouseWheel { .. } => is_pointed_at,
            WindowEvent::KeyboardInput { event: ref key, .. } => {
                editor.does_game_have_keys() && !self.is_editors(key)
            }
            WindowEvent::Ime(_) => editor.does_game_have_keys(),
            WindowEvent::ModifiersChanged(modifiers) => {
                self.modifiers = modifiers.state();
                true
            }
            _ => matches!(event, WindowEvent::CursorLeft { .. }),
        };
        if is_for_game {
            self.tell(editor, Heard::Event(event));
        }
        match event {
            WindowEvent::KeyboardInput { event, .. } => !is_for_game || !event.state.is_pressed(),
            WindowEvent::MouseInput { state, .. } => !self.has_mouse || !state.is_pressed(),
            _ => true,
        }
    }

    /// Few, since a game may well use Ctrl with W or Q.
    fn is_editors(&self, key: &KeyEvent) -> bool {
        use NamedKey::{F5, F6, F7, F8, F10};
        let is_command = self.modifiers.control_key() || self.modifiers.super_key();
        let is_shortcut = match &key.logical_key {
            Key::Named(named) => [F5, F6, F7, F8, F10].contains(named),
            letter => is_command && letter == "s",
        };
        is_shortcut && key.state.is_pressed()
    }

    pub fn before_frame(&mut self, editor: &mut Editor, window: &Window, has_focus: bool) {
        self.tell(editor, Heard::Frame);
        let has_keys = has_focus && editor.does_game_have_keys();
        if std::mem::replace(&mut self.has_keys, has_keys) != has_keys {
            self.tell(editor, Heard::Event(&WindowEvent::Focused(has_keys)));
        }
        let mut wants_mouse = false;
        if let Some((_, game)) = editor.game_in_play() {
            wants_mouse = has_keys && game.input.is_mouse_captured();
            if game.has_sounds() && !std::mem::replace(&mut self.has_tried_sound, true) {
                game.sound.open_device().unwrap_or_else(|problem| game.report(problem));
            }
        }
        if wants_mouse != self.has_mouse {
            // X11 can only confine the pointer, and macOS can only lock it.
            let grabbed = match wants_mouse {
                true => (window.set_cursor_grab(CursorGrabMode::Locked))
                    .or_else(|_| window.set_cursor_grab(CursorGrabMode::Confined)),
                false => window.set_cursor_grab(CursorGrabMode::None),
            };
            self.has_mouse = wants_mouse && grabbed.is_ok();
            window.set_cursor_visible(!self.has_mouse);
        }
    }
}
