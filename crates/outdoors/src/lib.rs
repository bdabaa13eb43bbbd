//! Dotglade's grass, trees, water, sky, particles and terraces, with no device.

// The derives name `::dotglade::__private`, so that a game needs no other dependency.
extern crate self as dotglade;

#[doc(hidden)]
pub mod __private {
    pub use dotglade_ecs::__private::*;
}

mod birthmark;
mod chance;
mod daylight;
mod fields;
mod frame;
mod particles;
mod placing;
mod scenery;
mod terrain;

pub use birthmark::Birthmark;
pub use daylight::{DayKey, TimeOfDay};
pub use frame::Outdoors;
pub use particles::*;
pub use scenery::*;
pub use terrain::{Ground, GroundPoint, Relief, Terrain};

/// Lets scene files name the outdoor components.
pub fn register(registry: &mut dotglade_ecs::Registry) {
    registry.register::<Terrain>();
    registry.register::<TimeOfDay>();
    registry.register::<Particles>();
    scenery::register(registry);
}
