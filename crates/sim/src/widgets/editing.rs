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
    let is_space = |c: char| matches!(c, '\n' | '\t' | '\u{2028}' | '\u{2029}');
    let spaced = typed.graphemes(true).map(|one| if one.contains(is_space) { " " } else { one });
    let mut printable = spaced.filter(|one| !one.contains(char::is_control));
    let mut length = text.graphemes(true).count();
    loop {
        // An accent joins the letter before it, so even a full field may take one more.
        let piece: String =
            printable.by_ref().take(max_length.saturating_sub(length).max(1)).collect();
        text.insert_str(caret, &piece);
        let grown = text.graphemes(true).count();
        let fits = grown <= max_length.max(length) && text.len() <= grown * MOST_BYTES_PER_GRAPHEME;
        if piece.is_empty() || !fits {
            text.replace_range(caret..caret + piece.len(), "");
            return settled(text, caret);
        }
        (caret, length) = (caret + piece.len(), grown);
    }
}
