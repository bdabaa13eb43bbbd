//! The Snuffer cannot be harmed while a brazier is out, and puts them out as he weakens.

use dotglade::prelude::*;

use crate::braziers::{self, Brazier};
use crate::dialogue::{self, Line};
use crate::enemies::{self, Enemy, Phase};
use crate::health::{self, Health};
use crate::{effects, keeper};

/// The last enemy.
#[derive(Component, Clone, Default)]
pub struct Boss {
    /// The darknesses that are still to come.
    pub darknesses: Vec<Darkness>,
    /// For how many seconds he reels when the last brazier is lit.
    pub reel: f32,
    /// What is said when he falls.
    pub last_words: Vec<Line>,
    /// Whether the dark shields him.
    #[field(skip)]
    pub is_shrouded: bool,
}

/// A turn in the fight, at which every brazier goes out.
#[derive(Field, Clone, Default)]
pub struct Darkness {
    /// The share of his health at which it comes.
    pub at: f32,
    /// Whom he calls, around the level's origin.
    #[field(asset = "scene")]
    pub guards: Option<AssetPath>,
    /// What is said.
    pub lines: Vec<Line>,
}

pub(crate) fn reign(game: &mut Game, me: Entity, boss: &mut Boss) -> Option<()> {
    let share = game.world.get::<Health>(me)?.share();
    if share == 0.0 {
        return fall(game, boss);
    }
    let is_awake = game.world.get::<Enemy>(me)?.phase != Phase::Asleep;
    if is_awake && boss.darknesses.first().is_some_and(|next| share <= next.at) {
        let darkness = boss.darknesses.remove(0);
        game.for_each(braziers::put_out);
        darkness.guards.and_then(|guards| game.spawn_prefab(guards, Transform::IDENTITY));
        enemies::stagger(game, me, "roar", boss.reel);
        dialogue::say(game, darkness.lines);
        effects::show(game, "prefabs/effects/darkness.json", game.position(me)?);
        effects::shake(game, 6.0);
        game.sound.post_event("BossMusic");
    }

    let is_dark = game.world.query::<&Brazier>().any(|(_, brazier)| !brazier.is_lit);
    if boss.is_shrouded != is_dark {
        boss.is_shrouded = is_dark;
        game.world.get_mut::<Health>(me)?.shielded = if is_dark { f32::INFINITY } else { 0.0 };
        game.world.get_mut::<Material>(me)?.set_param("shroud", f32::from(is_dark));
        if !is_dark {
            effects::flash(game, me);
            enemies::stagger(game, me, "reel", boss.reel);
        }
    }
    Some(())
}

fn fall(game: &mut Game, boss: &mut Boss) -> Option<()> {
    if !boss.last_words.is_empty() {
        dialogue::say(game, std::mem::take(&mut boss.last_words));
        game.all_with::<Enemy>().into_iter().for_each(|guard| _ = health::die(game, guard));
        game.sound.post_event("Victory");
        game.hit_stop(0.4);
        effects::shake(game, 8.0);
        // A bolt that is still in the air must not spoil the end.
        game.world.get_mut::<Health>(keeper::living(game)?.0)?.shielded = f32::INFINITY;
    }
    Some(())
}
