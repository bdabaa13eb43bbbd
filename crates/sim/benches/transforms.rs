//! The cost of propagating one tick's moves: `cargo bench -p dotglade-sim --bench transforms`.
//!
//! The trees and their moves are those of `bench/bevy/src/hierarchy.rs`.

use std::time::Instant;

use dotglade_ecs::World;
use dotglade_sim::{Stepper, Transform, Velocity};
use glam::Vec3;

const SPIN: Velocity = Velocity { linear: Vec3::ZERO, angular: Vec3::new(0.0, 57.3, 0.0) };

/// Takes the number of a tree, and that of a transform in it.
type Spins = fn(usize, usize) -> bool;

/// `count` transforms in trees of `size`, three children to a parent.
fn forest(count: usize, size: usize, spins: Spins) -> World {
    let mut world = World::new();
    for tree in 0..count / size {
        let mut nodes = vec![world.spawn(Transform::at(tree as f32, 0.5, 0.0))];
        for child in 1..size {
            nodes.push(world.spawn(Transform::at(1.0, 0.5, 0.0)));
            world.set_parent(nodes[child], Some(nodes[(child - 1) / 3])).unwrap();
        }
        for node in (0..size).filter(|&node| spins(tree, node)) {
            world.insert(nodes[node], SPIN);
        }
    }
    world
}

/// The median of many frames of one tick each, which end `lead` seconds before their tick does.
/// Making the moves is left out.
fn milliseconds(mut world: World, lead: f64) -> f64 {
    let mut stepper = Stepper::default();
    let mut frame = |seconds| {
        let start = Instant::now();
        assert_eq!(stepper.begin_frame(&mut world, seconds), 1);
        stepper.begin_tick(&mut world);
        let before_moves = start.elapsed();
        stepper.apply_velocity(&mut world);
        let start = Instant::now();
        stepper.end_tick(&mut world);
        stepper.begin_drawing(&mut world);
        stepper.end_frame(&mut world);
        (before_moves + start.elapsed()).as_secs_f64() * 1000.0
    };
    frame(1.0 / 60.0 - lead);
    let mut times: Vec<_> = (0..300).map(|_| frame(1.0 / 60.0)).collect();
    *times.select_nth_unstable_by(150, f64::total_cmp).1
}

fn main() {
    println!("{:<36} {:>12} {:>14}", "ms a frame", "on the tick", "between ticks");
    let cases: [(_, _, _, Spins); 6] = [
        ("100,000 in trees of 100, all moving", 100_000, 100, |_, _| true),
        ("100,000 in trees of 100, 1% moving", 100_000, 100, |tree, node| node == tree % 100),
        ("100,000 in trees of 100, roots moving", 100_000, 100, |_, node| node == 0),
        ("100,000 spinning roots", 100_000, 1, |_, _| true),
        ("1,000,000 roots, one moving", 1_000_000, 1, |tree, _| tree == 999_999),
        ("1,000,000 roots, all still", 1_000_000, 1, |_, _| false),
    ];
    for (name, count, size, spins) in cases {
        let [on, between] = [0.0, 0.005].map(|lead| milliseconds(forest(count, size, spins), lead));
        println!("{name:<36} {on:>12.4} {between:>14.4}");
    }
}
