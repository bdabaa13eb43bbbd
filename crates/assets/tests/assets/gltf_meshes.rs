//! Accessors, primitives, skins and morph targets.

use dotglade_assets::*;
use glam::{Mat4, Vec3, Vec4, vec3, vec4};
use serde_json::json;

use crate::fixtures::assert_near;
use crate::gltf_builder::{Component, Gltf, PRIMITIVE, TRIANGLE};

#[test]
fn every_component_type_is_read_plain_and_normalised() {
    fn check<T: Component>(stored: [T; 3], plain: [f32; 3], normalised: [f32; 3]) {
        let mut gltf = Gltf::triangle();
        let accessor = gltf.attribute("POSITION", "VEC3", &stored.repeat(3));
        assert_near(gltf.import().meshes[0].positions[2], plain);
        assert_near(gltf.normalize(accessor).import().meshes[0].positions[2], normalised);
    }
    check([-128i8, -127, 127], [-128.0, -127.0, 127.0], [-1.0, -1.0, 1.0]);
    check([0u8, 51, 255], [0.0, 51.0, 255.0], [0.0, 0.2, 1.0]);
    check([-32768i16, 0, 32767], [-32768.0, 0.0, 32767.0], [-1.0, 0.0, 1.0]);
    check([0u16, 13107, 65535], [0.0, 13107.0, 65535.0], [0.0, 0.2, 1.0]);
    check([0u32, 1 << 30, 1 << 31], [0.0, 2f32.powi(30), 2f32.powi(31)], [0.0, 0.25, 0.5]);
}

#[test]
fn indices_of_every_size_are_read() {
    for gltf in [
        Gltf::triangle().indices(&[0u8, 2, 1]),
        Gltf::triangle().indices(&[0u16, 2, 1]),
        Gltf::triangle().indices(&[0u32, 2, 1]),
    ] {
        let mesh = &gltf.import().meshes[0];
        assert_eq!(mesh.positions, [Vec3::ZERO, Vec3::Y, Vec3::X]);
        assert_eq!(mesh.normals, [Vec3::NEG_Z; 3]);
    }
}

#[test]
fn interleaved_elements_are_read_to_the_last_byte_of_their_view() {
    let rows: Vec<f32> =
        TRIANGLE.chunks(3).flat_map(|point| [point, &[0.0, 2.0, 0.0]].concat()).collect();
    let mut gltf = Gltf::with_positions(&rows);
    gltf.set("bufferViews/0/byteStride", 24).set("accessors/0/count", 3);
    let normals = gltf.json["accessors"][0].clone();
    gltf.set("accessors/1", normals).set("accessors/1/byteOffset", 12);
    let mesh = &gltf.set(&format!("{PRIMITIVE}/attributes/NORMAL"), 1).import().meshes[0];
    assert_eq!(mesh.positions, [Vec3::ZERO, Vec3::X, Vec3::Y]);
    assert_eq!(mesh.normals, [Vec3::Y; 3]);
}

#[test]
fn sparse_values_replace_those_of_the_base_or_zeros() {
    for (base, middle) in [(Some(0), Vec3::X), (None, Vec3::ZERO)] {
        let mut gltf = Gltf::triangle();
        let accessor = gltf.sparse(base, 3, &[0u16, 2], &[1.0, 2.0, 3.0, 4.0, 5.0, 6.0]);
        let model = gltf.set(&format!("{PRIMITIVE}/attributes/POSITION"), accessor).import();
        assert_eq!(model.meshes[0].positions, [vec3(1.0, 2.0, 3.0), middle, vec3(4.0, 5.0, 6.0)]);
    }
}

#[test]
fn all_seven_modes_are_unrolled() {
    let modes: [(_, &[u32]); 7] = [
        (Topology::Points, &[0, 1, 2, 3, 4, 5]),
        (Topology::Lines, &[0, 1, 2, 3, 4, 5]),
        (Topology::Lines, &[0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 0]),
        (Topology::Lines, &[0, 1, 1, 2, 2, 3, 3, 4, 4, 5]),
        (Topology::Triangles, &[0, 1, 2, 3, 4, 5]),
        (Topology::Triangles, &[0, 1, 2, 1, 3, 2, 2, 3, 4, 3, 5, 4]),
        (Topology::Triangles, &[1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 5, 0]),
    ];
    for (mode, (topology, expected)) in modes.into_iter().enumerate() {
        let mut gltf = Gltf::with_positions(&Vec::from_iter((0..18).map(|at| (at / 3) as f32)));
        let model = gltf.set(&format!("{PRIMITIVE}/mode"), mode).import();
        let mesh = &model.meshes[0];
        let drawn = mesh.indices.iter().map(|&index| mesh.positions[index as usize].x as u32);
        assert_eq!((mesh.topology, &*Vec::from_iter(drawn)), (topology, expected));
        assert_eq!(mesh.normals.is_empty(), mode < 4);
        assert_eq!(model.triangles(), if mode < 4 { 0 } else { expected.len() / 3 });
    }
}

#[test]
fn a_primitive_keeps_only_the_vertices_that_it_draws() {
    for indices in [&[4u8, 1, 3][..], &[4, 1, 3, 4, 1, 3]] {
        let mut gltf = Gltf::with_positions(&Vec::from_iter((0..15).map(|at| (at / 3) as f32)));
        gltf.attribute("NORMAL", "VEC3", &[1.0f32; 15]);
        let mesh = &gltf.indices(indices).import().meshes[0];
        assert_eq!(mesh.positions, [1.0, 3.0, 4.0].map(Vec3::splat));
        assert_eq!(mesh.indices[..3], [2, 0, 1]);
    }
}

#[test]
fn vertex_colours_have_three_or_four_parts() {
    fn color<T: Component>(shape: &str, stored: &[T], normalized: bool) -> Vec4 {
        let mut gltf = Gltf::triangle();
        let accessor = gltf.attribute("COLOR_0", shape, &stored.repeat(3));
        gltf.set(&format!("accessors/{accessor}/normalized"), normalized).import().meshes[0].colors
            [2]
    }
    assert_eq!(color("VEC3", &[0.5f32, 0.25, 0.0], false), vec4(0.5, 0.25, 0.0, 1.0));
    assert_eq!(color("VEC4", &[65535u16, 0, 0, 13107], true), vec4(1.0, 0.0, 0.0, 0.2));
    assert_eq!(color("VEC4", &[255u8, 0, 255, 0], false), vec4(1.0, 0.0, 1.0, 0.0));
}

#[test]
fn weights_are_normalised_and_unused_joints_are_harmless() {
    let joints = [0u8, 1, 200, 200, 1, 0, 0, 0, 0, 1, 0, 0];
    let weights = [0.245f32, 0.735, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 3.0, -1.0, 0.0, 0.0];
    let mesh = &Gltf::triangle().skin(&joints, &weights, 2).import().meshes[0];
    assert_eq!(mesh.joints, [[1, 0, 1, 1], [1; 4], [0; 4]]);
    assert!(mesh.weights[0].abs_diff_eq(vec4(0.75, 0.25, 0.0, 0.0), 1e-6));
    assert_eq!(mesh.weights[1..], [Vec4::X; 2]);
}

#[test]
fn the_strongest_four_joints_of_all_sets_are_kept() {
    let mut gltf = Gltf::triangle();
    gltf.skin(&[0u8, 1, 2, 3].repeat(3), &[0.05f32, 0.24, 0.05, 0.08].repeat(3), 8);
    gltf.attribute("JOINTS_1", "VEC4", &[4u8, 5, 6, 7].repeat(3));
    gltf.attribute("WEIGHTS_1", "VEC4", &[0.05f32, 0.16, 0.32, 0.05].repeat(3));
    let mesh = &gltf.import().meshes[0];
    assert_eq!(mesh.joints[0], [6, 1, 5, 3]);
    assert!(mesh.weights[0].abs_diff_eq(vec4(0.4, 0.3, 0.2, 0.1), 1e-6));
}

#[test]
fn byte_weights_and_thousands_of_joints_bend_a_mesh_whatever_its_node_does() {
    let mut gltf = Gltf::triangle();
    gltf.skin(&[4095u16, 0, 0, 0].repeat(3), &[204u8, 51, 0, 0].repeat(3), 4096);
    gltf.set("nodes/4096/translation", json!([10, 0, 0])).set("nodes/0/scale", json!([9, 9, 9]));
    let model = gltf.import();
    assert_near(model.exact_bounds(&model.rest_pose()).max, [9.0, 1.0, 0.0]);
    gltf.set("skins/0/joints/4096", 0)
        .assert_refused("skin 0: it has 4097 joints; the limit is 4096");
}

#[test]
fn inverse_binds_apply_before_the_joint() {
    let mut gltf = Gltf::triangle();
    let binds = gltf.accessor("MAT4", &Mat4::from_translation(-Vec3::X).to_cols_array());
    gltf.skin(&[0u8; 12], &[0.25f32; 12], 1).set("skins/0/inverseBindMatrices", binds);
    let model = gltf.set("nodes/1/scale", json!([3, 3, 3])).import();
    assert_near(model.exact_bounds(&model.rest_pose()).min, [-3.0, 0.0, 0.0]);
}

#[test]
fn a_skin_is_ignored_on_a_mesh_with_no_joints() {
    let mut gltf = Gltf::triangle();
    let model = gltf.set("nodes/0/skin", 0).set("skins/0/joints", json!([0])).import();
    assert_eq!(model.parts[0].skin, None);
}

#[test]
fn a_nodes_morph_weights_override_its_meshs() {
    let mut gltf = Gltf::triangle();
    let lift = gltf.sparse(None, 3, &[2u8], &[0.0, -1.0, 1.0]);
    gltf.set(&format!("{PRIMITIVE}/targets"), json!([{}, { "POSITION": lift }]));
    gltf.set("meshes/0/weights", json!([0, 0.5])).set("scenes/0/nodes/1", 1);
    let model = gltf.set("nodes/1", json!({ "mesh": 0, "weights": [0, -2] })).import();
    let pose = model.rest_pose();
    assert_eq!(pose.weights[model.parts[1].morph_weights.clone()], [0.0, -2.0]);
    assert_eq!(
        model.exact_bounds(&pose),
        Aabb { min: vec3(0.0, 0.0, -2.0), max: vec3(1.0, 3.0, 0.5) }
    );
    // With no normals in the file, the flat ones turn with the target.
    assert_near(model.meshes[0].normals[0] + model.meshes[0].morphs[1].normals[0], -Vec3::Y);
    assert_eq!(model.meshes.len(), 1);
}
