use dotglade_ecs::Field;
use dotglade_input::{Input, InputEvent, Key, TickInput};
use dotglade_sim::{read_data, write_data};
use glam::Vec2;

use crate::*;

const ACTIONS: [&str; 7] = ["move", "rise", "sprint", "rotate", "zoom", "look", "menu_down"];

#[derive(Field, Default)]
struct Replay {
    ticks: Vec<TickInput>,
}

/// All that a game can read. `Debug` tells every float apart, -0 too.
fn answers(input: &Input) -> String {
    let action = |name| {
        (state(input, name), input.repeated(name), input.pressed_way(name), input.axis2(name))
    };
    format!("{:?}", (ACTIONS.map(action), input.mouse_motion(), input.wheel(), input.pads()))
}

fn any_event(random: &mut fastrand::Rng) -> InputEvent {
    use Key::*;
    let keys = [KeyW, KeyA, KeyD, ArrowDown, KeyQ, KeyE, ShiftLeft, KeyC];
    let pair = Vec2::new(random.f32(), random.f32()) * 2.0 - 1.0;
    match random.u8(..12) {
        0 => InputEvent::MouseMotion(pair * Vec2::new(40.0, 0.0)),
        1 => InputEvent::Wheel(pair * 1.5),
        2 | 3 => stick(random.u32(..2), pair.x, pair.y)[random.usize(..2)],
        4 => InputEvent::PadDisconnected(random.u32(..2)),
        _ => InputEvent::Key { key: keys[random.usize(..keys.len())], down: random.bool() },
    }
}

#[test]
fn a_replay_through_a_file_answers_as_the_play_did_whatever_the_devices_do() {
    for seed in 0..10 {
        let mut random = fastrand::Rng::with_seed(seed);
        let (mut played, mut replay, mut expected) = (Input::default(), Replay::default(), vec![]);
        played.set_sensitivity(0.37);
        let mut presses = [0; ACTIONS.len()];
        for _ in 0..400 {
            while random.u8(..5) < 2 {
                played.send(any_event(&mut random));
            }
            played.begin_tick(TICK);
            expected.push(answers(&played));
            (0..ACTIONS.len()).for_each(|at| presses[at] += i32::from(played.pressed(ACTIONS[at])));
            if seed % 2 == 1 && random.u8(..40) == 0 {
                played.swallow();
            }
            replay.ticks.push(played.tick_state());
        }
        let path = AssetPath::new("replay.json");
        let text = write_data(&replay, &path, 1).unwrap();
        let (read, _) = read_data::<Replay>(&text, &path, "replay.json", 1).unwrap();
        assert_eq!(format!("{:?}", read.ticks), format!("{:?}", replay.ticks));

        let (mut input, fewest_frames) = (Input::default(), u8::from(seed < 4));
        let mut draw = |input: &mut Input| {
            input.begin_drawing(TICK);
            (0..ACTIONS.len()).for_each(|at| presses[at] -= i32::from(input.pressed(ACTIONS[at])));
        };
        for (tick, expected) in read.ticks.iter().zip(&expected) {
            input.begin_replayed_tick(tick, TICK);
            assert_eq!(&answers(&input), expected, "seed {seed}");
            assert_eq!(&input.tick_state(), tick);
            input.send(any_event(&mut random));
            (0..random.u8(fewest_frames..3)).for_each(|_| draw(&mut input));
        }
        (0..10).for_each(|_| draw(&mut input));
        if fewest_frames == 0 {
            // A frame that spans two ticks takes W in one and D in the next as one diagonal press.
            assert!(std::mem::take(&mut presses[0]) >= 0);
        }
        assert_eq!(presses, [0; ACTIONS.len()], "frames see each press once: seed {seed}");
    }
}

#[test]
fn a_held_key_gives_equal_ticks() {
    let input = &mut Input::default();
    tick(input, &[down(Key::ArrowDown)]);
    tick(input, &[]);
    let held = input.tick_state();
    assert_ne!(held, TickInput::default());
    for _ in 0..100 {
        tick(input, &[]);
        assert_eq!(input.tick_state(), held);
    }
}

#[test]
fn frames_follow_a_replay_and_devices_come_back_after_it() {
    let played = &mut Input::default();
    tick(played, &[down(Key::KeyW), InputEvent::MouseMotion(Vec2::X)]);
    let input = &mut Input::default();
    input.begin_replayed_tick(&played.tick_state(), TICK);
    input.send(down(Key::ShiftLeft));
    input.begin_drawing(TICK);
    assert_eq!(answers(input), answers(played));

    assert_eq!(after(input, &[], "move"), "released");
    assert_eq!(state(input, "sprint"), "held");
    assert_eq!(after(input, &[down(Key::KeyF)], "interact"), "pressed held");
}
