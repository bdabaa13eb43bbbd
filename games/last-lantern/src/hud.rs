//! Fills in `ui/hud.json`.

use std::fmt::{Display, Write};

use dotglade::prelude::*;

use crate::boss::Boss;
use crate::braziers::Brazier;
use crate::enemies::{Enemy, Phase};
use crate::health::Health;
use crate::keeper::Keeper;

/// Nearer than this, the goal tells why a brazier does not catch.
const BY_A_BRAZIER: f32 = 5.0;
/// Each skill's action, and the ids of its dial and of its key.
const SKILLS: [[&str; 3]; 3] = [
    ["strike", "strike-cooldown", "strike-key"],
    ["dash", "dash-cooldown", "dash-key"],
    ["blast", "blast-cooldown", "blast-key"],
];
const MARKS: [&str; 4] = ["mark-1", "mark-2", "mark-3", "mark-4"];

/// Names the controls of the device in use.
pub fn show_keys(game: &mut Game) {
    for [action, _, key] in SKILLS {
        say(game, key, game.input.prompt(action));
    }
}

/// Writes into the room that the text has, so that a tick allocates nothing.
fn say(game: &mut Game, id: &str, words: impl Display) -> Option<()> {
    let text = &mut game.find_mut::<Text>(id)?.text;
    text.clear();
    write!(text, "{words}").ok()
}

pub fn update(game: &mut Game, me: Entity, keeper: &mut Keeper) -> Option<()> {
    game.find_mut::<Sprite>("health")?.amount = game.world.get::<Health>(me)?.share();
    match keeper.embers as f32 * keeper.ember_power {
        0.0 => say(game, "embers", ""),
        power => say(game, "embers", format_args!("Embers: +{:.0}% might", power * 100.0)),
    };
    for [action, dial, _] in SKILLS {
        let skill = keeper.skill(action)?;
        game.find_mut::<Sprite>(dial)?.amount = skill.wait / skill.cooldown;
    }

    let all = game.world.query::<&Brazier>().count();
    let lit = game.world.query::<&Brazier>().filter(|(_, brazier)| brazier.is_lit).count();
    for (index, id) in MARKS.into_iter().enumerate().take(all) {
        let mark = game.find(id)?;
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
    say(game, "goal", goal)
}
