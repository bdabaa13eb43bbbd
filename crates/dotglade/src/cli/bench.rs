//! `dotglade bench`.

use std::fmt::Write;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
use dotglade_assets::Problems;
use dotglade_ecs::workers;
use dotglade_render::{Backend, GpuError, Output, Renderer};
use dotglade_storage::write_atomically;
use serde_json::{Value, json};
use tracing::info_span;

use super::host::Host;
use super::open::Subject;
use super::progress::Progress;
use super::spans::Spans;
use crate::desktop::{device_problem, say};
use crate::{Game, Screenshots};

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
    /// Also show the CPU time of each span and the GPU time of each pass, which adds to both
    #[arg(long)]
    profile: bool,
    /// Write every span to this file, for Perfetto or another viewer of Chrome's traces
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
}

/// What the frames after the warm-up took.
#[derive(Default)]
struct Times {
    cpu: Vec<Duration>,
    whole: Vec<Duration>,
    /// By name, over all frames.
    passes: Vec<(&'static str, Duration)>,
}

impl Bench {
    pub(super) fn run(self, host: Host) -> Result<(), Problems> {
        let start = Instant::now();
        let wants_spans = self.profile || self.trace.is_some();
        let spans = wants_spans.then(Spans::listen).flatten();
        if wants_spans && spans.is_none() {
            say("The game has a subscriber of its own, so the spans go there.");
        }
        let mut game = info_span!("load").in_scope(|| self.subject.open_whole(host))?.game;
        let load = start.elapsed();
        let device = info_span!("find a device").in_scope(|| Screenshots::new(Backend::Best));
        let mut renderer = device.map_err(device_problem)?.renderer;
        if self.profile {
            renderer.time_passes();
        }
        frame(&mut game, &mut renderer).map_err(device_problem)?;
        let first_frame = start.elapsed();
        let times = self.measure(&mut game, &mut renderer, spans.as_ref());
        let Times { mut cpu, mut whole, passes } = times.map_err(device_problem)?;
        game.take_problems().into_result()?;

        let a_frame = |total: Duration| milliseconds(total / self.frames);
        let mut report = json!({
            "cpu_ms": a_frame(cpu.iter().sum()),
            "cpu_median_ms": percentile(&mut cpu, 50),
            "cpu_p99_ms": percentile(&mut cpu, 99),
            "frame_ms": percentile(&mut whole, 50),
            "load_ms": milliseconds(load),
            "first_frame_ms": milliseconds(first_frame),
            "frames": self.frames,
            "draw_calls": game.stats().draw_calls,
            "device": renderer.gpu().describe(),
        });
        if self.profile {
            let mut rows = Vec::new();
            spans.iter().for_each(|spans| {
                spans.tree(|row| {
                    rows.push(
                        json!({"name": row.name, "depth": row.depth, "ms": a_frame(row.cpu)}),
                    );
                });
            });
            report["spans"] = rows.into();
            let pass = |&(name, time): &(&str, _)| json!({"name": name.replace('_', " "), "ms": a_frame(time)});
            report["passes"] = passes.iter().map(pass).collect();
        }
        if let (Some(file), Some(spans)) = (&self.trace, &spans) {
            write_atomically(file, |file| Ok(serde_json::to_writer(file, &spans.trace(start))?))?;
        }
        super::print(if self.json { report.to_string() } else { in_words(&report) })
    }

    fn measure(
        &self,
        game: &mut Game,
        renderer: &mut Renderer,
        spans: Option<&Spans>,
    ) -> Result<Times, GpuError> {
        let (mut progress, mut times) = (Progress::new("Measuring"), Times::default());
        (1..WARM_UP_FRAMES).try_for_each(|_| frame(game, renderer))?;
        spans.into_iter().for_each(Spans::restart_totals);
        for done in 0..self.frames {
            progress.set(done as f32 / self.frames as f32);
            let helped_before = workers_cpu();
            let (cpu, whole) = (ThreadTime::now(), Instant::now());
            frame(game, renderer)?;
            let own_cpu = cpu.elapsed();
            times.whole.push(whole.elapsed());
            times.cpu.push(own_cpu + workers_cpu().saturating_sub(helped_before));
            for (name, time) in renderer.pass_times()? {
                match times.passes.iter_mut().find(|(known, _)| *known == name) {
                    Some((_, total)) => *total += time,
                    None => times.passes.push((name, time)),
                }
            }
        }
        Ok(times)
    }
}

fn frame(game: &mut Game, renderer: &mut Renderer) -> Result<(), GpuError> {
    game.advance(1.0 / 60.0);
    game.draw(renderer, Output::Offscreen)?;
    info_span!("wait for the device").in_scope(|| renderer.gpu().finish())
}

/// What the engine's other threads have used so far.
fn workers_cpu() -> Duration {
    workers::ask_each(|| ThreadTime::now().as_duration()).into_iter().sum()
}

fn milliseconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1000.0
}

fn percentile(times: &mut [Duration], percent: usize) -> f64 {
    milliseconds(*times.select_nth_unstable(times.len() * percent / 100).1)
}

fn in_words(report: &Value) -> String {
    let ms = |key: &str| report[key].as_f64().unwrap_or_default();
    let mut text = format!(
        "Engine CPU:  {:.3} ms a frame (mean), {:.3} (median), {:.3} (99th percentile)\n\
         Whole frame: {:.3} ms (median)\n\
         First frame: after {:.0} ms, of which {:.0} were loading\n\
         Draw calls:  {}\n\
         Device:      {}",
        ms("cpu_ms"),
        ms("cpu_median_ms"),
        ms("cpu_p99_ms"),
        ms("frame_ms"),
        ms("first_frame_ms"),
        ms("load_ms"),
        report["draw_calls"],
        report["device"].as_str().unwrap_or_default(),
    );
    for (key, title) in [("spans", "CPU, ms a frame"), ("passes", "GPU, ms a frame")] {
        let Some(rows) = report[key].as_array() else { continue };
        let none = if rows.is_empty() { ": not measured here" } else { "" };
        _ = write!(text, "\n\n{title}{none}");
        for row in rows {
            let indent = "  ".repeat(row["depth"].as_u64().unwrap_or(0) as usize);
            let (name, ms) = (row["name"].as_str(), row["ms"].as_f64().unwrap_or_default());
            _ = write!(text, "\n{ms:9.3}  {indent}{}", name.unwrap_or_default());
        }
    }
    text
}
