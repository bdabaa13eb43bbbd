//! Plays Last Lantern with no window, as a player would.

mod bot;
mod controls;
mod fights;
mod memory;
mod pictures;
mod story;

use dotglade::prelude::*;
use last_lantern::braziers::Brazier;
use last_lantern::enemies::Enemy;
use last_lantern::health::Health;
use last_lantern::keeper::Keeper;
use last_lantern::playing::{Level, Playing};

/// At the start of a level, with no title before it.
fn start_in(level: &str) -> Game {
    let app = last_lantern::app().scene(format!("levels/{level}.json").as_str());
    let mut game = app.state(Playing::default).start().unwrap();
    game.step(2);
    game
}

fn keeper(game: &Game) -> Entity {
    game.first_with::<Keeper>().unwrap()
}

fn here(game: &Game) -> Vec3 {
    game.position(keeper(game)).unwrap()
}

fn health(game: &Game, creature: Entity) -> f32 {
    game.world.get::<Health>(creature).unwrap().share()
}

fn level(game: &Game) -> &str {
    game.world.query::<&Level>().next().map_or("", |(_, level)| &level.name)
}

fn lit(game: &Game) -> usize {
    game.world.query::<&Brazier>().filter(|(_, brazier)| brazier.is_lit).count()
}

fn enemies(game: &Game) -> usize {
    game.all_with::<Enemy>().len()
}

fn place_keeper(game: &mut Game, point: Vec3) {
    let instance = game.find("keeper").unwrap();
    game.world.insert(instance, Transform::IDENTITY.with_position(point));
    game.world.insert(keeper(game), Transform::IDENTITY);
}

/// Steps until `is_done`, which must come within so many seconds.
#[track_caller]
fn wait(game: &mut Game, seconds: u32, is_done: impl Fn(&Game) -> bool) {
    for _ in 0..seconds * 60 {
        if is_done(game) {
            return;
        }
        game.step(1);
    }
    panic!("it did not happen in {seconds} s. Problems: {}", game.take_problems());
}

#[track_caller]
fn assert_no_problems(game: &mut Game) {
    let problems = game.take_problems();
    assert!(problems.is_empty(), "{problems}");
}
