//! Developer commands: `cargo xtask test`, `play` and `wine`.

mod packages;
mod wine;

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

const USAGE: &str = "\
Usage: cargo xtask COMMAND

  test [ARGS]   Run the workspace's tests. ARGS go to `cargo test`.
  play [PATH]   Build the engine and play Last Lantern, or a game, scene or model.
                With no display, draw it to target/play.png.
  wine [--debug]
                Export a new game for Windows, play it under Wine, and compare its picture with
                the one on Linux. The pictures go to target/wine.

Each first installs the system packages that are missing.";

fn main() -> ExitCode {
    let arguments: Vec<OsString> = env::args_os().skip(1).collect();
    let is_help = |argument: &OsString| argument == "--help" || argument == "-h";
    let outcome = match &arguments[..] {
        [command, rest @ ..] if command == "test" => test(rest),
        [.., last] if is_help(last) || arguments == ["help"] => {
            println!("{USAGE}");
            Ok(())
        }
        [command] if command == "play" => play(None),
        [command, path] if command == "play" => play(Some(Path::new(path))),
        [command] if command == "wine" => wine::wine(&[]),
        [command, flag] if command == "wine" && flag == "--debug" => wine::wine(&["--debug"]),
        _ => {
            eprintln!("{USAGE}");
            return ExitCode::from(2);
        }
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("xtask: {message}");
            ExitCode::FAILURE
        }
    }
}

fn test(arguments: &[OsString]) -> Result<(), String> {
    packages::ensure(&[packages::TO_BUILD, packages::TO_PLAY, packages::TO_TEST].concat())?;
    run(cargo("test").arg("--workspace").args(arguments))
}

fn play(path: Option<&Path>) -> Result<(), String> {
    // Said now, and not after minutes of building.
    if let Some(path) = path {
        std::fs::metadata(path).map_err(|error| format!("{}: {error}", path.display()))?;
    }
    packages::ensure(&[packages::TO_BUILD, packages::TO_PLAY].concat())?;
    let mut engine = cargo("run");
    let package = if path.is_some() { "dotglade-cli" } else { "last-lantern" };
    engine.args(["--release", "--package", package, "--"]);
    if has_display() {
        return run(engine.arg("run").args(path));
    }
    let folder = workspace().join("target");
    std::fs::create_dir_all(&folder).map_err(|error| format!("{}: {error}", folder.display()))?;
    let picture = folder.join("play.png");
    run(engine.arg("render").args(path).arg("--out").arg(&picture))?;
    println!("There is no display, so the picture was drawn to {}", picture.display());
    Ok(())
}

fn has_display() -> bool {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos")) || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}

/// Cargo's word is taken when there is one, since the folder may have moved since this was built.
fn workspace() -> PathBuf {
    let mut folder = PathBuf::from(
        env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into()),
    );
    folder.pop();
    folder
}

/// It runs in the caller's folder, so that a relative path means what the caller meant.
fn cargo(subcommand: &str) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    command.arg(subcommand).arg("--manifest-path").arg(workspace().join("Cargo.toml"));
    command
}

/// A command as it would be typed.
fn spell(command: &Command) -> String {
    let words = [command.get_program()].into_iter().chain(command.get_args());
    words.map(OsStr::to_string_lossy).collect::<Vec<_>>().join(" ")
}

fn run(command: &mut Command) -> Result<(), String> {
    match command.status() {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => Err(format!("`{}` failed ({status})", spell(command))),
        Err(error) => Err(format!("could not start `{}`: {error}", spell(command))),
    }
}
