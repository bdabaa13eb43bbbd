//! A cursor over JSON as people type it, which holds one token at a time and builds no tree.
//!
//! The tokens come from `jsonc_parser`'s scanner. This adds the grammar, line numbers, and causes
//! in the words of someone who edits by hand.

use std::borrow::Cow;

use jsonc_parser::errors::{ParseError, ParseErrorKind};
use jsonc_parser::tokens::Token as Scanned;
use jsonc_parser::{Scanner, ScannerOptions};

use super::report::excerpt;

/// A fault after which the rest of the file cannot be read.
pub struct Fatal {
    pub line: u32,
    pub cause: String,
}

pub type Parse<T> = Result<T, Box<Fatal>>;

pub fn fatal<T>(line: u32, cause: impl Into<String>) -> Parse<T> {
    Err(Box::new(Fatal { line, cause: cause.into() }))
}

pub enum Token<'a> {
    /// One of `{}[],:`.
    Mark(u8),
    /// `decoded` is `None` when a backslash starts no escape, as in a Windows path.
    Text {
        typed: &'a str,
        decoded: Option<Cow<'a, str>>,
    },
    Number(&'a str),
    Bool(bool),
    Null,
    End,
}

/// An object or a list that is being read.
pub struct Open {
    line: u32,
    is_started: bool,
}

pub struct Key<'a> {
    pub name: Cow<'a, str>,
    pub start: usize,
    pub line: u32,
}

pub struct Json<'a> {
    text: &'a str,
    token: Token<'a>,
    start: usize,
    end: usize,
    previous_end: usize,
    line_break: u8,
    /// An offset and its line, from which the next line number is counted.
    counted: (usize, u32),
}

impl<'a> Json<'a> {
    pub fn new(text: &'a str) -> Parse<Self> {
        Self::with_line_break(text, if text.contains('\n') { b'\n' } else { b'\r' })
    }

    fn with_line_break(text: &'a str, line_break: u8) -> Parse<Self> {
        let mut json = Self {
            text,
            token: Token::End,
            start: 0,
            end: 0,
            previous_end: 0,
            line_break,
            counted: (0, 1),
        };
        json.advance()?;
        Ok(json)
    }

    pub fn token(&self) -> &Token<'a> {
        &self.token
    }

    pub fn is_at(&self, mark: u8) -> bool {
        matches!(self.token, Token::Mark(found) if found == mark)
    }

    pub fn offset(&self) -> usize {
        self.start
    }

    /// Where the token before this one ends.
    pub fn previous_end(&self) -> usize {
        self.previous_end
    }

    pub fn share_read(&self) -> f32 {
        self.start as f32 / self.text.len() as f32
    }

    /// The line of the current token, or of the last one when the text has ended.
    pub fn line(&mut self) -> u32 {
        self.line_at(if matches!(self.token, Token::End) { self.previous_end } else { self.start })
    }

    fn line_at(&mut self, offset: usize) -> u32 {
        let (from, line) = self.counted;
        let between = &self.text.as_bytes()[from.min(offset)..from.max(offset)];
        let breaks = between.iter().filter(|byte| **byte == self.line_break).count() as u32;
        self.counted = (offset, if offset < from { line - breaks } else { line + breaks });
        self.counted.1
    }

    /// Moves to the next token.
    #[inline]
    pub fn advance(&mut self) -> Parse<()> {
        self.previous_end = self.end;
        // Over half of all tokens are marks, which need no scanner.
        let (blanks, mark) = match self.text.as_bytes()[self.end..] {
            [b' ' | b'\n', mark, ..] => (1, mark),
            [mark, ..] => (0, mark),
            [] => (0, 0),
        };
        if !matches!(mark, b'{' | b'}' | b'[' | b']' | b',' | b':') {
            return self.scan();
        }
        self.start = self.end + blanks;
        (self.end, self.token) = (self.start + 1, Token::Mark(mark));
        Ok(())
    }

    fn scan(&mut self) -> Parse<()> {
        let (from, mut scanner) = (self.end, scanner(&self.text[self.end..]));
        self.token = loop {
            let scanned = scanner.scan();
            (self.start, self.end) = (from + scanner.token_start(), from + scanner.token_end());
            break match scanned {
                Ok(Some(Scanned::OpenBrace)) => Token::Mark(b'{'),
                Ok(Some(Scanned::CloseBrace)) => Token::Mark(b'}'),
                Ok(Some(Scanned::OpenBracket)) => Token::Mark(b'['),
                Ok(Some(Scanned::CloseBracket)) => Token::Mark(b']'),
                Ok(Some(Scanned::Comma)) => Token::Mark(b','),
                Ok(Some(Scanned::Colon)) => Token::Mark(b':'),
                Ok(Some(Scanned::String(decoded))) => self.text_token(Some(decoded))?,
                Ok(Some(Scanned::Number(typed))) => Token::Number(typed),
                Ok(Some(Scanned::Boolean(flag))) => Token::Bool(flag),
                Ok(Some(Scanned::Null)) => Token::Null,
                Ok(Some(Scanned::CommentLine(_) | Scanned::CommentBlock(_))) => continue,
                Ok(None) => Token::End,
                Ok(Some(Scanned::Word(_))) => self.rescue(None)?,
                Err(error) => self.rescue(Some(&error))?,
            };
        };
        Ok(())
    }

    fn text_token(&mut self, decoded: Option<Cow<'a, str>>) -> Parse<Token<'a>> {
        let typed = &self.text[self.start + 1..self.end - 1];
        if typed.bytes().any(|byte| byte == self.line_break) {
            return self.unclosed_text();
        }
        Ok(Token::Text { typed, decoded })
    }

    fn unclosed_text<T>(&mut self) -> Parse<T> {
        let rest = self.text[self.start..].split(['\n', '\r']).next().unwrap_or_default();
        let advice = if rest.contains(['“', '”']) {
            ": ” is a curly quote, and JSON needs a straight one"
        } else {
            ""
        };
        let cause = format!("the closing quote is missing in {}{advice}", excerpt(rest));
        fatal(self.line_at(self.start), cause)
    }

    /// Reads what the scanner would not, where its meaning is plain, and otherwise says why not.
    #[cold]
    fn rescue(&mut self, error: Option<&ParseError>) -> Parse<Token<'a>> {
        let rest = &self.text[self.start..];
        if rest.starts_with('"') {
            let mut is_escaped = false;
            let closes = |byte: u8| {
                let closes = byte == b'"' && !is_escaped;
                is_escaped = byte == b'\\' && !is_escaped;
                closes
            };
            let Some(length) = rest.bytes().skip(1).position(closes) else {
                return self.unclosed_text();
            };
            self.end = self.start + length + 2;
            return self.text_token(None);
        }
        let is_in_word = |letter: char| letter.is_alphanumeric() || "_-+.$".contains(letter);
        let word = &rest[..rest.find(|letter| !is_in_word(letter)).unwrap_or(rest.len())];
        let token = match word.to_ascii_lowercase().as_str() {
            "true" => Token::Bool(true),
            "false" => Token::Bool(false),
            "null" => Token::Null,
            _ => return fatal(self.line_at(self.start), stray_cause(rest, word, error)),
        };
        self.end = self.start + word.len();
        Ok(token)
    }

    /// The current token, in words.
    pub fn found(&self) -> String {
        match &self.token {
            Token::Mark(b'{') => "an object".into(),
            Token::Mark(b'[') => "a list".into(),
            Token::Mark(mark) => format!("`{}`", char::from(*mark)),
            Token::Text { typed, .. } => format!("the text \"{}\"", excerpt(typed)),
            Token::Number(typed) => format!("the number {}", excerpt(typed)),
            Token::Bool(flag) => flag.to_string(),
            Token::Null => "null".into(),
            Token::End => "the end of the file".into(),
        }
    }

    /// Steps into the object or list whose opening mark is the current token.
    pub fn open(&mut self) -> Parse<Open> {
        let line = self.line();
        self.advance()?;
        Ok(Open { line, is_started: false })
    }

    /// Moves to the list's next value. False, and past the list, at its end.
    pub fn next_item(&mut self, list: &mut Open) -> Parse<bool> {
        let has_more = self.next_member(list, b'[', b']')?;
        if has_more {
            self.require_value()?;
        }
        Ok(has_more)
    }

    /// Moves to the object's next value, and gives its key. `None`, and past it, at its end.
    pub fn next_key(&mut self, object: &mut Open) -> Parse<Option<Key<'a>>> {
        if !self.next_member(object, b'{', b'}')? {
            return Ok(None);
        }
        let (line, start) = (self.line(), self.start);
        let name = match &mut self.token {
            Token::Text { typed, decoded } => decoded.take().unwrap_or(Cow::Borrowed(typed)),
            other => {
                let advice = match other {
                    Token::Number(_) => {
                        ". Decimals take a point, as in 1.5, and several numbers go in [ ]"
                    }
                    Token::Mark(b'{') => ". Is a `}` missing before it?",
                    _ => "",
                };
                let cause = format!("expected a name in quotes, found {}{advice}", self.found());
                return fatal(line, cause);
            }
        };
        self.advance()?;
        if !self.is_at(b':') {
            let (name, found) = (excerpt(&name), self.found());
            return fatal(line, format!("expected a colon after \"{name}\", found {found}"));
        }
        self.advance()?;
        self.require_value()?;
        Ok(Some(Key { name, start, line }))
    }

    fn next_member(&mut self, open: &mut Open, opening: u8, closing: u8) -> Parse<bool> {
        let needs_comma = std::mem::replace(&mut open.is_started, true);
        let has_comma = needs_comma && self.is_at(b',');
        if has_comma {
            self.advance()?;
        }
        match self.token {
            Token::Mark(mark) if mark == closing => self.advance().map(|()| false),
            Token::Mark(b'}' | b']' | b',' | b':') | Token::End => self.misplaced(open, opening),
            _ if needs_comma && !has_comma => self.missing_comma(),
            _ => Ok(true),
        }
    }

    #[cold]
    fn misplaced<T>(&mut self, open: &Open, opening: u8) -> Parse<T> {
        let opened = format!("the `{}` on line {}", char::from(opening), open.line);
        let cause = match self.token {
            Token::End => format!("the file ends before {opened} is closed"),
            Token::Mark(b',') => "there is a comma too many".into(),
            _ => format!("found {}, but {opened} is still open", self.found()),
        };
        fatal(self.line(), cause)
    }

    #[cold]
    fn missing_comma<T>(&mut self) -> Parse<T> {
        let splits_a_number = matches!(self.token, Token::Number(_))
            && self.start == self.previous_end
            && self.text[..self.start].ends_with('0')
            && self.text[self.start..].starts_with(|first: char| first.is_ascii_digit());
        let cause = if splits_a_number {
            "a number may not have a leading zero".into()
        } else {
            format!("a comma is missing before {}", self.found())
        };
        fatal(self.line_at(self.previous_end), cause)
    }

    fn require_value(&mut self) -> Parse<()> {
        if matches!(self.token, Token::End | Token::Mark(b'}' | b']' | b',' | b':')) {
            return fatal(self.line(), format!("expected a value, found {}", self.found()));
        }
        Ok(())
    }

    /// Moves past the current value, however deep it is.
    pub fn skip_value(&mut self) -> Parse<()> {
        let (line, mut depth) = (self.line(), 0_usize);
        loop {
            match self.token {
                Token::Mark(b'{' | b'[') => depth += 1,
                Token::Mark(b'}' | b']') => depth = depth.saturating_sub(1),
                Token::End => {
                    let cause = format!("the file ends inside the value on line {line}");
                    return fatal(self.line(), cause);
                }
                _ => {}
            }
            self.advance()?;
            if depth == 0 {
                return Ok(());
            }
        }
    }

    /// How many numbers the current list holds, if it holds up to four and nothing else.
    pub fn peek_numbers(&self) -> Option<usize> {
        let mut ahead = Self::with_line_break(&self.text[self.start..], self.line_break).ok()?;
        let mut list = ahead.open().ok()?;
        for count in 0..=4 {
            if !ahead.next_item(&mut list).ok()? {
                return Some(count);
            }
            let Token::Number(_) = ahead.token else { break };
            ahead.advance().ok()?;
        }
        None
    }
}

fn scanner(text: &str) -> Scanner<'_> {
    let options = ScannerOptions {
        allow_single_quoted_strings: false,
        allow_hexadecimal_numbers: false,
        allow_extended_string_escapes: false,
        ..ScannerOptions::default()
    };
    Scanner::new(text, &options)
}

/// Why `rest`, which starts with `word` if with any, does not start with a token.
fn stray_cause(rest: &str, word: &str, error: Option<&ParseError>) -> String {
    let first = rest.chars().next().unwrap_or_default();
    let word = excerpt(word);
    match first {
        _ if matches!(
            error.map(ParseError::kind),
            Some(ParseErrorKind::UnterminatedCommentBlock)
        ) =>
        {
            "the comment that starts with /* has no */".into()
        }
        '“' | '”' | '„' | '‘' | '’' | '«' | '»' => {
            format!("{first} is a curly quote, as word processors type: JSON needs a straight \"")
        }
        '`' if rest.starts_with("```") => "remove the ``` lines around the JSON".into(),
        '\'' | '`' => format!("JSON puts text in double quotes, not in {first}"),
        '−' | '–' | '—' => format!("{first} is a typeset dash: a number needs a plain -"),
        '#' => "unexpected #: a colour goes in quotes, and a comment starts with //".into(),
        '<' if rest.starts_with("<<<<<<<") => "a merge conflict has not been resolved".into(),
        '=' => "unexpected =: a name is followed by a colon".into(),
        ';' => "unexpected semicolon: values are separated by commas".into(),
        '(' => "unexpected (: a list goes in [ ]".into(),
        '\0' => "found a zero byte: save the file as UTF-8 text".into(),
        '0'..='9' | '-' | '+' | '.' => format!("{word} is not a number that JSON allows"),
        _ if !word.is_empty() => {
            format!(
                "unexpected {word}: names and text go in double quotes, and numbers take no unit"
            )
        }
        _ => format!("unexpected character {first:?}"),
    }
}
