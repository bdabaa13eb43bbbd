//! Reaches into a component's value by a path of fields, indices and keys.

use dotglade_ecs::{Value, same_name};

pub(super) fn value_at<'a>(whole: &'a mut Value, path: &[&str]) -> Option<&'a mut Value> {
    path.iter().try_fold(whole, |value, step| match value {
        Value::Struct(items) => {
            items.iter_mut().find(|item| same_name(item.0, step)).map(|item| &mut item.1)
        }
        Value::Map(items) => items.iter_mut().find(|item| item.0 == *step).map(|item| &mut item.1),
        Value::List(items) => items.get_mut(step.parse::<usize>().ok()?),
        _ => None,
    })
}

/// Sets the value at `path`, whose last step may be a new key of a map or the end of a list.
pub(super) fn put_at(whole: &mut Value, path: &[&str], value: Value) -> Option<()> {
    if let Some(place) = value_at(whole, path) {
        *place = value;
        return Some(());
    }
    let (last, above) = path.split_last()?;
    match value_at(whole, above)? {
        Value::Map(items) => items.push(((*last).into(), value)),
        Value::List(items) if last.parse() == Ok(items.len()) => items.push(value),
        _ => return None,
    }
    Some(())
}

pub(super) fn remove_item(holder: &mut Value, step: &str) -> Option<Value> {
    match holder {
        Value::Map(items) => Some(items.remove(items.iter().position(|it| it.0 == step)?).1),
        Value::List(items) => Some(items.remove(step.parse().ok().filter(|at| *at < items.len())?)),
        _ => None,
    }
}

pub(super) fn fields(component: &Value) -> &[(&'static str, Value)] {
    if let Value::Struct(fields) = component { fields } else { &[] }
}

/// The fields of `new` that `old` does not have.
pub(super) fn changes(old: &Value, new: &Value) -> Value {
    Value::Struct(fields(new).iter().filter(|it| !fields(old).contains(it)).cloned().collect())
}

pub(super) fn dotted(component: &str, path: &[&str]) -> String {
    [&[component], path].concat().join(".")
}
