//! Broken and outsize models are refused with the place and the cause.

use serde_json::json;

use crate::gltf_builder::{Gltf, PRIMITIVE};

const INSTANCES: &str = "nodes/0/extensions/EXT_mesh_gpu_instancing/attributes/TRANSLATION";

#[test]
fn an_index_that_leads_nowhere_is_refused() {
    for (path, expected) in [
        ("scene", "there is no scene 99: the file has 1"),
        ("scenes/0/nodes/0", "scene 0: there is no node 99"),
        ("nodes/1/children/0", "node 1: children: there is no node 99"),
        ("nodes/0/mesh", "node 0: there is no mesh 99"),
        ("nodes/0/skin", "node 0: there is no skin 99"),
        ("nodes/1/camera", "node 1: there is no camera 99"),
        ("nodes/2/extensions/KHR_lights_punctual/light", "node 2: there is no light 99"),
        ("skins/0/joints/1", "skin 0: there is no node 99"),
        ("skins/0/inverseBindMatrices", "skin 0: inverseBindMatrices: there is no accessor 99"),
        ("meshes/0/primitives/0/material", "mesh 0: there is no material 99"),
        ("meshes/0/primitives/0/indices", "primitive 0: indices: there is no accessor 99"),
        (
            "meshes/0/primitives/0/targets/0/POSITION",
            "morph target 0: POSITION: there is no accessor 99",
        ),
        (
            "materials/0/pbrMetallicRoughness/baseColorTexture/index",
            "material 0: there is no texture 99",
        ),
        ("textures/0/source", "texture 0: there is no image 99"),
        ("textures/0/sampler", "texture 0: there is no sampler 99"),
        ("accessors/0/bufferView", "accessor 0: there is no buffer view 99"),
        ("bufferViews/0/buffer", "buffer view 0: there is no buffer 99"),
        ("animations/0/channels/1/sampler", "animation 0: channel 1: there is no sampler 99"),
        ("animations/0/channels/1/target/node", "animation 0: channel 1: there is no node 99"),
    ] {
        Gltf::with_everything().set(path, 99).assert_refused(expected);
    }
}

#[test]
fn a_value_that_cannot_be_right_is_refused() {
    for (path, value, expected) in [
        ("accessors/0/type", json!("VEC2"), "accessor 0: its type is VEC2, where VEC3 is needed"),
        ("accessors/0/componentType", json!(5124), "accessor 0: 5124 is not a componentType"),
        ("accessors/0/byteOffset", json!(4), "accessor 0: 3 elements from byte 4 do not fit"),
        ("accessors/1/componentType", json!(5122), "accessor 1: indices must be unsigned"),
        ("accessors/2/count", json!(2), "TEXCOORD_0: it has 2 elements, but POSITION has 3"),
        ("bufferViews/0/byteStride", json!(4), "accessor 0: a byteStride of 4 is less"),
        ("bufferViews/0/byteLength", json!(9999), "buffer view 0: it needs 9999 bytes"),
        ("meshes/0/primitives/0/mode", json!(7), "primitive 0: 7 is not a mode"),
        (
            "meshes/0/primitives/0/attributes/JOINTS_1",
            json!(3),
            "only one of JOINTS_1 and WEIGHTS_1",
        ),
        ("meshes/0/weights", json!([1, 1]), "2 weights are given for the 1 morph targets"),
        ("skins/0/joints", json!([1]), "skin 0: it has 1 joints, but the mesh names joint 1"),
        (
            "skins/0/joints",
            json!([1, 2, 3]),
            "skin 0: it has 3 joints, but 2 inverse bind matrices",
        ),
        ("nodes/3/skin", json!(0), "node 3: it has both a skin and instances"),
        ("materials/0/alphaMode", json!("CLIP"), "materials[0].alphaMode: unknown variant `CLIP`"),
        ("animations/0/channels/0/target/path", json!("size"), "channel 0: its path is \"size\""),
        (
            "animations/0/samplers/1/interpolation",
            json!("CUBICSPLINE"),
            "2 keys need 6 output values, not 2",
        ),
    ] {
        Gltf::with_everything().set(path, value).assert_refused(expected);
    }
}

#[test]
fn bad_numbers_in_buffers_are_refused() {
    Gltf::triangle().indices(&[0u8, 1, 3]).assert_refused("primitive 0: index 3 is out of range");
    Gltf::with_positions(&[0.0, 0.0, 0.0, 0.0, f32::NAN, 0.0, 0.0, 0.0, 0.0]).assert_refused(
        "model.glb: node 0: mesh 0: primitive 0: POSITION: accessor 0: element 1 is NaN",
    );
    Gltf::triangle()
        .animate(0, "scale", "STEP", &[1.0, 0.5], &[1.0f32; 6])
        .assert_refused("key 1 is earlier than key 0");
    Gltf::triangle().animate::<f32>(0, "scale", "STEP", &[], &[]).assert_refused("it has no keys");
    Gltf::triangle()
        .skin(&[5000u16; 12], &[1.0f32; 12], 1)
        .assert_refused("vertex 0 names joint 5000");
    let mut gltf = Gltf::triangle();
    let accessor = gltf.sparse(None, 3, &[3u8], &[0.0; 3]);
    gltf.set(&format!("{PRIMITIVE}/attributes/POSITION"), accessor)
        .assert_refused("accessor 1: sparse: index 3 is out of range");
}

#[test]
fn geometry_that_is_left_out_is_reported() {
    let model = Gltf::triangle()
        .indices(&[0u8, 1, 2, 0])
        .import_despite("4 vertices do not make whole triangles");
    assert_eq!(model.triangles(), 1);
    let model = Gltf::triangle()
        .set("meshes/0/primitives/1/attributes", json!({}))
        .import_despite("primitive 1: it has no POSITION");
    assert_eq!(model.parts.len(), 1);
}

#[test]
fn a_bad_camera_or_sampler_does_not_cost_the_model() {
    let model = Gltf::with_everything()
        .set("cameras/0/perspective/yfov", 60)
        .import_despite("camera 0: its yfov is 60");
    assert!(model.cameras.is_empty());
    let mut gltf = Gltf::with_everything();
    gltf.set("samplers/0/magFilter", 9987).set("textures/0/sampler", 0);
    assert_eq!(gltf.import_despite("sampler 0: 9987 is not a magFilter").surfaces, model.surfaces);
}

#[test]
fn nodes_must_form_trees() {
    for (nodes, expected) in [
        (json!([{ "children": [0] }]), "node 0: it is its own ancestor"),
        (json!([{}, { "children": [1, 0] }]), "node 1: it is its own ancestor"),
        (json!([{}, { "children": [2] }, { "children": [1] }]), "form a cycle"),
        (
            json!([{ "children": [2] }, { "children": [2] }, {}]),
            "node 2: it has two parents, nodes 0 and 1",
        ),
        (json!([{ "children": [1, 1] }, {}]), "node 0: it lists child 1 twice"),
        (
            json!([{ "children": [1], "scale": [1e30, 1, 1] }, { "scale": [1e30, 1, 1] }]),
            "node 1: its place or size is too large",
        ),
    ] {
        Gltf::triangle().set("nodes", nodes).assert_refused(expected);
    }
}

#[test]
fn a_claimed_count_allocates_nothing() {
    let absurd = 4_000_000_000u32;
    let unbacked = json!({ "componentType": 5126, "type": "VEC3", "count": absurd });
    let mut sparse = Gltf::triangle();
    sparse.sparse(None, 3, &[0u8], &[0.0; 3]);
    sparse.set(&format!("{PRIMITIVE}/attributes/POSITION"), 1);
    for (gltf, expected) in [
        (
            Gltf::triangle().set("accessors/0/count", absurd),
            "4000000000 elements from byte 0 do not fit",
        ),
        (
            Gltf::triangle().set("accessors/0", unbacked.clone()),
            "4000000000 elements and no buffer view",
        ),
        (Gltf::triangle().set("accessors/0/count", u64::MAX), "accessors[0].count: invalid value"),
        (Gltf::triangle().set("buffers/0/byteLength", absurd), "it has 36 of 4000000000 bytes"),
        (Gltf::triangle().set("accessors/1", unbacked).set(INSTANCES, 1), "4000000000 instances"),
        (sparse.set("accessors/1/sparse/count", absurd), "it changes 4000000000 elements of 3"),
    ] {
        assert!(
            allocation_counter::measure(|| gltf.assert_refused(expected)).bytes_total < 1 << 20,
            "{expected}"
        );
    }
}

#[test]
fn small_files_that_multiply_are_refused() {
    let zeros = |count: usize| json!({ "componentType": 5126, "type": "VEC3", "count": count });
    let mut forest = Gltf::with_positions(&[0.0; 9000]);
    forest.set("accessors/1", zeros(200_000)).set(INSTANCES, 1);
    forest.assert_refused("draws more than 300000000 vertices");

    let primitive = json!({ "attributes": { "POSITION": 0 } });
    let mut crowd = Gltf::triangle();
    crowd.set("meshes/0/primitives", vec![primitive; 1000]).set("accessors/1", zeros(1001));
    crowd.set(INSTANCES, 1).assert_refused("more than 1000000 primitives");

    let mut faces = Gltf::with_positions(&[0.0; 9000]);
    faces.set(&format!("{PRIMITIVE}/targets"), vec![json!({}); 10_000]);
    assert!(
        allocation_counter::measure(|| faces.assert_refused("would unpack to more than"))
            .bytes_total
            < 8 << 20
    );
}
