//! The `Character` component.

use dotglade_ecs::{Component, Entity};
use dotglade_sim::setters;
use glam::Vec3;

use super::{LARGEST, check, layer_setters};

/// An upright capsule that stands on the entity's origin and walks, by writing its `Transform`.
/// It needs no `Collider`. Its lengths are the world's, however the entity is turned or scaled.
#[derive(Component, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Character {
    /// Half its width.
    #[field(min = 0.01, max = 100.0)]
    pub radius: f32,
    /// From its feet to the top of its head. Less than its width counts as its width.
    #[field(min = 0.02, max = 1000.0)]
    pub height: f32,
    /// How it tries to walk, in metres a second in the world. It stays as it is set. Y counts only
    /// with no gravity.
    #[field(min = -1e6, max = 1e6)]
    pub velocity: Vec3,
    /// How fast it is going up in a jump or, below 0, down in a fall. Set it to throw it upward.
    #[field(min = -1e6, max = 1e6)]
    pub vertical_speed: f32,
    /// The highest step that it walks up or down.
    #[field(min = 0.0, max = 100.0)]
    pub step_height: f32,
    /// The steepest slope that it stands on, in degrees.
    #[field(min = 0.0, max = 85.0)]
    pub max_slope: f32,
    /// How high a jump takes its feet.
    #[field(min = 0.0, max = 1000.0)]
    pub jump_height: f32,
    /// Multiplies gravity. At 0 it flies.
    #[field(min = 0.0, max = 1000.0)]
    pub gravity_scale: f32,
    /// The most force with which it pushes a body, in newtons.
    #[field(min = 0.0, max = 1e6)]
    pub strength: f32,
    /// The layer that it is on. Any name will do.
    pub layer: String,
    /// The layers that it meets. With none, it meets all.
    pub only: Vec<String>,
    /// The layers that it passes through.
    pub ignores: Vec<String>,
    #[field(skip)]
    pub(crate) progress: Progress,
}

/// What a character's latest tick came to, and what is asked of its next.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Progress {
    pub ground: Option<Entity>,
    pub velocity: Vec3,
    pub wants_to_jump: bool,
}

impl Default for Character {
    fn default() -> Self {
        Self::new(0.3, 1.7)
    }
}

impl Character {
    /// A character of this size, standing still.
    pub fn new(radius: f32, height: f32) -> Self {
        Self {
            radius,
            height,
            velocity: Vec3::ZERO,
            vertical_speed: 0.0,
            step_height: 0.35,
            max_slope: 50.0,
            jump_height: 1.0,
            gravity_scale: 1.0,
            strength: 500.0,
            layer: "character".into(),
            only: Vec::new(),
            ignores: Vec::new(),
            progress: Progress::default(),
        }
    }

    /// Jumps in the coming tick, if it is on the ground. Returns whether it is.
    pub fn jump(&mut self) -> bool {
        self.progress.wants_to_jump = self.is_grounded();
        self.is_grounded()
    }

    /// Whether it stood on something at the end of the latest tick.
    pub fn is_grounded(&self) -> bool {
        self.progress.ground.is_some()
    }

    /// The entity whose collider it stood on.
    pub fn ground(&self) -> Option<Entity> {
        self.progress.ground
    }

    /// How fast it really went in the latest tick, apart from being carried.
    pub fn actual_velocity(&self) -> Vec3 {
        self.progress.velocity
    }

    pub(crate) fn full_height(&self) -> f32 {
        self.height.max(2.0 * self.radius)
    }

    pub(crate) fn check(&self) -> Result<(), String> {
        check(&[
            ("radius", &[self.radius], 0.01, 100.0),
            ("height", &[self.height], 0.02, 1000.0),
            ("velocity", self.velocity.as_ref(), -LARGEST, LARGEST),
            ("vertical_speed", &[self.vertical_speed], -LARGEST, LARGEST),
            ("step_height", &[self.step_height], 0.0, 100.0),
            ("max_slope", &[self.max_slope], 0.0, 85.0),
            ("jump_height", &[self.jump_height], 0.0, 1000.0),
            ("gravity_scale", &[self.gravity_scale], 0.0, 1000.0),
            ("strength", &[self.strength], 0.0, LARGEST),
        ])
    }
}

layer_setters!(Character);
setters!(Character {
    with_velocity => velocity: Vec3,
    with_step_height => step_height: f32,
    with_max_slope => max_slope: f32,
    with_jump_height => jump_height: f32,
    with_gravity_scale => gravity_scale: f32,
    with_strength => strength: f32,
});
