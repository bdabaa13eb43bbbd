//! Every attack hurts a keeper who stands still, and can be walked out of.

use last_lantern::boss::Boss;
use last_lantern::enemies::Phase;

use crate::bot::steer;
use crate::*;

/// A person takes about this many ticks to answer what they see.
const REACTION: u32 = 18;

/// The share of its health that one attack takes from a keeper who does or does not step aside.
fn loss(kind: &str, attack: usize, steps_aside: bool) -> f32 {
    let mut game = start_in("vault");
    game.world.despawn(game.find("snuffer").unwrap());
    place_keeper(&mut game, Vec3::new(1.0, 0.0, 1.0));
    game.spawn_prefab(format!("prefabs/{kind}.json").as_str(), Transform::at(-3.0, 0.0, -3.0));
    let foe = game.first_with::<Enemy>().unwrap();
    game.world.remove::<Boss>(foe);
    let attacks = &mut game.world.get_mut::<Enemy>(foe).unwrap().attacks;
    *attacks = vec![attacks[attack].clone()];
    attacks[0].rest = 10.0;

    wait(&mut game, 5, |game| game.world.get::<Enemy>(foe).unwrap().phase == Phase::WindingUp);
    game.step(REACTION);
    if steps_aside {
        steer(&mut game, Vec3::new(1.0, 0.0, -1.0));
        // The gap in a wheel of bolts is only a step away.
        game.step(if (kind, attack) == ("snuffer", 1) { 24 } else { 45 });
        steer(&mut game, Vec3::ZERO);
    }
    game.step(150);
    assert_no_problems(&mut game);
    1.0 - health(&game, keeper(&game))
}

#[test]
fn every_attack_lands_on_who_stands_and_misses_who_steps_aside() {
    for (kind, attack) in
        [("husk", 0), ("hexer", 0), ("brute", 0), ("snuffer", 0), ("snuffer", 1), ("snuffer", 3)]
    {
        assert!(loss(kind, attack, false) > 0.05, "{kind}'s attack {attack} missed");
        assert_eq!(loss(kind, attack, true), 0.0, "{kind}'s attack {attack} hit");
    }
}

#[test]
fn the_snuffer_takes_no_harm_until_every_brazier_burns() {
    let mut game = start_in("vault");
    let snuffer = game.find("snuffer/body").unwrap();
    let strike = |game: &mut Game| {
        place_keeper(game, game.position(snuffer).unwrap() + Vec3::X * 1.5);
        game.input.tap("strike");
        game.step(30);
        health(game, snuffer)
    };
    for id in ["brazier-1", "brazier-2", "brazier-3"] {
        assert_eq!(strike(&mut game), 1.0);
        let (before, brazier) = (lit(&game), game.position(game.find(id).unwrap()).unwrap());
        place_keeper(&mut game, brazier + Vec3::X * 1.5);
        wait(&mut game, 3, |game| lit(game) > before);
        game.step(40);
    }
    assert!(strike(&mut game) < 1.0);
}
