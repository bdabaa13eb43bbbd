//! Leaves out of a value whatever reading it would fill in anyway.

use dotglade_assets::Color;
use dotglade_ecs::{Field, Kind, Table, Value, World};

use super::rotation;

/// The fields of the struct `value` that differ from `base`, which is what they would be read onto.
pub fn changed_fields(world: &World, table: &Table, value: Value, base: &Value) -> Value {
    let (Value::Struct(items), Value::Struct(bases)) = (value, base) else {
        unreachable!("a table reads as a struct");
    };
    let fields = table.fields.iter().zip(items).zip(bases);
    let changed =
        fields.filter(|((_, item), base)| item.1 != base.1).filter_map(|((field, item), base)| {
            let value = trimmed(world, &field.kind, item.1, Some(&base.1));
            (!adds_nothing(&value, &base.1)).then_some((field.name, value))
        });
    Value::Struct(changed.collect())
}

fn adds_nothing(value: &Value, base: &Value) -> bool {
    match (value, base) {
        (Value::Struct(items), Value::Struct(_)) => items.is_empty(),
        (Value::Rotation(turn), Value::Rotation(base)) if turn.abs_diff_eq(*base, 1e-5) => {
            rotation::from_degrees(rotation::to_degrees(*turn)) == *base
        }
        _ => value == base,
    }
}

/// Also drops references to entities that are gone, where the kind allows for that.
pub fn trimmed(world: &World, kind: &Kind, value: Value, base: Option<&Value>) -> Value {
    let is_gone = |value: &Value| matches!(value, Value::Entity(named) if !world.contains(*named));
    match (kind, value) {
        (Kind::Optional(_), value) if is_gone(&value) => Value::None,
        (Kind::Optional(inner), value) => trimmed(world, inner, value, base),
        (Kind::Struct(table), value @ Value::Struct(_)) => match base {
            Some(base @ Value::Struct(_)) => changed_fields(world, table(), value, base),
            _ => changed_fields(world, table(), value, &table().defaults()),
        },
        (Kind::List(inner), Value::List(items)) => {
            let living = items.into_iter().filter(|item| !is_gone(item));
            Value::List(living.map(|item| trimmed(world, inner, item, None)).collect())
        }
        (Kind::Map(inner), Value::Map(items)) => {
            let living = items.into_iter().filter(|(_, item)| !is_gone(item));
            Value::Map(living.map(|(key, item)| (key, trimmed(world, inner, item, None))).collect())
        }
        // As a list of numbers it could be read back as a vector, so it has to be `#rrggbb`.
        (Kind::OneOf(_), Value::Color(parts @ [r, g, b, a]))
            if parts.iter().all(|part| (0.0..=1.0).contains(part)) =>
        {
            Color::from_bytes(Color::rgba(r, g, b, a).to_bytes()).to_value()
        }
        (_, value) => value,
    }
}
