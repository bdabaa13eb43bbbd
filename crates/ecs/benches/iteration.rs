//! Query speed beside hecs: `cargo bench -p dotglade-ecs`.
//!
//! The two take turns and the best round of each counts, so a busy machine slows both alike.

use std::hint::black_box;
use std::time::Instant;

use dotglade_ecs::{Component, Mut, World};
use glam::Vec3;

struct Position(Vec3);
impl Component for Position {}

struct Speed(Vec3);
impl Component for Speed {}

struct Tag<const N: u8>;
impl<const N: u8> Component for Tag<N> {}

const STEP: f32 = 1.0 / 60.0;

/// The same entities in both. `fragmented` scatters four tags at random, and leaves a quarter of
/// the entities with no `Speed` and a tenth despawned.
fn worlds(count: usize, fragmented: bool) -> (World, hecs::World) {
    let (mut ours, mut theirs) = (World::new(), hecs::World::new());
    let mut rng = fastrand::Rng::with_seed(1);
    let parts = || (Position(Vec3::ZERO), Speed(Vec3::ONE));
    let pairs: Vec<_> = (0..count).map(|_| (ours.spawn(parts()), theirs.spawn(parts()))).collect();
    for (a, b) in pairs.into_iter().filter(|_| fragmented) {
        macro_rules! scatter {
            ($($tag:literal)*) => {$(
                if rng.bool() {
                    ours.insert(a, Tag::<$tag>);
                    theirs.insert_one(b, Tag::<$tag>).unwrap();
                }
            )*};
        }
        scatter!(0 1 2 3);
        if rng.u8(..4) == 0 {
            ours.remove::<Speed>(a);
            theirs.remove_one::<Speed>(b).unwrap();
        }
        if rng.u8(..10) == 0 {
            ours.despawn(a);
            theirs.despawn(b).unwrap();
        }
    }
    (ours, theirs)
}

fn write_ours(world: &mut World) {
    // As in a game, where every tick is stamped anew.
    world.checkpoint();
    for (_, (position, speed)) in world.query_mut::<(&mut Position, &Speed)>() {
        position.0 += speed.0 * STEP;
    }
}

fn write_theirs(world: &mut hecs::World) {
    for (position, speed) in world.query_mut::<(&mut Position, &Speed)>() {
        position.0 += speed.0 * STEP;
    }
}

fn read_ours(world: &mut World) {
    let mut sum = 0.0;
    for (_, (position, speed)) in world.query::<(&Position, &Speed)>() {
        sum += position.0.dot(speed.0);
    }
    black_box(sum);
}

fn read_theirs(world: &mut hecs::World) {
    let mut sum = 0.0;
    for (position, speed) in world.query_mut::<(&Position, &Speed)>() {
        sum += position.0.dot(speed.0);
    }
    black_box(sum);
}

fn search_ours(world: &mut World) {
    for (_, (mut position, speed)) in world.query_mut::<(Mut<Position>, &Speed)>() {
        if position.0.y < -speed.0.y {
            position.0.y = 0.0;
        }
    }
}

fn search_theirs(world: &mut hecs::World) {
    for (position, speed) in world.query_mut::<(&mut Position, &Speed)>() {
        if position.0.y < -speed.0.y {
            position.0.y = 0.0;
        }
    }
}

fn milliseconds<W>(system: fn(&mut W), world: &mut W) -> f64 {
    let start = Instant::now();
    black_box(system)(world);
    start.elapsed().as_secs_f64() * 1000.0
}

type Case = (&'static str, fn(&mut World), fn(&mut hecs::World));

fn main() {
    let cases: [Case; 3] = [
        ("write one, read one", write_ours, write_theirs),
        ("read two", read_ours, read_theirs),
        ("look, seldom write", search_ours, search_theirs),
    ];
    println!("{:>9} {:<11} {:<20} {:>9} {:>9} ratio", "entities", "world", "loop", "ms", "hecs ms");
    for (count, rounds) in [(100_000, 400), (1_000_000, 60)] {
        for (layout, fragmented) in [("dense", false), ("fragmented", true)] {
            let (mut ours, mut theirs) = worlds(count, fragmented);
            for (name, our_system, their_system) in cases {
                let (mut a, mut b) = (f64::MAX, f64::MAX);
                for _ in 0..rounds {
                    a = a.min(milliseconds(our_system, &mut ours));
                    b = b.min(milliseconds(their_system, &mut theirs));
                }
                println!("{count:>9} {layout:<11} {name:<20} {a:>9.3} {b:>9.3} {:>5.2}", a / b);
            }
        }
    }
}
