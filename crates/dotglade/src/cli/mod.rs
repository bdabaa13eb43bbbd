//! The command line. It exits with 0 for success, 1 for bad content and 2 for a wrong call.

mod bench;
mod check;
mod clips;
mod edit;
mod film;
mod framing;
mod host;
mod inspect;
mod kinds;
mod open;
mod preflight;
mod progress;
mod render;
mod run;
mod spans;
mod values;

use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use dotglade_assets::{MemorySource, Problem, Problems};

use crate::App;
use crate::app::home;
use crate::desktop::{PlayOptions, exit_code};
use host::Host;

/// What the `dotglade` command takes from the engine.
pub mod main {
    pub use super::progress::Progress;
    pub use super::{CALLER_FLAG, Command, wrong_call};
    pub use crate::shipped::Pack;
}

/// Cargo is run in a game's folder, and this flag tells the game which folder the user was in.
pub const CALLER_FLAG: &str = "called-from";

/// The commands that both `dotglade` and a game's own program answer.
#[derive(Subcommand)]
pub enum Command {
    /// Play a game folder, a scene or a model in a window
    Run(run::Run),
    /// Open a game folder or a scene in the editor
    Edit(edit::Edit),
    /// Draw a game folder, a scene or a model to a PNG, a folder of PNGs or a GIF
    Render(render::Render),
    /// Load files or folders, with all that they name, and report every problem
    Check(check::Check),
    /// Describe a model: its triangles, bounds, clips, joints and nodes
    Inspect(inspect::Inspect),
    /// Measure what a scene's frames cost
    Bench(bench::Bench),
    /// Print the JSON Schema of a scene
    Schema {
        /// A game's folder, whose own components are then included
        path: Option<PathBuf>,
    },
    /// Check a game before it is exported, and print its title
    #[command(hide = true)]
    Preflight,
}

#[derive(Parser)]
struct GameCall {
    #[arg(long = CALLER_FLAG, global = true, hide = true)]
    caller: Option<PathBuf>,
    #[command(subcommand)]
    command: Command,
}

impl Command {
    /// The files and folders that it names, which may be a game's. With none, it means the current
    /// folder. `None` for a command to which a game's components make no difference.
    pub fn paths(&self) -> Option<Vec<&Path>> {
        let path = match self {
            Self::Run(run::Run { subject, .. })
            | Self::Render(render::Render { subject, .. })
            | Self::Bench(bench::Bench { subject, .. }) => &subject.path,
            Self::Edit(edit::Edit { path }) | Self::Schema { path } => path,
            Self::Check(check) => return Some(check.paths.iter().map(PathBuf::as_path).collect()),
            Self::Inspect(_) | Self::Preflight => return None,
        };
        Some(path.as_deref().into_iter().collect())
    }

    /// Answers it with the engine's components alone.
    pub fn run(self) -> Result<(), Problems> {
        self.run_in(Host { app: App::new(), home: None })
    }

    fn run_in(self, host: Host) -> Result<(), Problems> {
        match self {
            Self::Run(command) => command.run(host),
            Self::Edit(command) => command.run(host),
            Self::Render(command) => command.run(host),
            Self::Check(command) => command.run(host),
            Self::Inspect(command) => command.run(),
            Self::Bench(command) => command.run(host),
            Self::Schema { path } => {
                if let Some(path) = path {
                    std::fs::metadata(&path)
                        .map_err(|error| Problem::new(path.display(), error))?;
                }
                print(host.app.bare().assets(MemorySource::new()).start()?.schema_json().trim_end())
            }
            Self::Preflight => preflight::preflight(host),
        }
    }
}

/// Plays a game, unless its first argument is a command. Any other arguments are the game's own.
pub(crate) fn run_game(app: App) -> ExitCode {
    let first = std::env::args_os().nth(1).and_then(|word| word.into_string().ok());
    if !first.is_some_and(|word| word == "-h" || word == "--help" || Command::has_subcommand(&word))
    {
        return exit_code(app.play(PlayOptions::default()));
    }
    let about = format!("{}, made with Dotglade. With no command, it plays.", app.recipe.title);
    let call = GameCall::from_arg_matches(&GameCall::command().about(about).get_matches());
    let GameCall { caller, command } = call.unwrap_or_else(|error| error.exit());
    let entered = caller.map_or(Ok(()), |folder| {
        std::env::set_current_dir(&folder).map_err(|error| Problem::new(folder.display(), error))
    });
    let host = Host { app, home: Some(home()) };
    exit_code(entered.map_err(Problems::from).and_then(|()| command.run_in(host)))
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
pub fn wrong_call(message: impl std::fmt::Display) -> ! {
    clap::Error::raw(clap::error::ErrorKind::InvalidValue, format!("{message}\n")).exit()
}
