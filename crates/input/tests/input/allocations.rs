use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use dotglade_ecs::World;
use dotglade_input::move_players;
use dotglade_sim::{Camera, Player, Stepper};

use crate::*;

thread_local!(static ALLOCATIONS: Cell<u32> = const { Cell::new(0) });

struct Counting;

// SAFETY: it passes every call on to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller's promises are the same.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller's promises are the same.
        unsafe { System.dealloc(block, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn steady_play_allocates_nothing() {
    let (mut world, mut input) = (World::new(), Input::default());
    world.spawn(Camera::default());
    world.spawn(Player::default());
    let mut stepper = Stepper::with_tick_rate(60);
    stepper.begin_frame(&mut world, 1.0);
    stepper.begin_tick(&mut world);
    let mut play = || {
        let before = ALLOCATIONS.get();
        input.set_contexts(&["play"]);
        let [x, y] = stick(0, 0.3, 0.9);
        tick(&mut input, &[down(Key::KeyF), up(Key::KeyF), x, y, InputEvent::Wheel(glam::Vec2::Y)]);
        assert!(input.pressed("interact") && input.pressed("Zoom") && !input.held("unknown"));
        move_players(&mut world, &input);
        input.begin_drawing(TICK);
        ALLOCATIONS.get() - before
    };
    assert!(play() > 0);
    play();
    assert_eq!((0..100).map(|_| play()).sum::<u32>(), 0);
}
