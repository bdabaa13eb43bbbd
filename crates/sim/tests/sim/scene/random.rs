use fastrand::Rng;

use super::prefabs::{TORCH, WALL};
use super::reading::{CLEAN, TURBO_HYBRID};
use super::{Game, scene};

fn number(random: &mut Rng, size: f64) -> String {
    let number = (random.f64() * 2.0 - 1.0) * size;
    match random.u8(..4) {
        0 => (random.i32(-4..=4) * size as i32 / 4).to_string(),
        1 => format!("{number:.2}"),
        2 => number.to_string(),
        _ => "0".into(),
    }
}

/// `ids` are those that a reference may name.
fn components(random: &mut Rng, ids: &[String]) -> Vec<String> {
    let mut triple = |size| [(); 3].map(|()| number(random, size)).join(", ");
    let (position, rotation) = (triple(1000.0), triple(360.0));
    let (one, other) = (random.choice(ids).unwrap(), random.choice(ids).unwrap());
    let (color, part, damage) = (random.u32(..), random.f32(), number(random, 5.0));
    let mut all = vec![
        format!(r#""Transform": {{"position": [{position}], "rotation": [{rotation}]}}"#),
        format!(r##""PointLight": {{"color": "#{color:08x}", "range": {part}}}"##),
        format!(r#""Material": {{"color": [{part}, 0, 1], "params": {{"p": [{position}]}}}}"#),
        format!(r#""Model": {{"path": "{}m.glb"}}"#, ["", "../", "x/"][color as usize % 3]),
        format!(r#""LookAt": {{"target": "{one}"}}"#),
        format!(
            r#""Guard": {{"route": ["{one}", "{other}"], "weapon": {{"damage": {damage}, "parts": [{{}}]}}}}"#
        ),
    ];
    random.shuffle(&mut all);
    all.truncate(random.usize(..4));
    all
}

fn random_scene(random: &mut Rng) -> String {
    let count = random.usize(1..10);
    let is_wall: Vec<_> = (0..count).map(|_| random.u8(..3) == 0).collect();
    let mut ids: Vec<_> = (0..count).map(|at| format!("e{at}")).collect();
    ids.extend((0..count).filter(|&at| is_wall[at]).map(|at| format!("e{at}/left/flame")));
    let mut entities: Vec<String> = Vec::new();
    for (at, is_wall) in is_wall.into_iter().enumerate() {
        let mut keys = components(random, &ids);
        keys.push(format!("\"id\": \"e{at}\""));
        if is_wall {
            let flame = components(random, &ids).join(", ");
            let stick = if random.bool() { "\"Model\": null" } else { "" };
            keys.push("\"prefab\": \"../props/wall.json\"".into());
            keys.push(format!(
                r#""overrides": {{"left/flame": {{{flame}}}, "left/stick": {{{stick}}}}}"#
            ));
        }
        let children = entities.split_off(random.usize(..=entities.len()));
        keys.push(format!("\"children\": [{}]", children.join(", ")));
        random.shuffle(&mut keys);
        entities.push(format!("{{{}}}", keys.join(", ")));
    }
    entities.join(",\n")
}

#[test]
fn load_write_load_gives_the_same_world_and_then_the_same_bytes() {
    for seed in 0..400 {
        let entities = random_scene(&mut Rng::with_seed(seed));
        let game = Game::playing(&[("levels/a.json", &entities), WALL, TORCH]);
        let copy = game.saved_and_loaded("saves/1/a.json");
        for (new, old) in copy.by_index().iter().zip(game.by_index()) {
            assert_eq!(*new, old, "seed {seed}");
        }
        assert_eq!(copy.world.len(), game.world.len(), "seed {seed}");
        assert_eq!(copy.write("saves/1/a.json"), game.write("saves/1/a.json"), "seed {seed}");
    }
}

#[test]
fn a_world_that_play_has_rearranged_is_written_whole() {
    for seed in 0..300 {
        let random = &mut Rng::with_seed(seed);
        let mut game = Game::playing(&[("levels/a.json", &random_scene(random)), WALL, TORCH]);
        for _ in 0..random.usize(..4) {
            let entities: Vec<_> = game.world.entities().collect();
            let [one, other] = [(); 2].map(|()| *random.choice(&entities).unwrap());
            match random.u8(..3) {
                0 => _ = game.world.set_parent(one, Some(other).filter(|_| random.bool())),
                1 => _ = game.world.insert(one, dotglade_sim::LookAt::new(other)),
                _ => _ = game.world.remove::<dotglade_sim::PointLight>(one),
            }
        }
        let copy = game.saved_and_loaded("b.json");
        assert_eq!(copy.by_tree(), game.by_tree(), "seed {seed}");
        assert_eq!(copy.write("b.json"), game.write("b.json"), "seed {seed}");
    }
}

#[test]
fn no_damage_to_a_file_panics_and_what_still_loads_can_be_written() {
    const PIECES: [&str; 24] = [
        "{",
        "}",
        "[",
        "]",
        ",",
        ":",
        "\"",
        "\\",
        "/",
        "/*",
        "//",
        "\n",
        "\r",
        "null",
        "TRUE",
        "-",
        "1e99",
        "0",
        "é",
        "\\u",
        "\\ud800",
        "\u{2028}",
        "\"prefab\": \"a.json\",",
        "\"id\": \"e0\",",
    ];
    let random = &mut Rng::with_seed(3);
    let (mut sound, mut refused) = (0, 0);
    for round in 0..20_000 {
        let samples = [CLEAN.to_owned(), TURBO_HYBRID.to_owned()];
        let sample =
            samples.into_iter().nth(round % 3).unwrap_or_else(|| scene(&random_scene(random)));
        let mut bytes = sample.into_bytes();
        for _ in 0..random.usize(1..3) {
            let start = random.usize(..=bytes.len());
            let end = (start + random.usize(..6)).min(bytes.len());
            let copied = random.usize(..=bytes.len());
            let piece = match random.u8(..8) {
                0 => vec![random.u8(..)],
                1 => bytes[copied..].iter().copied().take(random.usize(..40)).collect(),
                2 => Vec::new(),
                _ => random.choice(PIECES).unwrap().into(),
            };
            bytes.splice(start..if random.u8(..20) == 0 { bytes.len() } else { end }, piece);
        }
        let mut game = Game::with(&[WALL, TORCH]);
        game.files.insert("levels/a.json", bytes);
        match game.load("levels/a.json") {
            Ok(_) => {
                assert_eq!(game.saved_and_loaded("b.json").world.len(), game.world.len());
                sound += 1;
            }
            Err(problems) => {
                assert!(game.world.is_empty() && problems[0].line.is_some(), "{problems}");
                refused += 1;
            }
        }
    }
    assert!(sound > 200 && refused > 200, "{sound} loaded and {refused} did not");
}
