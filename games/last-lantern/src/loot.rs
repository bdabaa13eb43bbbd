//! What the dead leave behind: oil heals, and embers strengthen the lantern.

use dotglade::prelude::*;

use crate::effects;
use crate::health::{self, Health};
use crate::keeper::{self, Keeper};

/// What an enemy may drop. It drops one thing at most.
#[derive(Component, Clone, Default)]
pub struct Loot {
    /// The chance of oil.
    #[field(min = 0.0, max = 1.0)]
    pub oil: f32,
    /// The chance of an ember.
    #[field(min = 0.0, max = 1.0)]
    pub ember: f32,
}

/// Flies to the keeper, and is used up.
#[derive(Component, Clone, Default)]
pub struct Pickup {
    /// The points that it heals. If it does, it waits until the keeper is hurt.
    pub heals: f32,
    /// The embers that it adds.
    pub embers: u32,
    /// From how far it is drawn to the keeper.
    pub pull: f32,
    /// How fast it flies.
    pub speed: f32,
    /// The seconds that it lies still first, so that it is seen.
    pub wait: f32,
}

/// A number from 0 to 1. The dice are seeded, so that replays hold.
pub(crate) fn roll(game: &mut Game) -> f32 {
    game.world.resource_mut::<fastrand::Rng>().map_or(0.5, fastrand::Rng::f32)
}

pub(crate) fn drop(game: &mut Game, enemy: Entity) -> Option<()> {
    let roll = roll(game);
    let prefab = match game.world.get::<Loot>(enemy)? {
        loot if roll < loot.oil => "prefabs/oil.json",
        loot if roll < loot.oil + loot.ember => "prefabs/ember.json",
        _ => return None,
    };
    effects::show(game, prefab, game.position(enemy)?);
    Some(())
}

pub(crate) fn gather(game: &mut Game, me: Entity, pickup: &mut Pickup) -> Option<()> {
    let (seconds, instance) = (game.time().delta(), game.world.parent(me)?);
    pickup.wait -= seconds;
    let (keeper, there) = keeper::living(game)?;
    let is_wanted = game.world.get::<Health>(keeper)?.lost >= pickup.heals / 2.0;
    let distance = game.position(instance)?.distance(there);
    if pickup.wait > 0.0 || !is_wanted || distance > pickup.pull {
        return None;
    }
    let place = game.world.get_mut::<Transform>(instance)?;
    place.position = place.position.move_towards(there, pickup.speed * seconds);
    if place.position == there {
        game.world.despawn(instance);
        game.sound.post_event(if pickup.heals > 0.0 { "Heal" } else { "Pickup" });
        game.world.get_mut::<Keeper>(keeper)?.embers += pickup.embers;
        health::heal(game, keeper, pickup.heals);
    }
    Some(())
}
