//! `dotglade check`.

use crate::content::{SQUARE, example_assets, scene, write_kite};
use crate::sandbox::{Sandbox, assert_has, expect};

/// There must be one line for each entry, which begins with its first part and holds its second.
#[track_caller]
fn assert_lines(text: &str, expected: &[(&str, &str)]) {
    assert_eq!(text.lines().count(), expected.len(), "{text}");
    for (line, (start, part)) in text.lines().zip(expected) {
        assert!(line.starts_with(start) && line.contains(part), "no {start}…{part} in:\n{text}");
    }
}

#[test]
fn the_examples_have_no_problems() {
    let said = expect(0, Sandbox::with(&[]).command("check").arg(example_assets()));
    assert_has(&said.out, &["No problems in"]);
}

#[test]
fn every_problem_comes_at_once_in_order_with_its_line_and_likely_spelling() {
    let text = r#"{"entities": [
        {"Model": {"path": "kyte.gltf"}},
        {"Camra": {}},
        {"Shape": {"kind": "cub"}},
        {"Transform": {"positon": [1, 2, 3]}}
    ]}"#;
    let sandbox = Sandbox::with(&[("a.json", text)]);
    write_kite(&sandbox);
    let expected = [
        ("a.json:2:", "\"kite.gltf\""),
        ("a.json:3:", "\"Camera\""),
        ("a.json:4:", "\"cube\""),
        ("a.json:5:", "\"position\""),
    ];
    assert_lines(&sandbox.run(1, "check a.json").err, &expected);
}

#[test]
fn what_shows_only_in_use_is_found_in_cameras_that_do_not_draw_too() {
    let text = r#"{"entities": [
        {"Camera": {"passes": [{"shader": "crt.wgsl", "params": {"curv": 1}}]}},
        {"Camera": {"passes": [{"shader": "dissolve.wgsl"}]}},
        {"Camera": {"active": false, "passes": [{"shader": "crt.wgsl", "params": {"vignete": 1}}]}},
        {"Shape": {}, "Material": {"shader": "dissolve.wgsl", "params": {"amont": 1}}},
        {"Model": {"path": "kite.gltf"}, "Animator": {"clip": "Fli"}}
    ]}"#;
    let sandbox = Sandbox::with(&[("a.json", text)]);
    write_kite(&sandbox);
    for name in ["crt.wgsl", "dissolve.wgsl"] {
        sandbox.write(name, std::fs::read(example_assets().join("shaders").join(name)).unwrap());
    }
    let expected = [
        ("a.json:2:", "\"curve\""),
        ("a.json:3:", "`post`"),
        ("a.json:4:", "\"vignette\""),
        ("a.json:5:", "\"amount\""),
        ("a.json:6:", "\"Fly\""),
    ];
    assert_lines(&sandbox.run(1, "check a.json").err, &expected);
}

#[test]
fn a_fault_that_is_met_on_several_ways_is_told_once() {
    let sandbox = Sandbox::with(&[
        ("a.json", r#"{"entities": [{"prefab": "torch.json"}, {"prefab": "torch.json"}]}"#),
        ("b.json", r#"{"entities": [{"Shape": {}, "Material": {"shader": "glow.wgsl"}}]}"#),
        ("torch.json", r#"{"entities": [{"PointLigt": {}}]}"#),
        ("glow.wgsl", "fn surface(s: Surface) -> Surface {\n    return t;\n}"),
    ]);
    let expected = [("torch.json:1:", "\"PointLight\""), ("b.json:1:", "glow.wgsl:2:")];
    for line in ["check .", "check glow.wgsl a.json b.json ./torch.json ."] {
        assert_lines(&sandbox.run(1, line).err, &expected);
    }
}

#[test]
fn other_json_in_a_folder_is_passed_over_but_a_broken_scene_is_not() {
    let sandbox = Sandbox::with(&[
        ("level.json", &scene(SQUARE)),
        ("list.json", "[1, 2]"),
        ("package.json", r#"{"name": "entities", "deep": {"entities": []}}"#),
        ("tsconfig.json", "// Typed by hand.\n{\"compilerOptions\": {},}"),
        ("target/broken.json", "{"),
    ]);
    let said = sandbox.run(0, "check .");
    assert_eq!(said.out, "No problems in 1 file.\n");
    assert_has(&said.err, &["list.json and 2 more"]);
    assert_has(&sandbox.run(1, "check package.json").err, &["package.json:1:"]);

    sandbox.write("slip.json", r#"{"entitys": []}"#);
    sandbox.write("cut.json", r#"{"version": 1,"#);
    assert_has(&sandbox.run(1, "check .").err, &["slip.json:1:", "\"entities\"", "cut.json:1:"]);
}

#[test]
fn a_game_may_not_leave_its_folder_but_a_loose_scene_may() {
    let main = scene(r#""Model": {"path": "../../kite.gltf"}"#);
    let sandbox = Sandbox::with(&[("my game/assets/main.json", &main)]);
    write_kite(&sandbox);
    assert_has(&sandbox.run(1, "check my~game").err, &["main.json:2:", "out of the game's folder"]);
    sandbox.run(0, "check my~game/assets/main.json");
}

#[test]
fn a_path_that_is_left_out_is_told_with_its_line() {
    let text = "{\"entities\": [\n{\"Model\": {}},\n{\"Camera\": {\"passes\": [{}]}}]}";
    let said = Sandbox::with(&[("a.json", text)]).run(1, "check a.json");
    assert_lines(&said.err, &[("a.json:2: Model", "no path"), ("a.json:3: Camera", "no path")]);
}
