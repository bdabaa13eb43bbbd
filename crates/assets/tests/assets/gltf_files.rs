//! The containers and URIs of glTF files.

use dotglade_assets::*;
use serde_json::json;

use crate::fixtures::{as_editors_save, assert_says, import, import_among, png};
use crate::gltf_builder::Gltf;

const TRIANGLE_URI: &str =
    "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA";

#[test]
fn text_reads_as_people_type_and_save_it() {
    let (clean, expected) = (Gltf::triangle().text(TRIANGLE_URI), Gltf::triangle().import());
    let typed = format!("// by hand\n{clean}")
        .replace("\"mesh\": 0", "\"mesh\": 0.0, /* the\nonly one */")
        .replace("\"count\": 3", "\"count\": 3e0, \"extras\": { \"see\": \"a//b,]\", },");
    for bytes in [clean, typed].iter().flat_map(|text| as_editors_save(text)) {
        assert_eq!(import::<ModelAsset>("a.gltf", bytes).unwrap(), expected);
    }
}

#[test]
fn the_content_tells_the_container() {
    let (gltf, expected) = (Gltf::triangle(), Gltf::triangle().import());
    assert_eq!(import::<ModelAsset>("a.gltf", gltf.glb()).unwrap(), expected);
    assert_eq!(import::<ModelAsset>("a.glb", gltf.text(TRIANGLE_URI)).unwrap(), expected);

    let mut untidy = gltf.glb();
    let json_end = untidy.len() - gltf.binary.len() - 8;
    untidy.splice(json_end..json_end, *b"\0\0\0\0\x04\0\0\0JUNKjunk");
    for (at, more) in [(8, 16), (12, 4)] {
        let length = u32::from_le_bytes(*untidy[at..].first_chunk().unwrap()) + more;
        untidy[at..at + 4].copy_from_slice(&length.to_le_bytes());
    }
    untidy.push(b'\n');
    assert_eq!(import::<ModelAsset>("a.glb", untidy).unwrap(), expected);
}

#[test]
fn uris_open_their_files_encoded_or_raw() {
    let image = png(1, &[[1, 2, 3, 255]]);
    for (uri, file) in [
        ("a%20b.png", "in/a b.png"),
        ("a b.png", "in/a b.png"),
        ("a%20b.png", "in/a%20b.png"),
        ("100%.png", "in/100%.png"),
        ("%C3%A9+%23.png", "in/é+#.png"),
        ("..\\Maps\\A.PNG", "maps/a.png"),
    ] {
        let mut gltf = Gltf::triangle();
        let text = gltf.texture(&[]).set("images/0", json!({ "uri": uri })).text("./a.bin");
        let files = [("in/a.gltf", text.as_bytes()), ("in/a.bin", &gltf.binary), (file, &image)];
        let (model, problems) = import_among::<ModelAsset>(&files);
        problems.into_result().unwrap();
        assert_eq!(
            model.unwrap().surfaces[0].texture.as_ref().unwrap().texture.levels[0],
            [1, 2, 3, 255]
        );
    }
}

#[test]
fn faults_in_json_name_their_line_and_place() {
    for (text, expected) in [
        (
            "{\n/* a\nb */ \"nodes\": [{\"mesh\": -1}]}",
            "a.gltf:3: nodes[0].mesh: invalid value: integer `-1`",
        ),
        (
            "{\"nodes\": [{},\n{\"scale\": [1, NaN, 1]}]}",
            "a.gltf:2: nodes[1].scale[1]: expected a JSON value; NaN",
        ),
        ("{\"nodes\": [{\"scale\": [1, 1e39, 1]}]}", "a.gltf:1: nodes[0].scale[1]: invalid value"),
        ("{\"nodes\": [{\"scale\": [1, 1]}]}", "a.gltf:1: nodes[0].scale: invalid length 2"),
        (
            "{\"accessors\": [{\"count\": 1}]}",
            "a.gltf:1: accessors[0]: missing field `componentType`",
        ),
        ("{\n\"nodes\": [\n{", "the JSON is cut short"),
        ("{\"asset\": {\"version\": \"1.0\"}, \"nodes\": {}}", "a.gltf: this is glTF 1.0"),
        ("{\"asset\": {\"version\": \"2.1\", \"minVersion\": \"2.1\"}}", "this is glTF 2.1"),
        ("{\"entities\": []}", "a.gltf: this is not a glTF file"),
        ("Kaydara FBX Binary  \0", "a.gltf: this is not a glTF file"),
        ("version https://git-lfs.github.com/spec/v1", "Git LFS pointer"),
        ("", "a.gltf: the file is empty"),
    ] {
        assert_says(import::<ModelAsset>("a.gltf", text).unwrap_err(), expected);
    }
}

#[test]
fn nesting_of_any_depth_is_skipped_over() {
    let nest = format!("{{\"extras\": {}{},", "[".repeat(100_000), "]".repeat(100_000));
    let text = Gltf::triangle().text(TRIANGLE_URI).replacen('{', &nest, 1);
    assert_eq!(import::<ModelAsset>("a.gltf", text).unwrap().triangles(), 1);
}

#[test]
fn a_glb_cut_anywhere_says_so() {
    let whole = Gltf::triangle().glb();
    for length in 4..whole.len() {
        assert_says(
            import::<ModelAsset>("a.glb", &whole[..length]).unwrap_err(),
            "a.glb: the GLB file is cut short",
        );
    }
    let old = [b"glTF\x01", &whole[5..]].concat();
    assert_says(import::<ModelAsset>("a.glb", old).unwrap_err(), "GLB version 1");
}

#[test]
fn a_buffer_that_cannot_be_had_is_named() {
    for (uri, expected) in [
        ("gone.bin", "buffer 0: cannot read \"gone.bin\": no such file"),
        ("https://example.invalid/a.bin", "is a URL"),
        ("data:;base64,AAAA", "buffer 0: its data URI is cut short: it has 3 of 36 bytes"),
        ("data:;base64,!", "buffer 0: bad data URI"),
    ] {
        Gltf::triangle().set("buffers/0/uri", uri).assert_refused(expected);
    }
}

#[test]
fn only_a_required_unknown_extension_is_refused() {
    let mut gltf = Gltf::triangle();
    gltf.set("extensionsUsed", json!(["ACME_fur"]))
        .set("nodes/0/extensions/ACME_fur", json!({ "a": [] }));
    assert_eq!(
        gltf.set("extensionsRequired", json!(["KHR_materials_unlit"])).import().triangles(),
        1
    );
    gltf.set("extensionsRequired/1", "ACME_fur").assert_refused("requires ACME_fur,");
}
