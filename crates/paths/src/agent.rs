//! The `Agent` component.

use dotglade_ecs::{Component, Entity, Field};
use dotglade_sim::setters;
use glam::Vec3;

/// Walks to a goal over the ground that the colliders make, and keeps apart from other agents.
///
/// Its origin is at its feet, and its front is +Z. It moves its own `Transform`, or sets the
/// velocity of its `Character` if it has one.
#[derive(Component, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Agent {
    /// How far it keeps from walls, drops and other agents.
    #[field(min = 0.05, max = 20.0)]
    pub radius: f32,
    /// The headroom that it needs.
    #[field(min = 0.1, max = 100.0)]
    pub height: f32,
    /// The highest step that it walks up or down.
    #[field(min = 0.0, max = 100.0)]
    pub step_height: f32,
    /// The steepest slope that it walks on, in degrees.
    #[field(min = 0.0, max = 80.0)]
    pub max_slope: f32,
    /// Units a second, seen from above.
    #[field(min = 0.0, max = 1000.0)]
    pub speed: f32,
    /// How near counts as arrived. In a chase, it is the gap between the two.
    #[field(min = 0.0, max = 1000.0)]
    pub arrival: f32,
    /// Degrees a second at which it turns to face its way. At 0 it never turns.
    #[field(min = 0.0, max = 100_000.0)]
    pub turn_speed: f32,

    /// The point that it is going to. It is cleared on arrival.
    pub(crate) destination: Option<Vec3>,
    /// The entity that it chases. This counts before `destination`.
    pub(crate) target: Option<Entity>,
    /// How it is getting on. The engine sets this.
    pub(crate) state: AgentState,
    /// The velocity of the shove that is under way.
    pub(crate) shove: Vec3,
    /// The seconds that are left of that shove.
    #[field(min = 0.0)]
    pub(crate) shove_seconds: f32,
    #[field(skip)]
    pub(crate) velocity: Vec3,
}

/// How an [`Agent`] is getting on.
#[derive(Field, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum AgentState {
    /// It has no goal.
    #[default]
    Idle,
    /// It is on its way, or waits behind others who chase the same target.
    Moving,
    /// It is at its goal. A chase goes on when the target moves off.
    Arrived,
    /// It has stopped as near as it can get. It goes on if a way opens.
    Unreachable,
}

impl Default for Agent {
    fn default() -> Self {
        Self {
            radius: 0.4,
            height: 1.7,
            step_height: 0.35,
            max_slope: 45.0,
            speed: 4.0,
            arrival: 0.1,
            turn_speed: 720.0,
            destination: None,
            target: None,
            state: AgentState::Idle,
            shove: Vec3::ZERO,
            shove_seconds: 0.0,
            velocity: Vec3::ZERO,
        }
    }
}

impl Agent {
    /// Sets off for a point. It may be called in every tick.
    pub fn go_to(&mut self, point: Vec3) {
        if self.target.is_some() || self.destination != Some(point) {
            (self.destination, self.target, self.state) = (Some(point), None, AgentState::Moving);
        }
    }

    /// Follows an entity until it is told otherwise, or the entity is gone.
    pub fn chase(&mut self, target: Entity) {
        if self.target != Some(target) {
            (self.destination, self.target, self.state) = (None, Some(target), AgentState::Moving);
        }
    }

    /// Gives up its goal. A shove runs its course.
    pub fn stop(&mut self) {
        (self.destination, self.target, self.state) = (None, None, AgentState::Idle);
    }

    /// Slides it over the ground at this velocity for a while, in place of any earlier shove.
    ///
    /// Walls and drops stop it. It does not walk or turn meanwhile, and keeps its goal.
    pub fn shove(&mut self, velocity: Vec3, seconds: f32) {
        let is_sound = velocity.is_finite() && seconds.is_finite() && seconds > 0.0;
        (self.shove, self.shove_seconds) =
            if is_sound { (velocity, seconds) } else { (Vec3::ZERO, 0.0) };
    }

    /// Whether a shove is under way.
    pub fn is_shoved(&self) -> bool {
        self.shove_seconds > 0.0
    }

    /// How it is getting on.
    pub fn state(&self) -> AgentState {
        self.state
    }

    /// The point that it is going to.
    pub fn destination(&self) -> Option<Vec3> {
        self.destination
    }

    /// The entity that it chases.
    pub fn target(&self) -> Option<Entity> {
        self.target
    }

    /// How fast it walked or was shoved in the last tick. Making room for others does not count.
    pub fn velocity(&self) -> Vec3 {
        self.velocity
    }

    /// With its measures in the ranges that a file is held to, and the first that was not.
    pub(crate) fn within_ranges(&self) -> (Self, Option<&'static str>) {
        let (mut agent, usual, mut fault) = (self.clone(), Self::default(), None);
        for (name, value, usual, min, max) in [
            ("radius", &mut agent.radius, usual.radius, 0.05, 20.0),
            ("height", &mut agent.height, usual.height, 0.1, 100.0),
            ("step_height", &mut agent.step_height, usual.step_height, 0.0, 100.0),
            ("max_slope", &mut agent.max_slope, usual.max_slope, 0.0, 80.0),
            ("speed", &mut agent.speed, 0.0, 0.0, 1000.0),
            ("arrival", &mut agent.arrival, usual.arrival, 0.0, 1000.0),
            ("turn_speed", &mut agent.turn_speed, 0.0, 0.0, 100_000.0),
        ] {
            if !(min..=max).contains(value) {
                *value = if value.is_nan() { usual } else { value.clamp(min, max) };
                fault = fault.or(Some(name));
            }
        }
        (agent, fault)
    }
}

setters!(Agent {
    with_radius => radius: f32,
    with_height => height: f32,
    with_step_height => step_height: f32,
    with_max_slope => max_slope: f32,
    with_speed => speed: f32,
    with_arrival => arrival: f32,
    with_turn_speed => turn_speed: f32,
});
