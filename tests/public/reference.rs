//! Makes docs/components.md from the registry.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::samples;

const HEAD: &str = "\
# Components

Every component that a [scene](scenes.md) can name, and then the groups of fields that they hold.
[Values](scenes.md#values) says how each kind is spelt. A game's own components are in its
[schema](scenes.md#completion-in-an-editor).

<!-- Made from the doc comments by `DOTGLADE_UPDATE=1 cargo test --workspace --test public reference`. -->
";

fn link(name: &str) -> String {
    format!("[{name}](#{})", name.to_lowercase())
}

fn range(number: &Value) -> String {
    // The ends of an integer type are no news.
    let bound =
        |key: &str| number.get(key).filter(|it| it.as_f64().is_some_and(|it| it.abs() < 2e9));
    match (bound("minimum"), bound("exclusiveMinimum"), bound("maximum")) {
        (_, Some(above), Some(most)) => format!(" above {above}, to {most}"),
        (_, Some(above), None) => format!(" above {above}"),
        (Some(least), _, Some(most)) => format!(" from {least} to {most}"),
        (Some(least), _, None) => format!(" from {least}"),
        (None, _, Some(most)) => format!(" up to {most}"),
        (None, None, None) => String::new(),
    }
}

fn kind(field: &Value) -> String {
    if field["anyOf"][0]["format"] == "color-hex" {
        return "colour".into();
    }
    if let Some(spellings) = field["anyOf"].as_array() {
        return spellings.iter().map(kind).collect::<Vec<_>>().join(", or ");
    }
    if let Some(words) = field["enum"].as_array() {
        let words = words.iter().filter_map(Value::as_str).map(|word| format!("`{word}`"));
        return words.collect::<Vec<_>>().join(", ");
    }
    if let Some(group) = field["allOf"][0]["$ref"].as_str() {
        return link(group.trim_start_matches("#/definitions/"));
    }
    match (field["type"].as_str().unwrap(), field.get("minItems")) {
        ("number", _) => format!("number{}", range(field)),
        ("integer", _) => format!("whole number{}", range(field)),
        ("array", Some(parts)) => format!("{parts} numbers{}", range(&field["items"])),
        ("array", None) => format!("list of {}", kind(&field["items"])),
        ("object", _) => format!("map of {}", kind(&field["additionalProperties"])),
        ("boolean", _) => "true or false".into(),
        ("string", _) => "text".into(),
        (other, _) => format!("`{other}`"),
    }
}

fn prose(described: &Value) -> String {
    let words = described["description"].as_str().unwrap_or_default().split("```").next();
    words.unwrap().split_whitespace().collect::<Vec<_>>().join(" ")
}

fn section(name: &str, definition: &Value) -> String {
    let mut text = format!("\n### {name}\n\n{}\n", prose(definition));
    let fields = definition["properties"].as_object().unwrap();
    if !fields.is_empty() {
        text += "\n| Field | Is | Default | Meaning |\n|---|---|---|---|\n";
    }
    for (field, about) in fields {
        assert!(!prose(about).is_empty(), "{name}.{field} has no doc comment");
        let default = match about.get("default").map(Value::to_string) {
            Some(default) if default.len() <= 48 => format!("`{}`", default.replace(',', ", ")),
            _ => "see the schema".into(),
        };
        let cells = [format!("`{field}`"), kind(about), default, prose(about)];
        text += &format!("| {} |\n", cells.map(|cell| cell.replace('|', "\\|")).join(" | "));
    }
    text
}

#[test]
fn the_page_is_what_the_registry_says() {
    let schema = samples::schema();
    let (definitions, components) = (&schema["definitions"], samples::components(&schema));
    let names = definitions.as_object().unwrap().keys().map(String::as_str);
    let mut groups: Vec<_> =
        names.filter(|name| !components.contains(name) && !name.starts_with("an-")).collect();
    groups.sort_unstable();

    let index: Vec<_> = components.iter().map(|name| link(name)).collect();
    let mut page = format!("{HEAD}\n{}\n", index.join(" ·\n"));
    for (heading, names) in [("The components", components), ("Groups of fields", groups)] {
        page += &format!("\n## {heading}\n");
        page.extend(names.iter().map(|name| section(name, &definitions[name])));
    }
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/components.md");
    if std::env::var_os("DOTGLADE_UPDATE").is_some() {
        fs::write(&file, &page).unwrap();
    }
    let is_current = fs::read_to_string(file).unwrap().lines().eq(page.lines());
    assert!(is_current, "docs/components.md is out of date. Its top says how to make it again");
}
