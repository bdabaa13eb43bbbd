//! Changes to which entities there are.

use dotglade_editor::Place;

use super::*;

fn labels(session: &Session, keys: Vec<Key>) -> Vec<String> {
    keys.into_iter().map(|key| session.label(key)).collect()
}

#[test]
fn deleting_two_and_undoing_gives_the_same_ids_order_and_links() {
    let (_project, mut session) = open_level();
    let (keys, world) = (session.all_keys(), shown(&session));
    let doomed = [key(&session, "table"), key(&session, "hero")];
    session.select(doomed);
    session.delete(&doomed);
    assert_eq!(labels(&session, session.roots()), ["eye", "Sun", "gate", "post"]);
    assert_eq!((session.selection(), session.findings()[0].key), (&[][..], session.find("eye")));
    session.undo();
    assert_eq!((session.text(), session.all_keys(), shown(&session)), (LEVEL, keys, world));
    assert_eq!((session.selection(), session.findings()), (&doomed[..], &[][..]));
}

#[test]
fn renaming_changes_the_references_and_refuses_what_would_break_them() {
    let (_project, mut session) = open_level();
    let hero = key(&session, "hero");
    for (id, cause) in [("LAMP", "already called"), ("a/b", "cannot hold"), ("", "needs an id")] {
        session.rename(hero, id);
        assert_refused(&session, cause);
    }
    session.rename(hero, "knight");
    assert_eq!(session.text(), LEVEL.replace("hero", "knight"));
    assert_eq!(session.find("knight"), Some(hero));
}

#[test]
fn copies_refer_to_each_other() {
    let (_project, mut session) = open_level();
    let copies = session.duplicate(&[key(&session, "hero"), key(&session, "eye")]);
    assert_eq!(session.selection(), copies);
    assert_eq!(labels(&session, session.roots())[2..6], ["hero", "eye-2", "hero-2", "table"]);
    let target = session.value(copies[0], "LookAt", &["target"]);
    assert_eq!(target, session.entity(copies[1]).map(Value::Entity));
}

#[test]
fn reparenting_keeps_the_place_in_the_world() {
    let (_project, mut session) = open_level();
    let [lamp, table, hero] = ["lamp", "table", "hero"].map(|id| key(&session, id));
    let places = [lamp, hero].map(|key| session.world_affine(key));
    session.move_to(&[lamp], Place::Before(table));
    let wanted = r#"{"position": [6, 4, 0], "rotation": [0, 90, 0], "scale": [2, 2, 2]}"#;
    assert!(session.text().contains(wanted), "{}", session.text());
    session.move_to(&[hero], Place::Inside(table));
    assert_eq!((session.parent(lamp), session.parent(hero)), (None, Some(table)));
    for (key, place) in [lamp, hero].into_iter().zip(places) {
        assert!(session.world_affine(key).abs_diff_eq(place, 1e-4));
    }
    let text = session.text().to_owned();
    session.move_to(&[table], Place::Inside(hero));
    assert_refused(&session, "inside itself");
    assert_eq!(session.text(), text);
}

#[test]
fn a_ui_element_gets_no_transform_from_being_reparented() {
    let (_project, mut session) = open_level();
    let sign = key(&session, "sign");
    session.move_to(&[sign], Place::End);
    assert!(!session.is_set(sign, "Transform", &[]), "{}", session.text());
}

#[test]
fn pasted_paths_name_the_same_files_in_another_folder() {
    let (_project, mut session) = open_level();
    let copied = session.copy(&[key(&session, "gate")]).unwrap();
    session.open("caves/deep.json").unwrap();
    session.paste(&copied);
    assert!(session.text().contains(r#""prefab": "../things/torch.json""#));
    assert_eq!((range(&session, "gate/flame"), session.findings()), (6.0, &[][..]));
    for text in ["", "hello", "[1, 2]", r#"{"id": "#, r#"{"version": 1, "entities": []}"#] {
        assert_eq!(session.paste(text), [], "{text}");
        assert_refused(&session, "no entities");
    }
}

#[test]
fn a_scene_can_be_built_in_an_empty_file() {
    for empty in ["", "\n", "{}", "// To do\n{\n}\n"] {
        let project = project_with(empty);
        let mut session = project.open("level.json");
        session.insert("Add", Place::End, r#"{"id": "lamp", "PointLight": {}}"#);
        assert_eq!((range(&session, "lamp"), session.findings()), (8.0, &[][..]));
        session.undo();
        assert_eq!(session.text(), empty);
    }
}

#[test]
fn comments_outlast_the_edits_around_them() {
    let level = r#"// Top
{"entities": [
  // The first
  {"id": "a", /* within */ "PointLight": {
    "range": 2, // near
    "intensity": 3 // bright
  }},
  {"id": "b"}, // beside
  {"id": "c"}
  // Last
]}"#;
    let wanted = r#"// Top
{"entities": [
  // The first
  // beside
  {"id": "c", "children": [
    {"id": "lamp", /* within */ "PointLight": {
      "range": 5 // near
      // bright
    }}
  ]}
  // Last
]}"#;
    let project = project_with(level);
    let mut session = project.open("level.json");
    let [a, b, c] = ["a", "b", "c"].map(|id| key(&session, id));
    set_range(&mut session, "a", 5.0);
    session.reset(a, "PointLight", &["intensity"]);
    session.rename(a, "lamp");
    session.delete(&[b]);
    session.move_to(&[a], Place::Inside(c));
    assert_eq!(session.text(), wanted);
}

#[test]
fn a_component_is_added_to_many_and_taken_off_them_with_one_load_each() {
    let text = format!(r#"{{"entities": [{}]}}"#, [r#"{"Shape": {}}"#; 30].join(",\n"));
    let project = crate::project::Project::new(&[("level.json", text.as_str())]);
    let mut session = project.open("level.json");
    let (keys, loads) = (session.roots(), session.loads());
    session.for_each("Add", &keys, |it, key| it.add_component(key, "Outline"));
    assert!(keys.iter().all(|&key| session.get::<dotglade_sim::Outline>(key).is_some()));
    session.for_each("Remove", &keys, |it, key| it.remove_component(key, "Outline"));
    assert_eq!((session.loads(), session.text()), (loads + 2, text.as_str()));
}
