//! Gives what the player does to a game in the editor's viewport.

use dotglade_editor::Heard;

use super::hands::Hands;
use crate::Game;

pub(crate) fn hands_in_editor(game: &mut Game) -> dotglade_editor::Hands {
    let mut hands = Hands::new(game);
    Box::new(move |game, heard| match heard {
        Heard::Event(event) => _ = hands.hear(game, event),
        Heard::MouseMotion(delta) => hands.move_mouse(game, delta),
        Heard::Frame => hands.poll_pads(game),
    })
}
