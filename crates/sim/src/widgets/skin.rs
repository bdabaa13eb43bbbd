//! What widgets are made of.

use dotglade_assets::{AssetPath, Color};
use dotglade_ecs::Component;
use glam::{Vec2, Vec4};

use super::sheet::{BORDER, DEFAULT_SHEET, Piece, State};
use crate::components::setters;
use crate::ui::{Sprite, Text, TextStyle};

/// The look of the widgets on this entity and its descendants. The nearest one counts.
#[derive(Component, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Skin {
    /// An image of 80 × 192 pixels, laid out as the built-in sheet is. Without one, that is used.
    #[field(asset = "texture")]
    pub sheet: Option<AssetPath>,
    /// The font of labels and of typed text. Without one, the built-in font is used.
    #[field(asset = "font")]
    pub font: Option<AssetPath>,
    /// Fonts for the characters that `font` lacks, in order.
    #[field(asset = "font", max_len = 32)]
    pub fallbacks: Vec<AssetPath>,
    /// The em of that text, in UI units.
    #[field(above = 0.0)]
    pub size: f32,
    /// How its glyphs are made.
    pub style: TextStyle,
    /// Its colour.
    pub color: Color,
    /// Its colour on a widget that is focused or pressed, and the caret's.
    pub focus_color: Color,
    /// Its colour on a disabled widget, and a placeholder's.
    pub dim_color: Color,
    /// The colour of a shadow that lies one unit below it.
    pub shadow: Option<Color>,
}

impl Default for Skin {
    fn default() -> Self {
        Self {
            sheet: None,
            font: None,
            fallbacks: Vec::new(),
            size: 12.0,
            style: TextStyle::Pixel,
            color: Color::hex(0xeeeeff),
            focus_color: Color::hex(0xffe3a0),
            dim_color: Color::hex(0x7573b0),
            shadow: Some(Color::hex(0x211d40)),
        }
    }
}

setters!(Skin {
    with_size => size: f32,
    with_style => style: TextStyle,
    with_color => color: Color,
    with_focus_color => focus_color: Color,
    with_dim_color => dim_color: Color,
    with_shadow => shadow: Option<Color>,
});

impl Skin {
    /// Sets [`sheet`](Self::sheet), which is relative to the game's assets.
    #[must_use]
    pub fn with_sheet(self, path: impl Into<AssetPath>) -> Self {
        Self { sheet: Some(path.into()), ..self }
    }

    /// Sets [`font`](Self::font), which is relative to the game's assets.
    #[must_use]
    pub fn with_font(self, path: impl Into<AssetPath>) -> Self {
        Self { font: Some(path.into()), ..self }
    }

    pub(super) fn sprite(&self, piece: Piece, state: State) -> Sprite {
        let slice = Vec4::splat(if piece.stretches() { BORDER } else { 0.0 });
        let region = Some(piece.region(state));
        let path = Some(self.sheet.as_ref().unwrap_or(&DEFAULT_SHEET).clone());
        Sprite { path, region, slice, ..Sprite::default() }
    }

    pub(super) fn text(&self, text: &str, state: State) -> Text {
        let color = match state {
            State::Normal | State::Hover => self.color,
            State::Pressed | State::Focused => self.focus_color,
            State::Disabled => self.dim_color,
        };
        let (font, fallbacks) = (self.font.clone(), self.fallbacks.clone());
        let text =
            Text { font, fallbacks, size: self.size, style: self.style, color, ..Text::new(text) };
        match self.shadow.filter(|_| state != State::Disabled) {
            Some(shadow) => text.with_shadow(shadow, Vec2::Y),
            None => text,
        }
    }
}
