//! Plays a game from its start, with a recording or from one.

use std::path::{Path, PathBuf};

use dotglade_assets::{Problem, Problems};
use dotglade_storage::write_atomically;

use crate::{App, Replay};
use dotglade_game::Occasion;

#[derive(Default)]
pub(crate) struct PlayOptions {
    /// Where the input is written when the window closes.
    pub record: Option<PathBuf>,
    pub replay: Option<PathBuf>,
}

impl App {
    pub(crate) fn play(self, options: PlayOptions) -> Result<(), Problems> {
        let replay = options.replay.as_deref().map(read_replay).transpose()?;
        let occasion = match (&replay, &options.record) {
            (Some(_), _) => Occasion::Replayed,
            (None, Some(_)) => Occasion::Recorded,
            (None, None) => Occasion::Live,
        };
        let mut game = self.start_for(occasion, &mut |_| {})?;
        replay.map(|replay| game.play_replay(replay)).transpose()?;
        if options.record.is_some() {
            game.start_recording();
        }
        let (mut game, played) = super::window::play_and_keep(game, None);
        if let (Some(path), Some(replay)) = (&options.record, game.stop_recording()) {
            let text = replay.to_json()?;
            write_atomically(path, |file| file.write_all(text.as_bytes()))?;
        }
        played
    }
}

pub(crate) fn read_replay(path: &Path) -> Result<Replay, Problems> {
    let bytes = std::fs::read(path).map_err(|error| Problem::new(path.display(), error))?;
    Replay::parse(bytes, &path.display().to_string())
}
