//! Direction, fallback fonts and shaping, through parley's engine.
//!
//! Parley's own layout breaks lines by unhinted advances, which pixel text does not keep.

use std::sync::Arc;

use fontique::Synthesis;
use glam::Vec2;
use parlance::{FontFeature, FontVariation, Tag};
use parley_engine::itemize::{Item, Segment};
use parley_engine::shape::{CharCluster, Coverage};
use parley_engine::{
    Analysis, AnalysisDataSources, AnalysisOptions, Analyzer, FontInstanceRef, FontSelector,
    ShapeOptions, ShapedText,
};
use skrifa::MetadataProvider;
use skrifa::charmap::Charmap;

use crate::paragraph::{Cluster, Glyph, Kind, Paragraph};
use crate::warnings::Warnings;
use crate::{Font, TextRequest};

/// Ligatures would undo letter spacing, and are blots at a few texels.
const NO_LIGATURES: [FontFeature; 2] =
    [FontFeature::new(Tag::new(b"liga"), 0), FontFeature::new(Tag::new(b"clig"), 0)];
const CURSIVE_SCRIPTS: [&[u8; 4]; 7] =
    [b"Arab", b"Syrc", b"Mong", b"Nkoo", b"Mand", b"Phag", b"Rohg"];
const SQUARE_SCRIPTS: [&[u8; 4]; 5] = [b"Hani", b"Hira", b"Kana", b"Hang", b"Bopo"];
const SPACES_PER_TAB: f32 = 4.0;

/// The fonts of a request and then the built-in one.
pub(crate) struct FontStack<'a> {
    pub fonts: Vec<&'a Arc<Font>>,
    /// Read when a font is first tried.
    characters: Vec<Option<Charmap<'a>>>,
    synthesis: Synthesis,
}

impl<'a> FontStack<'a> {
    pub fn new(chosen: &'a [Arc<Font>]) -> Self {
        let fonts: Vec<_> = chosen.iter().chain([Font::built_in()]).collect();
        Self { characters: vec![None; fonts.len()], fonts, synthesis: Synthesis::default() }
    }

    fn characters(&mut self, index: usize) -> &Charmap<'a> {
        let font = self.fonts[index];
        self.characters[index].get_or_insert_with(|| font.file().charmap())
    }

    fn has(&mut self, index: usize, character: char) -> bool {
        self.characters(index).map(character).is_some_and(|glyph| glyph.to_u32() != 0)
    }

    /// How far apart tab stops are.
    pub fn tab_width(&mut self, request: &TextRequest) -> f32 {
        let (font, space) = (self.fonts[0], self.characters(0).map(' '));
        let location = font.location(request.weight);
        let metrics =
            font.file().glyph_metrics(skrifa::instance::Size::new(request.size), &location);
        let space = space.and_then(|glyph| metrics.advance_width(glyph)).unwrap_or_default();
        request.snap(space.max(request.size / 8.0)).max(1.0) * SPACES_PER_TAB
    }
}

impl FontSelector for &mut FontStack<'_> {
    fn select_font(
        &mut self,
        _: &Segment,
        _: &ShapeOptions,
        cluster: &mut CharCluster,
    ) -> Option<FontInstanceRef<'_>> {
        // What no font has goes to the built-in one, whose missing glyph is as wide as our box.
        let mut best = (self.fonts.len() - 1, Coverage::NONE);
        for index in 0..self.fonts.len() {
            let characters = self.characters(index);
            let coverage = cluster.calculate_coverage(|character| {
                characters.map(character).is_some_and(|glyph| glyph.to_u32() != 0)
            });
            if coverage > best.1 {
                best = (index, coverage);
            }
            if coverage.is_complete() {
                break;
            }
        }
        Some(FontInstanceRef {
            data: &self.fonts[best.0].data,
            index: 0,
            synthesis: &self.synthesis,
        })
    }
}

#[derive(Default)]
pub(crate) struct Shaper {
    analyzer: Analyzer,
    analysis: Analysis,
    shaper: parley_engine::Shaper,
    shaped: ShapedText,
    /// A zero for each character: the whole text has one style.
    styles: Vec<u16>,
}

impl Shaper {
    /// Shapes `text`, which has no line break and begins at `offset` in the request's.
    pub fn shape(
        &mut self,
        (offset, text): (usize, &str),
        request: &TextRequest,
        stack: &mut FontStack,
        paragraph: &mut Paragraph,
        warnings: &mut Warnings,
    ) {
        paragraph.clusters.clear();
        paragraph.glyphs.clear();
        paragraph.stops.clear();
        paragraph.is_right_to_left = false;
        if text.is_empty() {
            return;
        }
        self.run_parley(text, request, stack);
        paragraph.is_right_to_left = self.analysis.paragraph_level().is_rtl();
        for (index, run) in self.shaped.runs().iter().enumerate() {
            let slice = self.shaped.run_slice(index as u32);
            let font_id = self.shaped.fonts()[run.font_index].font.data.id();
            let font = stack.fonts.iter().position(|font| font.id() == font_id).unwrap_or_default();
            for atom in slice.atoms_start() {
                let letters = &text[slice.text_byte_range(atom.char_range())];
                let first = letters.chars().next().unwrap_or_default();
                let kind = kind_of(first, &run.script.to_bytes());
                let (first_stop, first_glyph) = (paragraph.stops.len(), paragraph.glyphs.len());
                let starts = atom.characters().iter().enumerate();
                let starts = starts.filter(|(index, letter)| *index == 0 || letter.grapheme_start);
                paragraph
                    .stops
                    .extend(starts.map(|(_, letter)| offset + letter.text_byte_start as usize));

                let mut width = 0.0;
                let parts = atom.shaped_clusters_range();
                for step in 0..parts.len() as u32 {
                    let part = if run.bidi_level.is_rtl() {
                        parts.end - 1 - step
                    } else {
                        parts.start + step
                    };
                    for glyph in slice.shaped_cluster_glyphs(part) {
                        if glyph.id == 0 && !first.is_whitespace() {
                            let lacking =
                                letters.chars().filter(|&letter| !stack.has(font, letter));
                            lacking.take(1).for_each(|letter| warnings.missing(letter));
                        }
                        if !first.is_control() && (glyph.id != 0 || !first.is_whitespace()) {
                            let origin = Vec2::new(width + glyph.x, glyph.y);
                            paragraph.glyphs.push(Glyph {
                                id: glyph.id,
                                origin,
                                is_mark: glyph.advance == 0.0,
                            });
                        }
                        width += if first.is_control() { 0.0 } else { glyph.advance };
                    }
                }
                let is_ignorable =
                    atom.characters().iter().all(|letter| letter.flags.is_default_ignorable());
                paragraph.clusters.push(Cluster {
                    stops: first_stop..paragraph.stops.len(),
                    glyphs: first_glyph..paragraph.glyphs.len(),
                    font,
                    kind: if is_ignorable { Kind::Invisible } else { kind },
                    width,
                    gap: 0.0,
                    level: run.bidi_level.to_u8(),
                    may_start_line: atom.is_soft_wrap_opportunity_before(),
                });
            }
        }
    }

    fn run_parley(&mut self, text: &str, request: &TextRequest, stack: &mut FontStack) {
        let sources = AnalysisDataSources::default();
        self.analyzer.analyze(text, &AnalysisOptions::default(), &mut self.analysis, &sources);
        self.styles.resize(self.analysis.char_info().len(), 0);
        let weight = request.weight.map(|weight| FontVariation::new(Tag::new(b"wght"), weight));
        let has_ligatures = !request.is_pixel() && request.letter_spacing == 0.0;
        let options = ShapeOptions {
            font_size: request.size,
            point_size: request.size,
            language: None,
            features: if has_ligatures { &[] } else { &NO_LIGATURES },
            variations: weight.as_slice(),
        };
        let items = [Item { char_end: self.styles.len() as u32, options }];
        self.shaper.shape_text(
            text,
            &self.analysis,
            &self.styles,
            items,
            stack,
            false,
            &mut self.shaped,
        );
    }
}

fn kind_of(first: char, script: &[u8; 4]) -> Kind {
    match first {
        '\t' => Kind::Tab,
        _ if first.is_control() => Kind::Invisible,
        _ if first.is_whitespace() => Kind::Space,
        _ if first.is_ascii_digit() || SQUARE_SCRIPTS.contains(&script) => Kind::Tabular,
        _ if CURSIVE_SCRIPTS.contains(&script) => Kind::Cursive,
        _ => Kind::Letter,
    }
}
