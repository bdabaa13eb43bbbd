//! `dotglade bench`.

use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
use dotglade_assets::Problems;
use dotglade_render::{Backend, GpuError, Output};
use serde_json::json;

use super::host::Host;
use super::open::Subject;
use super::progress::Progress;
use crate::Screenshots;
use crate::desktop::device_problem;

/// Enough for the uploads, the driver's compiling and the growth of lists to be over.
const WARM_UP_FRAMES: u32 = 4;

#[derive(clap::Args)]
pub struct Bench {
    #[command(flatten)]
    pub(super) subject: Subject,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// How many frames to measure, after a warm-up
    #[arg(long, value_name = "N", default_value_t = 120, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    frames: u32,
}

impl Bench {
    pub(super) fn run(self, host: Host) -> Result<(), Problems> {
        let mut game = self.subject.open_whole(host)?.game;
        let mut renderer = Screenshots::new(Backend::Best).map_err(device_problem)?.renderer;
        let (mut progress, total) = (Progress::new("Measuring"), WARM_UP_FRAMES + self.frames);
        let measure = |frame| -> Result<(Duration, Duration), GpuError> {
            progress.set(frame as f32 / total as f32);
            // The engine has only this thread.
            let (cpu, wall) = (ThreadTime::now(), Instant::now());
            game.advance(1.0 / 60.0);
            game.draw(&mut renderer, Output::Offscreen)?;
            renderer.gpu().finish()?;
            Ok((cpu.elapsed(), wall.elapsed()))
        };
        let mut times =
            (0..total).map(measure).collect::<Result<Vec<_>, _>>().map_err(device_problem)?;
        drop(progress);
        game.take_problems().into_result()?;

        let times = &mut times[WARM_UP_FRAMES as usize..];
        times.sort_unstable_by_key(|&(_, wall)| wall);
        let milliseconds = |time: Duration| time.as_micros() as f64 / 1000.0;
        let cpu_ms =
            milliseconds(times.iter().map(|&(cpu, _)| cpu).sum::<Duration>() / self.frames);
        let (frame_ms, device) =
            (milliseconds(times[times.len() / 2].1), renderer.gpu().describe());
        let draw_calls = game.stats().draw_calls;
        super::print(match self.json {
            true => json!({"cpu_ms": cpu_ms, "frame_ms": frame_ms, "frames": self.frames, "draw_calls": draw_calls, "device": device}).to_string(),
            false => format!(
                "Engine CPU:  {cpu_ms:.3} ms a frame (mean)\nWhole frame: {frame_ms:.3} ms (median)\n\
                 Draw calls:  {draw_calls}\nDevice:      {device}"
            ),
        })
    }
}
