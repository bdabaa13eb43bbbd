//! What is asked of the engine, and what it answers.

use std::sync::Arc;

use glam::{Vec2, Vec4};

use crate::Font;
use crate::warnings::Warnings;

/// How glyphs are made.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GlyphStyle {
    /// Hinted at the size, rounded to whole texels, and then all or nothing.
    Pixel {
        /// How much of a texel the glyph must cover, from 0 to 1. Lower is bolder. Thin strokes and
        /// dots are kept at any threshold.
        threshold: f32,
    },
    /// A multi-channel distance field, with the true distance in alpha.
    Field {
        /// How far past the glyph, in the request's units, outlines and glows need true distances.
        /// At most the text's size.
        reach: f32,
    },
}

/// Where shorter lines stand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Align {
    /// On the left, or on the right in a right-to-left paragraph.
    #[default]
    Start,
    /// On the left.
    Left,
    /// In the middle.
    Center,
    /// On the right.
    Right,
}

/// A string and how to set it. The default is the built-in font as pixels at size 12.
#[derive(Clone, Copy, Debug)]
pub struct TextRequest<'a> {
    /// Never read as markup.
    pub text: &'a str,
    /// In order of preference. The built-in font follows them by itself. The first sets the lines.
    pub fonts: &'a [Arc<Font>],
    /// The em.
    pub size: f32,
    /// For variable fonts, which are otherwise at their default instance.
    pub weight: Option<f32>,
    /// How glyphs are made.
    pub style: GlyphStyle,
    /// Longer lines wrap, inside a word if it is wider than this.
    pub max_width: Option<f32>,
    /// Where shorter lines stand.
    pub align: Align,
    /// Times the size. `None` is the font's own.
    pub line_height: Option<f32>,
    /// Added between letters, except in scripts whose letters join.
    pub letter_spacing: f32,
}

impl Default for TextRequest<'_> {
    fn default() -> Self {
        Self {
            text: "",
            fonts: &[],
            size: 12.0,
            weight: None,
            style: GlyphStyle::Pixel { threshold: 0.5 },
            max_width: None,
            align: Align::Start,
            line_height: None,
            letter_spacing: 0.0,
        }
    }
}

impl TextRequest<'_> {
    /// Longer text is cut, with a warning.
    pub const MAX_BYTES: usize = 1 << 18;
    /// The largest size of pixel text. A larger one is clamped, with a warning.
    pub const MAX_PIXEL_SIZE: f32 = 512.0;
    /// The largest size of distance field text. A larger one is clamped, with a warning.
    pub const MAX_FIELD_SIZE: f32 = 16384.0;

    pub(crate) fn is_pixel(&self) -> bool {
        matches!(self.style, GlyphStyle::Pixel { .. })
    }

    /// Rounds a length to whole texels if this is pixel text.
    pub(crate) fn snap(&self, length: f32) -> f32 {
        if self.is_pixel() { length.round() } else { length }
    }

    /// The same request with every number finite and within its limits.
    pub(crate) fn within_limits(mut self, warnings: &mut Warnings) -> Self {
        if self.text.len() > Self::MAX_BYTES {
            warnings.say(format!("a text is longer than {} bytes, and was cut", Self::MAX_BYTES));
            self.text = &self.text[..self.text.floor_char_boundary(Self::MAX_BYTES)];
        }
        let mut limit = |what: &str, value: f32, low: f32, high: f32| {
            if !(low..=high).contains(&value) {
                warnings.say(format!("{what} must be from {low} to {high}, and was clamped"));
            }
            if value.is_nan() { 0.0 } else { value }.clamp(low, high)
        };
        match &mut self.style {
            GlyphStyle::Pixel { threshold } => {
                *threshold = limit("the threshold of pixel text", *threshold, 0.0, 1.0);
                self.size = limit("the size of pixel text", self.size, 0.0, Self::MAX_PIXEL_SIZE);
            }
            GlyphStyle::Field { .. } => {
                self.size = limit("the size of MSDF text", self.size, 0.0, Self::MAX_FIELD_SIZE);
            }
        }
        self.weight =
            self.weight.map(|weight| limit("a font's weight", weight, 1.0, 1000.0).round());
        self.line_height = self.line_height.map(|times| limit("a line height", times, 0.0, 100.0));
        self.letter_spacing = self.snap(limit("letter spacing", self.letter_spacing, -1e4, 1e4));
        self.size = self.snap(self.size);
        if let GlyphStyle::Field { reach } = &mut self.style {
            if *reach > self.size && self.size > 0.0 {
                warnings.say(
                    "an outline, shadow or glow reaches further than its text's size, and was \
                     clamped to that",
                );
            }
            *reach = reach.max(0.0).min(self.size);
        }
        self
    }
}

/// One quad.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlacedGlyph {
    /// Its top left corner, from the text's top left. Whole numbers for pixel text.
    pub min: Vec2,
    /// Its bottom right corner.
    pub max: Vec2,
    /// Left, top, right and bottom in atlas pixels.
    pub source: Vec4,
    /// The byte offset of its cluster in the text.
    pub text_offset: usize,
    /// Atlas pixels between the field's 0 and its 1, where 0.5 is the edge and more is inside.
    /// Zero for pixel text.
    pub field_range: f32,
}

/// A text that has been set. It is valid until the engine's epoch changes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TextLayout {
    /// The widest line's width and the height of all lines. Lines are aligned within that width.
    pub size: Vec2,
    /// Line by line, from left to right. Blanks have none.
    pub glyphs: Vec<PlacedGlyph>,
    /// Whether the first paragraph runs from right to left.
    pub is_right_to_left: bool,
    /// Each is said once per engine.
    pub warnings: Vec<String>,
    /// The byte offset of each caret stop and the caret's top, in the order of the text. Empty
    /// unless asked for.
    pub carets: Vec<(usize, Vec2)>,
    /// From one line to the next.
    pub line_height: f32,
}
