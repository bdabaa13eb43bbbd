//! Any play, saved and loaded, gives the same world to the bit.

use dotglade_assets::Color;
use dotglade_ecs::Entity;
use dotglade_storage::{NoData, Saved, Storage};
use fastrand::Rng;
use glam::{Quat, Vec3};

use crate::game::*;

fn sundry(rng: &mut Rng) -> Sundry {
    let narrow = |rng: &mut Rng| {
        Some(f32::from_bits(rng.u32(..))).filter(|at| at.is_finite() && rng.bool()).unwrap_or(-0.0)
    };
    let text = |rng: &mut Rng| -> String {
        let letter = |rng: &mut Rng| if rng.bool() { rng.char(..) } else { rng.char(..'~') };
        (0..rng.usize(..6)).map(|_| letter(rng)).collect()
    };
    Sundry {
        narrow: narrow(rng),
        wide: Some(f64::from_bits(rng.u64(..))).filter(|at| at.is_finite()).unwrap_or(0.1),
        whole: rng.u64(..),
        text: text(rng),
        place: Vec3::new(narrow(rng), narrow(rng), narrow(rng)),
        turn: Quat::from_xyzw(rng.f32(), -rng.f32(), rng.f32(), 0.5),
        color: rng.bool().then(|| Color::rgba(rng.f32(), rng.f32(), rng.f32(), rng.f32())),
        flags: (0..rng.usize(..3)).map(|_| (text(rng), vec![rng.bool(); rng.usize(..3)])).collect(),
    }
}

/// The tree under `root`, with entities named by their places in it. `Debug` shows every bit.
fn describe(game: &Game) -> Vec<String> {
    let (world, root) = (&game.world, game.at("root"));
    let all: Vec<_> = std::iter::once(root).chain(world.descendants(root)).collect();
    let place = |entity: Option<Entity>| all.iter().position(|at| Some(*at) == entity);
    let line = |&entity: &Entity| {
        let known = world.get::<Knows>(entity).map(|knows| &knows.others);
        let known: Vec<_> = known.into_iter().flatten().map(|at| place(Some(*at))).collect();
        let inner = ["a", "b", "b/a"].map(|id| place(game.scenes.find_in(world, entity, id)));
        let own = (world.get::<Sundry>(entity), world.get::<Health>(entity));
        format!("{:?} {known:?} {inner:?} {own:?}", place(world.parent(entity)))
    };
    let found = ["x", "y", "y/b/a"].map(|id| place(game.find(id)));
    all.iter().map(line).chain([format!("{found:?} {}", world.len())]).collect()
}

fn play(game: &mut Game, rng: &mut Rng) {
    let root = game.at("root");
    let all: Vec<_> = game.world.entities().collect();
    let [one, other] = [(); 2].map(|()| all[rng.usize(..all.len())]);
    match rng.u8(..9) {
        0 if one != root => _ = game.world.despawn(one),
        1 | 2 => {
            let new =
                if rng.bool() { game.instantiate("outer.json") } else { game.world.spawn(()) };
            game.world.set_parent(new, Some(one)).unwrap();
        }
        3 | 4 if one != root => {
            game.world.set_parent(one, Some(root)).unwrap();
            _ = game.world.set_parent(one, Some(other));
        }
        5 => _ = game.world.remove::<Health>(one),
        6 => _ = game.world.insert(one, Knows { others: vec![other, one] }),
        7 => game.find("y/b/a").into_iter().for_each(|inner| _ = game.world.insert(inner, Saved)),
        _ => _ = game.world.insert(one, sundry(rng)),
    }
}

#[test]
fn any_play_comes_back_the_same() {
    for seed in 0..200 {
        let (mut game, mut rng) = (Game::new(Storage::memory()), Rng::with_seed(seed));
        game.file("inner.json", r#"{"id": "a", "Health": {"points": 1}}, {"children": [{}, {}]}"#);
        game.file(
            "outer.json",
            r#"{"id": "a", "Knows": {"others": ["b/a"]}}, {"prefab": "inner.json"},
            {"id": "b", "prefab": "inner.json", "overrides": {"a": {"Health": null}}, "children": [{}]}"#,
        );
        game.file(
            "level.json",
            r#"{"id": "root", "Saved": {}, "children": [{"id": "x", "Health": {}}, {}, {},
            {"id": "y", "prefab": "outer.json", "overrides": {"a": {"Health": {"points": 3}}}}]}"#,
        );
        game.add_scene("level.json");
        for _ in 0..3 {
            (0..rng.usize(..25)).for_each(|_| play(&mut game, &mut rng));
            let before = describe(&game);
            game.save("a", &NoData).unwrap();
            if rng.bool() {
                game = game.restarted();
            } else {
                (0..5).for_each(|_| play(&mut game, &mut rng));
            }
            assert_eq!(game.load::<NoData>("a").unwrap().notes.to_string(), "", "seed {seed}");
            assert_eq!(describe(&game), before, "seed {seed}");
        }
    }
}
