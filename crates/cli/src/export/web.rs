//! The web's part of an export.

mod order;
mod page;
mod sizes;

use std::fs;
use std::path::Path;

use dotglade_assets::{Problem, Problems};
use wasm_bindgen_cli_support::Bindgen;

use super::{Built, at};
use crate::{Pack, say};

pub(super) const PAGE: &str = "index.html";
const BINDINGS: &str = "game.js";
const PROGRAM: &str = "game.wasm";
/// That of `wasm-bindgen-cli-support` here, and of `wasm-bindgen` in the engine. Both are pinned.
const BINDGEN_VERSION: &str = "0.2.130";

/// Settings for `cargo --config`, for the game's package.
pub(super) fn cargo_config(game: &str) -> Vec<String> {
    // Stripping more would take the sections that the bindings and the order are made from.
    let all =
        ["opt-level='z'", "lto=true", "codegen-units=1", "panic='abort'", "strip='debuginfo'"];
    // 'z' is the smallest but makes loops slow, so it is not for what runs in every frame.
    let busy = ["dotglade-ecs", "dotglade-sim", "dotglade-render", "dotglade-outdoors", game];
    let busy = busy.map(|name| format!("package.'{name}'.opt-level='s'"));
    let settings = all.into_iter().chain(busy.iter().map(String::as_str));
    settings.map(|setting| format!("profile.release.{setting}")).collect()
}

/// Adds the page and the program to `folder`, which holds the pack and the licence notices.
pub(super) fn assemble(built: &Built, folder: &Path) -> Result<(), Problems> {
    check_versions(built)?;
    bind(built, folder)?;
    let page = folder.join(PAGE);
    fs::write(&page, page::page(&built.title, folder)?).map_err(at(&page))?;
    say(sizes::report(folder, &[PAGE, BINDINGS, PROGRAM, Pack::FILE_NAME])?);
    Ok(())
}

/// They differ only if the game has another release of the engine than this program is from.
fn check_versions(built: &Built) -> Result<(), Problem> {
    let find = |name| built.linked.iter().find(|package| package.name == name);
    let (Some(theirs), Some(engine)) = (find("wasm-bindgen"), find("dotglade")) else {
        return Ok(());
    };
    if theirs.version.to_string() == BINDGEN_VERSION {
        return Ok(());
    }
    // A registry's copy of the engine has no neighbours.
    let beside = engine.manifest_path.with_file_name("").with_file_name("cli");
    let source = match beside.exists() {
        true => format!("--path \"{beside}\""),
        false => format!("dotglade-cli@{}", engine.version),
    };
    let cause = format!(
        "the game's engine has wasm-bindgen {}, and this program has {BINDGEN_VERSION}. Install \
         that engine's program with: cargo install --locked {source}",
        theirs.version
    );
    Err(Problem::new("", cause))
}

fn bind(built: &Built, folder: &Path) -> Result<(), Problem> {
    let mut bindgen = Bindgen::new();
    bindgen.input_path(&built.program).out_name("game").typescript(false);
    let bound = bindgen.web(true).and_then(|bindgen| bindgen.generate(folder));
    bound.map_err(|error| Problem::new(built.program.display(), format!("{error:#}")))?;
    let program = folder.join(PROGRAM);
    fs::rename(folder.join("game_bg.wasm"), &program).map_err(at(&program))?;
    // The names of its functions make a panic's stack readable.
    if built.program.parent().is_some_and(|profile| profile.ends_with("debug")) {
        return Ok(());
    }
    let wasm = fs::read(&program).map_err(at(&program))?;
    fs::write(&program, order::reorder(&wasm).map_err(at(&program))?).map_err(at(&program))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_engine_and_this_program_are_pinned_to_one_version() {
        let engine = include_str!("../../../dotglade/Cargo.toml");
        assert!(engine.contains(&format!("wasm-bindgen = \"={BINDGEN_VERSION}\"")));
        let own = include_str!("../../Cargo.toml");
        assert!(own.contains(&format!("wasm-bindgen-cli-support = \"={BINDGEN_VERSION}\"")));
    }
}
