//! The cost of one tick's velocity and propagation: `cargo bench -p dotglade-sim`.

use std::time::Instant;

use dotglade_ecs::World;
use dotglade_sim::{Stepper, Transform, Velocity};
use glam::Vec3;

const SPIN: Velocity = Velocity { linear: Vec3::ZERO, angular: Vec3::new(40.0, 40.0, 0.0) };

/// `count` transforms in trees of `size`, three children to a parent. Every `period`th tree has a
/// spinning root, which moves all of it.
fn forest(count: usize, size: usize, period: usize) -> World {
    let mut world = World::new();
    for tree in 0..count / size {
        let nodes: Vec<_> = (0..size).map(|_| world.spawn(Transform::at(1.0, 2.0, 3.0))).collect();
        for child in 1..size {
            world.set_parent(nodes[child], Some(nodes[(child - 1) / 3])).unwrap();
        }
        if tree % period == period - 1 {
            world.insert(nodes[0], SPIN);
        }
    }
    world
}

/// The best of many frames of one tick each, which end `lead` seconds before their tick does.
fn milliseconds(mut world: World, lead: f64) -> f64 {
    let mut stepper = Stepper::default();
    let mut frame = |seconds| {
        let start = Instant::now();
        assert_eq!(stepper.begin_frame(&mut world, seconds), 1);
        stepper.begin_tick(&mut world);
        stepper.apply_velocity(&mut world);
        stepper.end_tick(&mut world);
        stepper.begin_drawing(&mut world);
        stepper.end_frame(&mut world);
        start.elapsed().as_secs_f64() * 1000.0
    };
    frame(1.0 / 60.0 - lead);
    (0..300).map(|_| frame(1.0 / 60.0)).fold(f64::MAX, f64::min)
}

fn main() {
    println!("{:<36} {:>12} {:>14}", "ms a frame", "on the tick", "between ticks");
    for (name, count, size, period) in [
        ("100,000 spinning roots", 100_000, 1, 1),
        ("100,000 in trees of 100, all moving", 100_000, 100, 1),
        ("100,000 in trees of 100, 1% moving", 100_000, 100, 100),
        ("1,000,000 roots, one moving", 1_000_000, 1, 1_000_000),
        ("1,000,000 roots, all still", 1_000_000, 1, usize::MAX),
    ] {
        let [on, between] =
            [0.0, 0.005].map(|lead| milliseconds(forest(count, size, period), lead));
        println!("{name:<36} {on:>12.4} {between:>14.4}");
    }
}
