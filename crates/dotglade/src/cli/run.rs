//! `dotglade run`.

use std::path::PathBuf;

use dotglade_assets::Problems;

use super::host::Host;
use super::open::{Opened, Subject};

use crate::desktop::{PlayOptions, VIEWER_KEYS, Viewer, play};

#[derive(clap::Args)]
#[command(after_help = VIEWER_KEYS)]
pub struct Run {
    #[command(flatten)]
    pub(super) subject: Subject,
    /// For a game: write what the player does to this file
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// For a game: play back what --record wrote
    #[arg(long, value_name = "FILE", conflicts_with = "record")]
    replay: Option<PathBuf>,
}

impl Run {
    pub(super) fn run(self, host: Host) -> Result<(), Problems> {
        let Self { subject, record, replay } = self;
        if subject.is_whole_game(&host) {
            return subject.sized(host.app).play(PlayOptions { record, replay });
        }
        if record.is_some() || replay.is_some() {
            super::wrong_call("--record and --replay are for the folder of a game with a program");
        }
        let Opened { game, model, stand_ins } = subject.open(host)?;
        let title = format!("{} - Dotglade", subject.path().display());
        play(game, &title, Some(Viewer::new(model, stand_ins)))
    }
}
