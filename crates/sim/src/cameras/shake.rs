//! Jolts of the picture.

use dotglade_ecs::{Component, Entity, World};
use glam::Vec2;

use crate::components::setters;

const JOLTS_PER_SECOND: f32 = 30.0;
/// In radians: the golden angle, so that each jolt goes well away from the last few.
const TURN: f32 = 2.399_963;

/// On a camera: jolts the picture by whole texels, less and less. The `Transform` is not touched.
/// Insert it to start a shake.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shake {
    /// The first jolt, in texels.
    #[field(min = 0.0)]
    pub strength: f32,
    /// How long it lasts.
    #[field(min = 0.0)]
    pub seconds: f32,
    /// How long it has run.
    #[field(min = 0.0)]
    pub time: f32,
}

impl Default for Shake {
    fn default() -> Self {
        Self::new(4.0, 0.3)
    }
}

impl Shake {
    /// Starts at `strength` texels, and dies away over `seconds`.
    pub const fn new(strength: f32, seconds: f32) -> Self {
        Self { strength, seconds, time: 0.0 }
    }

    /// How many texels to the right and up the view is now.
    pub fn offset(&self) -> Vec2 {
        let left = (1.0 - self.time / self.seconds).max(0.0);
        let way = Vec2::from_angle((self.time * JOLTS_PER_SECOND).floor() * TURN);
        Some((way * self.strength * left).round()).filter(|by| by.is_finite()).unwrap_or_default()
    }
}

setters!(Shake { with_strength => strength: f32, with_seconds => seconds: f32 });

pub(super) fn settle(world: &mut World, entity: Entity, seconds: f32) -> Option<()> {
    world.get::<Shake>(entity).filter(|shake| seconds > 0.0 && shake.time < shake.seconds)?;
    world.get_mut::<Shake>(entity)?.time += seconds;
    None
}
