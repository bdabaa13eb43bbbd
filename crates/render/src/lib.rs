//! Dotglade's renderer.
//!
//! A [`Stage`] keeps what is drawn of a world, with no device. For each frame `plan` decides what
//! to draw, and a [`Renderer`] has `passes` carry that out.

mod debug_view;
mod gpu;
mod passes;
mod plan;
mod program;
mod renderer;
mod stage;
mod stats;
mod viewport;

pub use debug_view::DebugView;
pub use gpu::readback::Picture;
pub use gpu::{Backend, Gpu, GpuError, WindowSurface};
pub use plan::overlay::Line;
pub use program::Program;
pub use renderer::{Output, Overlay, Renderer};
pub use stage::{Hit, Stage};
pub use stats::Stats;
pub use viewport::{MAX_WINDOW_SIDE, Ray, Viewport};
