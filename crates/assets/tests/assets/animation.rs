//! Sampling, blending and retargeting.

use dotglade_assets::*;
use glam::{Quat, Vec3};
use serde_json::json;

use crate::fixtures::{assert_near, assert_says};
use crate::gltf_builder::{Gltf, PRIMITIVE};

fn posed(model: &ModelAsset, time: f32) -> Pose {
    let mut pose = model.rest_pose();
    model.clips[0].sample(time, &mut pose);
    pose
}

#[test]
fn step_and_linear_keys_hold_outside_their_times() {
    let values = [1.0f32, 3.0, 7.0, 9.0].map(|x| [x, 0.0, 0.0]).concat();
    let times = [f32::NAN, -1.0, 1.0, 1.5, 2.0, 3.0, 4.0, f32::INFINITY];
    for (interpolation, expected) in [
        ("STEP", [1.0, 1.0, 1.0, 1.0, 7.0, 7.0, 9.0, 9.0]),
        ("LINEAR", [1.0, 1.0, 1.0, 2.0, 7.0, 8.0, 9.0, 9.0]),
    ] {
        let model = Gltf::triangle()
            .animate(0, "translation", interpolation, &[1.0, 2.0, 2.0, 4.0], &values)
            .import();
        assert_eq!(times.map(|time| posed(&model, time).nodes[0].translation.x), expected);
        assert_eq!(model.clips[0].duration, 4.0);
    }
}

#[test]
fn cubic_keys_reproduce_a_cubic() {
    let (curve, slope) = (|t: f32| t * t * t - 2.0 * t, |t: f32| 3.0 * t * t - 2.0);
    let times = [0.0, 0.5, 2.5];
    let keys = times.map(|t| [[slope(t); 3], [curve(t); 3], [slope(t); 3]].concat()).concat();
    let model = Gltf::triangle().animate(0, "scale", "CUBICSPLINE", &times, &keys).import();
    for time in (0..=25).map(|step| step as f32 / 10.0) {
        assert_near(posed(&model, time).nodes[0].scale, [curve(time); 3]);
    }
    let keys = [
        [0.0; 4],
        Quat::IDENTITY.into(),
        [0.0; 4],
        [0.0; 4],
        Quat::from_rotation_y(2.0).into(),
        [0.0f32; 4],
    ];
    let model = Gltf::triangle()
        .animate(0, "rotation", "CUBICSPLINE", &[0.0, 1.0], &keys.concat())
        .import();
    assert!(posed(&model, 0.5).nodes[0].rotation.abs_diff_eq(Quat::from_rotation_y(1.0), 1e-6));
}

#[test]
fn rotations_take_the_short_way_at_an_even_rate() {
    for angle in [0.01, 0.12, 0.14, 1.0, 3.0] {
        for sign in [1.0, -1.0] {
            let keys =
                [Quat::IDENTITY, Quat::from_rotation_z(angle) * sign].map(|key| key.to_array());
            let model = Gltf::triangle()
                .animate(0, "rotation", "LINEAR", &[0.0, 1.0], &keys.concat())
                .import();
            for time in [0.2, 0.5, 0.9] {
                let (sin, cos) = (angle * time).sin_cos();
                assert_near(posed(&model, time).nodes[0].rotation * Vec3::X, [cos, sin, 0.0]);
            }
        }
    }
}

#[test]
fn weights_and_rotations_may_be_normalised_integers() {
    let mut gltf = Gltf::triangle();
    gltf.set(&format!("{PRIMITIVE}/targets"), json!([{}, {}]));
    gltf.animate(0, "weights", "LINEAR", &[0.0, 1.0], &[0u8, 255, 255, 255]);
    let pose =
        posed(&gltf.animate(0, "rotation", "STEP", &[0.0], &[0i8, 0, -90, 90]).import(), 0.25);
    assert_eq!(pose.weights, [0.25, 1.0]);
    assert_near(pose.nodes[0].rotation * Vec3::X, Vec3::NEG_Y);
}

#[test]
fn channels_bind_by_index_and_touch_nothing_else() {
    let mut gltf = Gltf::triangle();
    gltf.set(
        "nodes",
        json!([{ "name": "twin", "mesh": 0 }, { "name": "twin", "children": [0] }, {}]),
    );
    gltf.animate(0, "translation", "LINEAR", &[0.0, 2.0], &[5.0f32; 6]);
    gltf.animate(2, "scale", "STEP", &[0.0], &[2.0f32; 3]);
    gltf.animate(1, "scale", "STEP", &[9.0], &[3.0f32; 3]);
    let model = gltf.set("animations/0/channels/2/target", json!({ "path": "pointer" })).import();
    let before = Trs { translation: Vec3::Y, rotation: Quat::from_rotation_x(1.0), scale: Vec3::Z };
    let mut pose = Pose { nodes: vec![before; 3], weights: Vec::new() };
    model.clips[0].sample(1.0, &mut pose);
    let moved = Trs { translation: Vec3::splat(5.0), ..before };
    assert_eq!(pose.nodes, [before, moved, Trs { scale: Vec3::splat(2.0), ..before }]);
    assert_eq!(model.clips[0].duration, 2.0);
}

#[test]
fn posing_allocates_nothing() {
    let model = Gltf::with_everything().import();
    let (rest, mut pose, mut matrices) = (model.rest_pose(), model.rest_pose(), Vec::new());
    model.node_matrices(&pose, &mut matrices);
    let allocated = allocation_counter::measure(|| {
        pose.clone_from(&rest);
        model.clips[0].sample(0.5, &mut pose);
        pose.blend(&rest, 0.5, None);
        model.node_matrices(&pose, &mut matrices);
        assert!(!model.part_bounds(&model.parts[0], &matrices, &pose.weights).is_empty());
    })
    .bytes_total;
    assert_eq!((allocated, pose.weights[0]), (0, 0.25));
}

#[test]
fn a_blend_moves_only_the_masked_nodes() {
    let far = Trs {
        translation: Vec3::X * 4.0,
        rotation: -Quat::from_rotation_z(2.0),
        scale: Vec3::splat(5.0),
    };
    let mut pose = Pose { nodes: vec![Trs::IDENTITY; 2], weights: vec![0.0] };
    pose.blend(&Pose { nodes: vec![far; 2], weights: vec![1.0] }, 0.25, Some(&[false, true]));
    assert_eq!((pose.nodes[0], pose.weights[0]), (Trs::IDENTITY, 0.25));
    assert_eq!((pose.nodes[1].translation, pose.nodes[1].scale), (Vec3::X, Vec3::splat(2.0)));
    assert_near(pose.nodes[1].rotation * Vec3::X, Quat::from_rotation_z(0.5) * Vec3::X);
}

#[test]
fn a_clip_is_retargeted_by_node_name() {
    let rig = |names: [&str; 3]| {
        let mut gltf = Gltf::triangle();
        gltf.set("nodes", names.map(|name| json!({ "name": name, "mesh": 0 })));
        gltf.set(&format!("{PRIMITIVE}/targets"), json!([{}])).clone()
    };
    let mut from = rig(["arm", "tail", ""]);
    from.animate(0, "weights", "STEP", &[0.0], &[0.5f32]);
    for node in 0..3 {
        from.animate(node, "translation", "STEP", &[0.0], &[node as f32 + 1.0; 3]);
    }
    let from = from.import();
    let retarget = |names| from.clips[0].retarget(&from, &rig(names).import());

    let mut pose = from.rest_pose();
    retarget(["", "leg", "arm"]).unwrap().sample(0.0, &mut pose);
    assert_eq!(Vec::from_iter(pose.nodes.iter().map(|node| node.translation.x)), [0.0, 0.0, 1.0]);
    assert_eq!(pose.weights, [0.0, 0.0, 0.5]);
    assert_says(retarget(["arm", "arm", "tail"]).unwrap_err(), "two nodes named \"arm\"");
    assert_says(retarget(["a", "b", ""]).unwrap_err(), "has no node named");
}
