//! Dotglade's sound: banks, events and the mixer.

// The derives name `::dotglade::__private`, so that a game needs no other dependency.
extern crate self as dotglade;

#[doc(hidden)]
pub mod __private {
    pub use dotglade_ecs::__private::*;
}

mod bank;
mod clip;
mod components;
mod decoder;
mod ear;
mod mixer;
mod posts;
mod sound;
mod voices;
mod volumes;
mod watcher;

pub use bank::SoundBank;
pub use clip::SoundClip;
pub use components::{AnimationSounds, Listener, SoundEmitter, register};
pub use sound::Sound;
