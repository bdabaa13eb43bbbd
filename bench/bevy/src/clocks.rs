//! The CPU time of Bevy's own threads. Every other thread is the driver's.

use std::fs;

pub struct EngineClocks(Vec<libc::clockid_t>);

impl EngineClocks {
    /// Those of the main thread and the task pools.
    pub fn find() -> Self {
        let threads = fs::read_dir("/proc/self/task").expect("this is Linux").flatten();
        let clocks = threads.filter_map(|thread| {
            let id: i32 = thread.file_name().to_str()?.parse().ok()?;
            let name = fs::read_to_string(thread.path().join("comm")).ok()?;
            let pools = ["Compute Task", "Async Compute", "IO Task"];
            let is_engine =
                id as u32 == std::process::id() || pools.iter().any(|pool| name.starts_with(pool));
            // How Linux names the CPU clock of a thread.
            is_engine.then_some(!id << 3 | 6)
        });
        Self(clocks.collect())
    }

    pub fn milliseconds(&self) -> f64 {
        let read = |&clock| {
            let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
            // SAFETY: it writes only to `time`.
            unsafe { libc::clock_gettime(clock, &mut time) };
            time.tv_sec as f64 * 1e3 + time.tv_nsec as f64 / 1e6
        };
        self.0.iter().map(read).sum()
    }
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

pub fn milliseconds_since(start: std::time::Instant) -> f64 {
    start.elapsed().as_secs_f64() * 1e3
}
