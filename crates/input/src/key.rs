//! The keys of a keyboard, by position.

macro_rules! keys {
    ($($key:ident $label:literal,)*) => {
        /// A key by its position, whatever the layout prints on it. The names are the `code` values
        /// of W3C UI Events, so `KeyW` is the key that types Z on a French keyboard.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Key {$(
            #[doc = concat!("``", " ", $label, " ", "`` on a US keyboard.")]
            $key,
        )*}

        impl Key {
            /// Every key.
            #[doc(hidden)]
            pub const ALL: &[Self] = &[$(Self::$key),*];

            /// The W3C name.
            pub(crate) fn code(self) -> &'static str {
                [$(stringify!($key)),*][self as usize]
            }

            pub(crate) fn us_label(self) -> &'static str {
                [$($label),*][self as usize]
            }
        }
    };
}

// The keys that layouts move come first, up to `IntlYen`.
keys! {
    KeyA "A", KeyB "B", KeyC "C", KeyD "D", KeyE "E", KeyF "F", KeyG "G", KeyH "H", KeyI "I",
    KeyJ "J", KeyK "K", KeyL "L", KeyM "M", KeyN "N", KeyO "O", KeyP "P", KeyQ "Q", KeyR "R",
    KeyS "S", KeyT "T", KeyU "U", KeyV "V", KeyW "W", KeyX "X", KeyY "Y", KeyZ "Z", Backquote "`",
    Minus "-", Equal "=", BracketLeft "[", BracketRight "]", Backslash "\\", Semicolon ";",
    Quote "'", Comma ",", Period ".", Slash "/", IntlBackslash "<", IntlRo "Ro", IntlYen "¥",
    Digit0 "0", Digit1 "1", Digit2 "2", Digit3 "3", Digit4 "4", Digit5 "5", Digit6 "6", Digit7 "7",
    Digit8 "8", Digit9 "9", Space "Space", Enter "Enter", Tab "Tab", Backspace "Backspace",
    Escape "Esc", ShiftLeft "Left Shift", ShiftRight "Right Shift", ControlLeft "Left Ctrl",
    ControlRight "Right Ctrl", AltLeft "Left Alt", AltRight "Right Alt", MetaLeft "Left Meta",
    MetaRight "Right Meta", ArrowUp "Up", ArrowDown "Down", ArrowLeft "Left", ArrowRight "Right",
    Insert "Insert", Delete "Delete", Home "Home", End "End", PageUp "Page Up",
    PageDown "Page Down", CapsLock "Caps Lock", NumLock "Num Lock", ScrollLock "Scroll Lock",
    PrintScreen "Print Screen", Pause "Pause", ContextMenu "Menu", Convert "Convert",
    NonConvert "Non-Convert", KanaMode "Kana", Lang1 "Lang 1", Lang2 "Lang 2", Numpad0 "Num 0",
    Numpad1 "Num 1", Numpad2 "Num 2", Numpad3 "Num 3", Numpad4 "Num 4", Numpad5 "Num 5",
    Numpad6 "Num 6", Numpad7 "Num 7", Numpad8 "Num 8", Numpad9 "Num 9", NumpadAdd "Num +",
    NumpadSubtract "Num -", NumpadMultiply "Num *", NumpadDivide "Num /", NumpadDecimal "Num .",
    NumpadComma "Num ,", NumpadEqual "Num =", NumpadEnter "Num Enter", F1 "F1", F2 "F2", F3 "F3",
    F4 "F4", F5 "F5", F6 "F6", F7 "F7", F8 "F8", F9 "F9", F10 "F10", F11 "F11", F12 "F12",
    F13 "F13", F14 "F14", F15 "F15", F16 "F16", F17 "F17", F18 "F18", F19 "F19", F20 "F20",
    F21 "F21", F22 "F22", F23 "F23", F24 "F24",
}

impl Key {
    /// Whether the layout decides its name. The row of digits goes by its digits everywhere, even
    /// where they take Shift.
    #[doc(hidden)]
    pub fn is_named_by_layout(self) -> bool {
        self as usize <= Self::IntlYen as usize
    }
}
