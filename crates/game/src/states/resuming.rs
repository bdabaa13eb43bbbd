//! The change to a saved game.

use std::marker::PhantomData;

use dotglade_ecs::Field;

use super::State;
use crate::Game;

const FADE_SECONDS: f32 = 0.3;

struct Resuming<T, F> {
    slot: String,
    next: Option<F>,
    data: PhantomData<T>,
}

impl<T: Field + 'static, S: State, F: FnOnce(T) -> S + 'static> State for Resuming<T, F> {
    fn enter(&mut self, game: &mut Game) {
        game.fade_to(1.0, FADE_SECONDS);
    }

    fn update(&mut self, game: &mut Game) {
        let Some(next) = self.next.take_if(|_| !game.is_fading()) else { return };
        match game.load(&self.slot) {
            Ok(data) => game.set_state(next(data)),
            Err(problems) => {
                game.report(problems);
                game.pop_state();
            }
        }
    }

    fn exit(&mut self, game: &mut Game) {
        game.fade_to(0.0, FADE_SECONDS);
    }

    fn stops_time(&self) -> bool {
        true
    }

    fn contexts(&self) -> &[&str] {
        &[]
    }
}

impl Game {
    /// Fades out, [loads](Self::load) a slot, sets the state that `next` makes of its data, and
    /// fades in. If the load fails, that is told and the game goes on where it was.
    pub fn change_to_save<T: Field + 'static, S: State>(
        &mut self,
        slot: &str,
        next: impl FnOnce(T) -> S + 'static,
    ) {
        self.push_state(Resuming { slot: slot.to_owned(), next: Some(next), data: PhantomData });
    }
}
