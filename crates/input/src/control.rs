//! The things that a player can press, tilt or turn.

use crate::Key;

/// A button of the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MouseButton {
    /// The main button.
    Left,
    /// The second button.
    Right,
    /// The wheel, pressed.
    Middle,
    /// The nearer side button.
    Back,
    /// The farther side button.
    Forward,
}

/// A pad's button, by its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PadButton {
    /// The bottom face button: A on an Xbox pad.
    South,
    /// The right face button: B.
    East,
    /// The left face button: X.
    West,
    /// The top face button: Y.
    North,
    /// Up on the d-pad.
    DpadUp,
    /// Down on the d-pad.
    DpadDown,
    /// Left on the d-pad.
    DpadLeft,
    /// Right on the d-pad.
    DpadRight,
    /// The button above the left trigger.
    LeftShoulder,
    /// The button above the right trigger.
    RightShoulder,
    /// The left trigger, which may be partly down.
    LeftTrigger,
    /// The right trigger, which may be partly down.
    RightTrigger,
    /// The left stick, pressed in.
    LeftStickClick,
    /// The right stick, pressed in.
    RightStickClick,
    /// The right one of the middle buttons.
    Start,
    /// The left one of the middle buttons.
    Select,
}

/// One of a pad's sticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Stick {
    /// The left one.
    Left,
    /// The right one.
    Right,
}

/// One axis of a stick. +x is right and +y is up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PadAxis {
    /// The left stick, sideways.
    LeftStickX,
    /// The left stick, up and down.
    LeftStickY,
    /// The right stick, sideways.
    RightStickX,
    /// The right stick, up and down.
    RightStickY,
}

impl PadAxis {
    /// Its negative and its positive half.
    pub(crate) fn halves(self) -> [Control; 2] {
        use Direction::{Down, Left, Right, Up};
        let (stick, directions) = match self {
            Self::LeftStickX => (Stick::Left, [Left, Right]),
            Self::LeftStickY => (Stick::Left, [Down, Up]),
            Self::RightStickX => (Stick::Right, [Left, Right]),
            Self::RightStickY => (Stick::Right, [Down, Up]),
        };
        directions.map(|direction| Control::HalfAxis(stick, direction))
    }
}

/// A way that a stick, the wheel or an axis goes. An action with one axis has `Left` for its
/// negative way and `Right` for its positive one, unless it was bound by up and down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, dotglade_ecs::Field)]
pub enum Direction {
    /// Toward +y.
    Up,
    /// Toward -y.
    Down,
    /// Toward -x.
    Left,
    /// Toward +x.
    Right,
}

impl Direction {
    pub(crate) const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    pub(crate) fn is_positive(self) -> bool {
        matches!(self, Self::Up | Self::Right)
    }

    pub(crate) fn is_vertical(self) -> bool {
        matches!(self, Self::Up | Self::Down)
    }
}

/// What a player holds in their hands. Each has its own column in a menu of controls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, dotglade_ecs::Field)]
#[non_exhaustive]
pub enum Device {
    /// The keyboard and the mouse.
    #[default]
    Keyboard,
    /// Any pad.
    Pad,
}

/// Something that an action can be bound to. It prints and parses as files name it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Control {
    /// A key.
    Key(Key),
    /// A button of the mouse.
    Mouse(MouseButton),
    /// A click of the wheel, which is a tap.
    Wheel(Direction),
    /// The mouse's motion, for a 2D axis.
    MouseMotion,
    /// A pad's button or trigger.
    Pad(PadButton),
    /// The whole d-pad, for a 2D axis.
    Dpad,
    /// A whole stick, for a 2D axis.
    Stick(Stick),
    /// One axis of a stick.
    Axis(PadAxis),
    /// A stick, pushed one way.
    HalfAxis(Stick, Direction),
}

impl Control {
    /// The device that has it.
    pub fn device(self) -> Device {
        match self {
            Self::Key(_) | Self::Mouse(_) | Self::Wheel(_) | Self::MouseMotion => Device::Keyboard,
            _ => Device::Pad,
        }
    }

    /// Whether it goes just one way, from 0 to 1. Inside the engine, actions hold only such.
    pub(crate) fn is_one_way(self) -> bool {
        !matches!(self, Self::MouseMotion | Self::Dpad | Self::Stick(_) | Self::Axis(_))
    }

    pub(crate) fn is_analog(self) -> bool {
        use PadButton::{LeftTrigger, RightTrigger};
        matches!(self, Self::HalfAxis(..) | Self::Pad(LeftTrigger | RightTrigger))
    }

    /// The part of a whole stick or d-pad that points one way.
    pub(crate) fn part(self, direction: Direction) -> Option<Self> {
        use PadButton::{DpadDown, DpadLeft, DpadRight, DpadUp};
        match self {
            Self::Stick(stick) => Some(Self::HalfAxis(stick, direction)),
            Self::Dpad => {
                Some(Self::Pad([DpadUp, DpadDown, DpadLeft, DpadRight][direction as usize]))
            }
            _ => None,
        }
    }
}
