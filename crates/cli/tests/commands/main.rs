//! Runs the `dotglade` command as a user would.

mod bench;
mod check;
mod content;
mod games;
mod inspect;
mod new;
mod pack;
mod render;
mod sandbox;
mod small_game;
mod usage;

#[cfg(target_os = "linux")]
mod display;
#[cfg(target_os = "linux")]
mod editor;
#[cfg(target_os = "linux")]
mod export;
#[cfg(target_os = "linux")]
mod lost_surface;
#[cfg(target_os = "linux")]
mod starter;
#[cfg(target_os = "linux")]
mod window;

#[cfg(not(target_os = "linux"))]
#[test]
fn window() {
    println!("skipped: the tests of a real window need Linux and Xvfb");
}
