//! The light of each hour.

mod clock;
mod keys;
mod oklab;

pub(crate) use clock::Daylight;
pub use keys::{DayKey, TimeOfDay};
