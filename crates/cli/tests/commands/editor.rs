//! `dotglade edit`, in a real window.

use std::fs::File;

use image::imageops::crop_imm;

use crate::content::{RED, SQUARE, scene};
use crate::display::{Display, Running, wait_for};
use crate::sandbox::{Sandbox, assert_has, box_of};

const SIZE: [u32; 2] = [900, 560];

#[test]
fn a_scene_is_edited_undone_saved_and_played() {
    let Some(display) = Display::of_size(SIZE[0], SIZE[1]) else { return };
    let first = scene(&format!("\n// Kept.\n\"id\": \"hero\", \"Player\": {{}}, {SQUARE}"));
    let sandbox = Sandbox::with(&[("a.json", &first)]);
    let mut command = sandbox.command("edit a.json");
    command.env("DISPLAY", &display.name).env("WINIT_X11_SCALE_FACTOR", "1");
    command.env("XDG_DATA_HOME", sandbox.path("data"));
    let mut editor =
        Running(command.stderr(File::create(sandbox.path("log")).unwrap()).spawn().unwrap());
    let window = display.xdotool("search --sync --name ^a.json.-.Dotglade").trim().to_owned();
    // The thumbnail below the viewport is red too, and so is the colour in the inspector.
    let square = || {
        box_of(
            &crop_imm(&display.picture(), 0, 0, SIZE[0] * 3 / 4, SIZE[1] * 2 / 3).to_image(),
            RED,
        )
    };
    let [left, top, width, height] = wait_for("the picture", square, Option::is_some).unwrap();
    display.xdotool(&format!("windowfocus --sync {window}"));

    let (x, y) = (left + width / 4, top + height * 3 / 4);
    display.xdotool(&format!("mousemove {x} {y} click 1 key F2 type knight"));
    display.xdotool("key Return Delete ctrl+z ctrl+s");
    let renamed = first.replace("hero", "knight");
    wait_for("the new name", || sandbox.text("a.json"), |text| *text == renamed);

    display.xdotool("key F6 keydown a");
    let has_walked = |seen: &Option<[u32; 4]>| seen.is_none_or(|[x, ..]| x + width / 2 < left);
    wait_for("the key to move the player", square, has_walked);
    display.xdotool("keyup a key F8 ctrl+z ctrl+q Return");
    assert_eq!(editor.exit_status(), Some(0), "{}", sandbox.text("log"));
    assert_eq!(sandbox.text("a.json"), first);
}

#[test]
fn what_is_no_scene_is_refused_before_a_window_opens() {
    let sandbox = Sandbox::with(&[("a.hex", "ff0000")]);
    for (line, said) in [
        ("edit a.hex", "a.hex: this is a palette"),
        ("edit gone", "gone: there is no such file or folder"),
        ("edit new/scene.json", "cannot open a window"),
    ] {
        assert_has(&sandbox.run(1, line).err, &[said]);
    }
    assert_eq!(sandbox.path("").read_dir().unwrap().count(), 1);
}
