//! Distance fields.

use dotglade_text::{GlyphStyle, TextEngine, TextRequest};
use glam::{IVec2, Vec2};
use ttf_parser::{Face, Tag};

use crate::page::{Sample, cells, median, sample, samples, shared};
use crate::truth::{Truth, baseline};

fn request<'a>(font: &'a Sample, text: &'a str, size: f32, reach: f32) -> TextRequest<'a> {
    TextRequest {
        text,
        fonts: &font.fonts,
        size,
        style: GlyphStyle::Field { reach },
        ..TextRequest::default()
    }
}

/// Every cell that differs from the rasteriser's must be within `slack` cells of its edge.
fn assert_filled_like(face: &Face, request: &TextRequest, slack: f32) {
    let mut engine = TextEngine::default();
    let glyph = engine.layout(request).glyphs[0];
    let truth = Truth::new(face, request.text.chars().next().unwrap(), request.size);
    let is_filled = truth.fill(Vec2::Y * baseline(face, request.size));
    let mut filled = 0;
    for cell in cells(glyph.min, glyph.max) {
        let ours = median(sample(engine.atlas(), &glyph, cell.as_vec2() + 0.5)) >= 0.5;
        let mut near = cells(Vec2::splat(-3.0), Vec2::splat(4.0))
            .filter(|step| step.as_vec2().length() <= slack);
        assert!(near.any(|step| is_filled(cell + step) == ours), "{request:?} at {cell}");
        filled += u32::from(ours);
    }
    assert!(filled > 20, "{request:?}");
}

#[test]
fn large_glyphs_match_a_rasteriser() {
    for font in samples() {
        let face = Face::parse(&font.bytes, 0).unwrap();
        for letter in "Bg4AKQRXabek#&@".split_inclusive(|_| true) {
            assert_filled_like(&face, &request(&font, letter, 160.0, 0.0), 1.5);
        }
        for (size, reach) in [(60.0, 0.0), (60.0, 60.0), (160.0, 30.0), (400.0, 0.0)] {
            assert_filled_like(&face, &request(&font, "g", size, reach), 1.5);
        }
    }
}

#[test]
fn a_weight_moves_a_variable_font_from_its_default() {
    let Some(font) = shared("nunito") else { return };
    let mut face = Face::parse(&font.bytes, 0).unwrap();
    face.set_variation(Tag::from_bytes(b"wght"), 900.0).unwrap();
    for letter in ["B", "4", "#", "k"] {
        let heavy = TextRequest { weight: Some(900.0), ..request(&font, letter, 160.0, 0.0) };
        assert_filled_like(&face, &heavy, 1.5);
    }
}

#[test]
fn alpha_is_the_true_distance_as_far_as_the_reach() {
    for font in samples() {
        let face = Face::parse(&font.bytes, 0).unwrap();
        for (letter, reach) in [("4", 3.0), ("&", 10.0), ("k", 48.0)] {
            let mut engine = TextEngine::default();
            let layout = engine.layout(&request(&font, letter, 48.0, reach));
            assert_eq!(layout.warnings, [""; 0]);
            let (glyph, origin) = (layout.glyphs[0], Vec2::Y * baseline(&face, 48.0));
            let truth = Truth::new(&face, letter.chars().next().unwrap(), 48.0);
            let is_filled = truth.fill(Vec2::ZERO);
            // At this size an atlas pixel is a unit, so these are the pixels' own values.
            for cell in cells(glyph.min - origin - 2.0, glyph.max - origin + 2.0) {
                let point = cell.as_vec2() + 0.5;
                let distance = truth.distance(point);
                if distance <= reach && distance > 0.75 && !is_filled(cell) {
                    assert!(
                        (point + origin).cmpgt(glyph.min).all()
                            && (point + origin).cmplt(glyph.max).all()
                    );
                    let ours = (0.5 - sample(engine.atlas(), &glyph, point + origin).w)
                        * glyph.field_range;
                    let slack = 0.08 + glyph.field_range / 510.0;
                    assert!(
                        (ours - distance).abs() < slack,
                        "{} {letter} {cell}: {ours} {distance}",
                        font.name
                    );
                }
            }
        }
    }
}

#[test]
fn edges_buried_in_overlaps_leave_no_seam() {
    let Some(font) = shared("nunito") else { return };
    let mut face = Face::parse(&font.bytes, 0).unwrap();
    face.set_variation(Tag::from_bytes(b"wght"), 900.0).unwrap();
    for letter in ["#", "4", "X", "A"] {
        let mut engine = TextEngine::default();
        let glyph = engine
            .layout(&TextRequest { weight: Some(900.0), ..request(&font, letter, 96.0, 0.0) })
            .glyphs[0];
        let origin = Vec2::Y * baseline(&face, 96.0);
        let is_filled = Truth::new(&face, letter.chars().next().unwrap(), 96.0).covers(origin, 254);
        let is_deep = |cell: &IVec2| {
            cells(Vec2::splat(-3.0), Vec2::splat(4.0)).all(|step| is_filled(*cell + step))
        };
        let deep: Vec<_> = cells(glyph.min, glyph.max).filter(is_deep).collect();
        assert!(deep.len() > 100);
        for cell in deep {
            let value = sample(engine.atlas(), &glyph, cell.as_vec2() + 0.5);
            let depth = |value: f32| (value - 0.5) * glyph.field_range;
            // The median mitres corners, so past a counter's sharp tip it is solid but less deep.
            assert!(depth(value.w) > 2.5 && depth(median(value)) > 1.0, "{letter} {cell}");
        }
    }
}

#[test]
fn a_reach_past_the_size_is_clamped_with_one_warning() {
    let (font, mut engine) = (crate::page::built_in(), TextEngine::default());
    let clamped = engine.layout(&request(&font, "o", 20.0, 500.0));
    assert!(matches!(&clamped.warnings[..], [warning] if warning.contains("clamped")));
    assert_eq!(clamped.glyphs, engine.layout(&request(&font, "o", 20.0, 20.0)).glyphs);
    assert!(engine.layout(&request(&font, "o", 20.0, 600.0)).warnings.is_empty());
}
