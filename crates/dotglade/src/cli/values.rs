//! Reads the values of flags.

use dotglade_render::{DebugView, MAX_WINDOW_SIDE};
use glam::UVec2;

/// An hour of ticks is the longest that anyone would wait for.
const LONGEST_TIME: f64 = 3600.0;

pub(super) fn size(text: &str) -> Result<UVec2, String> {
    let side =
        |text: &str| text.trim().parse().ok().filter(|side| (1..=MAX_WINDOW_SIDE).contains(side));
    text.split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some(UVec2::new(side(width)?, side(height)?)))
        .ok_or(format!("give a width and a height from 1 to {MAX_WINDOW_SIDE}, as in 1280x720"))
}

pub(super) fn seconds(text: &str) -> Result<f64, String> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=LONGEST_TIME).contains(seconds));
    seconds.ok_or(format!("give seconds from 0 to {LONGEST_TIME}"))
}

pub(super) fn rate(text: &str) -> Result<f64, String> {
    let rate = text.parse().ok().filter(|rate| (0.01..=10_000.0).contains(rate));
    rate.ok_or("give frames a second, from 0.01 to 10000".to_owned())
}

pub(super) fn debug_view(text: &str) -> Result<DebugView, String> {
    let found = DebugView::ALL.iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
    let names: Vec<_> = DebugView::ALL.iter().map(|(name, _)| *name).collect();
    found.map(|(_, view)| *view).ok_or(format!("choose one of {}", names.join(", ")))
}
