//! `dotglade run`.

use dotglade_assets::Problems;

use super::open::Subject;
use crate::desktop::{VIEWER_KEYS, Viewer, play, say};

#[derive(clap::Args)]
#[command(after_help = VIEWER_KEYS)]
pub(super) struct Run {
    #[command(flatten)]
    subject: Subject,
}

impl Run {
    pub fn run(self) -> Result<(), Problems> {
        let (game, model) = self.subject.open()?;
        say(VIEWER_KEYS);
        if model.is_some() {
            say("Space or . plays the next clip, and , the one before.");
        }
        play(game, &format!("{} - Dotglade", self.subject.path.display()), Some(Viewer::new(model)))
    }
}
