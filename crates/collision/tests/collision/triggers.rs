use crate::rig::*;

fn zone(rig: &mut Rig, center: Vec3) -> Entity {
    let zone = Collider::new(ColliderShape::Box, Vec3::splat(2.0)).with_trigger(true);
    rig.world.spawn((at(center), zone))
}

/// The tick, counted from 1, whether it is an entry, and the visitor.
fn events(rig: &mut Rig, ticks: u32) -> Vec<(u32, bool, Entity)> {
    let mut events = Vec::new();
    for tick in 1..=ticks {
        rig.step(1);
        rig.sync();
        events.extend(rig.collision.entered().iter().map(|it| (tick, true, it.visitor)));
        events.extend(rig.collision.left().iter().map(|it| (tick, false, it.visitor)));
    }
    events
}

#[test]
fn each_kind_of_mover_enters_and_leaves_once_and_on_time() {
    // Each is 0.6 wide, and goes 0.1 a tick from 3.05 short of the trigger's side.
    let (start, velocity) = (vec3(-4.35, 0.0, 0.0), Vec3::X * 6.0);
    let small = Collider::new(ColliderShape::Sphere, Vec3::splat(0.6)).with_offset(Vec3::Y * 0.5);
    for kind in 0..3 {
        let mut rig = Rig::with_floor();
        let zone = zone(&mut rig, Vec3::ZERO);
        let body = Body::default().with_gravity_scale(0.0).with_velocity(velocity);
        let drift = Velocity { linear: velocity, ..Velocity::default() };
        let mover = match kind {
            0 => rig.walker(start, velocity),
            1 => rig.world.spawn((at(start), small.clone(), body)),
            _ => rig.world.spawn((at(start), small.clone(), drift)),
        };
        assert_eq!(events(&mut rig, 40), [(31, true, mover)]);
        assert_eq!(rig.collision.inside(zone).collect::<Vec<_>>(), [mover]);
        assert_eq!(events(&mut rig, 40), [(17, false, mover)]);
    }
}

#[test]
fn losing_either_side_is_a_leaving() {
    let endings: [fn(&mut World, Entity, Entity); 5] = [
        |world, zone, _| _ = world.despawn(zone),
        |world, _, hero| _ = world.despawn(hero),
        |world, zone, _| _ = world.remove::<Collider>(zone),
        |world, _, hero| _ = world.remove::<Character>(hero),
        |world, zone, hero| _ = (world.despawn(zone), world.despawn(hero)),
    ];
    for end in endings {
        let mut rig = Rig::new();
        let zone = zone(&mut rig, Vec3::ZERO);
        let hero = rig.world.spawn(Character::default().with_gravity_scale(0.0));
        assert_eq!(events(&mut rig, 5), [(1, true, hero)]);
        end(&mut rig.world, zone, hero);
        rig.sync();
        assert_eq!(events(&mut rig, 5), [(1, false, hero)]);
    }
}

#[test]
fn a_visitor_that_takes_the_index_of_another_is_a_new_one() {
    let mut rig = Rig::with_floor();
    let (zone, old) = (zone(&mut rig, Vec3::ZERO), rig.walker(Vec3::ZERO, Vec3::ZERO));
    rig.step(2);
    rig.world.despawn(old);
    let new = rig.walker(Vec3::ZERO, Vec3::ZERO);
    assert_eq!(events(&mut rig, 3), [(1, true, new), (1, false, old)]);
    rig.edit::<Collider>(zone).size *= 2.0;
    assert_eq!(events(&mut rig, 3), []);
}

#[test]
fn a_carried_trigger_finds_still_things_on_its_layers_but_not_its_carrier() {
    let mut rig = Rig::with_floor();
    let (hero, reach) = (rig.walker(Vec3::ZERO, Vec3::X * 6.0), zone(&mut rig, Vec3::ZERO));
    rig.world.set_parent(reach, Some(hero)).unwrap();
    rig.edit::<Collider>(reach).only = vec!["urn".into(), "character".into()];
    let urn = rig.world.spawn((at(vec3(2.55, 0.5, 1.2)), Collider::default().with_layer("urn")));
    assert_eq!(events(&mut rig, 20), [(11, true, urn)]);
}
