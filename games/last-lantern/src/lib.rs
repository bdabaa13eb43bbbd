//! Last Lantern: a keeper goes down into a crypt and relights its braziers.
//!
//! The code holds the rules. Every number that tunes them is a field of a component in `assets`.

pub mod boss;
pub mod braziers;
pub mod controls;
mod dialogue;
mod effects;
pub mod enemies;
pub mod hazards;
pub mod health;
mod hud;
pub mod keeper;
pub mod loot;
pub mod melee;
pub mod playing;
mod screens;

use dotglade::prelude::*;

/// The whole game, from its title screen.
pub fn app() -> App {
    App::new()
        .title("Last Lantern")
        .register::<boss::Boss>()
        .register::<braziers::Brazier>()
        .register::<braziers::Gate>()
        .register::<controls::Controls>()
        .register::<dialogue::Speech>()
        .register::<effects::Fleeting>()
        .register::<enemies::Enemy>()
        .register::<hazards::Hazard>()
        .register::<health::Health>()
        .register::<keeper::Keeper>()
        .register::<loot::Loot>()
        .register::<loot::Pickup>()
        .register::<playing::Level>()
        .scene(screens::TITLE_SCENE)
        .state(screens::title)
        .on_start(|game| game.world.insert_resource(fastrand::Rng::with_seed(1)))
        .on_tick(rules)
}

fn rules(game: &mut Game) {
    game.for_each(controls::obey);
    game.for_each(keeper::act);
    game.for_each(enemies::think);
    game.for_each(boss::reign);
    game.for_each(hazards::threaten);
    game.for_each(health::recover);
    game.for_each(loot::gather);
    game.for_each(braziers::kindle);
    game.for_each(braziers::open_gate);
    game.for_each(dialogue::listen);
    game.for_each(dialogue::read_out);
    game.for_each(effects::expire);
}
