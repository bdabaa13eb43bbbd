//! What the terrain, daylight and particle components do alike with their fields.

use dotglade_ecs::{Component, Value};

/// The first value that a scene file would have been refused for. Code can set any.
pub(crate) fn broken_rule<T: Component>(component: &T) -> Option<String> {
    let table = T::info()?.table();
    let Value::Struct(values) = table.read(component) else { return None };
    table.fields.iter().zip(values).find_map(|(field, (name, value))| {
        field.check(&value).err().map(|error| format!("{name}: {error}"))
    })
}
