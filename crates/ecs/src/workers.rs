//! Threads that help with a large job. They start when first needed, and the web has none.

#[cfg(target_family = "wasm")]
pub use alone::*;
#[cfg(not(target_family = "wasm"))]
pub use pooled::*;

#[cfg(not(target_family = "wasm"))]
mod pooled {
    use std::sync::{Mutex, OnceLock};

    use rayon_core::{ThreadPool, ThreadPoolBuilder};

    /// A job takes about a millisecond, and waking more would use up what they save.
    const MOST_WORKERS: usize = 3;

    /// Not rayon's global pool, which is the game's to set up.
    static POOL: OnceLock<Option<ThreadPool>> = OnceLock::new();

    fn start() -> Option<ThreadPool> {
        let spare_cores = std::thread::available_parallelism().ok()?.get() - 1;
        let pool = ThreadPoolBuilder::new()
            .num_threads(spare_cores.min(MOST_WORKERS))
            .thread_name(|number| format!("dotglade-{number}"));
        (spare_cores > 0).then(|| pool.build().ok())?
    }

    /// Does every part, in any order, on this thread and the workers.
    pub fn share_out<P>(parts: impl Iterator<Item = P> + Send, work: impl Fn(P) + Sync) {
        let Some(pool) = POOL.get_or_init(start) else { return parts.for_each(work) };
        let parts = Mutex::new(parts);
        let take_parts = || std::iter::from_fn(|| parts.lock().ok()?.next()).for_each(&work);
        pool.in_place_scope(|scope| {
            (0..pool.current_num_threads()).for_each(|_| scope.spawn(|_| take_parts()));
            take_parts();
        });
    }

    /// The answer of each worker that has been started.
    pub fn ask_each<A: Send>(question: impl Fn() -> A + Sync) -> Vec<A> {
        POOL.get().into_iter().flatten().flat_map(|pool| pool.broadcast(|_| question())).collect()
    }
}

#[cfg(target_family = "wasm")]
mod alone {
    /// Does every part.
    pub fn share_out<P>(parts: impl Iterator<Item = P>, work: impl Fn(P)) {
        parts.for_each(work);
    }
}
