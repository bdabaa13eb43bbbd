use dotglade_ecs::World;
use dotglade_sim::{Stepper, Time, Transform, WorldTransform};
use glam::{DQuat, DVec3, Quat, Vec3};

use super::{Game, TICK, angular, assert_at, linear};

#[test]
fn a_steady_frame_allocates_nothing() {
    let mut game = Game::default();
    for _ in 0..200 {
        let root = game.world.spawn(linear(1.0, 0.0, 0.0));
        let child = game.spawn_child(root, Transform::at(0.0, 1.0, 0.0));
        game.world.insert(child, angular(0.0, 90.0, 0.0));
    }
    game.frame(TICK / 2.0);
    let mut ticks = 0;
    let allocated =
        allocation_counter::measure(|| ticks = (0..144).map(|_| game.frame(1.0 / 144.0)).sum())
            .count_total;
    assert_eq!((ticks, allocated), (60, 0));
}

#[test]
fn common_frame_rates_never_slip_against_the_tick() {
    let mut game = Game::default();
    assert_eq!(game.frame(0.0), 0);
    assert!((0..20_000).all(|_| game.frame(1.0 / 60.0) == 1));
    assert!((0..20_000).all(|_| game.frame(1.0 / 30.0) == 2));
    assert_eq!((0..144 * 100).map(|_| game.frame(1.0 / 144.0)).sum::<u32>(), 6000);
    assert_eq!(game.world.resource::<Time>().unwrap().elapsed(), 1100.0);
}

#[test]
fn odd_frame_lengths_are_taken_as_they_come() {
    let mut game = Game { world: World::new(), stepper: Stepper::with_tick_rate(50) };
    assert_eq!([f64::NAN, -1.0, 100.0, 0.001].map(|it| game.frame(it)), [0, 0, 5000, 1]);
    assert_eq!(game.stepper.begin_frame(&mut game.world, f64::INFINITY), u32::MAX);
}

#[test]
fn time_tells_of_the_tick_and_then_of_the_frame() {
    let mut game = Game { world: World::new(), stepper: Stepper::with_tick_rate(4.0) };
    let read = |world: &World| {
        let time = world.resource::<Time>().unwrap();
        (time.tick(), time.delta(), time.elapsed(), time.frame_elapsed())
    };
    let mut seen = Vec::new();
    game.frame_with(0.375, |world| seen.push(read(world)));
    assert_eq!(seen, [(1, 0.25, 0.25, 0.375), (2, 0.25, 0.5, 0.375)]);
    assert_eq!(read(&game.world), (2, 0.375, 0.375, 0.375));
}

#[test]
fn the_first_tick_sees_world_transforms() {
    let mut game = Game::default();
    let entity = game.world.spawn(Transform::at(1.0, 2.0, 3.0));
    let mut seen = None;
    game.frame_with(TICK, |world| seen = world.get(entity).map(WorldTransform::position));
    assert_eq!(seen, Some(Vec3::new(1.0, 2.0, 3.0)));
}

#[test]
fn velocity_is_in_the_parents_space() {
    let mut game = Game::default();
    let quarter = 90_f32.to_radians();
    let parent =
        game.world.spawn(Transform::IDENTITY.with_rotation(Quat::from_rotation_y(quarter)));
    let tipped = Transform::IDENTITY.with_rotation(Quat::from_rotation_z(quarter));
    let (walker, spinner) = (game.spawn_child(parent, tipped), game.spawn_child(parent, tipped));
    game.world.insert(walker, linear(2.0, 0.0, 0.0));
    game.world.insert(spinner, angular(90.0, 0.0, 0.0));
    game.frame(1.0);
    assert_at(game.current(walker), [0.0, 0.0, -2.0]);
    assert!((game.local(spinner).rotation * Vec3::X).abs_diff_eq(Vec3::Z, 1e-5));
}

#[test]
fn spin_is_right_at_any_speed() {
    let axis = DVec3::new(2.0, -1.0, 2.0) / 3.0;
    for degrees in [0.1, 45.0, 1370.0, 1380.0, 20_000.0] {
        let mut game = Game::default();
        let [x, y, z] = (axis * degrees).as_vec3().into();
        let entity = game.world.spawn(angular(x, y, z));
        game.frame(10.0);
        let expected = DQuat::from_axis_angle(axis, f64::to_radians(degrees * 10.0)).as_quat();
        let rotation = game.local(entity).rotation;
        assert!(rotation.abs_diff_eq(expected, 2e-5 + degrees as f32 * 2e-8), "{degrees}");
        assert!((rotation.length() - 1.0).abs() < 1e-6);
    }
}

#[test]
fn a_zero_velocity_changes_nothing() {
    let mut game = Game::default();
    game.world.spawn((Transform::IDENTITY, linear(0.0, 0.0, 0.0)));
    let moving = game.world.spawn((Transform::IDENTITY, linear(1.0, 0.0, 0.0)));
    let since = game.world.checkpoint();
    game.frame(1.0);
    assert!(game.world.column::<Transform>().touched_since(since).eq([moving.index()]));
}

#[test]
fn a_velocity_brings_a_transform_even_during_a_tick() {
    let mut game = Game::default();
    let entity = game.world.spawn(());
    game.frame_with(TICK, |world| assert!(world.insert(entity, linear(60.0, 0.0, 0.0))));
    assert_at(game.current(entity), [1.0, 0.0, 0.0]);
}

#[test]
fn a_slow_mover_far_from_the_origin_keeps_its_pace() {
    let mut game = Game::default();
    let entity = game.world.spawn((Transform::at(1000.0, 1000.0, 0.0), linear(0.01, 0.001, 0.0)));
    game.frame(100.0);
    assert_at(game.current(entity), [1001.0, 1000.1, 0.0]);
}
