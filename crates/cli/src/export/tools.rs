//! Finds the compiler's target for a platform, and says how to install what it lacks.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use dotglade_assets::{Problem, Problems};

use super::Platform;
use crate::project::Project;

const WEB: &str = "wasm32-unknown-unknown";
const WINDOWS: &str = "x86_64-pc-windows-gnu";

pub(super) struct Target {
    pub triple: String,
    pub is_host: bool,
    /// The folder of the toolchain that builds for it.
    pub sysroot: PathBuf,
}

/// A program or library of the system, and its packages for apt, dnf and pacman.
struct Need {
    what: &'static str,
    probe: &'static [&'static str],
    packages: [&'static str; 3],
}

/// Every export needs these on Linux, since the assets are checked by the game's own program.
const ON_LINUX: [Need; 2] = [
    Need {
        what: "the linker cc",
        probe: &["cc", "--version"],
        packages: ["build-essential", "gcc", "base-devel"],
    },
    Need {
        what: "what sound and gamepads are compiled against",
        probe: &["pkg-config", "--exists", "alsa", "libudev"],
        packages: [
            "pkg-config libasound2-dev libudev-dev",
            "pkgconf alsa-lib-devel systemd-devel",
            "pkgconf alsa-lib systemd-libs",
        ],
    },
];

const MINGW: Need = Need {
    what: "the linker for Windows",
    probe: &["x86_64-w64-mingw32-gcc", "--version"],
    packages: ["gcc-mingw-w64-x86-64", "mingw64-gcc", "mingw-w64-gcc"],
};

pub(super) fn find_target(platform: Platform, project: &Project) -> Result<Target, Problems> {
    let print = |arguments: &[&str]| project.ask("rustc", &[&["--print"], arguments].concat());
    let host = print(&["host-tuple"])?;
    let triple = match platform {
        Platform::Web => WEB,
        Platform::Windows if cfg!(windows) => &host,
        Platform::Windows => WINDOWS,
        Platform::Linux if cfg!(target_os = "linux") => &host,
        Platform::Linux => {
            let cause = "a game for Linux links against Linux's libraries for sound and gamepads, \
                         so export it there: WSL or a container will do";
            return Err(Problem::new("", cause).into());
        }
    };
    let is_host = triple == host;
    let for_target = |what| match is_host {
        true => print(&[what]),
        false => print(&[what, "--target", triple]),
    };

    let mut problems = Problems::default();
    let mut lacks = |what: &str, command: &str| {
        problems.push(Problem::new("", format!("{what} is missing. Install it with: {command}")));
    };
    if !Path::new(&for_target("target-libdir")?).is_dir() {
        lacks(&format!("Rust's target {triple}"), &format!("rustup target add {triple}"));
    }
    let has_own_linker = env::var_os("CARGO_TARGET_X86_64_PC_WINDOWS_GNU_LINKER").is_some();
    let mingw = (triple == WINDOWS && !is_host && !has_own_linker).then_some(&MINGW);
    for need in ON_LINUX.iter().filter(|_| cfg!(target_os = "linux")).chain(mingw) {
        if !succeeds(need.probe) {
            lacks(need.what, &need.install_command());
        }
    }
    problems.into_result()?;
    Ok(Target { triple: triple.to_owned(), is_host, sysroot: for_target("sysroot")?.into() })
}

impl Need {
    fn install_command(&self) -> String {
        let [apt, dnf, pacman] = self.packages;
        if cfg!(target_os = "macos") {
            "brew install mingw-w64".to_owned()
        } else if succeeds(&["dnf", "--version"]) {
            format!("sudo dnf install {dnf}")
        } else if succeeds(&["pacman", "--version"]) {
            format!("sudo pacman -S {pacman}")
        } else {
            format!("sudo apt-get install {apt}")
        }
    }
}

fn succeeds(words: &[&str]) -> bool {
    let mut command = Command::new(words[0]);
    command.args(&words[1..]).stdout(Stdio::null()).stderr(Stdio::null());
    command.status().is_ok_and(|status| status.success())
}
