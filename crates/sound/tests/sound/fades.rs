//! Fades, delays, loops and music.

use std::f32::consts::FRAC_1_SQRT_2;

use crate::signal::*;
use crate::studio::Studio;

#[test]
fn a_delay_is_exact_and_fades_are_quarter_sines() {
    let mut studio = Studio::new(
        r#""A": {"play": "flat.wav", "loop": true, "delay": 0.25, "fade_in": 0.5, "fade_out": 0.2},
        "Stop": {"stop": "A"}"#,
    );
    let rise = studio.play("A", 1.0);
    assert_eq!(rise.iter().position(|frame| frame[0] > 0.0), Some(frames_in(0.25)));
    assert_near(rise[frames_in(0.5)][0], 0.25 * FRAC_1_SQRT_2, 1e-4);
    assert_eq!(rise[frames_in(0.751)][0], 0.25);
    let fall = studio.play("Stop", 0.3);
    assert_near(fall[frames_in(0.1)][0], 0.25 * FRAC_1_SQRT_2, 1e-4);
    assert_eq!(peak(&fall[frames_in(0.201)..]), 0.0);
    studio.play("A", 0.1);
    assert_eq!(peak(&studio.play("Stop", 1.0)), 0.0, "stopped in its delay, it never starts");
}

#[test]
fn one_event_plays_stops_and_fades() {
    let mut studio = Studio::new(
        r#""Wind": {"play": "400.wav", "loop": true}, "Rain": {"play": "600.wav", "loop": true},
        "Enter": {"play": "1000.wav", "loop": true, "stop": ["Wind"], "fade": {"Rain": 0.2}, "over": 1},
        "Leave": {"fade": {"Rain": 1}}"#,
    );
    studio.sound.post_event("Wind");
    studio.play("Rain", 0.1);
    let frames = studio.play("Enter", 1.1);
    assert_near(amplitude(&frames[frames_in(0.45)..frames_in(0.55)], 0, 600.0), 0.25 * 0.6, 0.001);
    for (hertz, gain) in [(400.0, 0.0), (600.0, 0.2), (1000.0, 1.0)] {
        assert_near(amplitude(&frames[frames_in(1.0)..], 0, hertz), 0.25 * gain, 1e-4);
    }
    assert_near(amplitude(&studio.play("Leave", 0.2)[4800..], 0, 600.0), 0.25, 1e-4);
}

#[test]
fn a_loop_returns_to_its_start_with_no_gap_whether_short_or_streamed() {
    for (length, start) in [(4800, 0), (4800, 1200), (288_000, 1200), (288_000, 240_000)] {
        let seconds = start as f64 / f64::from(RATE);
        let bank = format!(r#""A": {{"play": "a.wav", "loop": true, "loop_start": {seconds}}}"#);
        let mut studio = Studio::new(&bank);
        let sample = |index: usize| index as f32 / 524_288.0;
        studio.save("a.wav", wav(RATE, 1, (0..length).map(sample)));
        let frames = studio.play("A", (2 * length + 100) as f64 / f64::from(RATE));
        let indices = (0..length).chain((start..length).cycle());
        for (frame, index) in frames.iter().zip(indices) {
            assert_near(frame[0], sample(index), 2e-7);
        }
    }
}

#[test]
fn a_loop_that_plays_is_not_doubled() {
    let mut studio = Studio::new(r#""A": {"play": "flat.wav", "loop": true}"#);
    for _ in 0..3 {
        assert_eq!(peak(&studio.play("A", 0.05)), 0.25);
    }
}

const MUSIC: &str = r#""Day": {"play": "400.wav", "music": true},
    "Night": {"play": "600.wav", "music": true, "cross_fade": 2}"#;

#[test]
fn music_cross_fades_at_constant_power() {
    let mut studio = Studio::new(MUSIC);
    assert_near(amplitude(&studio.play("Day", 0.1), 0, 400.0), 0.25, 1e-4);
    let frames = studio.play("Night", 2.5);
    let levels = frames.chunks(frames_in(0.05));
    let levels: Vec<_> = levels.map(|it| [400.0, 600.0].map(|hz| amplitude(it, 0, hz))).collect();
    levels.iter().for_each(|[day, night]| assert_near(day.hypot(*night), 0.25, 0.002));
    assert_near(levels[19][0], levels[20][1], 0.002);
    assert_near(levels[45][0], 0.0, 1e-5);
}

#[test]
fn posting_the_music_that_plays_changes_nothing() {
    let [mut once, mut twice] = [(); 2].map(|()| Studio::new(MUSIC));
    assert!(once.play("Day", 0.1234) == twice.play("Day", 0.1234));
    assert!(once.run(0.6) == twice.play("Day", 0.6));
    once.sound.set_volume("music", 0.0);
    assert_eq!(once.gains(), [0.0; 2]);
}

#[test]
fn stop_all_takes_what_came_before_it_and_never_clicks() {
    for seconds in [0.0, -1.0, f32::NAN, 0.05] {
        let mut studio = Studio::new(
            r#""A": {"play": "flat.wav", "music": true}, "B": {"play": "flat.wav", "volume": 0.5}"#,
        );
        let mut frames = studio.play("A", 0.01);
        studio.sound.post_event("B");
        studio.sound.stop_all(seconds);
        frames.extend(studio.run(0.06));
        assert!(largest_step(&frames) < 0.002);
        assert_eq!(frames.last(), Some(&[0.0; 2]));
        studio.sound.stop_all(seconds);
        studio.sound.post_event("B");
        assert_eq!(studio.gains(), [0.5; 2]);
    }
}
