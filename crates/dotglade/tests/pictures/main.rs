//! Draws small games through the public API, and compares the pictures with independent truth.
//!
//! With `DOTGLADE_PICTURES` set to a folder, every picture that a test draws is saved there.

mod area;
mod rig;
mod scene;
mod screen;
mod tracer;

mod cache;
mod camera;
mod debug_views;
mod extremes;
mod lights;
mod lines;
mod models;
mod nature;
mod nature_air;
mod nature_plants;
mod nature_water;
mod outlines;
mod own_components;
mod picking;
mod post;
mod reload;
mod shaders;
mod shadows;
mod ui;

/// What nearly every test needs.
mod prelude {
    pub use dotglade::assets::{Mesh, ModelAsset};
    pub use dotglade::components::*;
    pub use dotglade::glam::{IVec2, ivec2, vec2, vec3};
    pub use dotglade::prelude::*;
    pub use dotglade::ui::*;
    pub use dotglade::view::Picture;
    pub use fastrand::Rng;

    pub use crate::area::*;
    pub use crate::scene::*;
    pub use crate::screen::*;
    pub use crate::tracer::*;
}
