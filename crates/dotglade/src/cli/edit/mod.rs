//! `dotglade edit`.

use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Edit {
    /// A game's folder, or a scene (.json), which need not exist yet [default: this game]
    pub(super) path: Option<PathBuf>,
}

#[cfg(not(feature = "editor"))]
impl Edit {
    pub(super) fn run(self, _: super::Host) -> Result<(), dotglade_assets::Problems> {
        let cause = "this program was built without the editor. Use `dotglade edit`, \
                     or `cargo run --features dotglade/editor -- edit`";
        Err(dotglade_assets::Problem::new("", cause).into())
    }
}

#[cfg(feature = "editor")]
mod opening;
