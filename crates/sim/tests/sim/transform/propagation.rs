use std::collections::BTreeSet;

use dotglade_ecs::{Entity, World};
use dotglade_sim::{Mover, Transform, WorldTransform};
use fastrand::Rng;
use glam::{Affine3A, DMat4, Quat, Vec3};

use super::{Game, TICK, angular, assert_at, linear, random_transform};

/// In double precision, and by other means than the engine's.
fn from_scratch(world: &World, entity: Entity) -> DMat4 {
    let local = world.get::<Transform>(entity).map_or(DMat4::IDENTITY, |it| {
        DMat4::from_translation(it.position.into())
            * DMat4::from_quat(it.rotation.as_dquat().normalize())
            * DMat4::from_scale(it.scale.into())
    });
    world.parent(entity).map_or(local, |parent| from_scratch(world, parent) * local)
}

fn is_placed(world: &World, entity: Entity) -> bool {
    world.get::<Transform>(entity).is_some() || world.parent(entity).is_some()
}

/// Makes one edit, and returns the entity whose own transform or parent it changed.
fn random_edit(world: &mut World, rng: &mut Rng) -> Option<Entity> {
    let living: Vec<_> = world.entities().collect();
    let (Some(&entity), Some(&other), 0..16) =
        (rng.choice(&living), rng.choice(&living), rng.u32(..20))
    else {
        return Some(if rng.bool() { world.spawn(random_transform(rng)) } else { world.spawn(()) });
    };
    let changed = match rng.u32(..12) {
        0 => world.despawn(entity),
        1 => world.remove::<Transform>(entity).is_some(),
        2..7 => world.insert(entity, random_transform(rng)),
        _ => {
            let parent = (rng.u32(..6) != 0).then_some(other);
            world.parent(entity) != parent && world.set_parent(entity, parent).is_ok()
        }
    };
    changed.then_some(entity)
}

#[test]
fn incremental_equals_from_scratch_and_does_no_more_work_than_it_must() {
    for seed in 0..20 {
        let (mut game, mut rng) = (Game::default(), Rng::with_seed(seed));
        for _ in 0..seed * 10 {
            game.world.spawn(random_transform(&mut rng));
        }
        game.frame(0.0);
        for _ in 0..150 {
            let before = game.stepper.transforms_recomputed();
            let mut edited = Vec::new();
            let in_tick = rng.bool();
            let mut edit = |world: &mut World| {
                edited.extend((0..rng.u32(..12)).filter_map(|_| random_edit(world, &mut rng)));
            };
            if in_tick {
                game.frame_with(TICK, edit);
            } else {
                edit(&mut game.world);
                game.frame(0.0);
            }

            let world = &game.world;
            for entity in world.entities() {
                let composed = world.get::<WorldTransform>(entity).map(WorldTransform::affine);
                assert_eq!(composed.is_some(), is_placed(world, entity));
                let actual = glam::Mat4::from(composed.unwrap_or(Affine3A::IDENTITY)).as_dmat4();
                assert!(actual.abs_diff_eq(from_scratch(world, entity), 1e-3), "seed {seed}");
            }
            let stale: BTreeSet<_> = (edited.iter())
                .flat_map(|&entity| world.descendants(entity).chain([entity]))
                .filter(|&entity| is_placed(world, entity))
                .collect();
            assert_eq!(game.stepper.transforms_recomputed() - before, stale.len() as u64);
        }
    }
}

#[test]
fn uneven_scale_above_a_turn_shears() {
    let mut game = Game::default();
    let parent = game.world.spawn(Transform::IDENTITY.with_scale(Vec3::new(2.0, 1.0, 1.0)));
    let turn = Quat::from_rotation_z(45_f32.to_radians());
    let child = game.spawn_child(parent, Transform::at(1.0, 1.0, 0.0).with_rotation(turn));
    game.frame(0.0);
    let axes = game.current(child).matrix3;
    assert!((axes.x_axis.dot(axes.y_axis) + 1.5).abs() < 1e-5);
    assert_at(game.current(child), [2.0, 1.0, 0.0]);
}

#[test]
fn a_deep_chain_is_composed_once_whatever_the_order_of_its_indices() {
    let mut game = Game::default();
    let chain: Vec<_> =
        (0..100_000).map(|_| game.world.spawn(Transform::at(1.0, 0.0, 0.0))).collect();
    for link in chain.windows(2) {
        game.world.set_parent(link[0], Some(link[1])).unwrap();
    }
    let leaves: Vec<_> =
        (0..50_000).map(|_| game.spawn_child(chain[0], Transform::IDENTITY)).collect();
    game.frame(0.0);
    assert_eq!(game.stepper.transforms_recomputed(), 150_000);
    assert_at(game.current(chain[0]), [100_000.0, 0.0, 0.0]);

    leaves.iter().for_each(|&leaf| game.local(leaf).position.y = 1.0);
    game.frame(TICK);
    assert_eq!(game.stepper.transforms_recomputed(), 200_000);
}

#[test]
fn what_keeps_its_place_is_not_reported_as_changed() {
    let mut game = Game::default();
    let entity = game.world.spawn(Transform::at(1.0, 2.0, 3.0));
    game.frame(0.0);
    let since = game.world.checkpoint();
    game.frame_with(TICK, |world| world.get_mut::<Transform>(entity).unwrap().position.x = 1.0);
    assert_eq!(game.world.column::<WorldTransform>().touched_since(since).count(), 0);
    assert_eq!(game.motion().moving().count(), 0);
}

#[test]
fn movers_are_those_whose_own_position_changes() {
    let mut game = Game::default();
    let walker = game.world.spawn(linear(1.0, 0.0, 0.0));
    let carried = game.spawn_child(walker, Transform::at(0.0, 1.0, 0.0));
    let spinner = game.world.spawn((Transform::at(3.0, 0.0, 0.0), angular(0.0, 90.0, 0.0)));
    let pushed = game.world.spawn(Transform::at(5.0, 0.0, 0.0));
    let movers = |game: &Game| {
        [walker, carried, spinner, pushed].map(|it| game.world.get::<Mover>(it).is_some())
    };
    game.frame(0.0);
    assert_eq!(movers(&game), [true, false, false, false]);
    game.frame_with(TICK, |world| world.get_mut::<Transform>(pushed).unwrap().position.x += 1.0);
    game.world.insert(walker, linear(0.0, 0.0, 0.0));
    game.frame(1.0);
    assert_eq!(movers(&game), [true, false, false, true]);
}

#[test]
fn looking_at_aims_minus_z_with_no_roll() {
    let from = Transform::at(1.0, 2.0, 3.0);
    for direction in [Vec3::X, Vec3::Z, Vec3::Y, Vec3::NEG_Y, Vec3::new(0.6, -0.48, 0.64)] {
        let rotation = from.looking_at(from.position + direction * 4.0).rotation;
        assert!((rotation * Vec3::NEG_Z).abs_diff_eq(direction, 1e-5));
        assert!((rotation * Vec3::X).y.abs() < 1e-5 && (rotation * Vec3::Y).y > -1e-5);
    }
    assert_eq!(from.looking_at(from.position), from);
}

#[test]
fn a_transforms_matrix_is_exactly_glams() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..1000 {
        let local @ Transform { position, rotation, scale } = random_transform(&mut rng);
        let glams = Affine3A::from_scale_rotation_translation(scale, rotation, position);
        assert_eq!(local.to_affine(), glams);
    }
}
