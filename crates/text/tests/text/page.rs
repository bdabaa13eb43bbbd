//! Draws layouts on the CPU as the renderer does, and finds fonts to draw.

use std::path::Path;
use std::sync::Arc;

use dotglade_text::{Font, GlyphAtlas, PlacedGlyph, TextLayout};
use glam::{IVec2, Vec2, Vec4, Vec4Swizzles};

pub struct Sample {
    pub name: &'static str,
    pub bytes: Vec<u8>,
    /// Empty for the built-in font.
    pub fonts: Vec<Arc<Font>>,
}

const SHARED: [&str; 6] = [
    "atkinson-hyperlegible/AtkinsonHyperlegible-Regular.ttf",
    "nunito/Nunito[wght].ttf",
    "eb-garamond/EBGaramond12-Regular.otf",
    "amiri/Amiri-Regular.ttf",
    "silkscreen/Silkscreen-Regular.ttf",
    "dotgothic16/DotGothic16-Regular.ttf",
];

/// The built-in font, with the bytes of the whole font that it is cut from.
pub fn built_in() -> Sample {
    Sample { name: "built-in", bytes: dejavu::sans::regular().to_vec(), fonts: Vec::new() }
}

pub fn shared(folder: &str) -> Option<Sample> {
    let name = SHARED.into_iter().find(|name| name.starts_with(folder)).unwrap();
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data/fonts").join(name);
    let Ok(bytes) = std::fs::read(path) else {
        println!("skipped: {name} is not here");
        return None;
    };
    let fonts = vec![Arc::new(Font::from_bytes(name, bytes.clone()).unwrap())];
    Some(Sample { name, bytes, fonts })
}

pub fn samples() -> Vec<Sample> {
    [built_in()].into_iter().chain(SHARED.into_iter().filter_map(shared)).collect()
}

pub fn cells(min: Vec2, max: Vec2) -> impl Iterator<Item = IVec2> {
    let (min, max) = (min.round().as_ivec2(), max.round().as_ivec2());
    (min.y..max.y).flat_map(move |y| (min.x..max.x).map(move |x| IVec2::new(x, y)))
}

/// The atlas, filtered, under a point of the glyph's quad.
pub fn sample(atlas: &GlyphAtlas, glyph: &PlacedGlyph, point: Vec2) -> Vec4 {
    let scale = (glyph.source.zw() - glyph.source.xy()) / (glyph.max - glyph.min);
    let at = glyph.source.xy() + (point - glyph.min) * scale - 0.5;
    let pixel = |x: u32, y: u32| {
        let index = (at.y as u32 + y) * atlas.size().x + at.x as u32 + x;
        Vec4::from(atlas.pixels()[index as usize].map(f32::from)) / 255.0
    };
    let row = |y| pixel(0, y).lerp(pixel(1, y), at.x.fract());
    row(0).lerp(row(1), at.y.fract())
}

pub fn median(value: Vec4) -> f32 {
    value.x.min(value.y).max(value.x.max(value.y).min(value.z))
}

/// The cells that a glyph of either style fills.
pub fn ink(atlas: &GlyphAtlas, glyph: &PlacedGlyph) -> Vec<IVec2> {
    let is_inked = |cell: &IVec2| median(sample(atlas, glyph, cell.as_vec2() + 0.5)) >= 0.5;
    cells(glyph.min, glyph.max).filter(is_inked).collect()
}

pub fn all_ink(atlas: &GlyphAtlas, layout: &TextLayout) -> Vec<IVec2> {
    layout.glyphs.iter().flat_map(|glyph| ink(atlas, glyph)).collect()
}
