//! Looks into values, and makes new ones.

use std::sync::Arc;

use dotglade_ecs::{Entity, Kind, Rules, Value, same_name};
use glam::{Quat, Vec2, Vec3, Vec4};

use super::number::Span;

/// What a field, key or index holds.
pub(super) fn child<'a>(value: &'a Value, step: &str) -> Option<&'a Value> {
    match value {
        Value::Struct(items) => items.iter().find(|item| item.0 == step).map(|item| &item.1),
        Value::Map(items) => items.iter().find(|item| item.0 == step).map(|item| &item.1),
        Value::List(items) => items.get(step.parse::<usize>().ok()?),
        _ => None,
    }
}

/// A map gains a key that it lacks, holding [`Value::None`].
pub(super) fn child_mut<'a>(value: &'a mut Value, step: &str) -> Option<&'a mut Value> {
    match value {
        Value::Struct(items) => items.iter_mut().find(|item| item.0 == step).map(|it| &mut it.1),
        Value::Map(items) => {
            let at = items.binary_search_by(|item| item.0.as_str().cmp(step));
            let at = at.unwrap_or_else(|at| {
                items.insert(at, (step.into(), Value::None));
                at
            });
            Some(&mut items[at].1)
        }
        Value::List(items) => items.get_mut(step.parse::<usize>().ok()?),
        _ => None,
    }
}

/// The indices of a list, or the keys of a map.
pub(super) fn steps(value: &Value) -> Vec<String> {
    match value {
        Value::List(items) => (0..items.len()).map(|index| index.to_string()).collect(),
        Value::Map(items) => items.iter().map(|item| item.0.clone()).collect(),
        _ => Vec::new(),
    }
}

/// The key of a map that the engine would take for `name`.
pub(super) fn key_for(map: &Value, name: &str) -> String {
    let keys = steps(map);
    let exact = keys.iter().find(|key| *key == name);
    exact.or_else(|| keys.iter().find(|key| same_name(key, name))).map_or(name, |it| it).into()
}

/// The numbers of a number or a vector.
pub(super) fn parts(value: &Value) -> Vec<f64> {
    let widen = |parts: &[f32]| parts.iter().map(|part| f64::from(*part)).collect();
    match value {
        Value::Vec2(vector) => widen(&vector.to_array()),
        Value::Vec3(vector) => widen(&vector.to_array()),
        Value::Vec4(vector) => widen(&vector.to_array()),
        other => other.as_number().into_iter().collect(),
    }
}

/// A number or vector of the same sort as `like`.
pub(super) fn from_parts(like: &Value, part: impl Fn(usize) -> f64) -> Value {
    let narrow = |at| part(at) as f32;
    match like {
        Value::Integer(_) => Value::Integer(part(0) as i128),
        Value::F64(_) => Value::F64(part(0)),
        Value::Vec2(_) => Value::Vec2(Vec2::from_array(std::array::from_fn(narrow))),
        Value::Vec3(_) => Value::Vec3(Vec3::from_array(std::array::from_fn(narrow))),
        Value::Vec4(_) => Value::Vec4(Vec4::from_array(std::array::from_fn(narrow))),
        _ => Value::F32(narrow(0)),
    }
}

/// Whether a value is of this one among a field's spellings.
pub(super) fn is_of(kind: &Kind, value: &Value) -> bool {
    match (kind, value) {
        (Kind::Optional(inner), _) => *value == Value::None || is_of(inner, value),
        (Kind::OneOf(kinds), _) => kinds.iter().any(|kind| is_of(kind, value)),
        _ => matches!(
            (kind, value),
            (Kind::Bool, Value::Bool(_))
                | (Kind::Integer { .. }, Value::Integer(_))
                | (Kind::F32 | Kind::F64, Value::F32(_) | Value::F64(_))
                | (Kind::Text, Value::Text(_))
                | (Kind::Vec2, Value::Vec2(_))
                | (Kind::Vec3, Value::Vec3(_))
                | (Kind::Vec4, Value::Vec4(_))
                | (Kind::Rotation, Value::Rotation(_))
                | (Kind::Color, Value::Color(_))
                | (Kind::Path, Value::Path(_))
                | (Kind::Entity, Value::Entity(_))
                | (Kind::Choice(_), Value::Word(_))
                | (Kind::List(_), Value::List(_))
                | (Kind::Map(_), Value::Map(_))
                | (Kind::Struct(_), Value::Struct(_))
        ),
    }
}

/// What a new value of a kind starts as. A reference starts as `entity`.
pub(super) fn blank(kind: &Kind, rules: &Rules, entity: Entity) -> Value {
    // Most numbers are sizes or rates, of which 0 would make the thing vanish.
    let number = |like| from_parts(&like, |_| Span::of(kind, rules).confine(1.0));
    match kind {
        Kind::Bool => Value::Bool(true),
        Kind::Integer { .. } => Value::Integer(Span::of(kind, rules).confine(0.0) as i128),
        Kind::F32 => number(Value::F32(0.0)),
        Kind::F64 => number(Value::F64(0.0)),
        Kind::Vec2 => number(Value::Vec2(Vec2::ZERO)),
        Kind::Vec3 => number(Value::Vec3(Vec3::ZERO)),
        Kind::Vec4 => number(Value::Vec4(Vec4::ZERO)),
        Kind::Text => Value::Text(String::new()),
        Kind::Rotation => Value::Rotation(Quat::IDENTITY),
        Kind::Color => Value::Color([1.0; 4]),
        Kind::Path => Value::Path(Arc::default()),
        Kind::Entity => Value::Entity(entity),
        Kind::Choice([first, ..]) => Value::Word(first.word),
        Kind::List(_) => Value::List(Vec::new()),
        Kind::Map(_) => Value::Map(Vec::new()),
        Kind::Struct(table) => table().defaults(),
        Kind::OneOf([first, ..]) => blank(first, rules, entity),
        _ => Value::None,
    }
}

pub(super) fn kind_name(kind: &Kind) -> &'static str {
    match kind {
        Kind::Bool => "On or off",
        Kind::Integer { .. } => "Whole number",
        Kind::F32 | Kind::F64 => "Number",
        Kind::Text => "Text",
        Kind::Vec2 => "Two numbers",
        Kind::Vec3 => "Three numbers",
        Kind::Vec4 => "Four numbers",
        Kind::Rotation => "Rotation",
        Kind::Color => "Colour",
        Kind::Path => "File",
        Kind::Entity => "Entity",
        Kind::Choice(_) => "Choice",
        Kind::List(_) => "List",
        Kind::Map(_) => "Map",
        Kind::Struct(table) => table().name,
        Kind::Optional(inner) => kind_name(inner),
        _ => "Other",
    }
}

/// `texels_per_unit` as "Texels per unit".
pub(super) fn title(name: &str) -> String {
    let mut letters = name.chars().map(|letter| if letter == '_' { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
