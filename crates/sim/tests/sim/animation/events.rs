//! Events and the ends of clips.

use dotglade_sim::{ClipSettings, Looping, Time};

use super::*;

fn marked(clip: &str, events: &[(&str, f32)]) -> Animator {
    let add = |settings: ClipSettings, &(name, time)| settings.with_event(name, time);
    Animator::new(clip).with_clip_settings(clip, events.iter().fold(ClipSettings::default(), add))
}

fn slide() -> Animator {
    marked("Slide", &[("a", 0.0), ("b", 0.3), ("c", 1.0)])
}

/// What a game's system reads of the first `ticks` ticks, with `.` for an end, and in which ticks.
fn heard(animator: Animator, fps: u32, ticks: u64) -> (String, Vec<u64>) {
    let (mut game, hero) = Game::with_hero(animator);
    let (mut names, mut when, mut tick) = (String::new(), Vec::new(), 0);
    game.frame(0.0);
    while tick <= ticks {
        game.frame_with(1.0 / f64::from(fps), |world| {
            tick = world.resource::<Time>().unwrap().tick();
            let animator = world.get::<Animator>(hero).unwrap();
            let end = (animator.ended("Slide") || animator.ended("Still")).then_some(".");
            for name in animator.events().chain(end).filter(|_| tick <= ticks + 1) {
                names += name;
                when.push(tick - 1);
            }
        });
    }
    game.assert_complaints(&[]);
    (names, when)
}

#[test]
fn events_fire_in_the_same_ticks_at_any_frame_rate_and_pose_rate() {
    for fps in FRAME_RATES {
        for rate in [0.0, 1.0, 12.0] {
            let (names, ticks) = heard(slide().with_poses_per_second(rate), fps, 130);
            assert_eq!(names, "abca.bca.");
            assert_eq!(ticks, [1, 18, 60, 60, 60, 78, 120, 120, 120]);
        }
    }
}

#[test]
fn events_fire_once_a_loop_at_any_speed_in_either_direction() {
    for speed in [0.37, 1.0, 2.0, 7.3, 60.0, 100.0, 1234.5] {
        let ticks = 600;
        let travelled = f64::from(speed) * 10.0;
        for (direction, order, middle) in [(1.0, "abc", 0.3), (-1.0, "cba", 0.7)] {
            let count = |offset: f64| (travelled - offset).floor() as usize + 1;
            let total = count(0.0) + count(middle + 1e-4) + count(1.0);
            let names = heard(slide().with_speed(speed * direction), 60, ticks).0.replace('.', "");
            let wanted: String = order.chars().cycle().take(names.len()).collect();
            assert_eq!(names, wanted, "at speed {speed}");
            // Three tenths is no whole number of bits, so a stop right on it may fall either side.
            let on_middle = count(middle - 1e-4) - count(middle + 1e-4);
            assert!((total..=total + on_middle).contains(&names.len()), "at speed {speed}");
        }
    }
}

#[test]
fn the_loops_of_one_tick_are_bounded() {
    let (mut game, hero) = Game::with_hero(slide().with_speed(1e30));
    game.ticks(6);
    // The first of the 64 loops was begun in the tick before.
    assert_eq!(game.get::<Animator>(hero).events().count(), 2 + 63 * 3);
    assert!((0.0..=1.0).contains(&game.hips(hero).x));
}

#[test]
fn a_clip_that_plays_once_fires_and_ends_once() {
    assert_eq!(heard(slide().with_looping(Looping::Once), 60, 200).0, "abc.");
    let backward = slide().with_looping(Looping::Hold).with_time(1.0).with_speed(-500.0);
    assert_eq!(heard(backward, 60, 200).0, "cba.");
    assert_eq!(heard(slide().with_time(0.5), 60, 40).0, "ca.");
    assert_eq!(heard(slide().with_speed(0.0), 60, 40).0, "");
}

#[test]
fn a_clip_of_no_length_fires_and_ends_once() {
    for (looping, speed) in [(Looping::Loop, 1.0), (Looping::Loop, -1.0), (Looping::Once, 1.0)] {
        let still = marked("Still", &[("a", 0.0)]).with_looping(looping).with_speed(speed);
        assert_eq!(heard(still, 60, 100), ("a.".into(), vec![1, 1]));
    }
}

#[test]
fn an_event_at_a_rounded_duration_is_on_the_end() {
    assert_eq!(heard(marked("Slide", &[("c", 1.004)]), 60, 70), ("c.".into(), vec![60, 60]));
}

#[test]
fn turning_round_on_an_event_does_not_fire_it_again() {
    let (mut game, hero) = Game::with_hero(slide());
    game.ticks(18);
    assert!(game.get::<Animator>(hero).fired("b"));
    game.animator(hero).speed = -1.0;
    game.ticks(1);
    assert_eq!(game.get::<Animator>(hero).events().count(), 0);
}

#[test]
fn a_state_that_is_fading_out_is_silent_and_the_new_one_is_not() {
    let rise = ClipSettings::default().with_event("up", 0.0);
    let (mut game, hero) = Game::with_hero(slide().with_clip_settings("Rise", rise));
    game.ticks(17);
    game.animator(hero).play("Rise", 2.0);
    let mut names = String::new();
    for _ in 0..100 {
        game.ticks(1);
        names.extend(game.get::<Animator>(hero).events());
        assert!(!game.get::<Animator>(hero).ended("Slide"));
    }
    assert_eq!(names, "up");
}
