//! Bursts and streams of particles.
//!
//! A particle is a function of its seed and its age, so none is stored or simulated. Ticks only note
//! when each emitter ran and where it was, and a frame works out the particles that are in sight.

mod component;
mod effect;
mod emitter;
mod emitters;
mod flight;
mod showing;
mod sight;
mod sprites;
mod trail;

pub use component::{Emission, ParticlePreset, Particles};
pub(crate) use emitters::Emitters;
pub use sprites::{ParticleShape, ParticleSprite, ParticleSprites};
