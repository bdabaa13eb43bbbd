//! Random events, ticks and frames, against a model that only counts.

use dotglade_input::{Input, InputEvent, Key, PadButton};

use crate::*;

/// Each action, with a key and a pad's button.
const ACTIONS: [(&str, Key, PadButton); 3] = [
    ("interact", Key::KeyF, PadButton::South),
    ("sprint", Key::ShiftLeft, PadButton::LeftStickClick),
    ("rotate", Key::KeyE, PadButton::RightShoulder),
];

#[derive(Clone, Copy, Default)]
struct Model {
    /// On the keyboard, and on each of two pads.
    down: [bool; 3],
    presses: u32,
    releases: u32,
}

#[test]
fn ticks_and_frames_each_see_every_press_exactly_once() {
    let mut total = 0;
    for seed in 0..200 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut input = Input::default();
        let mut models = [Model::default(); 3];
        // Presses and releases, for ticks and for frames.
        let mut seen = [[(0, 0); 3]; 2];
        for step in 0..420 {
            let waiting = |who: usize| (0..3).any(|at| models[at].presses - seen[who][at].0 >= 6);
            let looker = match random.u8(..6) {
                _ if step >= 400 => Some(step % 2),
                _ if waiting(0) => Some(0),
                _ if waiting(1) => Some(1),
                who @ 0..2 => Some(who as usize),
                _ => None,
            };
            let Some(who) = looker else {
                let before = models.map(|model| model.down.contains(&true));
                input.send(happen(&mut random, &mut models));
                for (model, was) in models.iter_mut().zip(before) {
                    let is = model.down.contains(&true);
                    model.presses += u32::from(is && !was);
                    model.releases += u32::from(was && !is);
                }
                continue;
            };
            [Input::begin_tick, Input::begin_drawing][who](&mut input, TICK);
            for (at, (action, ..)) in ACTIONS.into_iter().enumerate() {
                let (presses, releases) = &mut seen[who][at];
                assert_eq!(input.pressed(action), *presses < models[at].presses, "seed {seed}");
                *presses += u32::from(input.pressed(action));
                *releases += u32::from(input.released(action));
                assert_eq!(*presses - *releases, u32::from(input.held(action)), "seed {seed}");
            }
        }
        assert_eq!(seen, [models.map(|model| (model.presses, model.releases)); 2], "seed {seed}");
        total += models.iter().map(|model| model.presses).sum::<u32>();
    }
    assert!(total > 5000, "{total}");
}

fn happen(random: &mut fastrand::Rng, models: &mut [Model; 3]) -> InputEvent {
    let (at, device, down) = (random.usize(..3), random.usize(..3), random.u8(..3) == 0);
    let (_, key, pad_button) = ACTIONS[at];
    match (random.u8(..20), device) {
        (0, 0) => {
            models.iter_mut().for_each(|model| model.down = [false; 3]);
            InputEvent::FocusLost
        }
        (0, pad) => {
            models.iter_mut().for_each(|model| model.down[pad] = false);
            InputEvent::PadDisconnected(pad as u32)
        }
        _ => {
            models[at].down[device] = down;
            match device {
                0 => InputEvent::Key { key, down },
                pad => button(pad as u32, pad_button, down.into()),
            }
        }
    }
}
