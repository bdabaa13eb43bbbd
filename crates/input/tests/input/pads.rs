use dotglade_input::InputEvent::{PadConnected, PadDisconnected};
use dotglade_input::PadButton::*;
use dotglade_input::{Device, Input, Key};
use glam::Vec2;

use crate::*;

#[test]
fn the_dead_zone_is_round_and_the_rest_is_rescaled() {
    let input = &mut input_with(r#""move": {"dead_zone": 0.25}"#);
    for degrees in (0..360).step_by(15) {
        let way = Vec2::from_angle((degrees as f32).to_radians());
        for (tilt, expected) in [(0.24, 0.0), (0.4, 0.2), (0.625, 0.5), (1.0, 1.0)] {
            tick(input, &stick(0, way.x * tilt, way.y * tilt));
            assert!(input.axis2("move").abs_diff_eq(way * expected, 1e-5), "{degrees}° {tilt}");
        }
    }
    tick(input, &stick(0, 1.0, 1.0));
    assert!((input.axis2("move").length() - 1.0).abs() < 1e-6);
}

#[test]
fn a_trembling_trigger_is_one_press() {
    let input = &mut input_with(r#""fire": "RightTrigger""#);
    let seen = [0.45, 0.52, 0.47, 0.53, 0.4, 0.3, 0.45]
        .map(|level| after(input, &[button(0, RightTrigger, level)], "fire"));
    assert_eq!(seen, ["", "pressed held", "held", "held", "held", "released", ""]);
}

#[test]
fn unplugging_releases_at_once_and_plugging_in_again_works() {
    let input = &mut Input::default();
    tick(input, &[PadConnected(7), PadConnected(7), button(7, South, 1.0)]);
    tick(input, &stick(7, 0.0, 1.0));
    assert_eq!((input.pads(), input.axis2("move")), (1, Vec2::Y));
    assert_eq!(after(input, &[PadDisconnected(7)], "interact"), "released");
    assert_eq!((input.pads(), input.axis2("move")), (0, Vec2::ZERO));
    assert_eq!(input.last_device(), Device::Keyboard);
    assert_eq!(after(input, &[PadDisconnected(9), PadConnected(7)], "move"), "");
    assert_eq!(after(input, &[button(7, South, 1.0)], "interact"), "pressed held");
}

#[test]
fn two_pads_do_not_undo_each_other() {
    let input = &mut Input::default();
    tick(input, &[button(0, South, 1.0), button(1, South, 1.0)]);
    assert_eq!(after(input, &[button(0, South, 0.0)], "interact"), "held");
    tick(input, &stick(0, 1.0, 0.0));
    tick(input, &stick(1, -0.15, 0.1));
    assert_eq!((input.pads(), input.axis2("move")), (2, Vec2::X));
    assert_eq!(after(input, &[PadDisconnected(1)], "interact"), "released");
    assert_eq!(input.axis2("move"), Vec2::X);
}

#[test]
fn prompts_follow_the_device_that_was_really_used() {
    let input = &mut Input::default();
    let prompts = |input: &Input| ["move", "rotate", "sprint", "look"].map(|one| input.prompt(one));
    tick(input, &stick(0, 0.2, 0.1));
    assert_eq!(prompts(input), ["WASD", "Q/E", "Left Shift", "Mouse"]);
    tick(input, &[button(0, North, 1.0), InputEvent::MouseMotion(Vec2::ONE)]);
    assert_eq!(prompts(input), ["Left Stick", "LB/RB", "L3", "Mouse"]);
    tick(input, &[down(Key::KeyX)]);
    assert_eq!(input.last_device(), Device::Keyboard);
}
