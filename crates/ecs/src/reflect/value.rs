//! The values that fields exchange, and the kinds that describe them.

use std::fmt;
use std::sync::Arc;

use glam::{Quat, Vec2, Vec3, Vec4};

use super::Table;
use crate::Entity;

/// What a field may hold. It decides how files spell the field.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Kind {
    /// [`Value::Bool`].
    Bool,
    /// [`Value::Integer`].
    Integer {
        /// The least that the type holds.
        min: i128,
        /// The most that the type holds.
        max: i128,
    },
    /// [`Value::F32`].
    F32,
    /// [`Value::F64`].
    F64,
    /// [`Value::Text`].
    Text,
    /// [`Value::Vec2`].
    Vec2,
    /// [`Value::Vec3`].
    Vec3,
    /// [`Value::Vec4`].
    Vec4,
    /// [`Value::Rotation`]. Files give three angles in degrees.
    Rotation,
    /// [`Value::Color`].
    Color,
    /// [`Value::Path`]. Files give it relative to themselves.
    Path,
    /// [`Value::Entity`]. Files give an id.
    Entity,
    /// [`Value::Word`]: one of these.
    #[doc(hidden)]
    Choice(&'static [Choice]),
    /// [`Value::None`], or a value of the inner kind.
    Optional(&'static Kind),
    /// [`Value::List`].
    List(&'static Kind),
    /// [`Value::Map`].
    Map(&'static Kind),
    /// [`Value::Struct`]. The table is behind a function so that a struct may nest itself.
    #[doc(hidden)]
    Struct(fn() -> &'static Table),
    /// A value with several spellings. A file's value is read as the first kind that it fits.
    OneOf(&'static [Kind]),
}

/// One variant of an enum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// The variant's name as files spell it.
    pub word: &'static str,
    /// What it means.
    pub doc: &'static str,
}

impl Choice {
    /// A word and its meaning.
    pub const fn new(word: &'static str, doc: &'static str) -> Self {
        Self { word, doc }
    }
}

/// The content of a field, whatever its Rust type.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// An empty `Option`.
    None,
    /// True or false.
    Bool(bool),
    /// Any whole number.
    Integer(i128),
    /// A number.
    F32(f32),
    /// A number of double precision.
    F64(f64),
    /// Text.
    Text(String),
    /// Two numbers.
    Vec2(Vec2),
    /// Three numbers.
    Vec3(Vec3),
    /// Four numbers.
    Vec4(Vec4),
    /// A rotation.
    Rotation(Quat),
    /// Red, green, blue and alpha, in sRGB from 0 to 1.
    Color([f32; 4]),
    /// An asset's path from the root, already tidy. A path field also takes [`Value::Text`].
    #[doc(hidden)]
    Path(Arc<String>),
    /// Another entity.
    Entity(Entity),
    /// A variant of an enum, as files spell it.
    #[doc(hidden)]
    Word(&'static str),
    /// Values of one kind.
    List(Vec<Value>),
    /// Values of one kind, under keys that the user chooses.
    Map(Vec<(String, Value)>),
    /// Fields by name. Setting it leaves the fields that it omits as they are.
    #[doc(hidden)]
    Struct(Vec<(&'static str, Value)>),
}

impl Value {
    /// The number, whichever variant holds it.
    pub fn as_number(&self) -> Option<f64> {
        match *self {
            Self::Integer(number) => Some(number as f64),
            Self::F32(number) => Some(number.into()),
            Self::F64(number) => Some(number),
            _ => None,
        }
    }

    /// Calls `visit` on each entity that this value names, however deep.
    #[doc(hidden)]
    pub fn for_each_entity(&mut self, visit: &mut dyn FnMut(&mut Entity)) {
        match self {
            Self::Entity(entity) => visit(entity),
            Self::List(items) => items.iter_mut().for_each(|item| item.for_each_entity(visit)),
            Self::Map(items) => items.iter_mut().for_each(|item| item.1.for_each_entity(visit)),
            Self::Struct(items) => items.iter_mut().for_each(|item| item.1.for_each_entity(visit)),
            _ => {}
        }
    }
}

/// Why a field did not take a value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ValueError(String);

impl ValueError {
    /// A refusal. `cause` is shown after the field's name, as in "must be a prime number".
    pub fn new(cause: impl fmt::Display) -> Self {
        Self(cause.to_string())
    }

    /// The refusal of a value of the wrong kind. `wanted` reads like "a name or an index".
    pub fn expected(wanted: &str, found: &Value) -> Self {
        Self(format!("expected {wanted}, found {found:?}"))
    }
}

impl fmt::Display for ValueError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for ValueError {}
