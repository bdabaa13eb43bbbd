//! Text and its effects.

use std::borrow::Cow;

use dotglade_assets::{AssetPath, Color};
use dotglade_ecs::{Component, Field};
use glam::Vec2;

use super::UiAlign;
use crate::components::setters;

/// Text in the entity's `UiNode`. It is shown as it is: nothing in it is markup.
#[derive(Component, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Text {
    /// What it says.
    pub text: String,
    /// More text that follows it, each piece in its own colour.
    pub spans: Vec<TextSpan>,
    /// A TTF or OTF file. Without one, the built-in font is used.
    #[field(asset = "font")]
    pub font: Option<AssetPath>,
    /// Fonts for the characters that `font` lacks, in order. The built-in font comes last.
    #[field(asset = "font", max_len = 32)]
    pub fallbacks: Vec<AssetPath>,
    /// The em, in UI units.
    #[field(above = 0.0)]
    pub size: f32,
    /// The colour of `text`, and of spans that have none.
    pub color: Color,
    /// How the glyphs are made.
    pub style: TextStyle,
    /// A variable font's weight: 400 is regular and 700 is bold. Without it, the font's default.
    #[field(min = 1.0, max = 1000.0)]
    pub weight: Option<f32>,
    /// In the pixel style, how much of a texel a glyph must cover. Lower is bolder.
    #[field(min = 0.0, max = 1.0)]
    pub threshold: f32,
    /// Where the lines stand between the node's left and right.
    pub align: TextAlign,
    /// Where the text stands between the node's top and bottom.
    pub vertical_align: UiAlign,
    /// Whether lines break at the node's width.
    pub wrap: bool,
    /// From one line to the next, as a multiple of `size`. Without it, the font's own.
    #[field(above = 0.0)]
    pub line_height: Option<f32>,
    /// Added between letters, in UI units.
    pub letter_spacing: f32,
    /// A border around the glyphs.
    pub outline: Option<TextOutline>,
    /// A copy behind the glyphs.
    pub shadow: Option<TextShadow>,
    /// A haze around the glyphs.
    pub glow: Option<TextGlow>,
    /// How many characters show. Without it, all do.
    #[field(min = 0.0)]
    pub reveal: Option<f32>,
    /// Characters a second by which `reveal` rises. When all show, `reveal` is taken away.
    #[field(min = 0.0)]
    pub reveal_speed: f32,
}

impl Text {
    /// White text in the built-in font.
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    /// Sets [`font`](Self::font), which is relative to the game's assets.
    #[must_use]
    pub fn with_font(self, path: impl Into<AssetPath>) -> Self {
        Self { font: Some(path.into()), ..self }
    }

    /// Adds to [`fallbacks`](Self::fallbacks).
    #[must_use]
    pub fn with_fallback(mut self, path: impl Into<AssetPath>) -> Self {
        self.fallbacks.push(path.into());
        self
    }

    /// Adds a piece in `color`, or for `None` in the text's own colour.
    #[must_use]
    pub fn with_span(mut self, text: impl Into<String>, color: impl Into<Option<Color>>) -> Self {
        self.spans.push(TextSpan { text: text.into(), color: color.into() });
        self
    }

    /// Sets [`outline`](Self::outline).
    #[must_use]
    pub fn with_outline(self, color: Color, width: f32) -> Self {
        Self { outline: Some(TextOutline { color, width }), ..self }
    }

    /// Sets a hard [`shadow`](Self::shadow).
    #[must_use]
    pub fn with_shadow(self, color: Color, offset: Vec2) -> Self {
        Self { shadow: Some(TextShadow { color, offset, blur: 0.0 }), ..self }
    }

    /// Sets [`glow`](Self::glow).
    #[must_use]
    pub fn with_glow(self, color: Color, radius: f32) -> Self {
        Self { glow: Some(TextGlow { color, radius }), ..self }
    }

    /// Types the text out from its start, at this many characters a second.
    #[must_use]
    pub fn typed(self, per_second: f32) -> Self {
        Self { reveal: Some(0.0), reveal_speed: per_second, ..self }
    }

    /// `text` and the spans as one string.
    pub(super) fn joined(&self) -> Cow<'_, str> {
        if self.spans.is_empty() { self.text.as_str().into() } else { self.pieces().collect() }
    }

    pub(super) fn pieces(&self) -> impl Iterator<Item = &str> {
        std::iter::once(&self.text).chain(self.spans.iter().map(|span| &span.text)).map(|s| &**s)
    }
}

impl Default for Text {
    fn default() -> Self {
        Self {
            text: String::new(),
            spans: Vec::new(),
            font: None,
            fallbacks: Vec::new(),
            size: 12.0,
            color: Color::WHITE,
            style: TextStyle::Pixel,
            weight: None,
            threshold: 0.5,
            align: TextAlign::Center,
            vertical_align: UiAlign::Center,
            wrap: false,
            line_height: None,
            letter_spacing: 0.0,
            outline: None,
            shadow: None,
            glow: None,
            reveal: None,
            reveal_speed: 0.0,
        }
    }
}

setters!(Text {
    with_size => size: f32,
    with_color => color: Color,
    with_style => style: TextStyle,
    with_weight => weight: f32,
    with_threshold => threshold: f32,
    with_align => align: TextAlign,
    with_vertical_align => vertical_align: UiAlign,
    with_wrap => wrap: bool,
    with_line_height => line_height: f32,
    with_letter_spacing => letter_spacing: f32,
    with_reveal => reveal: f32,
});

/// How glyphs are made.
#[derive(Field, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum TextStyle {
    /// Hinted, with each texel either drawn or not.
    #[default]
    Pixel,
    /// From distance fields, which are smooth and sharp at any size.
    Msdf,
}

/// Where lines stand between left and right.
#[derive(Field, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum TextAlign {
    /// At the left, or at the right for text that is read from there.
    Start,
    /// At the left.
    Left,
    /// In the middle.
    #[default]
    Center,
    /// At the right.
    Right,
}

/// A piece of a text.
#[derive(Field, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct TextSpan {
    /// What it says.
    pub text: String,
    /// Its colour. Without one, the text's.
    pub color: Option<Color>,
}

/// A border around glyphs.
#[derive(Field, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TextOutline {
    /// Its colour.
    pub color: Color,
    /// Its width, in UI units.
    #[field(min = 0.0)]
    pub width: f32,
}

impl Default for TextOutline {
    fn default() -> Self {
        Self { color: Color::BLACK, width: 1.0 }
    }
}

/// A copy of the glyphs and their outline, behind them.
#[derive(Field, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TextShadow {
    /// Its colour.
    pub color: Color,
    /// How far right and down it lies, in UI units.
    #[field(uniform)]
    pub offset: Vec2,
    /// In the MSDF style, the width over which its edge fades.
    #[field(min = 0.0)]
    pub blur: f32,
}

impl Default for TextShadow {
    fn default() -> Self {
        Self { color: Color::BLACK, offset: Vec2::ONE, blur: 0.0 }
    }
}

/// A haze around glyphs and their outline.
#[derive(Field, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TextGlow {
    /// Its colour next to the glyphs.
    pub color: Color,
    /// The distance over which it fades, in UI units.
    #[field(min = 0.0)]
    pub radius: f32,
}

impl Default for TextGlow {
    fn default() -> Self {
        Self { color: Color::hex(0xffd9a0), radius: 3.0 }
    }
}
