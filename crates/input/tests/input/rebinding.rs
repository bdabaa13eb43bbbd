use dotglade_input::Key::*;
use dotglade_input::{Control, Device, Direction, Heard, Input, Slot, Stick, TickInput};
use glam::Vec2;

use crate::*;

fn slot(input: &Input, label: &str) -> Slot {
    input.slots().into_iter().find(|slot| slot.label == label).unwrap()
}

fn keys(input: &Input, label: &str) -> String {
    let controls = input.controls(&slot(input, label), Device::Keyboard);
    controls.into_iter().map(|control| input.label(control)).collect::<Vec<_>>().join(", ")
}

fn rebind(input: &mut Input, label: &str, key: Key) {
    input.rebind(&slot(input, label), Control::Key(key));
}

fn heard(label: &str, device: Device, events: &[InputEvent]) -> Option<Heard> {
    let input = &mut Input::default();
    input.listen(&slot(input, label), device);
    tick(input, events);
    let heard = input.take_heard();
    assert_eq!(input.is_listening(), heard.is_none());
    heard
}

#[test]
fn rebinding_a_held_action_releases_it_at_once() {
    let input = &mut Input::default();
    tick(input, &[down(ShiftLeft), down(KeyX)]);
    rebind(input, "Sprint", KeyX);
    assert!(!input.held("sprint"));
    assert_eq!(after(input, &[], "sprint"), "released");
    assert_eq!(after(input, &[up(ShiftLeft), down(ShiftLeft), up(KeyX)], "sprint"), "");
    assert_eq!(after(input, &[down(KeyX)], "sprint"), "pressed held");
}

#[test]
fn the_w_position_on_azerty_binds_the_position_and_shows_z() {
    let input = &mut Input::default();
    input.set_key_label(KeyW, "Z");
    input.set_key_label(KeyA, "Q");
    assert_eq!(input.prompt("move"), "ZQSD");
    rebind(input, "Interact", KeyW);
    assert_eq!(input.prompt("interact"), "Z");
    assert!(input.player_bindings().contains("\"KeyW\""));
    assert_eq!(after(input, &[down(KeyW)], "interact"), "pressed held");
}

#[test]
fn no_action_sees_the_presses_that_start_and_end_listening() {
    for ending in [KeyF, Escape, Space] {
        let input = &mut Input::default();
        tick(input, &[down(Enter)]);
        input.listen(&slot(input, "Sprint"), Device::Keyboard);
        input.begin_drawing(TICK);
        assert_eq!(state(input, "menu_accept"), "");
        tick(input, &[down(Enter), button(0, PadButton::South, 1.0)]);
        assert!(input.is_listening() && !input.pressed("interact"));

        input.send(down(ending));
        if let Heard::Control(control) = input.take_heard().unwrap() {
            input.rebind(&slot(input, "Sprint"), control);
        }
        let unplug = InputEvent::PadDisconnected(0);
        for events in [&[][..], &[down(ending)], &[up(ending), up(Enter), unplug]] {
            tick(input, events);
            input.begin_drawing(TICK);
            for action in ["sprint", "interact", "pause", "menu_accept", "menu_back"] {
                assert_eq!(state(input, action), "", "{action} after {ending:?}");
            }
            assert_eq!(input.take_heard(), None);
        }
        assert_eq!(input.tick_state(), TickInput::default());
    }
}

#[test]
fn listening_takes_only_its_own_device_and_can_be_cancelled() {
    use Device::{Keyboard, Pad};
    let (start, taken) = (button(0, PadButton::Start, 1.0), |one| Some(Heard::Control(one)));
    assert_eq!(heard("Sprint", Keyboard, &[down(Escape)]), Some(Heard::Cancelled));
    assert_eq!(heard("Sprint", Keyboard, &[start]), Some(Heard::Cancelled));
    assert_eq!(heard("Sprint", Keyboard, &[InputEvent::FocusLost]), Some(Heard::Cancelled));
    assert_eq!(heard("Sprint", Pad, &[InputEvent::PadDisconnected(0)]), Some(Heard::Cancelled));
    assert_eq!(heard("Pause", Keyboard, &[down(Escape)]), taken(Control::Key(Escape)));
    assert_eq!(heard("Pause", Pad, &[start]), taken(Control::Pad(PadButton::Start)));
    assert_eq!(heard("Pause", Pad, &[down(Escape)]), Some(Heard::Cancelled));
    assert_eq!(heard("Sprint", Pad, &[down(KeyX)]), None);
    assert_eq!(heard("Sprint", Keyboard, &[InputEvent::MouseMotion(Vec2::ONE)]), None);
    let wheel = InputEvent::Wheel(Vec2::NEG_Y);
    assert_eq!(heard("Sprint", Keyboard, &[wheel]), taken(Control::Wheel(Direction::Down)));
    let left = Control::HalfAxis(Stick::Left, Direction::Left);
    assert_eq!(heard("Sprint", Pad, &stick(0, -0.9, 0.2)), taken(left));
}

#[test]
fn drift_and_resting_triggers_are_not_taken() {
    let input = &mut Input::default();
    let trigger = |level| button(0, PadButton::LeftTrigger, level);
    input.send(trigger(0.95));
    input.listen(&slot(input, "Sprint"), Device::Pad);
    tick(input, &stick(0, 0.3, -0.4));
    tick(input, &[trigger(1.0), button(0, PadButton::RightTrigger, 0.5)]);
    assert_eq!(input.take_heard(), None);
    tick(input, &[trigger(0.1), trigger(0.9)]);
    assert_eq!(input.take_heard(), Some(Heard::Control(Control::Pad(PadButton::LeftTrigger))));
}

#[test]
fn a_conflict_is_told_and_settled_by_a_swap() {
    let input = &mut input_with(
        r#""map": {"controls": "W", "context": "map"},
           "photo": {"controls": "P", "context": "always"}"#,
    );
    let conflicts = |label, key| input.conflicts(&slot(input, label), Control::Key(key));
    assert_eq!(conflicts("Interact", KeyW), [slot(input, "Move forward")]);
    assert_eq!(conflicts("Map", KeyP), [slot(input, "Photo")]);
    assert_eq!(conflicts("Move back", KeyW).len(), 1);
    assert!(conflicts("Interact", Enter).is_empty() && conflicts("Interact", KeyF).is_empty());

    rebind(input, "Interact", KeyW);
    assert_eq!(
        ["Interact", "Move forward", "Map"].map(|one| keys(input, one)),
        ["W", "F, Up", "W"]
    );
    rebind(input, "Move forward", ArrowUp);
    assert_eq!(keys(input, "Move forward"), "Up, F");
    let on_pad = input.controls(&slot(input, "Interact"), Device::Pad);
    assert_eq!(on_pad, [Control::Pad(PadButton::South)]);
}

#[test]
fn no_run_of_rebinds_leaves_a_slot_unbound_or_in_conflict() {
    let (input, mut random) = (&mut Input::default(), fastrand::Rng::with_seed(1));
    let slots = input.slots();
    for _ in 0..300 {
        let slot = &slots[random.usize(..slots.len())];
        let control = Control::Key(Key::ALL[random.usize(..30)]);
        input.rebind(slot, control);
        assert_eq!(input.controls(slot, Device::Keyboard)[0], control);
        for slot in &slots {
            let controls = input.controls(slot, Device::Keyboard);
            assert!(!controls.is_empty());
            assert!(controls.iter().all(|&control| input.conflicts(slot, control).is_empty()));
        }
    }
}

#[test]
fn the_players_layer_is_sparse_and_outlives_updates() {
    let input = &mut input_with(r#""jump": "Space""#);
    let untouched = input.player_bindings();
    rebind(input, "Interact", KeyX);
    rebind(input, "Interact", KeyF);
    assert_eq!(input.player_bindings(), untouched);
    rebind(input, "Jump", KeyB);
    rebind(input, "Sprint", KeyX);
    assert!(input.take_bindings_changed() && !input.take_bindings_changed());

    // The next release has no jump, and other defaults.
    let updated = &mut input_with(r#""sprint": ["Tab", "North"], "interact": "G""#);
    updated.set_player_bindings(&input.player_bindings(), "keys.json").unwrap();
    assert!(!updated.take_bindings_changed());
    assert_eq!(["Sprint", "Interact"].map(|one| keys(updated, one)), ["X", "G"]);
    assert_eq!(after(updated, &[button(0, PadButton::North, 1.0)], "sprint"), "pressed held");
    rebind(updated, "Pause", KeyP);
    input.set_player_bindings(&updated.player_bindings(), "keys.json").unwrap();
    assert_eq!(["Jump", "Pause"].map(|one| keys(input, one)), ["B", "P"]);

    let damaged = input.player_bindings().replace("KeyB", "Kay");
    let problems = input.set_player_bindings(&damaged, "keys.json").unwrap_err();
    assert!(problems[0].line.is_some() && keys(input, "Jump") == "B", "{problems}");
    input.reset_bindings();
    assert!(input.take_bindings_changed() && input.player_bindings() == untouched);
    assert_eq!(keys(input, "Jump"), "Space");
}
