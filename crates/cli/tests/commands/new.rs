//! `dotglade new`.

use std::path::Path;
use std::process::Command;

use cargo_metadata::{MetadataCommand, Package};

use crate::sandbox::{Sandbox, assert_has, expect};

/// The package as Cargo reads it.
fn package(folder: &Path) -> Package {
    let metadata = MetadataCommand::new().current_dir(folder).no_deps().exec().unwrap();
    metadata.packages.into_iter().next().unwrap()
}

fn files(folder: &Path) -> Vec<std::path::PathBuf> {
    let all = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
    let all = all.filter(|entry| entry.file_type().is_file());
    all.map(|entry| entry.path().strip_prefix(folder).unwrap().to_owned()).collect()
}

#[test]
fn it_makes_the_template_even_inside_another_workspace() {
    let sandbox = Sandbox::with(&[("Cargo.toml", "[workspace]"), ("game/notes.txt", "mine")]);
    assert_has(&sandbox.run(0, "new game").err, &["cargo run"]);
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    let engine = package(&sandbox.path("game")).dependencies[0].path.clone().unwrap();
    assert_eq!(engine.canonicalize().unwrap(), here.join("../dotglade").canonicalize().unwrap());

    let made = files(&sandbox.path("game"));
    for file in files(&here.join("../starter")) {
        let is_the_engines = file.starts_with("tests") || file == Path::new("embedded.rs");
        assert!(made.contains(&file) || is_the_engines, "{file:?} is not embedded");
    }
    for (name, text) in dotglade::__private::MENU_FILES {
        assert_eq!(&sandbox.text(&format!("game/assets/{name}")), text);
    }
    assert_has(&sandbox.text("game/scene.schema.json"), &["\"Gem\"", "\"reach\"", "\"Camera\""]);
    assert_has(&sandbox.text("game/Cargo.lock"), &["name = \"wgpu\""]);
    assert_eq!(sandbox.text("game/notes.txt"), "mine");
}

#[test]
fn any_folder_gives_a_package_and_a_title() {
    let sandbox = Sandbox::with(&[]);
    let mut cases = vec![
        ("moss_hollow", "moss_hollow", r#""Moss Hollow""#),
        ("Bob's  Quest", "bobs-quest", r#""Bob's Quest""#),
        ("3d", "game-3d", r#""3d""#),
        ("森の話", "game", r#""森の話""#),
        ("fn", "fn-game", r#""Fn""#),
        ("test", "test-game", r#""Test""#),
        ("dotglade", "dotglade-game", r#""Dotglade""#),
        ("dotglade_sim", "dotglade_sim-game", r#""Dotglade Sim""#),
        ("ENGINE", "engine", r#""ENGINE""#),
        ("___", "game", r#""Game""#),
    ];
    if cfg!(unix) {
        cases.push(("com1", "com1-game", r#""Com1""#));
        cases.push((r#"A "b" \{c}"#, "a-b-c", r#""A \"b\" \\{c}""#));
    }
    for (folder, name, title) in cases {
        expect(0, sandbox.command("new").arg(folder));
        assert_eq!(package(&sandbox.path(folder)).name, name);
        assert_has(&sandbox.text(&format!("{folder}/src/main.rs")), &[&format!(".title({title})")]);
    }
    std::fs::create_dir(sandbox.path("right-here")).unwrap();
    expect(0, sandbox.command("new .").current_dir(sandbox.path("right-here")));
    assert_eq!(package(&sandbox.path("right-here")).name, "right-here");
}

#[test]
fn whatever_is_in_the_way_is_named_and_nothing_is_written() {
    let sandbox = Sandbox::with(&[("a/README.md", "mine"), ("a/assets", "a file"), ("b", "")]);
    let said = sandbox.run(1, "new a").err;
    assert_has(&said, &["README.md: ", "assets: "]);
    assert_eq!(said.lines().count(), 2);
    assert_has(&sandbox.run(1, "new b/game").err, &["b: this is in the way"]);
    assert_has(&sandbox.run(1, "new c --engine a").err, &["a: this is neither"]);
    #[cfg(unix)]
    {
        std::fs::create_dir(sandbox.path("d")).unwrap();
        std::os::unix::fs::symlink("../gone", sandbox.path("d/Cargo.toml")).unwrap();
        sandbox.run(1, "new d");
    }
    assert_eq!(files(&sandbox.path("")).len(), 3);
    assert_eq!(sandbox.text("a/README.md"), "mine");
}

#[test]
fn the_engine_may_be_a_folder_or_a_url() {
    let sandbox = Sandbox::with(&[
        ("Al's fork/crates/dotglade/Cargo.toml", "[package]\nname = \"dotglade\""),
        ("Al's fork/Cargo.lock", "version = 4\n"),
        ("Al's fork/crates/dotglade/src/lib.rs", ""),
    ]);
    sandbox.run(0, "new a --engine Al's~fork");
    let path = package(&sandbox.path("a")).dependencies[0].path.clone().unwrap();
    assert!(path.is_absolute() && path.ends_with("Al's fork/crates/dotglade"));
    assert_eq!(sandbox.text("a/Cargo.lock"), "version = 4\n");

    for (game, url, source) in [
        ("b", "https://example.invalid/e.git#abc", "git+https://example.invalid/e.git?rev=abc"),
        ("c", "git@example.invalid:me/e", "git+ssh://git@example.invalid/me/e"),
    ] {
        sandbox.run(0, &format!("new {game} --engine {url}"));
        let found = package(&sandbox.path(game)).dependencies[0].source.clone();
        assert_eq!(found.unwrap().repr, source);
    }
}

#[test]
fn a_program_that_was_installed_from_git_names_that_revision() {
    let record = r#"[v1]
"another 1.0.0 (git+file:///another#111)" = ["another"]
"dotglade-cli 0.1.0 (git+file:///engine?branch=next#0a1b2c)" = ["dotglade"]"#;
    let sandbox = Sandbox::with(&[("root/.crates.toml", record), ("root/bin/another", "")]);
    let built = Path::new(env!("CARGO_BIN_EXE_dotglade"));
    let installed = sandbox.path("root/bin").join(built.file_name().unwrap());
    // A copy that this process wrote could still be open in another test's child, and not run.
    match cfg!(unix) {
        true => drop(expect(0, Command::new("cp").arg(built).arg(&installed))),
        false => drop(std::fs::copy(built, &installed).unwrap()),
    }
    expect(0, Command::new(installed).arg("new").arg(sandbox.path("game")));
    assert_has(
        &sandbox.text("game/Cargo.toml"),
        &[r#"{ git = "file:///engine", rev = "0a1b2c", default-features = false, features = [] }"#],
    );
}
