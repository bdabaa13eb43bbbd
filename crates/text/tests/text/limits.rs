//! The atlas's limit, bad numbers, broken fonts and reloads.

use std::sync::Arc;

use dotglade_assets::{Assets, MemorySource};
use dotglade_text::{Font, GlyphAtlas, GlyphStyle, TextEngine, TextRequest};
use glam::UVec2;

use crate::page::{all_ink, built_in, samples};

const CAPITALS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

fn sized(text: &str, size: f32) -> TextRequest<'_> {
    TextRequest { text, size, ..TextRequest::default() }
}

#[test]
fn glyphs_keep_their_places_as_the_atlas_grows() {
    let mut engine = TextEngine::default();
    assert_eq!(engine.atlas().size(), UVec2::ZERO);
    let first = engine.layout(&sized("Hello", 12.0));
    let (ink, size) = (all_ink(engine.atlas(), &first), engine.atlas().size());
    engine.atlas_mut().take_changed_rows();
    assert_eq!(engine.layout(&sized("Hello", 12.0)), first);
    assert!(engine.atlas_mut().take_changed_rows().is_empty());

    let source = engine.layout(&sized("x", 12.0)).glyphs[0].source;
    assert_eq!(engine.atlas_mut().take_changed_rows(), source.y as u32..source.w as u32);

    engine.layout(&sized(CAPITALS, 200.0));
    assert!(engine.atlas().size().element_product() > size.element_product());
    assert_eq!(engine.atlas_mut().take_changed_rows(), 0..engine.atlas().size().y);
    assert_eq!((engine.epoch(), all_ink(engine.atlas(), &first)), (0, ink));
}

#[test]
fn a_full_atlas_is_emptied_and_loses_nothing() {
    let mut engine = TextEngine::default();
    for size in 300..330 {
        engine.begin_frame();
        let layout = engine.layout(&sized("ABCDEFGH", size as f32));
        assert_eq!((layout.glyphs.len(), layout.warnings.len()), (8, 0));
    }
    assert!(engine.epoch() >= 2 && engine.atlas().size().max_element() <= GlyphAtlas::MAX_SIDE);
}

#[test]
fn text_that_cannot_fit_is_left_out_without_thrashing() {
    let mut engine = TextEngine::default();
    let mut warnings = Vec::new();
    for _ in 0..30 {
        engine.begin_frame();
        let layouts = [500.0, 505.0, 510.0].map(|size| engine.layout(&sized(CAPITALS, size)));
        assert!(
            (20..78).contains(&layouts.iter().map(|layout| layout.glyphs.len()).sum::<usize>())
        );
        warnings.extend(layouts.into_iter().flat_map(|layout| layout.warnings));
    }
    assert_eq!(engine.epoch(), 1);
    assert!(matches!(&warnings[..], [warning] if warning.contains("atlas")));

    (0..120).for_each(|_| engine.begin_frame());
    assert_eq!(engine.layout(&sized(CAPITALS, 400.0)).glyphs.len(), 26);
}

#[test]
fn wild_numbers_and_strings_give_finite_layouts() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut engine = TextEngine::default();
    let letters: Vec<_> =
        "aW1 \t\r\n\0\u{301}\u{200d}\u{202e}\u{2067}\u{2069}\u{ad}\u{fffc}\u{1c}(אم語😀ก"
            .chars()
            .collect();
    for _ in 0..1500 {
        let text: String =
            (0..random.usize(..12)).map(|_| letters[random.usize(..letters.len())]).collect();
        let numbers = [f32::NAN, f32::INFINITY, -3.0, 0.0, 1e-30, 0.6, 1.0, 12.0, 12.0, 1e30];
        let [size, a, b, c, d, e] = [(); 6].map(|()| numbers[random.usize(..numbers.len())]);
        let style = if random.bool() {
            GlyphStyle::Pixel { threshold: a }
        } else {
            GlyphStyle::Field { reach: a }
        };
        engine.begin_frame();
        let layout = engine.layout_with_carets(&TextRequest {
            style,
            weight: Some(b),
            max_width: Some(c),
            line_height: Some(d),
            letter_spacing: e,
            ..sized(&text, size)
        });
        assert!(layout.size.is_finite(), "{text:?}");
        assert!(layout.glyphs.iter().all(|glyph| glyph.min.is_finite() && glyph.max.is_finite()));
        assert!(
            layout.carets.iter().all(|caret| text.is_char_boundary(caret.0) && caret.1.is_finite())
        );
        assert!(layout.carets.is_sorted_by(|a, b| a.0 < b.0), "{text:?}");
    }
}

#[test]
fn too_long_a_text_is_cut_with_a_warning() {
    let text = "aé".repeat(TextRequest::MAX_BYTES);
    let layout =
        TextEngine::default().layout(&TextRequest { max_width: Some(300.0), ..sized(&text, 12.0) });
    assert_eq!(layout.glyphs.len(), TextRequest::MAX_BYTES / 3 * 2 + 1);
    assert!(layout.warnings[0].contains("cut"));
}

#[test]
fn a_file_that_is_no_font_is_a_problem_that_says_why() {
    let cut = built_in().bytes[..50_000].to_vec();
    for (bytes, cause) in
        [(Vec::new(), "not a TrueType"), (b"wOF2....".to_vec(), "WOFF"), (cut, "cut short")]
    {
        let source = MemorySource::new();
        source.insert("title.ttf", bytes);
        let mut assets = Assets::new(source);
        let handle = assets.load::<Font>("title.ttf");
        let problem = assets.error(&handle).unwrap().to_string();
        assert!(problem.contains("title.ttf") && problem.contains(cause), "{problem}");
    }
}

#[test]
fn damaged_fonts_never_panic() {
    let (mut refused, mut drawn) = (0, 0);
    for sample in samples() {
        let face = ttf_parser::RawFace::parse(&sample.bytes, 0).unwrap();
        let tables: Vec<_> =
            face.table_records.into_iter().filter(|table| table.length > 0).collect();
        for seed in 0..60 {
            let mut random = fastrand::Rng::with_seed(seed);
            let mut bytes = sample.bytes.clone();
            for _ in 0..3 {
                // The start of a table holds its counts and offsets, and the first glyphs.
                let table = tables[random.usize(..tables.len())];
                let reach = table.length.min(8 << random.u32(..13));
                for _ in 0..1 + reach / 64 {
                    bytes[(table.offset + random.u32(..reach)) as usize] = random.u8(..);
                }
            }
            if seed % 6 == 0 {
                bytes[random.usize(..12 + 16 * tables.len())] = random.u8(..);
                bytes.truncate(bytes.len() - random.usize(..2) * 1000);
            }
            let Ok(font) = Font::from_bytes("damaged.ttf", bytes) else {
                refused += 1;
                continue;
            };
            let (fonts, mut engine) = ([Arc::new(font)], TextEngine::default());
            let request =
                TextRequest {
                    fonts: &fonts, weight: Some(700.0), ..sized("AB4 fié\tبا語", 12.0)
                };
            drawn += engine.layout_with_carets(&request).glyphs.len();
            engine.layout(&TextRequest {
                text: "B4",
                style: GlyphStyle::Field { reach: 0.0 },
                ..request
            });
        }
    }
    assert!(refused > 0 && drawn > 100);
}
