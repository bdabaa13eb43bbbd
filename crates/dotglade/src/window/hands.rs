//! Gives what the player does to the UI and to the input actions.

use dotglade_input::InputEvent;
use glam::Vec2;
use winit::event::{ElementState, KeyEvent, MouseButton, Touch, TouchPhase, WindowEvent};
use winit::keyboard::{ModifiersState, NamedKey};

use super::ui_input::{ui_input, wheel_clicks};
use crate::Game;
use crate::devices::{Layout, Pads, key_event, mouse_button};
use dotglade_game::FrameTimes;

pub(super) struct Hands {
    pads: Pads,
    layout: Layout,
    modifiers: ModifiersState,
    /// The finger that is the pointer.
    finger: Option<u64>,
    /// Pads and raw mouse motion arrive whichever window is in front.
    pub has_focus: bool,
}

impl Hands {
    pub fn new(game: &mut Game) -> Self {
        let mut layout = Layout::new();
        layout.refresh(&mut game.input);
        let modifiers = ModifiersState::empty();
        Self { pads: Pads::new(), layout, modifiers, finger: None, has_focus: true }
    }

    pub fn poll_pads(&mut self, game: &mut Game) {
        self.pads.poll(|event| {
            let is_plug =
                matches!(event, InputEvent::PadConnected(_) | InputEvent::PadDisconnected(_));
            if self.has_focus || is_plug {
                game.input.send(event);
            }
        });
    }

    pub fn move_mouse(&self, game: &mut Game, (x, y): (f64, f64)) {
        if self.has_focus {
            game.input.send(InputEvent::MouseMotion(Vec2::new(x as f32, y as f32)));
        }
    }

    /// The first finger down is the pointer and its left button. The pointer stays where the
    /// finger lifts, so that the tick which hears a tap can ask where it was.
    pub fn as_mouse(&mut self, touch: Touch) -> [Option<WindowEvent>; 2] {
        let Touch { device_id, phase, location: position, id, .. } = touch;
        if phase == TouchPhase::Started {
            self.finger.get_or_insert(id);
        }
        if self.finger != Some(id) {
            return [None, None];
        }
        let moved = Some(WindowEvent::CursorMoved { device_id, position });
        let button =
            |state| Some(WindowEvent::MouseInput { device_id, state, button: MouseButton::Left });
        self.finger.take_if(|_| matches!(phase, TouchPhase::Ended | TouchPhase::Cancelled));
        match phase {
            TouchPhase::Started => [moved, button(ElementState::Pressed)],
            TouchPhase::Moved => [moved, None],
            TouchPhase::Ended => [moved, button(ElementState::Released)],
            TouchPhase::Cancelled => {
                [Some(WindowEvent::CursorLeft { device_id }), button(ElementState::Released)]
            }
        }
    }

    /// Returns whether the UI took the event. A release always reaches the actions.
    pub fn hear(&mut self, game: &mut Game, event: &WindowEvent) -> bool {
        let is_typing = game.widgets.wants_text();
        let is_press = match event {
            WindowEvent::KeyboardInput { event, .. } => event.state.is_pressed(),
            WindowEvent::MouseInput { state, .. } => state.is_pressed(),
            _ => matches!(event, WindowEvent::MouseWheel { .. }),
        };
        let is_for_ui = match (ui_input(event, self.modifiers, is_typing), event) {
            _ if is_press && (game.input.is_listening() || game.is_replaying()) => false,
            (Some(input), _) => game.send_to_ui(input),
            (None, WindowEvent::MouseInput { button, .. }) => {
                is_press && *button != MouseButton::Left && game.widgets.has_pointer()
            }
            (None, WindowEvent::KeyboardInput { .. }) => is_press && is_typing,
            (None, _) => false,
        };
        let heard = match *event {
            WindowEvent::KeyboardInput { ref event, is_synthetic: false, .. } => {
                self.layout.learn(event, &mut game.input);
                engine_key(game, event);
                key_event(event)
            }
            WindowEvent::MouseInput { button, .. } => mouse_button(button)
                .map(|button| InputEvent::MouseButton { button, down: is_press }),
            WindowEvent::MouseWheel { delta, .. } => Some(InputEvent::Wheel(wheel_clicks(delta))),
            WindowEvent::ModifiersChanged(modifiers) => {
                self.modifiers = modifiers.state();
                None
            }
            WindowEvent::Focused(has_focus) => {
                self.has_focus = has_focus;
                self.layout.refresh(&mut game.input);
                (!has_focus).then_some(InputEvent::FocusLost)
            }
            _ => None,
        };
        heard.filter(|_| !(is_press && is_for_ui)).into_iter().for_each(|it| game.input.send(it));
        is_for_ui
    }
}

fn engine_key(game: &mut Game, event: &KeyEvent) {
    if !event.state.is_pressed() || event.repeat || game.input.is_listening() {
        return;
    }
    if event.logical_key == NamedKey::F3 {
        game.frame_times = game.frame_times.xor(Some(FrameTimes::default()));
    } else if event.logical_key == NamedKey::F11 {
        game.settings.fullscreen ^= true;
    }
}
