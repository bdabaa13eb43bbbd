//! The components that the renderer alone brings to life.

mod plants;
mod sky;
mod water;

use dotglade_ecs::Registry;

pub use plants::{Grass, Leaves, Tree, TreeKind, Walker};
pub use sky::{Clouds, LightShafts, Wind};
pub use water::Water;

pub(crate) fn register(registry: &mut Registry) {
    registry.register::<Grass>();
    registry.register::<Leaves>();
    registry.register::<Tree>();
    registry.register::<Walker>();
    registry.register::<Wind>();
    registry.register::<Clouds>();
    registry.register::<LightShafts>();
    registry.register::<Water>();
}
