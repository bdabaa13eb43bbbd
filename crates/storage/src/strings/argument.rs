//! The values that fill the gaps in a message.

use dotglade_ecs::{Field, Kind, Value, ValueError};

/// What a message's `{ $name }` stands for.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Argument {
    /// A number, which also chooses among plural forms.
    Number(f64),
    /// Text, shown as it is.
    Text(String),
}

macro_rules! from_numbers {
    ($($type:ty)*) => {$(
        impl From<$type> for Argument {
            fn from(number: $type) -> Self {
                Self::Number(number as f64)
            }
        }
    )*};
}

from_numbers!(u8 u16 u32 u64 usize i8 i16 i32 i64 f64);

impl From<f32> for Argument {
    /// By way of its digits, since widening 0.1 would show as 0.10000000149011612.
    fn from(number: f32) -> Self {
        Self::Number(number.to_string().parse().unwrap_or(number.into()))
    }
}

impl From<String> for Argument {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<&str> for Argument {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl Field for Argument {
    const KIND: Kind = Kind::OneOf(&[f64::KIND, String::KIND]);

    fn to_value(&self) -> Value {
        match self {
            Self::Number(number) => number.to_value(),
            Self::Text(text) => text.to_value(),
        }
    }

    fn from_value(value: &Value) -> Result<Self, ValueError> {
        match value {
            Value::Text(text) => Ok(Self::Text(text.clone())),
            other => f64::from_value(other).map(Self::Number),
        }
    }
}
