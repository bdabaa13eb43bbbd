//! The web's part of an export.

use std::path::Path;

use dotglade_assets::{Problem, Problems};

use super::Built;

/// Settings for `cargo --config`, such as `profile.release.lto=true`.
pub(super) fn cargo_config() -> &'static [&'static str] {
    &[]
}

/// Adds the page and the program to `folder`, which holds the pack and the licence notices.
pub(super) fn assemble(built: &Built, _folder: &Path) -> Result<(), Problems> {
    Err(Problem::new("", format!("{} cannot be exported for the web yet", built.title)).into())
}
