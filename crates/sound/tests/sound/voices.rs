//! Voice limits, and playing with no device.

use dotglade_sim::Transform;
use dotglade_sound::Listener;

use crate::signal::*;
use crate::studio::Studio;

fn sounding(studio: &mut Studio) -> Vec<u32> {
    let frames = studio.run(0.04);
    let is_there = |hertz: &u32| amplitude(&frames[960..], 0, f64::from(*hertz)) > 0.01;
    [400, 600, 1000].into_iter().filter(is_there).collect()
}

#[test]
fn each_event_has_a_limit_and_so_have_all_together() {
    let mut studio = Studio::with_bank(
        r#""voices": 5, "events": {
        "A": {"play": "flat.wav", "volume": 0.01, "voices": 3}, "B": {"play": "flat.wav", "volume": 0.1}}"#,
    );
    for (event, gain) in [("A", 0.03), ("B", 0.5)] {
        (0..100).for_each(|_| studio.sound.post_event(event));
        assert_near(studio.gains()[0], gain, 1e-5);
    }
}

#[test]
fn the_oldest_is_stolen_in_five_milliseconds_without_a_click() {
    let mut studio = Studio::with_bank(
        r#""voices": 1, "events": {"A": {"play": "flat.wav"}, "B": {"play": "flat.wav", "volume": 0}}"#,
    );
    let frames = [studio.play("A", 0.1), studio.play("B", 0.1)].concat();
    assert!(largest_step(&frames) < 0.002);
    assert!(frames[frames_in(0.104)][0] > 0.0);
    assert_eq!(peak(&frames[frames_in(0.1051)..]), 0.0);
}

#[test]
fn priority_decides_and_music_is_above_it() {
    let mut studio = Studio::with_bank(
        r#""voices": 2, "events": {"Theme": {"play": "400.wav", "music": true, "priority": -9},
        "Step": {"play": "600.wav"}, "Alarm": {"play": "1000.wav", "priority": 5}}"#,
    );
    for (event, wanted) in [
        ("Theme", &[400][..]),
        ("Step", &[400, 600]),
        ("Alarm", &[400, 1000]),
        ("Step", &[400, 1000]),
        ("Alarm", &[400, 1000]),
    ] {
        studio.sound.post_event(event);
        assert_eq!(sounding(&mut studio), wanted, "after {event}");
    }
}

#[test]
fn of_many_loops_the_nearest_are_heard() {
    let mut studio =
        Studio::new(r#""Fire": {"play": "flat.wav", "loop": true, "voices": 1, "far": 100}"#);
    for index in 0..200 {
        let fire = studio.spawn_at(0.0, 0.0, index as f32 * 50.0);
        studio.sound.post_event_at("Fire", fire);
    }
    let hero = studio.world.spawn(Listener);
    for z in [0.0, 50.0, 9000.0, 0.0] {
        studio.world.insert(hero, Transform::at(0.0, 0.0, z));
        assert_eq!(studio.gains(), [1.0; 2]);
    }
}

#[test]
fn loops_and_music_wait_for_the_device_and_one_shots_do_not() {
    let mut studio = Studio::without_device(
        r#""events": {"Title": {"play": "1000.wav", "music": true}, "Theme": {"play": "400.wav",
        "music": true}, "Wind": {"play": "600.wav", "loop": true}, "Step": {"play": "1000.wav"}}"#,
    );
    let events = ["Title", "Theme", "Wind", "Step"];
    for _ in 0..20_000 {
        events.iter().for_each(|event| studio.sound.post_event(event));
        studio.run(0.0);
    }
    assert_eq!(studio.sound.posted().collect::<Vec<_>>(), events);
    assert_eq!(peak(&studio.run(0.1)), 0.0);
    assert_eq!(studio.sound.posted().count(), 0);
    for _ in 0..2 {
        studio.sound.render_to_memory(RATE);
        let frames = studio.run(0.2);
        for (hertz, level) in [(400.0, 0.25), (600.0, 0.25), (1000.0, 0.0)] {
            assert_near(amplitude(&frames[4800..], 0, hertz), level, 1e-4);
        }
    }
}

#[test]
fn a_mixer_that_stalls_recovers() {
    let mut studio = Studio::new(r#""A": {"play": "flat.wav", "voices": 1}"#);
    for _ in 0..3000 {
        studio.play("A", 0.0);
    }
    // The mixer frees what ended in one run at the start of the next.
    studio.run(2.0);
    studio.run(0.01);
    assert_eq!(studio.play("A", 0.1).last(), Some(&[0.25; 2]));
}

#[test]
fn a_device_opens_or_one_line_says_why_not() {
    let mut studio = Studio::without_device(r#""events": {"A": {"play": "400.wav", "volume": 0}}"#);
    if let Err(problem) = studio.sound.open_device() {
        let line = problem.to_string();
        println!("{line}");
        assert!(line.starts_with("no sound device opened") && !line.contains('\n'));
    }
    studio.play("A", 0.01);
    assert_eq!((studio.sound.posted().count(), studio.problems()), (1, vec![]));
}
