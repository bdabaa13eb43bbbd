//! The game that the kept files belong to.

use dotglade::prelude::*;

#[derive(Component, Clone, Default)]
pub struct Health {
    #[field(max = 99)]
    pub points: u32,
}

#[derive(Field, Default)]
pub struct Progress {
    pub coins: u32,
    pub chapter: String,
    pub friend: Option<Entity>,
}

pub fn app() -> App {
    let app = App::new().title("Keeper").window_size(120, 80).languages(["en"]);
    app.register::<Health>().scene("main.json").on_tick(jump)
}

fn jump(game: &mut Game) {
    if game.input.pressed("jump")
        && let Some(health) = game.find_mut::<Health>("hero")
    {
        health.points = health.points.saturating_add(1);
        game.sound.post_event("Jump");
    }
}
