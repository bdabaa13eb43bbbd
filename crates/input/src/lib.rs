//! Dotglade's input: actions, bindings and rebinding, with no device.

// The derives name `::dotglade::__private`, so that a game needs no other dependency.
extern crate self as dotglade;

#[doc(hidden)]
pub mod __private {
    pub use dotglade_ecs::__private::*;
}

mod bindings;
mod control;
mod event;
mod input;
mod key;
mod levels;
mod names;
mod players;
mod record;
mod tracker;
mod watcher;

pub use bindings::Bindings;
pub use control::{Control, Device, Direction, MouseButton, PadAxis, PadButton, Stick};
pub use event::InputEvent;
pub use input::{Heard, Input, Slot};
pub use key::Key;
pub use players::move_players;
pub use record::TickInput;
