//! The `Collider` component.

use dotglade_ecs::{Component, Field};
use dotglade_sim::setters;
use glam::Vec3;

use super::{LARGEST, check, layer_setters};

/// Makes the entity solid, or a trigger. By default it has the form of what the entity shows.
#[derive(Component, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Collider {
    /// Its form, in the entity's own space.
    pub shape: ColliderShape,
    /// The whole extent of a box, sphere, capsule or cylinder.
    #[field(uniform, above = 0.0, max = 1e6)]
    pub size: Vec3,
    /// How far it is moved from the entity's origin.
    #[field(min = -1e6, max = 1e6)]
    pub offset: Vec3,
    /// Whether it stops nothing, and instead tells what enters and leaves it.
    pub trigger: bool,
    /// False takes it out of the world for the time being.
    pub enabled: bool,
    /// The layer that it is on. Any name will do.
    pub layer: String,
    /// The layers that it meets. With none, it meets all.
    pub only: Vec<String>,
    /// The layers that pass through it.
    pub ignores: Vec<String>,
    /// How well bodies grip it: 0 is ice, and 1 is rubber. Two that touch use their mean.
    #[field(min = 0.0, max = 100.0)]
    pub friction: f32,
    /// The share of its speed with which a body rebounds. Two that touch use the higher.
    #[field(min = 0.0, max = 1.0)]
    pub bounce: f32,
}

/// The forms of a [`Collider`]. Each is centred on its `offset`, and is scaled with the entity.
#[derive(Field, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ColliderShape {
    /// The entity's `Terrain`, `Model` or `Shape`. If it has none of them, a box.
    #[default]
    Auto,
    /// The same, with every hollow filled in.
    Hull,
    /// A box.
    Box,
    /// A sphere.
    Sphere,
    /// An upright capsule.
    Capsule,
    /// An upright cylinder.
    Cylinder,
}

impl Default for Collider {
    fn default() -> Self {
        Self::new(ColliderShape::Auto, Vec3::ONE)
    }
}

impl Collider {
    /// A solid of this form and whole extent.
    pub fn new(shape: ColliderShape, size: Vec3) -> Self {
        Self {
            shape,
            size,
            offset: Vec3::ZERO,
            trigger: false,
            enabled: true,
            layer: "default".into(),
            only: Vec::new(),
            ignores: Vec::new(),
            friction: 0.5,
            bounce: 0.0,
        }
    }

    pub(crate) fn check(&self) -> Result<(), String> {
        check(&[
            ("size", self.size.as_ref(), 1e-6, LARGEST),
            ("offset", self.offset.as_ref(), -LARGEST, LARGEST),
            ("friction", &[self.friction], 0.0, 100.0),
            ("bounce", &[self.bounce], 0.0, 1.0),
        ])
    }
}

layer_setters!(Collider);
setters!(Collider {
    with_offset => offset: Vec3,
    with_trigger => trigger: bool,
    with_enabled => enabled: bool,
    with_friction => friction: f32,
    with_bounce => bounce: f32,
});
