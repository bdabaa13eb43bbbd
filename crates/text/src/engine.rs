//! Sets text, and keeps the glyphs that it has made.

use std::sync::{Arc, Weak};

use glam::Vec2;
use rustc_hash::FxHashMap;

use crate::atlas::{AtlasFull, GlyphAtlas};
use crate::lines::{Line, next_line};
use crate::paragraph::{Paragraph, split_paragraphs};
use crate::shaping::{FontStack, Shaper};
use crate::spacing::{add_letter_spacing, snap_to_texels};
use crate::strike::{Strike, StrikeKey};
use crate::warnings::Warnings;
use crate::{Align, Font, TextLayout, TextRequest};

/// Past this many fonts, sizes and weights, all are forgotten and made again as they are needed.
const MAX_STRIKES: usize = 1024;
/// An atlas that fills this soon after it was emptied cannot hold what is on screen.
const FRAMES_TO_REFILL: u32 = 2;
/// How long such an atlas is left as it is.
const FRAMES_TO_REST: u32 = 120;

/// Shapes, wraps and draws text into its [`GlyphAtlas`]. It is cheap until first used.
#[derive(Default)]
pub struct TextEngine {
    atlas: GlyphAtlas,
    epoch: u32,
    frames_until_emptying: u32,
    has_overflowed: bool,
    shaper: Option<Box<Shaper>>,
    strikes: FxHashMap<StrikeKey, Strike>,
    /// Every font that the strikes or the shaper may hold something of.
    fonts: FxHashMap<u64, Weak<Font>>,
    warnings: Warnings,
    paragraph: Paragraph,
}

/// A line whose glyphs and carets are in the layout, and wait to be aligned.
struct SetLine {
    glyphs_end: usize,
    carets_end: usize,
    width: f32,
    is_right_to_left: bool,
}

impl TextEngine {
    /// Call this once a frame, before any layout. A full atlas is emptied at most once in two
    /// frames, so that text that cannot fit is left out instead of being made over and over.
    pub fn begin_frame(&mut self) {
        self.frames_until_emptying = self.frames_until_emptying.saturating_sub(1);
        self.forget_dropped_fonts();
    }

    /// Sets a text, and makes its glyphs in the atlas. This may begin a new [epoch](Self::epoch).
    pub fn layout(&mut self, request: &TextRequest) -> TextLayout {
        self.lay_out(request, false)
    }

    /// The same as [`layout`](Self::layout), with [`TextLayout::carets`].
    pub fn layout_with_carets(&mut self, request: &TextRequest) -> TextLayout {
        self.lay_out(request, true)
    }

    /// The image that glyphs point into.
    pub fn atlas(&self) -> &GlyphAtlas {
        &self.atlas
    }

    /// For taking the atlas's changed rows.
    pub fn atlas_mut(&mut self) -> &mut GlyphAtlas {
        &mut self.atlas
    }

    /// Rises when the atlas was full and has been emptied: every layout made before is void.
    pub fn epoch(&self) -> u32 {
        self.epoch
    }

    fn lay_out(&mut self, request: &TextRequest, with_carets: bool) -> TextLayout {
        let request = request.within_limits(&mut self.warnings);
        let mut stack = FontStack::new(request.fonts);
        self.meet_fonts(&stack, &request);
        let (mut layout, mut room) = self.set(&request, &mut stack, with_carets);
        if room.is_err() && self.frames_until_emptying == 0 {
            self.atlas.clear();
            self.strikes.clear();
            self.epoch += 1;
            (self.frames_until_emptying, self.has_overflowed) = (FRAMES_TO_REFILL, false);
            (layout, room) = self.set(&request, &mut stack, with_carets);
        }
        if room.is_err() && !std::mem::replace(&mut self.has_overflowed, true) {
            self.frames_until_emptying = FRAMES_TO_REST;
            let side = GlyphAtlas::MAX_SIDE;
            self.warnings.say(format!(
                "the text on screen does not fit the {side} x {side} glyph atlas, so some is left \
                 out: use fewer or smaller sizes, or narrower outlines and glows"
            ));
        }
        layout.warnings = self.warnings.take();
        layout
    }

    fn meet_fonts(&mut self, stack: &FontStack, request: &TextRequest) {
        for font in &stack.fonts {
            if !self.fonts.contains_key(&font.id()) {
                self.forget_dropped_fonts();
                self.fonts.insert(font.id(), Arc::downgrade(font));
            }
        }
        if self.strikes.len() > MAX_STRIKES {
            self.strikes.clear();
        }
        if request.weight.is_some() && !stack.fonts.iter().any(|font| font.has_weights) {
            let name = &stack.fonts[0].name;
            self.warnings.say(format!("a weight has no effect on {name}, which has only one"));
        }
    }

    fn forget_dropped_fonts(&mut self) {
        let before = self.fonts.len();
        self.fonts.retain(|_, font| font.strong_count() > 0);
        if self.fonts.len() < before {
            self.strikes.retain(|key, _| self.fonts.contains_key(&key.font));
            // Its caches hold the fonts' bytes.
            self.shaper = None;
        }
    }

    /// Also says whether every glyph found room in the atlas.
    fn set(
        &mut self,
        request: &TextRequest,
        stack: &mut FontStack,
        with_carets: bool,
    ) -> (TextLayout, Result<(), AtlasFull>) {
        let (line_height, baseline) = line_metrics(stack.fonts[0], request);
        let mut layout = TextLayout { line_height, ..TextLayout::default() };
        let mut room = Ok(());
        if request.size == 0.0 {
            return (layout, room);
        }
        layout.glyphs.reserve(request.text.len().min(64));
        let keys: Vec<_> = stack.fonts.iter().map(|font| StrikeKey::new(font, request)).collect();
        let tab_width = if request.text.contains('\t') { stack.tab_width(request) } else { 0.0 };
        let max_width = request.max_width.unwrap_or(f32::INFINITY);
        let (mut lines, mut placed) = (Vec::new(), Vec::new());
        for (offset, text) in split_paragraphs(request.text) {
            self.shape((offset, text), request, stack, &keys);
            let is_right_to_left = self.paragraph.is_right_to_left;
            layout.is_right_to_left |= offset == 0 && is_right_to_left;
            let mut start = 0;
            loop {
                let line = next_line(&mut self.paragraph.clusters, start, max_width, tab_width);
                line.arrange(&self.paragraph, &mut placed);
                let top = lines.len() as f32 * line_height;
                room = self
                    .add_glyphs(&placed, top + baseline, request, stack, &keys, &mut layout)
                    .and(room);
                start = line.clusters.end;
                let is_last = start == self.paragraph.clusters.len();
                if with_carets {
                    let end = is_last.then_some(offset + text.len());
                    add_carets(
                        &self.paragraph,
                        &line,
                        &placed,
                        top,
                        end,
                        request,
                        &mut layout.carets,
                    );
                }
                let (glyphs_end, carets_end) = (layout.glyphs.len(), layout.carets.len());
                lines.push(SetLine { glyphs_end, carets_end, width: line.width, is_right_to_left });
                if is_last {
                    break;
                }
            }
        }
        align(&mut layout, &lines, request);
        (layout, room)
    }

    /// Leaves the paragraph shaped and spaced, with a strike for each font that it uses.
    fn shape(
        &mut self,
        text: (usize, &str),
        request: &TextRequest,
        stack: &mut FontStack,
        keys: &[StrikeKey],
    ) {
        let paragraph = &mut self.paragraph;
        self.shaper.get_or_insert_default().shape(
            text,
            request,
            stack,
            paragraph,
            &mut self.warnings,
        );
        for run in paragraph.clusters.chunk_by(|a, b| a.font == b.font) {
            let (font, key) = (stack.fonts[run[0].font], keys[run[0].font]);
            let strike = self.strikes.entry(key).or_insert_with(|| Strike::new(font, key));
            for glyph in &paragraph.glyphs[run[0].glyphs.start..run[run.len() - 1].glyphs.end] {
                strike.prepare(font, glyph.id, &mut self.warnings);
            }
        }
        if request.is_pixel() {
            snap_to_texels(paragraph, request.size, |font| &self.strikes[&keys[font]]);
        }
        add_letter_spacing(paragraph, request.letter_spacing);
    }

    fn add_glyphs(
        &mut self,
        placed: &[(usize, f32)],
        baseline: f32,
        request: &TextRequest,
        stack: &FontStack,
        keys: &[StrikeKey],
        layout: &mut TextLayout,
    ) -> Result<(), AtlasFull> {
        let mut room = Ok(());
        for &(index, left) in placed {
            let cluster = &self.paragraph.clusters[index];
            let strike = self.strikes.get_mut(&keys[cluster.font]).expect("shaping made it");
            let font = stack.fonts[cluster.font];
            for glyph in &self.paragraph.glyphs[cluster.glyphs.clone()] {
                match strike.quad(font, glyph.id, request.size, &mut self.atlas, &mut self.warnings)
                {
                    Ok(Some(mut quad)) => {
                        let origin = Vec2::new(left, baseline) + glyph.origin;
                        (quad.min, quad.max) = (quad.min + origin, quad.max + origin);
                        quad.text_offset = self.paragraph.stops[cluster.stops.start];
                        layout.glyphs.push(quad);
                    }
                    Ok(None) => {}
                    Err(full) => room = Err(full),
                }
            }
        }
        room
    }
}

/// The distance between lines, and from a line's top to its baseline.
fn line_metrics(font: &Font, request: &TextRequest) -> (f32, f32) {
    let [ascent, descent, gap] =
        [font.ascent, font.descent, font.line_gap].map(|ems| request.snap(ems * request.size));
    let height = request
        .line_height
        .map_or(ascent + descent + gap, |times| request.snap(times * request.size));
    (height, ascent + request.snap((height - ascent - descent) / 2.0))
}

/// `end` is the byte offset of the paragraph's end, if this is its last line.
fn add_carets(
    paragraph: &Paragraph,
    line: &Line,
    placed: &[(usize, f32)],
    top: f32,
    end: Option<usize>,
    request: &TextRequest,
    carets: &mut Vec<(usize, Vec2)>,
) {
    let first = carets.len();
    let mut end_x = 0.0;
    for &(index, left) in placed {
        let cluster = &paragraph.clusters[index];
        let x_at = |share: f32| {
            let share = if cluster.is_right_to_left() { 1.0 - share } else { share };
            left + request.snap(cluster.width * share)
        };
        let stops = &paragraph.stops[cluster.stops.clone()];
        for (number, &offset) in stops.iter().enumerate() {
            carets.push((offset, Vec2::new(x_at(number as f32 / stops.len() as f32), top)));
        }
        if index + 1 == line.clusters.end {
            end_x = x_at(1.0);
        }
    }
    carets[first..].sort_unstable_by_key(|&(offset, _)| offset);
    carets.extend(end.map(|offset| (offset, Vec2::new(end_x, top))));
}

fn align(layout: &mut TextLayout, lines: &[SetLine], request: &TextRequest) {
    let width = lines.iter().map(|line| line.width).fold(0.0, f32::max);
    layout.size = Vec2::new(width, lines.len() as f32 * layout.line_height);
    let (mut glyphs_start, mut carets_start) = (0, 0);
    for line in lines {
        let share = match request.align {
            Align::Center => 0.5,
            Align::Right => 1.0,
            Align::Start if line.is_right_to_left => 1.0,
            Align::Start | Align::Left => 0.0,
        };
        let shift = request.snap((width - line.width) * share);
        for glyph in &mut layout.glyphs[glyphs_start..line.glyphs_end] {
            glyph.min.x += shift;
            glyph.max.x += shift;
        }
        for (_, caret) in &mut layout.carets[carets_start..line.carets_end] {
            caret.x += shift;
        }
        (glyphs_start, carets_start) = (line.glyphs_end, line.carets_end);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dropped_font_leaves_nothing_behind() {
        let mut engine = TextEngine::default();
        for _ in 0..3 {
            let fonts = [Arc::new(
                Font::from_bytes("a.ttf", Font::built_in().data.data().to_vec()).unwrap(),
            )];
            let bytes = fonts[0].data.downgrade();
            engine.layout(&TextRequest { text: "Hi", fonts: &fonts, ..TextRequest::default() });
            assert_eq!(engine.strikes.len(), 1);
            drop(fonts);
            engine.begin_frame();
            assert!(bytes.upgrade().is_none() && engine.strikes.is_empty());
        }
    }
}
