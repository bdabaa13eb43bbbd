//! Values, shapes and problems shown over the game.
//!
//! A frame calls [`DebugDisplay::begin_frame`], `begin_tick` before each tick's systems,
//! `begin_drawing` before the frame's systems, and `flush` before the UI is laid out.

mod panels;
mod shapes;
mod value;

use std::collections::VecDeque;
use std::fmt::Debug;

use dotglade_assets::{Color, Problem};
use dotglade_ecs::World;
use glam::Vec3;

use panels::Panels;
use value::Capped;

const MOST_LINES: usize = 100;
const MOST_SEGMENTS: usize = 1 << 18;
const MOST_PROBLEMS: usize = 4;
/// In bytes.
const LONGEST_PROBLEM: usize = 600;
const PROBLEM_SECONDS: f64 = 15.0;
/// A frame that loads a scene may be long, and nobody reads during it.
const LONGEST_FRAME: f64 = 1.0;

/// Shows values and shapes over the game, for as long as a system goes on asking for them.
///
/// What a frame system shows lasts for that frame, and what a tick system shows lasts until the
/// next tick.
#[derive(Default)]
pub struct DebugDisplay {
    of_tick: Shown,
    of_frame: Shown,
    /// Asked for since the last frame was made, and so kept for the next.
    early: Shown,
    phase: Phase,
    /// Each with the seconds that it has left.
    problems: VecDeque<(String, f64)>,
    problems_left_out: usize,
    panels: Panels,
}

#[derive(Default, Clone, Copy)]
enum Phase {
    #[default]
    BetweenFrames,
    Tick,
    Frame,
}

#[derive(Default)]
struct Shown {
    lines: Vec<String>,
    lines_left_out: usize,
    segments: Vec<(Vec3, Vec3, Color)>,
    segments_left_out: usize,
}

impl Shown {
    fn clear(&mut self) {
        self.lines.clear();
        self.segments.clear();
        (self.lines_left_out, self.segments_left_out) = (0, 0);
    }
}

impl DebugDisplay {
    /// Shows `label: value` on a line of its own. A string is shown without quotes.
    pub fn show(&mut self, label: &str, value: impl Debug) {
        self.add_line(label, &value, None);
    }

    /// Shows a number, a vector or anything else, with this many decimals in each of its floats.
    pub fn show_rounded(&mut self, label: &str, value: impl Debug, decimals: usize) {
        self.add_line(label, &value, Some(decimals));
    }

    /// Draws a line in the world.
    pub fn line(&mut self, from: Vec3, to: Vec3, color: Color) {
        self.add_segments([(from, to)].into_iter(), color);
    }

    /// Draws the edges of a box that lies along the world's axes.
    pub fn cuboid(&mut self, center: Vec3, size: Vec3, color: Color) {
        self.add_segments(shapes::cuboid(center, size), color);
    }

    /// Draws a sphere as three circles.
    pub fn sphere(&mut self, center: Vec3, radius: f32, color: Color) {
        self.add_segments(shapes::sphere(center, radius), color);
    }

    /// Takes the panel of problems off the screen.
    pub fn clear_problems(&mut self) {
        self.problems.clear();
        self.problems_left_out = 0;
    }

    /// Adds to the panel of problems, which keeps the latest few.
    #[doc(hidden)]
    pub fn show_problems(&mut self, problems: &[Problem]) {
        let (older, latest) = problems.split_at(problems.len().saturating_sub(MOST_PROBLEMS));
        self.problems_left_out += older.len();
        for problem in latest {
            let text = Capped::of(LONGEST_PROBLEM, format_args!("{problem}"));
            self.problems.retain(|(shown, _)| *shown != text);
            if self.problems.len() == MOST_PROBLEMS {
                self.problems.pop_front();
                self.problems_left_out += 1;
            }
            self.problems.push_back((text, PROBLEM_SECONDS));
        }
    }

    /// Forgets what the last frame showed, and lets problems grow old.
    #[doc(hidden)]
    pub fn begin_frame(&mut self, real_seconds: f64) {
        self.of_frame.clear();
        std::mem::swap(&mut self.of_frame, &mut self.early);
        self.phase = Phase::Frame;
        let passed = if real_seconds > 0.0 { real_seconds.min(LONGEST_FRAME) } else { 0.0 };
        self.problems.retain_mut(|(_, left)| {
            *left -= passed;
            *left > 0.0
        });
        if self.problems.is_empty() {
            self.clear_problems();
        }
    }

    /// Forgets what the last tick showed.
    #[doc(hidden)]
    pub fn begin_tick(&mut self) {
        self.of_tick.clear();
        self.phase = Phase::Tick;
    }

    /// What is shown from now on lasts for this frame.
    #[doc(hidden)]
    pub fn begin_drawing(&mut self) {
        self.phase = Phase::Frame;
    }

    /// Writes the lines and the problems into their entities. Calling it again changes nothing.
    #[doc(hidden)]
    pub fn flush(&mut self, world: &mut World) {
        self.phase = Phase::BetweenFrames;
        let both = [&self.of_tick, &self.of_frame];
        let count: usize = both.iter().map(|shown| shown.lines.len() + shown.lines_left_out).sum();
        let undrawn: usize = both.iter().map(|shown| shown.segments_left_out).sum();
        let notes = [
            (count > MOST_LINES).then(|| format!("… and {} more lines", count - MOST_LINES)),
            (undrawn > 0).then(|| format!("… and {undrawn} segments that are not drawn")),
        ];
        let lines = both.iter().flat_map(|shown| &shown.lines).take(MOST_LINES);
        self.panels.show_lines(world, lines.chain(notes.iter().flatten()));

        let left_out = self.problems_left_out;
        let note = (left_out > 0).then(|| format!("… and {left_out} before these"));
        self.panels.show_problems(world, self.problems.iter().map(|(text, _)| text).chain(&note));
    }

    /// The segments to draw in the world.
    #[doc(hidden)]
    pub fn lines(&self) -> impl Iterator<Item = (Vec3, Vec3, Color)> {
        self.of_tick.segments.iter().chain(&self.of_frame.segments).copied()
    }

    fn open(&mut self) -> &mut Shown {
        match self.phase {
            Phase::BetweenFrames => &mut self.early,
            Phase::Tick => &mut self.of_tick,
            Phase::Frame => &mut self.of_frame,
        }
    }

    fn add_line(&mut self, label: &str, value: &dyn Debug, decimals: Option<usize>) {
        let shown = self.open();
        if shown.lines.len() < MOST_LINES {
            shown.lines.push(value::line(label, value, decimals));
        } else {
            shown.lines_left_out += 1;
        }
    }

    fn add_segments(&mut self, segments: impl Iterator<Item = (Vec3, Vec3)>, color: Color) {
        let shown = self.open();
        for (from, to) in segments {
            if shown.segments.len() < MOST_SEGMENTS && from.is_finite() && to.is_finite() {
                shown.segments.push((from, to, color));
            } else {
                shown.segments_left_out += 1;
            }
        }
    }
}
