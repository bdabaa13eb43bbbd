//! Sound, tested on rendered samples.

mod allocations;
mod banks;
mod components;
mod fades;
mod files;
mod levels;
mod places;
mod signal;
mod studio;
mod voices;
