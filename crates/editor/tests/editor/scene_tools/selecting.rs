//! Clicks, boxes and drops.

use egui::{Key, Modifiers};

use super::*;

const YARD: &str = r#"
{"id": "floor", "Transform": {"scale": [16, 1, 16]}, "Shape": {"kind": "plane"}},
{"id": "left", "Transform": {"position": [-2, 0.5, 2]}, "Shape": {}},
{"id": "right", "Transform": {"position": [2, 0.5, -2]}, "Shape": {}},
{"id": "lamp", "Transform": {"position": [0, 2, 0]}, "PointLight": {}},
{"id": "spawn", "Transform": {"position": [5, 0, 5]}}"#;
const GATE: &str = r#"{"entities": [
  {"id": "post", "Transform": {"position": [-2, 0.5, 0]}, "Shape": {}},
  {"id": "bar", "Transform": {"position": [2, 0.5, 0]}, "Shape": {}}
]}"#;

#[track_caller]
fn assert_selected(rig: &mut Rig, ids: &[&str]) {
    let session = rig.session();
    let labels: Vec<_> = session.selection().iter().map(|&key| session.label(key)).collect();
    assert_eq!(labels, ids);
}

#[test]
fn a_click_selects_a_body_or_an_icon_and_shift_or_ctrl_adds() {
    let lens = Lens::Orthographic;
    let mut rig = lens.open(YARD);
    lens.click(&mut rig, vec3(-2.0, 1.0, 2.0));
    assert_selected(&mut rig, &["left"]);
    rig.click_with(Modifiers::SHIFT, lens.at(&rig, vec3(2.0, 1.0, -2.0)));
    rig.click_with(Modifiers::COMMAND, lens.at(&rig, vec3(5.0, 0.0, 5.0)));
    assert_selected(&mut rig, &["left", "right", "spawn"]);
    rig.click_with(Modifiers::SHIFT, lens.at(&rig, vec3(2.0, 1.0, -2.0)));
    assert_selected(&mut rig, &["left", "spawn"]);
    lens.click(&mut rig, vec3(0.0, 2.0, 0.0));
    assert_selected(&mut rig, &["lamp"]);
    // The scene's camera is right in front of this, and its icon must not be.
    lens.click(&mut rig, Vec3::ZERO);
    assert_selected(&mut rig, &["floor"]);
    // Only the grid is here.
    lens.click(&mut rig, vec3(-12.0, 0.0, -12.0));
    assert_selected(&mut rig, &[]);
    assert_eq!(rig.session().undo_name(), None);
}

#[test]
fn clicks_go_from_an_instance_to_its_parts() {
    let lens = Lens::Orthographic;
    let scene = lens.scene(r#"{"id": "gate", "prefab": "gate.json"}"#);
    let mut rig = Rig::with_files(&[("level.json", &scene), ("gate.json", GATE)]);
    for (x, wanted) in [(-2.0, "gate"), (-2.0, "post"), (2.0, "bar"), (2.0, "gate"), (2.0, "bar")] {
        lens.click(&mut rig, vec3(x, 1.0, 0.0));
        assert_selected(&mut rig, &[wanted]);
    }
    rig.hold(Modifiers::COMMAND);
    lens.drag(&mut rig, vec3(2.0, 3.0, 0.0), vec3(2.0, 5.0, 0.0));
    assert_eq!(transform(&mut rig, "gate/bar").position, vec3(2.0, 2.5, 0.0));
    assert!(rig.text().contains("overrides"));
    assert_eq!(rig.file("gate.json"), GATE);
}

#[test]
fn a_box_selects_what_lies_wholly_in_it() {
    let lens = Lens::Perspective;
    let mut rig = lens.open(YARD);
    rig.tap(Key::Q);
    lens.drag(&mut rig, right() * -4.5 + up() * 3.0, right() * 1.0 - up());
    assert_selected(&mut rig, &["left", "lamp"]);
    rig.hold(Modifiers::SHIFT);
    lens.drag(&mut rig, right() * 4.5 + up() * 3.0, right() * 1.0 - up());
    assert_selected(&mut rig, &["left", "lamp", "right"]);
}

#[test]
fn a_dropped_prefab_lands_on_what_is_under_the_pointer() {
    let lens = Lens::Perspective;
    let mut rig = Rig::with_files(&[("level.json", &lens.scene(YARD)), ("gate.json", GATE)]);
    let (on_cube, off_floor) = (vec3(2.1, 1.0, -1.8), vec3(-12.0, 0.0, -9.0));
    for (place, modifiers, wanted, tolerance) in [
        (on_cube, Modifiers::COMMAND, vec3(2.0, 1.0, -2.0), 0.0),
        (off_floor, Modifiers::NONE, off_floor, 0.1),
    ] {
        let (before, point) = (rig.text(), lens.at(&rig, place));
        rig.hold(modifiers);
        rig.drag(rig.rect("/gate.json").center(), point);
        let key = rig.session().primary().unwrap();
        let position = rig.session().get::<Transform>(key).unwrap().position;
        assert_near(position, wanted, tolerance);
        assert_eq!(position.y, wanted.y);
        assert_tidy(&rig.text(), 2);
        assert_one_step(&mut rig, &before);
    }
}
