//! Dotglade's walkable ground and the agents that cross it.
//!
//! No library is used. landmass and dodgy_2d draw on hash order and a thread's random numbers,
//! which replays cannot have. rerecast leaves walkable ground inside solids and does not join
//! tiles. polyanya and pathfinding search once for each asker, where a crowd must share one search.

// The derives name `::dotglade::__private`, so that a game needs no other dependency.
extern crate self as dotglade;

#[doc(hidden)]
pub mod __private {
    pub use dotglade_ecs::__private::*;
}

mod agent;
mod crowd;
mod ground;
mod paths;
mod search;

pub use agent::{Agent, AgentState};
pub use paths::{Paths, Way};

/// Lets scene files name the `Agent` component.
pub fn register(registry: &mut dotglade_ecs::Registry) {
    registry.register::<Agent>();
}
