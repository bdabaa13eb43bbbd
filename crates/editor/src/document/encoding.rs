//! How a file's text is stored, so that it is saved as it was found.

use dotglade_ecs::Field;

#[derive(Field, Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Encoding {
    #[default]
    Plain,
    Marked,
    LittleEndian,
    BigEndian,
}

impl Encoding {
    pub fn of(bytes: &[u8]) -> Self {
        match bytes {
            [0xef, 0xbb, 0xbf, ..] => Self::Marked,
            [0xff, 0xfe, ..] => Self::LittleEndian,
            [0xfe, 0xff, ..] => Self::BigEndian,
            _ => Self::Plain,
        }
    }

    pub fn encode(self, text: &str) -> Vec<u8> {
        let units = std::iter::once(0xfeff).chain(text.encode_utf16());
        match self {
            Self::Plain => text.into(),
            Self::Marked => format!("\u{feff}{text}").into(),
            Self::LittleEndian => units.flat_map(u16::to_le_bytes).collect(),
            Self::BigEndian => units.flat_map(u16::to_be_bytes).collect(),
        }
    }
}
