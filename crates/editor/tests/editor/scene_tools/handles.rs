//! The knobs of lights, cameras, colliders and characters.

use dotglade_collision::{Character, Collider};
use dotglade_sim::{Camera, PointLight, SpotLight};
use egui::{Key, Modifiers};

use super::*;

fn with_selected(lens: Lens, components: &str) -> Rig {
    let mut rig = lens.open(&format!(r#"{{"id": "it", {components}}}"#));
    rig.select("it");
    rig
}

#[test]
fn a_point_lights_range_follows_its_rim() {
    let lens = Lens::Perspective;
    let mut rig = with_selected(lens, r#""PointLight": {"range": 5}"#);
    let before = rig.text();
    lens.drag(&mut rig, right() * 5.0, right() * 7.3 + up());
    assert!((get::<PointLight>(&mut rig, "it").range - 7.3).abs() < 0.02);
    assert_tidy(&rig.text(), 2);
    assert_one_step(&mut rig, &before);
    // Past the middle it stays a light.
    lens.drag(&mut rig, up() * 7.3, up() * -3.0);
    assert_eq!(get::<PointLight>(&mut rig, "it").range, 0.01);
}

#[test]
fn a_spot_has_a_range_and_an_angle() {
    let spot = r#""Transform": {"position": [0, 5, 0], "rotation": [-90, 0, 0]}, "SpotLight": {"range": 6, "angle": 60}"#;
    let rim = |angle: f32| {
        let (sin, cos) = (angle / 2.0).to_radians().sin_cos();
        Vec3::Y * (5.0 - 6.0 * cos) + right() * 6.0 * sin
    };
    let lens = Lens::Perspective;
    let mut rig = with_selected(lens, spot);
    lens.drag(&mut rig, rim(60.0), rim(104.0));
    rig.hold(Modifiers::COMMAND);
    lens.drag(&mut rig, Vec3::NEG_Y, Vec3::Y * -3.9);
    let light = get::<SpotLight>(&mut rig, "it");
    assert_eq!((light.angle, light.range), (104.0, 9.0));
}

#[test]
fn the_sun_points_where_its_arrow_is_dragged() {
    let lens = Lens::Orthographic;
    let mut rig = with_selected(lens, r#""Transform": {"rotation": [-50, 20, 0]}, "Sun": {}"#);
    let tip = |pitch: f32, yaw: f32| {
        let ((down, level), (sin, cos)) =
            (pitch.to_radians().sin_cos(), yaw.to_radians().sin_cos());
        vec3(-sin * level, down, -cos * level) * 130.0 * lens.unit(&rig, Vec3::ZERO)
    };
    let (before, from, to) = (rig.text(), tip(-50.0, 20.0), tip(-35.0, 80.0));
    lens.drag(&mut rig, from, to);
    assert_eq!(rig.text(), before.replace("[-50, 20, 0]", "[-35, 80, 0]"));
}

#[test]
fn a_cameras_frustum_sets_its_zoom() {
    let (lens, place) =
        (Lens::Orthographic, r#""Transform": {"position": [0, 8, 0], "rotation": [-90, 0, 0]}"#);
    let mut rig = with_selected(lens, &format!(r#"{place}, "Camera": {{"texels_per_unit": 60}}"#));
    lens.drag(&mut rig, Vec3::Z * 3.0, Vec3::Z * 7.5);
    assert_eq!(get::<Camera>(&mut rig, "it").texels_per_unit, 24.0);

    let mut rig = with_selected(
        lens,
        &format!(r#"{place}, "Camera": {{"projection": "perspective", "fov": 60}}"#),
    );
    lens.drag(&mut rig, Vec3::Z * 8.0 / 3_f32.sqrt(), Vec3::Z * 8.0);
    assert_eq!(get::<Camera>(&mut rig, "it").fov, 90.0);
}

#[test]
fn a_box_moves_one_side_and_a_sphere_stays_round() {
    let lens = Lens::Perspective;
    let place = r#""Transform": {"rotation": [0, 90, 0], "scale": 2}"#;
    let mut rig = with_selected(lens, &format!(r#"{place}, "Collider": {{"size": [2, 1, 4]}}"#));
    let before = rig.text();
    rig.hold(Modifiers::COMMAND);
    // The collider's +Z is the world's +X.
    lens.drag(&mut rig, Vec3::X * 4.0, Vec3::X * 7.1);
    let collider = get::<Collider>(&mut rig, "it");
    assert_eq!((collider.size, collider.offset), (vec3(2.0, 1.0, 5.5), Vec3::Z * 0.75));
    assert_one_step(&mut rig, &before);

    let mut rig = with_selected(lens, r#""Collider": {"shape": "sphere", "size": 4}"#);
    rig.hold(Modifiers::COMMAND);
    lens.drag(&mut rig, Vec3::Y * -2.0, Vec3::Y * -3.05);
    let collider = get::<Collider>(&mut rig, "it");
    assert_eq!((collider.size, collider.offset), (Vec3::splat(6.0), Vec3::ZERO));
}

#[test]
fn a_characters_lengths_are_the_worlds() {
    let lens = Lens::Orthographic;
    let mut rig = with_selected(
        lens,
        r#""Transform": {"scale": 3}, "Character": {"radius": 1, "height": 4}"#,
    );
    rig.tap(Key::Q);
    rig.hold(Modifiers::COMMAND);
    lens.drag(&mut rig, vec3(1.0, 2.0, 0.0), vec3(1.6, 2.0, 0.0));
    lens.drag(&mut rig, Vec3::Y * 4.0, Vec3::Y * 6.1);
    let character = get::<Character>(&mut rig, "it");
    assert_eq!((character.radius, character.height), (1.5, 6.0));
}

#[test]
fn a_toggle_shows_every_collider() {
    let lens = Lens::Orthographic;
    let mut rig = lens
        .open(r#"{"Transform": {"position": [3, 1, 0], "scale": 2}, "Shape": {}, "Collider": {}}"#);
    let corner = lens.at(&rig, vec3(4.0, 2.0, 1.0));
    let lines_at_corner = |rig: &Rig| {
        let shapes = rig.harness.output().shapes.iter();
        let ends_there = |points: &[Pos2]| points.iter().any(|end| end.distance(corner) < 1.0);
        shapes.filter(|it| matches!(&it.shape, egui::Shape::LineSegment { points, .. } if ends_there(points))).count()
    };
    assert_eq!(lines_at_corner(&rig), 0);
    rig.click("What is shown");
    rig.click("All colliders");
    assert_eq!(lines_at_corner(&rig), 3);
}
