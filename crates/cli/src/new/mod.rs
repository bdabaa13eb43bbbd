//! `dotglade new`.

mod engine;
mod names;
mod template;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use dotglade_assets::{Problem, Problems};

use crate::say;
use engine::Engine;
use template::Files;

#[derive(clap::Args)]
pub struct New {
    /// The game's folder, which also names it. No file in it is overwritten
    dir: PathBuf,
    /// The engine to depend on: a folder, or a git URL with an optional #REVISION
    /// [default: where this program came from]
    #[arg(long, value_name = "PATH|URL")]
    engine: Option<String>,
}

impl New {
    pub fn run(self) -> Result<(), Problems> {
        let engine = self.engine.as_deref().map_or_else(Engine::of_this_program, Engine::named)?;
        let real = self.dir.canonicalize().unwrap_or_else(|_| self.dir.clone());
        let name = real.file_name().unwrap_or_default().to_string_lossy();
        let title = names::title(&name);
        let files = template::files(&title, &names::package(&name, &engine.lock), &engine)?;

        in_the_way(&self.dir, &files).into_result()?;
        let mut made = Vec::new();
        for (name, bytes) in &files {
            let path = self.dir.join(name);
            if let Err(error) = create(&path, bytes, &mut made) {
                for path in made.iter().rev() {
                    fs::remove_file(path).or_else(|_| fs::remove_dir(path)).unwrap_or_default();
                }
                let cause = format!("cannot write this, so no game was made: {error}");
                return Err(Problem::new(path.display(), cause).into());
            }
        }
        say(format!(
            "Made {title} in {}\nIn that folder, `cargo run` plays it. The first build takes some \
             minutes.",
            self.dir.display()
        ));
        Ok(())
    }
}

fn in_the_way(folder: &Path, files: &Files) -> Problems {
    let mut problems = Problems::default();
    for (name, _) in files {
        let path = folder.join(name);
        let is_taken =
            |part: &&Path| part.symlink_metadata().is_ok() && (**part == *path || !part.is_dir());
        let cause = "this is in the way, and is never overwritten. Nothing was written";
        let problem = path.ancestors().find(is_taken).map(|it| Problem::new(it.display(), cause));
        problems.extend(problem.filter(|problem| !problems.contains(problem)));
    }
    problems
}

/// Makes a file and the folders above it, and adds to `made` those that were not there.
fn create(path: &Path, bytes: &[u8], made: &mut Vec<PathBuf>) -> io::Result<()> {
    let folders: Vec<_> = path.ancestors().skip(1).collect();
    for folder in folders.into_iter().rev() {
        if !folder.as_os_str().is_empty() && !folder.is_dir() {
            fs::create_dir(folder)?;
            made.push(folder.to_owned());
        }
    }
    let mut file = File::create_new(path)?;
    made.push(path.to_owned());
    file.write_all(bytes)
}
