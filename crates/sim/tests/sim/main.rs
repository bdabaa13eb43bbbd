//! Tests of the simulation.

// The derives name `::dotglade`.
extern crate dotglade_sim as dotglade;

mod animation;
mod debug;
mod playing;
mod scene;
mod transform;
mod tween;
mod ui;
mod widgets;
