//! The `Body` and `Gravity` components.

use dotglade_ecs::{Component, World};
use dotglade_sim::{ComplaintLog, setters};
use glam::Vec3;

use super::{LARGEST, check};

/// Lets the entity fall, slide and tumble, by writing its `Transform`. It is made of the colliders
/// on it and on its descendants.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Body {
    /// In kilograms.
    #[field(min = 0.001, max = 1e6)]
    pub mass: f32,
    /// Multiplies gravity.
    #[field(min = -1000.0, max = 1000.0)]
    pub gravity_scale: f32,
    /// How quickly it slows by itself. At 1 it keeps about a third of its speed after a second.
    #[field(min = 0.0, max = 1e6)]
    pub damping: f32,
    /// The same for its spin.
    #[field(min = 0.0, max = 1e6)]
    pub spin_damping: f32,
    /// Whether nothing that it hits can turn it.
    pub upright: bool,
    /// Metres a second, in the world. The engine keeps it up to date, and it may be set.
    #[field(min = -1e6, max = 1e6)]
    pub velocity: Vec3,
    /// The axis of its spin, in the world, times degrees a second. It may be set too.
    #[field(min = -1e6, max = 1e6)]
    pub spin: Vec3,
    /// The sum of the impulses at points since the last tick, and of their moments about the origin.
    #[field(skip)]
    pub(crate) off_center: [Vec3; 2],
    #[field(skip)]
    pub(crate) is_asleep: bool,
}

impl Default for Body {
    fn default() -> Self {
        Self {
            mass: 1.0,
            gravity_scale: 1.0,
            damping: 0.0,
            spin_damping: 0.5,
            upright: false,
            velocity: Vec3::ZERO,
            spin: Vec3::ZERO,
            off_center: [Vec3::ZERO; 2],
            is_asleep: false,
        }
    }
}

impl Body {
    /// Gives it an impulse, in newton-seconds, through its centre of mass.
    pub fn push(&mut self, impulse: Vec3) {
        self.velocity += impulse / self.mass;
    }

    /// Gives it an impulse at a point in the world, which also sets it spinning.
    pub fn push_at(&mut self, impulse: Vec3, point: Vec3) {
        self.push(impulse);
        self.off_center[0] += impulse;
        self.off_center[1] += point.cross(impulse);
    }

    /// Whether it has come to rest. It then costs nothing until something disturbs it.
    pub fn is_asleep(&self) -> bool {
        self.is_asleep
    }

    pub(crate) fn check(&self) -> Result<(), String> {
        check(&[
            ("mass", &[self.mass], 0.001, LARGEST),
            ("gravity_scale", &[self.gravity_scale], -1000.0, 1000.0),
            ("damping", &[self.damping], 0.0, LARGEST),
            ("spin_damping", &[self.spin_damping], 0.0, LARGEST),
            ("velocity", self.velocity.as_ref(), -LARGEST, LARGEST),
            ("spin", self.spin.as_ref(), -LARGEST, LARGEST),
        ])
    }
}

setters!(Body {
    with_mass => mass: f32,
    with_gravity_scale => gravity_scale: f32,
    with_damping => damping: f32,
    with_spin_damping => spin_damping: f32,
    with_upright => upright: bool,
    with_velocity => velocity: Vec3,
    with_spin => spin: Vec3,
});

/// Sets the gravity of the whole world. The first entity that has it counts.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Gravity {
    /// In metres a second, each second. Characters feel only the part that points down.
    #[field(min = -1000.0, max = 1000.0)]
    pub acceleration: Vec3,
}

impl Default for Gravity {
    fn default() -> Self {
        Self::new(Vec3::new(0.0, -9.81, 0.0))
    }
}

impl Gravity {
    /// Gravity of this strength and direction.
    pub const fn new(acceleration: Vec3) -> Self {
        Self { acceleration }
    }

    pub(crate) fn of(world: &World, complaints: &mut ComplaintLog) -> Vec3 {
        if let Some((entity, gravity)) = world.query::<&Self>().next() {
            match check(&[("acceleration", gravity.acceleration.as_ref(), -1000.0, 1000.0)]) {
                Ok(()) => return gravity.acceleration,
                Err(cause) => complaints.add(entity, "Gravity", cause),
            }
        }
        Self::default().acceleration
    }
}
