//! Tests that see the engine as a game does: what it promises to keep, and what bad input does.

mod damage;
mod extremes;
mod kept_files;
mod kept_programs;
mod manual;
mod reference;
mod samples;
mod survival;
