//! Tells the UI what the window's events mean for it.

use dotglade_sim::UiInput;
use glam::Vec2;
use winit::event::{Ime, KeyEvent, MouseButton, MouseScrollDelta, WindowEvent};
use winit::keyboard::{Key, ModifiersState, NamedKey};

/// How far a touchpad scrolls for one click of a wheel.
const PIXELS_PER_CLICK: f32 = 60.0;

/// To the right and up.
pub(crate) fn wheel_clicks(delta: MouseScrollDelta) -> Vec2 {
    match delta {
        MouseScrollDelta::LineDelta(x, y) => Vec2::new(-x, y),
        MouseScrollDelta::PixelDelta(pixels) => {
            Vec2::new(-pixels.x as f32, pixels.y as f32) / PIXELS_PER_CLICK
        }
    }
}

/// `is_typing` says whether a text field has the focus.
pub(super) fn ui_input(
    event: &WindowEvent,
    modifiers: ModifiersState,
    is_typing: bool,
) -> Option<UiInput> {
    Some(match event {
        WindowEvent::CursorMoved { position, .. } => {
            UiInput::PointerMoved(Some(Vec2::new(position.x as f32, position.y as f32)))
        }
        WindowEvent::CursorLeft { .. } => UiInput::PointerMoved(None),
        WindowEvent::MouseInput { button: MouseButton::Left, state, .. } if state.is_pressed() => {
            UiInput::PointerDown
        }
        WindowEvent::MouseInput { button: MouseButton::Left, .. } => UiInput::PointerUp,
        WindowEvent::MouseWheel { delta, .. } => UiInput::Wheel(wheel_clicks(*delta).y),
        WindowEvent::Focused(false) => UiInput::FocusLost,
        WindowEvent::Ime(Ime::Commit(text)) => UiInput::Type(text.clone()),
        WindowEvent::KeyboardInput { event, is_synthetic: false, .. }
            if event.state.is_pressed() =>
        {
            return key_input(event, modifiers, is_typing);
        }
        _ => return None,
    })
}

fn key_input(event: &KeyEvent, modifiers: ModifiersState, is_typing: bool) -> Option<UiInput> {
    let named = if let Key::Named(named) = event.logical_key { Some(named) } else { None };
    Some(match named {
        Some(NamedKey::Tab) if modifiers.shift_key() => UiInput::Previous,
        Some(NamedKey::Tab) => UiInput::Next,
        Some(NamedKey::Home) => UiInput::Home,
        Some(NamedKey::End) => UiInput::End,
        // Outside a text field the rest go by the menu's actions, which a game may bind as it likes.
        _ if !is_typing => return None,
        Some(NamedKey::ArrowUp) => UiInput::Up,
        Some(NamedKey::ArrowDown) => UiInput::Down,
        Some(NamedKey::ArrowLeft) => UiInput::Left,
        Some(NamedKey::ArrowRight) => UiInput::Right,
        Some(NamedKey::Enter) if !event.repeat => UiInput::Accept,
        Some(NamedKey::Escape) => UiInput::Cancel,
        Some(NamedKey::Backspace) => UiInput::Backspace,
        Some(NamedKey::Delete) => UiInput::Delete,
        // Control with Alt is AltGr on Windows, which types.
        _ if modifiers.super_key() || (modifiers.control_key() && !modifiers.alt_key()) => {
            return None;
        }
        _ => UiInput::Type(
            event.text.as_ref().filter(|text| !text.contains(char::is_control))?.to_string(),
        ),
    })
}
