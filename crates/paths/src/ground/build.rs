//! The measures of an agent that decide where it can walk.

use crate::Agent;

/// Cells along a tile's side.
pub(crate) const TILE: i32 = 32;

/// An agent's build, rounded so that agents of nearly one size share their ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Build {
    /// A cell's side. It is a power of two, so that cells' edges are exact.
    pub cell: f32,
    /// How far a walkable cell's middle is from a blocked one's at least, in cells, squared.
    pub clearance_squared: i32,
    pub height: f32,
    /// The most that two neighbouring cells may differ in height.
    pub climb: f32,
    /// The least upward part of a walkable surface's normal.
    pub least_upward: f32,
}

impl Build {
    /// `agent` must be within its fields' ranges.
    pub fn of(agent: &Agent) -> Self {
        let mut cell = 0.125;
        while agent.radius < 1.6 * cell {
            cell /= 2.0;
        }
        while agent.radius >= 6.4 * cell {
            cell *= 2.0;
        }
        let rounded = |length: f32| (length * 50.0).round() / 50.0;
        let height = rounded(agent.height);
        // Half a degree more, so that a ramp of just the stated slope is walkable.
        let slope = (agent.max_slope.round() + 0.5).to_radians();
        let clearance = (agent.radius / cell * 4.0).round() / 4.0 + 0.5;
        Self {
            cell,
            clearance_squared: (clearance * clearance).ceil() as i32,
            height,
            climb: (rounded(agent.step_height) + 0.015).max(cell * slope.tan()).min(height * 0.9),
            least_upward: slope.cos(),
        }
    }

    /// How many cells beyond a tile can affect it.
    pub fn border(&self) -> i32 {
        self.clearance_squared.isqrt() + 2
    }

    /// How far the ground may end from a point in a corner. Such a goal is reached from there.
    pub fn by_wall(&self, radius: f32) -> f32 {
        1.5 * radius + 2.0 * self.cell
    }

    pub fn tile_size(&self) -> f32 {
        self.cell * TILE as f32
    }
}
