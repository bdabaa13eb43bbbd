//! Text against the fonts' own tables and an independent rasteriser.

mod fields;
mod layout;
mod limits;
mod page;
mod pixels;
mod truth;
