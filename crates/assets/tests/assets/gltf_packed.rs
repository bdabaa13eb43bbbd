//! Draco and meshopt compression.

use glam::{Quat, Vec3, vec4};
use optimesh::{indexcodec, vertexcodec};
use serde_json::json;

use crate::fixtures::assert_near;
use crate::gltf_builder::{Component, Gltf, PRIMITIVE, TRIANGLE};

/// A triangle with byte colours, in Draco's sequential form with nothing predicted or quantised.
pub fn draco_triangle() -> Gltf {
    let header = b"DRACO\x02\x02\x01\0\0\0";
    let faces = [1, 3, 1, 0, 2, 1];
    let attributes = [1, 2, 0, 9, 3, 0, 7, 2, 2, 3, 0, 4, 0, 0];
    let colors = [255, 51, 0].repeat(3);
    let stream =
        [header, &faces[..], &attributes, bytemuck::cast_slice(&TRIANGLE), &colors].concat();
    let mut gltf = Gltf::triangle();
    let packed =
        json!({ "bufferView": gltf.view(&stream), "attributes": { "POSITION": 7, "COLOR_0": 4 } });
    gltf.attribute("TEXCOORD_0", "VEC2", &[0.5f32; 6]);
    gltf.set("accessors/0", json!({ "componentType": 5126, "type": "VEC3", "count": 3 }));
    gltf.set(
        "accessors/2",
        json!({ "componentType": 5121, "type": "VEC3", "count": 3, "normalized": true }),
    );
    gltf.set(&format!("{PRIMITIVE}/attributes/COLOR_0"), 2);
    gltf.set(&format!("{PRIMITIVE}/extensions/KHR_draco_mesh_compression"), packed);
    gltf.set("extensionsRequired", json!(["KHR_draco_mesh_compression"]));
    gltf
}

/// Makes an accessor's view a packed one, whose own buffer is a fallback with no data.
fn pack(gltf: &mut Gltf, accessor: usize, stream: &[u8], stride: usize, mode: &str, filter: &str) {
    let stated = gltf.json["accessors"][accessor].clone();
    let stored = gltf.view(stream);
    let mut packed = gltf.json["bufferViews"][stored].clone();
    (packed["byteStride"], packed["count"]) = (stride.into(), stated["count"].clone());
    (packed["mode"], packed["filter"]) = (mode.into(), filter.into());
    let name =
        if stream[0] == 0xa1 { "KHR_meshopt_compression" } else { "EXT_meshopt_compression" };
    let view = format!("bufferViews/{}", stated["bufferView"]);
    gltf.set(&format!("{view}/extensions/{name}"), packed).set(&format!("{view}/buffer"), 1);
    if mode == "ATTRIBUTES" {
        gltf.set(&format!("{view}/byteStride"), stride);
    }
    gltf.set(
        "buffers/1",
        json!({ "byteLength": 4096, "extensions": { name: { "fallback": true } } }),
    );
    gltf.set("extensionsRequired", json!([name]));
}

/// Packs an accessor of three elements, in version 0 or 1 of the format.
fn pack_three<T: Component>(
    gltf: &mut Gltf,
    accessor: usize,
    numbers: &[T],
    filter: &str,
    version: i32,
) {
    let (bytes, stride) = (bytemuck::cast_slice(numbers), size_of_val(numbers) / 3);
    let mut stream = vec![0; vertexcodec::encode_vertex_buffer_bound(3, stride)];
    let length = vertexcodec::encode_vertex_buffer_level(&mut stream, bytes, 3, stride, 2, version);
    pack(gltf, accessor, &stream[..length], stride, "ATTRIBUTES", filter);
}

pub fn meshopt_triangle(index_mode: &str, wide_indices: bool, version: i32) -> Gltf {
    let mut gltf = Gltf::triangle();
    let mut stream = [0; 64];
    let length = match index_mode {
        "TRIANGLES" => indexcodec::encode_index_buffer(&mut stream, &[0, 2, 1]),
        _ => indexcodec::encode_index_sequence(&mut stream, &[0, 2, 1]),
    };
    if wide_indices {
        gltf.indices(&[0u32; 3])
    } else {
        gltf.indices(&[0u16; 3])
    };
    pack(&mut gltf, 1, &stream[..length], if wide_indices { 4 } else { 2 }, index_mode, "NONE");
    pack_three(&mut gltf, 0, &TRIANGLE, "NONE", version);
    gltf
}

#[test]
fn draco_attributes_are_found_by_id_beside_plain_ones() {
    let mesh = &draco_triangle().import().meshes[0];
    assert_eq!(mesh.positions, [Vec3::ZERO, Vec3::Y, Vec3::X]);
    assert_eq!((mesh.colors[2], mesh.uvs[2].x), (vec4(1.0, 0.2, 0.0, 1.0), 0.5));
    draco_triangle()
        .set("bufferViews/1/byteLength", 40)
        .assert_refused("primitive 0: Draco: the packed data is damaged");
    let id = format!("{PRIMITIVE}/extensions/KHR_draco_mesh_compression/attributes/POSITION");
    draco_triangle().set(&id, 1).assert_refused("the Draco data has no attribute 1");
}

#[test]
fn meshopt_views_equal_plain_ones() {
    let plain = Gltf::triangle().indices(&[0u8, 2, 1]).import();
    for mode in ["TRIANGLES", "INDICES"] {
        assert_eq!(meshopt_triangle(mode, false, 0).import(), plain);
        assert_eq!(meshopt_triangle(mode, true, 1).import(), plain);
    }
}

#[test]
fn meshopt_filters_are_undone() {
    let mut gltf = Gltf::triangle();
    // A signed exponent in the top byte and a signed mantissa below it: 3 / 2, -1 × 4 and 0.
    pack_three(&mut gltf, 0, &[0xff00_0003u32, 0x02ff_ffff, 0].repeat(3), "EXPONENTIAL", 0);
    assert_near(gltf.import().meshes[0].positions[2], [1.5, -4.0, 0.0]);

    let normals = gltf.attribute("NORMAL", "VEC3", &[0i8; 9]);
    pack_three(gltf.normalize(normals), normals, &[127i8, 127, 127, 0].repeat(3), "OCTAHEDRAL", 0);
    assert_near(gltf.import().meshes[0].normals[2], Vec3::NEG_Z);
    let normals = gltf.attribute("NORMAL", "VEC3", &[0i16; 9]);
    pack_three(
        gltf.normalize(normals),
        normals,
        &[-3000i16, 0, 7000, 0].repeat(3),
        "OCTAHEDRAL",
        0,
    );
    assert_near(gltf.import().meshes[0].normals[2], [-0.6, 0.0, 0.8]);

    // Luma, two chromas, and an alpha whose highest set bit gives the scale.
    let color = vec4(0.8, 0.2, 0.4, 1.0);
    let (narrow, wide) = ([102i8, 51, -51, -1], [1638i16, 819, -819, 4095]);
    let colors = gltf.attribute("COLOR_0", "VEC4", &[0u8; 12]);
    pack_three(gltf.normalize(colors), colors, &narrow.repeat(3), "COLOR", 1);
    assert!(gltf.import().meshes[0].colors[2].abs_diff_eq(color, 0.01));
    let colors = gltf.attribute("COLOR_0", "VEC4", &[0u16; 12]);
    pack_three(gltf.normalize(colors), colors, &wide.repeat(3), "COLOR", 1);
    assert!(gltf.import().meshes[0].colors[2].abs_diff_eq(color, 0.001));

    // The three smallest parts times √2, then the scale, whose low bits name the part left out.
    let turn = Quat::from_rotation_y(-1.0);
    let stored = [0, (turn.y * 2f32.sqrt() * 32767.0) as i16, 0, 32767];
    gltf.animate(0, "rotation", "STEP", &[0.0, 1.0, 2.0], &[0i16; 12]);
    let output = gltf.json["accessors"].as_array().unwrap().len() - 1;
    pack_three(&mut gltf, output, &stored.repeat(3), "QUATERNION", 0);
    let model = gltf.import();
    let mut pose = model.rest_pose();
    model.clips[0].sample(1.0, &mut pose);
    assert!(pose.nodes[0].rotation.abs_diff_eq(turn, 1e-4));
}

#[test]
fn meshopt_filters_take_any_bits() {
    let mut random = fastrand::Rng::with_seed(8);
    for filter in ["OCTAHEDRAL", "QUATERNION", "COLOR"].into_iter().cycle().take(600) {
        let extremes = [0, 1, -1, i16::MIN, i16::MAX];
        let bits: [i16; 12] = std::array::from_fn(|_| {
            extremes.get(random.usize(..8)).copied().unwrap_or(random.i16(..))
        });
        let mut gltf = Gltf::triangle();
        let colors = gltf.attribute("COLOR_0", "VEC4", &[0u8; 12]);
        let length = if filter == "QUATERNION" || random.bool() { 12 } else { 6 };
        pack_three(&mut gltf, colors, &bits[..length], filter, 1);
        assert_eq!(gltf.import().meshes[0].colors.len(), 3);
    }
}

#[test]
fn broken_meshopt_views_are_refused() {
    for (view, field, value, expected) in [
        (0, "byteLength", json!(20), "buffer view 0: meshopt: the packed data is damaged"),
        (0, "byteStride", json!(7), "byteStride 7 does not suit"),
        (0, "filter", json!("QUATERNION"), "byteStride 12 does not suit"),
        (0, "count", json!(1_000_000), "cannot hold 1000000 elements"),
        (1, "count", json!(4), "4 indices do not make whole triangles"),
        (1, "filter", json!("OCTAHEDRAL"), "indices cannot have a filter"),
    ] {
        let path = format!("bufferViews/{view}/extensions/EXT_meshopt_compression/{field}");
        meshopt_triangle("TRIANGLES", false, 0).set(&path, value).assert_refused(expected);
    }
}
