//! The glyphs of one font at one weight, size and style, made as they are first needed.

use glam::{Vec2, Vec4};
use rustc_hash::FxHashMap;
use skrifa::instance::{Location, Size};
use skrifa::outline::DrawSettings;
use skrifa::raw::TableProvider;
use skrifa::{GlyphId, MetadataProvider};

use crate::atlas::{AtlasFull, GlyphAtlas};
use crate::field::{Field, FieldScale};
use crate::hinting::Hinting;
use crate::outline::Outline;
use crate::pixel_glyph::PixelGlyph;
use crate::warnings::Warnings;
use crate::{Font, GlyphStyle, PlacedGlyph, TextRequest};

/// Thresholds are rounded to this many steps, so that easing one makes few strikes.
const THRESHOLD_STEPS: f32 = 64.0;
/// No glyph is drawn larger than this, which leaves room for its padding in the atlas.
const MAX_GLYPH_SIDE: f32 = 1900.0;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Look {
    Pixel { size: u16, threshold: u8 },
    Field(FieldScale),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct StrikeKey {
    pub font: u64,
    weight: Option<u16>,
    look: Look,
}

impl StrikeKey {
    pub fn new(font: &Font, request: &TextRequest) -> Self {
        let look = match request.style {
            GlyphStyle::Pixel { threshold } => Look::Pixel {
                size: request.size as u16,
                threshold: (threshold * THRESHOLD_STEPS).round().clamp(1.0, THRESHOLD_STEPS - 1.0)
                    as u8,
            },
            GlyphStyle::Field { reach } => Look::Field(FieldScale::new(request.size, reach)),
        };
        let weight = request.weight.filter(|_| font.has_weights).map(|weight| weight as u16);
        Self { font: font.id(), weight, look }
    }
}

/// A glyph in the atlas.
#[derive(Clone, Copy)]
struct Stored {
    /// Its top left corner from its origin, in atlas pixels.
    corner: Vec2,
    source: Vec4,
}

pub(crate) struct Strike {
    look: Look,
    location: Location,
    pub hinting: Hinting,
    pub is_monospaced: bool,
    pixel_glyphs: FxHashMap<u32, PixelGlyph>,
    /// `None` for a blank.
    stored: FxHashMap<u32, Option<Stored>>,
}

impl Strike {
    pub fn new(font: &Font, key: StrikeKey) -> Self {
        let location = font.location(key.weight.map(f32::from));
        Self {
            look: key.look,
            hinting: match key.look {
                Look::Pixel { size, .. } => Hinting::choose(font, size.into(), &location),
                Look::Field(_) => Hinting::Unhinted,
            },
            location,
            is_monospaced: font.file().post().is_ok_and(|post| post.is_fixed_pitch() != 0),
            pixel_glyphs: FxHashMap::default(),
            stored: FxHashMap::default(),
        }
    }

    fn em(&self) -> f32 {
        match self.look {
            Look::Pixel { size, .. } => size.into(),
            Look::Field(scale) => scale.em.into(),
        }
    }

    /// The unhinted outline, or `None` where a box must stand in for it.
    fn design(&self, font: &Font, glyph: u32, warnings: &mut Warnings) -> Option<Outline> {
        if glyph == 0 {
            return None;
        }
        let settings = DrawSettings::unhinted(Size::new(self.em()), &self.location);
        let outline =
            Outline::read(font, GlyphId::new(glyph), settings, self.em()).filter(fits_atlas);
        if outline.is_none() {
            let name = &font.name;
            warnings.say(format!("{name} has glyphs that are broken or too large, drawn as boxes"));
        }
        outline
    }

    /// Makes sure that [`Self::pixel_glyph`] has this glyph. Does nothing for fields.
    pub fn prepare(&mut self, font: &Font, glyph: u32, warnings: &mut Warnings) {
        let Look::Pixel { threshold, .. } = self.look else { return };
        if self.pixel_glyphs.contains_key(&glyph) {
            return;
        }
        let (id, em) = (GlyphId::new(glyph), self.em());
        let design = self.design(font, glyph, warnings);
        let hinted =
            design.as_ref().and_then(|_| self.hinting.outline(font, id, em, &self.location));
        let design = design.unwrap_or_else(|| Outline::hollow_box(em));
        let hinted = hinted.as_ref().filter(|hinted| fits_atlas(hinted)).unwrap_or(&design);
        let metrics = font.file().glyph_metrics(Size::new(em), &self.location);
        let advance = metrics.advance_width(id).unwrap_or_default();
        let made =
            PixelGlyph::new(&design, hinted, advance, em, f32::from(threshold) / THRESHOLD_STEPS);
        self.pixel_glyphs.insert(glyph, made);
    }

    pub fn pixel_glyph(&self, glyph: u32) -> Option<&PixelGlyph> {
        self.pixel_glyphs.get(&glyph)
    }

    /// The glyph's quad about its origin at the given size, or `None` for a blank.
    pub fn quad(
        &mut self,
        font: &Font,
        glyph: u32,
        size: f32,
        atlas: &mut GlyphAtlas,
        warnings: &mut Warnings,
    ) -> Result<Option<PlacedGlyph>, AtlasFull> {
        let stored = match self.stored.get(&glyph) {
            Some(stored) => *stored,
            None => {
                let stored = self.store(font, glyph, atlas, warnings)?;
                self.stored.insert(glyph, stored);
                stored
            }
        };
        let scale = size / self.em();
        Ok(stored.map(|Stored { corner, source }| PlacedGlyph {
            min: corner * scale,
            max: (corner + Vec2::new(source.z - source.x, source.w - source.y)) * scale,
            source,
            text_offset: 0,
            field_range: match self.look {
                Look::Pixel { .. } => 0.0,
                Look::Field(scale) => scale.range(),
            },
        }))
    }

    fn store(
        &self,
        font: &Font,
        glyph: u32,
        atlas: &mut GlyphAtlas,
        warnings: &mut Warnings,
    ) -> Result<Option<Stored>, AtlasFull> {
        if let Look::Field(scale) = self.look {
            let design = self.design(font, glyph, warnings);
            let outline = design.unwrap_or_else(|| Outline::hollow_box(self.em()));
            let Some(field) = Field::around(&outline, scale) else { return Ok(None) };
            let source = atlas.insert(field.size, || field.paint())?;
            return Ok(Some(Stored { corner: field.corner, source }));
        }
        let Some(PixelGlyph { ink, .. }) = self.pixel_glyph(glyph).filter(|made| !made.is_blank())
        else {
            return Ok(None);
        };
        let paint = || ink.cells.iter().map(|&inked| [if inked { 255 } else { 0 }; 4]).collect();
        Ok(Some(Stored {
            corner: ink.corner.as_vec2(),
            source: atlas.insert(ink.size.as_uvec2(), paint)?,
        }))
    }
}

fn fits_atlas(outline: &Outline) -> bool {
    let (min, max) = outline.bounds();
    (max - min).max_element() <= MAX_GLYPH_SIDE
}
