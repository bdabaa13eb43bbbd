//! Programs written against a release still build and work. They are never edited: see
//! docs/compatibility.md.

#[path = "kept/1/programs/extension.rs"]
mod extension;
#[path = "kept/1/programs/keeper.rs"]
pub mod keeper;
#[path = "kept/1/programs/yard.rs"]
mod yard;

use dotglade::collision::{Agent, AgentState};
use dotglade::prelude::*;

#[test]
fn a_game_made_in_code() {
    let mut game = yard::app().start().unwrap();
    game.step(1);
    game.input.tap("menu_accept");
    game.step(240);
    game.take_problems().into_result().unwrap();
    let agents: Vec<_> = game.world.query::<&Agent>().map(|(_, agent)| agent.state()).collect();
    assert_eq!(agents, [AgentState::Arrived]);
    assert!(game.world.query::<&Text>().any(|(_, label)| label.text == "Coins: 1"));
}

#[test]
fn a_game_with_its_own_source_asset_and_field() {
    let mut game = extension::app().start().unwrap();
    game.step(1);
    game.take_problems().into_result().unwrap();
    let speech = game.find_mut::<extension::Speech>("owl").unwrap();
    assert_eq!((speech.line.as_str(), speech.chance.0), ("Who?", 0.25));
}
