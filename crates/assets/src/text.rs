//! Text files.

use std::borrow::Cow;

use crate::{Asset, Import, Problem};

/// The text of a file in UTF-8, or in UTF-16 with a byte-order mark. UTF-8 is not copied.
///
/// The error has a line and no file: add that with [`Problem::in_file`].
pub fn decode_text(mut bytes: Vec<u8>) -> Result<String, Problem> {
    let (text, encoding, is_damaged) = encoding_rs::UTF_8.decode(&bytes);
    if is_damaged {
        let sound = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
        let cause = format!("this is not valid {} text; save the file as UTF-8", encoding.name());
        return Err(Problem::new("", cause).at_line(sound.matches('\n').count() as u32 + 1));
    }
    let mark_length = match text {
        Cow::Owned(text) => return Ok(text),
        Cow::Borrowed(text) => bytes.len() - text.len(),
    };
    bytes.drain(..mark_length);
    String::from_utf8(bytes).map_err(|error| Problem::new("", error))
}

/// The text of a shader, or of any other text file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShaderText(pub String);

#[doc(hidden)]
impl Asset for ShaderText {
    fn import(file: &mut Import) -> Result<Self, Problem> {
        file.text().map(Self)
    }
}
