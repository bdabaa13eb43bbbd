//! `dotglade run`, in a real window.

use std::fs::{self, File};

use image::{Rgb, RgbImage};

use crate::content::{BLUE, CAMERA, GREEN, RED, SQUARE, scene, write_kite};
use crate::display::{Display, Running, wait_for};
use crate::sandbox::{Sandbox, assert_has};

/// Where the square is when the window opens.
const MIDDLE: [u32; 4] = [60, 40, 40, 40];
/// Drags the picture 30 pixels left and 10 down.
const DRAG: &str = "mousemove 100 50 mousedown 1 mousemove 70 60 mouseup 1";
const DRAGGED: [u32; 4] = [30, 50, 40, 40];

struct Playing<'a> {
    game: Running,
    window: String,
    sandbox: &'a Sandbox,
}

impl<'a> Playing<'a> {
    fn start(display: &Display, sandbox: &'a Sandbox, what: &str, env: &[(&str, &str)]) -> Self {
        let mut command = sandbox.command(&format!("run {what} --size 160x120"));
        command.env("DISPLAY", &display.name).env("WINIT_X11_SCALE_FACTOR", "1");
        command.envs(env.iter().copied()).stderr(File::create(sandbox.path("log")).unwrap());
        let game = Running(command.spawn().unwrap());
        let mut playing = Self { game, window: String::new(), sandbox };
        playing.expect_message("Quit: Esc");
        playing.window = display.xdotool("search --sync --name Dotglade").trim().to_owned();
        display.xdotool(&format!("windowfocus --sync {}", playing.window));
        playing
    }

    #[track_caller]
    fn expect_message(&self, part: &str) {
        wait_for(part, || self.sandbox.text("log"), |log| log.contains(part));
    }
}

/// The panel of problems may lie over the dragged square by now, and lets only a little through. So
/// the square is told by how it differs from the blue beside it, in the same rows.
#[track_caller]
fn assert_square_stays(display: &Display, color: [u8; 3]) {
    let picture = display.picture();
    let [left, top, width, height] = DRAGGED;
    // The darkest of a channel is that of the ground between the message's letters.
    let ground = |left: u32, channel: usize| {
        (left..left + width).map(|x| picture[(x, top + height - 1)].0[channel]).min().unwrap()
    };
    for channel in 0..3 {
        let seen = ground(left, channel).cmp(&ground(left + 2 * width, channel));
        assert_eq!(seen, color[channel].cmp(&BLUE[channel]), "channel {channel}");
    }
}

fn steer_resize_and_quit(backend: &str) {
    let Some(display) = Display::start() else { return };
    let sandbox = Sandbox::with(&[("main.json", &scene(SQUARE))]);
    let mut playing = Playing::start(&display, &sandbox, ".", &[("WGPU_BACKEND", backend)]);
    let window = &playing.window;
    display.expect("the first picture", RED, MIDDLE);
    display.expect("the background", BLUE, [0, 0, 160, 120]);

    display.xdotool("key minus minus");
    display.expect("half the size", RED, [70, 50, 20, 20]);
    display.xdotool("key plus equal");
    display.expect("the first size", RED, MIDDLE);
    display.xdotool("mousemove 100 50 click 4");
    wait_for("a zoom", || display.box_of(RED), |seen| seen.is_some_and(|[.., height]| height > 50));
    display.xdotool("click 5");
    display.expect("the wheel turned back", RED, MIDDLE);

    display.xdotool(&format!("windowsize --sync {window} 1 1"));
    // That pixel mixes the square with its background, and the bare display is black.
    let drawn = || display.picture().pixels().filter(|pixel| pixel.0 != [0; 3]).count();
    wait_for("one pixel", drawn, |&count| count == 1);
    display.xdotool(&format!("windowsize --sync {window} 333 180"));
    display.expect("an odd window", BLUE, [0, 0, 333, 180]);
    display.xdotool(&format!("windowsize --sync {window} 160 120"));
    display.expect("the first window", RED, MIDDLE);

    display.xdotool(&format!("windowunmap --sync {window}"));
    wait_for("no window", || display.box_of(BLUE), Option::is_none);
    display.xdotool(&format!("windowmap --sync {window} windowfocus --sync {window}"));
    display.expect("the window again", RED, MIDDLE);

    display.xdotool("key v");
    wait_for("the normals", || display.box_of(RED), Option::is_none);
    display.xdotool("key v v v v v v");
    playing.expect_message("view: picture");
    display.expect("the picture again", RED, MIDDLE);

    display.xdotool(DRAG);
    display.expect("a drag", RED, DRAGGED);
    display.xdotool("keydown a");
    wait_for("a pan", || display.box_of(RED), |seen| seen.is_none_or(|[left, ..]| left > 30));
    display.xdotool("keyup a key Escape");
    assert_eq!(playing.game.exit_status(), Some(0), "{}", sandbox.text("log"));
}

#[test]
fn the_window_is_steered_resized_and_quit_on_vulkan() {
    steer_resize_and_quit("vulkan");
}

#[test]
fn the_window_is_steered_resized_and_quit_on_gl() {
    steer_resize_and_quit("gl");
}

#[test]
fn saved_files_show_and_the_camera_stays() {
    let Some(display) = Display::start() else { return };
    let prefab = |components: &str| format!(r#"{{"entities": [{{{components}}}]}}"#);
    let cube = |material: &str| prefab(&SQUARE.replace(r##""color": "#ff0000""##, material));
    let paint = |color: &str| {
        format!("fn surface(s: Surface) -> Surface {{\n var t = s; t.color = {color}; return t; }}")
    };
    // The camera has a parent and a target, and a reload must not hand it back to either.
    let rig = CAMERA.replacen('{', r#"{"LookAt": {"target": "thing"}, "#, 1);
    let main = format!(
        r#"{{"entities": [{{"children": [{rig}]}}, {{"id": "thing", "prefab": "thing.json"}}]}}"#
    );
    let sandbox = Sandbox::with(&[("main.json", &main), ("thing.json", &prefab(SQUARE))]);
    let save_image = |color| {
        RgbImage::from_pixel(2, 2, Rgb(color)).save(sandbox.path("new.png")).unwrap();
        fs::rename(sandbox.path("new.png"), sandbox.path("skin.png")).unwrap();
    };
    let playing = Playing::start(&display, &sandbox, ".", &[]);
    display.expect("the first picture", RED, MIDDLE);
    display.xdotool(DRAG);
    display.expect("a drag", RED, DRAGGED);

    save_image(GREEN);
    sandbox.write("thing.json", cube(r#""texture": "skin.png""#));
    display.expect("a saved prefab", GREEN, DRAGGED);
    save_image(RED);
    display.expect("an image that was renamed into place", RED, DRAGGED);

    sandbox.write("paint.wgsl", paint("vec4f(0.0, 1.0, 0.0, 1.0)"));
    sandbox.write("thing.json", cube(r#""shader": "paint.wgsl""#));
    display.expect("a shader", GREEN, DRAGGED);
    sandbox.write("paint.wgsl", paint("crimson"));
    playing.expect_message("paint.wgsl:2:");
    assert_square_stays(&display, GREEN);
    sandbox.write("paint.wgsl", paint("vec4f(1.0, 0.0, 0.0, 1.0)"));
    display.expect("the mended shader", RED, DRAGGED);

    sandbox.write("main.json", main.replace("prefab", "prefub"));
    playing.expect_message("main.json:2:");
    assert_square_stays(&display, RED);
    sandbox.write("main.json", main.replace("#0000ff", "#00ff00"));
    display.expect("the mended scene", GREEN, [0, 0, 160, 120]);
    display.expect("the same view", RED, DRAGGED);

    sandbox.write("thing.json", prefab(r#""Model": {"path": "gone.glb"}"#));
    playing.expect_message("thing.json:1: gone.glb: no such file");
    let placeholder = || {
        let picture = display.picture();
        (picture[(0, 0)].0, picture[(50, 70)].0)
    };
    wait_for("a placeholder", placeholder, |&(ground, it)| {
        ground == GREEN && it != GREEN && it != RED
    });
}

#[test]
fn a_scene_that_gains_a_camera_uses_it_on_a_dense_display() {
    let Some(display) = Display::start() else { return };
    let sandbox = Sandbox::with(&[("a.json", r#"{"entities": []}"#)]);
    let mut playing =
        Playing::start(&display, &sandbox, "a.json", &[("WINIT_X11_SCALE_FACTOR", "1.5")]);
    sandbox.write("a.json", scene(SQUARE));
    display.expect("the scene's own camera", RED, [90, 60, 60, 60]);
    display.xdotool(DRAG.replace("70 60", "70 62").as_str());
    display.expect("a drag", RED, [60, 72, 60, 60]);
    sandbox.write("a.json", scene(&SQUARE.replace("#ff0000", "#00ff00")));
    display.expect("the same view", GREEN, [60, 72, 60, 60]);

    display.xdotool(&format!("windowclose {}", playing.window));
    assert_eq!(playing.game.exit_status(), Some(0), "{}", sandbox.text("log"));
}

#[test]
fn clips_are_stepped_through_from_the_one_that_was_asked_for() {
    let Some(display) = Display::start() else { return };
    let sandbox = Sandbox::with(&[]);
    write_kite(&sandbox);
    let playing = Playing::start(&display, &sandbox, "kite.gltf --clip Fly", &[]);
    let first = wait_for("the kite", || display.box_of(RED), Option::is_some);
    wait_for("it to fly", || display.box_of(RED), |&seen| seen.is_some() && seen != first);
    display.xdotool("key space BackSpace");
    playing.expect_message("clip 0: Fly");
    assert_has(&sandbox.text("log"), &["rest pose\nclip 0"]);
}
