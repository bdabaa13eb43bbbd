//! The editor's camera.

use dotglade_render::Viewport;
use egui::{Key, Modifiers, PointerButton, TouchPhase, vec2};

use super::*;

const CUBE: &str = r#"{"id": "cube", "Transform": {"position": [4, 0.5, -2]}, "Shape": {}}"#;
const TOP: Vec3 = vec3(4.0, 1.0, -2.0);

fn viewport(rig: &mut Rig) -> Viewport {
    *rig.session().game().viewport()
}

/// Where the renderer has a place.
fn drawn(rig: &mut Rig, place: Vec3) -> Pos2 {
    let pixel = viewport(rig).world_to_window(place).unwrap();
    picture_rect(rig).min + vec2(pixel.x, pixel.y)
}

fn forward(rig: &mut Rig) -> Vec3 {
    let viewport = viewport(rig);
    viewport.ray(viewport.window_size().as_vec2() / 2.0).direction
}

#[track_caller]
fn assert_drawn_at(rig: &mut Rig, place: Vec3, wanted: Pos2, tolerance: f32) {
    let got = drawn(rig, place);
    assert!(got.distance(wanted) < tolerance, "{place} is at {got}, and should be at {wanted}");
}

#[test]
fn it_starts_as_the_scenes_camera_and_finds_its_way_back() {
    for lens in LENSES {
        let mut rig = lens.open(CUBE);
        let (text, home) = (rig.text(), lens.at(&rig, TOP));
        assert_drawn_at(&mut rig, TOP, home, 1.0);

        let middle = lens.at(&rig, Vec3::ZERO);
        let from = middle + vec2(-100.0, 90.0);
        rig.drag_with(PointerButton::Secondary, Modifiers::NONE, from, from + vec2(100.0, 40.0));
        let (yaw, pitch) = ((45.0_f32 - 35.0).to_radians(), (30.0_f32 + 14.0).to_radians());
        let wanted = -vec3(yaw.sin() * pitch.cos(), pitch.sin(), yaw.cos() * pitch.cos());
        assert_near(forward(&mut rig), wanted, 0.005);
        assert_drawn_at(&mut rig, Vec3::ZERO, middle, 1.0);

        rig.tap(Key::Num0);
        assert_drawn_at(&mut rig, TOP, home, 1.0);
        assert_eq!(rig.text(), text);
        assert_eq!(rig.session().undo_name(), None);
    }
}

#[test]
fn a_pan_and_a_zoom_keep_what_is_under_the_pointer_there() {
    for lens in LENSES {
        let mut rig = lens.open(CUBE);
        let from = lens.at(&rig, TOP);
        let to = from + vec2(-170.0, 60.0);
        rig.drag_with(PointerButton::Middle, Modifiers::NONE, from, to);
        assert_drawn_at(&mut rig, TOP, to, 1.5);

        let size = |rig: &mut Rig| drawn(rig, TOP).distance(drawn(rig, TOP + right()));
        let before = size(&mut rig);
        let (unit, source) = (egui::MouseWheelUnit::Point, egui::MouseWheelSource::Unknown);
        for phase in [TouchPhase::Start, TouchPhase::Move, TouchPhase::Move] {
            let (delta, modifiers) = (vec2(0.0, 90.0), Modifiers::NONE);
            rig.event(egui::Event::MouseWheel { unit, delta, phase, source, modifiers });
        }
        rig.run();
        let growth = size(&mut rig) / before;
        assert!((growth - 2.0).abs() < 0.05, "{lens:?}: {growth}");
        assert_drawn_at(&mut rig, TOP, to, 3.0);
    }
}

#[test]
fn f_frames_the_selection_and_the_axis_views_look_along_axes() {
    let lens = Lens::Perspective;
    let mut rig = lens.open(CUBE);
    rig.select("cube");
    rig.tap(Key::F);
    let (picture, centre) = (picture_rect(&rig), vec3(4.0, 0.5, -2.0));
    assert_drawn_at(&mut rig, centre, picture.center(), 1.0);
    let [near, far] =
        [1.0, -1.0].map(|side| drawn(&mut rig, centre + vec3(1.0, -1.0, 1.0) * side / 2.0));
    assert!(picture.contains(near) && picture.contains(far));
    assert!(near.distance(far) > picture.height() / 3.0);

    rig.tap(Key::Num7);
    assert_near(forward(&mut rig), Vec3::NEG_Y, 0.002);
    rig.click("Right view");
    assert_near(forward(&mut rig), Vec3::NEG_X, 0.002);
    rig.chord(Modifiers::ALT, Key::Num1);
    assert_near(forward(&mut rig), Vec3::Z, 0.002);
    assert_drawn_at(&mut rig, centre, picture.center(), 1.0);
    assert_eq!(rig.session().selection().len(), 1);
}

#[test]
fn each_document_keeps_its_own_view_also_under_a_new_name() {
    let scene = Lens::Orthographic.scene(CUBE);
    let mut rig = Rig::with_files(&[("a.json", &scene), ("b.json", &scene)]);
    let first = rig.session().current();
    rig.tap(Key::Num7);
    rig.session().open("b.json").unwrap();
    rig.run();
    assert_near(forward(&mut rig), -EYE.normalize(), 0.002);
    rig.session().switch_to(first);
    rig.run();
    assert_near(forward(&mut rig), Vec3::NEG_Y, 0.002);
    rig.session().save_as(first, "c.json", false).unwrap();
    rig.run();
    assert_near(forward(&mut rig), Vec3::NEG_Y, 0.002);
}

#[test]
fn a_prefab_is_framed_and_lit_and_the_game_gets_none_of_that() {
    let mut rig =
        Rig::new(r#"{"entities": [{"Transform": {"position": [50, 3, 9]}, "Shape": {}}]}"#);
    let middle = picture_rect(&rig).center();
    assert_drawn_at(&mut rig, vec3(50.0, 3.0, 9.0), middle, 1.0);
    assert!(rig.session().game().stage.has_lights());
    assert!(rig.session().findings().is_empty());

    rig.click("Game");
    let stage = &rig.session().game().stage;
    assert!(!stage.has_lights() && stage.camera().is_none());
    assert_near(stage.bounds().half_size(), Vec3::splat(0.5), 0.01);
}

#[test]
fn the_picture_has_the_scenes_look_and_outlines_the_selection() {
    let lens = Lens::Orthographic;
    let look = r##""Camera": {"background": "#102030"}, "Fog": {"color": "#00ff00", "start": 33, "end": 34}"##;
    let cubes = r##"
        {"id": "near", "Transform": {"position": [4, 2, 4], "scale": 2}, "Shape": {}, "Material": {"color": "#0000ff", "unlit": true}},
        {"Transform": {"position": [-5, 1, -5], "scale": 2}, "Shape": {}}"##;
    let mut rig =
        Rig::drawing(&[("level.json", &lens.scene(cubes).replace(r#""Camera": {}"#, look))]);

    rig.tap(Key::Q);
    rig.select("near");
    let painter = rig.harness.state().painter().unwrap();
    let picture = painter.screenshot(&rig.harness.ctx, rig.harness.output()).unwrap();
    let color = |point: Pos2| picture.pixel(point.x as u32, point.y as u32);
    assert_eq!(color(lens.at(&rig, vec3(-5.5, 0.0, 5.5))), [0x10, 0x20, 0x30]);
    assert_eq!(color(lens.at(&rig, vec3(4.5, 1.5, 5.0))), [0, 0, 0xff]);
    assert_eq!(color(lens.at(&rig, vec3(-5.0, 2.0, -5.0))), [0, 0xff, 0]);
    let edge = lens.at(&rig, vec3(5.0, 1.3, 3.0));
    assert!((0..4).any(|step| color(edge + vec2(step as f32, 0.0)) == [0xff, 0xa0, 0x30]));
    assert!(!rig.text().contains("Outline"));
}

#[test]
fn letters_fly_while_the_right_button_is_held_and_are_only_text_in_a_field() {
    let lens = Lens::Orthographic;
    let mut rig = lens.open(CUBE);
    rig.select("cube");
    let (pos, modifiers) = (lens.at(&rig, Vec3::ZERO), Modifiers::NONE);
    let button = |pressed| egui::Event::PointerButton {
        pos,
        button: PointerButton::Secondary,
        pressed,
        modifiers,
    };
    rig.move_to(pos);
    rig.event(button(true));
    rig.tap(Key::E);
    rig.event(button(false));
    let sunk = drawn(&mut rig, Vec3::ZERO) - pos;
    assert!(sunk.x.abs() < 1.0 && sunk.y > 3.0, "{sunk}");
    rig.tap(Key::Num0);

    rig.click("Search entities");
    [Key::R, Key::Num7].into_iter().for_each(|key| rig.tap(key));
    // The tool is still the one that moves.
    lens.drag(&mut rig, TOP + Vec3::Y * 2.0, TOP + Vec3::Y * 4.0);
    assert_near(transform(&mut rig, "cube").position, vec3(4.0, 2.5, -2.0), 0.02);
}
