//! No damaged file causes a panic, and whatever loads keeps the promises that the renderer needs.

use dotglade_assets::*;
use fastrand::Rng;
use glam::Vec3;
use serde_json::{Value, json};

use crate::fixtures::{import_among, jpeg, png, sample_data};
use crate::gltf_builder::Gltf;
use crate::gltf_packed::{draco_triangle, meshopt_triangle};
use crate::palettes::RIFF;

/// `MUTATIONS=1000000 cargo test` searches for longer.
fn rounds() -> usize {
    std::env::var("MUTATIONS").map_or(1500, |count| count.parse().unwrap())
}

fn damage(bytes: &mut [u8], random: &mut Rng) {
    for _ in 0..random.usize(1..4) {
        let at = random.usize(..bytes.len());
        let choices = [0, 0x7f, 0x80, 0xff, random.u8(..), bytes[at] ^ (1 << random.u8(..8))];
        bytes[at] = choices[random.usize(..choices.len())];
    }
}

fn damage_json(value: &mut Value, random: &mut Rng) {
    match value {
        Value::Object(fields) if !fields.is_empty() => {
            let key = fields.keys().nth(random.usize(..fields.len())).unwrap().clone();
            if random.u8(..12) == 0 {
                drop(fields.remove(&key))
            } else {
                damage_json(&mut fields[&key], random)
            }
        }
        Value::Array(items) if !items.is_empty() => {
            let at = random.usize(..items.len());
            match random.u8(..12) {
                0 => drop(items.remove(at)),
                1 => items.push(items[at].clone()),
                _ => damage_json(&mut items[at], random),
            }
        }
        Value::String(_) => {
            *value = random
                .choice([
                    "SCALAR",
                    "VEC2",
                    "VEC3",
                    "VEC4",
                    "MAT4",
                    "STEP",
                    "CUBICSPLINE",
                    "weights",
                    "rotation",
                    "INDICES",
                    "COLOR",
                    "OCTAHEDRAL",
                    "",
                ])
                .into()
        }
        _ if random.bool() => *value = random.u8(..16).into(),
        _ => {
            let choices = [
                json!(random.u32(5120..5127)),
                json!(u32::MAX),
                json!(65536),
                json!(-1),
                json!(3e38),
                json!(null),
            ];
            *value = random.choice(choices).unwrap();
        }
    }
}

/// Whether the model loaded.
fn exercise(files: &[(&str, &[u8])]) -> bool {
    let (model, problems) = import_among::<ModelAsset>(files);
    assert!(problems.iter().all(|problem| problem.file == files[0].0 && !problem.cause.is_empty()));
    let Some(model) = model else {
        assert!(!problems.is_empty());
        return false;
    };
    let (mut pose, mut matrices) = (model.rest_pose(), Vec::new());
    model.clips.iter().for_each(|clip| clip.sample(clip.duration * 0.6, &mut pose));
    model.node_matrices(&pose, &mut matrices);
    model.exact_bounds(&pose);
    for part in &model.parts {
        let mesh = &model.meshes[part.mesh];
        let count = mesh.positions.len();
        assert!(mesh.indices.iter().all(|&index| (index as usize) < count));
        assert!(mesh.normals.len() == count || mesh.topology != Topology::Triangles);
        assert!(mesh.normals.iter().all(|normal| normal.is_normalized()));
        assert!(mesh.weights.iter().all(|weights| (weights.element_sum() - 1.0).abs() < 1e-5));
        assert_eq!(pose.weights[part.morph_weights.clone()].len(), mesh.morphs.len());
        if let Some(skin) = part.skin {
            let joints = model.skins[skin].joints.len();
            assert!(mesh.joints.as_flattened().iter().all(|&joint| usize::from(joint) < joints));
        }
        let origin = Vec3::new(0.1, 0.1, 5.0);
        model.raycast(part, &matrices, &pose.weights, origin, Vec3::NEG_Z, |_| true);
    }
    true
}

#[test]
fn damaged_models_load_soundly_or_are_refused() {
    let mut random = Rng::with_seed(5);
    for original in [
        Gltf::with_everything(),
        draco_triangle(),
        meshopt_triangle("TRIANGLES", false, 0),
        meshopt_triangle("INDICES", true, 1),
    ] {
        let mut loaded = 0;
        for round in 0..rounds() {
            let mut gltf = original.clone();
            match round % 4 {
                0 => {}
                1 => damage(&mut gltf.binary, &mut random),
                _ => (0..random.u8(1..4)).for_each(|_| damage_json(&mut gltf.json, &mut random)),
            }
            let mut file = gltf.glb();
            if round % 4 == 0 {
                damage(&mut file, &mut random);
            }
            loaded += usize::from(exercise(&[("a.glb", &file)]));
        }
        assert!((rounds() / 20..rounds()).contains(&loaded), "{loaded} loaded");
    }
}

#[test]
fn damaged_draco_from_a_real_encoder_loads_soundly_or_is_refused() {
    let Some(data) = sample_data() else { return };
    let mut random = Rng::with_seed(6);
    let folder = data.join("gltf/khronos/RiggedSimple/glTF-Draco");
    let text = std::fs::read(folder.join("RiggedSimple.gltf")).unwrap();
    let json: Value = serde_json::from_slice(&text).unwrap();
    let uri = json["buffers"][0]["uri"].as_str().unwrap();
    let original = std::fs::read(folder.join(uri)).unwrap();
    let loaded = (0..rounds()).filter(|_| {
        let mut binary = original.clone();
        damage(&mut binary, &mut random);
        exercise(&[("a.gltf", &text), (uri, &binary)])
    });
    assert!((1..rounds()).contains(&loaded.count()));
}

#[test]
fn damaged_palettes_and_images_load_soundly_or_are_refused() {
    let mut random = Rng::with_seed(7);
    let originals: [&[u8]; 6] = [
        RIFF,
        b"JASC-PAL\r\n0100\r\n2\r\n0 0 0\r\n1 2 3\r\n",
        "GIMP Palette\nName: é\n#\n1 2 3 é\n".as_bytes(),
        "; é\n#ff102030, 0x405060 // é\n".as_bytes(),
        &png(2, &[[1, 2, 3, 255]; 4]),
        &jpeg(16, |x, y| [x as u8 * 9, y as u8 * 9, 0]),
    ];
    for original in originals.iter().cycle().take(rounds() * 2) {
        let mut bytes = original.to_vec();
        damage(&mut bytes, &mut random);
        bytes.truncate(random.usize(..bytes.len() * 4));
        match import_among::<Palette>(&[("a.pal", &bytes)]) {
            (Some(palette), _) => assert!((1..=256).contains(&palette.colors.len())),
            (None, problems) => assert_eq!(problems.len(), 1),
        }
        if let (Some(texture), _) = import_among::<Texture>(&[("a.png", &bytes)]) {
            assert_eq!(texture.levels[0].len() as u32, texture.width * texture.height * 4);
        }
    }
}
