//! `dotglade run`.

use dotglade_assets::Problems;

use super::open::{Opened, Subject};
use crate::desktop::{VIEWER_KEYS, Viewer, play};

#[derive(clap::Args)]
#[command(after_help = VIEWER_KEYS)]
pub(super) struct Run {
    #[command(flatten)]
    subject: Subject,
}

impl Run {
    pub fn run(self) -> Result<(), Problems> {
        let Opened { game, model, stand_ins } = self.subject.open()?;
        let title = format!("{} - Dotglade", self.subject.path.display());
        play(game, &title, Some(Viewer::new(model, stand_ins)))
    }
}
