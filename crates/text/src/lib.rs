//! Turns strings into quads over one glyph atlas, as pixel art or as distance fields.
//!
//! A [`TextEngine`] takes a [`TextRequest`] and gives a [`TextLayout`], whose glyphs point into its
//! [`GlyphAtlas`]. No system font is ever used, so text is the same on every machine.

mod atlas;
mod engine;
mod field;
mod font;
mod hinting;
mod lines;
mod outline;
mod paragraph;
mod pixel_glyph;
mod raster;
mod request;
mod shaping;
mod spacing;
mod strike;
mod warnings;

pub use atlas::GlyphAtlas;
pub use engine::TextEngine;
pub use font::Font;
pub use request::{Align, GlyphStyle, PlacedGlyph, TextLayout, TextRequest};
