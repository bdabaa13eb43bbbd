//! Scenes and a model that are simple enough for their pictures to be worked out.

use std::path::{Path, PathBuf};

use serde_json::json;

use crate::sandbox::Sandbox;

pub const RED: [u8; 3] = [255, 0, 0];
pub const GREEN: [u8; 3] = [0, 255, 0];
pub const BLUE: [u8; 3] = [0, 0, 255];

/// Looks along -Z at a blue ground, with 60 rows and 10 texels to a unit.
pub const CAMERA: &str = r##"{"Transform": {"position": [0, 0, 10]}, "Camera":
    {"resolution": 60, "texels_per_unit": 10, "background": "#0000ff", "edges": false}}"##;

/// A red cube of side 2, in one flat colour.
pub const SQUARE: &str = r##""Shape": {}, "Transform": {"scale": 2},
    "Material": {"color": "#ff0000", "unlit": true}"##;

/// A scene with this camera, and an entity with these components.
pub fn scene(components: &str) -> String {
    format!(r#"{{"entities": [{CAMERA}, {{{components}}}]}}"#)
}

/// The square, moving right by 60 texels a second.
pub fn moving_square() -> String {
    scene(&format!(r#"{SQUARE}, "Velocity": {{"linear": [6, 0, 0]}}"#))
}

pub fn example_assets() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples/assets")
}

/// Writes `kite.gltf`: a red triangle that the clip "Fly" carries 10 along X in half a second, and
/// a camera that sees 4 units from top to bottom.
pub fn write_kite(sandbox: &Sandbox) {
    let corners = [0., 0., 0., 1., 0., 0., 0., 1., 0.];
    let (times, places) = ([0., 0.5], [0., 0., 0., 10., 0., 0.]);
    let numbers: Vec<f32> = [&corners[..], &times, &places].concat();
    let bytes: Vec<_> = numbers.iter().flat_map(|number| number.to_le_bytes()).collect();
    let accessor = |offset: u32, count: u32, kind: &str| {
        json!({
            "bufferView": 0, "byteOffset": offset, "componentType": 5126,
            "count": count, "type": kind,
        })
    };
    let model = json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0, 1]}],
        "nodes": [{"name": "Sail", "mesh": 0}, {"camera": 0, "translation": [0, 0, 5]}],
        "cameras": [{
            "type": "orthographic",
            "orthographic": {"xmag": 2, "ymag": 2, "znear": 0.1, "zfar": 10},
        }],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
        "materials": [{
            "pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1]},
            "extensions": {"KHR_materials_unlit": {}},
        }],
        "animations": [{
            "name": "Fly",
            "samplers": [{"input": 1, "output": 2}],
            "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}],
        }],
        "accessors": [accessor(0, 3, "VEC3"), accessor(36, 2, "SCALAR"), accessor(44, 2, "VEC3")],
        "bufferViews": [{"buffer": 0, "byteLength": bytes.len()}],
        "buffers": [{"uri": "kite.bin", "byteLength": bytes.len()}],
    });
    sandbox.write("kite.bin", bytes);
    sandbox.write("kite.gltf", model.to_string());
}
