//! One scene, as different people and programs would write it.

use super::LEVEL;

/// Offers `put` each character that is outside a string and not a blank.
fn relaid(text: &str, mut put: impl FnMut(&mut String, char)) -> String {
    let (mut out, mut is_quoted) = (String::new(), false);
    for letter in text.chars() {
        is_quoted ^= letter == '"';
        if is_quoted || letter == '"' {
            out.push(letter);
        } else if !letter.is_whitespace() {
            put(&mut out, letter);
        }
    }
    out
}

/// A line for every member, which ends in `remark`.
fn pretty(indent: &str, last_comma: &str, remark: &str) -> String {
    let mut depth = 0;
    relaid(LEVEL, |out, letter| match letter {
        '{' | '[' | ',' => {
            depth += usize::from(letter != ',');
            *out += &format!("{letter}{remark}\n{}", indent.repeat(depth));
        }
        '}' | ']' => {
            depth -= 1;
            match out.trim_end().strip_suffix(remark).filter(|it| it.ends_with(['{', '['])) {
                Some(opened) => *out = format!("{opened}{letter}"),
                None => *out += &format!("{last_comma}{remark}\n{}{letter}", indent.repeat(depth)),
            }
        }
        ':' => *out += ": ",
        _ => out.push(letter),
    })
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
}

/// The first is the plain one.
pub fn styles() -> Vec<(&'static str, Vec<u8>)> {
    let remarked = relaid(LEVEL, |out, letter| {
        *out += &match letter {
            '{' | '}' | '[' | ']' | ',' | ':' => format!(" /* é, */ {letter}/* ] */"),
            _ => letter.into(),
        }
    });
    let loose = (LEVEL.replace("texels_per_unit", "texelsPerUnit").replace("things/", "things\\"))
        .replace("PointLight", "point_light")
        .replace("\"children\"", "\"Children\"")
        .replace("\"id\"", "\"ID\"")
        .replace("\"flame\"", "\"Flame\"")
        .replace("position", "Position");
    vec![
        ("plain", LEVEL.into()),
        ("marked", format!("\u{feff}{LEVEL}").into()),
        ("UTF-16 LE with CRLF", utf16(&LEVEL.replace('\n', "\r\n"), u16::to_le_bytes)),
        ("UTF-16 BE", utf16(&format!("// Café 🏮\n{LEVEL}"), u16::to_be_bytes)),
        ("CR", LEVEL.replace('\n', "\r").into()),
        ("one line", relaid(LEVEL, String::push).into()),
        ("pretty", pretty("    ", "", "").into()),
        ("tabs and CRLF", pretty("\t", "", "").replace('\n', "\r\n").into()),
        ("trailing commas", pretty("  ", ",", "").into()),
        ("line comments", pretty("  ", "", " // a \"note\", {").into()),
        (
            "comments and commas",
            LEVEL
                .replace("}\n", "},\n")
                .replace(",\n", ", // so\n")
                .replace("\n}, // so", "\n}")
                .into(),
        ),
        ("block comments", remarked.into()),
        ("loose names", loose.into()),
    ]
}
