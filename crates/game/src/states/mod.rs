//! The parts of a game, such as its title screen, play and pause, and the changes between them.

mod fade;
mod loading;
mod resuming;
mod stack;

use std::any::Any;

pub(crate) use fade::Fade;
pub use loading::Loading;
pub(crate) use stack::States;

use crate::Game;

/// One part of a game, such as its title screen. States lie in a stack, and the top one is updated.
#[expect(unused_variables, reason = "the names are documentation")]
pub trait State: Any {
    /// It has been put on the stack.
    fn enter(&mut self, game: &mut Game) {}

    /// It is on top. This comes at the tick rate, before the tick's systems, and goes on while
    /// game time is stopped.
    fn update(&mut self, game: &mut Game) {}

    /// It is being taken off the stack. What belongs to it goes afterwards.
    fn exit(&mut self, game: &mut Game) {}

    /// Another state is about to be pushed over it.
    fn cover(&mut self, game: &mut Game) {}

    /// The state over it has been popped.
    fn uncover(&mut self, game: &mut Game) {}

    /// Whether game time stands still while it is anywhere in the stack.
    fn stops_time(&self) -> bool {
        false
    }

    /// The input contexts that are switched on when it comes to the top.
    fn contexts(&self) -> &[&str] {
        &["play"]
    }
}
