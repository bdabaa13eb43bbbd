//! What no input may do to a game.

use std::panic::{AssertUnwindSafe, catch_unwind};

/// Each input here is a few kilobytes.
const MOST_BYTES: u64 = 512 << 20;

/// Runs `work`, and says what went wrong if it panicked or took memory by a number in its input.
pub fn fault_of(case: &str, work: impl FnOnce()) -> Option<String> {
    // With `--nocapture`, this names a case that hangs or aborts.
    println!("{case}");
    let mut has_panicked = false;
    let taken = allocation_counter::measure(|| {
        has_panicked = catch_unwind(AssertUnwindSafe(work)).is_err();
    });
    match taken.bytes_max {
        _ if has_panicked => Some(format!("{case}: it panicked")),
        bytes if bytes > MOST_BYTES => Some(format!("{case}: it took {} MiB", bytes >> 20)),
        _ => None,
    }
}
