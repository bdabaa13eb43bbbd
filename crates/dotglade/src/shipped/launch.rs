//! Starts an exported game on a desktop.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::ExitCode;

use dotglade_assets::{Problem, Problems};

use super::Pack;
use super::crash_log::CrashLog;
use crate::App;
use crate::desktop::PlayOptions;

pub(crate) fn run_game(app: App) -> ExitCode {
    let log = CrashLog::of_panics(&app);
    let play = || app.assets(read_pack()?).play(PlayOptions::default());
    match catch_unwind(AssertUnwindSafe(play)) {
        Ok(Ok(())) => return ExitCode::SUCCESS,
        Ok(Err(problems)) => {
            log.add(&problems.to_string());
            log.tell_player(&format!("cannot run.\n\n{problems}"));
        }
        Err(_) => log.tell_player("has stopped, because of a fault in it."),
    }
    ExitCode::FAILURE
}

fn read_pack() -> Result<Pack, Problems> {
    let program = std::env::current_exe().map_err(|error| Problem::new(Pack::FILE_NAME, error))?;
    let file = program.with_file_name(Pack::FILE_NAME);
    let bytes = std::fs::read(&file).map_err(|error| {
        let advice = "Unpack the whole zip, and keep this file beside the program";
        Problem::new(file.display(), format!("{error}. {advice}"))
    })?;
    Ok(Pack::new(bytes).map_err(|problem| problem.in_file(file.display()))?)
}
