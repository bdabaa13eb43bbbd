//! Shapes, meshes made in code, boxes and rays.

use std::f32::consts::PI;

use dotglade_assets::*;
use glam::{Affine3A, Quat, Vec2, Vec3, vec3};
use serde_json::json;

use crate::fixtures::{assert_near, assert_says};
use crate::gltf_builder::{Gltf, PRIMITIVE};

fn random_vector(random: &mut fastrand::Rng) -> Vec3 {
    vec3(random.f32(), random.f32(), random.f32()) * 2.0 - 1.0
}

fn cast(model: &ModelAsset, pose: &Pose, origin: Vec3, direction: Vec3) -> Option<(f32, Vec3)> {
    let mut matrices = Vec::new();
    model.node_matrices(pose, &mut matrices);
    let part = &model.parts[0];
    model.raycast(part, &matrices, &pose.weights, origin, direction, |crossing| {
        crossing.is_front || model.surfaces[part.surface].double_sided
    })
}

#[test]
fn shapes_have_their_analytic_volume_area_and_bounds() {
    let half = Vec3::splat(0.5);
    for (mesh, volume, area, reach) in [
        (Mesh::cube(), 1.0, 6.0, half),
        (Mesh::plane(), 0.0, 1.0, vec3(0.5, 0.0, 0.5)),
        (Mesh::ramp(), 0.5, 3.0 + 2f32.sqrt(), half),
        (Mesh::sphere(), PI / 6.0, PI, half),
        (Mesh::cylinder(), PI / 4.0, PI * 1.5, half),
        (Mesh::capsule(), PI / 32.0 + PI / 48.0, PI / 2.0, vec3(0.25, 0.5, 0.25)),
    ] {
        let (mut found_volume, mut found_area, mut opening) = (0.0, 0.0, Vec3::ZERO);
        for triangle in mesh.indices.as_chunks::<3>().0 {
            let [a, b, c] = triangle.map(|index| mesh.positions[index as usize]);
            let [uv_a, uv_b, uv_c] = triangle.map(|index| mesh.uvs[index as usize]);
            let facing = (b - a).cross(c - a);
            found_volume += a.dot(facing) / 6.0;
            found_area += facing.length() / 2.0;
            opening += facing / 2.0;
            assert!((uv_b - uv_a).perp_dot(uv_c - uv_a) < 0.0, "the texture is mirrored");
            for normal in triangle.map(|index| mesh.normals[index as usize]) {
                assert!(normal.is_normalized() && normal.dot(facing.normalize()) > 0.99);
            }
        }
        assert!((found_volume - volume).abs() <= volume * 0.01, "{found_volume} is not {volume}");
        assert!((found_area - area).abs() <= area * 0.005, "{found_area} is not {area}");
        assert_near(opening, if volume > 0.0 { Vec3::ZERO } else { Vec3::Y });
        assert!(mesh.uvs.iter().all(|uv| (uv - 0.5).abs().max_element() < 0.500_01));
        assert_eq!(Aabb::from_points(mesh.positions), Aabb { min: -reach, max: reach });
    }
    assert!(Mesh::ramp().positions.iter().all(|point| point.y <= -point.z));
    let sphere = Mesh::sphere();
    sphere
        .positions
        .iter()
        .zip(sphere.normals)
        .for_each(|(point, normal)| assert_near(normal, point * 2.0));
}

#[test]
fn a_mesh_from_code_is_checked_and_given_normals() {
    let roof = || Mesh::new(vec![Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z], vec![0, 1, 2, 0, 2, 3]);
    let model = ModelAsset::from_mesh(roof()).unwrap();
    assert_eq!(model.meshes[0].normals, [[Vec3::Z; 3], [Vec3::X; 3]].concat());
    let long_and_lost = vec![Vec3::Y * 5.0, Vec3::ZERO, Vec3::Y, Vec3::Y];
    let model = ModelAsset::from_mesh(roof().with_normals(long_and_lost)).unwrap();
    assert_eq!(model.meshes[0].normals, [Vec3::Y, Vec3::Z, Vec3::Y, Vec3::Y]);
    assert!(ModelAsset::from_mesh(Mesh::default()).unwrap().parts.is_empty());

    for (mesh, expected) in [
        (roof().with_uvs(vec![Vec2::ZERO]), "1 UVs for 4 positions"),
        (Mesh::new(vec![Vec3::ZERO], vec![0, 0, 1]), "index 1 is out of range"),
        (Mesh::new(vec![Vec3::ZERO], vec![0, 0]), "2 indices do not make whole triangles"),
        (Mesh::new(vec![Vec3::ZERO], Vec::new()), "no indices"),
        (Mesh::new(vec![Vec3::NAN], vec![0, 0, 0]), "position 0 is NaN"),
    ] {
        assert_says(ModelAsset::from_mesh(mesh).unwrap_err(), expected);
    }
}

#[test]
fn a_transformed_box_is_the_box_around_its_corners() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..100 {
        let [a, b, scale, axis, place] = std::array::from_fn(|_| random_vector(&mut random));
        let transform = Affine3A::from_scale_rotation_translation(
            scale,
            Quat::from_scaled_axis(axis * 3.0),
            place,
        );
        let bounds = Aabb::from_points([a, b]);
        let expected =
            Aabb::from_points(bounds.corners().map(|corner| transform.transform_point3(corner)));
        assert_near(bounds.transformed(&transform).min, expected.min);
        assert_near(bounds.transformed(&transform).max, expected.max);
    }
    let unit = Aabb { min: Vec3::ZERO, max: Vec3::ONE };
    assert!(unit.intersects(&Aabb::from_points([Vec3::ONE])));
    assert!(
        !unit.intersects(&Aabb::from_points([Vec3::X * 1.1])) && !unit.intersects(&Aabb::EMPTY)
    );
    assert!(Aabb::EMPTY.transformed(&Affine3A::IDENTITY).is_empty());
    assert_eq!(Aabb::EMPTY.union(&unit), unit);
}

#[test]
fn cheap_bounds_hold_every_pose() {
    let model = Gltf::with_everything().import();
    let (mut random, mut matrices) = (fastrand::Rng::with_seed(2), Vec::new());
    for part in &model.parts {
        let mut alone = ModelAsset::clone(&model);
        alone.parts = vec![part.clone()];
        for _ in 0..200 {
            let mut pose = model.rest_pose();
            pose.weights.iter_mut().for_each(|weight| *weight = random.f32() * 4.0 - 2.0);
            for node in &mut pose.nodes {
                let [translation, axis, scale] =
                    std::array::from_fn(|_| random_vector(&mut random) * 3.0);
                *node = Trs { translation, rotation: Quat::from_scaled_axis(axis), scale };
            }
            model.node_matrices(&pose, &mut matrices);
            let cheap = model.part_bounds(part, &matrices, &pose.weights);
            let both = cheap.union(&alone.exact_bounds(&pose));
            assert_near(both.min, cheap.min);
            assert_near(both.max, cheap.max);
        }
    }
}

#[test]
fn rays_meet_a_sphere_where_algebra_says() {
    let model = ModelAsset::from_mesh(Mesh::sphere()).unwrap();
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..200 {
        let origin = random_vector(&mut random).normalize() * 3.0;
        let direction = (random_vector(&mut random) * 0.5 - origin).normalize();
        let nearest = origin.reject_from(direction).length();
        let hit = cast(&model, &model.rest_pose(), origin, direction * 2.0);
        if nearest < 0.45 {
            let distance = -origin.dot(direction) - (0.25 - nearest * nearest).sqrt();
            let (t, normal) = hit.unwrap();
            assert!((t * 2.0 - distance).abs() < 0.01);
            assert!(normal.dot((origin + direction * distance) * 2.0) > 0.99);
        } else if nearest > 0.5 {
            assert_eq!(hit, None);
        }
        assert_eq!(cast(&model, &model.rest_pose(), origin, -direction), None);
    }
    let plane = ModelAsset::from_mesh(Mesh::plane()).unwrap();
    assert_eq!(cast(&plane, &plane.rest_pose(), Vec3::Y, -Vec3::Y), Some((1.0, Vec3::Y)));
}

#[test]
fn rays_meet_the_sides_that_are_drawn_where_they_are_posed() {
    let from = |gltf: &Gltf, origin: Vec3| {
        let model = gltf.import();
        cast(&model, &model.rest_pose(), origin, Vec3::Z * -origin.z.signum())
    };
    let mut gltf = Gltf::triangle();
    assert_eq!(from(&gltf, vec3(0.2, 0.2, -2.0)), None);
    gltf.set("nodes/0/scale", json!([-1, 1, 1]));
    assert_eq!(from(&gltf, vec3(-0.2, 0.2, 2.0)), Some((2.0, Vec3::Z)));
    assert_eq!(from(&gltf, vec3(-0.2, 0.2, -2.0)), None);
    gltf.set("materials/0/doubleSided", true).set(&format!("{PRIMITIVE}/material"), 0);
    assert_eq!(from(&gltf, vec3(-0.2, 0.2, -2.0)), Some((2.0, -Vec3::Z)));
    gltf.skin(&[0u8; 12], &[1.0f32; 12], 1).set("nodes/1/translation", json!([10, 0, 1]));
    assert_eq!(from(&gltf, vec3(10.2, 0.2, 2.0)), Some((1.0, Vec3::Z)));
}
