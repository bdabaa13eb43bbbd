//! The JSON Schema of a scene, made from the registry.
//!
//! It is draft-07, the newest that VS Code supports in full. It describes the clean spelling of
//! each name, which is the one that completion should offer.

use dotglade_assets::AssetPath;
use dotglade_ecs::{Kind, Registry, Rules, Table, Value};
use serde_json::{Map, Value as Json, json};

use super::limits;
use super::print::Printer;

pub fn schema(registry: &Registry) -> Json {
    let mut definitions = Definitions::default();
    let mut entity = json!({
        "id": {
            "description": "A name that is unique in this file, by which fields and overrides refer to the entity.",
            "type": "string",
            "pattern": "^[^/]+$",
        },
        "prefab": {
            "description": "A scene file whose entities become children of this one.",
            "type": "string",
            "minLength": 1,
        },
        "overrides": {
            "description": "Changes to the prefab's entities, by id. \"a/b\" reaches into a nested prefab.",
            "type": "object",
            "additionalProperties": link("an-override"),
        },
        "children": entity_list("Entities that move with this one."),
    });
    let mut change = json!({});
    for info in registry.components() {
        let component = definitions.link_to(info.table());
        let removal = json!({"type": "null", "description": "Removes the component."});
        change[info.name()] = json!({"anyOf": [component, removal]});
        entity[info.name()] = component;
    }
    let mut entity = closed_object(entity);
    entity["dependencies"] = json!({"overrides": ["prefab"]});
    // No Rust type's name has a hyphen.
    definitions.schemas.insert("an-entity".into(), entity);
    definitions.schemas.insert("an-override".into(), closed_object(change));
    json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "Dotglade scene",
        // VS Code reads these two.
        "allowComments": true,
        "allowTrailingCommas": true,
        "type": "object",
        "additionalProperties": false,
        "properties": {
            "$schema": {"description": "Where an editor finds this schema.", "type": "string"},
            "version": {
                "description": "The version of the scene format.",
                "type": "integer",
                "minimum": 1,
                "maximum": limits::VERSION,
                "default": limits::VERSION,
            },
            "entities": entity_list("The entities that have no parent."),
        },
        "definitions": definitions.schemas,
    })
}

fn link(name: &str) -> Json {
    json!({"$ref": format!("#/definitions/{name}")})
}

fn entity_list(description: &str) -> Json {
    json!({"description": description, "type": "array", "items": link("an-entity")})
}

fn closed_object(properties: Json) -> Json {
    json!({"type": "object", "additionalProperties": false, "properties": properties})
}

#[derive(Default)]
struct Definitions {
    schemas: Map<String, Json>,
    names: Vec<(&'static Table, String)>,
}

impl Definitions {
    fn link_to(&mut self, table: &'static Table) -> Json {
        if let Some((_, name)) = self.names.iter().find(|(known, _)| std::ptr::eq(*known, table)) {
            return link(name);
        }
        // Nested structs from two modules may share a name.
        let name = match self.names.iter().filter(|(known, _)| known.name == table.name).count() {
            0 => table.name.to_owned(),
            earlier => format!("{}-{}", table.name, earlier + 1),
        };
        self.names.push((table, name.clone()));
        let Value::Struct(defaults) = table.defaults() else {
            unreachable!("a table reads as a struct")
        };
        let mut properties = json!({});
        for (field, (_, default)) in table.fields.iter().zip(defaults) {
            let mut schema = self.kind(&field.kind, &field.rules);
            describe(&mut schema, field.doc);
            if let Some(default) = spell(&default) {
                schema["default"] = default;
            }
            properties[field.name] = schema;
        }
        let mut schema = closed_object(properties);
        describe(&mut schema, table.doc);
        self.schemas.insert(name.clone(), schema);
        link(&name)
    }

    fn kind(&mut self, kind: &Kind, rules: &Rules) -> Json {
        match kind {
            Kind::Bool => json!({"type": "boolean"}),
            Kind::Integer { min, max } => {
                let min = rules.min.unwrap_or(f64::MIN).max(*min as f64);
                let max = rules.max.unwrap_or(f64::MAX).min(*max as f64);
                let mut rules = *rules;
                (rules.min, rules.max) = (Some(min), Some(max));
                number("integer", &rules)
            }
            Kind::F32 | Kind::F64 => number("number", rules),
            Kind::Vec2 => vector(2, rules),
            Kind::Vec3 => vector(3, rules),
            Kind::Vec4 => vector(4, rules),
            Kind::Rotation => vector(3, &Rules::NONE),
            Kind::Color => {
                let pattern = "^#([0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})$";
                let part = json!({"type": "number", "minimum": 0, "maximum": 1});
                json!({"anyOf": [
                    {"type": "string", "pattern": pattern, "format": "color-hex"},
                    {"type": "array", "items": part, "minItems": 3, "maxItems": 4},
                ]})
            }
            Kind::Text | Kind::Path | Kind::Entity => json!({"type": "string"}),
            Kind::Choice(choices) => {
                let (words, docs): (Vec<_>, Vec<_>) =
                    choices.iter().map(|choice| (choice.word, plain(choice.doc))).unzip();
                json!({"enum": words, "enumDescriptions": docs})
            }
            Kind::Optional(inner) => json!({"anyOf": [self.kind(inner, rules), {"type": "null"}]}),
            Kind::List(inner) => {
                let list = json!({"type": "array", "items": self.kind(inner, rules)});
                with_most(list, "maxItems", rules)
            }
            Kind::Map(inner) => {
                let map =
                    json!({"type": "object", "additionalProperties": self.kind(inner, rules)});
                with_most(map, "maxProperties", rules)
            }
            // Draft-07 ignores whatever stands beside a `$ref`, such as the field's own doc.
            Kind::Struct(table) => json!({"allOf": [self.link_to(table())]}),
            Kind::OneOf(kinds) => {
                json!({"anyOf": kinds.iter().map(|kind| self.kind(kind, rules)).collect::<Vec<_>>()})
            }
            _ => json!({}),
        }
    }
}

fn describe(schema: &mut Json, doc: &str) {
    if !doc.is_empty() {
        schema["description"] = plain(doc).into();
    }
}

/// A doc comment without the brackets of its links to Rust items.
fn plain(doc: &str) -> String {
    let mut text = String::new();
    let mut rest = doc;
    while let Some((before, linked)) = rest.split_once("[`")
        && let Some((name, after)) = linked.split_once("`]")
    {
        text += &format!("{before}`{name}`");
        rest = after.strip_prefix('(').and_then(|to| to.split_once(')')).map_or(after, |to| to.1);
    }
    text + rest
}

/// The value as the writer spells it.
fn spell(value: &Value) -> Option<Json> {
    let mut printer =
        Printer { out: String::new(), file: &AssetPath::default(), name_of: &|_| None };
    printer.value(value).ok()?;
    serde_json::from_str(&printer.out).ok()
}

fn number(json_type: &str, rules: &Rules) -> Json {
    let mut schema = json!({"type": json_type});
    for (key, bound) in
        [("minimum", rules.min), ("exclusiveMinimum", rules.above), ("maximum", rules.max)]
    {
        // A bound from an f32 constant keeps the digits that it was typed with.
        let narrowest = |bound: f64| match bound as f32 {
            narrow if f64::from(narrow) == bound && bound.fract() != 0.0 => Value::F32(narrow),
            _ => Value::F64(bound),
        };
        if let Some(bound) = bound.map(narrowest).as_ref().and_then(spell) {
            schema[key] = bound;
        }
    }
    schema
}

fn vector(length: usize, rules: &Rules) -> Json {
    let part = number("number", rules);
    let list = json!({"type": "array", "items": part, "minItems": length, "maxItems": length});
    if rules.uniform { json!({"anyOf": [list, part]}) } else { list }
}

fn with_most(mut schema: Json, key: &str, rules: &Rules) -> Json {
    if let Some(most) = rules.max_len {
        schema[key] = most.into();
    }
    schema
}
