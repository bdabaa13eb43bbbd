//! A game that is a Cargo project. Only its own program knows its components.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs, io};

use dotglade_assets::Problem;
use toml_edit::{DocumentMut, Item};

use crate::CALLER_FLAG;

#[derive(Clone, PartialEq)]
pub struct Project {
    folder: PathBuf,
}

impl Project {
    /// The game that a file or folder belongs to: the nearest Cargo package around it, if that is
    /// a program which depends on the engine.
    pub fn around(path: &Path) -> Result<Option<Self>, Problem> {
        let Ok(real) = path.canonicalize() else { return Ok(None) };
        let Some(folder) = real.ancestors().find(|folder| folder.join("Cargo.toml").is_file())
        else {
            return Ok(None);
        };
        let project = Self { folder: plain(folder) };
        Ok(project.is_game()?.then_some(project))
    }

    /// The same, for a file that may not exist yet.
    pub fn around_new(path: &Path) -> Result<Option<Self>, Problem> {
        let path = Path::new(".").join(path);
        path.ancestors().find(|part| part.exists()).map_or(Ok(None), Self::around)
    }

    /// The same, where there must be one.
    pub fn at(path: &Path) -> Result<Self, Problem> {
        fs::metadata(path).map_err(|error| Problem::new(path.display(), error))?;
        let cause = "this is not a Cargo project with a program that depends on dotglade. \
                     `dotglade new` makes one, and scenes go in its folder `assets`";
        Self::around(path)?.ok_or_else(|| Problem::new(path.display(), cause))
    }

    fn is_game(&self) -> Result<bool, Problem> {
        let text = fs::read_to_string(self.manifest()).unwrap_or_default();
        // A broken manifest is no matter for a scene that merely lies in some other project.
        if !text.contains("dotglade") {
            return Ok(false);
        }
        let manifest = text.parse::<DocumentMut>().map_err(|error| {
            let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
            Problem::new(self.manifest().display(), error.message())
                .at_line(before.matches('\n').count() as u32 + 1)
        })?;
        let has_program = manifest.contains_key("bin")
            || ["src/main.rs", "src/bin"].iter().any(|path| self.folder.join(path).exists());
        let dependencies = manifest.get("dependencies").and_then(Item::as_table_like);
        Ok(has_program && dependencies.is_some_and(|table| table.contains_key("dotglade")))
    }

    pub fn manifest(&self) -> PathBuf {
        self.folder.join("Cargo.toml")
    }

    pub fn assets(&self) -> PathBuf {
        self.folder.join("assets")
    }

    /// Runs the game's program with a command and its arguments, and gives its exit status.
    pub fn run(&self, words: &[impl AsRef<OsStr>]) -> Result<u8, Problem> {
        let status = self.program(words)?.status().map_err(|error| not_started("cargo", error))?;
        // Cargo's 101 is for code that does not compile or that panics, which is bad content.
        Ok(status.code().filter(|code| [0, 2].contains(code)).map_or(1, |code| code as u8))
    }

    /// Has the game's program check its assets, and gives its title.
    pub fn check_for_export(&self) -> Result<String, Problem> {
        let said = output("cargo", &mut self.program(&["preflight"])?)?;
        let stopped = |cause| Problem::new(self.folder.display(), cause);
        let said = said.ok_or_else(|| stopped("nothing was exported"))?;
        // The game may have printed something of its own before.
        serde_json::from_str(said.lines().last().unwrap_or_default())
            .map_err(|_| stopped("its program did not answer. Its `main` must call `App::run`"))
    }

    /// What `cargo` or `rustc` prints. Its messages go to the user.
    pub fn ask(&self, tool: &str, arguments: &[&str]) -> Result<String, Problem> {
        output(tool, self.tool(tool).args(arguments))?.ok_or_else(|| {
            Problem::new(self.folder.display(), format!("`{tool} {}` failed", arguments[0]))
        })
    }

    fn program(&self, words: &[impl AsRef<OsStr>]) -> Result<Command, Problem> {
        let caller = env::current_dir().map_err(|error| Problem::new(".", error))?;
        let mut cargo = self.tool("cargo");
        cargo.arg("run");
        if words[0].as_ref() == "edit" {
            cargo.args(["--features", "dotglade/editor"]);
        }
        cargo.arg("--").args(&words[..1]).arg(format!("--{CALLER_FLAG}")).arg(caller);
        cargo.args(&words[1..]);
        Ok(cargo)
    }

    /// It runs in the game's folder, where the game's toolchain file and Cargo settings count.
    fn tool(&self, name: &str) -> Command {
        let mut command = Command::new(name);
        command.current_dir(&self.folder);
        if let Some(Ok(target)) = env::var_os("CARGO_TARGET_DIR").map(std::path::absolute) {
            command.env("CARGO_TARGET_DIR", target);
        }
        command
    }
}

/// A canonical path without the `\\?\` that it has on Windows, which many tools refuse.
pub fn plain(path: &Path) -> PathBuf {
    let bare = path.to_str().and_then(|text| text.strip_prefix(r"\\?\"));
    bare.filter(|bare| bare.get(1..2) == Some(":")).map_or(path, Path::new).to_owned()
}

/// `None` if the command failed.
fn output(tool: &str, command: &mut Command) -> Result<Option<String>, Problem> {
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.map_err(|error| not_started(tool, error))?;
    Ok(output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned()))
}

fn not_started(tool: &str, error: io::Error) -> Problem {
    let advice = "A game is built with Rust, which https://rustup.rs installs";
    Problem::new("", format!("cannot start {tool}: {error}. {advice}"))
}
