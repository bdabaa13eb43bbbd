//! Tests of the outdoors, with no device.

mod particles;
mod rig;
mod terrain_edits;
mod terrain_shape;
mod time_of_day;
