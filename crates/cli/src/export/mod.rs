//! `dotglade export`. All that can be found wrong is looked for before the long build.

mod assets;
mod build;
mod destination;
mod notices;
mod serve;
mod tools;
mod web;

use std::fs;
use std::path::{Path, PathBuf};

use clap::ValueEnum;

use dotglade_assets::{Problem, Problems};
use indicatif::DecimalBytes;

use crate::project::Project;
use crate::{Pack, say, wrong_call};
use destination::Destination;

#[derive(clap::Args)]
pub struct Export {
    /// Where the game is to run
    #[arg(ignore_case = true)]
    platform: Platform,
    /// The game's folder
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// The folder to write. OUT.zip is written beside it
    #[arg(long)]
    out: PathBuf,
    /// Build as `cargo run` does: much sooner done, but larger and slower
    #[arg(long)]
    debug: bool,
    /// For the web: then serve the game to this machine alone, until Ctrl+C
    #[arg(long)]
    serve: bool,
    /// The port for --serve. 0 takes any that is free
    #[arg(long, default_value_t = 8000, requires = "serve")]
    port: u16,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Platform {
    Web,
    Windows,
    Linux,
}

/// A game that has been compiled.
struct Built {
    /// What `App::title` was given. It is the user's text.
    title: String,
    /// The executable, or the `.wasm`, where Cargo left it.
    program: PathBuf,
    /// The crates that it is made of, but for the game's own.
    linked: Vec<cargo_metadata::Package>,
    /// The folder of the crate that the built-in font was cut from.
    font_crate: Option<PathBuf>,
}

impl Export {
    pub fn run(self) -> Result<(), Problems> {
        if self.serve && self.platform != Platform::Web {
            wrong_call("--serve is for the web");
        }
        let project = Project::at(&self.dir)?;
        let destination = Destination::new(&self.out, &project)?;
        let target = tools::find_target(self.platform, &project)?;

        say("[1/4] Checking the assets");
        let files = assets::list(&project.assets())?;
        let title = project.check_for_export()?;
        // Packed now, so that what ships is what was checked, whatever is saved during the build.
        let scratch = tempfile::tempdir().map_err(at(&std::env::temp_dir()))?;
        let pack = scratch.path().join(Pack::FILE_NAME);
        say("[2/4] Packing them");
        assets::pack(&project.assets(), &files, &pack)?;

        say("[3/4] Building the game");
        let built = build::build(&project, title, self.platform, &target, self.debug)?;

        say("[4/4] Writing the folder and the zip");
        destination.replace(|folder| {
            copy(&pack, &folder.join(Pack::FILE_NAME))?;
            notices::write(&built, &target, folder)?;
            match self.platform {
                Platform::Web => web::assemble(&built, folder),
                Platform::Windows | Platform::Linux => {
                    let name = built.program.file_name().unwrap_or_default();
                    Ok(copy(&built.program, &folder.join(name))?)
                }
            }
        })?;
        drop(scratch);
        let size = fs::metadata(&destination.zip).map_err(at(&destination.zip))?.len();
        say(format!(
            "Exported {} to {} and {} ({})",
            built.title,
            destination.folder.display(),
            destination.zip.display(),
            DecimalBytes(size)
        ));
        if self.serve { serve::serve(&destination.folder, self.port) } else { Ok(()) }
    }
}

fn copy(from: &Path, to: &Path) -> Result<(), Problem> {
    let failed = |error| Problem::new(from.display(), format!("cannot copy this: {error}"));
    fs::copy(from, to).map(drop).map_err(failed)
}

/// Makes an error the problem of a file.
fn at<E: std::fmt::Display>(path: &Path) -> impl Fn(E) -> Problem {
    move |error| Problem::new(path.display(), error)
}
