//! The tree of entities.

use dotglade_sim::Transform;
use egui::accesskit::Role;
use egui::{Event, Key, Modifiers, OutputCommand, ViewportCommand, ViewportId, vec2};
use egui_kittest::kittest::{NodeT, Queryable};
use glam::Vec3;

use crate::rig::Rig;

const YARD: &str = r#"{"version": 1, "entities": [
  {"id": "house", "Transform": {"position": [4, 0, 0]}, "children": [
    {"id": "door", "Shape": {}},
    {"id": "lamp", "PointLight": {}}
  ]},
  {"id": "well", "Transform": {"position": [1, 0, 2]}, "Shape": {}},
  {"id": "gate", "prefab": "torch.json"},
  {"id": "eye", "Camera": {}, "LookAt": {"target": "well"}}
]}
"#;
pub const TORCH: &str = r#"{"version": 1, "entities": [
  {"id": "stick", "Shape": {"kind": "cylinder"}},
  {"id": "flame", "PointLight": {"range": 6}}
]}
"#;

fn yard() -> Rig {
    Rig::with_files(&[("level.json", YARD), ("torch.json", TORCH)])
}

/// The names in the tree, from the top.
fn rows(rig: &Rig) -> Vec<String> {
    let items = rig.harness.query_all_by_role(Role::TreeItem);
    let names = items.filter_map(|item| item.accesskit_node().label());
    names.filter(|name| !name.starts_with("Go to /")).collect()
}

fn selected(rig: &mut Rig) -> Vec<String> {
    let session = rig.session();
    session.selection().iter().map(|key| session.label(*key)).collect()
}

fn parent(rig: &mut Rig, id: &str) -> Option<String> {
    let (key, session) = (rig.key(id), rig.session());
    session.parent(key).map(|parent| session.label(parent))
}

/// A press and a release in one frame, which costs a third of the rig's own click.
pub fn quick_click(rig: &mut Rig, label: &str) {
    let (pos, button, modifiers) =
        (rig.rect(label).center(), egui::PointerButton::Primary, Modifiers::NONE);
    let [press, release] =
        [true, false].map(|pressed| Event::PointerButton { pos, button, pressed, modifiers });
    rig.harness.input_mut().events.extend([Event::PointerMoved(pos), press, release]);
    rig.harness.step();
}

pub fn create(rig: &mut Rig, group: Option<&str>, what: &str) {
    for label in ["Add an entity"].into_iter().chain(group).chain([&*format!("New {what}")]) {
        quick_click(rig, label);
        rig.harness.step();
    }
}

#[test]
fn clicks_select_one_more_or_a_range() {
    let mut rig = yard();
    assert_eq!(rows(&rig), ["house", "door", "lamp", "well", "gate", "eye"]);
    rig.click("door");
    assert_eq!(selected(&mut rig), ["door"]);
    rig.click_with(Modifiers::SHIFT, rig.rect("well").center());
    assert_eq!(selected(&mut rig), ["door", "lamp", "well"]);
    rig.click_with(Modifiers::COMMAND, rig.rect("lamp").center());
    rig.click_with(Modifiers::COMMAND, rig.rect("eye").center());
    assert_eq!(selected(&mut rig), ["door", "well", "eye"]);
    rig.click("Select nothing");
    assert!(selected(&mut rig).is_empty());
    assert_eq!(rig.text(), YARD);
}

#[test]
fn arrows_walk_and_fold_the_tree() {
    let mut rig = yard();
    rig.click("lamp");
    for (key, wanted) in
        [(Key::ArrowUp, "door"), (Key::ArrowLeft, "house"), (Key::ArrowLeft, "house")]
    {
        rig.tap(key);
        assert_eq!(selected(&mut rig), [wanted]);
    }
    assert_eq!(rows(&rig), ["house", "well", "gate", "eye"]);
    rig.tap(Key::ArrowDown);
    rig.chord(Modifiers::SHIFT, Key::ArrowDown);
    assert_eq!(selected(&mut rig), ["well", "gate"]);
    rig.tap(Key::ArrowRight);
    rig.tap(Key::ArrowRight);
    assert_eq!(rows(&rig), ["house", "well", "gate", "stick", "flame", "eye"]);
    assert_eq!(rig.session().primary(), Some(rig.key("gate/stick")));
}

#[test]
fn a_search_finds_names_and_components_under_their_parents() {
    let mut rig = yard();
    rig.type_into("Search entities", "LIGHT");
    assert_eq!(rows(&rig), ["house", "lamp", "gate", "flame"]);
    rig.type_into("Search entities", "wel");
    assert_eq!(rows(&rig), ["well"]);
    rig.click("Clear the search");
    assert_eq!(rows(&rig).len(), 6);
}

#[test]
fn renaming_takes_the_references_along_and_escape_drops_it() {
    let mut rig = yard();
    rig.double_click("well");
    rig.type_text("pond");
    rig.tap(Key::Escape);
    assert_eq!(rig.text(), YARD);
    rig.tap(Key::F2);
    rig.type_text("pond");
    rig.tap(Key::Enter);
    assert_eq!(rig.text(), YARD.replace("well", "pond"));
    rig.double_click("door");
    rig.type_text("hatch");
    rig.click("eye");
    assert_eq!(rig.text(), YARD.replace("well", "pond").replace("door", "hatch"));
    assert_eq!(selected(&mut rig), ["eye"]);
}

#[test]
fn dragging_reparents_and_reorders() {
    let mut rig = yard();
    rig.drag(rig.rect("house").center(), rig.rect("lamp").center());
    rig.click("Unfold gate");
    rig.drag(rig.rect("well").center(), rig.rect("flame").center());
    assert_eq!(rig.text(), YARD, "nothing goes inside itself, or into a prefab");
    rig.click("Fold gate");

    rig.drag(rig.rect("well").center(), rig.rect("house").center());
    assert_eq!(parent(&mut rig, "well").as_deref(), Some("house"));
    let well = rig.key("well");
    assert_eq!(rig.session().get::<Transform>(well).unwrap().position, Vec3::new(-3.0, 0.0, 2.0));
    rig.drag(rig.rect("eye").center(), rig.rect("house").center_top() + vec2(0.0, 2.0));
    rig.click("door");
    rig.click_with(Modifiers::COMMAND, rig.rect("lamp").center());
    rig.drag(rig.rect("lamp").center(), rig.rect("Select nothing").center());
    assert_eq!(rows(&rig), ["eye", "house", "well", "gate", "door", "lamp"]);
    assert_eq!(parent(&mut rig, "door"), None);
    (0..3).for_each(|_| rig.chord(Modifiers::COMMAND, Key::Z));
    assert_eq!(rig.text(), YARD);
}

#[test]
fn everything_in_the_menu_makes_a_sound_entity() {
    let mut rig = Rig::new("{\"entities\": []}");
    let menu = [
        (None, "empty, camera"),
        (Some("Shapes"), "cube, sphere, plane, cylinder, capsule, ramp"),
        (Some("Lights"), "sun, point light, spot light"),
        (Some("Outdoors"), "terrain, tree, water, particles"),
        (Some("Interface"), "panel, sprite, text, button, toggle, slider"),
    ];
    for (group, what) in menu.iter().flat_map(|it| it.1.split(", ").map(|what| (it.0, what))) {
        create(&mut rig, group, what);
        assert_eq!(selected(&mut rig), [what.replace(' ', "-")]);
        assert_eq!(rig.session().findings(), []);
    }
    assert_eq!(parent(&mut rig, "slider").as_deref(), Some("panel"));
}

#[test]
fn the_context_menu_adds_copies_and_deletes() {
    let mut rig = yard();
    rig.right_click("well");
    rig.click("Add child");
    rig.screenshot("hierarchy-menu");
    rig.click("New empty");
    assert_eq!(parent(&mut rig, "empty").as_deref(), Some("well"));
    rig.right_click("door");
    rig.click("Duplicate");
    rig.right_click("house");
    let output = click_for_output(&mut rig, "Copy");
    let [OutputCommand::CopyText(copied)] = &output.platform_output.commands[..] else {
        panic!("nothing was copied");
    };
    rig.right_click("house");
    rig.click("Delete");
    assert_eq!(rows(&rig), ["well", "empty", "gate", "eye"]);
    rig.right_click("Select nothing");
    let output = click_for_output(&mut rig, "Paste");
    assert!(
        output.viewport_output[&ViewportId::ROOT].commands.contains(&ViewportCommand::RequestPaste)
    );
    rig.event(Event::Paste(copied.clone()));
    rig.run();
    assert_eq!(rows(&rig)[4..], ["house", "door", "door-2", "lamp"]);
}

/// What the interface asks of the window in the frame of a click.
fn click_for_output(rig: &mut Rig, label: &str) -> egui::FullOutput {
    let pos = rig.rect(label).center();
    rig.press(pos);
    let (button, modifiers) = (egui::PointerButton::Primary, Modifiers::NONE);
    rig.event(Event::PointerButton { pos, button, pressed: false, modifiers });
    let output = rig.harness.output().clone();
    rig.run();
    output
}

#[test]
fn a_prefab_is_made_from_the_selection_and_never_over_a_file() {
    let mut rig = yard();
    rig.right_click("house");
    rig.click("Make prefab…");
    rig.type_into("File of the prefab", "torch.json");
    assert_eq!((rig.file("torch.json"), rig.text()), (TORCH.into(), YARD.into()));
    rig.screenshot("hierarchy-prefab");
    rig.type_into("File of the prefab", "prefabs/hut");
    assert!(!rig.has("File of the prefab"));
    assert!(rig.file("prefabs/hut.json").contains(r#"{"id": "door", "Shape": {}}"#));
    rig.click("Unfold hut");
    assert_eq!(rows(&rig)[..5], ["hut", "house", "door", "lamp", "well"]);
}

#[test]
fn ten_thousand_entities_cost_the_rows_in_view_and_a_selection_is_revealed() {
    let entities: String = (0..10_000).map(|at| format!("{{\"id\": \"e{at}\"}},\n")).collect();
    let scene = format!(r#"{{"entities": [{entities} {{"id": "gate", "prefab": "torch.json"}}]}}"#);
    let mut rig = Rig::with_files(&[("level.json", &scene), ("torch.json", TORCH)]);
    let parses = rig.session().document().parses();
    assert!((10..40).contains(&rows(&rig).len()));
    for (id, label) in [("gate/flame", "flame"), ("e5000", "e5000")] {
        rig.select(id);
        assert!(rows(&rig).contains(&label.into()) && rows(&rig).len() < 40, "{:?}", rows(&rig));
        rig.session().select([]);
        rig.click(label);
        assert_eq!(selected(&mut rig), [label]);
    }
    assert_eq!(rig.session().document().parses(), parses);
}
