//! Propagation alone, in 1,000 trees of 100 transforms: `peer hierarchy move=all`, or `move=scatter`
//! for one transform in each tree. `ct=2` gives it two compute threads, and `staticopt=0` turns
//! off the tracking of still trees, which is quicker when everything moves.

use std::time::Instant;

use bevy::prelude::*;

use crate::clocks::{median, milliseconds_since};
use crate::scenes::{Spin, spin};
use crate::{argument, number, task_pools};

pub fn measure() {
    let mut app = App::new();
    app.add_plugins((task_pools(), TransformPlugin)).add_systems(Update, spin);
    if number("staticopt", 1) == 0 {
        app.insert_resource(StaticTransformOptimizations::Disabled);
    }
    let all_move = argument("move").is_some_and(|which| which == "all");
    (0..1000).for_each(|tree| plant(app.world_mut(), tree, all_move));
    app.finish();
    app.cleanup();
    (0..20).for_each(|_| app.update());

    let world = app.world_mut();
    let times = (0..500).map(|_| {
        world.run_schedule(Update);
        let start = Instant::now();
        world.run_schedule(PostUpdate);
        let time = milliseconds_since(start);
        world.clear_trackers();
        time
    });
    println!("RESULT propagate={:.3}", median(times.collect()));
}

fn plant(world: &mut World, tree: usize, all_move: bool) {
    let mut nodes = Vec::new();
    for node in 0..100 {
        let x = if node == 0 { tree as f32 } else { 1.0 };
        let mut entity = world.spawn(Transform::from_xyz(x, 0.5, 0.0));
        if node > 0 {
            entity.insert(ChildOf(nodes[(node - 1) / 3]));
        }
        if all_move || node == tree % 100 {
            entity.insert(Spin);
        }
        nodes.push(entity.id());
    }
}
