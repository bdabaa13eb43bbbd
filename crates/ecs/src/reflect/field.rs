//! The types that a component's fields may have.

use std::collections::BTreeMap;

use glam::{Quat, Vec2, Vec3, Vec4};

use super::{Kind, Value, ValueError};
use crate::Entity;

/// A type that a component's field may have.
///
/// Derive it for an enum of unit variants or for a struct. Write it by hand for a value with
/// several spellings:
///
/// ```
/// # use dotglade_ecs::{Field, Kind, Value, ValueError};
/// enum Slot {
///     Name(String),
///     Index(u32),
/// }
///
/// impl Field for Slot {
///     const KIND: Kind = Kind::OneOf(&[String::KIND, u32::KIND]);
///
///     fn to_value(&self) -> Value {
///         match self {
///             Self::Name(name) => name.to_value(),
///             Self::Index(index) => index.to_value(),
///         }
///     }
///
///     fn from_value(value: &Value) -> Result<Self, ValueError> {
///         match value {
///             Value::Text(name) => Ok(Self::Name(name.clone())),
///             other => u32::from_value(other).map(Self::Index),
///         }
///     }
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a field in a scene file",
    note = "give the type #[derive(Field)], mark the field #[field(skip)], or mark the component #[component(runtime)]"
)]
pub trait Field: Sized + 'static {
    /// Which values stand for this type.
    const KIND: Kind;

    /// This, as a value of [`Self::KIND`].
    fn to_value(&self) -> Value;

    /// What `value` stands for.
    fn from_value(value: &Value) -> Result<Self, ValueError>;

    /// Takes on `value`. A struct keeps the fields that `value` omits.
    fn merge(&mut self, value: &Value) -> Result<(), ValueError> {
        *self = Self::from_value(value)?;
        Ok(())
    }
}

macro_rules! plain_fields {
    ($($type:ty, $kind:ident, $wanted:literal;)*) => {$(
        impl Field for $type {
            const KIND: Kind = Kind::$kind;

            fn to_value(&self) -> Value {
                Value::$kind(self.clone())
            }

            fn from_value(value: &Value) -> Result<Self, ValueError> {
                match value {
                    Value::$kind(inner) => Ok(inner.clone()),
                    other => Err(ValueError::expected($wanted, other)),
                }
            }
        }
    )*};
}

plain_fields! {
    bool, Bool, "true or false";
    String, Text, "text";
    Vec2, Vec2, "two numbers";
    Vec3, Vec3, "three numbers";
    Vec4, Vec4, "four numbers";
    Quat, Rotation, "a rotation";
    Entity, Entity, "an entity";
}

macro_rules! integer_fields {
    ($($type:ty)*) => {$(
        impl Field for $type {
            const KIND: Kind = Kind::Integer { min: Self::MIN as i128, max: Self::MAX as i128 };

            fn to_value(&self) -> Value {
                Value::Integer(*self as i128)
            }

            fn from_value(value: &Value) -> Result<Self, ValueError> {
                whole_number(value, Self::MIN as i128, Self::MAX as i128).map(|whole| whole as Self)
            }
        }
    )*};
}

integer_fields!(u8 u16 u32 u64 usize i8 i16 i32 i64);

fn whole_number(value: &Value, min: i128, max: i128) -> Result<i128, ValueError> {
    let whole = match (value, value.as_number()) {
        (Value::Integer(whole), _) => *whole,
        (_, Some(number)) if number.fract() == 0.0 => number as i128,
        _ => return Err(ValueError::expected("a whole number", value)),
    };
    if (min..=max).contains(&whole) {
        Ok(whole)
    } else {
        Err(ValueError::new(format_args!("must be from {min} to {max}, but is {whole}")))
    }
}

impl Field for f32 {
    const KIND: Kind = Kind::F32;

    fn to_value(&self) -> Value {
        Value::F32(*self)
    }

    fn from_value(value: &Value) -> Result<Self, ValueError> {
        let wide = f64::from_value(value)?;
        if wide.is_finite() && (wide as f32).is_infinite() {
            return Err(ValueError::new(format_args!("{wide:e} is too large")));
        }
        Ok(wide as f32)
    }
}

impl Field for f64 {
    const KIND: Kind = Kind::F64;

    fn to_value(&self) -> Value {
        Value::F64(*self)
    }

    fn from_value(value: &Value) -> Result<Self, ValueError> {
        value.as_number().ok_or_else(|| ValueError::expected("a number", value))
    }
}

impl<T: Field> Field for Option<T> {
    const KIND: Kind = Kind::Optional(&T::KIND);

    fn to_value(&self) -> Value {
        self.as_ref().map_or(Value::None, T::to_value)
    }

    fn from_value(value: &Value) -> Result<Self, ValueError> {
        match value {
            Value::None => Ok(None),
            other => T::from_value(other).map(Some),
        }
    }

    fn merge(&mut self, value: &Value) -> Result<(), ValueError> {
        match self {
            Some(inner) if !matches!(value, Value::None) => inner.merge(value)?,
            _ => *self = Self::from_value(value)?,
        }
        Ok(())
    }
}

impl<T: Field> Field for Vec<T> {
    const KIND: Kind = Kind::List(&T::KIND);

    fn to_value(&self) -> Value {
        Value::List(self.iter().map(T::to_value).collect())
    }

    fn from_value(value: &Value) -> Result<Self, ValueError> {
        match value {
            Value::List(items) => items.iter().map(T::from_value).collect(),
            other => Err(ValueError::expected("a list", other)),
        }
    }
}

impl<T: Field> Field for BTreeMap<String, T> {
    const KIND: Kind = Kind::Map(&T::KIND);

    fn to_value(&self) -> Value {
        Value::Map(self.iter().map(|(key, item)| (key.clone(), item.to_value())).collect())
    }

    fn from_value(value: &Value) -> Result<Self, ValueError> {
        match value {
            Value::Map(items) => {
                items.iter().map(|(key, item)| Ok((key.clone(), T::from_value(item)?))).collect()
            }
            other => Err(ValueError::expected("a map", other)),
        }
    }
}
