//! `dotglade render`.

use std::path::PathBuf;

use dotglade_assets::Problems;
use dotglade_render::{Backend, DebugView};

use super::film::write_film;
use super::open::Subject;
use super::progress::Progress;
use super::values;
use crate::Screenshots;
use crate::desktop::{device_problem, write_atomically};

#[derive(clap::Args)]
pub(super) struct Render {
    #[command(flatten)]
    subject: Subject,
    /// A PNG; with --frames, a folder for 0000.png, 0001.png and so on; or a .gif
    #[arg(long)]
    out: PathBuf,
    /// How long the scene has run at the first frame
    #[arg(long, value_name = "SECONDS", default_value = "0", value_parser = values::seconds)]
    time: f64,
    /// How many frames to draw
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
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
}

impl Render {
    pub fn run(self) -> Result<(), Problems> {
        let mut game = self.subject.open_whole()?;
        let mut screenshots = Screenshots::new(Backend::Best).map_err(device_problem)?;
        game.set_debug_view(self.view);
        let (count, mut stats) = (self.frames.unwrap_or(1), String::new());
        let mut progress = Progress::new("Drawing");
        let pictures = (0..count).map(|frame| {
            progress.set(frame as f32 / count as f32);
            game.advance(if frame == 0 { self.time } else { 1.0 / self.fps });
            if self.no_cache {
                game.forget_caches();
            }
            let picture = if self.texels {
                screenshots.texels(&mut game)
            } else {
                screenshots.window(&mut game)
            };
            let counters =
                game.stats().counters().map(|(name, count)| (name.to_owned(), count.into()));
            stats += &format!("{}\n", serde_json::Value::Object(counters.collect()));
            picture.map_err(device_problem)
        });
        write_film(&self.out, self.frames.is_some(), self.fps, pictures)?;
        if let Some(path) = &self.stats {
            write_atomically(path, |file| file.write_all(stats.as_bytes()))?;
        }
        game.take_problems().into_result()
    }
}
