//! Real files, against figures measured with three.js. Skipped where the sample data is absent.

use std::path::Path;
use std::sync::Arc;

use dotglade_assets::*;
use glam::Vec3;
use serde_json::Value;

use crate::fixtures::sample_data;

fn load<T: Asset>(assets: &mut Assets, path: &str) -> Arc<T> {
    let handle = assets.load::<T>(path);
    assets.take_problems().into_result().unwrap();
    assets.get(&handle).unwrap().clone()
}

fn files_under(root: &Path, extensions: &[&str]) -> Vec<String> {
    let (mut folders, mut files) = (vec![root.to_owned()], Vec::new());
    while let Some(folder) = folders.pop() {
        for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            if path.is_dir() {
                folders.push(path);
            } else if extensions.iter().any(|end| path.extension().is_some_and(|own| own == *end)) {
                files.push(path.strip_prefix(root).unwrap().display().to_string());
            }
        }
    }
    files
}

#[track_caller]
fn assert_box(model: &ModelAsset, pose: &Pose, expected: &Value, what: &str) {
    let corner =
        |name| Vec3::from(serde_json::from_value::<[f32; 3]>(expected[name].clone()).unwrap());
    let (min, max, found) = (corner("min"), corner("max"), model.exact_bounds(pose));
    let slack = min.distance(max) * 1e-4;
    assert!(
        found.min.abs_diff_eq(min, slack) && found.max.abs_diff_eq(max, slack),
        "{what}: {found:?}, not {expected}"
    );
    let mut matrices = Vec::new();
    model.node_matrices(pose, &mut matrices);
    let cheap = model.parts.iter().map(|part| model.part_bounds(part, &matrices, &pose.weights));
    let cheap = cheap.fold(Aabb::EMPTY, |all, part| all.union(&part));
    assert!(
        cheap.min.cmple(found.min + slack).all() && cheap.max.cmpge(found.max - slack).all(),
        "{what}: {cheap:?} does not hold {found:?}"
    );
}

#[test]
fn models_and_poses_match_three_js() {
    let Some(data) = sample_data() else { return };
    let poses: Value =
        serde_json::from_slice(&std::fs::read(data.join("gltf/poses.json")).unwrap()).unwrap();
    let mut assets = Assets::new(FolderSource::loose(data));
    let mut samples = 0;
    for (path, expected) in poses["models"].as_object().unwrap() {
        let model = load::<ModelAsset>(&mut assets, path);
        assert_eq!(model.triangles(), expected["triangles"], "{path}");
        assert_eq!(model.clips.len(), expected["clip_count"], "{path}");
        assert_box(&model, &model.rest_pose(), &expected["rest"], path);
        for expected in expected["clips"].as_array().unwrap() {
            let clip = &model.clips[expected["index"].as_u64().unwrap() as usize];
            assert!(
                (f64::from(clip.duration) - expected["duration"].as_f64().unwrap()).abs() < 1e-4
            );
            for sample in expected["samples"].as_array().unwrap() {
                let (time, mut pose) = (sample["time"].as_f64().unwrap(), model.rest_pose());
                clip.sample(time as f32, &mut pose);
                assert_box(
                    &model,
                    &pose,
                    &sample["box"],
                    &format!("{path}, {} at {time}", clip.name),
                );
                samples += 1;
            }
        }
    }
    assert!(samples > 100, "only {samples} poses were compared");
}

#[test]
fn every_sample_model_imports_with_no_problem() {
    let Some(data) = sample_data() else { return };
    let paths = files_under(&data, &["gltf", "glb"]);
    let mut assets = Assets::new(FolderSource::loose(data));
    assert!(paths.len() >= 100);
    for path in paths {
        assert!(!load::<ModelAsset>(&mut assets, &path).parts.is_empty(), "{path}");
    }
}

/// Each corner of each triangle: its place in the scene, and its normal.
fn corners(model: &ModelAsset) -> Vec<[(Vec3, Vec3); 3]> {
    let mut matrices = Vec::new();
    model.node_matrices(&model.rest_pose(), &mut matrices);
    let mut all = Vec::new();
    for part in &model.parts {
        let (mesh, matrix) = (&model.meshes[part.mesh], matrices[part.node]);
        all.extend(mesh.indices.as_chunks::<3>().0.iter().map(|triangle| {
            triangle.map(|index| {
                let normal = matrix.transform_vector3(mesh.normals[index as usize]).normalize();
                (matrix.transform_point3(mesh.positions[index as usize]), normal)
            })
        }));
    }
    all
}

#[test]
fn packed_models_have_the_triangles_of_their_plain_twins() {
    let Some(data) = sample_data() else { return };
    let mut assets = Assets::new(FolderSource::loose(data.join("gltf/khronos")));
    for (packed, plain) in [
        ("Box/glTF-Draco/Box.gltf", "Box/glTF/Box.gltf"),
        ("Box/glTF-Meshopt/BoxMeshopt.glb", "Box/glTF/Box.gltf"),
        ("RiggedSimple/glTF-Draco/RiggedSimple.gltf", "RiggedSimple/glTF-Binary/RiggedSimple.glb"),
    ] {
        let [found, expected] = [packed, plain].map(|path| corners(&load(&mut assets, path)));
        assert_eq!(found.len(), expected.len(), "{packed}");
        for triangle in expected {
            let is_twin = |other: &[(Vec3, Vec3); 3], turn: usize| {
                (0..3).all(|corner| {
                    let (a, b) = (triangle[corner], other[(corner + turn) % 3]);
                    a.0.distance(b.0) < 0.01 && a.1.distance(b.1) < 0.03
                })
            };
            let has_twin = found.iter().any(|other| (0..3).any(|turn| is_twin(other, turn)));
            assert!(has_twin, "{packed} lacks {triangle:?}");
        }
    }
}

#[test]
fn a_kit_shares_its_atlas() {
    let Some(data) = sample_data() else { return };
    let mut assets = Assets::new(FolderSource::loose(data.join("game/kaykit/dungeon")));
    let [floor, wall] = ["floor_tile_big_spikes.glb", "wall_arched.gltf.glb"]
        .map(|path| load::<ModelAsset>(&mut assets, path).surfaces[0].texture.clone().unwrap());
    assert_eq!(floor.texture.width, 1024);
    assert!(Arc::ptr_eq(&floor.texture, &wall.texture));
}

#[test]
fn one_palette_reads_the_same_in_three_formats() {
    let Some(data) = sample_data() else { return };
    let mut assets = Assets::new(FolderSource::loose(data.join("palettes")));
    let mut colors = |path| load::<Palette>(&mut assets, path).colors.clone();
    let pyxel = colors("pyxel/pyxel.gpl");
    assert_eq!((pyxel.len(), pyxel[1]), (16, Color::hex(0x2b335f)));
    assert_eq!(colors("pyxel/pyxel_palette.png"), pyxel);
    assert_eq!(colors("pyxel/audio_bgm.hex")[..16], pyxel);
    assert_eq!(colors("nord/nord.gpl")[0], Color::hex(0x2e3440));
    assert_eq!(colors("solarized/solarized.gpl").len(), 16);
}
