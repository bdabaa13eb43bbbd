use dotglade_input::Key::*;
use dotglade_input::{Input, InputEvent, MouseButton, TickInput};
use glam::Vec2;

use crate::*;

#[test]
fn a_tap_inside_one_frame_is_one_press_and_one_release() {
    let input = &mut Input::default();
    let taps = [down(KeyF), up(KeyF), down(KeyW), up(KeyW), down(KeyQ), up(KeyQ)];
    assert_eq!(after(input, &taps, "interact"), "pressed released");
    assert_eq!((input.axis2("move"), input.axis("rotate")), (Vec2::Y, -1.0));
    assert_eq!(input.pressed_way("rotate"), -1);
    tick(input, &[]);
    assert_eq!(input.tick_state(), TickInput::default());
}

#[test]
fn exactly_one_tick_sees_a_press_in_frames_with_no_tick_and_with_two() {
    let input = &mut Input::default();
    input.send(down(KeyF));
    for expected in ["pressed held", "held"] {
        input.begin_drawing(TICK);
        assert_eq!(state(input, "interact"), expected);
    }
    assert_eq!(after(input, &[], "interact"), "pressed held");
    assert_eq!(after(input, &[], "interact"), "held");
    input.begin_drawing(TICK);
    assert_eq!(state(input, "interact"), "held");
}

#[test]
fn taps_queue_in_order_up_to_a_bound() {
    let input = &mut Input::default();
    tick(input, &[down(KeyQ), up(KeyQ), down(KeyE)]);
    assert_eq!((input.pressed_way("rotate"), input.axis("rotate")), (-1, -1.0));
    tick(input, &[]);
    assert_eq!((input.pressed_way("rotate"), input.axis("rotate")), (1, 1.0));

    (0..1000).for_each(|_| input.tap("interact"));
    let seen: Vec<_> = (0..10).map(|_| after(input, &[], "interact")).collect();
    assert_eq!(seen[..8], ["pressed released"; 8]);
    assert_eq!(seen[8..], [""; 2]);
}

#[test]
fn key_repeat_a_stray_release_and_a_second_control_are_no_edges() {
    let input = &mut input_with(r#""fire": ["X", "MouseLeft"]"#);
    let click = |down| InputEvent::MouseButton { button: MouseButton::Left, down };
    assert_eq!(after(input, &[up(KeyX)], "fire"), "");
    assert_eq!(after(input, &[down(KeyX), down(KeyX)], "fire"), "pressed held");
    assert_eq!(after(input, &[down(KeyX), click(true), up(KeyX)], "fire"), "held");
    assert_eq!(after(input, &[click(false)], "fire"), "released");
}

#[test]
fn losing_the_focus_releases_at_once() {
    let input = &mut Input::default();
    tick(input, &[down(KeyW), down(ShiftLeft)]);
    assert_eq!(after(input, &[InputEvent::FocusLost], "sprint"), "released");
    assert_eq!(input.axis2("move"), Vec2::ZERO);
    assert_eq!(after(input, &[up(ShiftLeft)], "sprint"), "");
}

#[test]
fn diagonals_are_no_faster_and_opposites_cancel() {
    let input = &mut Input::default();
    assert_eq!(after(input, &[down(KeyW), down(ArrowUp), down(KeyD)], "move"), "pressed held");
    assert!(input.axis2("move").abs_diff_eq(Vec2::splat(0.5f32.sqrt()), 1e-6));
    assert_eq!(after(input, &[], "move"), "held");
    tick(input, &[down(KeyS)]);
    assert_eq!(input.axis2("move"), Vec2::X);
}

#[test]
fn a_hold_repeats_after_a_delay() {
    let input = &mut Input::default();
    input.send(down(ArrowDown));
    let repeats = (0..40).filter(|_| {
        input.begin_tick(TICK);
        input.repeated("menu_down")
    });
    assert_eq!(repeats.collect::<Vec<_>>(), [0, 24, 30, 36]);
}

#[test]
fn the_wheel_taps_once_for_each_whole_click() {
    let input = &mut Input::default();
    let turn = |y| InputEvent::Wheel(Vec2::new(0.0, y));
    let ways = [0.75, -0.5, -0.5, 2.0, 0.0, 0.0].map(|y| {
        tick(input, &[turn(y)]);
        assert_eq!(input.wheel().y, y);
        input.pressed_way("zoom")
    });
    assert_eq!(ways, [0, 0, -1, 1, 1, 0]);
}

#[test]
fn motion_is_summed_scaled_and_seen_once() {
    let input = &mut Input::default();
    let step = InputEvent::MouseMotion(Vec2::new(3.0, 1.0));
    input.set_sensitivity(2.0);
    tick(input, &[step, step]);
    assert_eq!(input.mouse_motion(), Vec2::new(12.0, 4.0));
    assert_eq!(input.axis2("look"), Vec2::new(12.0, -4.0));
    tick(input, &[]);
    assert_eq!(input.mouse_motion(), Vec2::ZERO);
    input.begin_drawing(TICK);
    assert_eq!(input.axis2("look"), Vec2::new(12.0, -4.0));
    input.set_contexts(&["menu"]);
    tick(input, &[step]);
    assert_eq!((input.axis2("look"), input.mouse_motion()), (Vec2::ZERO, Vec2::new(6.0, 2.0)));
}

#[test]
fn a_context_that_goes_releases_and_one_that_comes_does_not_press() {
    let input = &mut input_with(r#""photo": {"controls": "P", "context": "Always"}"#);
    input.set_contexts(&["play"]);
    tick(input, &[down(KeyW), down(ShiftLeft), down(Escape)]);
    assert!(input.pressed("pause") && !input.held("menu_back"));

    input.set_contexts(&["menu"]);
    assert!(!input.held("sprint") && input.axis2("move") == Vec2::ZERO);
    assert_eq!(after(input, &[down(KeyP)], "sprint"), "released");
    assert!(input.pressed("photo"));
    for _ in 0..60 {
        assert!(!input.pressed("menu_back") && !input.repeated("menu_back"));
        tick(input, &[down(Escape)]);
    }
    tick(input, &[up(Escape), down(Escape)]);
    assert!(input.pressed("menu_back"));

    input.set_contexts(&["play"]);
    assert_eq!(after(input, &[], "sprint"), "held");
    assert!(input.axis2("move") == Vec2::Y && !input.pressed("pause"));
}

#[test]
fn a_swallowed_press_is_not_seen_again_but_the_next_one_is() {
    let input = &mut Input::default();
    tick(input, &[down(Enter)]);
    input.swallow();
    assert!(!input.pressed("menu_accept"));
    input.begin_drawing(TICK);
    assert!(!input.pressed("menu_accept"));
    for _ in 0..60 {
        tick(input, &[]);
        assert!(!input.repeated("menu_accept"));
    }

    (0..2).for_each(|_| input.tap("interact"));
    input.begin_drawing(TICK);
    input.swallow();
    let seen = [(); 2].map(|()| after(input, &[], "interact"));
    assert_eq!(seen, ["pressed released", ""]);
}

#[test]
fn a_tests_hand_acts_like_a_device() {
    let input = &mut Input::default();
    input.press("sprint");
    input.set_axis("rise", -0.1);
    input.set_axis2("move", Vec2::new(0.6, -0.25));
    input.set_axis2("look", Vec2::new(30.0, 0.0));
    assert!(!input.held("sprint"));
    assert_eq!(after(input, &[], "sprint"), "pressed held");
    assert_eq!((input.axis("rise"), input.axis2("move")), (-0.1, Vec2::new(0.6, -0.25)));
    assert_eq!(input.axis("look"), 30.0);
    input.release("sprint");
    assert_eq!(after(input, &[], "sprint"), "released");
    input.set_contexts(&["menu"]);
    input.tap("interact");
    assert_eq!(after(input, &[], "interact"), "");
    assert_eq!(input.axis2("move"), Vec2::ZERO);
}

#[test]
fn an_unknown_action_is_idle_and_reported_once() {
    let input = &mut input_with(r#""rise": null"#);
    assert!(!input.held("sprnit") && !input.pressed("sprnit") && input.axis("rise") == 0.0);
    let told = input.take_problems().to_string();
    assert_eq!(told, "unknown action \"sprnit\". Did you mean \"sprint\"?");
    input.tap("sprnit");
    assert!(input.take_problems().is_empty());
}

#[test]
fn absurd_numbers_leave_everything_finite() {
    let input = &mut Input::default();
    for bad in [f32::NAN, f32::INFINITY, f32::MIN, f32::MAX] {
        input.set_sensitivity(bad);
        input.set_axis2("nudge", Vec2::splat(bad));
        let pair = Vec2::splat(bad);
        let [x, y] = stick(0, bad, bad);
        tick(input, &[InputEvent::MouseMotion(pair), InputEvent::Wheel(pair), x, y]);
        input.begin_drawing(bad);
        for value in [input.mouse_motion(), input.wheel(), input.axis2("look")] {
            assert!(value.is_finite(), "{bad}");
        }
        assert!(["move", "nudge"].iter().all(|action| input.axis2(action).length() < 1.001));
    }
}
