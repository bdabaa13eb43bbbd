use std::collections::BTreeMap;

use glam::Vec3;

use crate::{Component, Entity, Field, Kind, Registry, Value, World};

#[derive(Field, Clone, Copy, Debug, Default, PartialEq)]
enum Flicker {
    /// Never changes.
    #[default]
    Steady,
    OldNeon,
}

#[derive(Field, Clone, Debug, Default, PartialEq)]
struct Bulb {
    #[field(above = 0)]
    watts: f32,
    spares: Vec<Bulb>,
}

/// A light
/// on a pole.
///
/// ```ignore
/// not for scene authors
/// ```
#[derive(Component, Clone, Debug, Default, PartialEq)]
struct Lamp {
    /// How far it reaches.
    #[field(min = -0.1, max = 0.1)]
    range: f32,
    r#type: Flicker,
    bulb: Bulb,
    #[field(max_len = 2, min = 0)]
    offsets: Vec<Vec3>,
    counts: BTreeMap<String, u8>,
    owner: Option<Entity>,
    #[field(skip)]
    cache: std::ops::Range<u32>,
}

#[derive(Component, Clone, Default)]
struct Marker;

#[derive(Component)]
#[component(runtime)]
struct Secret<T>(T);

fn registry_with<T: Component>() -> Registry {
    let mut registry = Registry::default();
    registry.register::<Lamp>();
    registry.register::<T>();
    registry
}

#[test]
fn the_table_holds_names_docs_kinds_and_ranges() {
    let registry = registry_with::<Marker>();
    let table = registry.get("lamp").unwrap().table();
    assert_eq!((table.name, table.doc), ("Lamp", "A light on a pole."));
    let names: Vec<_> = table.fields.iter().map(|field| field.name).collect();
    assert_eq!(names, ["range", "type", "bulb", "offsets", "counts", "owner"]);
    let range = table.field("Range").unwrap();
    assert_eq!((range.doc, range.rules.min), ("How far it reaches.", Some(-0.1)));
    let Kind::Choice(choices) = Flicker::KIND else { panic!("an enum is a choice") };
    assert_eq!((choices[0].doc, choices[1].word), ("Never changes.", "old_neon"));
    assert!(registry.get("Marker").unwrap().table().fields.is_empty());
}

#[test]
fn one_field_is_read_and_set_by_name_and_the_change_is_stamped() {
    let info = Lamp::info().unwrap();
    let mut world = World::new();
    let bulb = Bulb { watts: 5.0, spares: vec![Bulb::default()] };
    let lamp = world.spawn(Lamp { bulb: bulb.clone(), cache: 1..2, ..Lamp::default() });
    let before = world.checkpoint();
    info.set(&mut world, lamp, "range", &Value::F32(0.1)).unwrap();
    info.set(&mut world, lamp, "type", &Value::Text("OldNeon".into())).unwrap();
    info.set(&mut world, lamp, "owner", &Value::Entity(lamp)).unwrap();
    info.set(&mut world, lamp, "bulb", &Value::Struct(vec![("watts", Value::Integer(9))])).unwrap();
    let wanted = Lamp {
        range: 0.1,
        r#type: Flicker::OldNeon,
        bulb: Bulb { watts: 9.0, ..bulb },
        owner: Some(lamp),
        cache: 1..2,
        ..Lamp::default()
    };
    assert_eq!(world.get(lamp), Some(&wanted));
    assert_eq!(info.get(&world, lamp, "type"), Some(Value::Word("old_neon")));
    assert_eq!(world.column::<Lamp>().touched_since(before).count(), 1);
}

#[test]
fn a_refused_value_says_why_and_changes_nothing() {
    let info = Lamp::info().unwrap();
    let mut world = World::new();
    let lamp = world.spawn(Lamp::default());
    let half_good = vec![("watts", Value::F32(1.0)), ("spares", Value::Bool(true))];
    let cases = [
        ("range", Value::F32(0.2), "must be from -0.1 to 0.1, but is 0.2"),
        ("range", Value::F32(f32::NAN), "finite"),
        ("range", Value::Bool(true), "expected a number"),
        ("type", Value::Word("neon"), "steady, old_neon"),
        ("bulb", Value::Struct(vec![("watts", Value::F32(0.0))]), "watts: must be above 0"),
        ("bulb", Value::Struct(half_good), "expected a list"),
        ("offsets", vec![Vec3::ZERO; 3].to_value(), "at most 2 items"),
        ("offsets", vec![Vec3::NEG_Y].to_value(), "at least 0"),
        ("counts", Value::Map(vec![("a".into(), Value::Integer(256))]), "from 0 to 255"),
        ("cache", Value::None, "Lamp has no field"),
    ];
    for (field, value, cause) in cases {
        let error = info.set(&mut world, lamp, field, &value).unwrap_err().to_string();
        assert!(error.contains(cause), "{field}: {error}");
        assert_eq!(world.get(lamp), Some(&Lamp::default()));
    }
}

#[test]
fn registering_a_type_twice_does_nothing() {
    assert_eq!(registry_with::<Lamp>().components().len(), 1);
}

#[test]
#[should_panic(expected = "could not tell it from dotglade_ecs::reflect::tests::Lamp")]
fn names_that_differ_only_in_case_are_refused() {
    #[derive(Component, Clone, Default)]
    struct LaMp;
    registry_with::<LaMp>();
}

#[test]
#[should_panic(expected = "\"children\" has its own meaning")]
fn a_scene_key_is_refused_as_a_name() {
    #[derive(Component, Clone, Default)]
    struct Children;
    registry_with::<Children>();
}

#[test]
#[should_panic(expected = "needs no registering")]
fn a_runtime_component_is_refused() {
    registry_with::<Secret<u8>>();
}
