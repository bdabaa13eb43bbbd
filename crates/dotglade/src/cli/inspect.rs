//! `dotglade inspect`.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::path::PathBuf;

use dotglade_assets::{Aabb, Assets, ModelAsset, Problem, Problems};
use serde_json::json;

use super::clips::find_clip;
use super::open::loose;
use crate::desktop::say;

/// Past this depth, nodes are indented no further.
const DEEPEST_INDENT: usize = 32;

#[derive(clap::Args)]
pub struct Inspect {
    /// A .gltf or .glb file
    model: PathBuf,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Measure the bounds in this clip, by index or name
    #[arg(long)]
    clip: Option<String>,
    /// How far into the clip
    #[arg(long, value_name = "SECONDS", requires = "clip", allow_negative_numbers = true, value_parser = super::values::seconds)]
    time: Option<f64>,
}

impl Inspect {
    pub(super) fn run(self) -> Result<(), Problems> {
        if self.model.is_dir() {
            let cause = "this is a folder: give a .gltf or .glb file";
            return Err(Problem::new(self.model.display(), cause).into());
        }
        let (source, path) = loose(&self.model);
        let mut assets = Assets::new(source);
        let handle = assets.load::<ModelAsset>(&path);
        let problems = assets.take_problems();
        let model = assets.get(&handle).ok_or(problems.clone())?;
        // What the model survives, such as a lost texture, does not change its geometry.
        problems.into_iter().for_each(say);

        let mut pose = model.rest_pose();
        if let Some(clip) = &self.clip {
            let clip = find_clip(model, clip)
                .map_err(|cause| Problem::new(self.model.display(), cause))?;
            model.clips[clip].sample(self.time.unwrap_or(0.0) as f32, &mut pose);
        }
        let bounds = Some(model.exact_bounds(&pose)).filter(|bounds| !bounds.is_empty());
        let bounds = bounds.unwrap_or(Aabb::from_points([glam::Vec3::ZERO]));
        let joints = model.skins.iter().flat_map(|skin| skin.joints.iter().copied()).collect();
        super::print(if self.json {
            as_json(model, &bounds, &joints)
        } else {
            as_text(model, &bounds, &joints)
        })
    }
}

fn as_json(model: &ModelAsset, bounds: &Aabb, joints: &BTreeSet<usize>) -> String {
    let clips =
        model.clips.iter().map(|clip| json!({"name": clip.name, "duration": clip.duration}));
    let nodes = model.nodes.iter().map(|node| json!({"name": node.name, "parent": node.parent}));
    let report = json!({
        "triangles": model.triangles(),
        "bounds": {"min": bounds.min.to_array(), "max": bounds.max.to_array()},
        "clips": clips.collect::<Vec<_>>(),
        "joints": joints.iter().map(|&joint| &model.nodes[joint].name).collect::<Vec<_>>(),
        "nodes": nodes.collect::<Vec<_>>(),
        "lights": model.lights.len(),
        "cameras": model.cameras.len(),
    });
    report.to_string()
}

fn as_text(model: &ModelAsset, bounds: &Aabb, joints: &BTreeSet<usize>) -> String {
    let mut text = String::new();
    let mut line =
        |line: std::fmt::Arguments| writeln!(text, "{line}").expect("a String takes any text");
    line(format_args!("Triangles: {}", model.triangles()));
    line(format_args!("Bounds: {:.3} to {:.3}", bounds.min, bounds.max));
    line(format_args!("Clips: {}", model.clips.len()));
    for (index, clip) in model.clips.iter().enumerate() {
        line(format_args!("{index:>5}  {:>6.2} s  {}", clip.duration, clip.name));
    }
    line(format_args!("Nodes: {}, of which {} are joints", model.nodes.len(), joints.len()));

    let mut roles = vec![BTreeSet::new(); model.nodes.len()];
    let holders = (joints.iter().map(|&node| (node, "joint")))
        .chain(model.parts.iter().map(|part| (part.node, "mesh")))
        .chain(model.lights.iter().map(|light| (light.node, "light")))
        .chain(model.cameras.iter().map(|camera| (camera.node, "camera")));
    for (node, role) in holders {
        roles[node].insert(role);
    }
    let mut children = vec![Vec::new(); model.nodes.len()];
    let mut waiting = Vec::new();
    for (index, node) in model.nodes.iter().enumerate().rev() {
        node.parent.map_or(&mut waiting, |parent| &mut children[parent]).push((index, 0));
    }
    while let Some((index, depth)) = waiting.pop() {
        let name = Some(model.nodes[index].name.as_str())
            .filter(|name| !name.is_empty())
            .unwrap_or("(no name)");
        let roles: String = roles[index].iter().map(|role| format!("  [{role}]")).collect();
        line(format_args!(
            "{:indent$}{name}{roles}",
            "",
            indent = 2 + 2 * depth.min(DEEPEST_INDENT)
        ));
        waiting.extend(children[index].iter().map(|&(child, _)| (child, depth + 1)));
    }
    text.trim_end().to_owned()
}
