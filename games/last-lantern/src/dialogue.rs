//! Lines that are typed out in a box while play goes on.

use dotglade::prelude::*;

use crate::keeper;

const LETTERS_A_SECOND: f32 = 50.0;
/// A line stays for this long, and longer by its letters.
const SECONDS: f32 = 1.6;
const SECONDS_A_LETTER: f32 = 0.045;

/// One thing that is said.
#[derive(Field, Clone, Default)]
pub struct Line {
    /// Keeper, Lantern or Snuffer.
    pub speaker: String,
    /// Up to 130 characters. An action in braces, such as `{dash}`, becomes its key.
    pub text: String,
}

/// Is said once, when the keeper comes near.
#[derive(Component, Clone, Default)]
pub struct Speech {
    /// How near.
    pub radius: f32,
    /// What is said.
    pub lines: Vec<Line>,
}

/// The box on screen.
#[derive(Component)]
#[component(runtime)]
pub struct Talk {
    lines: std::vec::IntoIter<Line>,
    seconds: f32,
}

/// Says these lines in place of any that are being said.
pub fn say(game: &mut Game, lines: Vec<Line>) {
    if !lines.is_empty() {
        game.first_with::<Talk>().map(|old| game.world.despawn(old));
        let talk = Talk { lines: lines.into_iter(), seconds: 0.0 };
        let root = game.spawn_prefab("ui/dialogue.json", Transform::IDENTITY);
        root.map(|root| game.world.insert(root, talk));
    }
}

pub fn listen(game: &mut Game, me: Entity, speech: &mut Speech) -> Option<()> {
    if game.position(me)?.distance(keeper::living(game)?.1) < speech.radius {
        say(game, std::mem::take(&mut speech.lines));
    }
    Some(())
}

pub fn read_out(game: &mut Game, me: Entity, talk: &mut Talk) -> Option<()> {
    talk.seconds -= game.time().delta();
    if talk.seconds > 0.0 {
        return None;
    }
    let Some(Line { speaker, mut text }) = talk.lines.next() else {
        game.world.despawn(me);
        return None;
    };
    for action in ["move", "strike", "dash", "blast"] {
        text = text.replace(&format!("{{{action}}}"), &game.input.prompt(action));
    }
    talk.seconds = SECONDS + SECONDS_A_LETTER * text.len() as f32;
    for face in ["keeper", "lantern", "snuffer"] {
        let portrait = game.find_in(me, &format!("{face}-face"))?;
        game.set_hidden(portrait, !speaker.eq_ignore_ascii_case(face));
    }
    game.world.get_mut::<Text>(game.find_in(me, "speaker")?)?.text = speaker;
    let line = game.world.get_mut::<Text>(game.find_in(me, "line")?)?;
    (line.text, line.reveal, line.reveal_speed) = (text, Some(0.0), LETTERS_A_SECOND);
    game.sound.post_event("Line");
    Some(())
}
