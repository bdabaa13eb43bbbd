//! Just enough of WGSL's grammar to find a file's names. Naga does the real parsing.

use std::ops::Range;

/// A word, or one character of punctuation.
#[derive(Clone, Debug)]
pub(super) struct Token<'a> {
    pub text: &'a str,
    pub span: Range<usize>,
    /// How many braces are open before it.
    pub depth: usize,
}

/// Everything but white space and comments.
pub(super) fn tokens(source: &str) -> Vec<Token<'_>> {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let (mut found, mut start, mut depth) = (Vec::new(), 0, 0usize);
    while let Some(first) = source[start..].chars().next() {
        let rest = &source[start..];
        let (length, counts) = if rest.starts_with("//") {
            (rest.find(['\n', '\r']).unwrap_or(rest.len()), false)
        } else if rest.starts_with("/*") {
            (block_comment_length(rest), false)
        } else if is_word(first) {
            (rest.find(|c| !is_word(c)).unwrap_or(rest.len()), true)
        } else {
            (first.len_utf8(), !first.is_whitespace())
        };
        if counts {
            found.push(Token { text: &rest[..length], span: start..start + length, depth });
            match first {
                '{' => depth += 1,
                '}' => depth = depth.saturating_sub(1),
                _ => {}
            }
        }
        start += length;
    }
    found
}

/// Block comments nest in WGSL.
fn block_comment_length(text: &str) -> usize {
    let (mut open, mut at) = (0, 0);
    while let Some(pair) = text.as_bytes().get(at..at + 2) {
        match pair {
            b"/*" => (open, at) = (open + 1, at + 2),
            b"*/" if open == 1 => return at + 2,
            b"*/" => (open, at) = (open - 1, at + 2),
            _ => at += 1,
        }
    }
    text.len()
}

/// Something that a file declares outside any function.
pub(super) struct Declaration<'a, 't> {
    /// Such as `fn` or `var`.
    pub keyword: &'t Token<'a>,
    /// What a `var` has in angle brackets.
    pub address_space: Option<&'t Token<'a>>,
    pub name: &'t Token<'a>,
    /// The tokens after the name.
    pub rest: &'t [Token<'a>],
}

pub(super) fn declarations<'a, 't>(
    tokens: &'t [Token<'a>],
) -> impl Iterator<Item = Declaration<'a, 't>> {
    tokens.iter().enumerate().filter_map(|(at, keyword)| {
        let declares =
            matches!(keyword.text, "fn" | "struct" | "const" | "var" | "override" | "alias");
        let mut after = &tokens[at + 1..];
        if keyword.depth > 0 || !declares {
            return None;
        }
        let mut address_space = None;
        if after.first()?.text == "<" {
            address_space = after.get(1);
            after = &after[after.iter().take(6).position(|token| token.text == ">")? + 1..];
        }
        let (name, rest) = after.split_first()?;
        Some(Declaration { keyword, address_space, name, rest })
    })
}

pub(super) fn line_of(source: &str, offset: usize) -> u32 {
    source.as_bytes()[..offset.min(source.len())].iter().filter(|&&byte| byte == b'\n').count()
        as u32
        + 1
}
