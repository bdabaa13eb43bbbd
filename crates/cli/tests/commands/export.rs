//! `dotglade export`, as far as it is the same for every platform.

use std::fs::{self, File};
use std::io::Read;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Command;

use dotglade::__private::command_line::Pack;
use dotglade::assets::Source;

use crate::sandbox::{Sandbox, assert_has, expect};
use crate::small_game::small_game;

const EXPORT: &str = "export linux game --out out/v1.0";

#[test]
fn it_writes_a_folder_and_the_same_as_a_zip() {
    let sandbox = small_game();
    assert_has(&sandbox.run(0, EXPORT).err, &["[1/4]", "Exported Tiny <1>", "out/v1.0.zip"]);
    assert_eq!(expect(0, &mut Command::new(sandbox.path("out/v1.0/tiny"))).out, "shipped: true\n");
    let pack = Pack::new(sandbox.read("out/v1.0/assets.pack")).unwrap();
    assert_eq!(pack.read(&"Art/a.txt".into()).unwrap(), b"art");
    assert!(pack.read(&".hidden/secret".into()).is_err());

    let notices = sandbox.text("out/v1.0/THIRD-PARTY.txt");
    assert_has(&notices, &["linked 0.0.0 (MIT)", "the linked people", "Rust standard library"]);
    assert!(!notices.contains("tool people") && !notices.contains("unused people"));

    let mut zip = zip::ZipArchive::new(File::open(sandbox.path("out/v1.0.zip")).unwrap()).unwrap();
    assert_eq!(zip.len() + 1, sandbox.path("out/v1.0").read_dir().unwrap().count());
    for index in 0..zip.len() {
        let (mut file, mut bytes) = (zip.by_index(index).unwrap(), Vec::new());
        file.read_to_end(&mut bytes).unwrap();
        assert!(bytes == sandbox.read(&format!("out/v1.0/{}", file.name())));
        assert_eq!(file.unix_mode().unwrap() & 0o111 != 0, file.name() == "tiny");
    }
    let first = sandbox.read("out/v1.0.zip");
    sandbox.run(0, &format!("{EXPORT}/"));
    assert!(first == sandbox.read("out/v1.0.zip"));
    assert_eq!(sandbox.path("out").read_dir().unwrap().count(), 2);

    // Neither a failed check nor a failed build touches the earlier export.
    sandbox.write("game/assets/broken", "");
    assert_has(&sandbox.run(1, EXPORT).err, &["nothing was exported"]);
    fs::remove_file(sandbox.path("game/assets/broken")).unwrap();
    let only_unshipped = r#"pub const HAS_EDITOR: bool = false;
        #[cfg(not(feature = "shipped"))] pub const IS_SHIPPED: bool = false;"#;
    sandbox.write("dotglade/src/lib.rs", only_unshipped);
    assert_has(&sandbox.run(1, EXPORT).err, &["[3/4]", "IS_SHIPPED"]);
    assert!(first == sandbox.read("out/v1.0.zip") && sandbox.path("out/v1.0/tiny").exists());

    sandbox.write("out/v1.0/manual.txt", "mine");
    assert_has(&sandbox.run(1, EXPORT).err, &["manual.txt, which no export wrote"]);
}

#[test]
fn it_replaces_nothing_of_the_users_and_says_so_before_it_builds() {
    let sandbox = small_game();
    sandbox.write("holiday.zip", "mine");
    for (out, why) in [
        ("game", "no export wrote"),
        ("holiday", "not an earlier export"),
        ("holiday.zip", "is a file"),
        ("holiday.zip/a", "is a file"),
        ("game/assets/new/web", "among the game's assets"),
        (".", "a new folder"),
    ] {
        assert_has(&sandbox.run(1, &format!("export linux game --out {out}")).err, &[why]);
    }
    assert_has(&sandbox.run(2, "export linux game --out out --serve").err, &["for the web"]);
    assert_has(&sandbox.run(2, "export mac game --out out").err, &["web, windows, linux"]);
    assert!(!sandbox.path("game/target").exists());
}

#[test]
fn files_that_would_break_elsewhere_are_all_named() {
    let sandbox = small_game();
    sandbox.write("game/assets/Main.json", "");
    sandbox.write("game/assets/art/b.txt", "");
    sandbox.write("game/assets/a\\b", "");
    for (link, to) in [("out", "../src"), ("gone", "nowhere"), ("inside", "main.json"), (".x", "y")]
    {
        symlink(to, sandbox.path(&format!("game/assets/{link}"))).unwrap();
    }
    let said = sandbox.run(1, EXPORT).err;
    let parts = ["Main.json differ only", "Art differ only", "out: this link", "gone: ", "a\\b: "];
    assert_has(&said, &parts);
    assert_eq!(said.lines().count(), 1 + parts.len(), "{said}");
}

#[test]
fn a_missing_target_or_linker_comes_with_the_command_that_installs_it() {
    let sandbox = small_game();
    let machine = |sandbox: &Sandbox, tool: &str, script: &str| {
        // Written by another process, so that no child of this one holds it open.
        sandbox.write("script", format!("#!/bin/sh\n{script}\n"));
        let file = sandbox.path(&format!("bin/{tool}"));
        expect(0, Command::new("install").arg("-D").arg(sandbox.path("script")).arg(&file));
        assert_ne!(file.metadata().unwrap().permissions().mode() & 0o100, 0);
    };
    let export = |platform: &str| {
        let mut command = sandbox.command(&format!("export {platform} game --out out"));
        expect(1, command.env("PATH", sandbox.path("bin"))).err
    };
    assert_has(&export("web"), &["https://rustup.rs"]);
    machine(&sandbox, "rustc", "[ $2 = host-tuple ] && echo x86_64-unknown-linux-gnu || echo none");
    assert_has(&export("web"), &["rustup target add wasm32-unknown-unknown", "libasound2-dev"]);
    let commands =
        ["rustup target add x86_64-pc-windows-gnu", "apt-get install gcc-mingw-w64-x86-64"];
    assert_has(&export("windows"), &commands);
    machine(&sandbox, "dnf", "");
    assert_has(&export("windows"), &["sudo dnf install mingw64-gcc"]);
}
