//! Dotglade's asset sources, handles, importers and diagnostics.

mod color;
mod path;
mod problem;

pub use color::Color;
pub use path::AssetPath;
pub use problem::{Problem, Problems, likely_spelling};
