//! A place in a clip, and what it passes as it moves.

/// Ends are `f32` and ticks are not, so an end this near counts as reached.
const SLACK: f64 = 1e-6;
/// A shorter clip is a single pose, which ends once and cannot loop.
const SHORTEST_LOOP: f32 = 1e-4;
/// Further loops in one tick go unreported.
const MOST_LOOPS_A_TICK: usize = 64;

/// The length of a clip, and whether a clock goes round it.
#[derive(Clone, Copy)]
pub(super) struct Course {
    end: f64,
    loops: bool,
}

impl Course {
    pub fn new(duration: f32, loops: bool) -> Self {
        Self { end: duration.into(), loops: loops && duration >= SHORTEST_LOOP }
    }

    /// Both ends stay as they are, so that a loop can be held on its last pose.
    pub fn confine(self, time: f64) -> f64 {
        if self.loops && !(0.0..=self.end).contains(&time) {
            time.rem_euclid(self.end)
        } else {
            time.clamp(0.0, self.end)
        }
    }
}

/// A stretch of a clip that a clock went over.
#[derive(Clone, Copy)]
pub(super) struct Stretch {
    from: f32,
    to: f32,
    includes_from: bool,
    pub is_forward: bool,
    pub reaches_end: bool,
}

impl Stretch {
    /// Stretches that follow one another hold each time once.
    pub fn holds(&self, time: f32) -> bool {
        let is_within = match self.is_forward {
            true => self.from < time && time <= self.to,
            false => self.to <= time && time < self.from,
        };
        is_within || (self.includes_from && time == self.from)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Clock {
    pub time: f64,
    /// It has stopped at the end of a clip that does not loop.
    pub is_finished: bool,
    /// It was set during the coming tick, and so stands until that one is over.
    pub waits: bool,
    /// It has not moved since it was set, so events at this very time are still to fire.
    is_fresh: bool,
    /// Where the latest tick found it, and how far that tried to take it.
    before: f64,
    step: f64,
}

impl Clock {
    pub fn at(time: f64, waits: bool) -> Self {
        Self { time, is_finished: false, waits, is_fresh: true, before: time, step: 0.0 }
    }

    pub fn has_moved(&self) -> bool {
        self.step != 0.0
    }

    /// The time `lag` ticks before the end of the latest one.
    pub fn time_before(&self, lag: f64, course: Course) -> f64 {
        match lag > 0.0 && self.has_moved() {
            true => course.confine(self.before + self.step * (1.0 - lag)),
            false => self.time,
        }
    }

    #[inline]
    pub fn advance(&mut self, step: f64, course: Course, mut pass: impl FnMut(Stretch)) {
        let is_forward = step > 0.0;
        let (start, end) = if is_forward { (0.0, course.end) } else { (course.end, 0.0) };
        let is_stuck = self.is_finished && self.time == end && !course.loops;
        self.step = 0.0;
        if std::mem::take(&mut self.waits) || step == 0.0 || is_stuck {
            return;
        }
        let mut includes_from = std::mem::take(&mut self.is_fresh);
        let is_about_to_wrap = course.loops && includes_from && self.time == end;
        let mut from = if is_about_to_wrap { start } else { self.time };
        (self.before, self.step, self.is_finished) = (from, step, false);

        let mut to = from + step;
        for _ in 0..MOST_LOOPS_A_TICK {
            let reaches_end = if is_forward { to >= end - SLACK } else { to <= SLACK };
            self.time = if reaches_end { end } else { to };
            let (first, last) = (from as f32, self.time as f32);
            pass(Stretch { from: first, to: last, includes_from, is_forward, reaches_end });
            if !(reaches_end && course.loops) {
                self.is_finished = reaches_end;
                return;
            }
            to = if is_forward { (to - end).max(0.0) } else { (to + start).min(start) };
            (from, includes_from) = (start, true);
        }
        self.time = course.confine(to);
    }
}
