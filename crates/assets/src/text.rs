//! Text files.

use std::borrow::Cow;

use crate::{Asset, Import, Problem};

/// The text of a file in UTF-8, or in UTF-16 with a byte-order mark. UTF-8 is not copied.
///
/// The error has a line and no file: add that with [`Problem::in_file`].
pub fn decode_text(mut bytes: Vec<u8>) -> Result<String, Problem> {
    let (text, encoding, is_damaged) = decode_lossily(&bytes);
    if is_damaged {
        let sound = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
        let cause = format!("this is not valid {encoding} text; save the file as UTF-8");
        return Err(Problem::new("", cause).at_line(sound.matches('\n').count() as u32 + 1));
    }
    let mark_length = match text {
        Cow::Owned(text) => return Ok(text),
        Cow::Borrowed(text) => bytes.len() - text.len(),
    };
    bytes.drain(..mark_length);
    String::from_utf8(bytes).map_err(|error| Problem::new("", error))
}

/// The text, the name of its encoding, and whether any of it had to be replaced. A library for
/// this would add the tables of every other encoding to a web game's download.
pub(crate) fn decode_lossily(bytes: &[u8]) -> (Cow<'_, str>, &'static str, bool) {
    let (rest, encoding, unit): (_, _, fn([u8; 2]) -> u16) = match bytes {
        [0xff, 0xfe, rest @ ..] => (rest, "UTF-16LE", u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => (rest, "UTF-16BE", u16::from_be_bytes),
        _ => {
            let text =
                String::from_utf8_lossy(bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes));
            let is_damaged = matches!(text, Cow::Owned(_));
            return (text, "UTF-8", is_damaged);
        }
    };
    let (pairs, odd) = rest.as_chunks();
    let characters = char::decode_utf16(pairs.iter().copied().map(unit)).map(Result::ok);
    let characters = characters.chain(odd.iter().map(|_| None));
    let is_damaged = characters.clone().any(|character| character.is_none());
    let text = characters.map(|character| character.unwrap_or(char::REPLACEMENT_CHARACTER));
    (Cow::Owned(text.collect()), encoding, is_damaged)
}

/// The text of a shader, or of any other text file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShaderText(pub String);

impl Asset for ShaderText {
    fn import(file: &mut Import) -> Result<Self, Problem> {
        file.text().map(Self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_encoding_gives_the_same_text_or_is_named() {
        let text = "a\nß🦊";
        let units = || format!("\u{feff}{text}").encode_utf16().collect::<Vec<_>>().into_iter();
        let files = [
            ("UTF-8", format!("\u{feff}{text}").into_bytes()),
            ("UTF-16LE", units().flat_map(u16::to_le_bytes).collect()),
            ("UTF-16BE", units().flat_map(u16::to_be_bytes).collect()),
        ];
        for (encoding, bytes) in files {
            assert_eq!(decode_text(bytes.clone()).unwrap(), text);
            for missing in 1..4 {
                let problem = decode_text(bytes[..bytes.len() - missing].to_vec()).unwrap_err();
                assert!(problem.cause.contains(encoding) && problem.line == Some(2), "{problem}");
            }
        }
    }
}
