//! One recording, played at other frame rates and in other windows.

use std::cell::RefCell;
use std::rc::Rc;

use dotglade::Replay;
use dotglade::SettingsMenu;
use dotglade::prelude::*;
use dotglade::ui::{MenuRole, UiInput};

use crate::{app, assert_no_problems, event, item, middle_of, point_and_click, title};

type Worlds = Rc<RefCell<Vec<String>>>;

/// A game whose world depends on the keys, the pointer, a slider and the order of its entities.
fn start(window: (u32, u32), worlds: &Worlds) -> Game {
    let throw = |game: &mut Game| {
        if game.input.held("interact")
            && let Some(point) = game.cursor_ray().and_then(|ray| ray.at_height(0.0))
        {
            game.world.spawn((Transform::default().with_position(point), Shape::default()));
        }
        let pull = game.settings.volumes.get("master").copied().unwrap_or(1.0);
        let mut before = Vec3::ZERO;
        for (_, (mut place, _)) in game.world.query_mut::<(Mut<Transform>, &Shape)>() {
            place.position = place.position.lerp(before, 0.01 * pull);
            before = place.position;
        }
    };
    let worlds = worlds.clone();
    let note = move |game: &mut Game| {
        worlds.borrow_mut().push(game.scene_json("level.json").unwrap());
    };
    // The debug display spawns entities as frames fall, and that must not reorder the game's.
    let mut frames = 0;
    let chatter = move |game: &mut Game| {
        frames += 1;
        (0..frames / 40).for_each(|line| game.debug.show("line", line));
    };
    let app = app(&[]).window_size(window.0, window.1).state(title);
    app.on_tick(throw).on_tick(note).on_frame(chatter).start().unwrap()
}

fn record(seed: u64, worlds: &Worlds) -> Replay {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut game = start((1280, 720), worlds);
    game.start_recording();
    for _ in 0..400 {
        let role = match rng.u8(..6) {
            _ if game.is_in::<TitleMenu>() => Some(MenuRole::Play),
            0 if game.is_in::<PauseMenu>() => Some(MenuRole::Settings),
            0 | 1 if game.is_in::<SettingsMenu>() => Some(MenuRole::Volume),
            2 if !game.is_in::<crate::Playing>() => Some(MenuRole::Back),
            _ => None,
        };
        if let Some(role) = role {
            let pixel = middle_of(&game, item(&game, role)) + Vec2::X * rng.f32() * 60.0;
            point_and_click(&mut game, pixel);
        } else if game.is_in::<crate::Playing>() {
            let key = rng.choice(["W", "A", "S", "D", "F", "F", "Q", "J", "Minus", "LeftShift"]);
            game.input.send(event(key.unwrap(), rng.bool()));
            game.input.send(event("Escape", rng.u8(..30) == 0));
            game.send_to_ui(UiInput::PointerMoved(Some(Vec2::new(rng.f32(), rng.f32()) * 700.0)));
        }
        game.advance(rng.f64() * 0.03);
    }
    assert_no_problems(&mut game);
    game.stop_recording().unwrap()
}

#[test]
fn one_replay_gives_the_same_world_in_every_tick_at_30_60_and_144_frames_a_second() {
    for seed in [1, 2] {
        let worlds = Worlds::default();
        let recorded = record(seed, &worlds);
        let replay = Replay::parse(recorded.to_json().unwrap(), "test.replay").unwrap();
        assert_eq!(replay, recorded);
        let live = worlds.take();
        assert!(live.len() > 100 && (live.len() as u64) < replay.ticks(), "it has play and pauses");
        assert!(live.last().unwrap().matches("Shape").count() > 20);

        for (rate, window) in [(30.0, (640, 480)), (60.0, (1280, 720)), (144.0, (2560, 1080))] {
            let mut game = start(window, &worlds);
            game.play_replay(replay.clone()).unwrap();
            while game.is_replaying() {
                game.input.send(event("D", true));
                game.advance(1.0 / rate);
            }
            let played = worlds.take();
            assert!(played.len() >= live.len());
            for (tick, (live, played)) in live.iter().zip(&played).enumerate() {
                assert_eq!(live, played, "tick {tick} at {rate} frames a second");
            }
        }
    }
}

#[test]
fn a_long_hold_is_a_few_lines_though_the_pointers_ray_moves() {
    let mut game = app(&[]).start().unwrap();
    game.start_recording();
    game.send_to_ui(UiInput::PointerMoved(Some(Vec2::splat(99.0))));
    game.input.send(event("W", true));
    game.advance(60.0);
    let replay = game.stop_recording().unwrap();
    assert_eq!(replay.ticks(), 3600);
    assert!(replay.to_json().unwrap().len() < 1000);
}

#[test]
fn what_is_no_replay_for_this_game_is_refused() {
    for (text, cause) in [
        ("{}", "r.json: this is no replay"),
        ("{\"version\": 2, \"laps\": 1}", "r.json:1: this file is of version 2"),
        ("{\"tick_seconds\": 1,\n\"runs\": [{\"ticks\": 0}]}", "r.json:2: "),
        ("{\"tick_seconds\": 1, \"runs\": [", "r.json:1: "),
    ] {
        let said = Replay::parse(text, "r.json").unwrap_err().to_string();
        assert!(said.starts_with(cause), "{said}");
    }
    let slow = Replay::parse("{\"tick_seconds\": 0.05}", "r.json").unwrap();
    let refusal = app(&[]).start().unwrap().play_replay(slow).unwrap_err();
    assert_eq!(refusal.cause, "this replay has 20 ticks a second, but the game has 60");
}
