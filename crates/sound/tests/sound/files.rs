//! Ogg Vorbis, WAV and MP3, whole and damaged.
//!
//! The fixtures are sines of amplitude 0.5, encoded by `oggenc` and `lame`. `stereo` is half a
//! second at 44.1 kHz, of 440 Hz on the left and 660 Hz on the right. `long` is seven seconds of
//! 440 Hz at 8 kHz. `headerless` is four seconds, noise and then silence, from `lame -t -V5`.

use std::path::Path;
use std::sync::Arc;

use dotglade_assets::{Assets, MemorySource};
use dotglade_sound::SoundClip;

use crate::signal::*;
use crate::studio::Studio;

const STEREO: [&[u8]; 2] =
    [include_bytes!("fixtures/stereo.ogg"), include_bytes!("fixtures/stereo.mp3")];
const LONG: [&[u8]; 2] = [include_bytes!("fixtures/long.ogg"), include_bytes!("fixtures/long.mp3")];

fn import(bytes: &[u8]) -> (Option<Arc<SoundClip>>, String) {
    let files = MemorySource::new();
    files.insert("sound", bytes);
    let mut assets = Assets::new(files);
    let clip = assets.load("sound");
    (assets.get(&clip).cloned(), assets.take_problems().to_string())
}

#[test]
fn ogg_and_mp3_keep_their_length_and_their_sides() {
    for bytes in STEREO {
        let (clip, problems) = import(bytes);
        assert_eq!((clip.map(|clip| clip.seconds()), &*problems), (Some(0.5), ""));
        let mut studio = Studio::new(r#""A": {"play": "a"}"#);
        studio.save("a", bytes);
        let frames = studio.play("A", 0.5);
        for (side, hertz, level) in [(0, 440.0, 0.5), (0, 660.0, 0.0), (1, 660.0, 0.5)] {
            assert_near(amplitude(&frames, side, hertz), level, 0.03);
        }
    }
}

#[test]
fn long_files_stay_compressed_and_loop_on_the_exact_sample() {
    for (bytes, start) in LONG.into_iter().flat_map(|it| [0, 1, 5, 6].map(|start| (it, start))) {
        let (clip, problems) = import(bytes);
        let clip = clip.unwrap();
        assert_eq!((clip.seconds(), clip.memory(), &*problems), (7.0, bytes.len(), ""));
        let mut studio =
            Studio::new(&format!(r#""A": {{"play": "a", "loop": true, "loop_start": {start}}}"#));
        studio.save("a", bytes);
        studio.sound.render_to_memory(8000);
        studio.play("A", 0.0);
        let first = studio.sound.render(56_000);
        for _ in 0..2 {
            let again = studio.sound.render(56_000 - start * 8000);
            let gaps = again.iter().zip(&first[start * 8000..]).map(|(a, b)| (a[0] - b[0]).abs());
            assert_near(gaps.fold(0.0, f32::max), 0.0, 1e-4);
        }
        assert!(peak(&first[55_000..]) > 0.4);
    }
}

#[test]
fn an_mp3_that_states_no_length_plays_to_its_end() {
    let (clip, problems) = import(include_bytes!("fixtures/headerless.mp3"));
    assert!((4.0..4.3).contains(&clip.unwrap().seconds()) && problems.is_empty());
}

#[test]
fn bad_files_name_their_fault() {
    let whole = tone(RATE, 440.0, 0.1);
    for (bytes, plays, cause) in [
        (&[][..], false, "empty"),
        (b"version https://git-lfs.github.com/spec/v1", false, "Git LFS"),
        (&whole[..30], false, "cut short"),
        (&whole[..10_000], true, "cut short"),
        (&STEREO[0][..STEREO[0].len() - 100], false, "cut short"),
        (&LONG[0][..LONG[0].len() - 100], true, "cut short"),
        (&LONG[1][..10_000], true, "cut short"),
        (&wav(RATE, 6, [0.0; 60]), false, "6 channels"),
        (&wav(RATE, 1, []), false, "no samples"),
        (&wav(0, 1, [0.0; 60]), false, ""),
    ] {
        let (clip, problems) = import(bytes);
        assert!(problems.starts_with("sound: ") && problems.contains(cause), "{cause}: {problems}");
        assert_eq!(clip.is_some(), plays, "{} bytes: {problems}", bytes.len());
    }
}

#[test]
fn mangled_files_play_or_are_refused() {
    let wild = wav(RATE, 2, [f32::NAN, f32::INFINITY, -1e30, 0.5].repeat(50));
    let mut random = fastrand::Rng::with_seed(7);
    let mut studio = Studio::new(r#""A": {"play": "a", "loop": true, "pitch": 10}"#);
    for original in [&wild[..], STEREO[0], STEREO[1], LONG[0], LONG[1]] {
        for round in 0..150 {
            let mut bytes = original.to_vec();
            for _ in 0..round % 5 {
                let reach = if random.bool() { 48 } else { bytes.len() };
                bytes[random.usize(..reach)] = [0, 255, random.u8(..)][random.usize(..3)];
            }
            if round % 3 == 1 {
                bytes.truncate(random.usize(..bytes.len()));
            }
            let (clip, problems) = import(&bytes);
            assert!(clip.is_some() || !problems.is_empty());
            studio.save("a", bytes);
            assert!(studio.play("A", 0.05).as_flattened().iter().all(|it| it.abs() <= 1.0));
        }
    }
}

#[test]
fn real_files_play() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data/game/sounds");
    let Ok(folders) = folder.read_dir() else {
        return println!("skipped: there is no sample data at {}", folder.display());
    };
    let files = folders.flat_map(|it| it.unwrap().path().read_dir().into_iter().flatten());
    let mut played = 0;
    for path in files.map(|it| it.unwrap().path()) {
        if path.extension().is_some_and(|end| ["ogg", "wav", "mp3"].iter().any(|it| end == *it)) {
            let mut studio = Studio::new(r#""A": {"play": "a"}"#);
            studio.save("a", std::fs::read(&path).unwrap());
            assert!(peak(&studio.play("A", 1.0)) > 0.01, "{path:?}");
            assert_eq!(studio.problems(), [""; 0], "{path:?}");
            played += 1;
        }
    }
    assert!(played > 0);
}
