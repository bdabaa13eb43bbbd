//! Small glTF rigs whose poses can be worked out by eye.

use std::f32::consts::FRAC_1_SQRT_2;

use dotglade_assets::MemorySource;
use serde_json::{Value, json};

pub struct Rig {
    pub json: Value,
    binary: Vec<u8>,
}

impl Rig {
    /// Nodes with a parent and a translation each, and a skinned triangle with one morph target.
    pub fn of(nodes: &[(&str, Option<usize>, [f32; 3])]) -> Self {
        let json = json!({"asset": {"version": "2.0"}, "accessors": [], "bufferViews": []});
        let mut rig = Self { json, binary: Vec::new() };
        let children = |of| (0..nodes.len()).filter(|&it| nodes[it].1 == of).collect::<Vec<_>>();
        let mut written: Vec<_> = (nodes.iter().enumerate())
            .map(|(index, (name, _, place))| {
                json!({"name": name, "translation": place, "children": children(Some(index))})
            })
            .collect();
        written.push(json!({"name": "body", "mesh": 0, "skin": 0}));
        let corners = rig.floats("VEC3", &[0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0]);
        let weights = rig.floats("VEC4", &[1.0, 0.0, 0.0, 0.0].repeat(3));
        let joints = rig.accessor("VEC4", 5121, 3, &[0; 12]);
        let attributes = json!({"POSITION": corners, "JOINTS_0": joints, "WEIGHTS_0": weights});
        let primitive = json!({"attributes": attributes, "targets": [{"POSITION": corners}]});
        rig.json["meshes"] = json!([{"primitives": [primitive]}]);
        rig.json["skins"] = json!([{"joints": (0..nodes.len()).collect::<Vec<_>>()}]);
        let roots = [children(None), vec![nodes.len()]].concat();
        rig.json["scenes"] = json!([{"nodes": roots}]);
        rig.json["nodes"] = written.into();
        rig.json["animations"] = json!([]);
        rig
    }

    /// The hips carry a leg and a spine, one up, which carries a hand, one to the right.
    pub fn bare() -> Self {
        Self::of(&[
            ("hips", None, [0.0; 3]),
            ("spine", Some(0), [0.0, 1.0, 0.0]),
            ("hand", Some(1), [1.0, 0.0, 0.0]),
            ("leg", Some(0), [0.0, -1.0, 0.0]),
        ])
    }

    /// In `Slide`, `Rise` and `Lunge` the hips' x, y and z are the clip's time. In `X`, `Y` and `Z`
    /// they are 1 throughout, so that they show the clip's weight in a blend.
    pub fn hero() -> Self {
        let quarter_turn = [0.0, 0.0, 0.0, 1.0, 0.0, 0.0, FRAC_1_SQRT_2, FRAC_1_SQRT_2];
        Self::bare()
            .moving("Slide", "hips", 1.0, [0.0; 3], [1.0, 0.0, 0.0])
            .moving("Rise", "hips", 2.0, [0.0; 3], [0.0, 2.0, 0.0])
            .moving("Lunge", "hips", 0.5, [0.0; 3], [0.0, 0.0, 0.5])
            .moving("X", "hips", 1.0, [1.0, 0.0, 0.0], [1.0, 0.0, 0.0])
            .moving("Y", "hips", 1.0, [0.0, 1.0, 0.0], [0.0, 1.0, 0.0])
            .moving("Z", "hips", 1.0, [0.0, 0.0, 1.0], [0.0, 0.0, 1.0])
            .keyed("Swing", "spine", "rotation", &[0.0, 1.0], &quarter_turn)
            .moving("Swing", "leg", 1.0, [9.0; 3], [9.0; 3])
            .keyed("Slide", "body", "weights", &[0.0, 1.0], &[0.0, 1.0])
            .keyed("Still", "hips", "translation", &[0.0], &[7.0, 0.0, 0.0])
    }

    pub fn moving(self, clip: &str, node: &str, end: f32, from: [f32; 3], to: [f32; 3]) -> Self {
        self.keyed(clip, node, "translation", &[0.0, end], &[from, to].concat())
    }

    pub fn keyed(
        mut self,
        clip: &str,
        node: &str,
        path: &str,
        times: &[f32],
        keys: &[f32],
    ) -> Self {
        let shape = match path {
            "rotation" => "VEC4",
            "weights" => "SCALAR",
            _ => "VEC3",
        };
        let sampler =
            json!({"input": self.floats("SCALAR", times), "output": self.floats(shape, keys)});
        let node = self.list("nodes").iter().position(|it| it["name"] == node).unwrap();
        let clips = self.list("animations");
        if !clips.iter().any(|it| it["name"] == clip) {
            clips.push(json!({"name": clip, "samplers": [], "channels": []}));
        }
        let clip = clips.iter_mut().find(|it| it["name"] == clip).unwrap();
        let samplers = clip["samplers"].as_array_mut().unwrap();
        let channel = json!({"sampler": samplers.len(), "target": {"node": node, "path": path}});
        samplers.push(sampler);
        clip["channels"].as_array_mut().unwrap().push(channel);
        self
    }

    pub fn save(mut self, files: &MemorySource, name: &str) {
        let buffer = format!("{name}.bin");
        self.json["buffers"] = json!([{"uri": buffer, "byteLength": self.binary.len()}]);
        files.insert(buffer, self.binary);
        files.insert(name, self.json.to_string());
    }

    fn list(&mut self, name: &str) -> &mut Vec<Value> {
        self.json[name].as_array_mut().unwrap()
    }

    fn floats(&mut self, shape: &str, numbers: &[f32]) -> usize {
        let width = shape[3..].parse().unwrap_or(1);
        let bytes: Vec<_> = numbers.iter().flat_map(|number| number.to_le_bytes()).collect();
        self.accessor(shape, 5126, numbers.len() / width, &bytes)
    }

    fn accessor(&mut self, shape: &str, code: u32, count: usize, bytes: &[u8]) -> usize {
        let (index, offset) = (self.list("accessors").len(), self.binary.len());
        self.binary.extend(bytes);
        let view = json!({"buffer": 0, "byteOffset": offset, "byteLength": bytes.len()});
        self.list("bufferViews").push(view);
        let accessor =
            json!({"bufferView": index, "componentType": code, "count": count, "type": shape});
        self.list("accessors").push(accessor);
        index
    }
}
