//! What scene files and game code say.

mod body;
mod character;
mod collider;

pub use body::{Body, Gravity};
pub use character::Character;
pub(crate) use character::Progress;
pub use collider::{Collider, ColliderShape};

/// No length, speed or place is larger. An `f32` counts in sixteenths of a metre out there.
pub(crate) const LARGEST: f32 = 1e6;

/// A field's name, its numbers, and the least and most that each may be.
type Range<'a> = (&'static str, &'a [f32], f32, f32);

/// Says which number is out of its range. Files are checked as they load, but code can set any.
fn check(ranges: &[Range]) -> Result<(), String> {
    for &(name, numbers, least, most) in ranges {
        if let Some(number) = numbers.iter().find(|number| !(least..=most).contains(number)) {
            return Err(format!("{name}: must be from {least} to {most}, but is {number}"));
        }
    }
    Ok(())
}

/// Gives a component with `layer`, `only` and `ignores` its setters for them.
macro_rules! layer_setters {
    ($type:ty) => {
        impl $type {
            /// Sets [`layer`](Self::layer).
            #[must_use]
            pub fn with_layer(self, layer: impl Into<String>) -> Self {
                Self { layer: layer.into(), ..self }
            }

            /// Sets [`only`](Self::only).
            #[must_use]
            pub fn with_only(self, layers: &[&str]) -> Self {
                Self { only: layers.iter().map(|&layer| layer.into()).collect(), ..self }
            }

            /// Sets [`ignores`](Self::ignores).
            #[must_use]
            pub fn with_ignores(self, layers: &[&str]) -> Self {
                Self { ignores: layers.iter().map(|&layer| layer.into()).collect(), ..self }
            }
        }
    };
}
use layer_setters;
