//! Volume, pitch, variants and buses.

use crate::signal::*;
use crate::studio::Studio;

#[test]
fn a_sound_at_the_mixers_rate_comes_out_as_it_is() {
    let mut studio = Studio::new(r#""A": {"play": "a.wav"}"#);
    studio.save("a.wav", wav(RATE, 2, [0.5, -0.5, 0.25, 0.0, -0.125, 0.75]));
    let frames = studio.play("A", 0.01);
    assert_eq!(frames[..3], [[0.5, -0.5], [0.25, 0.0], [-0.125, 0.75]]);
    assert_eq!((peak(&frames[3..]), studio.problems()), (0.0, vec![]));
}

#[test]
fn volumes_multiply_up_the_buses_and_the_players_is_squared() {
    let mut studio = Studio::with_bank(
        r#""buses": {"master": {"volume": 0.8}, "steps": {"parent": "Effects", "volume": 0.5}},
        "events": {"A": {"play": "1000.wav", "loop": true, "bus": "steps", "volume": 0.5}}"#,
    );
    studio.sound.set_volume("effects", 0.5);
    studio.sound.set_volume("music", 0.0);
    let level = decibels(amplitude(&studio.play("A", 0.1), 0, 1000.0) / 0.25);
    assert_near(level, -1.938 - 6.021 - 6.021 - 12.041, 0.01);
    assert_eq!(studio.sound.buses().collect::<Vec<_>>(), ["master", "music", "effects", "steps"]);
    assert_eq!((studio.sound.volume("Effects"), studio.sound.volume("steps")), (0.5, 1.0));
}

#[test]
fn a_volume_glides_to_true_silence_and_takes_any_number() {
    let mut studio = Studio::new(r#""A": {"play": "flat.wav", "loop": true}"#);
    let mut frames = studio.play("A", 0.01);
    studio.sound.set_volume("master", -3.0);
    studio.sound.set_volume("master", f32::NAN);
    frames.extend(studio.run(0.03));
    assert!(largest_step(&frames) < 0.001);
    assert_eq!(peak(&studio.run(0.1)), 0.0);
    studio.sound.set_volume("master", f32::INFINITY);
    assert_eq!(studio.gains(), [1.0, 1.0]);
    studio.sound.set_volume("musik", 0.5);
    studio.run(0.0);
    assert!(studio.problems()[0].ends_with(r#"no bus "musik". Did you mean "music"?"#));
}

#[test]
fn pitch_and_sample_rate_give_the_right_frequency() {
    for (rate, pitch) in [(8000, 1.0), (22_050, 1.5), (44_100, 1.0), (96_000, 0.5)] {
        let mut studio = Studio::new(&format!(r#""A": {{"play": "a.wav", "pitch": {pitch}}}"#));
        studio.save("a.wav", tone(rate, 440.0, 1.0));
        let frames = studio.play("A", 0.5);
        assert_near(frequency(&frames), 440.0 * pitch, 0.2);
        assert_near(amplitude(&frames, 1, f64::from(440.0 * pitch)), 0.25, 0.002);
    }
}

#[test]
fn random_pitch_and_volume_fill_their_ranges_the_same_way_each_run() {
    let run = || {
        let bank = r#""A": {"play": "a.wav", "pitch": [0.8, 1.2], "volume": [0.5, 1]}"#;
        let mut studio = Studio::new(bank);
        studio.save("a.wav", tone(RATE, 1000.0, 0.05));
        (0..100).map(|_| studio.play("A", 0.07)).collect::<Vec<_>>()
    };
    let takes = run();
    assert!(takes == run());
    let span = |measure: fn(&[[f32; 2]]) -> f32| {
        let values = takes.iter().map(|frames| measure(&frames[..1900]));
        values.fold((f32::MAX, 0.0_f32), |(least, most), it| (least.min(it), most.max(it)))
    };
    let ((lowest, highest), (softest, loudest)) = (span(frequency), span(peak));
    assert!((799.0..830.0).contains(&lowest) && (1170.0..1201.0).contains(&highest));
    assert!((0.124..0.135).contains(&softest) && (0.24..0.251).contains(&loudest));
}

#[test]
fn variants_are_even_and_never_come_twice_in_a_row() {
    let mut studio = Studio::new(r#""A": {"play": ["0.wav", "1.wav", "2.wav"]}"#);
    (0..3).for_each(|it| studio.save(&format!("{it}.wav"), flat(it as f32 / 8.0, 0.001)));
    let picks: Vec<_> = (0..300).map(|_| (studio.play("A", 0.002)[0][0] * 8.0) as usize).collect();
    assert!(picks.windows(2).all(|two| two[0] != two[1]));
    assert!(picks.windows(3).any(|three| three[0] == three[2]), "it is no fixed round");
    for variant in 0..3 {
        assert!((80..120).contains(&picks.iter().filter(|pick| **pick == variant).count()));
    }
}

#[test]
fn a_mix_that_would_clip_is_turned_down_and_keeps_its_shape() {
    let mut studio = Studio::new(
        r#""Loud": {"play": "400.wav", "volume": 4, "voices": 40}, "Soft": {"play": "flat.wav"}"#,
    );
    (0..40).for_each(|_| studio.sound.post_event("Loud"));
    let frames = studio.run(0.5);
    assert!(peak(&frames) < 1.0);
    assert_near(amplitude(&frames[4800..], 0, 400.0), 0.99, 0.005);
    assert!(amplitude(&frames[4800..], 0, 1200.0) < 0.001);
    assert_eq!(studio.play("Soft", 1.0).last(), Some(&[0.25; 2]));
}
