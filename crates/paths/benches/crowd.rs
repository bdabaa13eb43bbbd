//! The cost of a tick of agents who chase one target: `cargo bench -p dotglade-paths`.

#[allow(dead_code)]
#[path = "../tests/paths/rig.rs"]
mod rig;

use std::time::Instant;

use dotglade_paths::Agent;
use dotglade_sim::Transform;
use glam::vec3;
use rig::{Rig, at};

/// The milliseconds of each tick in half a minute's hunt through nine rooms with pillars.
fn hunt(chasers: usize, has_moving_gate: bool) -> Vec<f64> {
    let mut rig = Rig::with_rooms();
    let target = rig.spawn(at(-18.0, -18.0), Agent::default().with_speed(5.0));
    let gate = rig.block(Transform::at(8.0, -2.0, 0.0), vec3(0.3, 3.0, 3.0));
    rig.spawn_chasers(chasers, target);
    let tick = |tick: u32| {
        rig.patrol(target);
        if has_moving_gate {
            rig.place(gate).y = 1.5 - (tick % 180).abs_diff(90) as f32 * 0.04;
        }
        let start = Instant::now();
        rig.tick_paths();
        start.elapsed().as_secs_f64() * 1000.0
    };
    (0..1800).map(tick).collect()
}

fn main() {
    println!("{:<32} {:>8} {:>8} {:>8} {:>8}", "ms a tick", "median", "mean", "99%", "first");
    for (name, chasers, has_moving_gate) in [
        ("100 agents", 100, false),
        ("300 agents", 300, false),
        ("300 agents and a moving gate", 300, true),
        ("1,000 agents", 1000, false),
    ] {
        // Runs are the same to the bit, so each tick's best of three is free of the machine's noise.
        let best =
            |one: Vec<f64>, other| one.into_iter().zip(other).map(|(a, b)| a.min(b)).collect();
        let mut ticks = (0..3).map(|_| hunt(chasers, has_moving_gate)).reduce(best).unwrap();
        let (first, mean) = (ticks[0], ticks.iter().sum::<f64>() / ticks.len() as f64);
        ticks.sort_by(f64::total_cmp);
        let [median, slow] = [50, 99].map(|percent| ticks[ticks.len() * percent / 100]);
        println!("{name:<32} {median:>8.3} {mean:>8.3} {slow:>8.3} {first:>8.3}");
    }
}
