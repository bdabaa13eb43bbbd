//! Tests of files, settings, saves and strings.

// The derives name `::dotglade::__private`.
extern crate dotglade_ecs as dotglade;

mod atomic;
mod damage;
mod entities;
mod game;
#[cfg(unix)]
mod mishaps;
mod round_trip;
mod settings;
mod slots;
mod strings;
