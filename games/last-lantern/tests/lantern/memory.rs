//! Long play must not make the game grow.

use allocation_counter::measure;

use crate::bot::Bot;
use crate::*;

/// Compares the last third of the samples with the third before it. Each counts by its least,
/// since a blast's hundred numbers and sparks come and go.
#[track_caller]
fn assert_no_growth(samples: &[i64], allowance: i64) {
    let mut thirds = samples.rchunks(samples.len() / 3).map(|third| third.iter().min().unwrap());
    let growth = thirds.next().unwrap() - thirds.next().unwrap();
    assert!(growth < allowance, "it grew by {growth}: {samples:?}");
}

#[test]
fn a_frame_in_which_nothing_begins_or_ends_allocates_nothing() {
    let app = last_lantern::app().scene("levels/ossuary.json").state(Playing::default);
    let mut game = app.start().unwrap();
    game.step(1800);
    assert!(game.world.query::<&Health>().count() > 100);
    assert_eq!(measure(|| game.step(120)).count_total, 0);
}

#[test]
fn three_minutes_of_fighting_take_no_more_memory_than_two() {
    let mut game = None;
    let mut held = measure(|| game = last_lantern::melee::app().start().ok()).bytes_current;
    let mut game = game.unwrap();
    let samples = [(); 180].map(|()| {
        held += measure(|| (0..10).for_each(|_| game.advance(0.1))).bytes_current;
        (held, game.world.len() as i64)
    });
    assert!(game.world.query::<&Health>().count() > 100);
    assert_no_problems(&mut game);
    assert_no_growth(&samples.map(|(_, entities)| entities), 20);
    // Lists still grow to fit a fiercer moment now and then, which is why this is not 0.
    assert_no_growth(&samples.map(|(bytes, _)| bytes), samples[0].0 / 50);
}

#[test]
#[ignore = "it takes minutes"]
fn an_hour_of_whole_games_takes_no_more_memory_than_the_first_few() {
    let mut game = last_lantern::app().start().unwrap();
    let (mut bot, mut samples, mut held) = (Bot::default(), Vec::new(), 0);
    while bot.ticks < 60 * 3600 {
        let one_game = measure(|| {
            bot.play(&mut game, 20, |game| game.find("onward").is_some());
            // With no save the title offers a new game.
            game.saves.delete(&game.saves.latest().unwrap()).unwrap();
            bot.play(&mut game, 1, |game| game.is_in::<TitleMenu>());
        });
        held += one_game.bytes_current;
        samples.push(held);
        println!("{} s, {} deaths: {held} bytes", bot.ticks / 60, bot.deaths);
    }
    assert_no_growth(&samples, 64 << 10);
}
