//! Harm, healing and death, for the keeper and its enemies alike.

use dotglade::collision::{Agent, Character};
use dotglade::prelude::*;

use crate::controls::Controls;
use crate::effects::{self, Fleeting};
use crate::enemies::{self, Enemy};
use crate::loot;

const SHOVE_SECONDS: f32 = 0.15;
const CORPSE_SECONDS: f32 = 3.0;

/// What a creature can take.
#[derive(Component, Clone, Default)]
pub struct Health {
    /// Its points when it is whole.
    #[field(min = 1.0)]
    pub most: f32,
    /// The points that it has lost.
    pub lost: f32,
    /// The share of a blow's push that it withstands.
    #[field(min = 0.0, max = 1.0)]
    pub steadiness: f32,
    /// For how many seconds a blow shields it from the next.
    pub grace: f32,
    /// For how many more seconds nothing harms it.
    #[field(skip)]
    pub shielded: f32,
}

impl Health {
    /// What is left, from 0 to 1.
    pub fn share(&self) -> f32 {
        (1.0 - self.lost / self.most).max(0.0)
    }
}

pub(crate) fn is_alive(game: &Game, entity: Entity) -> bool {
    game.world.get::<Health>(entity).is_some_and(|health| health.share() > 0.0)
}

pub(crate) fn recover(game: &mut Game, _: Entity, health: &mut Health) {
    health.shielded = (health.shielded - game.time().delta()).max(0.0);
}

pub(crate) fn heal(game: &mut Game, entity: Entity, points: f32) -> Option<()> {
    let health = game.world.get_mut::<Health>(entity)?;
    let gained = points.min(health.lost);
    health.lost -= gained;
    (gained >= 1.0).then(|| effects::float(game, entity, format!("+{gained:.0}"), effects::LEAF))?
}

/// Deals a blow, which throws its victim by `push`. Gives `None` if a shield took it.
pub(crate) fn harm(game: &mut Game, victim: Entity, damage: f32, push: Vec3) -> Option<()> {
    let is_enemy = game.world.get::<Enemy>(victim).is_some();
    let (health, agent) = game.world.query_one_mut::<(&mut Health, &mut Agent)>(victim)?;
    if health.shielded > 0.0 {
        if is_enemy {
            effects::float(game, victim, "Shrouded".into(), effects::ORCHID);
        }
        return None;
    }
    (health.lost, health.shielded) = (health.lost + damage, health.grace);
    if health.steadiness < 1.0 {
        agent.shove(push * (1.0 - health.steadiness) / SHOVE_SECONDS, SHOVE_SECONDS);
    }
    let is_fatal = health.share() == 0.0;

    let here = game.position(victim)?;
    let color = if is_enemy { effects::WHITE } else { effects::EMBER };
    effects::float(game, victim, format!("{damage:.0}"), color);
    effects::flash(game, victim);
    effects::show(game, "prefabs/effects/hit.json", here);
    effects::shake(game, if is_enemy { 1.5 } else { 4.0 });
    game.hit_stop(if is_enemy && !is_fatal { 0.035 } else { 0.07 });
    game.sound.post_event_at_point(if is_enemy { "Hit" } else { "Hurt" }, here);

    if is_enemy {
        enemies::flinch(game, victim);
    } else if crate::keeper::is_free(game, victim) {
        game.world.get_mut::<Animator>(victim)?.restart("hurt", 0.0);
    }
    if is_fatal { die(game, victim) } else { Some(()) }
}

pub(crate) fn die(game: &mut Game, victim: Entity) -> Option<()> {
    game.world.get_mut::<Animator>(victim)?.restart("die", 0.0);
    let health = game.world.get_mut::<Health>(victim)?;
    health.lost = health.most;
    game.world.remove::<Agent>(victim);
    if game.world.remove::<Controls>(victim).is_some() {
        game.world.get_mut::<Character>(victim)?.velocity = Vec3::ZERO;
        return Some(());
    }
    game.world.remove::<Enemy>(victim)?.break_off(&mut game.world);
    game.world.insert(victim, Fleeting { seconds: CORPSE_SECONDS });
    let sink = TweenStep::new("Transform.scale.y", 0.01, 0.5).with_delay(CORPSE_SECONDS - 0.5);
    Tween::new(sink).start(&mut game.world, victim, "crumble");
    effects::show(game, "prefabs/effects/soul.json", game.position(victim)?);
    loot::drop(game, victim)
}
