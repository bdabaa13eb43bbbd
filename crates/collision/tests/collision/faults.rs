use dotglade_assets::{Mesh, ModelAsset};
use dotglade_sim::Model;

use crate::rig::*;

#[test]
fn each_fault_is_named_once_and_is_over_when_mended() {
    type Spoil = fn(&mut Rig, Entity);
    let faults: [(Spoil, &str); 8] = [
        (|rig, it| rig.put(it, Vec3::NAN), "position"),
        (|rig, it| rig.edit::<Transform>(it).scale.y = 0.0, "scale"),
        (|rig, it| rig.edit::<Transform>(it).scale.z = 0.0, "scale"),
        (|rig, it| rig.edit::<Transform>(it).rotation = Quat::NAN, "rotation"),
        (|rig, it| rig.edit::<Collider>(it).size.x = -1.0, "size"),
        (|rig, it| rig.edit::<Collider>(it).friction = f32::NAN, "friction"),
        (|rig, it| _ = rig.world.insert(it, Model::new("lost.glb")), "\"lost.glb\" did not load"),
        (|rig, it| _ = rig.world.insert(it, Model::new("line")), "no triangle"),
    ];
    for (spoil, word) in faults {
        let mut rig = Rig::new();
        let line = Mesh::new(vec![Vec3::ZERO, Vec3::X, Vec3::X * 2.0], vec![0, 1, 2]);
        rig.assets.insert("line", ModelAsset::from_mesh(line).unwrap());
        let block = rig.block(Vec3::ZERO, Vec3::ONE);
        rig.step(1);
        spoil(&mut rig, block);
        rig.step(3);
        let said = rig.complaints();
        assert!(said.len() == 1 && said[0].contains(word), "{said:?}");
        assert_eq!(rig.height_at(0.0, 0.0), None);
        rig.world.insert(block, (Transform::IDENTITY, Collider::default()));
        for path in ["lost.glb", "line"] {
            rig.assets.insert(path, ModelAsset::from_mesh(Mesh::cube()).unwrap());
        }
        rig.step(1);
        assert_eq!(rig.height_at(0.0, 0.0), Some(0.5));
    }
}

#[test]
fn components_that_cannot_work_say_why() {
    let mut rig = Rig::new();
    rig.assets.insert("flat", ModelAsset::from_mesh(Mesh::plane()).unwrap());
    rig.world.spawn((Model::new("flat"), Collider::default().with_trigger(true)));
    rig.world.spawn((Character::default(), Collider::default()));
    rig.world.spawn(Body::default());
    rig.world.spawn((Collider::default(), Body::default(), Velocity::default()));
    rig.step(2);
    let said = rig.complaints();
    assert_eq!(said.len(), 4, "{said:?}");
    for (said, word) in said.iter().zip(["too flat", "own capsule", "needs a Collider", "fight"]) {
        assert!(said.contains(word), "{said}");
    }
}

#[test]
fn absurd_numbers_never_panic_or_spread() {
    let numbers =
        [f32::NAN, f32::INFINITY, -1e30, 9e5, -9e5, 900.0, 1e-30, 1e-5, 0.0, 0.02, -1.0, 2.0];
    let kinds = [
        ShapeKind::Cube,
        ShapeKind::Sphere,
        ShapeKind::Plane,
        ShapeKind::Capsule,
        ShapeKind::Ramp,
        ShapeKind::Cylinder,
    ];
    let mut random = fastrand::Rng::with_seed(6);
    for _ in 0..600 {
        let mut rig = Rig::with_floor();
        let witness = rig.walker(Vec3::Z * 40.0, Vec3::X);
        let block = rig.block(Vec3::ZERO, Vec3::ONE);
        let (ball, hero) =
            (rig.ball(Vec3::Y, Body::default()), rig.walker(Vec3::X * 0.7, Vec3::NEG_X));
        for entity in [block, ball] {
            rig.world.insert(entity, Shape::new(random.choice(kinds).unwrap()));
        }
        for _ in 0..4 {
            let [number, x, y, z] = [(); 4].map(|()| random.choice(numbers).unwrap());
            let (vector, any) = (vec3(x, y, z), random.choice([block, ball, hero]).unwrap());
            match random.u32(..11) {
                0 => rig.put(any, vector),
                1 => rig.edit::<Transform>(any).scale = vector,
                2 => rig.edit::<Transform>(any).scale.y = number,
                3 => rig.edit::<Transform>(any).rotation = Quat::from_xyzw(x, y, z, number),
                4 => rig.edit::<Body>(ball).push_at(vector, Vec3::splat(number)),
                5 => rig.edit::<Body>(ball).mass = number,
                6 => rig.edit::<Body>(ball).spin = vector,
                7 => rig.edit::<Character>(hero).velocity = vector,
                8 => rig.edit::<Character>(hero).radius = number,
                9 => rig.edit::<Character>(hero).vertical_speed = number,
                _ => _ = rig.world.spawn(Gravity::new(vector)),
            }
            rig.step(2);
            let (collision, all) = (&rig.collision, Filter::SOLID);
            for volume in [Volume::sphere(vector, number), Volume::cuboid(Vec3::Y, vector)] {
                collision.overlaps(volume, all);
                assert!(
                    collision
                        .sweep(volume, vector, number, all)
                        .is_none_or(|it| it.distance >= 0.0)
                );
            }
            assert!(
                collision.ray(vector, -vector, number, all).is_none_or(|it| it.distance >= 0.0)
            );
        }
        assert!(rig.position(witness).is_finite());
    }
}
