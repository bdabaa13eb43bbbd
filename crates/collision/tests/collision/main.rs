//! Collision, against geometry and mechanics worked out by hand.

mod bodies;
mod characters;
mod colliders;
mod costs;
mod faults;
mod queries;
mod rig;
mod triggers;
