//! Moving, turning and scaling.

use egui::{Key, Modifiers};
use glam::Quat;

use super::*;

const CUBE: &str = r#"{"id": "cube", "Transform": {"position": [1.125, 0.5, -2]}, "Shape": {}}"#;
const START: Vec3 = vec3(1.125, 0.5, -2.0);

fn with_selected(lens: Lens, entities: &str, ids: &[&str], tool: Key) -> Rig {
    let mut rig = lens.open(entities);
    let keys: Vec<_> = ids.iter().map(|id| rig.key(id)).collect();
    rig.session().select(keys);
    rig.tap(tool);
    rig
}

/// The place on a gizmo at `origin` that is `share` of the way along its axes.
fn grip(lens: Lens, rig: &Rig, origin: Vec3, share: Vec3) -> Vec3 {
    origin + share * GIZMO * lens.unit(rig, origin)
}

/// Takes hold of a ring at `spoke`, and goes round it.
fn wind(lens: Lens, rig: &mut Rig, origin: Vec3, spoke: Vec3, axis: Vec3, degrees: f32) {
    let point = |rig: &Rig, step: u8| {
        let turn = Quat::from_axis_angle(axis, degrees.to_radians() * f32::from(step) / 4.0);
        lens.at(rig, grip(lens, rig, origin, turn * spoke.normalize()))
    };
    rig.press(point(rig, 0));
    (1..4).for_each(|step| rig.move_to(point(rig, step)));
    rig.release(point(rig, 4));
}

#[test]
fn an_arrow_moves_along_its_axis_alone_in_one_tidy_step() {
    for lens in LENSES {
        let mut rig = with_selected(lens, CUBE, &["cube"], Key::W);
        for axis in [2, 1, 0] {
            let (before, start) = (rig.text(), transform(&mut rig, "cube").position);
            let from = grip(lens, &rig, start, Vec3::AXES[axis] * 0.8);
            lens.drag(&mut rig, from, from + Vec3::AXES[axis] * 2.37);
            let moved = transform(&mut rig, "cube").position - start;
            assert_near(moved, Vec3::AXES[axis] * 2.37, 0.02);
            assert_eq!([moved[(axis + 1) % 3], moved[(axis + 2) % 3]], [0.0; 2]);
            assert_tidy(&rig.text(), 3);
            assert_one_step(&mut rig, &before);
        }
    }
}

#[test]
fn a_plane_snaps_to_the_grid_and_ctrl_inverts_that() {
    for lens in LENSES {
        let mut rig = with_selected(lens, CUBE, &["cube"], Key::W);
        for (toggles, modifiers, snaps) in [
            (false, Modifiers::COMMAND, true),
            (true, Modifiers::NONE, true),
            (false, Modifiers::COMMAND, false),
        ] {
            if toggles {
                rig.click("Snap (Y). Ctrl inverts it");
            }
            rig.hold(modifiers);
            let (from, travel) =
                (grip(lens, &rig, START, vec3(0.4, 0.0, 0.4)), vec3(-3.2, 0.0, 4.4));
            lens.drag(&mut rig, from, from + travel);
            let (wanted, tolerance) =
                if snaps { (vec3(-2.0, 0.5, 2.5), 0.0) } else { (START + travel, 0.03) };
            assert_near(transform(&mut rig, "cube").position, wanted, tolerance);
            rig.session().undo();
        }
    }
}

#[test]
fn escape_takes_a_drag_back_and_a_still_click_changes_nothing() {
    let lens = Lens::Orthographic;
    let mut rig = with_selected(lens, CUBE, &["cube"], Key::W);
    let (before, from) = (rig.text(), grip(lens, &rig, START, Vec3::X * 0.8));
    rig.press(lens.at(&rig, from));
    rig.move_to(lens.at(&rig, from + Vec3::X));
    assert_ne!(rig.text(), before);
    rig.tap(Key::Escape);
    rig.release(lens.at(&rig, from + Vec3::X * 3.0));
    assert_eq!(rig.session().selection().len(), 1);
    rig.click_with(Modifiers::COMMAND, lens.at(&rig, from));
    assert_eq!((rig.text(), rig.session().undo_name()), (before, None));
}

#[test]
fn several_move_alike_under_turned_and_scaled_parents() {
    let family = r#"
        {"id": "cart", "Transform": {"position": [-3, 0, 0], "rotation": [20, 50, 10], "scale": [2, 0.5, -3]},
         "children": [{"id": "load", "Transform": {"position": [1, 2, 0]}, "Shape": {},
                       "children": [{"id": "tag", "Transform": {"position": [0, 1, 0]}}]}]},
        {"id": "stone", "Shape": {}}"#;
    let lens = Lens::Orthographic;
    let mut rig = with_selected(lens, family, &["tag", "load", "stone"], Key::W);
    let (before, ids) = (rig.text(), ["load", "tag", "stone"]);
    let starts = ids.map(|id| world_position(&mut rig, id));
    let from = grip(lens, &rig, (starts[0] + starts[2]) / 2.0, Vec3::Z * 0.8);
    lens.drag(&mut rig, from, from + Vec3::Z * 3.0);
    for (id, start) in ids.into_iter().zip(starts) {
        assert_near(world_position(&mut rig, id), start + Vec3::Z * 3.0, 0.02);
    }
    assert_tidy(&rig.text(), 4);
    assert_one_step(&mut rig, &before);
}

#[test]
fn local_axes_follow_the_entity() {
    let turned = r#"{"Transform": {"rotation": [0, 20, 0]}, "children": [
        {"id": "cube", "Transform": {"rotation": [0, 10, 0]}, "Shape": {}}]}"#;
    let (lens, way) = (Lens::Perspective, vec3(0.75_f32.sqrt(), 0.0, -0.5));
    let mut rig = with_selected(lens, turned, &["cube"], Key::W);
    rig.click("World");
    rig.hold(Modifiers::COMMAND);
    let from = grip(lens, &rig, Vec3::ZERO, way * 0.8);
    lens.drag(&mut rig, from, from + way * 3.1);
    assert_near(world_position(&mut rig, "cube"), way * 3.0, 0.002);
}

#[test]
fn rings_write_the_angles_that_one_would_type() {
    for lens in LENSES {
        let mut rig = with_selected(lens, CUBE, &["cube"], Key::E);
        let before = rig.text();
        for (spoke, axis, degrees, modifiers, written) in [
            (vec3(1.0, 0.0, 1.0), Vec3::Y, 37.0, Modifiers::NONE, "[0, 37, 0]"),
            (vec3(1.0, 0.0, 1.0), Vec3::Y, 266.0, Modifiers::COMMAND, "[0, -90, 0]"),
            (vec3(0.0, 1.0, 1.0), Vec3::X, 123.0, Modifiers::COMMAND, "[120, 0, 0]"),
            (vec3(0.0, 1.0, 1.0), Vec3::X, -88.0, Modifiers::COMMAND, "[-90, 0, 0]"),
            (vec3(1.0, 1.0, 0.0), Vec3::Z, -42.0, Modifiers::COMMAND, "[0, 0, -45]"),
        ] {
            rig.hold(modifiers);
            wind(lens, &mut rig, START, spoke, axis, degrees);
            let wanted = format!(r#"[1.125, 0.5, -2], "rotation": {written}"#);
            assert_eq!(rig.text(), before.replace("[1.125, 0.5, -2]", &wanted));
            rig.session().undo();
        }
    }
}

#[test]
fn several_turn_about_their_middle_even_in_a_mirror() {
    let pair = r#"
        {"Transform": {"rotation": [0, 30, 40], "scale": [-2, 2, 2]}, "children": [{"id": "a", "Shape": {}}]},
        {"id": "b", "Transform": {"position": [4, 0, 0]}, "Shape": {}}"#;
    let lens = Lens::Orthographic;
    let mut rig = with_selected(lens, pair, &["a", "b"], Key::E);
    let (before, key) = (rig.text(), rig.key("a"));
    rig.hold(Modifiers::COMMAND);
    let nose = rig.session().world_affine(key).transform_vector3(Vec3::X);
    wind(lens, &mut rig, Vec3::X * 2.0, vec3(1.0, 0.0, 1.0), Vec3::Y, 90.0);
    assert_near(world_position(&mut rig, "a"), vec3(2.0, 0.0, 2.0), 0.005);
    assert_eq!(world_position(&mut rig, "b"), vec3(2.0, 0.0, -2.0));
    let turned = rig.session().world_affine(key).transform_vector3(Vec3::X);
    assert_near(turned, vec3(nose.z, nose.y, -nose.x), 0.005);
    assert_one_step(&mut rig, &before);
}

#[test]
fn a_ring_that_is_seen_edge_on_is_dragged_along() {
    let mut rig =
        with_selected(Lens::Orthographic, r#"{"id": "cube", "Shape": {}}"#, &["cube"], Key::E);
    rig.tap(Key::Num1);
    let from = picture_rect(&rig).center() + egui::vec2(30.0, 0.0);
    rig.drag(from, from + egui::vec2(GIZMO * 60_f32.to_radians(), 25.0));
    assert!(rig.text().contains(r#""rotation": [0, 60, 0]"#), "{}", rig.text());
}

#[test]
fn scaling_goes_along_own_axes_and_spreads_a_group() {
    let pair = r#"
        {"id": "a", "Transform": {"position": [-1, 0, 0], "rotation": [0, 90, 0]}, "Shape": {}},
        {"id": "b", "Transform": {"position": [1, 0, 0], "scale": [1.5, 1, 1]}, "Shape": {}}"#;
    let lens = Lens::Perspective;
    let mut rig = with_selected(lens, pair, &["a", "b"], Key::R);
    let (before, from) = (rig.text(), lens.at(&rig, grip(lens, &rig, Vec3::ZERO, Vec3::X)));
    let middle = lens.at(&rig, Vec3::ZERO);
    rig.drag_with(
        egui::PointerButton::Primary,
        Modifiers::COMMAND,
        from,
        from + (from - middle) * 1.03,
    );
    let [a, b] = ["a", "b"].map(|id| transform(&mut rig, id));
    assert_eq!((a.scale, a.position), (vec3(1.0, 1.0, 2.0), Vec3::X * -2.0));
    assert_eq!((b.scale, b.position), (vec3(3.0, 1.0, 1.0), Vec3::X * 2.0));
    assert_one_step(&mut rig, &before);

    rig.drag(middle, middle - egui::vec2(GIZMO, 0.0));
    assert_eq!(transform(&mut rig, "b").scale, vec3(1.5, 0.5, 0.5));
}

#[test]
fn what_is_scaled_to_nothing_or_lies_absurdly_far_breaks_no_tool() {
    let odd = r#"
        {"id": "flat", "Transform": {"scale": [1, 0, 1]}, "Shape": {}, "children": [{"id": "lost", "SpotLight": {"range": 0}}]},
        {"id": "far", "Transform": {"position": [1e30, 0, 0]}, "Shape": {}, "PointLight": {"range": 1e30}}"#;
    let mut rig = Lens::Perspective.open(odd);
    let middle = picture_rect(&rig).center();
    for (id, tool) in [("flat", Key::R), ("lost", Key::W), ("far", Key::E)] {
        rig.select(id);
        rig.tap(tool);
        rig.tap(Key::F);
        rig.drag(middle, middle + egui::vec2(40.0, -30.0));
        assert!(
            transform(&mut rig, if id == "lost" { "flat" } else { id }).to_affine().is_finite()
        );
    }
    rig.tap(Key::Num0);
    Lens::Perspective.click(&mut rig, Vec3::ZERO);
    assert_eq!(rig.session().selection().len(), 1);
}

#[test]
fn a_drag_in_a_large_scene_neither_reloads_nor_rereads_it() {
    let crowd = (0..2000)
        .map(|at| format!(r#"{{"Transform": {{"position": [{at}, 0, 40]}}, "Shape": {{}}}}"#));
    let (lens, entities) =
        (Lens::Orthographic, crowd.chain([CUBE.into()]).collect::<Vec<_>>().join(",\n"));
    let mut rig = with_selected(lens, &entities, &["cube"], Key::W);
    let work = |rig: &mut Rig| (rig.session().loads(), rig.session().document().parses());
    let (before, from) = (work(&mut rig), grip(lens, &rig, START, Vec3::Y * 0.8));
    lens.drag(&mut rig, from, from + Vec3::Y * 2.0);
    assert_near(transform(&mut rig, "cube").position, START + Vec3::Y * 2.0, 0.02);
    assert_eq!(work(&mut rig), before);
}
