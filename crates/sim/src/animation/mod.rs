//! Poses of models over time.

mod drawn;

pub use drawn::{Attached, Posed};
