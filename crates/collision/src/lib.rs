//! Dotglade's colliders, bodies and character controller.

// The derives name `::dotglade::__private`, so that a game needs no other dependency.
extern crate self as dotglade;

#[doc(hidden)]
pub mod __private {
    pub use dotglade_ecs::__private::*;
}

mod components;
mod dynamics;
mod frame;
mod intake;
mod layers;
mod lines;
mod marks;
mod place;
mod queries;
mod scenery;
mod shapes;
mod space;
mod triangles;
mod triggers;
mod walking;

pub use components::{Body, Character, Collider, ColliderShape, Gravity};
pub use frame::Collision;
#[doc(hidden)]
pub use frame::Work;
pub use queries::{Filter, Hit, Volume};
pub use triggers::Visit;

/// Lets scene files name the components of collision.
#[doc(hidden)]
pub fn register(registry: &mut dotglade_ecs::Registry) {
    registry.register::<Collider>();
    registry.register::<Body>();
    registry.register::<Character>();
    registry.register::<Gravity>();
}
