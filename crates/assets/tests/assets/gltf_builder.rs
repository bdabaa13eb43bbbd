//! Writes glTF files for tests.

use std::sync::Arc;

use dotglade_assets::{ModelAsset, Problems};
use serde_json::{Value, json};

use crate::fixtures::{assert_says, import_among, png};

pub const TRIANGLE: [f32; 9] = [0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0];
pub const PRIMITIVE: &str = "meshes/0/primitives/0";

pub trait Component: bytemuck::Pod {
    const CODE: u32;
}

macro_rules! components {
    ($($number:ty = $code:literal),*) => { $(impl Component for $number { const CODE: u32 = $code; })* };
}
components!(i8 = 5120, u8 = 5121, i16 = 5122, u16 = 5123, u32 = 5125, f32 = 5126);

#[derive(Clone)]
pub struct Gltf {
    pub json: Value,
    pub binary: Vec<u8>,
}

impl Gltf {
    /// One node with one primitive. Accessor 0 and buffer view 0 hold the positions.
    pub fn with_positions(positions: &[f32]) -> Self {
        let json = json!({
            "asset": { "version": "2.0" },
            "scenes": [{ "nodes": [0] }],
            "nodes": [{ "mesh": 0 }],
            "meshes": [{ "primitives": [{ "attributes": {} }] }],
            "buffers": [{}],
        });
        let mut gltf = Self { json, binary: Vec::new() };
        gltf.attribute("POSITION", "VEC3", positions);
        gltf
    }

    pub fn triangle() -> Self {
        Self::with_positions(&TRIANGLE)
    }

    /// A triangle that is textured, coloured, skinned, morphed, animated, lit and instanced.
    pub fn with_everything() -> Self {
        let mut gltf = Self::triangle();
        gltf.indices(&[0u16, 1, 2]).texture(&png(2, &[[9, 8, 7, 255]; 4]));
        gltf.skin(&[0u8, 1, 0, 0].repeat(3), &[0.5f32, 0.5, 0.0, 0.0].repeat(3), 2);
        gltf.attribute("COLOR_0", "VEC4", &[255u8; 12]);
        let binds = gltf.accessor("MAT4", &glam::Mat4::IDENTITY.to_cols_array().repeat(2));
        let moves = gltf.sparse(None, 3, &[1u8], &[0.0f32, 0.0, 1.0]);
        gltf.set("skins/0/inverseBindMatrices", binds);
        gltf.set(&format!("{PRIMITIVE}/targets"), json!([{ "POSITION": moves }]));
        gltf.animate(0, "weights", "LINEAR", &[0.0, 1.0], &[0.0f32, 1.0]);
        gltf.animate(1, "rotation", "LINEAR", &[0.0, 1.0], &[0i16, 0, 0, 32767, 0, 32767, 0, 0]);
        gltf.animate(2, "scale", "CUBICSPLINE", &[0.0, 1.0], &[1.0f32; 18]);
        gltf.set("nodes/1/camera", 0).set("cameras", json!([{ "perspective": { "yfov": 1 } }]));
        gltf.set("extensions/KHR_lights_punctual/lights", json!([{ "type": "spot", "range": 3 }]));
        gltf.set("nodes/2/extensions/KHR_lights_punctual/light", 0);
        gltf.set("nodes/1/children", json!([3]));
        gltf.set("nodes/3", json!({ "mesh": 0, "matrix": glam::Mat4::IDENTITY.to_cols_array() }));
        gltf.set("nodes/3/extensions/EXT_mesh_gpu_instancing/attributes/TRANSLATION", 0);
        gltf
    }

    /// Sets the value at a path like "nodes/0/mesh", making whatever leads to it.
    pub fn set(&mut self, path: &str, value: impl Into<Value>) -> &mut Self {
        let mut place = &mut self.json;
        for key in path.split('/') {
            let Ok(index) = key.parse::<usize>() else {
                place = &mut place[key];
                continue;
            };
            if place.is_null() {
                *place = json!([]);
            }
            let list = place.as_array_mut().unwrap();
            list.resize(list.len().max(index + 1), json!({}));
            place = &mut list[index];
        }
        *place = value.into();
        self
    }

    fn push(&mut self, list: &str, value: Value) -> usize {
        let known = self.json.pointer(&format!("/{list}")).and_then(Value::as_array);
        let index = known.map_or(0, Vec::len);
        self.set(&format!("{list}/{index}"), value);
        index
    }

    pub fn view<T: Component>(&mut self, numbers: &[T]) -> usize {
        let view = json!({ "buffer": 0, "byteOffset": self.binary.len(), "byteLength": size_of_val(numbers) });
        self.binary.extend_from_slice(bytemuck::cast_slice(numbers));
        self.binary.resize(self.binary.len().next_multiple_of(4), 0);
        self.json["buffers"][0]["byteLength"] = self.binary.len().into();
        self.push("bufferViews", view)
    }

    pub fn accessor<T: Component>(&mut self, shape: &str, numbers: &[T]) -> usize {
        let width = match shape {
            "SCALAR" => 1,
            "MAT4" => 16,
            vector => vector[3..].parse().unwrap(),
        };
        let view = self.view(numbers);
        let count = numbers.len() / width;
        self.push(
            "accessors",
            json!({ "bufferView": view, "componentType": T::CODE, "type": shape, "count": count }),
        )
    }

    /// An accessor of `count` VEC3s, some of which differ from those of the `base` view.
    pub fn sparse<I: Component>(
        &mut self,
        base: Option<usize>,
        count: usize,
        places: &[I],
        values: &[f32],
    ) -> usize {
        let mut accessor = json!({
            "componentType": f32::CODE, "type": "VEC3", "count": count,
            "sparse": {
                "count": places.len(),
                "indices": { "bufferView": self.view(places), "componentType": I::CODE },
                "values": { "bufferView": self.view(values) },
            },
        });
        if let Some(view) = base {
            accessor["bufferView"] = view.into();
        }
        self.push("accessors", accessor)
    }

    pub fn normalize(&mut self, accessor: usize) -> &mut Self {
        self.set(&format!("accessors/{accessor}/normalized"), true)
    }

    pub fn attribute<T: Component>(&mut self, name: &str, shape: &str, numbers: &[T]) -> usize {
        let accessor = self.accessor(shape, numbers);
        self.set(&format!("{PRIMITIVE}/attributes/{name}"), accessor);
        accessor
    }

    pub fn indices<T: Component>(&mut self, indices: &[T]) -> &mut Self {
        let accessor = self.accessor("SCALAR", indices);
        self.set(&format!("{PRIMITIVE}/indices"), accessor)
    }

    /// Gives the triangle material 0, with this image as its base colour.
    pub fn texture(&mut self, image: &[u8]) -> &mut Self {
        self.attribute("TEXCOORD_0", "VEC2", &[0.0f32, 0.0, 1.0, 0.0, 0.0, 1.0]);
        let view = self.view(image);
        self.set("images/0/bufferView", view).set("textures/0/source", 0);
        self.set("materials/0/pbrMetallicRoughness/baseColorTexture/index", 0);
        self.set(&format!("{PRIMITIVE}/material"), 0)
    }

    /// Skins node 0 to new root nodes, from node 1 on.
    pub fn skin<J: Component, W: Component>(
        &mut self,
        joints: &[J],
        weights: &[W],
        count: usize,
    ) -> &mut Self {
        self.attribute("JOINTS_0", "VEC4", joints);
        let accessor = self.attribute("WEIGHTS_0", "VEC4", weights);
        self.set(&format!("accessors/{accessor}/normalized"), W::CODE != f32::CODE);
        self.set(&format!("nodes/{count}"), json!({})).set("nodes/0/skin", 0);
        self.set("scenes/0/nodes", Vec::from_iter(0..=count));
        self.set("skins/0/joints", Vec::from_iter(1..=count))
    }

    /// Adds a channel to animation 0.
    pub fn animate<T: Component>(
        &mut self,
        node: usize,
        path: &str,
        interpolation: &str,
        times: &[f32],
        values: &[T],
    ) -> &mut Self {
        let shape = match path {
            "rotation" => "VEC4",
            "weights" => "SCALAR",
            _ => "VEC3",
        };
        let (input, output) = (self.accessor("SCALAR", times), self.accessor(shape, values));
        self.set(&format!("accessors/{output}/normalized"), T::CODE != f32::CODE);
        let curve = json!({ "input": input, "output": output, "interpolation": interpolation });
        let sampler = self.push("animations/0/samplers", curve);
        let channel = json!({ "sampler": sampler, "target": { "node": node, "path": path } });
        self.push("animations/0/channels", channel);
        self
    }

    pub fn glb(&self) -> Vec<u8> {
        let mut json = self.json.to_string().into_bytes();
        json.resize(json.len().next_multiple_of(4), b' ');
        let word = |number: usize| (number as u32).to_le_bytes();
        let length = 28 + json.len() + self.binary.len();
        let header = [*b"glTF", word(2), word(length), word(json.len()), *b"JSON"];
        let binary_header = [word(self.binary.len()), *b"BIN\0"];
        [header.as_flattened(), &json, binary_header.as_flattened(), &self.binary].concat()
    }

    /// The text of a `.gltf` file whose buffer is at `uri`.
    pub fn text(&self, uri: &str) -> String {
        format!("{:#}", self.clone().set("buffers/0/uri", uri).json)
    }

    pub fn try_import(&self) -> (Option<Arc<ModelAsset>>, Problems) {
        import_among(&[("model.glb", &self.glb())])
    }

    #[track_caller]
    pub fn import(&self) -> Arc<ModelAsset> {
        let (model, problems) = self.try_import();
        problems.into_result().unwrap();
        model.unwrap()
    }

    #[track_caller]
    pub fn assert_refused(&self, expected: &str) {
        let (model, problems) = self.try_import();
        assert_says(&problems, expected);
        assert!(model.is_none());
        assert_eq!((problems.len(), problems[0].file.as_str()), (1, "model.glb"));
    }

    /// The model, which must load with this one problem.
    #[track_caller]
    pub fn import_despite(&self, expected: &str) -> Arc<ModelAsset> {
        let (model, problems) = self.try_import();
        assert_says(&problems, expected);
        assert_eq!(problems.len(), 1);
        model.unwrap()
    }
}
