//! How files and prompts name controls.

use std::fmt;
use std::str::FromStr;

use dotglade_assets::likely_spelling;
use dotglade_ecs::{Field, Kind, Value, ValueError};

use crate::Direction::{Down, Left, Right, Up};
use crate::{Control, Key, MouseButton, PadAxis, PadButton, Stick};

/// Each control that is no key, with its name in files and its label in prompts.
const NAMES: &[(Control, &str, &str)] = &[
    (Control::Mouse(MouseButton::Left), "MouseLeft", "Left Click"),
    (Control::Mouse(MouseButton::Right), "MouseRight", "Right Click"),
    (Control::Mouse(MouseButton::Middle), "MouseMiddle", "Middle Click"),
    (Control::Mouse(MouseButton::Back), "MouseBack", "Mouse Back"),
    (Control::Mouse(MouseButton::Forward), "MouseForward", "Mouse Forward"),
    (Control::Wheel(Up), "WheelUp", "Wheel Up"),
    (Control::Wheel(Down), "WheelDown", "Wheel Down"),
    (Control::Wheel(Left), "WheelLeft", "Wheel Left"),
    (Control::Wheel(Right), "WheelRight", "Wheel Right"),
    (Control::MouseMotion, "MouseMotion", "Mouse"),
    (Control::Pad(PadButton::South), "South", "A"),
    (Control::Pad(PadButton::East), "East", "B"),
    (Control::Pad(PadButton::West), "West", "X"),
    (Control::Pad(PadButton::North), "North", "Y"),
    (Control::Pad(PadButton::DpadUp), "DpadUp", "D-pad Up"),
    (Control::Pad(PadButton::DpadDown), "DpadDown", "D-pad Down"),
    (Control::Pad(PadButton::DpadLeft), "DpadLeft", "D-pad Left"),
    (Control::Pad(PadButton::DpadRight), "DpadRight", "D-pad Right"),
    (Control::Pad(PadButton::LeftShoulder), "LeftShoulder", "LB"),
    (Control::Pad(PadButton::RightShoulder), "RightShoulder", "RB"),
    (Control::Pad(PadButton::LeftTrigger), "LeftTrigger", "LT"),
    (Control::Pad(PadButton::RightTrigger), "RightTrigger", "RT"),
    (Control::Pad(PadButton::LeftStickClick), "LeftStickClick", "L3"),
    (Control::Pad(PadButton::RightStickClick), "RightStickClick", "R3"),
    (Control::Pad(PadButton::Start), "Start", "Start"),
    (Control::Pad(PadButton::Select), "Select", "Select"),
    (Control::Dpad, "Dpad", "D-pad"),
    (Control::Stick(Stick::Left), "LeftStick", "Left Stick"),
    (Control::Stick(Stick::Right), "RightStick", "Right Stick"),
    (Control::Axis(PadAxis::LeftStickX), "LeftStickX", "Left Stick X"),
    (Control::Axis(PadAxis::LeftStickY), "LeftStickY", "Left Stick Y"),
    (Control::Axis(PadAxis::RightStickX), "RightStickX", "Right Stick X"),
    (Control::Axis(PadAxis::RightStickY), "RightStickY", "Right Stick Y"),
    (Control::HalfAxis(Stick::Left, Up), "LeftStickUp", "Left Stick Up"),
    (Control::HalfAxis(Stick::Left, Down), "LeftStickDown", "Left Stick Down"),
    (Control::HalfAxis(Stick::Left, Left), "LeftStickLeft", "Left Stick Left"),
    (Control::HalfAxis(Stick::Left, Right), "LeftStickRight", "Left Stick Right"),
    (Control::HalfAxis(Stick::Right, Up), "RightStickUp", "Right Stick Up"),
    (Control::HalfAxis(Stick::Right, Down), "RightStickDown", "Right Stick Down"),
    (Control::HalfAxis(Stick::Right, Left), "RightStickLeft", "Right Stick Left"),
    (Control::HalfAxis(Stick::Right, Right), "RightStickRight", "Right Stick Right"),
];

/// What else people call them.
const ALIASES: &[(Control, &str)] = &[
    (Control::Key(Key::Enter), "Return"),
    (Control::Key(Key::Space), "Spacebar"),
    (Control::Key(Key::Delete), "Del"),
    (Control::Key(Key::Equal), "+"),
    (Control::Key(Key::Equal), "Plus"),
    (Control::Key(Key::ShiftLeft), "Shift"),
    (Control::Key(Key::ControlLeft), "Ctrl"),
    (Control::Key(Key::ControlLeft), "Control"),
    (Control::Key(Key::ControlLeft), "LeftControl"),
    (Control::Key(Key::ControlRight), "RightControl"),
    (Control::Key(Key::AltLeft), "Alt"),
    (Control::Mouse(MouseButton::Left), "LeftMouse"),
    (Control::Mouse(MouseButton::Right), "RightMouse"),
    (Control::Mouse(MouseButton::Middle), "MiddleMouse"),
    (Control::Pad(PadButton::South), "PadA"),
    (Control::Pad(PadButton::East), "PadB"),
    (Control::Pad(PadButton::West), "PadX"),
    (Control::Pad(PadButton::North), "PadY"),
];

/// Keys come first, so that "A" is the key and not the pad's button.
fn spellings() -> impl Iterator<Item = (Control, &'static str)> {
    let keys = Key::ALL.iter().map(|&key| (Control::Key(key), key.code(), key.us_label()));
    keys.chain(NAMES.iter().copied())
        .flat_map(|(control, name, label)| [(control, name), (control, label)])
        .chain(ALIASES.iter().copied())
}

/// A name without its letter case and what joins its words. A last dash is the minus key.
fn letters(name: &str) -> impl Iterator<Item = char> {
    let joins = move |at: usize, letter| {
        matches!(letter, ' ' | '_') || (letter == '-' && at + 1 < name.len())
    };
    name.char_indices()
        .filter(move |&(at, letter)| !joins(at, letter))
        .map(|(_, letter)| letter.to_ascii_lowercase())
}

impl Control {
    fn names(self) -> (&'static str, &'static str) {
        if let Self::Key(key) = self {
            return (key.code(), key.us_label());
        }
        let row = NAMES.iter().find(|row| row.0 == self).expect("every control is in the table");
        (row.1, row.2)
    }

    pub(crate) fn us_label(self) -> &'static str {
        self.names().1
    }
}

impl fmt::Display for Control {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.names().0)
    }
}

impl FromStr for Control {
    type Err = ValueError;

    fn from_str(typed: &str) -> Result<Self, ValueError> {
        const LONGEST: usize = 40;
        let typed: String = typed.trim().chars().take(LONGEST).collect();
        if let Some((control, _)) = spellings().find(|(_, name)| letters(name).eq(letters(&typed)))
        {
            return Ok(control);
        }
        // Any one character is a single slip away from any other, which is no help.
        let likely = likely_spelling(&typed, spellings().map(|(_, name)| name))
            .filter(|_| typed.chars().count() > 1);
        let advice = match likely {
            _ if typed.contains('+') => "A control is one key or button, not a chord".into(),
            Some(name) => format!("Did you mean \"{name}\"?"),
            None => {
                "Keys go by their place on a US keyboard, as \"W\", \"Space\" or \"LeftShift\", \
                     and others read like \"MouseLeft\", \"South\" or \"LeftStick\""
                    .into()
            }
        };
        Err(ValueError::new(format_args!("unknown control {typed:?}. {advice}")))
    }
}

impl Field for Control {
    const KIND: Kind = Kind::Text;

    fn to_value(&self) -> Value {
        Value::Text(self.to_string())
    }

    fn from_value(value: &Value) -> Result<Self, ValueError> {
        String::from_value(value)?.parse()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_name_is_shadowed_but_the_letters_on_a_pad() {
        for (control, name) in spellings() {
            let is_pad_letter = matches!(control, Control::Pad(_)) && name.len() == 1;
            assert_eq!(name.parse() == Ok(control), !is_pad_letter, "{name}");
        }
    }
}
