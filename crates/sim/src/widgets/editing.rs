//! Editing a line of text by graphemes. A caret is a byte offset.

use unicode_segmentation::UnicodeSegmentation;

/// Marks can be piled on one letter without end, so a length alone does not bound the text.
const MOST_BYTES_PER_GRAPHEME: usize = 64;

fn stops(text: &str) -> impl DoubleEndedIterator<Item = usize> {
    text.grapheme_indices(true).map(|(offset, _)| offset).chain([text.len()])
}

/// The first stop at or after `caret`. The game may have changed the text under it.
pub(super) fn settled(text: &str, caret: usize) -> usize {
    stops(text).find(|&stop| stop >= caret).unwrap_or(text.len())
}

pub(super) fn before(text: &str, caret: usize) -> usize {
    stops(text).rfind(|&stop| stop < caret).unwrap_or(0)
}

pub(super) fn after(text: &str, caret: usize) -> usize {
    settled(text, caret + 1)
}

/// Inserts as much of `typed` as there is room for, and returns the caret that follows it.
pub(super) fn insert(text: &mut String, mut caret: usize, typed: &str, max_length: usize) -> usize {
    let mut length = text.graphemes(true).count();
    let is_space = |c: char| matches!(c, '\n' | '\t' | '\u{2028}' | '\u{2029}');
    for grapheme in typed.graphemes(true) {
        let grapheme = if grapheme.contains(is_space) { " " } else { grapheme };
        if grapheme.contains(char::is_control) {
            continue;
        }
        text.insert_str(caret, grapheme);
        // An accent joins the letter before it, and so fits in a full field.
        let grown = text.graphemes(true).count();
        if grown > max_length.max(length) || text.len() > grown * MOST_BYTES_PER_GRAPHEME {
            text.replace_range(caret..caret + grapheme.len(), "");
            break;
        }
        (caret, length) = (caret + grapheme.len(), grown);
    }
    settled(text, caret)
}
