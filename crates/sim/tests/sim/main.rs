//! Tests of the simulation.

mod transform;
