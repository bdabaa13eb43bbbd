//! Tests of walkable ground, ways and agents, on real colliders.

mod agents;
mod allocations;
mod crowds;
mod ground;
mod rig;
mod ways;
