//! Game time. It is counted in flicks, of which the common frame lengths are whole multiples.

const FLICKS_PER_SECOND: f64 = 705_600_000.0;

/// NaN and negative times give 0.
pub(super) fn to_flicks(seconds: f64) -> u64 {
    (seconds * FLICKS_PER_SECOND).round() as u64
}

pub(super) fn to_seconds(flicks: u64) -> f64 {
    flicks as f64 / FLICKS_PER_SECOND
}

/// The game's clock, a resource. It tells of the tick or the frame that is being run.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Time {
    pub(super) tick: u64,
    pub(super) delta: f32,
    pub(super) real_delta: f32,
    pub(super) elapsed: f64,
    pub(super) frame_elapsed: f64,
    pub(super) tick_seconds: f64,
}

impl Time {
    /// How many ticks have begun: 1 during the first.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// The length of this tick or frame in seconds. Every tick has the same length.
    /// It is 0 while a state stops game time.
    pub fn delta(&self) -> f32 {
        self.delta
    }

    /// The same, whether or not game time is stopped.
    pub fn real_delta(&self) -> f32 {
        self.real_delta
    }

    /// The length of a tick, precisely enough to be summed for hours.
    pub(crate) fn tick_seconds(&self) -> f64 {
        self.tick_seconds
    }

    /// The game time, in seconds, that this tick or frame brings the world to.
    pub fn elapsed(&self) -> f64 {
        self.elapsed
    }

    /// The game time of the frame being made. It depends on the frame rate, so logic that must
    /// repeat exactly uses [`elapsed`](Self::elapsed) in a tick.
    pub fn frame_elapsed(&self) -> f64 {
        self.frame_elapsed
    }
}
