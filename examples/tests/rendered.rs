//! Every example, and every scene that comes with them, draws a picture and reports nothing.

use std::collections::BTreeSet;
use std::env::consts::EXE_EXTENSION;
use std::path::{Path, PathBuf};
use std::process::Command;

const HERE: &str = env!("CARGO_MANIFEST_DIR");

fn files(folder: &str, extension: &str) -> Vec<PathBuf> {
    let all = Path::new(HERE).join(folder).read_dir().unwrap().map(|file| file.unwrap().path());
    all.filter(|file| file.extension().is_some_and(|it| it == extension)).collect()
}

fn assert_draws(example: &str, scene: Option<&Path>) {
    let tests = std::env::current_exe().unwrap();
    let program = tests.parent().unwrap().with_file_name("examples").join(example);
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("picture.png");
    let mut render = Command::new(program.with_extension(EXE_EXTENSION));
    render.arg("render").args(scene).args(["--size", "640x360", "--time", "0.5", "--out"]);
    let said = render.arg(&out).output().expect("a whole `cargo test` builds the examples");
    assert!(said.status.success(), "{render:?}: {}", String::from_utf8_lossy(&said.stderr));
    let picture = image::open(out).unwrap().into_rgb8();
    let colors: BTreeSet<_> = picture.pixels().map(|pixel| pixel.0).collect();
    assert!(colors.len() > 10, "{render:?} drew {} colours", colors.len());
}

#[test]
fn each_example_draws() {
    let sources = files("", "rs");
    let names = sources.iter().map(|file| file.file_stem().unwrap().to_str().unwrap());
    assert!(names.filter(|name| *name != "manual").map(|it| assert_draws(it, None)).count() >= 5);
}

#[test]
fn each_scene_draws() {
    let scenes = files("assets", "json");
    assert!(scenes.len() >= 5);
    scenes.iter().for_each(|scene| assert_draws("spin", Some(scene)));
}
