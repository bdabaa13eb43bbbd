use crate::rig::*;

#[test]
fn rays_sweeps_and_overlaps_agree_with_algebra_as_spheres_come_move_and_go() {
    let (mut rig, mut random) = (Rig::new(), fastrand::Rng::with_seed(3));
    let (mut spheres, mut hits) = (Vec::<(Entity, Vec3, f32)>::new(), 0);
    for _ in 0..400 {
        let (center, radius) = (within(&mut random, 8.0), between(&mut random, 0.3, 1.5));
        let sphere = Collider::new(ColliderShape::Sphere, Vec3::splat(2.0 * radius));
        spheres.push((rig.world.spawn((at(center), sphere)), center, radius));
        if spheres.len() > 60 {
            rig.world.despawn(spheres.swap_remove(random.usize(..60)).0);
        }
        for (entity, center, _) in spheres.iter_mut().step_by(3) {
            *center += within(&mut random, 0.3);
            rig.put(*entity, *center);
        }
        rig.step(1);

        let from = within(&mut random, 1.0).normalize() * 30.0;
        let way = (within(&mut random, 6.0) - from).normalize();
        let volume = Volume::sphere(from, 0.5);
        let ray = rig.collision.ray(from, way * 3.0, 100.0, Filter::SOLID);
        for (girth, hit) in
            [(0.0, ray), (0.5, rig.collision.sweep(volume, way, 100.0, Filter::SOLID))]
        {
            let meetings = spheres.iter().filter_map(|&(entity, center, radius)| {
                let along = (center - from).dot(way);
                let inside =
                    (radius + girth).powi(2) - (from + way * along).distance_squared(center);
                (inside >= 0.0).then(|| (along - inside.sqrt(), entity, center, radius))
            });
            let truth = meetings.min_by(|one, other| one.0.total_cmp(&other.0));
            assert_eq!(hit.map(|hit| hit.entity), truth.map(|it| it.1));
            if let Some((hit, (distance, _, center, radius))) = hit.zip(truth) {
                assert_near(hit.distance, distance, 0.01);
                assert_at(hit.normal, (from + way * distance - center).normalize(), 0.02);
                assert_at(hit.position, center + hit.normal * radius, 0.01);
                hits += 1;
            }
        }
        let near = spheres.iter().filter(|(_, it, radius)| it.distance(center) <= radius + 3.0);
        let mut truth: Vec<_> = near.map(|it| it.0).collect();
        truth.sort_by_key(|entity| entity.index());
        assert_eq!(rig.collision.overlaps(Volume::sphere(center, 3.0), Filter::SOLID), truth);
    }
    assert!(hits > 300);
}

#[test]
fn every_volume_is_swept_against_boxes_and_meshes() {
    for block in [Rig::block, Rig::mesh_block] {
        let mut rig = Rig::new();
        let wall = block(&mut rig, vec3(5.5, 0.0, 0.0), vec3(1.0, 9.0, 9.0));
        rig.sync();
        let lying = Quat::from_rotation_z(90_f32.to_radians());
        for (volume, reach) in [
            (Volume::sphere(Vec3::ZERO, 0.5), 0.5),
            (Volume::cuboid(Vec3::ZERO, vec3(4.0, 1.0, 1.0)), 2.0),
            (Volume::capsule(Vec3::ZERO, 0.5, 3.0).with_rotation(lying), 1.5),
        ] {
            let hit = rig.collision.sweep(volume, Vec3::X, 9.0, Filter::SOLID).unwrap();
            assert_near(hit.distance, 5.0 - reach, 2e-3);
            assert_near(hit.position.x, 5.0, 2e-3);
            assert_at(hit.normal, Vec3::NEG_X, 0.01);
            assert_eq!(rig.collision.sweep(volume, Vec3::X, 4.9 - reach, Filter::SOLID), None);
        }
        let ray = rig.collision.ray(Vec3::ZERO, Vec3::X, 9.0, Filter::SOLID).unwrap();
        assert_at(ray.normal, Vec3::NEG_X, 1e-5);
        assert_eq!(
            rig.collision.overlaps(Volume::sphere(Vec3::X * 4.6, 0.5), Filter::SOLID),
            [wall]
        );
    }
}

#[test]
fn filters_choose_by_layer_entity_and_trigger() {
    let mut rig = Rig::new();
    let hero = rig.walker(Vec3::NEG_Y, Vec3::ZERO);
    let shield = rig.world.spawn((at(vec3(1.0, 1.0, 0.0)), Collider::default()));
    rig.world.set_parent(shield, Some(hero)).unwrap();
    let zone = rig.world.spawn((at(Vec3::X * 3.0), Collider::default().with_trigger(true)));
    let glass = rig.world.spawn((at(Vec3::X * 5.0), Collider::default().with_layer("Glass")));
    let [wall, _twin] = [(); 2].map(|()| rig.block(Vec3::X * 7.0, Vec3::ONE));
    rig.sync();
    let first = |filter| rig.collision.ray(Vec3::ZERO, Vec3::X, 20.0, filter).map(|it| it.entity);
    assert_eq!(first(Filter::SOLID), Some(hero));
    assert_eq!(first(Filter::SOLID.without(hero)), Some(glass));
    assert_eq!(first(Filter::SOLID.without(hero).with_triggers()), Some(zone));
    assert_eq!(first(Filter::only(&["glass"])), Some(glass));
    assert_eq!(first(Filter::ignoring(&["glass"]).without(hero)), Some(wall));
    assert_eq!(first(Filter::only(&["water"])), None);
}
