//! The values of a shader's parameters.

use dotglade_assets::Color;
use dotglade_ecs::{Field, Kind, Value, ValueError};
use glam::{Vec2, Vec3, Vec4};

/// A value for one of a shader's parameters.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Param {
    /// For an `f32`, `i32` or `u32`.
    Number(f32),
    /// For a `bool`.
    Bool(bool),
    /// For a `vec2f`.
    Vec2(Vec2),
    /// For a `vec3f`.
    Vec3(Vec3),
    /// For a `vec4f`.
    Vec4(Vec4),
    /// For a `vec3f` or `vec4f`, which gets it in linear light.
    Color(Color),
}

macro_rules! spellings {
    ($($variant:ident($type:ty)),*) => {
        $(impl From<$type> for Param {
            fn from(value: $type) -> Self {
                Self::$variant(value)
            }
        })*

        impl Field for Param {
            const KIND: Kind = Kind::OneOf(&[$(<$type>::KIND),*]);

            fn to_value(&self) -> Value {
                match self {
                    $(Self::$variant(value) => value.to_value(),)*
                }
            }

            fn from_value(value: &Value) -> Result<Self, ValueError> {
                None$(.or_else(|| <$type>::from_value(value).ok().map(Self::$variant)))*
                    .ok_or_else(|| ValueError::expected("a number, list, colour or bool", value))
            }
        }
    };
}

spellings!(Number(f32), Bool(bool), Vec2(Vec2), Vec3(Vec3), Vec4(Vec4), Color(Color));
