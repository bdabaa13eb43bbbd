//! A real new game, from `dotglade new` to what a player gets.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::display::{Display, Running, wait_for};
use crate::sandbox::{Sandbox, assert_has, expect};

#[test]
#[ignore = "compiles the engine and its libraries again, as a game's dependencies"]
fn a_new_game_is_tested_checked_exported_and_played() {
    let sandbox = Sandbox::with(&[("elsewhere/file", "")]);
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap();
    let run = |line: &str| expect(0, sandbox.command(line).env("CARGO_TARGET_DIR", target));
    run("new my~game");
    let mut test = Command::new("cargo");
    test.arg("test").current_dir(sandbox.path("my game")).env("CARGO_TARGET_DIR", target);
    let tested = expect(0, &mut test);
    assert!(tested.out.contains("1 passed") && !tested.err.contains("--> src/"), "{}", tested.err);
    assert_has(&run("check my~game").out, &["No problems"]);
    assert!(run("schema my~game").out == sandbox.text("my game/scene.schema.json"));

    let fault = r#".on_start(|_| assert!(std::env::var_os("FAIL").is_none(), "on purpose")).run()"#;
    sandbox
        .write("my game/src/main.rs", sandbox.text("my game/src/main.rs").replace(".run()", fault));
    run("export linux my~game --out out --debug");
    fs::remove_dir_all(sandbox.path("my game")).unwrap();
    let notices = sandbox.text("out/THIRD-PARTY.txt");
    assert_has(&notices, &["\nwgpu ", "\ndotglade ", "Bitstream Vera"]);
    assert!(!notices.contains("\nsyn "));

    let game = |data: &str| {
        let mut command = Command::new(sandbox.path("out/my-game"));
        command.current_dir(sandbox.path("elsewhere")).env("TMPDIR", sandbox.path("elsewhere"));
        command.env("XDG_DATA_HOME", sandbox.path(data)).env_remove("WAYLAND_DISPLAY");
        command
    };
    if let Some(display) = Display::start() {
        // It has no command line, so it plays.
        let mut playing = game("data");
        playing.arg("--help").env("DISPLAY", &display.name).stderr(Stdio::null());
        let _playing = Running(playing.spawn().unwrap());
        let is_green = |pixel: &&image::Rgb<u8>| pixel[1] > pixel[0] && pixel[1] > pixel[2];
        let grass = || display.picture().pixels().filter(is_green).count();
        wait_for("the island", grass, |&pixels| pixels > 10_000);
    }

    let log_of = |command: &mut Command, folder: &str| {
        let said = expect(1, command.env_remove("DISPLAY")).err;
        let log = Path::new(said.lines().last().unwrap());
        assert!(log.starts_with(sandbox.path(folder)), "{said}");
        fs::read_to_string(log).unwrap()
    };
    assert_has(
        &log_of(game("data").env("FAIL", "1"), "data"),
        &["my game", "on purpose", "main.rs"],
    );
    fs::remove_file(sandbox.path("out/assets.pack")).unwrap();
    assert_has(&log_of(&mut game("elsewhere/file"), "elsewhere"), &["assets.pack", "whole zip"]);
}
