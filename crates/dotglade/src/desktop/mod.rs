//! What a game has on a desktop: a window, files to write, and a device that can be waited for.

mod files;
mod orbit;
mod play;
mod screenshots;
mod stand_ins;
mod viewer;
pub(crate) mod window;
mod wishes;

use std::io::Write;
use std::process::ExitCode;

use dotglade_assets::{Problem, Problems};
use dotglade_render::GpuError;

pub(crate) use dotglade_storage::write_atomically;
pub use files::save_png;
pub(crate) use play::{PlayOptions, read_replay};
pub use screenshots::Screenshots;
pub(crate) use stand_ins::StandIns;
pub(crate) use viewer::{ShownModel, VIEWER_KEYS, Viewer};
pub(crate) use window::play;

/// A line on standard error. Unlike `eprintln!`, it does not panic when nobody is reading.
pub(crate) fn say(message: impl std::fmt::Display) {
    writeln!(std::io::stderr(), "{message}").unwrap_or_default();
}

pub(crate) fn exit_code(outcome: Result<(), Problems>) -> ExitCode {
    outcome.map_err(say).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

pub(crate) fn device_problem(error: GpuError) -> Problems {
    Problem::new("", error).into()
}
