//! Collision and pathfinding, as a game meets them.

use dotglade::collision::{Agent, AgentState, Filter};
use dotglade::prelude::*;

use super::*;

/// A floor whose top is at 0, with a wall whose near face is at x = 3.
const YARD: &str = r#"{"entities": [
    {"Transform": {"position": [0, 20, 0], "rotation": [-90, 0, 0]}, "Camera": {}},
    {"Transform": {"position": [0, -0.5, 0], "scale": [30, 1, 30]}, "Shape": {}, "Collider": {}},
    {"id": "wall", "Transform": {"position": [3.5, 1, 0], "scale": [1, 2, 6]}, "Shape": {}, "Collider": {}},
    {"id": "hero", "Transform": {}, "Character": {"radius": 0.5}, "Player": {}, "Saved": {}},
    {"id": "crate", "Transform": {"position": [-5, 9, -5], "rotation": [20, 0, 30]},
     "Shape": {}, "Collider": {}, "Body": {}, "Saved": {}},
    {"id": "wolf", "Transform": {"position": [8, 0, 0]}, "Agent": {"target": "hero"}, "Saved": {}}
]}"#;

fn yard() -> App {
    app(&[("level.json", YARD)])
}

fn places(game: &Game) -> [Vec3; 3] {
    ["hero", "crate", "wolf"].map(|id| position(game, id))
}

#[test]
fn a_player_stops_at_a_wall_and_an_agent_comes_round_it() {
    let mut game = yard().start().unwrap();
    game.input.set_axis2("move", Vec2::X);
    game.step(400);
    let [hero, fallen, wolf] = places(&game);
    assert!((2.45..=2.5).contains(&hero.x) && hero.y.abs() < 0.05, "{hero}");
    assert!((fallen.y - 0.5).abs() < 0.02, "{fallen}");
    assert!(wolf.x < 3.0 && wolf.distance(hero) < 1.5, "{wolf}");
    let agent = game.world.get::<Agent>(game.find("wolf").unwrap()).unwrap();
    assert_eq!(agent.state(), AgentState::Arrived);
    assert_no_problems(&mut game);
}

#[test]
fn a_scene_is_solid_as_soon_as_it_has_loaded() {
    let hill = r#"{"entities": [{"id": "hill", "Terrain": {}, "Collider": {}}]}"#;
    let mut game = app(&[("level.json", YARD), ("hill.json", hill)]).start().unwrap();
    let under = |game: &Game, x| {
        game.collision.ray(Vec3::new(x, 50.0, 1.0), Vec3::NEG_Y, 99.0, Filter::SOLID)
    };
    assert_eq!(under(&game, 3.5).map(|hit| hit.entity), game.find("wall"));
    game.load_scene("hill.json").unwrap();
    assert_eq!(under(&game, 1.0).map(|hit| hit.entity), game.find("hill"));
}

#[test]
fn the_frame_rate_changes_no_bit() {
    let outcomes = [30, 60, 144].map(|rate| {
        let stop_at_tick_120 = |game: &mut Game| {
            if game.time().tick() == 120 {
                game.push_state(PauseMenu::new());
            }
        };
        let mut game = yard().on_tick(stop_at_tick_120).start().unwrap();
        game.input.set_axis2("move", Vec2::new(1.0, 0.3));
        (0..3 * rate).for_each(|_| game.advance(1.0 / f64::from(rate)));
        places(&game)
    });
    assert!(outcomes[0][1].y < 1.0, "the crate has fallen");
    assert_eq!([outcomes[0]; 3], outcomes);
}

#[test]
fn a_save_in_the_middle_of_a_fall_goes_on_from_there() {
    let mut game = yard().start().unwrap();
    game.step(30);
    game.save("slot", &Progress::default()).unwrap();
    game.step(20);
    let unbroken = places(&game);
    game.step(100);
    game.load::<Progress>("slot").unwrap();
    game.step(20);
    for (again, first) in places(&game).into_iter().zip(unbroken) {
        assert!(again.distance(first) < 0.3, "{again} is not {first}");
    }
    assert_no_problems(&mut game);
}
