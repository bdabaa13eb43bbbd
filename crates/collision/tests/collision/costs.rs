use dotglade_outdoors::Terrain;

use crate::rig::*;

#[test]
fn a_world_with_no_collider_does_no_work() {
    let mut rig = Rig::new();
    rig.world.spawn((Shape::default(), Velocity { linear: Vec3::X, angular: Vec3::Y }));
    rig.step(10);
    assert_eq!(rig.collision.work(), Work::default());
}

#[test]
fn what_is_at_rest_costs_nothing_and_changes_nothing() {
    let mut rig = Rig::with_floor();
    rig.world.spawn((at(Vec3::NEG_X * 20.0), Terrain::default(), Collider::default()));
    for n in 0..200 {
        let pillar = rig.block(vec3(n as f32, 0.0, 9.0), vec3(1.0, 3.0, 2.0));
        rig.edit::<Transform>(pillar).rotation = Quat::from_rotation_y(n as f32);
    }
    rig.world.spawn(Collider::default().with_trigger(true));
    rig.ball(vec3(3.0, 1.0, 0.0), Body::default());
    rig.walker(Vec3::Y, Vec3::ZERO);
    rig.walker(vec3(-19.0, 3.0, -4.5), Vec3::ZERO);
    rig.world.spawn((Shape::default(), Velocity { linear: Vec3::X, angular: Vec3::Y }));
    rig.step(240);
    let (work, since) = (rig.collision.work(), rig.world.checkpoint());
    assert!(work.shapes_built < 10 && work.physics_steps > 0 && work.character_moves > 0);
    rig.step(60);
    assert_eq!(rig.collision.work(), work);
    assert_eq!(rig.world.column::<Transform>().touched_since(since).count(), 1);
    assert_eq!(rig.world.column::<Body>().touched_since(since).count(), 0);
    assert_eq!(rig.world.column::<Character>().touched_since(since).count(), 0);
}

#[test]
fn a_walking_crowd_allocates_nothing_and_never_steps_rapier() {
    let mut rig = Rig::with_floor();
    rig.mesh_block(Vec3::ZERO, vec3(3.0, 0.4, 3.0));
    rig.block(Vec3::X * 3.0, vec3(1.0, 4.0, 9.0));
    rig.world.spawn(Collider::default().with_trigger(true));
    let crowd: Vec<_> =
        (0..20).map(|n| rig.walker(vec3(0.0, 0.3, n as f32 - 10.0), Vec3::ZERO)).collect();
    rig.step(1);
    let mut play = |ticks: u32| {
        for tick in 0..ticks {
            let velocity =
                Quat::from_rotation_y(tick as f32 * std::f32::consts::TAU / 200.0) * Vec3::X;
            crowd.iter().for_each(|&it| rig.edit::<Character>(it).velocity = velocity * 5.0);
            rig.collision.tick(&mut rig.world, &mut rig.assets, TICK);
        }
    };
    play(600);
    assert_eq!(allocation_counter::measure(|| play(200)).count_total, 0);
    assert_eq!(rig.collision.work().physics_steps, 0);
}
