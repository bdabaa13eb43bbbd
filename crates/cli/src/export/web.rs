//! The web's part of an export.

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

/// Settings for `cargo --config`, such as `profile.release.lto=true`.
pub(super) fn cargo_config() -> &'static [&'static str] {
    &[
        "profile.release.opt-level='s'",
        "profile.release.lto=true",
        "profile.release.codegen-units=1",
        "profile.release.panic='abort'",
        // Stripping more would take sections that the bindings are made from.
        "profile.release.strip='debuginfo'",
    ]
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
    let source = engine.manifest_path.with_file_name("").with_file_name("cli");
    let cause = format!(
        "the game's engine has wasm-bindgen {}, and this program has {BINDGEN_VERSION}. Install \
         that engine's program with: cargo install --locked --path \"{source}\"",
        theirs.version
    );
    Err(Problem::new("", cause))
}

fn bind(built: &Built, folder: &Path) -> Result<(), Problem> {
    // The names of functions make a panic's stack readable, but are too much for a player to fetch.
    let is_debug = built.program.parent().is_some_and(|folder| folder.ends_with("debug"));
    let mut bindgen = Bindgen::new();
    bindgen.input_path(&built.program).out_name("game").typescript(false);
    bindgen.remove_name_section(!is_debug).remove_producers_section(true);
    let bound = bindgen.web(true).and_then(|bindgen| bindgen.generate(folder));
    bound.map_err(|error| Problem::new(built.program.display(), format!("{error:#}")))?;
    fs::rename(folder.join("game_bg.wasm"), folder.join(PROGRAM)).map_err(at(folder))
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
