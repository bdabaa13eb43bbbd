//! Compiles the game that is shipped.

use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;

use cargo_metadata::{DependencyKind, Message, Metadata, MetadataCommand, Package, PackageId};
use dotglade_assets::Problem;

use super::tools::Target;
use super::{Built, Platform, web};
use crate::project::Project;

const FEATURE: [&str; 2] = ["--features", "dotglade/shipped"];
/// The names of functions stay, for the log of a panic. Link-time optimisation is left to the
/// game's manifest, since it adds minutes to every export.
const DESKTOP_CONFIG: &[&str] = &["profile.release.strip='debuginfo'"];

pub(super) fn build(
    project: &Project,
    title: String,
    platform: Platform,
    target: &Target,
    is_debug: bool,
) -> Result<Built, Problem> {
    let problem = |cause: &dyn std::fmt::Display| Problem::new(project.manifest().display(), cause);
    let query = ["metadata", "--format-version=1", "--filter-platform", &target.triple];
    let metadata = project.ask("cargo", &[&query[..], &FEATURE].concat())?;
    let metadata = MetadataCommand::parse(metadata).map_err(|error| problem(&error))?;
    let game = metadata.root_package().ok_or_else(|| problem(&"this is not a package"))?;
    let first_program = game.targets.iter().find(|target| target.is_bin()).map(|bin| &bin.name);
    let name = game.default_run.as_ref().or(first_program);
    let name = name.ok_or_else(|| problem(&"this package has no program"))?;

    let mut arguments = vec!["rustc", "--message-format=json-render-diagnostics", "--bin", name];
    arguments.extend(FEATURE);
    arguments.extend((!is_debug).then_some("--release"));
    if !target.is_host {
        arguments.extend(["--target", &target.triple]);
    }
    let config = match platform {
        Platform::Web => web::cargo_config(&game.name),
        _ => DESKTOP_CONFIG.iter().map(|&setting| setting.to_owned()).collect(),
    };
    arguments.extend(config.iter().flat_map(|setting| ["--config", setting]));
    if platform == Platform::Windows {
        arguments.push("--");
        arguments.extend(without_console(&target.triple));
    }

    let (mut compiled, mut program) = (BTreeSet::new(), None);
    for message in Message::parse_stream(project.ask("cargo", &arguments)?.as_bytes()).flatten() {
        if let Message::CompilerArtifact(artifact) = message {
            program = artifact.executable.map(PathBuf::from).or(program);
            compiled.insert(artifact.package_id);
        }
    }
    let font_crate = metadata.packages.iter().find(|package| package.name == "dejavu");
    Ok(Built {
        title,
        program: program.ok_or_else(|| problem(&"Cargo built no program"))?,
        linked: linked(&metadata, game, &compiled),
        font_crate: font_crate.and_then(|package| Some(package.manifest_path.parent()?.into())),
    })
}

/// What `#![windows_subsystem = "windows"]` would tell the linker. In the game's source that would
/// also silence `cargo run`.
fn without_console(triple: &str) -> &'static [&'static str] {
    match triple.ends_with("msvc") {
        true => &["-Clink-arg=/SUBSYSTEM:WINDOWS", "-Clink-arg=/ENTRY:mainCRTStartup"],
        false => &["-Clink-arg=-Wl,--subsystem,windows"],
    }
}

/// The game's dependencies, without those that only the compiler or the tests run. Cargo's graph
/// also has some that no feature turned on, so it is held against what was compiled.
fn linked(metadata: &Metadata, game: &Package, compiled: &BTreeSet<PackageId>) -> Vec<Package> {
    let nodes = metadata.resolve.iter().flat_map(|resolve| &resolve.nodes);
    let dependencies: HashMap<_, _> = nodes.map(|node| (&node.id, &node.deps)).collect();
    let (mut found, mut waiting) = (BTreeSet::new(), vec![&game.id]);
    while let Some(id) = waiting.pop() {
        for dependency in dependencies.get(id).copied().into_iter().flatten() {
            let is_linked = compiled.contains(&dependency.pkg)
                && dependency.dep_kinds.iter().any(|used| used.kind == DependencyKind::Normal)
                && !metadata[&dependency.pkg].targets.iter().any(|target| target.is_proc_macro());
            if is_linked && found.insert(&dependency.pkg) {
                waiting.push(&dependency.pkg);
            }
        }
    }
    let mut linked: Vec<_> = found.into_iter().map(|id| metadata[id].clone()).collect();
    linked.sort_by(|a, b| (a.name.as_str(), &a.version).cmp(&(b.name.as_str(), &b.version)));
    linked
}
