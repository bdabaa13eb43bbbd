//! `dotglade render`.

use std::io::Cursor;

use image::codecs::gif::GifDecoder;
use image::{AnimationDecoder, DynamicImage, RgbImage};
use serde_json::{Value, json};

use crate::content::{BLUE, RED, SQUARE, example_assets, moving_square, scene, write_kite};
use crate::sandbox::{Sandbox, assert_has, box_of, expect};

/// Each frame, with its length in milliseconds.
fn gif_frames(bytes: &[u8]) -> Vec<(RgbImage, u32)> {
    let frames = GifDecoder::new(Cursor::new(bytes)).unwrap().into_frames();
    let frames = frames.map(Result::unwrap).map(|frame| {
        let (milliseconds, over) = frame.delay().numer_denom_ms();
        (DynamicImage::from(frame.into_buffer()).into_rgb8(), milliseconds / over)
    });
    frames.collect()
}

#[test]
fn a_game_in_any_folder_is_drawn_at_the_windows_size_or_in_texels() {
    let sandbox = Sandbox::with(&[("mein Spiel ü/assets/main.json", &scene(SQUARE))]);
    let said = sandbox.run(0, "render mein~Spiel~ü --size 160x120 --out neu~❤/ö.png");
    assert_eq!(said.out + &said.err, "");
    let picture = sandbox.picture("neu ❤/ö.png");
    assert_eq!(box_of(&picture, BLUE), Some([0, 0, 160, 120]));
    assert_eq!(box_of(&picture, RED), Some([60, 40, 40, 40]));

    sandbox.run(0, "render mein~Spiel~ü --size 160x120 --texels --out t.png");
    assert_eq!(sandbox.picture("t.png").dimensions(), (80, 60));
    assert_eq!(box_of(&sandbox.picture("t.png"), RED), Some([30, 20, 20, 20]));

    sandbox.run(0, "render mein~Spiel~ü --size 160x120 --view normals --out n.png");
    assert_eq!(box_of(&sandbox.picture("n.png"), RED), None);
}

#[test]
fn frames_follow_from_the_time_and_the_rate() {
    let far_left = moving_square().replace(r#""scale""#, r#""position": [-150, 0, 0], "scale""#);
    let sandbox = Sandbox::with(&[("a.json", &far_left)]);
    sandbox.run(0, "render a.json --size 80x60 --time 25 --frames 3 --fps 10 --out f --stats s");
    for (name, left) in [("f/0000.png", 30), ("f/0001.png", 36), ("f/0002.png", 42)] {
        assert_eq!(box_of(&sandbox.picture(name), RED), Some([left, 20, 20, 20]), "{name}");
    }
    assert_eq!(sandbox.path("f").read_dir().unwrap().count(), 3);
    let stats: Vec<Value> =
        sandbox.text("s").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(stats.len(), 3);
    assert_eq!(stats[2]["instances_uploaded"], 1);
    assert_eq!(stats[2]["shadow_views_drawn"], 0);
}

#[test]
fn the_same_bytes_come_twice_and_with_no_cache() {
    let lit = json!({"entities": [
        {"Transform": {"position": [12, 11, 12], "rotation": [-30, 45, 0]}, "Camera": {"resolution": 90}},
        {"Transform": {"rotation": [-50, 20, 0]}, "Sun": {}},
        {"Transform": {"position": [2, 2, 0]}, "PointLight": {"range": 6}},
        {"Transform": {"scale": 8}, "Shape": {"kind": "plane"}},
        {"Model": {"path": example_assets().join("toadstool.gltf")}, "Velocity": {"angular": [0, 90, 0]}},
        {"Model": {"path": "kite.gltf"}, "Animator": {}, "Outline": {}},
    ]});
    let sandbox = Sandbox::with(&[("a.json", &lit.to_string())]);
    write_kite(&sandbox);
    let [first, again, uncached] = ["", "", "--no-cache"].map(|flag| {
        sandbox.run(0, &format!("render a.json --size 120x90 --frames 3 --fps 8 --out f {flag}"));
        ["f/0000.png", "f/0001.png", "f/0002.png"].map(|name| sandbox.read(name))
    });
    assert!(first[0] != first[2], "the scene moves");
    assert!(first == again && first == uncached);
}

#[test]
fn a_gif_loops_and_keeps_its_length_and_colours() {
    let sandbox = Sandbox::with(&[("a.json", &moving_square())]);
    sandbox.run(0, "render a.json --size 80x60 --frames 6 --fps 12 --out a.gif");
    let bytes = sandbox.read("a.gif");
    let for_ever = b"NETSCAPE2.0\x03\x01\x00\x00";
    assert!(bytes.windows(for_ever.len()).any(|window| window == for_ever));
    let frames = gif_frames(&bytes);
    assert_eq!(frames.iter().map(|(_, length)| length).sum::<u32>(), 500);
    for ((picture, _), step) in frames.iter().zip(0..) {
        assert_eq!(box_of(picture, RED), Some([30 + 5 * step, 20, 20, 20]));
        assert_eq!(box_of(picture, BLUE), Some([0, 0, 80, 60]));
    }

    // A browser would slow down frames of a sixtieth of a second.
    sandbox.run(0, "render a.json --size 80x60 --frames 30 --out a.gif");
    let lengths: Vec<_> = gif_frames(&sandbox.read("a.gif")).iter().map(|frame| frame.1).collect();
    assert!(lengths.iter().all(|&length| length >= 20), "{lengths:?}");
    assert_eq!(lengths.iter().sum::<u32>(), 500);
}

#[test]
fn a_model_is_framed_for_the_whole_of_its_clip() {
    let sandbox = Sandbox::with(&[]);
    write_kite(&sandbox);
    sandbox.run(0, "render kite.gltf --clip Fly --size 360x360 --fps 12 --out a.gif");
    let frames = gif_frames(&sandbox.read("a.gif"));
    let boxes: Vec<_> = frames.iter().map(|(picture, _)| box_of(picture, RED).unwrap()).collect();
    assert_eq!(boxes.len(), 6);
    for [left, top, width, height] in &boxes {
        assert!(*left > 0 && *top > 0 && left + width < 360 && top + height < 360, "{boxes:?}");
    }
    assert!(boxes[0][0] < 45, "the picture is no larger than it need be: {boxes:?}");
    assert!(boxes[5][0] > boxes[0][0] + 180, "{boxes:?}");
}

#[test]
fn a_model_is_seen_through_its_own_camera() {
    let sandbox = Sandbox::with(&[]);
    write_kite(&sandbox);
    sandbox.run(0, "render kite.gltf --camera 0 --size 360x360 --out a.png");
    // A unit is 90 pixels, and the lines take a texel or two from the triangle.
    let found = box_of(&sandbox.picture("a.png"), RED).unwrap();
    assert!(found.iter().zip([180, 90, 90, 90]).all(|(a, b)| a.abs_diff(b) <= 4), "{found:?}");
}

#[test]
fn a_scene_with_no_camera_is_framed_and_says_so() {
    let sandbox = Sandbox::with(&[("a.json", &format!(r#"{{"entities": [{{{SQUARE}}}]}}"#))]);
    let said = sandbox.run(0, "render a.json --size 360x360 --out a.png");
    assert_has(&said.err, &["no active Camera"]);
    let [_, top, _, height] = box_of(&sandbox.picture("a.png"), RED).unwrap();
    assert!(top > 0 && (250..340).contains(&height), "{top}, {height}");
}

#[test]
fn bad_content_or_a_bad_place_leaves_the_old_files() {
    let sandbox = Sandbox::with(&[
        ("a.json", &scene(SQUARE)),
        ("b.json", &scene(r#""Model": {"path": "gone.glb"}"#)),
        ("old.png", "old"),
        ("locked.png", "old"),
        ("old.jsonl", "old"),
    ]);
    let mut permissions = sandbox.path("locked.png").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(sandbox.path("locked.png"), permissions).unwrap();
    for (flags, said) in [
        ("b.json --out old.png", "b.json:2: gone.glb: no such file"),
        ("a.json --out old.png --stats a.json/s", "a.json/s: cannot write this: its folder"),
        ("a.json --out locked.png --stats old.jsonl", "locked.png: cannot write this: it is read"),
    ] {
        assert_has(&sandbox.run(1, &format!("render --size 80x60 {flags}")).err, &[said]);
    }
    assert_eq!(["old.png", "locked.png", "old.jsonl"].map(|name| sandbox.text(name)), ["old"; 3]);
    assert_eq!(sandbox.path("").read_dir().unwrap().count(), 5);
}

#[cfg(unix)]
#[test]
fn stats_go_to_standard_output_be_it_a_pipe_or_a_file() {
    use std::io::Write;

    let sandbox = Sandbox::with(&[("a.json", &scene(SQUARE))]);
    let line = "render a.json --size 80x60 --out a.png --stats /dev/stdout";
    let piped = sandbox.run(0, line).out;
    assert_has(&piped, &["\"draw_calls\":"]);

    let mut log = std::fs::File::create(sandbox.path("log")).unwrap();
    writeln!(log, "before").unwrap();
    expect(0, sandbox.command(line).stdout(log.try_clone().unwrap()));
    writeln!(log, "after").unwrap();
    assert_eq!(sandbox.text("log"), format!("before\n{piped}after\n"));
}
