use dotglade_sim::{Canvas, Text, TextAlign, TextStyle, UiAlign};

use super::raster::{BLANK, Drawing};
use super::*;

fn written(text: Text) -> Drawing {
    let mut page = Page::new(120.0, 60.0, 1.0);
    page.world.spawn((UiNode::filling(), text));
    page.draw()
}

#[test]
fn text_is_centred_by_default_and_aligns_to_any_side() {
    for style in [TextStyle::Pixel, TextStyle::Msdf] {
        let text = Text::new("HIGH").with_style(style);
        let [left, top, right, bottom] = written(text.clone()).extent();
        assert!((left + right).abs_diff(120) <= 2 && (top + bottom).abs_diff(60) <= 3);
        let first = text.clone().with_align(TextAlign::Start).with_vertical_align(UiAlign::Start);
        let [left, top, ..] = written(first).extent();
        assert!(left <= 2 && top <= 4);
        let last = text.with_align(TextAlign::Right).with_vertical_align(UiAlign::End);
        let [.., right, bottom] = written(last).extent();
        assert!(right >= 118 && bottom >= 55);
    }
}

#[test]
fn pixel_text_has_even_square_pixels_on_a_window_canvas() {
    let small = written(Text::new("Hall"));
    let [left, top, right, _] = small.extent();
    for (unit, side) in [(3.0, 3), (2.5, 2), (1.5, 1)] {
        let mut page = Page::new(200.0, 80.0, unit);
        page.world.spawn((UiNode::default().at(0.3, 0.7), Canvas::WINDOW, Text::new("Hall")));
        for quad in page.quads() {
            assert_eq!(quad.origin, quad.origin.round());
            assert_eq!(quad.across.x, (quad.source.z - quad.source.x) * side as f32);
            assert_eq!(quad.down.y, (quad.source.w - quad.source.y) * side as f32);
        }
        let large = page.draw();
        let [x0, y0, x1, _] = large.extent();
        assert!(((x1 - x0) as f32 / (right - left) as f32 / unit - 1.0).abs() < 0.15);
        if unit == 3.0 {
            assert_eq!(large.inked().count(), 9 * small.inked().count());
            assert!(
                large
                    .inked()
                    .all(|(x, y, _)| small.at(left + (x - x0) / 3, top + (y - y0) / 3) != BLANK)
            );
        }
    }
}

#[test]
fn a_pixel_outline_and_shadow_are_whole_texels_behind_the_faces() {
    let face = written(Text::new("Wig"));
    let is_face = |x: u32, y: u32| x < 120 && y < 60 && face.at(x, y) != BLANK;
    let is_near = |x: u32, y: u32| {
        (0..9).any(|at| is_face((x + at % 3).wrapping_sub(1), (y + at / 3).wrapping_sub(1)))
    };
    let text = Text::new("Wig").with_outline(RED, 1.0).with_shadow(BLUE, Vec2::new(-2.0, -1.0));
    written(text).assert_is(|x, y| match () {
        () if is_face(x, y) => [255; 4],
        () if is_near(x, y) => RED.to_bytes(),
        () if is_near(x + 2, y + 1) => BLUE.to_bytes(),
        () => BLANK,
    });
}

#[test]
fn field_halos_reach_as_far_as_asked_and_lie_behind_every_face() {
    let text = Text::new("HH").with_size(40.0).with_style(TextStyle::Msdf);
    let face = written(text.clone()).extent();
    for (text, reach) in [
        (text.clone().with_outline(RED, 3.0), 3),
        (text.with_outline(RED, 2.0).with_glow(BLUE, 4.0), 6),
    ] {
        let extent = written(text.clone()).extent();
        for (halo, face) in extent.into_iter().zip(face) {
            assert!(halo.abs_diff(face).abs_diff(reach) <= 1, "{extent:?}");
        }
        let mut page = Page::new(120.0, 60.0, 1.0);
        page.world.spawn((UiNode::filling(), text));
        let kinds: Vec<_> = page.quads().iter().map(|quad| quad.kind).collect();
        let (halos, faces) = kinds.split_at(kinds.len() - 2);
        assert!(
            halos.iter().all(|&kind| kind == Quad::FIELD_HALO) && faces == [Quad::FIELD_GLYPH; 2]
        );
    }
}

#[test]
fn an_outline_past_the_fields_range_is_clamped_with_a_complaint() {
    for style in [TextStyle::Msdf, TextStyle::Pixel] {
        let mut page = Page::new(120.0, 60.0, 1.0);
        page.world
            .spawn((UiNode::filling(), Text::new("o").with_style(style).with_outline(RED, 500.0)));
        assert_eq!(page.complaints().len(), 1);
        let drawing = page.draw();
        let [left, top, ..] = drawing.extent();
        assert_eq!(drawing.at(left, top), BLANK, "a round outline, and no filled box");
    }
}

#[test]
fn spans_have_their_colours_and_a_plain_string_is_no_markup() {
    let mut page = Page::new(200.0, 60.0, 1.0);
    let text = Text::new("é")
        .with_color(BLUE)
        .with_span("bc", RED)
        .with_span("", GREEN)
        .with_span("d", None);
    let node = page.world.spawn((UiNode::filling(), text));
    let colors: Vec<_> = page.quads().iter().map(|quad| quad.color).collect();
    assert_eq!(colors, [BLUE, RED, RED, BLUE].map(Color::to_bytes));
    *page.edit(node) = Text::new("[b]<i>{x}");
    assert_eq!(page.quads().len(), 9);
}

#[test]
fn a_reveal_shows_whole_graphemes_in_their_final_places() {
    let mut page = Page::new(40.0, 60.0, 1.0);
    let node = page.world.spawn((UiNode::filling(), Text::new("ax\u{301}b mmm").with_wrap(true)));
    let whole = page.quads();
    assert_eq!(whole.len(), 7);
    *page.edit(node) = page.edit::<Text>(node).clone().typed(10.0);
    for glyphs in [0, 1, 3, 4, 4, 5, 6, 7] {
        assert_eq!(page.update(), UiCounters::default());
        assert_eq!(page.quads(), whole[..glyphs]);
        page.ui.animate(&mut page.world, 0.101);
    }
    assert_eq!(page.edit::<Text>(node).reveal, None);
}

#[test]
fn a_node_clips_its_own_text() {
    let mut page = Page::new(120.0, 60.0, 1.0);
    page.world.spawn((UiNode::new(20.0, 4.0).with_clip(true), Text::new("MMMMMMMMM")));
    let whole = written(Text::new("MMMMMMMMM"));
    let is_inside = |x, y| (50..70).contains(&x) && (28..32).contains(&y);
    page.draw().assert_is(|x, y| if is_inside(x, y) { whole.at(x, y) } else { BLANK });
}

#[test]
fn a_missing_glyph_is_reported_once() {
    let mut page = Page::new(120.0, 60.0, 1.0);
    let node = page.world.spawn((UiNode::filling(), Text::new("a\u{65e5}")));
    assert_eq!(page.complaints().len(), 1);
    page.edit::<Text>(node).text.push('\u{65e5}');
    assert_eq!(page.complaints(), [""; 0]);
}

#[test]
fn a_font_takes_over_when_its_file_is_mended() {
    let files = MemorySource::new();
    files.insert("face.ttf", "not a font");
    let mut page = Page { assets: Assets::new(files.clone()), ..Page::new(120.0, 60.0, 1.0) };
    page.world.spawn((UiNode::filling(), Text::new("iiiiii").with_font("face.ttf")));
    assert!(page.draw() == written(Text::new("iiiiii")));
    assert!(page.assets.take_problems().to_string().contains("face.ttf"));
    files.insert("face.ttf", dejavu::sans_mono::regular());
    page.assets.reload_changed();
    let [left, _, right, _] = page.draw().extent();
    assert!(right - left > 36, "six letters of a monospaced font");
}

#[test]
fn carets_stand_around_the_glyphs() {
    let mut page = Page::new(240.0, 120.0, 2.0);
    let node = page.world.spawn((UiNode::filling(), Canvas::WINDOW, Text::new("HéH")));
    let [left, _, right, _] = page.draw().extent().map(|edge| edge as f32 / 2.0);
    let carets = page.ui.carets(&page.world, node);
    assert_eq!(carets.iter().map(|caret| caret.0).collect::<Vec<_>>(), [0, 1, 3, 4]);
    assert!((carets[0].1.x - left).abs() <= 2.0 && (carets[3].1.x - right).abs() <= 2.0);
}

#[test]
fn text_survives_the_emptying_of_a_full_atlas() {
    let mut page = Page::new(120.0, 60.0, 1.0);
    page.world.spawn((UiNode::filling(), Text::new("Stay")));
    let before = page.draw();
    let hog = page.world.spawn((UiNode::default().at(1e5, 0.0), Text::new("MWOQ@%")));
    let is_emptied = (0..2000).any(|step| {
        page.edit::<Text>(hog).size = 250.0 - step as f32 * 0.1;
        page.update().texts_shaped > 1
    });
    assert!(is_emptied);
    assert!(page.draw() == before);
}
