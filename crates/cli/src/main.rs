//! The `dotglade` command. What games answer too is in the engine; what makes and ships them is here.

mod export;
mod new;
mod project;

use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use dotglade::__private::command_line::{self, CALLER_FLAG, Pack, Progress, wrong_call};
use dotglade_assets::Problems;

use project::Project;

/// A game engine for 3D that looks like hand-placed pixel art.
#[derive(Parser)]
#[command(name = "dotglade", version)]
struct Call {
    /// Seen only if this program was taken for a game's. It must not then pass the call on again.
    #[arg(long = CALLER_FLAG, global = true, hide = true)]
    caller: Option<PathBuf>,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Make a small game that `cargo run` plays
    New(new::New),
    #[command(flatten)]
    Shared(command_line::Command),
    /// Build a game for players, into a folder and a zip
    Export(export::Export),
}

fn main() -> ExitCode {
    quiet_mesa();
    let Call { caller, command } = Call::parse();
    ExitCode::from(match (command, caller) {
        (Command::New(command), _) => status(command.run()),
        (Command::Export(command), _) => status(command.run()),
        (Command::Shared(command), None) => {
            hand_out(command).unwrap_or_else(|all| status(Err(all)))
        }
        (Command::Shared(command), Some(caller)) => {
            std::env::set_current_dir(caller).unwrap_or_else(|error| wrong_call(error));
            status(command.run())
        }
    })
}

/// Has each game's program answer for its own paths, and answers for the rest.
fn hand_out(command: command_line::Command) -> Result<u8, Problems> {
    let Some(mut paths) = command.paths() else { return Ok(status(command.run())) };
    if paths.is_empty() {
        paths.push(Path::new("."));
    }
    let owner = |path: &&Path| match command {
        command_line::Command::Edit(_) => Project::around_new(path),
        _ => Project::around(path),
    };
    let owners: Vec<_> = paths.iter().map(owner).collect::<Result<_, _>>()?;
    let mut worst = 0;
    for (index, owner) in owners.iter().enumerate() {
        if owners[..index].contains(owner) {
            continue;
        }
        let is_anothers = |word: &OsString| {
            paths
                .iter()
                .zip(&owners)
                .any(|(path, other)| path.as_os_str() == word && other != owner)
        };
        let mut words: Vec<_> = std::env::args_os().take(2).collect();
        words.extend(std::env::args_os().skip(2).filter(|word| !is_anothers(word)));
        worst = worst.max(match (owner, Call::parse_from(&words).command) {
            (None, Command::Shared(command)) => status(command.run()),
            (Some(project), _) => project.run(&words[1..])?,
            (None, _) => unreachable!("only paths were taken out of the call"),
        });
    }
    Ok(worst)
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

fn status(outcome: Result<(), Problems>) -> u8 {
    outcome.map_err(say).map_or(1, |()| 0)
}

/// A line on standard error. Unlike `eprintln!`, it does not panic when nobody is reading.
fn say(message: impl std::fmt::Display) {
    writeln!(std::io::stderr(), "{message}").unwrap_or_default();
}
