//! What devices tell.

use glam::Vec2;

use crate::{Key, MouseButton, PadAxis, PadButton};

/// One thing that a device did. [`Input::send`](crate::Input::send) takes it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum InputEvent {
    /// A key went down or up. Going down again is no new press.
    Key {
        /// Its position.
        key: Key,
        /// Whether it is down now.
        down: bool,
    },
    /// A mouse button went down or up.
    MouseButton {
        /// Which one.
        button: MouseButton,
        /// Whether it is down now.
        down: bool,
    },
    /// The wheel turned, in clicks. +y is up, away from the player, and +x is right.
    Wheel(Vec2),
    /// The mouse moved by this much. +y is down, as in the window.
    MouseMotion(Vec2),
    /// A pad was plugged in.
    PadConnected(u32),
    /// A pad was unplugged, which lets go of all that it held.
    PadDisconnected(u32),
    /// A pad's button or trigger moved.
    PadButton {
        /// Which pad.
        pad: u32,
        /// Which button.
        button: PadButton,
        /// From 0 at rest to 1.
        value: f32,
    },
    /// A pad's stick moved.
    PadAxis {
        /// Which pad.
        pad: u32,
        /// Which axis.
        axis: PadAxis,
        /// From -1 to 1, with no dead zone. +y is up.
        value: f32,
    },
    /// The window lost the focus, which lets go of everything.
    FocusLost,
}
