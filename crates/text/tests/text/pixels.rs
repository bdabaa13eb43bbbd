//! Pixel glyphs and their spacing.

use std::collections::HashSet;

use dotglade_text::{GlyphStyle, TextEngine, TextRequest};
use glam::{IVec2, Vec2};
use ttf_parser::Face;

use crate::page::{Sample, all_ink, built_in, cells, ink, samples, shared};
use crate::truth::Truth;

const PANGRAM: &str = "The quick brown fox jumps over a lazy dog, 0123456789!";

fn request<'a>(font: &'a Sample, text: &'a str, size: f32) -> TextRequest<'a> {
    TextRequest { text, fonts: &font.fonts, size, ..TextRequest::default() }
}

fn drawn(request: &TextRequest) -> Vec<IVec2> {
    let mut engine = TextEngine::default();
    let layout = engine.layout(request);
    all_ink(engine.atlas(), &layout)
}

fn around(cell: IVec2) -> impl Iterator<Item = IVec2> {
    cells(Vec2::NEG_ONE, Vec2::splat(2.0)).map(move |step| cell + step)
}

/// How many islands the cells form, joined by sides or corners.
fn islands(cells: Vec<IVec2>) -> usize {
    let mut left: HashSet<_> = cells.into_iter().collect();
    let mut count = 0;
    while let Some(&start) = left.iter().next() {
        let mut shore = vec![start];
        while let Some(cell) = shore.pop() {
            shore.extend(around(cell).filter(|near| left.remove(near)));
        }
        count += 1;
    }
    count
}

fn from_corner(cells: Vec<IVec2>) -> HashSet<IVec2> {
    let corner = cells.iter().copied().reduce(IVec2::min).unwrap();
    cells.into_iter().map(|cell| cell - corner).collect()
}

fn outline_fonts() -> impl Iterator<Item = Sample> {
    samples()
        .into_iter()
        .filter(|font| !font.name.starts_with("silk") && !font.name.starts_with("dot"))
}

#[test]
fn text_is_all_or_nothing_on_whole_texels_and_near_its_designed_width() {
    for font in samples() {
        let mut engine = TextEngine::default();
        let request = request(&font, "Illuminate the hall", 12.0);
        let layout = engine.layout(&request);
        assert!(engine.atlas().pixels().iter().all(|pixel| matches!(pixel[3], 0 | 255)));
        assert!(
            layout
                .glyphs
                .iter()
                .flat_map(|glyph| [glyph.min, glyph.max, layout.size])
                .all(|at| at == at.round())
        );
        let face = Face::parse(&font.bytes, 0).unwrap();
        let advance =
            |letter| f32::from(face.glyph_hor_advance(face.glyph_index(letter).unwrap()).unwrap());
        let designed =
            request.text.chars().map(advance).sum::<f32>() * 12.0 / f32::from(face.units_per_em());
        assert!(
            (layout.size.x / designed - 1.0).abs() < 0.15,
            "{}: {} {designed}",
            font.name,
            layout.size
        );
    }
}

#[test]
fn no_stroke_breaks_and_no_dot_vanishes() {
    let mut faults = Vec::new();
    for font in outline_fonts() {
        for (size, threshold) in [(12.0, 0.5), (16.0, 0.5), (12.0, 0.9)] {
            let mut engine = TextEngine::default();
            let request =
                TextRequest { style: GlyphStyle::Pixel { threshold }, ..request(&font, "", size) };
            let mut islands_of = |text| {
                let layout = engine.layout(&TextRequest { text, ..request });
                islands(all_ink(engine.atlas(), &layout))
            };
            let mut wrong = String::new();
            for (letters, count) in [
                ("abcdefghklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ123456789.,-", 1),
                ("ij:;!?", 2),
            ] {
                wrong.extend(
                    letters.split_inclusive(|_| true).filter(|letter| islands_of(letter) != count),
                );
            }
            if !wrong.is_empty() {
                faults.push(format!("{} at {size}, {threshold}: {wrong}", font.name));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn letters_do_not_run_together() {
    for font in samples() {
        for size in [10.0, 12.0, 16.0] {
            if font.name.starts_with("dot") && size == 16.0 {
                // At its own size it is spaced as it was drawn, and its 4 fills its cell.
                continue;
            }
            let mut engine = TextEngine::default();
            let layout = engine.layout(&request(&font, PANGRAM, size));
            for pair in layout.glyphs.windows(2) {
                let (left, right) = (ink(engine.atlas(), &pair[0]), ink(engine.atlas(), &pair[1]));
                let touches = left.into_iter().flat_map(around).any(|cell| right.contains(&cell));
                assert!(!touches, "{} at {size}: {}", font.name, &PANGRAM[pair[0].text_offset..]);
            }
        }
    }
}

#[test]
fn a_lower_threshold_is_bolder() {
    let font = built_in();
    let area = |threshold| {
        drawn(&TextRequest {
            style: GlyphStyle::Pixel { threshold },
            ..request(&font, PANGRAM, 20.0)
        })
        .len()
    };
    assert!(area(0.2) > area(0.5) && area(0.5) > area(0.8));
}

#[test]
fn counters_in_the_built_in_font_keep_their_width() {
    let (font, mut engine) = (built_in(), TextEngine::default());
    let widths: HashSet<_> = (100..1000)
        .map(|number: u32| engine.layout(&request(&font, &number.to_string(), 12.0)).size.x as u32)
        .collect();
    assert_eq!(widths.len(), 1);
}

#[test]
fn pixel_fonts_come_out_dot_for_dot() {
    for (name, size, letters) in [
        ("silkscreen", 8.0, "ABGKMQRSW0248&?"),
        ("dotgothic16", 16.0, "Bafg49こんにちは世界冒険の書を選"),
    ] {
        let Some(font) = shared(name) else { continue };
        let face = Face::parse(&font.bytes, 0).unwrap();
        for letter in letters.split_inclusive(|_| true) {
            // Ten cells to a dot, read at the middle of each dot from the glyph's own corner.
            let is_filled =
                Truth::new(&face, letter.chars().next().unwrap(), size * 10.0).fill(Vec2::ZERO);
            let filled =
                cells(Vec2::splat(-200.0), Vec2::splat(200.0)).filter(|&cell| is_filled(cell));
            let corner = filled.reduce(IVec2::min).unwrap();
            let dots = cells(Vec2::ZERO, Vec2::splat(20.0))
                .filter(|&dot| is_filled(corner + dot * 10 + 5));
            let dots: HashSet<_> = dots.collect();
            assert!(from_corner(drawn(&request(&font, letter, size))) == dots, "{name} {letter}");
            let doubled = dots.iter().flat_map(|&dot| {
                cells(Vec2::ZERO, Vec2::splat(2.0)).map(move |step| dot * 2 + step)
            });
            assert!(
                from_corner(drawn(&request(&font, letter, size * 2.0))) == doubled.collect(),
                "{name} {letter}"
            );
        }
    }
}

#[test]
fn arabic_letters_stay_joined() {
    let Some(font) = shared("amiri") else { return };
    for size in [12.0, 14.0, 16.0, 24.0] {
        // Words with no dots, whose letters all join.
        for word in ["سلسله", "محمد", "مسلم", "عمل", "طعم", "حصل"] {
            let spaced = TextRequest { letter_spacing: 2.0, ..request(&font, word, size) };
            assert_eq!(islands(drawn(&spaced)), 1, "{word} at {size}");
        }
    }
}
