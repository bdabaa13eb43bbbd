//! Colours and paths as fields of components.

use dotglade_ecs::{Field, Kind, Value, ValueError};

use crate::{AssetPath, Color};

impl Field for Color {
    const KIND: Kind = Kind::Color;

    fn to_value(&self) -> Value {
        Value::Color(self.to_array())
    }

    fn from_value(value: &Value) -> Result<Self, ValueError> {
        match *value {
            Value::Color([r, g, b, a]) => Ok(Self::rgba(r, g, b, a)),
            _ => Err(ValueError::expected("a colour", value)),
        }
    }
}

impl Field for AssetPath {
    const KIND: Kind = Kind::Path;

    fn to_value(&self) -> Value {
        Value::Path(self.0.clone())
    }

    fn from_value(value: &Value) -> Result<Self, ValueError> {
        match value {
            Value::Path(shared) => Ok(Self(shared.clone())),
            Value::Text(typed) => Ok(Self::new(typed)),
            _ => Err(ValueError::expected("a path", value)),
        }
    }
}
