//! The command line. It exits with 0 for success, 1 for bad content and 2 for a wrong call.

mod bench;
mod check;
mod clips;
mod film;
mod framing;
mod inspect;
mod kinds;
mod open;
mod progress;
mod render;
mod run;
mod values;

use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use clap::Parser;
use dotglade_assets::{Problem, Problems};

use crate::App;
use crate::desktop::exit_code;

/// A game engine for 3D that looks like hand-placed pixel art.
#[derive(Parser)]
#[command(name = "dotglade", version)]
enum Command {
    /// Play a game folder, a scene or a model in a window
    Run(run::Run),
    /// Draw a game folder, a scene or a model to a PNG, a folder of PNGs or a GIF
    Render(render::Render),
    /// Load files or folders, with all that they name, and report every problem
    Check(check::Check),
    /// Describe a model: its triangles, bounds, clips, joints and nodes
    Inspect(inspect::Inspect),
    /// Measure what a scene's frames cost
    Bench(bench::Bench),
    /// Print the JSON Schema of a scene
    Schema,
}

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    quiet_mesa();
    exit_code(match Command::parse() {
        Command::Run(command) => command.run(),
        Command::Render(command) => command.run(),
        Command::Check(command) => command.run(),
        Command::Inspect(command) => command.run(),
        Command::Bench(command) => command.run(),
        Command::Schema => App::new().start().and_then(|game| print(game.schema_json().trim_end())),
    })
}

/// Outside a desktop session, as in CI, Mesa's layer for choosing a device looks for Wayland and
/// prints "error: XDG_RUNTIME_DIR is invalid" though nothing is wrong. wgpu chooses for itself.
fn quiet_mesa() {
    let is_unset = |name| std::env::var_os(name).is_none();
    if cfg!(target_os = "linux")
        && ["XDG_RUNTIME_DIR", "MESA_VK_DEVICE_SELECT", "DRI_PRIME"].into_iter().all(is_unset)
    {
        // SAFETY: this is the first thing that the process does, so it has no other thread.
        unsafe { std::env::set_var("NODEVICE_SELECT", "1") };
    }
}

/// A line on standard output. A reader that stops early, as `head` does, is no failure.
fn print(text: impl std::fmt::Display) -> Result<(), Problems> {
    match writeln!(std::io::stdout(), "{text}") {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Problem::new("standard output", error).into())
        }
        _ => Ok(()),
    }
}

/// Ends the process as for any other wrong call.
fn wrong_call(message: impl std::fmt::Display) -> ! {
    clap::Error::raw(clap::error::ErrorKind::InvalidValue, format!("{message}\n")).exit()
}
