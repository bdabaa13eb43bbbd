//! The gems that the hero gathers.

use dotglade::prelude::*;

/// Is picked up when the hero comes near.
#[derive(Component, Clone)]
pub struct Gem {
    /// How near, in units.
    #[field(min = 0.0)]
    pub reach: f32,
}

impl Default for Gem {
    fn default() -> Self {
        Self { reach: 1.4 }
    }
}

pub fn gather(game: &mut Game) {
    let hero = game.find("hero").and_then(|hero| game.world.get::<Transform>(hero));
    let Some(hero) = hero.map(|place| place.position) else { return };
    let reached = (game.world.query::<(&Gem, &WorldTransform)>())
        .find(|(_, (gem, place))| place.position().distance(hero) < gem.reach)
        .map(|(entity, _)| entity);
    if let Some(gem) = reached {
        game.world.despawn(gem);
        game.sound.post_event("gem");
    }
}

pub fn show_score(game: &mut Game) {
    let score = match game.world.query::<&Gem>().count() {
        0 => "You found them all!".to_owned(),
        left => format!("Gems to find: {left}"),
    };
    if let Some(label) = game.find("score").and_then(|label| game.world.get_mut::<Text>(label)) {
        label.text = score;
    }
}
