//! The cost of a crowd's clocks and poses:
//! `cargo bench -p dotglade-sim --bench animation -- MODEL CLIP`.

use std::time::Instant;

use dotglade_assets::{Assets, FolderSource};
use dotglade_ecs::World;
use dotglade_sim::{Animations, Animator, Model, Stepper, Transform};

const CROWD: usize = 1000;

/// A frame's mean over the quickest of several seconds, and the poses sampled in it.
fn measure(model: &str, animator: &Animator) -> (f64, u32) {
    let mut assets = Assets::new(FolderSource::loose("."));
    let (mut world, mut stepper, mut animations): (World, Stepper, Animations) = Default::default();
    for index in 0..CROWD {
        let animator = animator.clone().with_time(index as f32 * 0.013 % 1.0);
        world.spawn((Transform::IDENTITY, Model::new(model), animator));
    }
    let second = |_| {
        let (start, mut sampled) = (Instant::now(), 0);
        for _ in 0..60 {
            stepper.begin_frame(&mut world, 1.0 / 60.0);
            stepper.begin_tick(&mut world);
            animations.tick(&mut world, &mut assets);
            stepper.end_tick(&mut world);
            stepper.begin_drawing(&mut world);
            stepper.end_frame(&mut world);
            sampled += animations.pose(&mut world, &mut assets);
        }
        (start.elapsed().as_secs_f64() * 1000.0 / 60.0, sampled / 60)
    };
    let best = (0..30).map(second).min_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
    assets.take_problems().into_result().unwrap();
    assert_eq!(animations.take_complaints(), []);
    best
}

fn main() {
    let arguments: Vec<_> = std::env::args().skip(1).filter(|it| it != "--bench").collect();
    let [model, clip] = &arguments[..] else {
        return println!("skipped: give a model's absolute path and a clip's name");
    };
    let playing = Animator::new(clip.as_str());
    for (name, animator) in [
        ("every frame", playing.clone().with_poses_per_second(0.0)),
        ("on twos", playing.clone()),
        ("held", playing.with_speed(0.0)),
    ] {
        let (milliseconds, sampled) = measure(model, &animator);
        println!(
            "{CROWD} models, {name:<12} {milliseconds:>7.3} ms and {sampled:>4} poses a frame"
        );
    }
}
