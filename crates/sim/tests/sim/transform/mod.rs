//! Transforms, velocity, the tick and interpolation.

mod forests;
mod interpolation;
mod propagation;
mod ticks;

use dotglade_ecs::{Entity, World};
use dotglade_sim::{Motion, Stepper, Transform, Velocity, WorldTransform};
use fastrand::Rng;
use glam::{Affine3A, Quat, Vec3};

const TICK: f64 = 1.0 / 60.0;

#[derive(Default)]
struct Game {
    world: World,
    stepper: Stepper,
}

impl Game {
    /// Runs a frame, with `system` in each of its ticks, and returns how many those were.
    fn frame_with(&mut self, seconds: f64, mut system: impl FnMut(&mut World)) -> u32 {
        let Self { world, stepper } = self;
        let ticks = stepper.begin_frame(world, seconds);
        for _ in 0..ticks {
            stepper.begin_tick(world);
            system(world);
            stepper.apply_velocity(world);
            stepper.end_tick(world);
        }
        stepper.begin_drawing(world);
        stepper.end_frame(world);
        ticks
    }

    fn frame(&mut self, seconds: f64) -> u32 {
        self.frame_with(seconds, |_| {})
    }

    fn spawn_child(&mut self, parent: Entity, transform: Transform) -> Entity {
        let child = self.world.spawn(transform);
        self.world.set_parent(child, Some(parent)).unwrap();
        child
    }

    fn local(&mut self, entity: Entity) -> &mut Transform {
        self.world.get_mut(entity).unwrap()
    }

    fn current(&self, entity: Entity) -> Affine3A {
        self.world.get::<WorldTransform>(entity).unwrap().affine()
    }

    fn motion(&self) -> &Motion {
        self.world.resource().unwrap()
    }

    fn drawn(&self, entity: Entity) -> Affine3A {
        self.motion().drawn(entity.index(), self.current(entity))
    }
}

fn random_transform(rng: &mut Rng) -> Transform {
    let mut vector = || Vec3::new(rng.f32(), rng.f32(), rng.f32()) * 2.0 - 1.0;
    let rotation = Quat::from_scaled_axis(vector() * 3.0);
    Transform { position: vector() * 5.0, rotation, scale: Vec3::ONE + vector() * 0.3 }
}

fn linear(x: f32, y: f32, z: f32) -> Velocity {
    Velocity { linear: Vec3::new(x, y, z), ..Velocity::default() }
}

fn angular(x: f32, y: f32, z: f32) -> Velocity {
    Velocity { angular: Vec3::new(x, y, z), ..Velocity::default() }
}

#[track_caller]
fn assert_at(affine: Affine3A, expected: [f32; 3]) {
    let position = affine.translation;
    assert!(position.abs_diff_eq(expected.into(), 1e-4), "{position} is not {expected:?}");
}
