use dotglade_assets::{Assets, MemorySource};
use dotglade_ecs::{Entity, World};
use dotglade_input::Key::*;
use dotglade_input::{Input, move_players};
use dotglade_sim::{Camera, Player, Scenes, Stepper, Transform, aim_look_ats, engine_registry};
use glam::{EulerRot, Quat, Vec3};

use crate::*;

/// Holds the keys for whole seconds, and gives how far the entity went in its parent's space.
fn walk(world: &mut World, entity: Entity, keys: &[Key], seconds: u32) -> Vec3 {
    let place = |world: &World| world.get::<Transform>(entity).copied().unwrap_or_default();
    let (start, mut input) = (place(world), Input::default());
    keys.iter().for_each(|&key| input.send(down(key)));
    let mut stepper = Stepper::with_tick_rate(60);
    for _ in 0..stepper.begin_frame(world, seconds.into()) {
        stepper.begin_tick(world);
        input.begin_tick(TICK);
        move_players(world, &input);
        aim_look_ats(world);
        stepper.end_tick(world);
    }
    assert_eq!(place(world).rotation, start.rotation);
    place(world).position - start.position
}

fn assert_near(found: Vec3, expected: Vec3) {
    assert!(found.abs_diff_eq(expected, 1e-3), "{found} is not {expected}");
}

#[test]
fn forward_is_up_the_screen_for_any_camera() {
    for (yaw, pitch) in [(0.0, 0.0), (45.0, -30.0), (200.0, -60.0), (0.0, -90.0), (90.0, -90.0f32)]
    {
        let turn = Quat::from_euler(EulerRot::YXZ, f32::to_radians(yaw), pitch.to_radians(), 0.0);
        let mut world = World::new();
        world.spawn(Camera::default().with_active(false));
        world.spawn((Camera::default(), Transform::IDENTITY.with_rotation(turn)));
        let player = world.spawn(Player::default());

        let forward = walk(&mut world, player, &[KeyW], 1);
        let seen = turn.inverse() * forward;
        assert!(seen.x.abs() < 1e-3 && seen.y - seen.z > 1.0, "{yaw} {pitch}: {seen}");
        assert!(forward.y == 0.0 && (forward.length() - 4.0).abs() < 1e-3);
        assert_near(turn.inverse() * walk(&mut world, player, &[KeyD], 1), Vec3::X * 4.0);
    }
}

#[test]
fn it_rises_and_sprints_and_no_diagonal_is_faster() {
    let mut world = World::new();
    let player = world.spawn(Player::default().with_speed(2.0));
    assert_near(walk(&mut world, player, &[KeyR], 1), Vec3::Y * 2.0);
    assert_near(walk(&mut world, player, &[KeyW, ShiftLeft], 1), Vec3::NEG_Z * 3.5);
    assert!((walk(&mut world, player, &[KeyW, KeyD, KeyC], 1).length() - 2.0).abs() < 1e-3);
}

#[test]
fn a_child_moves_in_its_parents_space_at_its_speed_in_the_world() {
    let mut world = World::new();
    let frame = Transform::at(5.0, 0.0, 0.0)
        .with_rotation(Quat::from_rotation_y(1.0))
        .with_scale(Vec3::splat(2.0));
    let (parent, player) = (world.spawn(frame), world.spawn(Player::default()));
    world.set_parent(player, Some(parent)).unwrap();
    let local = walk(&mut world, player, &[KeyD], 1);
    assert_near(frame.to_affine().transform_vector3(local), Vec3::X * 4.0);

    world.insert(parent, frame.with_scale(Vec3::ZERO));
    assert_eq!(walk(&mut world, player, &[KeyD], 1), Vec3::ZERO);
}

#[test]
fn standing_still_changes_no_transform() {
    let mut world = World::new();
    world.spawn((Player::default(), Transform::IDENTITY));
    let since = world.checkpoint();
    move_players(&mut world, &Input::default());
    assert_eq!(world.column::<Transform>().touched_since(since).count(), 0);
}

#[test]
fn turbo_hybrids_cube_goes_straight_while_its_camera_turns_to_watch() {
    // The camera stands at z = -5 and looks along +z, so its right is -x.
    for (key, way) in [(KeyW, Vec3::Z), (KeyD, Vec3::NEG_X), (KeyS, Vec3::NEG_Z), (KeyR, Vec3::Y)] {
        let files = MemorySource::new();
        let cube = r#"{"TRAN": [0, 0, 5], "CUBE": {}, "PLRC": {"Speed": [0.1]}}"#;
        files.insert("scene.json", format!("{{\"GameObjects\": [{cube}]}}"));
        let (mut world, mut assets) = (World::new(), Assets::new(files));
        let mut scenes = Scenes::new(engine_registry());
        scenes.load(&mut world, &mut assets, &"scene.json".into(), &mut |_| {}).unwrap();
        let (player, _) = world.query::<&Player>().next().unwrap();
        assert_near(walk(&mut world, player, &[key], 3), way * 18.0);
    }
}
