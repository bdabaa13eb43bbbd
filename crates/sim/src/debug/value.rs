//! Turns a value into a line of the display.

use std::fmt::{self, Debug, Write};

/// In bytes. Formatting stops there, so a huge value costs no more than a long one.
pub(super) const LONGEST_LINE: usize = 400;
/// An `f64` has no more digits than this.
const MOST_DECIMALS: usize = 17;

/// Refuses to grow past a length, and ends with an ellipsis if there was more.
pub(super) struct Capped {
    text: String,
    most: usize,
}

impl Capped {
    pub fn of(most: usize, content: fmt::Arguments) -> String {
        let mut capped = Self { text: String::new(), most };
        if capped.write_fmt(content).is_err() {
            capped.text.push('…');
        }
        capped.text
    }
}

impl Write for Capped {
    fn write_str(&mut self, more: &str) -> fmt::Result {
        let fits = more.floor_char_boundary(self.most - self.text.len());
        self.text.push_str(&more[..fits]);
        if fits == more.len() { Ok(()) } else { Err(fmt::Error) }
    }
}

pub(super) fn line(label: &str, value: &dyn Debug, decimals: Option<usize>) -> String {
    let value = match decimals.map(|decimals| decimals.min(MOST_DECIMALS)) {
        Some(decimals) => Capped::of(LONGEST_LINE, format_args!("{value:.decimals$?}")),
        None => Capped::of(LONGEST_LINE, format_args!("{value:?}")),
    };
    let value = unquoted(&value).unwrap_or(value);
    let colon = if label.is_empty() || value.is_empty() { "" } else { ": " };
    Capped::of(LONGEST_LINE, format_args!("{label}{colon}{value}"))
}

/// The string that `Debug` printed as `literal`, or as much of it as there is. Going by the output
/// and not the type covers every kind of string, paths, and references to them.
fn unquoted(literal: &str) -> Option<String> {
    let mut rest = literal.strip_prefix('"')?.chars();
    let mut text = String::new();
    while let Some(next) = rest.next() {
        text.push(match next {
            '"' => return rest.as_str().is_empty().then_some(text),
            '\\' => match rest.next()? {
                'n' => '\n',
                't' | 'r' | '0' => ' ',
                'u' => {
                    let digits: String = rest.by_ref().skip(1).take_while(|c| *c != '}').collect();
                    u32::from_str_radix(&digits, 16).ok().and_then(char::from_u32).unwrap_or('…')
                }
                escaped => escaped,
            },
            plain => plain,
        });
    }
    Some(text)
}
