//! Long play must not make the game grow.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use crate::bot::Bot;
use crate::*;

thread_local! {
    /// A game has one thread, and so has each test.
    static BYTES: Cell<isize> = const { Cell::new(0) };
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: every call is handed on to the system's allocator as it is.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        BYTES.set(BYTES.get() + layout.size() as isize);
        // SAFETY: the caller's promises are the same.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        BYTES.set(BYTES.get() - layout.size() as isize);
        // SAFETY: the caller's promises are the same.
        unsafe { System.dealloc(pointer, layout) }
    }
}

/// Compares the last third of the samples with the third before it. Each counts by its least,
/// since a blast's hundred numbers and sparks come and go.
#[track_caller]
fn assert_no_growth(samples: &[isize], allowance: isize) {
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
    let before = ALLOCATIONS.get();
    game.step(120);
    assert_eq!(ALLOCATIONS.get() - before, 0);
}

#[test]
fn three_minutes_of_fighting_take_no_more_memory_than_two() {
    let mut game = last_lantern::melee::app().start().unwrap();
    let samples = [(); 180].map(|()| {
        (0..10).for_each(|_| game.advance(0.1));
        (BYTES.get(), game.world.len() as isize)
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
    let (mut bot, mut samples) = (Bot::default(), Vec::with_capacity(64));
    while bot.ticks < 60 * 3600 {
        bot.play(&mut game, 20, |game| game.find("onward").is_some());
        // With no save the title offers a new game.
        game.saves.delete(&game.saves.latest().unwrap()).unwrap();
        bot.play(&mut game, 1, |game| game.is_in::<TitleMenu>());
        samples.push(BYTES.get());
        println!("{} s, {} deaths: {} bytes", bot.ticks / 60, bot.deaths, BYTES.get());
    }
    assert_no_growth(&samples, 64 << 10);
}
