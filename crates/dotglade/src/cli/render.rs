//! `dotglade render`.

use std::path::{Path, PathBuf};

use dotglade_assets::Problems;
use dotglade_render::{Backend, DebugView};

use super::film::{Film, write_film};
use super::host::Host;
use super::open::Subject;
use super::progress::Progress;
use super::{values, wrong_call};
use crate::desktop::{device_problem, read_replay, write_atomically};
use crate::{Game, Screenshots};

const MOST_FRAMES: u32 = 1_000_000;
/// A longer --time is run in steps of this many seconds, so that its progress can be shown.
const LONGEST_STEP: f64 = 10.0;

#[derive(clap::Args)]
pub struct Render {
    #[command(flatten)]
    pub(super) subject: Subject,
    /// A PNG; with --frames, a folder for 0000.png, 0001.png and so on; or a .gif
    #[arg(long)]
    out: PathBuf,
    /// How long the scene has run at the first frame
    #[arg(long, value_name = "SECONDS", default_value = "0", allow_negative_numbers = true, value_parser = values::seconds)]
    time: f64,
    /// How many frames to draw. A GIF of a --clip is by default as long as the clip
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(MOST_FRAMES)))]
    frames: Option<u32>,
    /// How many frames make a second
    #[arg(long, value_name = "F", default_value = "60", value_parser = values::rate)]
    fps: f64,
    /// Write the texel picture, before the upscale and the scroll by less than a texel
    #[arg(long)]
    texels: bool,
    /// Recompute and redraw everything in every frame. The pictures do not change
    #[arg(long)]
    no_cache: bool,
    /// Write a line of JSON for each frame, with counters of its work
    #[arg(long, value_name = "FILE")]
    stats: Option<PathBuf>,
    /// Draw normals, depth, ids, edges, bins or atlas in place of the picture
    #[arg(long, value_parser = values::debug_view)]
    view: Option<DebugView>,
    /// For a game: play back what `run --record` wrote
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
}

impl Render {
    pub(super) fn run(self, host: Host) -> Result<(), Problems> {
        let film = Film::at(&self.out, self.frames.is_some()).unwrap_or_else(|why| wrong_call(why));
        let real = |path: &Path| path.canonicalize().ok();
        if self
            .stats
            .as_deref()
            .and_then(real)
            .is_some_and(|stats| Some(stats) == real(self.subject.path()))
        {
            wrong_call("--stats names the file that is drawn, and would replace it");
        }
        let opened = self.subject.open_whole(host)?;
        let count = match (self.frames, film, opened.model.and_then(|model| model.clip_seconds)) {
            (Some(count), ..) => count,
            (None, Film::Gif, Some(seconds)) => {
                ((f64::from(seconds) * self.fps).round() as u32).clamp(1, MOST_FRAMES)
            }
            (None, Film::Gif, None) => wrong_call("a GIF needs --frames, or a model and a --clip"),
            (None, ..) => 1,
        };
        let mut game = opened.game;
        if let Some(path) = &self.replay {
            game.play_replay(read_replay(path)?)?;
        }
        match &self.stats {
            None => self.draw(&mut game, film, count).map(drop)?,
            // The file is opened first, so that a wrong place is told of before the long work.
            Some(path) => {
                let mut not_drawn = None;
                let written =
                    write_atomically(path, |file| match self.draw(&mut game, film, count) {
                        Ok(stats) => file.write_all(stats.as_bytes()),
                        Err(problems) => {
                            Err(std::io::Error::other(not_drawn.insert(problems).clone()))
                        }
                    });
                not_drawn.map_or_else(|| Ok(written?), Err)?;
            }
        }
        game.take_problems().into_result()
    }

    /// Returns the lines for --stats.
    fn draw(&self, game: &mut Game, film: Film, count: u32) -> Result<String, Problems> {
        let mut screenshots = Screenshots::new(Backend::Best).map_err(device_problem)?;
        game.set_debug_view(self.view);
        let mut seconds_left = self.time;
        let mut progress = Progress::new("Running");
        while seconds_left > LONGEST_STEP {
            progress.set((1.0 - seconds_left / self.time) as f32);
            game.advance(LONGEST_STEP);
            seconds_left -= LONGEST_STEP;
        }
        progress = Progress::new("Drawing");
        let mut stats = String::new();
        let pictures = (0..count).map(|frame| {
            progress.set(frame as f32 / count as f32);
            game.advance(if frame == 0 { seconds_left } else { 1.0 / self.fps });
            if self.no_cache {
                game.forget_caches();
            }
            let picture =
                if self.texels { screenshots.texels(game) } else { screenshots.window(game) };
            if self.stats.is_some() {
                let counters =
                    game.stats().counters().map(|(name, count)| (name.to_owned(), count.into()));
                stats += &format!("{}\n", serde_json::Value::Object(counters.collect()));
            }
            picture.map_err(device_problem)
        });
        write_film(&self.out, film, self.fps, pictures)?;
        Ok(stats)
    }
}
