//! Faults in banks, and reloading.

use dotglade_sound::{Sound, SoundBank};

use crate::signal::*;
use crate::studio::Studio;

#[test]
fn every_fault_has_its_line_and_the_rest_of_the_bank_plays() {
    let mut studio = Studio::without_device(
        r#""buses": {"a": {"parent": "b"},
            "b": {"parent": "a"},
            "c": {"parent": "mastr"}},
        "events": {
            "Good": {"play": ["flat.wav",
                "flatt.wav"], "loop": true},
            "Junk": {"play": "junk.ogg"},
            "Lost": {"play": "400.wav",
                "bus": "efects", "stop": "Goood"},
            "Odd": {"play": "400.wav", "near": 50,
                "loop_start": 9, "fade": {"Nothing": 0}}}"#,
    );
    studio.save("junk.ogg", "<html>Not found</html>");
    studio.play("Good", 0.0);
    let problems = studio.problems();
    let wanted = [
        (2, "under itself"),
        (3, r#"no bus "mastr". Did you mean "master"?"#),
        (6, r#"cannot read "flatt.wav": no such file"#),
        (7, r#"cannot play "junk.ogg": it is not Ogg Vorbis"#),
        (9, r#"Lost: there is no bus "efects". Did you mean "effects"?"#),
        (10, "near (50) must be less than far (30)"),
        (11, "loop_start is past"),
        (9, r#"no sound event "Goood". Did you mean "Good"?"#),
        (11, r#"no sound event "Nothing""#),
    ];
    assert_eq!(problems.len(), wanted.len(), "{problems:#?}");
    for (problem, (line, cause)) in problems.iter().zip(wanted) {
        let place = format!("audio/sounds.json:{line}: ");
        assert!(problem.starts_with(&place) && problem.contains(cause), "{problem}");
    }
    studio.sound.render_to_memory(RATE);
    assert_eq!(studio.gains(), [1.0; 2]);
    let bank = studio.assets.load::<SoundBank>("audio/sounds.json");
    let files: Vec<_> = studio.assets.get(&bank).unwrap().files().map(|it| it.as_str()).collect();
    assert_eq!(files, ["audio/flat.wav", "audio/flatt.wav", "audio/junk.ogg", "audio/400.wav"]);
}

#[test]
fn a_bank_that_cannot_be_read_says_why_and_no_more() {
    for (text, cause) in [
        ("{\"events\": {\n\"A\": {\"pich\": 2}}}", "pitch"),
        ("{\"events\": {\n\"A\": {\"pitch\": [0, 1]}}}", "must be from 0.1 to 10"),
        ("{\n\"voices\": 1000}", "256"),
        ("{\n\"version\": 2}", "version 2"),
    ] {
        let mut studio = Studio::new("");
        studio.save("sounds.json", text);
        studio.play("A", 0.01);
        let problems = studio.problems();
        assert_eq!(problems.len(), 1, "{problems:?}");
        assert!(problems[0].contains(".json:2: ") && problems[0].contains(cause), "{problems:?}");
    }
}

#[test]
fn a_bank_as_people_save_it_is_the_same_bank() {
    let text = "\u{feff}{ // sounds\r\n\"Events\": {\"big_bang\": {\"PLAY\": [\"..\\audio\\FLAT.wav\",],\r\n\"Loop\": True,},},}";
    let utf16 = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes().to_vec(), utf16] {
        let mut studio = Studio::new("");
        studio.save("sounds.json", bytes);
        studio.sound.post_event("BigBang");
        assert_eq!((studio.gains(), studio.problems()), ([1.0; 2], vec![]));
    }
}

#[test]
fn an_unknown_event_is_reported_once_by_name() {
    let mut studio = Studio::new(r#""Step": {"play": "flat.wav"}"#);
    (0..3).for_each(|_| assert_eq!(peak(&studio.play("Stpe", 0.01)), 0.0));
    let wanted = r#"audio/sounds.json: there is no sound event "Stpe". Did you mean "Step"?"#;
    assert_eq!(studio.problems(), [wanted]);
    studio.sound = Sound::default();
    studio.play("Step", 0.0);
    assert_eq!(
        studio.problems(),
        [r#"there is no sound event "Step": the game has no sound bank"#]
    );
}

#[test]
fn a_reload_changes_what_plays_and_restarts_only_what_it_must() {
    let mut studio = Studio::new(r#""Hum": {"play": "hum.wav", "loop": true}"#);
    studio.save("hum.wav", wav(RATE, 1, (0..RATE).map(|index| index as f32 / RATE as f32)));
    studio.play("Hum", 0.2);
    studio.save_bank(
        r#""events": {"A": {}, "Hum": {"play": "hum.wav", "loop": true, "volume": 0.5}}"#,
    );
    assert_near(studio.run(0.2).last().unwrap()[0], 0.4 * 0.5, 1e-4);

    studio.save("hum.wav", flat(0.25, 0.1));
    assert_eq!(studio.gains(), [0.5; 2]);
    studio.save("sounds.json", "{ half typed");
    assert_eq!((studio.gains(), studio.problems().len()), ([0.5; 2], 1));
    studio.save_bank(r#""events": {}"#);
    assert_eq!(studio.gains(), [0.0; 2]);
}
