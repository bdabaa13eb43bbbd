//! A game's own components, in scene files and the schema.

use dotglade::assets::MemorySource;

use crate::prelude::*;

/// Has the name of one of the engine's.
#[derive(Component, Clone, Default, Debug, PartialEq)]
struct Player {
    /// Coins in the purse.
    coins: u32,
    rival: Option<Entity>,
}

#[test]
fn a_games_component_takes_its_name_from_the_engines() {
    let files = MemorySource::new();
    files.insert(
        "main.json",
        r#"{"entities": [{"id": "a", "Player": {"coins": 3, "rival": "b"}}, {"id": "b"}]}"#,
    );
    let scene = Scene::start(App::new().register::<Player>().scene("main.json"), files);
    let player = scene.world.get::<Player>(scene.find("a").unwrap());
    assert_eq!(player, Some(&Player { coins: 3, rival: scene.find("b") }));
    assert!(scene.schema_json().contains("Coins in the purse."));
    assert!(scene.scene_json("out.json").unwrap().contains(r#""coins": 3"#));
}

#[test]
fn a_system_hears_of_each_reload_of_a_scene() {
    let files = MemorySource::new();
    files.insert("main.json", r#"{"entities": [{"id": "hero"}]}"#);
    let find_hero = |game: &mut Game| {
        let hero = game.find("hero").unwrap();
        game.world.insert_resource(hero);
    };
    let app = App::new().scene("main.json").on_start(find_hero).on_reload(find_hero);
    let mut scene = Scene::start(app, files.clone());
    let before = scene.world.resource::<Entity>().copied();
    files.insert("main.json", r#"{"entities": [{}, {"id": "hero"}]}"#);
    scene.reload_changed();
    assert_ne!(scene.find("hero"), before);
    assert_eq!(scene.world.resource::<Entity>().copied(), scene.find("hero"));
}

#[test]
fn a_component_that_lacks_its_companion_is_told_of() {
    let files = MemorySource::new();
    files.insert("main.json", "{\"entities\": [\n{\"Fog\": {}},\n{\"Billboard\": {}}]}");
    let problems = Scene::load(&files).problems();
    assert!(problems.contains("main.json:2: Fog: it needs a Camera"), "{problems}");
    assert!(problems.contains("main.json:3: Billboard: it needs a Sprite"), "{problems}");
}
