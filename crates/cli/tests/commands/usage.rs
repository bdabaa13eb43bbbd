//! Wrong calls, the smaller commands, and machines that lack something.

use serde_json::Value;

use crate::content::{SQUARE, scene};
use crate::sandbox::{Sandbox, assert_has};

#[test]
fn a_wrong_call_exits_with_2_says_why_and_writes_nothing() {
    let square = scene(SQUARE);
    let sandbox = Sandbox::with(&[("a.json", &square), ("shots/note.txt", "")]);
    for (line, why) in [
        ("", "Usage"),
        ("rendr", "'render'"),
        ("check", "<PATHS>"),
        ("render a.json", "--out"),
        ("render a.json --out a.png --size 0x10", "1280x720"),
        ("render a.json --out a.png --time -1", "give seconds"),
        ("render a.json --out a.png --time nan", "give seconds"),
        ("render a.json --out b --frames 0", "--frames"),
        ("render a.json --out b --frames 2 --fps 0", "frames a second"),
        ("render a.json --out a.png --view normal", "normals, depth"),
        ("render a.json --out a.png --clip 0", "for a model"),
        ("render a.json --out a.jpg", "not a .jpg"),
        ("render a.json --out a.gif", "needs --frames"),
        ("render a.json --out shots", "is a folder"),
        ("render a.json --out a.json --frames 2", "is another file"),
        ("render a.json --out a.png --stats ./a.json", "would replace it"),
        ("inspect a.glb --time 1", "--clip"),
    ] {
        assert_has(&sandbox.run(2, line).err, &[why]);
    }
    assert_eq!(sandbox.path("").read_dir().unwrap().count(), 2);
    assert_eq!(sandbox.text("a.json"), square);
}

#[test]
fn what_cannot_be_opened_is_named_with_the_cause() {
    let sandbox = Sandbox::with(&[("art/hero.fbx", "Kaydara"), ("a.hex", "ff0000")]);
    for (line, said) in [
        ("run art", "art: this folder is no game"),
        ("run gone.json", "gone.json: no such file"),
        ("run a.hex", "a.hex: this is a palette"),
        ("run art/hero.fbx", "art/hero.fbx: Dotglade does not read this kind"),
        ("check art/hero.fbx", "art/hero.fbx: Dotglade does not read this kind"),
        ("check art", "art: this folder has no scene"),
        ("inspect .", ".: this is a folder"),
        ("inspect gone.glb", "gone.glb: no such file"),
    ] {
        assert_has(&sandbox.run(1, line).err, &[said]);
    }
}

#[test]
fn schema_prints_json_that_names_the_components() {
    let said = Sandbox::with(&[]).run(0, "schema");
    assert!(serde_json::from_str::<Value>(&said.out).unwrap()["$schema"].is_string());
    assert_has(&said.out, &["\"Camera\"", "\"texels_per_unit\""]);
}

#[cfg(unix)]
#[test]
fn a_reader_that_has_gone_is_no_failure() {
    let sandbox = Sandbox::with(&[("a.json", &scene(SQUARE))]);
    for line in ["schema", "render a.json --size 80x60 --out /dev/stdout --stats /dev/stdout"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert_eq!(crate::sandbox::expect(0, sandbox.command(line).stdout(writer)).err, "");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_machine_that_lacks_something_is_told_what_to_do() {
    use crate::sandbox::expect;

    let sandbox = Sandbox::with(&[("a.json", &scene(SQUARE))]);
    assert_has(&sandbox.run(1, "run a.json").err, &["cannot open a window", "dotglade render"]);

    let nowhere = ["VK_DRIVER_FILES", "VK_ICD_FILENAMES", "__EGL_VENDOR_LIBRARY_FILENAMES"]
        .map(|name| (name, sandbox.path("none.json")));
    let said = expect(1, sandbox.command("render a.json --out a.png").envs(nowhere.clone()));
    assert_has(&said.err, &["no usable graphics driver", "mesa-vulkan-drivers"]);
    expect(0, sandbox.command("check a.json").envs(nowhere));

    // Empty files hide the real library.
    sandbox.write("lib/libxkbcommon-x11.so", "");
    sandbox.write("lib/libxkbcommon-x11.so.0", "");
    let mut run = sandbox.command("run a.json");
    run.env("LD_LIBRARY_PATH", sandbox.path("lib")).env("DISPLAY", "no display");
    assert_has(&expect(1, &mut run).err, &["apt-get install libxkbcommon-x11-0"]);
}
