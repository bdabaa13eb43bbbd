//! Files that are saved, broken or missing while a game runs.

use dotglade::assets::MemorySource;
use serde_json::json;

use crate::prelude::*;
use crate::rig::squares;

const MAGENTA: Rgb = [255, 0, 255];

fn scene_file(background: &str, camera_x: f32) -> String {
    format!(
        r#"{{"entities": [
        {{"Transform": {{"position": [{camera_x}, 0, 20]}}, "Camera": {{"resolution": 120, "edges": false,
          "background": "{background}", "palette": "colors.hex", "passes": [{{"shader": "pass.wgsl"}}]}}}},
        {{"Transform": {{"position": [-3, 0, 0]}}, "Shape": {{}}, "Material": {{"unlit": true, "shader": "paint.wgsl"}}}},
        {{"Transform": {{"position": [3, 0, 0]}}, "Shape": {{}}, "Material": {{"unlit": true, "texture": "paint.png"}}}},
        {{"Model": {{"path": "square.glb"}}, "Material": {{"unlit": true}}}},
        {{"prefab": "prop.json"}}
        ]}}"#
    )
}

/// One of two good versions of a file.
fn version_of(file: &str, is_second: bool) -> Vec<u8> {
    let number = u8::from(is_second);
    match file {
        "main.json" => scene_file(["#000000", "#808080"][usize::from(number)], 0.0).into(),
        "prop.json" => json!({"entities": [{"Transform": {"position": [number, 2, 0]}, "Shape": {}, "Material": {"unlit": true}}]}).to_string().into(),
        "paint.wgsl" => format!(
            "fn surface(s: Surface) -> Surface {{ var out = s; out.color.g = 0.0; out.color.r = {number}.0; return out; }}"
        ).into(),
        "pass.wgsl" => format!("fn post(p: Pixel) -> vec3f {{ return abs({number}.0 - p.color); }}").into(),
        "paint.png" => png_of_one_color(if is_second { YELLOW } else { GREEN }),
        "square.glb" => squares(json!([{"mesh": 0, "translation": [0, -f32::from(number), 0]}]), &[0]),
        _ => hex_palette(&[BLACK, GREY, RED, GREEN, BLUE, YELLOW, MAGENTA, [255 - number * 9; 3]]).into(),
    }
}

/// Each file, a broken version of it, and how the message about that starts.
const FILES: [(&str, &str, &str); 7] = [
    ("main.json", "{\"entities\": [\n{\"Shap\": {}}]}", "main.json:2:"),
    ("prop.json", "{\"entities\": [\n\n{\"Shape\": 4}]}", "prop.json:3:"),
    ("paint.wgsl", "\nfn surface(s: Surface) -> Surface {\n  return t;\n}", "paint.wgsl:3:"),
    ("pass.wgsl", "fn post(p: Pixel) -> vec3f {\n  return p.uv;\n}", "pass.wgsl:2:"),
    ("paint.png", "half a file", "paint.png:"),
    ("square.glb", "", "square.glb:"),
    ("colors.hex", "ff0000\n00ff0g\n", "colors.hex:2:"),
];

fn game_files() -> MemorySource {
    let files = MemorySource::new();
    FILES.iter().for_each(|(file, ..)| files.insert(*file, version_of(file, false)));
    files
}

#[test]
fn a_broken_save_keeps_the_last_good_version_and_a_mended_one_is_picked_up() {
    on_each_backend(|screen| {
        for (file, broken, message) in FILES {
            let mut scene = Scene::load(&game_files());
            // The same slip is told of again when it is made again.
            for is_second in [true, false] {
                let good = screen.texels(&mut scene);
                scene.files.insert(file, broken);
                scene.reload_changed();
                let problems = scene.problems();
                assert!(problems.contains(message), "{file}, {is_second}: {problems:?}");
                scene.reload_changed();
                assert_same_picture(&screen.texels(&mut scene), &good, file);

                scene.files.insert(file, version_of(file, is_second));
                scene.reload_changed();
                let mended = screen.texels(&mut scene);
                assert!(mended != good, "{file} was not picked up");
                assert_same_picture(&mended, &screen.texels(&mut Scene::load(&scene.files)), file);
            }
        }
    });
}

#[test]
fn a_missing_asset_shows_a_placeholder_until_it_is_there() {
    on_each_backend(|screen| {
        let whole = screen.texels(&mut Scene::load(&game_files()));
        for (file, ..) in &FILES[2..] {
            let files = game_files();
            files.remove(*file);
            let mut scene = Scene::load(&files);
            let problems = scene.problems();
            assert!(problems.starts_with("main.json:") && problems.contains(file), "{problems:?}");
            assert_eq!(problems.lines().count(), 1, "{problems:?}");
            let picture = screen.texels(&mut scene);
            match *file {
                "pass.wgsl" | "colors.hex" => assert_same_picture(&picture, &whole, file),
                _ => assert_eq!(picture.area_of(MAGENTA).len(), 16 * 16 / 2, "{file}"),
            }
            files.insert(*file, version_of(file, false));
            scene.reload_changed();
            assert_same_picture(&screen.texels(&mut scene), &whole, file);
        }
    });
}

#[test]
fn a_last_good_version_outlives_a_reload_of_its_scene() {
    on_each_backend(|screen| {
        let mut scene = Scene::load(&game_files());
        let good = screen.texels(&mut scene);
        for (file, broken, _) in &FILES[2..] {
            scene.files.insert(*file, *broken);
        }
        for _ in 0..2 {
            scene.files.insert("main.json", version_of("main.json", false));
            scene.reload_changed();
            scene.problems();
            assert_same_picture(&screen.texels(&mut scene), &good, "with every asset broken");
        }
    });
}

#[test]
fn the_camera_is_kept_over_a_reload_unless_the_file_moves_it() {
    on_each_backend(|screen| {
        let mut scene = Scene::load(&game_files());
        let start = screen.texels(&mut scene).area_of(GREEN);
        (scene.eye().position.y, scene.camera().texels_per_unit) = (1.0, 20.0);
        let moved = screen.texels(&mut scene).area_of(GREEN);
        assert!(moved != start);
        for (file, is_second) in [("main.json", true), ("prop.json", true), ("main.json", false)] {
            scene.files.insert(file, version_of(file, is_second));
            scene.reload_changed();
            assert_same_area(&screen.texels(&mut scene).area_of(GREEN), &moved, file);
        }
        scene.camera().texels_per_unit = 16.0;
        scene.files.insert("main.json", scene_file("#000000", 1.0));
        scene.reload_changed();
        assert_same_area(
            &screen.texels(&mut scene).area_of(GREEN),
            &shifted(&start, ivec2(-16, 0)),
            "moved",
        );
    });
}

#[test]
fn the_camera_is_kept_when_another_scene_has_been_added() {
    on_each_backend(|screen| {
        let mut scene = Scene::load(&game_files());
        scene.eye().position.y = 1.0;
        scene.add_scene("prop.json").unwrap();
        let moved = screen.texels(&mut scene).area_of(GREEN);
        scene.files.insert("main.json", version_of("main.json", true));
        scene.reload_changed();
        assert_same_area(&screen.texels(&mut scene).area_of(GREEN), &moved, "after the reload");
    });
}
