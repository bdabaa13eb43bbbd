//! Builds glTF files of a flat arm, and works out where the specification puts its vertices.

use dotglade::glam::{Affine3A, Mat4};
use serde_json::{Value, json};

use crate::prelude::*;

const LENGTH: f32 = 2.0;
const HALF_WIDTH: f32 = 0.25;

/// A strip that faces +Z and runs up from the origin, along a chain of joints. Its one clip takes a
/// second to go from rest to what the fields say.
#[derive(Clone, Default)]
pub struct Rig {
    pub joints: usize,
    /// Degrees about Z, shared among the joints after the first.
    pub bend: f32,
    /// How far the first joint moves.
    pub travel: Vec3,
    /// The weight of a morph target that makes the strip three times as wide.
    pub swell: f32,
    /// What each vertex's weights add up to in the file.
    pub weight_sum: f32,
    pub has_byte_weights: bool,
}

impl Rig {
    pub fn arm(joints: usize) -> Self {
        Self { joints, weight_sum: 1.0, ..Self::default() }
    }

    pub fn bending(self, bend: f32) -> Self {
        Self { bend, ..self }
    }

    fn bone(&self) -> f32 {
        LENGTH / self.joints as f32
    }

    fn turn(&self, time: f32) -> Quat {
        Quat::from_rotation_z((self.bend * time / (self.joints - 1) as f32).to_radians())
    }

    /// Each vertex, with the two joints that share it evenly.
    fn vertices(&self) -> impl Iterator<Item = (Vec3, [usize; 2])> {
        (0..=self.joints).flat_map(move |row| {
            let joints = [row.saturating_sub(1), row.min(self.joints - 1)];
            [-HALF_WIDTH, HALF_WIDTH].map(|x| (vec3(x, row as f32 * self.bone(), 0.0), joints))
        })
    }

    fn indices(&self) -> Vec<u32> {
        (0..self.joints as u32).flat_map(|row| [0, 1, 3, 0, 3, 2].map(|k| row * 2 + k)).collect()
    }

    /// Each joint's place in the model, this far into the clip.
    pub fn joints_at(&self, time: f32) -> Vec<Affine3A> {
        let step = Affine3A::from_rotation_translation(self.turn(time), Vec3::Y * self.bone());
        let root = Affine3A::from_translation(self.travel * time);
        std::iter::successors(Some(root), |above| Some(*above * step)).take(self.joints).collect()
    }

    /// Whether the posed strip covers a point of the model's XY plane.
    pub fn cover_at(&self, time: f32) -> impl Fn(Vec2) -> bool + use<> {
        let joints = self.joints_at(time);
        let posed = self.vertices().map(|(rest, pulling)| {
            let morphed = rest + Vec3::X * rest.x * 2.0 * self.swell * time;
            let pull =
                |k: usize| joints[k].transform_point3(morphed - Vec3::Y * k as f32 * self.bone());
            pull(pulling[0]).midpoint(pull(pulling[1])).truncate()
        });
        let posed: Vec<_> = posed.collect();
        let corners = |triangle: &[u32]| [0, 1, 2].map(|k| posed[triangle[k] as usize]);
        let triangles: Vec<_> = self.indices().chunks(3).map(corners).collect();
        move |point| {
            let is_left = |a: Vec2, b: Vec2| (b - a).perp_dot(point - a) >= 0.0;
            triangles.iter().any(|&[a, b, c]| is_left(a, b) && is_left(b, c) && is_left(c, a))
        }
    }

    pub fn glb(&self) -> Vec<u8> {
        let mut data = Accessors::default();
        let vertices: Vec<_> = self.vertices().collect();
        let positions = data.floats("VEC3", vertices.iter().flat_map(|(at, _)| at.to_array()));
        data.list[positions]["min"] = json!([-HALF_WIDTH, 0, 0]);
        data.list[positions]["max"] = json!([HALF_WIDTH, LENGTH, 0]);
        let normals = data.floats("VEC3", vertices.iter().flat_map(|_| [0.0, 0.0, 1.0]));
        let swelling =
            data.floats("VEC3", vertices.iter().flat_map(|(at, _)| [at.x * 2.0, 0.0, 0.0]));
        let pulling = vertices.iter().flat_map(|&(_, [a, b])| [a as u16, b as u16, 0, 0]);
        let joints = data.add("VEC4", 5123, 2, pulling.flat_map(u16::to_le_bytes).collect());
        let half = self.weight_sum / 2.0;
        let weights = match self.has_byte_weights {
            true => data.add("VEC4", 5121, 1, [128, 127, 0, 0].repeat(vertices.len())),
            false => data.floats("VEC4", [half, half, 0.0, 0.0].repeat(vertices.len())),
        };
        data.list[weights]["normalized"] = self.has_byte_weights.into();
        let indices = self.indices().into_iter().flat_map(u32::to_le_bytes).collect();
        let indices = data.add("SCALAR", 5125, 4, indices);
        let unbind =
            |k| Mat4::from_translation(Vec3::NEG_Y * k as f32 * self.bone()).to_cols_array();
        let inverse_binds = data.floats("MAT4", (0..self.joints).flat_map(unbind));

        let times = data.floats("SCALAR", [0.0, 1.0]);
        (data.list[times]["min"], data.list[times]["max"]) = (json!([0]), json!([1]));
        let outputs = [
            data.floats("VEC3", [Vec3::ZERO, self.travel].map(|key| key.to_array()).concat()),
            data.floats("VEC4", [0.0, 1.0].map(|time| self.turn(time).to_array()).concat()),
            data.floats("SCALAR", [0.0, self.swell]),
        ];
        let channel = |sampler, node, path| json!({"sampler": sampler, "target": {"node": node, "path": path}});
        let mut channels = vec![channel(0, 0, "translation"), channel(2, self.joints, "weights")];
        channels.extend((1..self.joints).map(|node| channel(1, node, "rotation")));

        let joint = |k: usize| {
            let height = if k == 0 { 0.0 } else { self.bone() };
            let mut node = json!({"name": format!("joint {k}"), "translation": [0, height, 0]});
            if k + 1 < self.joints {
                node["children"] = json!([k + 1]);
            }
            node
        };
        let mut nodes: Vec<_> = (0..self.joints).map(joint).collect();
        nodes.push(json!({"name": "skin", "mesh": 0, "skin": 0}));
        let attributes = json!({"POSITION": positions, "NORMAL": normals, "JOINTS_0": joints, "WEIGHTS_0": weights});
        data.finish(json!({
            "scenes": [{"nodes": [0, self.joints]}],
            "nodes": nodes,
            "meshes": [{"primitives": [
                {"attributes": attributes, "indices": indices, "targets": [{"POSITION": swelling}]}
            ]}],
            "skins": [{"joints": (0..self.joints).collect::<Vec<_>>(), "inverseBindMatrices": inverse_binds}],
            "animations": [{
                "name": "move",
                "samplers": outputs.map(|output| json!({"input": times, "output": output})),
                "channels": channels,
            }],
        }))
    }
}

/// A model whose nodes may show mesh 0: a unit square that faces +Z, right of and above its origin.
pub fn squares(nodes: Value, roots: &[usize]) -> Vec<u8> {
    let mut data = Accessors::default();
    let corners = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 0.0], [1.0, 1.0], [0.0, 1.0]];
    let positions = data.floats("VEC3", corners.into_iter().flat_map(|[x, y]| [x, y, 0.0]));
    (data.list[0]["min"], data.list[0]["max"]) = (json!([0, 0, 0]), json!([1, 1, 0]));
    let meshes = json!([{"primitives": [{"attributes": {"POSITION": positions}}]}]);
    data.finish(json!({"scenes": [{"nodes": roots}], "nodes": nodes, "meshes": meshes}))
}

#[derive(Default)]
struct Accessors {
    list: Vec<Value>,
    views: Vec<Value>,
    bytes: Vec<u8>,
}

impl Accessors {
    fn floats(&mut self, kind: &str, numbers: impl IntoIterator<Item = f32>) -> usize {
        self.add(kind, 5126, 4, numbers.into_iter().flat_map(f32::to_le_bytes).collect())
    }

    fn add(&mut self, kind: &str, component: u32, size: usize, bytes: Vec<u8>) -> usize {
        let components = match kind {
            "SCALAR" => 1,
            "VEC3" => 3,
            "VEC4" => 4,
            _ => 16,
        };
        let (index, count) = (self.list.len(), bytes.len() / size / components);
        self.views
            .push(json!({"buffer": 0, "byteOffset": self.bytes.len(), "byteLength": bytes.len()}));
        self.list.push(
            json!({"bufferView": index, "componentType": component, "type": kind, "count": count}),
        );
        self.bytes.extend(bytes);
        index
    }

    fn finish(self, mut document: Value) -> Vec<u8> {
        document["asset"] = json!({"version": "2.0"});
        document["buffers"] = json!([{"byteLength": self.bytes.len()}]);
        (document["accessors"], document["bufferViews"]) = (self.list.into(), self.views.into());
        let mut text = document.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let number = |number: usize| (number as u32).to_le_bytes();
        let (text_length, data_length) = (text.len(), self.bytes.len());
        let total = 28 + text_length + data_length;
        let head = [*b"glTF", number(2), number(total), number(text_length), *b"JSON"];
        [head.as_flattened(), &text, &number(data_length), b"BIN\0", &self.bytes].concat()
    }
}
