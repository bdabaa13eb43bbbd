//! How files spell numbers, colours, words and paths.

use std::borrow::Cow;

use dotglade_assets::Color;
use dotglade_ecs::{Choice, Kind, Rules, Value, same_name};
use glam::{Vec2, Vec3, Vec4};

use super::report::excerpt;

/// A path holds no tab or line break, so the `\t` of `models\tree.glb` was never an escape.
pub fn path_text<'a>(
    typed: &'a str,
    decoded: &Option<Cow<'a, str>>,
) -> Result<Cow<'a, str>, String> {
    let is_plain = |text: &Cow<str>| !text.contains(char::is_control);
    let text = decoded.clone().filter(is_plain).or(Some(typed.into()).filter(is_plain));
    text.ok_or_else(|| {
        format!("the path \"{}\" holds a tab or another control character", excerpt(typed))
    })
}

pub fn choose(choices: &[Choice], typed: &str) -> Option<Value> {
    let words = || choices.iter().map(|choice| choice.word);
    let exact = words().find(|word| *word == typed);
    exact.or_else(|| words().find(|word| same_name(word, typed))).map(Value::Word)
}

pub fn holds(kind: &Kind, count: usize) -> bool {
    matches!(
        (kind, count),
        (Kind::Vec2, 2) | (Kind::Vec3 | Kind::Rotation, 3) | (Kind::Vec4, 4) | (Kind::Color, 3 | 4)
    )
}

pub fn vector(kind: &Kind, [x, y, z, w]: [f32; 4]) -> Value {
    match kind {
        Kind::Vec2 => Value::Vec2(Vec2::new(x, y)),
        Kind::Vec3 => Value::Vec3(Vec3::new(x, y, z)),
        _ => Value::Vec4(Vec4::new(x, y, z, w)),
    }
}

pub trait Float: std::str::FromStr + Into<f64> + Copy + Default {}
impl Float for f32 {}
impl Float for f64 {}

pub fn number<T: Float>(typed: &str) -> Result<T, String> {
    typed.parse().ok().filter(|number: &T| (*number).into().is_finite()).ok_or_else(|| {
        let is_digits = typed.ends_with(|last: char| !last.is_alphabetic());
        let fault = if is_digits { "is too large to be" } else { "is not" };
        format!("{} {fault} a finite number", excerpt(typed))
    })
}

pub fn parts<T: Float>(typed: [&str; 4]) -> Result<[T; 4], String> {
    let mut parts = [T::default(); 4];
    for (part, typed) in parts.iter_mut().zip(typed) {
        *part = number(typed)?;
    }
    Ok(parts)
}

pub fn whole_number(typed: &str) -> Result<i128, String> {
    // Beyond 2^53, going through f64 would change the digits before the point.
    let digits = typed.split_once('.').filter(|(_, end)| end.bytes().all(|digit| digit == b'0'));
    digits.map_or(typed, |(start, _)| start).parse().or_else(|_| match number::<f64>(typed)? {
        number if number.abs() >= i128::MAX as f64 => Err(format!("{number:e} is too large")),
        number if number.fract() == 0.0 => Ok(number as i128),
        _ => Err(format!("expected a whole number, found {}", excerpt(typed))),
    })
}

pub fn hex_color(typed: &str) -> Result<Color, String> {
    let digits = typed.trim().strip_prefix('#').unwrap_or_default();
    let is_hex = digits.bytes().all(|digit| digit.is_ascii_hexdigit());
    let per_part = match digits.len() {
        3 | 4 if is_hex => 1,
        6 | 8 if is_hex => 2,
        _ => {
            let spellings = "\"#rgb\", \"#rrggbb\", \"#rrggbbaa\" or [r, g, b]";
            return Err(format!("\"{}\" is not a colour: write {spellings}", excerpt(typed)));
        }
    };
    let mut bytes = [255; 4];
    for (byte, at) in bytes.iter_mut().zip((0..digits.len()).step_by(per_part)) {
        let part = u8::from_str_radix(&digits[at..at + per_part], 16).unwrap_or_default();
        *byte = if per_part == 1 { part * 0x11 } else { part };
    }
    Ok(Color::from_bytes(bytes))
}

pub fn listed_color(parts: [f32; 4]) -> Result<Value, String> {
    let Some(part) = parts.iter().find(|part| !(0.0..=1.0).contains(*part)) else {
        return Ok(Value::Color(parts));
    };
    let mut cause = format!("a colour's parts run from 0 to 1, but one is {part:?}");
    if parts[..3].iter().all(|part| part.fract() == 0.0 && (0.0..=255.0).contains(part)) {
        let [r, g, b, _] = parts.map(|part| part as u8);
        cause += &format!(". If they are out of 255, write \"#{r:02x}{g:02x}{b:02x}\"");
    }
    Err(cause)
}

/// What to type for a value of `kind`.
pub fn describe(kind: &Kind, rules: &Rules) -> String {
    let or_one = if rules.uniform { " or one number" } else { "" };
    match kind {
        Kind::Bool => "true or false".into(),
        Kind::Integer { .. } => "a whole number".into(),
        Kind::F32 | Kind::F64 => "a number".into(),
        Kind::Text => "text in quotes".into(),
        Kind::Vec2 => format!("[x, y]{or_one}"),
        Kind::Vec3 => format!("[x, y, z]{or_one}"),
        Kind::Vec4 => format!("[x, y, z, w]{or_one}"),
        Kind::Rotation => "[x, y, z] in degrees".into(),
        Kind::Color => "a colour, as \"#rrggbb\" or [r, g, b]".into(),
        Kind::Path => "a path in quotes".into(),
        Kind::Entity => "an entity's id in quotes".into(),
        Kind::Choice(choices) => {
            let words: Vec<_> =
                choices.iter().map(|choice| format!("\"{}\"", choice.word)).collect();
            format!("one of {}", words.join(", "))
        }
        Kind::Optional(inner) => format!("{}, or null", describe(inner, rules)),
        Kind::List(_) => "a list in [ ]".into(),
        Kind::OneOf(kinds) => {
            kinds.iter().map(|kind| describe(kind, rules)).collect::<Vec<_>>().join(", or ")
        }
        _ => "an object in { }".into(),
    }
}
