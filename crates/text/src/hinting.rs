//! Chooses how a font is fitted to the texel grid at one size.

use skrifa::instance::{Location, Size};
use skrifa::outline::{DrawSettings, Engine, HintingInstance, HintingOptions, Target};
use skrifa::{GlyphId, MetadataProvider};

use crate::Font;
use crate::outline::Outline;
use crate::raster::coverage;

/// Outlines that leave less than this share of their ink in doubt lie on the grid.
const SHARP: f32 = 0.05;

pub(crate) enum Hinting {
    /// A pixel font at a size that it was drawn for, which is left alone.
    OnGrid,
    /// The font's own instructions, when they were written for black and white.
    Instructed(HintingInstance),
    /// The autohinter, in both axes.
    Automatic(HintingInstance),
    /// The font cannot be hinted.
    Unhinted,
}

impl Hinting {
    pub fn choose(font: &Font, size: f32, location: &Location) -> Self {
        let outlines = font.file().outline_glyphs();
        let instance = |engine| {
            let options = HintingOptions { engine, target: Target::Mono };
            HintingInstance::new(&outlines, Size::new(size), location, options).ok()
        };
        // Large glyphs have little edge for their area, so sharpness says nothing about them.
        let is_sharp =
            |hinting: &Self, sample: &str| hinting.blur(font, size, location, sample) < SHARP;
        if is_sharp(&Self::OnGrid, "aosS2") {
            return Self::OnGrid;
        }
        // Most instructions today fit only heights, and leave upright stems between texels.
        let instructed = instance(Engine::Interpreter).map(Self::Instructed);
        instructed
            .filter(|hinting| is_sharp(hinting, "HELT"))
            .or_else(|| instance(Engine::Auto(Some(font.autohint_styles()))).map(Self::Automatic))
            .unwrap_or(Self::Unhinted)
    }

    pub fn outline(
        &self,
        font: &Font,
        glyph: GlyphId,
        size: f32,
        location: &Location,
    ) -> Option<Outline> {
        let settings = match self {
            Self::Instructed(hints) | Self::Automatic(hints) => DrawSettings::hinted(hints, false),
            Self::OnGrid | Self::Unhinted => DrawSettings::unhinted(Size::new(size), location),
        };
        Outline::read(font, glyph, settings, size)
    }

    /// How far the sample's texels are from all or nothing, for each texel of its outline's length.
    fn blur(&self, font: &Font, size: f32, location: &Location, sample: &str) -> f32 {
        let characters = font.file().charmap();
        let (mut doubt, mut length) = (0.0, 0.0);
        let glyphs = sample.chars().filter_map(|character| characters.map(character));
        for outline in glyphs.filter_map(|glyph| self.outline(font, glyph, size, location)) {
            doubt +=
                coverage(&outline).cells.iter().map(|cover| cover.min(1.0 - cover)).sum::<f32>();
            let sides = outline.contours.iter().flat_map(|contour| contour.windows(2));
            length += sides.map(|side| side[0].distance(side[1])).sum::<f32>();
        }
        if length > 0.0 { doubt / length } else { f32::INFINITY }
    }
}
