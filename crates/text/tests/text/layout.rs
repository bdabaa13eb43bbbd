//! Advances, wrapping, alignment, direction and carets.

use dotglade_text::{Align, GlyphStyle, TextEngine, TextLayout, TextRequest};
use glam::Vec2;
use ttf_parser::Face;

use crate::page::{built_in, ink, shared};

const FIELD: GlyphStyle = GlyphStyle::Field { reach: 0.0 };

fn plain(text: &str) -> TextRequest<'_> {
    TextRequest { text, ..TextRequest::default() }
}

fn set(request: TextRequest) -> TextLayout {
    TextEngine::default().layout_with_carets(&request)
}

fn lines<'a>(text: &'a str, layout: &TextLayout) -> Vec<&'a str> {
    let lines = layout.carets.chunk_by(|a, b| a.1.y == b.1.y).map(|line| line[0].0);
    let starts: Vec<_> = lines.chain([text.len()]).collect();
    starts.windows(2).map(|pair| &text[pair[0]..pair[1]]).collect()
}

#[test]
fn advances_and_kerning_are_the_fonts_own() {
    let font = built_in();
    let face = Face::parse(&font.bytes, 0).unwrap();
    let pairs = face.tables().kern.unwrap().subtables.into_iter().next().unwrap();
    let text = "AVATAR Today, Wörld";
    let glyphs: Vec<_> = text.chars().map(|letter| face.glyph_index(letter).unwrap()).collect();
    let advances: f32 =
        glyphs.iter().map(|&glyph| f32::from(face.glyph_hor_advance(glyph).unwrap())).sum();
    let kerning: f32 = glyphs
        .windows(2)
        .filter_map(|pair| pairs.glyphs_kerning(pair[0], pair[1]))
        .map(f32::from)
        .sum();
    assert!(kerning < -500.0);
    let request = TextRequest { size: 32.0, style: FIELD, ..plain(text) };
    let width = (advances + kerning) * 32.0 / f32::from(face.units_per_em());
    assert!((set(request).size.x - width).abs() < 0.01);
    assert!(
        (set(TextRequest { letter_spacing: 2.0, ..request }).size.x - width - 36.0).abs() < 0.01
    );
}

#[test]
fn the_built_in_font_draws_like_the_whole_font_that_it_is_cut_from() {
    let whole = [dotglade_text::Font::from_bytes("whole", built_in().bytes).unwrap().into()];
    let letters = ('!'..='~').chain('¡'..='ſ').chain('А'..='я').chain('Ạ'..='ỹ');
    let text: String = letters.chain("i\u{301}E\u{308}j\u{302} office ←★♥✓€…“”".chars()).collect();
    for request in [plain(&text), TextRequest { style: FIELD, ..plain("office ffl") }] {
        let (mut ours, mut theirs) = (TextEngine::default(), TextEngine::default());
        let layout = ours.layout(&request);
        assert!(layout == theirs.layout(&TextRequest { fonts: &whole, ..request }));
        assert!(layout.warnings.is_empty() && ours.atlas().pixels() == theirs.atlas().pixels());
    }
}

#[test]
fn lines_are_the_longest_that_fit() {
    let mut random = fastrand::Rng::with_seed(5);
    let mut engine = TextEngine::default();
    for style in [plain("").style, FIELD].repeat(40) {
        let word = |_| (0..random.usize(1..6)).map(|_| random.alphabetic()).collect::<String>();
        let text = (0..20).map(word).collect::<Vec<_>>().join(" ");
        let max_width = random.f32() * 150.0 + 70.0;
        let request = TextRequest { style, max_width: Some(max_width), ..plain(&text) };
        let layout = engine.layout_with_carets(&request);
        assert!(layout.size.x <= max_width + 0.01);
        assert_eq!(
            layout,
            engine.layout_with_carets(&TextRequest { max_width: Some(layout.size.x), ..request })
        );
        for pair in lines(&text, &layout).windows(2) {
            assert!(pair[0].ends_with(' '));
            let longer = format!("{}{}", pair[0], pair[1].split(' ').next().unwrap());
            assert!(engine.layout(&TextRequest { style, ..plain(&longer) }).size.x > max_width);
        }
    }
}

#[test]
fn a_word_too_wide_is_broken_between_letters() {
    let text = "abe\u{301}";
    assert_eq!(
        lines(text, &set(TextRequest { max_width: Some(0.0), ..plain(text) })),
        ["a", "b", "e\u{301}"]
    );
}

#[test]
fn lines_align_within_the_widest() {
    let start = |align| set(TextRequest { align, ..plain("wide line\nhi") }).carets[10].1.x;
    let spare = set(plain("wide line")).size.x - set(plain("hi")).size.x;
    let starts = [Align::Start, Align::Left, Align::Center, Align::Right].map(start);
    assert_eq!(starts, [0.0, 0.0, (spare / 2.0).round(), spare]);
}

#[test]
fn every_kind_of_line_end_is_one_break() {
    let places = |text| {
        let layout = set(TextRequest { line_height: Some(2.0), ..plain(text) });
        assert_eq!((layout.size.y, layout.warnings.len()), (96.0, 0));
        layout.glyphs.iter().map(|glyph| glyph.min).collect::<Vec<_>>()
    };
    for text in
        ["a\r\n\r\nb\r\n", "a\r\rb\r", "a\u{2028}\u{2029}b\u{85}", "\u{feff}a\n\nb\u{200b}\n"]
    {
        assert_eq!(places(text), places("a\n\nb\n"), "{text:?}");
    }
    let empty = set(plain(""));
    assert_eq!((empty.size, empty.carets), (Vec2::new(0.0, 14.0), vec![(0, Vec2::ZERO)]));
}

#[test]
fn tabs_line_up_and_control_characters_take_no_room() {
    let tabbed = set(plain("\tx\ni\tx\na\tx"));
    let columns: Vec<_> = [0, 2, 4].map(|index| tabbed.glyphs[index].min.x).into();
    assert_eq!(columns, [columns[0]; 3]);
    assert!(columns[0] >= 16.0 && tabbed.warnings.is_empty());
    let bell = set(plain("a\u{7}b"));
    assert_eq!((bell.size, bell.glyphs.len()), (set(plain("ab")).size, 2));
    assert!(matches!(&bell.warnings[..], [warning] if warning.contains("U+0007")));
}

#[test]
fn a_string_is_never_markup() {
    assert_eq!(set(plain("<b>[i]&amp;\\n{x}")).glyphs.len(), 16);
}

#[test]
fn a_missing_glyph_is_a_box_and_is_named_once() {
    for style in [plain("").style, FIELD] {
        let mut engine = TextEngine::default();
        let request = TextRequest { style, size: 24.0, ..plain("a語語") };
        let layout = engine.layout(&request);
        assert!(matches!(&layout.warnings[..], [warning] if warning.contains("'語' (U+8A9E)")));
        let [first, second] = [1, 2].map(|index| ink(engine.atlas(), &layout.glyphs[index]));
        assert!(first.len() > 30 && first.iter().all(|cell| cell.x < second[0].x));
        assert!(engine.layout(&request).warnings.is_empty());
    }
}

#[test]
fn right_to_left_text_is_reordered_around_its_numbers() {
    // Direction belongs to the characters, so it holds even where they are drawn as boxes.
    let layout = set(plain("אב 12 ג\nlong latin line"));
    assert!(layout.is_right_to_left);
    let offsets: Vec<_> = layout.glyphs[..7].iter().map(|glyph| glyph.text_offset).collect();
    assert_eq!(offsets, [8, 5, 6, 2, 0, 11, 12]);
    assert_eq!(layout.carets[0].1.x, layout.size.x);
    assert_eq!(layout.carets.iter().find(|caret| caret.0 == 11).unwrap().1.x, 0.0);
}

#[test]
fn carets_stand_between_graphemes_and_inside_ligatures() {
    let layout = set(TextRequest { style: FIELD, ..plain("fie\u{301} ") });
    assert_eq!(layout.glyphs.len(), 2);
    assert_eq!(layout.carets.iter().map(|caret| caret.0).collect::<Vec<_>>(), [0, 1, 2, 5, 6]);
    assert!(layout.carets.is_sorted_by(|a, b| a.1.x < b.1.x));
    assert_eq!(layout.carets[4].1.x, layout.size.x);
}

#[test]
fn fallbacks_fill_in_and_japanese_wraps_without_spaces() {
    let (Some(latin), Some(japanese), Some(arabic)) =
        (shared("silk"), shared("dot"), shared("amiri"))
    else {
        return;
    };
    let fonts = [latin.fonts, japanese.fonts, arabic.fonts].concat();
    assert_eq!(set(TextRequest { fonts: &fonts, ..plain("Hi 世界 مرحبا ỹ✗") }).warnings, [""; 0]);
    let text = "世界の冒険。書を選ぶ";
    let layout =
        set(TextRequest { fonts: &fonts, size: 16.0, max_width: Some(80.0), ..plain(text) });
    assert_eq!(lines(text, &layout), ["世界の冒", "険。書を選", "ぶ"]);
}
