//! Tests of the simulation.

// The derives name `::dotglade`.
extern crate dotglade_sim as dotglade;

mod scene;
mod transform;
