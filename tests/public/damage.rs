//! Fuzzes every JSON, shader, palette and string file of a game, by playing the game with it.

use std::fs;

use dotglade::Replay;
use dotglade::prelude::*;
use dotglade::storage::Storage;
use fastrand::Rng;

use crate::kept_programs::keeper;
use crate::{samples, survival};

const NUMBERS: &str = "0 -0 -1 2 255 256 65536 4294967295 4294967296 18446744073709551615 \
                       -9223372036854775808 0.5 1e-45 1e-9 1e9 3e38 -3e38 1e999";
const WORDS: &str = r#"null true [] {} "" "." ".." "/" "\u0000" "\ud800" "é" "main.json" "hero"
                       [[[[ ]] {"a": } , : " /* // \ { $a ->"#;

/// `MUTATIONS=1000000 cargo test` searches for longer.
fn rounds() -> u64 {
    std::env::var("MUTATIONS").map_or(1500, |count| count.parse().unwrap())
}

fn one_of(choices: &str, random: &mut Rng) -> Vec<u8> {
    random.choice(choices.split_whitespace().collect::<Vec<_>>()).unwrap().into()
}

/// Most changes keep the file well formed, so that they get past its parser.
fn damaged(original: &[u8], random: &mut Rng) -> Vec<u8> {
    let is_in_word = |byte: &u8| byte.is_ascii_alphanumeric() || b"._-#/\"".contains(byte);
    let tokens: Vec<_> = original.chunk_by(|a, b| is_in_word(a) && is_in_word(b)).collect();
    let starting = |first: fn(&u8) -> bool| -> Vec<usize> {
        (0..tokens.len()).filter(|&at| first(&tokens[at][0])).collect()
    };
    let (numbers, texts) = (starting(u8::is_ascii_digit), starting(|byte| *byte == b'"'));
    let mut changed: Vec<_> = tokens.iter().map(|token| token.to_vec()).collect();
    for _ in 0..random.usize(1..4) {
        let anywhere = random.usize(..tokens.len());
        let [number, text, other] =
            [&numbers, &texts, &texts].map(|list| *random.choice(list).unwrap_or(&anywhere));
        match random.u8(..12) {
            0 => changed[anywhere] = vec![random.u8(..)],
            1 => changed[anywhere..].iter_mut().take(random.usize(1..40)).for_each(Vec::clear),
            2 => changed[anywhere] = tokens[anywhere].repeat(random.usize(2..300)),
            3 => changed[number] = one_of(WORDS, random),
            4 => changed[text] = one_of(WORDS, random),
            5 | 6 => changed[text] = tokens[other].to_vec(),
            _ => changed[number] = one_of(NUMBERS, random),
        }
    }
    changed.concat()
}

/// Gives all that the game reported.
fn play(name: &str, bytes: &[u8]) -> Problems {
    let (assets, profile) = (samples::assets(), samples::profile());
    let mut replay = samples::bytes("walk.replay");
    match name.split_once('/') {
        Some(("assets", name)) => assets.insert(name, bytes),
        Some((_, name)) => fs::write(profile.path().join(name), bytes).unwrap(),
        None => replay = bytes.into(),
    }
    let app = keeper::app().assets(assets).storage(Storage::folder(profile.path()));
    let mut game = match app.start() {
        Ok(game) => game,
        Err(problems) => return problems,
    };
    let played = Replay::parse(replay, "walk.replay").and_then(|it| Ok(game.play_replay(it)?));
    game.step(45);
    let written = game.scene_json("main.json").map(drop);
    let loaded = game.load::<keeper::Progress>("Slot 1").map(drop);
    game.step(2);
    [played, written, loaded].into_iter().filter_map(Result::err).for_each(|it| game.report(it));
    game.take_problems()
}

#[test]
fn a_damaged_file_is_played_or_reported() {
    let mut originals = vec![("walk.replay".to_owned(), samples::bytes("walk.replay"))];
    for folder in ["assets", "profile"] {
        for (name, bytes) in samples::files(folder) {
            // With its checksum, a save would be refused before anything in it is read.
            let Ok(text) = String::from_utf8(bytes) else { continue };
            let lines = text.split_inclusive('\n').filter(|line| !line.contains("\"checksum\""));
            originals.push((format!("{folder}/{name}"), lines.collect::<String>().into()));
        }
    }
    for (name, bytes) in &originals {
        play(name, bytes).into_result().unwrap();
    }
    let (mut faults, mut reported) = (Vec::new(), 0);
    for seed in 0..rounds() {
        let (name, original) = &originals[seed as usize % originals.len()];
        let bytes = damaged(original, &mut Rng::with_seed(seed));
        faults.extend(survival::fault_of(&format!("{name}, seed {seed}"), || {
            let problems = play(name, &bytes);
            assert!(problems.iter().all(|problem| !problem.cause.is_empty()));
            reported += u64::from(!problems.is_empty());
        }));
    }
    assert!(faults.is_empty(), "{faults:#?}");
    assert!((rounds() / 10..rounds() * 9 / 10).contains(&reported), "{reported} were reported");
}
