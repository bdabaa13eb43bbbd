//! Plays Last Lantern.

use std::process::ExitCode;

fn main() -> ExitCode {
    match std::env::var_os("LANTERN_MELEE") {
        None => last_lantern::app().run(),
        Some(_) => last_lantern::melee::app().run(),
    }
}
