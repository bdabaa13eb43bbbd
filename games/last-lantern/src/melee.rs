//! The busiest moment of the game, made to last, so that it can be measured.

use dotglade::prelude::*;

use crate::enemies::{Enemy, Phase};
use crate::health::Health;
use crate::playing::Playing;

/// Starts in the middle of the ossuary, with all its enemies awake. The keeper fights by itself,
/// nobody dies, and the player's checkpoint is left alone.
pub fn app() -> App {
    (crate::app().scene("levels/ossuary.json").state(Playing::default))
        .storage(dotglade::storage::Storage::memory())
        .on_start(|game| {
            game.find("keeper").map(|it| game.world.insert(it, Transform::at(1.0, 0.0, -3.0)));
            game.for_each(|_, _, enemy: &mut Enemy| enemy.phase = Phase::Chasing);
        })
        .on_tick(|game| {
            game.world
                .query_mut::<&mut Health>()
                .for_each(|(_, it)| (it.most, it.lost) = (100.0, 0.0));
            game.input.tap(if game.time().tick().is_multiple_of(60) { "blast" } else { "strike" });
        })
}
