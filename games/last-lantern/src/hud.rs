//! Fills in `ui/hud.json`.

use dotglade::prelude::*;

use crate::boss::Boss;
use crate::braziers::Brazier;
use crate::enemies::{Enemy, Phase};
use crate::health::Health;
use crate::keeper::Keeper;

/// Nearer than this, the goal tells why a brazier does not catch.
const BY_A_BRAZIER: f32 = 5.0;

pub fn update(game: &mut Game, me: Entity, keeper: &mut Keeper) -> Option<()> {
    game.find_mut::<Sprite>("health")?.amount = game.world.get::<Health>(me)?.share();
    game.find_mut::<Text>("embers")?.text = match keeper.embers as f32 * keeper.ember_power {
        0.0 => String::new(),
        power => format!("Embers: +{:.0}% might", power * 100.0),
    };
    for skill in &keeper.skills {
        let name = &skill.name;
        game.find_mut::<Sprite>(&format!("{name}-cooldown"))?.amount = skill.wait / skill.cooldown;
        game.find_mut::<Text>(&format!("{name}-key"))?.text = game.input.prompt(name);
    }

    let all = game.world.query::<&Brazier>().count();
    let lit = game.world.query::<&Brazier>().filter(|(_, brazier)| brazier.is_lit).count();
    for index in 0..all {
        let mark = game.find(&format!("mark-{}", index + 1))?;
        game.set_hidden(mark, false);
        game.world.get_mut::<Sprite>(mark)?.frame = (index < lit).into();
    }

    let boss = (game.world.query::<(&Boss, &Enemy, &Health)>())
        .find(|(_, (_, enemy, _))| enemy.phase != Phase::Asleep)
        .map(|(_, (boss, _, health))| (boss.is_shrouded, health.share()));
    game.set_hidden(game.find("boss")?, boss.is_none());
    game.find_mut::<Sprite>("boss-health")?.amount = boss.map_or(0.0, |(_, share)| share);

    let here = game.position(me)?;
    let is_kept_off = game.world.query::<(&Brazier, &WorldTransform)>().any(|(_, (it, place))| {
        !it.is_lit && it.is_guarded && place.position().distance(here) < BY_A_BRAZIER
    });
    let goal = match boss {
        Some((true, _)) => "Light all three to unshroud him",
        Some((false, _)) => "Strike the Snuffer",
        None if is_kept_off => "Drive the dead from the brazier",
        None if lit < all && all == 1 => "Follow the path to the brazier",
        None if lit < all => "Light the braziers",
        None if game.find("exit").is_some() => "Go down through the gate",
        None => "",
    };
    game.find_mut::<Text>("goal")?.text = goal.to_owned();
    Some(())
}
