//! Playing in the viewport.

use std::cell::Cell;
use std::rc::Rc;

use dotglade_editor::Mode;
use dotglade_game::{Game, Recipe, TitleMenu};
use dotglade_sim::Transform;
use egui::Key;

use crate::project::Project;
use crate::rig::Rig;

const SCENE: &str = r#"{ "entities": [
  { "id": "cart", "Shape": {}, "Velocity": { "linear": [6, 0, 0] } }
] }"#;

fn with_game(recipe: Recipe) -> Rig {
    let main = r#"{ "entities": [{ "id": "start" }] }"#;
    let project = Project::new(&[("level.json", SCENE), ("main.json", main)]);
    let mut session = project.session(recipe);
    session.open("level.json").unwrap();
    Rig::over(project, session, false)
}

fn with_system(system: impl FnMut(&mut Game) + 'static) -> Rig {
    let recipe = Recipe::default();
    recipe.systems.borrow_mut().each_tick.push(Box::new(system));
    with_game(recipe)
}

fn cart(rig: &mut Rig) -> glam::Vec3 {
    let key = rig.key("cart");
    rig.session().get::<Transform>(key).unwrap().position
}

#[test]
fn play_pauses_and_steps_over_the_unsaved_text_and_stop_restores_it() {
    let ticks = Rc::new(Cell::new(0));
    let counted = Rc::clone(&ticks);
    let mut rig = with_system(move |_| counted.set(counted.get() + 1));
    let key = rig.key("cart");
    rig.session().update::<Transform>(key, |place| place.position.y = 3.0);
    rig.select("cart");
    let (text, world) = (rig.text(), rig.session().game().scene_json("level.json").unwrap());
    assert_eq!(ticks.get(), 0);

    rig.tap(Key::F6);
    rig.wait(0.2);
    assert_eq!(rig.session().mode, Mode::Game);
    rig.tap(Key::F7);
    rig.screenshot("shell-paused");
    let paused_at = ticks.get();
    assert!(paused_at >= 12);
    rig.wait(1.0);
    rig.tap(Key::F10);
    rig.click("Step one tick (F10)");
    assert_eq!(ticks.get(), paused_at + 2);
    assert!(cart(&mut rig).abs_diff_eq(glam::vec3(ticks.get() as f32 / 10.0, 3.0, 0.0), 1e-4));

    rig.session().update::<Transform>(key, |place| place.position.z = 9.0);
    rig.tap(Key::Delete);
    rig.tap(Key::F7);
    rig.wait(0.1);
    assert!(ticks.get() > paused_at + 2);
    assert_eq!(cart(&mut rig).z, 9.0);
    rig.tap(Key::F8);
    assert_eq!((rig.text(), rig.file("level.json")), (text, SCENE.into()));
    assert_eq!(rig.session().game().scene_json("level.json").unwrap(), world);
    assert_eq!((rig.session().mode, rig.session().primary()), (Mode::Scene, Some(key)));
}

#[test]
fn the_game_starts_at_its_beginning_and_a_scene_without_its_first_state() {
    let recipe = Recipe { scene: Some("main.json".into()), ..Recipe::default() };
    let first_state = || Box::new(TitleMenu::new(|_| {})) as _;
    recipe.systems.borrow_mut().first_state = Some(Box::new(first_state));
    let mut rig = with_game(recipe);
    for key in [Key::F6, Key::F5] {
        rig.tap(key);
        let game = rig.session().game();
        let is_whole_game = key == Key::F5;
        assert_eq!(game.find("start").is_some(), is_whole_game);
        assert_eq!(game.find("cart").is_some(), !is_whole_game);
        assert_eq!(game.world.query::<&dotglade_game::MenuItem>().next().is_some(), is_whole_game);
    }
}

#[test]
fn values_are_live_once_the_game_loads_the_scene_that_is_shown() {
    let recipe = Recipe { scene: Some("main.json".into()), ..Recipe::default() };
    let mut rig = with_game(recipe);
    rig.tap(Key::F5);
    rig.session().game_mut().load_scene("level.json").unwrap();
    rig.wait(0.2);
    assert!(cart(&mut rig).x > 1.0);
}

#[test]
fn a_game_that_quits_or_panics_leaves_the_editor_running() {
    let mut rig = with_system(Game::quit);
    rig.tap(Key::F5);
    assert!(!rig.session().is_playing() && !rig.harness.state().has_quit());

    let mut rig = with_system(|_| panic!("no hero"));
    rig.tap(Key::F5);
    assert!(!rig.session().is_playing() && rig.session().mode == Mode::Scene);
    assert!(rig.labels().iter().any(|label| label.contains("the game panicked: no hero")));
}

#[test]
fn a_scene_that_cannot_start_says_why() {
    let mut rig = Rig::new(&SCENE.replace("Velocity", "Velocty"));
    rig.tap(Key::F6);
    assert!(!rig.session().is_playing());
    assert!(rig.labels().iter().any(|label| label.starts_with("level.json:2")));
}
