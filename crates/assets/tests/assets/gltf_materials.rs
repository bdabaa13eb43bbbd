//! Materials, textures and samplers.

use std::f32::consts::FRAC_PI_2;

use dotglade_assets::*;
use glam::{Vec2, Vec3, vec2, vec3, vec4};
use serde_json::{Value, json};

use crate::fixtures::{jpeg, png};
use crate::gltf_builder::{Gltf, PRIMITIVE};

const BASE: &str = "materials/0/pbrMetallicRoughness/baseColorTexture";

fn textured() -> Gltf {
    Gltf::triangle().texture(&png(1, &[[1, 2, 3, 4]])).clone()
}

fn base_texture(model: &ModelAsset) -> TextureUse {
    model.surfaces[0].texture.clone().unwrap()
}

#[test]
fn factors_and_flags_are_read() {
    let surface =
        |material: Value| textured().set("materials/0", material).import().surfaces[0].clone();
    assert_eq!(Gltf::triangle().import().surfaces, [Surface::default()]);
    assert_eq!(surface(json!({})), Surface::default());
    assert_eq!(surface(json!({ "alphaMode": "MASK" })).alpha, AlphaMode::Mask(0.5));
    assert_eq!(
        surface(json!({ "alphaMode": "MASK", "alphaCutoff": 0.25 })).alpha,
        AlphaMode::Mask(0.25)
    );
    let glass = surface(json!({
        "pbrMetallicRoughness": { "baseColorFactor": [0.1, 0.2, 0.3, 0.4] },
        "alphaMode": "BLEND", "doubleSided": true, "emissiveFactor": [1, 0.5, 0],
        "extensions": { "KHR_materials_emissive_strength": { "emissiveStrength": 4 } },
    }));
    assert_eq!((glass.color, glass.emissive), (vec4(0.1, 0.2, 0.3, 0.4), vec3(4.0, 2.0, 0.0)));
    assert_eq!((glass.alpha, glass.double_sided, glass.unlit), (AlphaMode::Blend, true, false));
    let unlit = surface(
        json!({ "emissiveFactor": [1, 1, 1], "extensions": { "KHR_materials_unlit": {} } }),
    );
    assert_eq!((unlit.unlit, unlit.emissive), (true, Vec3::ZERO));
}

#[test]
fn png_and_jpeg_are_decoded() {
    assert_eq!(base_texture(&textured().import()).texture.levels, [[1, 2, 3, 4]]);
    let model = Gltf::triangle().texture(&jpeg(8, |_, _| [255; 3])).import();
    assert_eq!(base_texture(&model).texture.levels[3], [255; 4]);
}

#[test]
fn samplers_are_read() {
    assert_eq!(base_texture(&textured().import()).sampler, Sampler::default());
    for (filter, smooth_min, mipmaps) in [
        (9728, false, None),
        (9729, true, None),
        (9984, false, Some(false)),
        (9985, true, Some(false)),
        (9986, false, Some(true)),
        (9987, true, Some(true)),
    ] {
        let stated =
            json!({ "minFilter": filter, "magFilter": 9728, "wrapS": 33648, "wrapT": 33071 });
        let model = textured().set("samplers/0", stated).set("textures/0/sampler", 0).import();
        let expected = Sampler {
            wrap_u: Wrap::Mirror,
            wrap_v: Wrap::Clamp,
            smooth_mag: false,
            smooth_min,
            mipmaps,
        };
        assert_eq!(base_texture(&model).sampler, expected);
    }
}

#[test]
fn each_texture_gets_its_own_uv_set() {
    let mut gltf = textured();
    gltf.attribute("TEXCOORD_1", "VEC2", &[1.0f32; 6]);
    gltf.attribute("TEXCOORD_7", "VEC2", &[7.0f32; 6]);
    gltf.set("materials/0/emissiveFactor", json!([1, 1, 1])).set(&format!("{BASE}/texCoord"), 1);
    let mesh = &gltf
        .set("materials/0/emissiveTexture", json!({ "index": 0, "texCoord": 1 }))
        .import()
        .meshes[0];
    assert_eq!((mesh.uvs[0], mesh.emissive_uvs.len()), (Vec2::ONE, 0));
    let mesh =
        &gltf.set(&format!("{BASE}/extensions/KHR_texture_transform/texCoord"), 7).import().meshes
            [0];
    assert_eq!((mesh.uvs[0], mesh.emissive_uvs[0]), (Vec2::splat(7.0), Vec2::ONE));
    textured()
        .set(&format!("{BASE}/texCoord"), 2)
        .import_despite("mesh 0: primitive 0: its material's texture needs TEXCOORD_2");
}

#[test]
fn a_texture_transform_scales_then_turns_then_moves() {
    let stated = json!({ "offset": [0, 1], "rotation": FRAC_PI_2, "scale": [0.5, 0.25] });
    let model =
        textured().set(&format!("{BASE}/extensions/KHR_texture_transform"), stated).import();
    let transform = base_texture(&model).transform;
    assert!(transform.transform_point2(Vec2::X).abs_diff_eq(vec2(0.0, 0.5), 1e-6));
    assert!(transform.transform_point2(Vec2::Y).abs_diff_eq(vec2(0.25, 1.0), 1e-6));
}

#[test]
fn a_lost_image_is_reported_and_a_checker_stands_in() {
    for (gltf, expected) in [
        (
            textured().set("images/0", json!({ "uri": "a.png" })),
            "model.glb: image 0: cannot read \"a.png\"",
        ),
        (textured().set("images/0/bufferView", 0), "model.glb: image 0: this is not a PNG"),
        (
            textured().set("textures/0", json!({})),
            "model.glb: texture 0: it has no PNG or JPEG source",
        ),
    ] {
        assert_eq!(base_texture(&gltf.import_despite(expected)).texture, Texture::placeholder());
    }
    let checker = &Texture::placeholder().levels[0];
    assert!(checker.starts_with(&[255, 0, 255, 255]) && checker[16..].starts_with(&[0, 0, 0, 255]));
}

#[test]
fn images_that_the_look_does_not_use_are_never_opened() {
    let mut gltf = Gltf::triangle();
    gltf.set("images/0/uri", "missing.png")
        .set("textures/0/source", 0)
        .set(&format!("{PRIMITIVE}/material"), 0);
    for map in [
        "normalTexture",
        "occlusionTexture",
        "emissiveTexture",
        "pbrMetallicRoughness/metallicRoughnessTexture",
    ] {
        gltf.set(&format!("materials/0/{map}/index"), 0);
    }
    assert_eq!(gltf.import().surfaces, [Surface::default()]);
}
