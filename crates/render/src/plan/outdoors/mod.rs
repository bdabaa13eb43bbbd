//! Decides what a frame draws of the outdoors.

mod sprites;
mod water;
mod weather;

use std::ops::Range;

use super::Plan;
use super::lights::LightsInView;
use super::projector::Projector;
use crate::stage::Stage;
pub(crate) use water::{Mirror, WaterJob};
pub(crate) use weather::Weather;

/// Ranges are into the plan's draw calls.
#[derive(Default)]
pub(crate) struct OutdoorsPlan {
    pub tufts: Range<usize>,
    pub leaves: Range<usize>,
    pub outlined_leaves: Range<usize>,
    /// A job for each height at which there is water in view.
    pub waters: Vec<WaterJob>,
    pub has_shafts: bool,
    pub particles: u32,
    /// Tufts, leaves and particles.
    pub sprites: u32,
}

/// Lists whose room is reused.
#[derive(Default)]
pub(super) struct OutdoorsPlanner {
    surfaces: Vec<water::Surface>,
    waders: Vec<usize>,
}

impl OutdoorsPlanner {
    /// What the camera sees must be what the plan's lists last gathered.
    pub fn plan(
        &mut self,
        stage: &mut Stage,
        camera: &Projector,
        lights: &LightsInView,
        plan: &mut Plan,
    ) {
        self.plan_water(stage, camera, plan);
        weather::plan_weather(stage, lights, plan);
        plan.outdoors.sprites = 0;
        sprites::plan_foliage(stage, camera, plan);
        sprites::plan_particles(stage, camera, plan);
    }
}
