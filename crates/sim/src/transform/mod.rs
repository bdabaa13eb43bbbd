//! Where things are, and how that changes with time.
//!
//! Games write [`Transform`] and [`Velocity`]. The [`Stepper`] runs fixed ticks, composes a
//! [`WorldTransform`] for whatever changed, and notes in [`Motion`] what the latest tick moved, so
//! that a frame can be drawn between two ticks.

#[cfg(target_arch = "x86_64")]
mod avx;
mod blend;
mod compose;
mod descendants;
mod local;
mod motion;
mod propagation;
mod rows;
mod stepper;
mod sweep;
mod time;
mod velocity;
mod world_transform;

pub use local::Transform;
pub use motion::{Motion, teleport};
pub use rows::Rows;
pub use stepper::Stepper;
pub use time::Time;
pub use velocity::Velocity;
pub(crate) use world_transform::Mount;
pub use world_transform::{Mover, WorldTransform};
