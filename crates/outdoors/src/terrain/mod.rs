//! Terraces from a grid of characters.
//!
//! Every cell is one polygon. `outline` bends the edges that cells share into curves, so rounding
//! a corner moves vertices and never changes what meets what. `mesh` fills the polygons, `walls`
//! hangs cliffs from them, and `probe` asks the same polygons for heights.

mod chunks;
mod component;
mod faults;
mod grid;
mod ground;
mod mesh;
mod outline;
mod probe;
mod rows;
mod top;
mod walls;

pub(crate) use chunks::Terraces;
pub use component::{Relief, Terrain};
pub use ground::Ground;
pub use probe::GroundPoint;
pub(crate) use probe::PlacedTerrain;
