//! The components that say what is drawn, and how.

/// Gives a `#[non_exhaustive]` struct a chainable setter for each listed field.
#[doc(hidden)]
#[macro_export]
macro_rules! setters {
    ($type:ty { $($setter:ident => $field:ident: $value:ty),* $(,)? }) => {
        impl $type {$(
            #[doc = concat!("Sets [`", stringify!($field), "`](Self::", stringify!($field), ").")]
            #[must_use]
            pub fn $setter(mut self, $field: $value) -> Self {
                self.$field = $field.into();
                self
            }
        )*}
    };
}
pub(crate) use setters;

mod camera;
mod control;
mod geometry;
mod lights;
mod material;
mod outline;
mod param;

pub use camera::{Camera, Fog, FogKind, PostPass, PostStage, Projection};
pub use control::composed;
pub use control::{LookAt, Player, aim_look_ats};
pub use geometry::{Billboard, Hidden, Model, SeeThrough, Shape, ShapeKind, Snap};
pub use lights::{PointLight, SpotLight, Sun};
pub use material::{Blend, Cull, EdgeRule, Material};
pub use outline::Outline;
pub use param::Param;

use dotglade_ecs::Registry;

use crate::{Animator, Socket, Transform, Tweener, Velocity};

/// A registry of every component that the engine itself reads from scene files.
pub fn engine_registry() -> Registry {
    let mut registry = Registry::default();
    registry.register::<Transform>();
    registry.register::<Velocity>();
    registry.register::<LookAt>();
    registry.register::<Player>();
    registry.register::<Shape>();
    registry.register::<Model>();
    registry.register::<Animator>();
    registry.register::<Socket>();
    registry.register::<Tweener>();
    registry.register::<Billboard>();
    registry.register::<Material>();
    registry.register::<Hidden>();
    registry.register::<Snap>();
    registry.register::<Outline>();
    registry.register::<SeeThrough>();
    registry.register::<Camera>();
    registry.register::<crate::CameraRig>();
    registry.register::<crate::CameraPath>();
    registry.register::<crate::Shake>();
    registry.register::<Fog>();
    registry.register::<Sun>();
    registry.register::<PointLight>();
    registry.register::<SpotLight>();
    registry.register::<crate::UiNode>();
    registry.register::<crate::Canvas>();
    registry.register::<crate::UiStack>();
    registry.register::<crate::UiFollow>();
    registry.register::<crate::Sprite>();
    registry.register::<crate::FlipBook>();
    registry.register::<crate::Text>();
    crate::widgets::register(&mut registry);
    registry.yield_names();
    registry
}
