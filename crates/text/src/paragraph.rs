//! A shaped paragraph, before it is broken into lines.

use std::ops::Range;

use glam::Vec2;

#[derive(Clone, Copy)]
pub(crate) struct Glyph {
    pub id: u32,
    /// From the left end of its cluster's baseline.
    pub origin: Vec2,
    /// Marks have no advance, and hang on a glyph that has.
    pub is_mark: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Letter,
    /// A digit or an ideograph, which keeps its advance so that columns line up.
    Tabular,
    /// Of a script whose letters join, which letter spacing would tear.
    Cursive,
    Space,
    Tab,
    /// Takes no room.
    Invisible,
}

/// The least piece of text that a line can hold: a letter with its marks, or a ligature.
pub(crate) struct Cluster {
    /// Into [`Paragraph::stops`]. Never empty.
    pub stops: Range<usize>,
    /// Into [`Paragraph::glyphs`], from left to right.
    pub glyphs: Range<usize>,
    /// Into the request's fonts, which the built-in one follows.
    pub font: usize,
    pub kind: Kind,
    pub width: f32,
    /// Between it and the cluster before it in the text, if they share a line.
    pub gap: f32,
    /// Of the Unicode bidirectional algorithm: odd runs from right to left.
    pub level: u8,
    pub may_start_line: bool,
}

impl Cluster {
    pub fn is_right_to_left(&self) -> bool {
        self.level % 2 == 1
    }

    pub fn is_blank(&self) -> bool {
        matches!(self.kind, Kind::Space | Kind::Tab)
    }
}

#[derive(Default)]
pub(crate) struct Paragraph {
    /// In the order of the text.
    pub clusters: Vec<Cluster>,
    pub glyphs: Vec<Glyph>,
    /// The byte offsets of the places where a caret may stand, less the end.
    pub stops: Vec<usize>,
    pub is_right_to_left: bool,
}

/// The text between line breaks of any convention, each with its byte offset.
pub(crate) fn split_paragraphs(text: &str) -> impl Iterator<Item = (usize, &str)> {
    const BREAKS: [char; 7] = ['\n', '\r', '\u{b}', '\u{c}', '\u{85}', '\u{2028}', '\u{2029}'];
    let mut next = Some(0);
    std::iter::from_fn(move || {
        let start = next?;
        let rest = &text[start..];
        let found = rest.match_indices(BREAKS).next();
        next = found.map(|(at, mark)| {
            start + at + if rest[at..].starts_with("\r\n") { 2 } else { mark.len() }
        });
        Some((start, found.map_or(rest, |(at, _)| &rest[..at])))
    })
}
