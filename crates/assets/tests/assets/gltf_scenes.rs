//! Nodes, scenes, cameras, lights and instances.

use std::f32::consts::FRAC_PI_4;

use dotglade_assets::*;
use glam::{Affine3A, Mat4, Quat, Vec3, vec3};
use serde_json::{Value, json};

use crate::fixtures::assert_near;
use crate::gltf_builder::Gltf;

#[test]
fn parents_come_first_and_their_transforms_compose() {
    let nodes = json!([
        { "name": "leaf", "mesh": 0, "translation": [1, 0, 0] },
        { "name": "root", "children": [2], "scale": [2, 2, 2] },
        { "name": "arm", "children": [0], "rotation": [0, 0, 3, 3] },
    ]);
    let model = Gltf::triangle().set("nodes", nodes).set("scenes/0/nodes/0", 1).import();
    let tree = Vec::from_iter(model.nodes.iter().map(|node| (node.name.as_str(), node.parent)));
    assert_eq!(tree, [("root", None), ("arm", Some(0)), ("leaf", Some(1))]);
    let bounds = model.exact_bounds(&model.rest_pose());
    assert_near(bounds.min, [-2.0, 2.0, 0.0]);
    assert_near(bounds.max, [0.0, 4.0, 0.0]);
}

#[test]
fn matrices_survive_mirrored_and_flattened() {
    let mut random = fastrand::Rng::with_seed(4);
    for _ in 0..300 {
        let scale =
            Vec3::from_array(std::array::from_fn(|_| [-2.0, 0.0, 0.001, 3.0][random.usize(..4)]));
        let turn = Quat::from_scaled_axis(vec3(random.f32(), random.f32(), random.f32()) * 6.0);
        let matrix = Affine3A::from_scale_rotation_translation(scale, turn, vec3(1.0, 2.0, 3.0));
        let model =
            Gltf::triangle().set("nodes/0/matrix", Mat4::from(matrix).to_cols_array()).import();
        assert!(model.nodes[0].rest.to_affine().abs_diff_eq(matrix, 1e-5), "{scale}");
    }
    let sheared = json!([1, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]);
    Gltf::triangle()
        .set("nodes/0/matrix", sheared)
        .import_despite("node 0: its matrix has a shear");
}

#[test]
fn the_default_scene_is_drawn_or_else_the_first_or_else_everything() {
    let drawn = |gltf: &Gltf| Vec::from_iter(gltf.import().parts.iter().map(|part| part.node));
    let mut gltf = Gltf::triangle();
    gltf.set("nodes/1/mesh", 0).set("scenes/1/nodes", json!([1]));
    assert_eq!(drawn(&gltf), [0]);
    assert_eq!(drawn(gltf.clone().set("scene", 1)), [1]);
    assert_eq!(drawn(gltf.clone().set("scenes", json!([]))), [0, 1]);
    gltf.set("scenes/0", json!({})).import_despite("its default scene draws none");
}

#[test]
fn a_chain_100_000_deep_is_imported_and_posed() {
    let mut nodes: Vec<Value> = (0..100_000)
        .map(|index| json!({ "children": [index + 1], "translation": [1, 0, 0] }))
        .collect();
    nodes.push(json!({ "mesh": 0 }));
    let model = Gltf::triangle().set("nodes", nodes).import();
    assert_eq!(model.exact_bounds(&model.rest_pose()).min.x, 100_000.0);
}

#[test]
fn cameras_and_lights_are_read() {
    let mut gltf = Gltf::triangle();
    gltf.set(
        "cameras/0",
        json!({ "type": "perspective", "perspective": { "yfov": 0.7, "znear": 1 } }),
    );
    gltf.set(
        "cameras/1",
        json!({ "type": "orthographic", "orthographic": { "xmag": 4, "ymag": 3 } }),
    );
    let lights = json!([
        { "type": "directional" },
        { "type": "point", "color": [1, 0, 0], "intensity": 20, "range": 5 },
        { "type": "spot", "spot": { "innerConeAngle": 0.25 } },
    ]);
    gltf.set("extensions/KHR_lights_punctual/lights", lights)
        .set("scenes/0/nodes", json!([0, 1, 2]));
    for node in 0..3 {
        gltf.set(&format!("nodes/{node}/extensions/KHR_lights_punctual/light"), node);
    }
    let model = gltf.set("nodes/1/camera", 0).set("nodes/2/camera", 1).import();
    let cameras = [
        ModelCamera { node: 1, lens: Lens::Perspective { vertical_fov: 0.7 } },
        ModelCamera { node: 2, lens: Lens::Orthographic { half_height: 3.0 } },
    ];
    assert_eq!(model.cameras, cameras);
    let sun =
        ModelLight { node: 0, kind: LightKind::Sun, color: Vec3::ONE, intensity: 1.0, range: None };
    let lamp = ModelLight {
        node: 1,
        kind: LightKind::Point,
        color: Vec3::X,
        intensity: 20.0,
        range: Some(5.0),
    };
    let spot =
        ModelLight { node: 2, kind: LightKind::Spot { inner: 0.25, outer: FRAC_PI_4 }, ..sun };
    assert_eq!(model.lights, [sun, lamp, spot]);
}

#[test]
fn instances_are_placed_within_their_node() {
    let mut gltf = Gltf::triangle();
    let moves = gltf.accessor("VEC3", &[0.0f32, 0.0, 0.0, -10.0, 0.0, 0.0]);
    let turns = gltf.accessor("VEC4", &[0i8, 0, 0, 127, 0, 0, 127, 0]);
    let scales = gltf.accessor("VEC3", &[1.0f32, 1.0, 1.0, 3.0, 3.0, 3.0]);
    let attributes = json!({ "TRANSLATION": moves, "ROTATION": turns, "SCALE": scales });
    gltf.normalize(turns).set("nodes/0/extensions/EXT_mesh_gpu_instancing/attributes", attributes);
    let model = gltf.set("nodes/0/scale", json!([2, 2, 2])).import();
    assert_eq!((model.triangles(), model.meshes.len()), (2, 1));
    let bounds = model.exact_bounds(&model.rest_pose());
    assert_near(bounds.min, [-26.0, -6.0, 0.0]);
    assert_near(bounds.max, [2.0, 2.0, 0.0]);
}
