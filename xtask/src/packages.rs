//! The system packages that building, drawing and testing need, by their Debian names.

use std::io::{self, IsTerminal};
use std::process::Command;

use crate::{run, spell};

/// What the libraries for sound and gamepads are compiled against.
pub const TO_BUILD: &[&str] = &["libasound2-dev", "libudev-dev", "pkg-config"];

/// Drivers that work with or without a GPU, and the libraries that a window loads when it opens.
pub const TO_PLAY: &[&str] = &[
    "mesa-vulkan-drivers",
    "libvulkan1",
    "libegl1",
    "libgl1-mesa-dri",
    "libxkbcommon-x11-0",
    "libxcursor1",
    "libxi6",
    "libx11-xcb1",
];

/// A display with no screen, and the tools that press its keys, lay them out and take its picture.
pub const TO_TEST: &[&str] = &["xvfb", "xdotool", "x11-xkb-utils", "x11-apps", "imagemagick"];

/// The linker for Windows, and what runs its programs.
pub const FOR_WINDOWS: &[&str] = &["gcc-mingw-w64-x86-64", "wine", "wine64"];

/// Installs those of `wanted` that are missing. Where there is no apt, it only names them.
pub fn ensure(wanted: &[&str]) -> Result<(), String> {
    let Some(listing) = list_packages(wanted) else {
        if cfg!(any(windows, target_os = "macos")) {
            eprintln!("Dotglade needs a working graphics driver. Nothing is installed for you.");
        } else {
            eprintln!(
                "This system has no apt, so nothing is installed for you. If building or drawing fails, \
                 install its equivalents of these Debian packages: {}",
                wanted.join(" ")
            );
        }
        return Ok(());
    };
    let missing = missing(wanted, &listing);
    if missing.is_empty() {
        return Ok(());
    }

    let as_root = output("id", &["-u"]).is_some_and(|id| id.trim() == "0");
    let [mut update, mut install] = commands(&missing, as_root);
    let script = format!("    {} && {}", spell(&update), spell(&install));
    eprintln!("Some system packages are missing. This installs them:\n\n{script}\n");
    if !as_root && !agreed()? {
        return Err("run the command above (or the same as root, without sudo), then retry".into());
    }
    // One unreachable source fails the update, though the packages may be in another.
    if let Err(message) = run(&mut update) {
        eprintln!("xtask: {message}; trying the package lists that are there");
    }
    run(install.env("DEBIAN_FRONTEND", "noninteractive"))
}

/// What a program prints, whatever its exit status; `None` if it cannot be started.
fn output(program: &str, arguments: &[&str]) -> Option<String> {
    let printed = Command::new(program).args(arguments).output().ok()?.stdout;
    Some(String::from_utf8_lossy(&printed).into_owned())
}

/// A line of name, architecture and status for each package that dpkg knows. This machine's own
/// architecture is given as `all`, to tell it from a 32-bit copy of a driver, which is of no use.
fn list_packages(names: &[&str]) -> Option<String> {
    output("apt-get", &["--version"])?;
    let native = output("dpkg", &["--print-architecture"])?;
    let format = "--showformat=${Package} ${Architecture} ${db:Status-Status}\\n";
    let listing = output("dpkg-query", &[&["--show", format], names].concat())?;
    Some(listing.replace(&format!(" {} ", native.trim()), " all "))
}

fn missing<'a>(wanted: &[&'a str], listing: &str) -> Vec<&'a str> {
    let installed = |name| listing.lines().any(|line| line == format!("{name} all installed"));
    wanted.iter().copied().filter(|&name| !installed(name)).collect()
}

fn commands(packages: &[&str], as_root: bool) -> [Command; 2] {
    let install = [&["install", "--yes", "--no-install-recommends"], packages].concat();
    [&["update"], &install[..]].map(|arguments| {
        let mut command = Command::new(if as_root { "apt-get" } else { "sudo" });
        command.args((!as_root).then_some("apt-get")).args(arguments);
        command
    })
}

/// With no terminal there is nobody to ask, and the answer is no.
fn agreed() -> Result<bool, String> {
    if !io::stdin().is_terminal() {
        return Ok(false);
    }
    eprint!("Run it now? [y/N] ");
    let mut answer = String::new();
    io::stdin().read_line(&mut answer).map_err(|error| format!("no answer was read: {error}"))?;
    Ok(matches!(answer.trim().to_lowercase().as_str(), "y" | "yes"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_whole_native_package_counts_as_installed() {
        let listing = "here all installed\nremoved all config-files\nforeign i386 installed\n\
                       both i386 installed\nboth all installed\npurged  not-installed\n";
        let wanted = ["here", "her", "removed", "foreign", "both", "purged"];
        assert_eq!(missing(&wanted, listing), ["her", "removed", "foreign", "purged"]);
    }

    #[test]
    fn sudo_is_used_only_where_it_is_needed() {
        let spelled = |as_root| commands(&["xvfb"], as_root).map(|command| spell(&command));
        let install = "apt-get install --yes --no-install-recommends xvfb";
        assert_eq!(spelled(true), ["apt-get update", install]);
        assert_eq!(spelled(false), ["sudo apt-get update".into(), format!("sudo {install}")]);
    }
}
