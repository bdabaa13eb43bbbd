use dotglade_sim::{Transform, teleport};
use glam::{Affine3A, Quat, Vec3};

use super::{Game, TICK, angular, assert_at, linear};

/// How an entity is drawn halfway through a tick that takes it from one transform to another.
fn halfway(from: Transform, to: Transform) -> Affine3A {
    let mut game = Game::default();
    let entity = game.world.spawn(from);
    game.frame_with(TICK / 2.0, |world| assert!(world.insert(entity, to)));
    game.drawn(entity)
}

#[test]
fn a_frame_is_drawn_at_exactly_its_time() {
    for rate in [24.0, 60.0, 75.0, 144.0, 165.0] {
        let mut game = Game::default();
        let entity = game.world.spawn(linear(3.0, 0.0, 0.0));
        let spinner = game.world.spawn(angular(0.0, 100.0, 0.0));
        for frame in 1..=200 {
            game.frame(1.0 / rate);
            let seconds = (f64::from(frame) / rate) as f32;
            assert_at(game.drawn(entity), [3.0 * seconds, 0.0, 0.0]);
            let turn = Affine3A::from_rotation_y((100.0 * seconds).to_radians());
            assert!(game.drawn(spinner).abs_diff_eq(turn, 2e-4));
        }
    }
}

#[test]
fn a_frame_on_a_tick_has_nothing_to_interpolate() {
    let mut game = Game::default();
    game.world.spawn(Transform::IDENTITY);
    let entity = game.world.spawn(linear(60.0, 0.0, 0.0));
    for (seconds, between) in [(TICK, false), (TICK / 2.0, true), (TICK / 2.0, false)] {
        game.frame(seconds);
        assert_eq!(game.motion().is_between_ticks(), between);
        assert_eq!(game.drawn(entity) != game.current(entity), between);
        assert!(game.motion().moving().eq([entity.index()]));
    }
    game.world.insert(entity, linear(0.0, 0.0, 0.0));
    game.frame(TICK / 2.0);
    assert!(!game.motion().is_between_ticks());
}

#[test]
fn a_far_turn_keeps_the_shape() {
    let axis = Vec3::new(2.0, -1.0, 2.0) / 3.0;
    let turned = |degrees: f32, scale: [f32; 3]| {
        let rotation = Quat::from_axis_angle(axis, degrees.to_radians());
        Transform::IDENTITY.with_rotation(rotation).with_scale(scale.into())
    };
    for scale in [[1.0; 3], [1.0, 3.0, 0.5], [-1.0, 2.0, 1.0], [0.0, 1.0, 2.0], [0.0; 3]] {
        for degrees in [4.0, 10.0, 90.0, 179.0] {
            let drawn = halfway(turned(20.0, scale), turned(20.0 + degrees, scale));
            let expected = turned(20.0 + degrees / 2.0, scale).to_affine();
            assert!(drawn.abs_diff_eq(expected, 3e-3), "{scale:?} by {degrees}");
        }
    }
    assert!(halfway(turned(0.0, [0.0, 0.0, 1.0]), turned(170.0, [1.0, 0.0, 0.0])).is_finite());
    assert!(halfway(turned(0.0, [0.0, 0.0, 1.0]), turned(170.0, [0.0, 0.0, 1.0])).is_finite());
    let grown = halfway(turned(0.0, [0.0; 3]), turned(0.0, [2.0; 3]));
    assert!(grown.abs_diff_eq(Affine3A::IDENTITY, 1e-6));
}

#[test]
fn a_mirror_flip_is_not_drawn_flat() {
    let flipped = Transform::IDENTITY.with_scale(Vec3::new(-1.0, 1.0, 1.0));
    assert_eq!(halfway(Transform::IDENTITY, flipped), flipped.to_affine());
}

#[test]
fn a_new_entity_does_not_fly_in() {
    let mut game = Game::default();
    let mut entity = game.world.spawn((Transform::at(9.0, 0.0, 0.0), linear(60.0, 0.0, 0.0)));
    game.frame(TICK / 2.0);
    // Between frames, while the index's last owner is still being interpolated.
    game.world.despawn(entity);
    entity = game.world.spawn(Transform::at(0.0, 5.0, 0.0));
    game.frame(TICK / 4.0);
    assert_at(game.drawn(entity), [0.0, 5.0, 0.0]);
    game.frame_with(TICK, |world| {
        world.despawn(entity);
        entity = world.spawn(Transform::at(0.0, 0.0, 7.0));
    });
    assert_eq!(entity.index(), 0);
    assert_at(game.drawn(entity), [0.0, 0.0, 7.0]);
}

#[test]
fn a_teleport_is_a_jump_for_the_whole_subtree_and_for_one_tick() {
    let mut game = Game::default();
    let parent = game.world.spawn(linear(60.0, 0.0, 0.0));
    let child = game.spawn_child(parent, Transform::at(0.0, 1.0, 0.0));
    let grandchild = game.spawn_child(child, Transform::at(0.0, 1.0, 0.0));
    let sibling = game.spawn_child(parent, Transform::at(0.0, 3.0, 0.0));
    let bystander = game.world.spawn(linear(60.0, 0.0, 0.0));
    game.frame_with(TICK / 2.0, |world| {
        teleport(world, child);
        teleport(world, parent);
        world.insert(parent, Transform::at(100.0, 0.0, 0.0));
    });
    for (entity, height) in [(parent, 0.0), (child, 1.0), (grandchild, 2.0), (sibling, 3.0)] {
        assert_at(game.drawn(entity), [101.0, height, 0.0]);
    }
    assert_at(game.drawn(bystander), [0.5, 0.0, 0.0]);
    game.frame(TICK);
    assert_at(game.drawn(child), [101.5, 1.0, 0.0]);
}

#[test]
fn a_change_between_frames_is_not_interpolated() {
    let mut game = Game::default();
    let entity = game.world.spawn(linear(60.0, 0.0, 0.0));
    game.frame(TICK / 4.0);
    game.local(entity).position.x = 50.0;
    game.frame(TICK / 4.0);
    assert_at(game.drawn(entity), [50.0, 0.0, 0.0]);
    game.local(entity).position.x = 80.0;
    game.frame(TICK);
    assert_at(game.drawn(entity), [80.5, 0.0, 0.0]);
}

#[test]
fn what_a_frame_turns_or_attaches_still_glides_with_its_mover() {
    let mut game = Game::default();
    let tank = game.world.spawn(linear(60.0, 0.0, 0.0));
    let turret = game.spawn_child(tank, Transform::at(0.0, 1.0, 0.0));
    game.frame(TICK / 2.0);
    let turn = Quat::from_rotation_y(1.0);
    game.local(tank).rotation = turn;
    game.local(turret).position.y = 2.0;
    let flag = game.spawn_child(turret, Transform::at(0.0, 1.0, 0.0));
    game.stepper.end_frame(&mut game.world);
    for (entity, height) in [(tank, 0.0), (turret, 2.0), (flag, 3.0)] {
        let expected = Affine3A::from_rotation_translation(turn, Vec3::new(0.5, height, 0.0));
        assert!(game.drawn(entity).abs_diff_eq(expected, 1e-5));
    }
}
