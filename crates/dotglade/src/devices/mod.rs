//! Turns what keyboards, mice and pads do into input events.

mod keys;
mod layout;
mod pads;

pub(crate) use keys::{key_event, mouse_button};
pub(crate) use layout::Layout;
pub(crate) use pads::Pads;
