//! winit's keys and mouse buttons, as input's.

use dotglade_input::{InputEvent, Key, MouseButton};
use winit::event::KeyEvent;
use winit::keyboard::{KeyCode, PhysicalKey};

/// The system's auto-repeat is left out.
pub(crate) fn key_event(event: &KeyEvent) -> Option<InputEvent> {
    let key = key_at(event.physical_key).filter(|_| !event.repeat)?;
    Some(InputEvent::Key { key, down: event.state.is_pressed() })
}

pub(crate) fn mouse_button(button: winit::event::MouseButton) -> Option<MouseButton> {
    use winit::event::MouseButton::{Back, Forward, Left, Middle, Other, Right};
    match button {
        Left => Some(MouseButton::Left),
        Right => Some(MouseButton::Right),
        Middle => Some(MouseButton::Middle),
        Back => Some(MouseButton::Back),
        Forward => Some(MouseButton::Forward),
        Other(_) => None,
    }
}

pub(super) fn key_at(position: PhysicalKey) -> Option<Key> {
    let PhysicalKey::Code(code) = position else { return None };
    macro_rules! named_alike {
        ($($name:ident)*) => {
            match code {
                $(KeyCode::$name => Some(Key::$name),)*
                KeyCode::SuperLeft => Some(Key::MetaLeft),
                KeyCode::SuperRight => Some(Key::MetaRight),
                _ => None,
            }
        };
    }
    named_alike! {
        KeyA KeyB KeyC KeyD KeyE KeyF KeyG KeyH KeyI KeyJ KeyK KeyL KeyM KeyN KeyO KeyP KeyQ KeyR
        KeyS KeyT KeyU KeyV KeyW KeyX KeyY KeyZ Backquote Minus Equal BracketLeft BracketRight
        Backslash Semicolon Quote Comma Period Slash IntlBackslash IntlRo IntlYen Digit0 Digit1
        Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9 Space Enter Tab Backspace Escape
        ShiftLeft ShiftRight ControlLeft ControlRight AltLeft AltRight ArrowUp ArrowDown ArrowLeft
        ArrowRight Insert Delete Home End PageUp PageDown CapsLock NumLock ScrollLock PrintScreen
        Pause ContextMenu Convert NonConvert KanaMode Lang1 Lang2 Numpad0 Numpad1 Numpad2 Numpad3
        Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9 NumpadAdd NumpadSubtract NumpadMultiply
        NumpadDivide NumpadDecimal NumpadComma NumpadEqual NumpadEnter F1 F2 F3 F4 F5 F6 F7 F8 F9
        F10 F11 F12 F13 F14 F15 F16 F17 F18 F19 F20 F21 F22 F23 F24
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use winit::platform::scancode::PhysicalKeyExtScancode;

    use super::*;

    #[test]
    fn each_key_comes_from_a_scancode() {
        let at = |scancode| key_at(PhysicalKey::from_scancode(scancode));
        // From linux/input-event-codes.h.
        let known = [(1, Key::Escape), (17, Key::KeyW), (42, Key::ShiftLeft), (125, Key::MetaLeft)];
        for (scancode, key) in known {
            assert_eq!(at(scancode), Some(key));
        }
        let reached: Vec<_> = (0..256).filter_map(at).collect();
        let missing: Vec<_> = Key::ALL.iter().filter(|key| !reached.contains(key)).collect();
        assert!(missing.is_empty(), "{missing:?}");
    }
}
