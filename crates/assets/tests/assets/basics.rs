//! Colours, paths, problems and text.

use dotglade_assets::*;

use crate::fixtures::{as_editors_save, assert_says};

#[test]
fn colours_convert_by_the_srgb_curve() {
    assert_eq!(Color::hex(0x12abef).to_bytes(), [0x12, 0xab, 0xef, 255]);
    assert!((Color::hex(0x808080).to_linear().x - 0.215_860_5).abs() < 1e-6);
    assert!((Color::hex(0x0a0a0a).to_linear().x - 0.003_035_27).abs() < 1e-7);
    assert_eq!(Color::BLACK.with_alpha(0.5).to_linear().w, 0.5);
    assert_eq!(Color::rgba(2.0, -1.0, f32::NAN, 0.5).to_bytes(), [255, 0, 0, 128]);
    for byte in 0..=255 {
        let color = Color::from_bytes([byte; 4]);
        assert_eq!(Color::from_linear(color.to_linear()).to_bytes(), [byte; 4]);
    }
}

#[test]
fn a_file_has_one_spelling() {
    for (typed, tidy) in [
        ("art\\hero.glb", "art/hero.glb"),
        ("./art//x/../hero.glb", "art/hero.glb"),
        ("a/../../../b", "../../b"),
        ("/art/./a.png", "/art/a.png"),
        ("C:\\art\\a.png", "C:/art/a.png"),
        ("", ""),
    ] {
        assert_eq!(AssetPath::new(typed).as_str(), tidy);
    }
    assert_eq!(AssetPath::new("a.b/Wall.gltf.GLB").extension(), "glb");
    assert_eq!(AssetPath::new("a.b/wall").extension(), "");
}

#[test]
fn a_named_path_starts_from_the_file_that_names_it() {
    for (file, named, meant) in [
        ("levels/one.json", "..\\art\\a.png", "art/a.png"),
        ("one.json", "../a.png", "../a.png"),
        ("/one.json", "a.png", "/a.png"),
        ("levels/one.json", "/art/a.png", "/art/a.png"),
        ("levels/one.json", "D:\\a.png", "D:/a.png"),
    ] {
        assert_eq!(AssetPath::new(file).sibling(named).as_str(), meant);
    }
}

#[test]
fn problems_read_as_file_line_and_cause() {
    let all = [Problem::new("a", "x").at_line(3), Problem::new("b", "y"), Problem::new("", "z")];
    let problems = Problems::from_iter(all).into_result().unwrap_err();
    assert_eq!(problems.to_string(), "a:3: x\nb: y\nz");
    assert_eq!(format!("{problems:?}"), problems.to_string());
    assert_eq!(Problems::default().into_result(), Ok(()));
}

#[test]
fn only_a_near_name_is_suggested() {
    let known = ["Transform", "Velocity", "Sun"];
    assert_eq!(likely_spelling("trasnform", known), Some("Transform"));
    assert_eq!(likely_spelling("Son", known), Some("Sun"));
    assert_eq!(likely_spelling("Camera", known), None);
}

#[test]
fn text_reads_the_same_however_it_was_saved() {
    for bytes in as_editors_save("héllo\n世界") {
        assert_eq!(decode_text(bytes).unwrap().replace('\r', ""), "héllo\n世界");
    }
    let bytes = "plain é".as_bytes().to_vec();
    let address = bytes.as_ptr();
    let text = decode_text(bytes).unwrap();
    assert_eq!(text.as_ptr(), address);
}

#[test]
fn text_in_an_old_encoding_is_refused_at_its_line() {
    let problem = decode_text(b"one\ntwo\ncaf\xe9 au lait".to_vec()).unwrap_err();
    assert_says(problem.in_file("a.txt"), "a.txt:3: this is not valid UTF-8 text");
}
