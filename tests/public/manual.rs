//! The manual's shaders compile and its links lead somewhere. examples/manual.rs compiles its Rust.

use std::fs;
use std::path::{Path, PathBuf};

use dotglade::assets::MemorySource;
use dotglade::prelude::*;

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn read(file: impl AsRef<Path>) -> String {
    fs::read_to_string(root().join(file)).unwrap().replace('\r', "")
}

fn pages() -> Vec<PathBuf> {
    let files = root().join("docs").read_dir().unwrap().map(|file| file.unwrap().path());
    files.filter(|file| file.is_file()).collect()
}

fn blocks<'a>(page: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    page.split("```").skip(1).step_by(2).filter_map(move |block| block.strip_prefix(language))
}

fn anchor(heading: &str) -> String {
    let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
    words.replace(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter), "")
}

#[test]
fn each_link_leads_to_a_file_and_a_heading() {
    let others = ["README.md", "games/last-lantern/README.md"].map(|name| root().join(name));
    let mut broken = Vec::new();
    for page in pages().into_iter().chain(others) {
        let prose: String = read(&page).split("```").step_by(2).collect();
        let links = prose.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.contains("://")) {
            let (name, place) = link.split_once('#').unwrap_or((link, ""));
            let file = if name.is_empty() { page.clone() } else { page.with_file_name(name) };
            let is_place = |line: &str| line.starts_with('#') && anchor(line) == place;
            if !file.exists() || !(place.is_empty() || read(file).lines().any(is_place)) {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn each_page_is_in_the_readme_and_its_rust_is_compiled() {
    let (readme, compiled) = (read("README.md"), read("examples/manual.rs"));
    for page in pages() {
        let name = format!("docs/{}", page.file_name().unwrap().display());
        assert!(readme.contains(&name), "the README lacks {name}");
        let has_rust = blocks(&read(page), "rust").next().is_some();
        assert!(!has_rust || compiled.contains(&name), "examples/manual.rs lacks {name}");
    }
}

#[test]
fn each_shader_compiles() {
    let page = read("docs/shaders.md");
    assert!(blocks(&page, "wgsl").count() >= 3);
    for shader in blocks(&page, "wgsl") {
        let user = match shader.contains("fn post(") {
            true => r#""Camera": {"passes": [{"shader": "a.wgsl"}]}"#,
            false => r#""Camera": {}}, {"Shape": {}, "Material": {"shader": "a.wgsl"}"#,
        };
        let assets = MemorySource::new();
        assets.insert("a.wgsl", shader);
        assets.insert("main.json", format!(r#"{{"entities": [{{{user}}}]}}"#));
        let mut game = App::new().assets(assets).scene("main.json").start().unwrap();
        game.step(1);
        game.take_problems().into_result().unwrap();
    }
}
