//! Previews a web export on this machine.

use std::path::Path;

use dotglade_assets::{Problem, Problems};

/// Serves `folder` on loopback until the process is ended.
pub(super) fn serve(folder: &Path, _port: u16) -> Result<(), Problems> {
    Err(Problem::new(folder.display(), "this cannot be served yet").into())
}
