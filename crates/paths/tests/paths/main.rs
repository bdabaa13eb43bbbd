//! Tests of walkable ground, ways and agents, on real colliders.

mod agents;
mod crowds;
mod ground;
mod rig;
mod ways;
