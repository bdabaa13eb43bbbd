//! Shows how far long work has come.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::desktop::say;

/// Work that ends sooner shows nothing.
const QUIET_FOR: Duration = Duration::from_millis(500);
/// How often a log, which cannot hold a bar, gets a line.
const LINE_EVERY: Duration = Duration::from_secs(5);
const STEPS: u64 = 1000;

/// A bar on a terminal, and a line now and then in a log.
pub struct Progress {
    bar: ProgressBar,
    last_line: Instant,
}

impl Progress {
    /// `task` is a word such as "Loading".
    pub fn new(task: &'static str) -> Self {
        let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}%, {eta} left")
            .expect("the template is valid");
        Self {
            bar: ProgressBar::new(STEPS).with_style(style).with_message(task),
            last_line: Instant::now(),
        }
    }

    /// `share` runs from 0 to 1.
    pub fn set(&mut self, share: f32) {
        if self.bar.elapsed() > QUIET_FOR {
            self.bar.set_position((share * STEPS as f32) as u64);
        }
        if self.bar.is_hidden() && self.last_line.elapsed() > LINE_EVERY {
            self.last_line = Instant::now();
            say(format!("{}: {:.0}%", self.bar.message(), share * 100.0));
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
