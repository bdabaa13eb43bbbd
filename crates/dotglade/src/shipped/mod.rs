//! What an exported game has: its files in one pack and, on a desktop, a log for when it fails.

#[cfg(not(target_arch = "wasm32"))]
mod crash_log;
#[cfg(not(target_arch = "wasm32"))]
mod launch;
mod pack;

#[cfg(not(target_arch = "wasm32"))]
pub(crate) use launch::run_game;
pub use pack::Pack;
