//! Names keys as the player's layout does. X11 and Windows can be asked. Elsewhere winit has no
//! way to ask, so a key's name is learnt when it is first pressed.

#[cfg(windows)]
mod windows;
#[cfg(target_os = "linux")]
mod x11;

use dotglade_input::{Input, Key};
use winit::event::KeyEvent;
use winit::keyboard::{Key as Meaning, NamedKey, PhysicalKey};

use super::keys::key_at;

#[derive(Default)]
pub(crate) struct Layout {
    /// By position, since a modifier may mean something else by the time that it is let go.
    held_modifiers: Vec<PhysicalKey>,
    /// After a dead key, the next one types both together.
    is_composing: bool,
}

impl Layout {
    pub(crate) fn new() -> Self {
        Self::default()
    }

    /// Asks the system. The layout may have changed while another window had the focus.
    pub(crate) fn refresh(&mut self, input: &mut Input) {
        *self = Self::new();
        #[cfg(target_os = "linux")]
        let typed = if x11::is_in_use() { x11::characters(None) } else { None };
        #[cfg(windows)]
        let typed = Some(windows::characters());
        #[cfg(not(any(target_os = "linux", windows)))]
        let typed: Option<Vec<(Key, char)>> = None;
        typed.into_iter().flatten().for_each(|(key, character)| name(input, key, character));
    }

    /// Takes every key event, releases too.
    pub(crate) fn learn(&mut self, event: &KeyEvent, input: &mut Input) {
        self.see(event.physical_key, event.logical_key.as_ref(), event.state.is_pressed(), input);
    }

    fn see(
        &mut self,
        position: PhysicalKey,
        meaning: Meaning<&str>,
        down: bool,
        input: &mut Input,
    ) {
        use NamedKey::{Alt, AltGraph, Control, Meta, Shift, Super};
        self.held_modifiers.retain(|held| *held != position);
        let character = match meaning {
            _ if !down => return,
            Meaning::Named(Shift | Control | Alt | AltGraph | Super | Meta) => {
                return self.held_modifiers.push(position);
            }
            Meaning::Character(text) => text.parse().ok(),
            Meaning::Dead(accent) => accent,
            _ => None,
        };
        let is_plain = self.held_modifiers.is_empty() && !self.is_composing;
        self.is_composing = matches!(meaning, Meaning::Dead(_));
        if let (Some(key), Some(character), true) = (key_at(position), character, is_plain) {
            name(input, key, character);
        }
    }
}

/// Keycaps show capitals, but ß has no capital of one letter.
fn name(input: &mut Input, key: Key, character: char) {
    if key.is_named_by_layout() && !character.is_control() && !character.is_whitespace() {
        let capital = Some(character.to_uppercase()).filter(|capital| capital.len() == 1);
        input.set_key_label(key, &capital.map_or(character.to_string(), String::from_iter));
    }
}

/// The keys that a layout names, each with the system's scancode. All of those are below 128.
#[cfg(any(target_os = "linux", windows))]
fn scancodes() -> impl Iterator<Item = (Key, u32)> {
    use winit::platform::scancode::PhysicalKeyExtScancode;
    let key = |scancode| Some((key_at(PhysicalKey::from_scancode(scancode))?, scancode));
    (1..128).filter_map(key).filter(|(key, _)| key.is_named_by_layout())
}

#[cfg(test)]
mod tests {
    use dotglade_input::Control;
    use winit::keyboard::KeyCode;

    use super::*;

    #[test]
    fn names_are_learnt_only_from_plain_presses() {
        let (mut layout, mut input) = (Layout::new(), Input::default());
        let events = [
            (KeyCode::KeyW, Meaning::Character("z"), true),
            (KeyCode::Minus, Meaning::Character("ß"), true),
            (KeyCode::Digit1, Meaning::Character("&"), true),
            (KeyCode::ShiftLeft, Meaning::Named(NamedKey::Shift), true),
            (KeyCode::KeyM, Meaning::Character("?"), true),
            (KeyCode::ShiftLeft, Meaning::Named(NamedKey::CapsLock), false),
            (KeyCode::KeyM, Meaning::Character("?"), false),
            (KeyCode::BracketLeft, Meaning::Dead(Some('^')), true),
            (KeyCode::KeyE, Meaning::Character("ê"), true),
            (KeyCode::KeyA, Meaning::Character("q"), true),
        ];
        for (code, meaning, down) in events {
            layout.see(code.into(), meaning, down, &mut input);
        }
        let keys = [Key::Minus, Key::Digit1, Key::KeyM, Key::BracketLeft, Key::KeyE];
        assert_eq!(keys.map(|key| input.label(Control::Key(key))), ["ß", "1", "M", "^", "E"]);
        assert_eq!(input.prompt("move"), "ZQSD");
    }
}
