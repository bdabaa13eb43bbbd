//! What a save holds of the world, and what a load puts back.

use dotglade_ecs::Entity;
use dotglade_sim::{Hidden, Id, Model, Transform, Transient};
use dotglade_storage::{NoData, Saved, Storage};

use crate::game::*;

const LEVEL: &str = r#"
    {"id": "hero", "Saved": {}, "Health": {"points": 9}, "Hidden": {}, "children": [
        {"Transform": {}}, {"id": "hat", "Health": {"points": 1}}]},
    {"id": "key", "Saved": {}},
    {"id": "well", "Health": {"points": 5}},
    {"id": "chest", "prefab": "chest.json", "overrides": {"lid": {"Saved": {}, "Hidden": {}}}}"#;

fn playing() -> Game {
    let mut game = Game::new(Storage::memory());
    game.file("chest.json", r#"{"id": "lid", "Health": {"points": 2}}, {"id": "gem"}, {}"#);
    game.file("level.json", LEVEL);
    game.add_scene("level.json");
    game
}

fn reloaded(game: &Game) -> Game {
    game.save("a", &NoData).unwrap();
    let mut next = game.restarted();
    assert_eq!(next.load::<NoData>("a").unwrap().notes.to_string(), "");
    next
}

#[test]
fn saved_entities_come_back_as_saved_and_the_rest_as_in_their_files() {
    let mut game = playing();
    for id in ["hero", "hat", "well", "chest/lid"] {
        game.world.insert(game.at(id), health(42));
        game.world.remove::<Hidden>(game.at(id));
    }
    let body = game.world.children(game.at("hero")).next().unwrap();
    game.world.insert(body, Transform::at(1.0, 2.0, 3.0));
    game.world.despawn(game.at("key"));
    game.world.despawn(game.at("chest/gem"));

    let game = reloaded(&reloaded(&game));
    let points = ["hero", "hat", "chest/lid", "well"].map(|id| game.points(game.at(id)).unwrap());
    assert_eq!(points, [42, 42, 42, 5]);
    assert_eq!(game.world.query::<&Hidden>().count(), 0);
    let body = game.world.children(game.at("hero")).next().unwrap();
    assert_eq!(game.world.get(body), Some(&Transform::at(1.0, 2.0, 3.0)));
    assert!(game.find("key").is_none() && game.find("chest/gem").is_some());
}

#[test]
fn what_code_made_is_there_again_with_its_hierarchy_lookups_and_references() {
    let mut game = playing();
    let chest = game.instantiate("chest.json");
    let [lid, gem] = ["lid", "gem"].map(|id| game.scenes.find_in(&game.world, chest, id).unwrap());
    game.world.insert(chest, Saved);
    game.world.despawn(gem);
    game.world.set_parent(chest, Some(game.at("well"))).unwrap();
    let others = vec![lid, game.at("chest/gem"), gem];
    let pet = game.world.spawn((Knows { others }, Id("pet".into())));
    game.world.set_parent(pet, Some(game.at("hero"))).unwrap();
    let spark = game.world.spawn(Transient);
    game.world.set_parent(spark, Some(pet)).unwrap();
    game.save("a", &Progress { friend: Some(pet), ..coins(3) }).unwrap();

    let mut game = game.restarted();
    let pet = game.load::<Progress>("a").unwrap().data.friend.unwrap();
    assert_eq!(game.world.children(game.at("hero")).last(), Some(pet));
    assert_eq!(
        (game.world.get(pet), game.world.children(pet).count()),
        (Some(&Id("pet".into())), 0)
    );
    let chest = game.world.children(game.at("well")).next().unwrap();
    let others = &game.world.get::<Knows>(pet).unwrap().others;
    assert_eq!(game.scenes.find_in(&game.world, chest, "lid"), Some(others[0]));
    assert_eq!(game.scenes.find_in(&game.world, chest, "gem"), None);
    assert_eq!(others[1], game.at("chest/gem"));
    assert!(!game.world.contains(others[2]));
    assert!(!game.world.contains(game.saves.peek::<Progress>("a").unwrap().friend.unwrap()));
}

#[test]
fn a_marker_inside_a_prefab_saves_the_instance_that_code_made() {
    let mut game = playing();
    game.file("coin.json", r#"{"Saved": {}, "Health": {"points": 77}}"#);
    let coin = game.instantiate("coin.json");
    game.world.insert(coin, Transform::at(4.0, 0.0, 0.0));
    let game = reloaded(&game);
    let (inner, _) = game.world.query::<&Health>().find(|(_, at)| at.points == 77).unwrap();
    let root = game.world.parent(inner).unwrap();
    assert_eq!(game.world.get(root), Some(&Transform::at(4.0, 0.0, 0.0)));
}

#[test]
fn a_load_replaces_what_is_saved_and_leaves_menus_and_the_unsaved_alone() {
    let mut game = playing();
    game.file("menu.json", r#"{"id": "menu", "Saved": {}, "Health": {}}"#);
    game.file("cave.json", r#"{"id": "bat"}"#);
    let menu = game.add_scene("menu.json");
    game.menus.push(menu);
    let (menu, cursor) = (game.at("menu"), game.world.spawn(()));
    game.world.spawn(Saved);
    let count = game.world.len();
    game.save("a", &NoData).unwrap();

    game.add_scene("cave.json");
    game.world.spawn(Saved);
    game.world.insert(menu, health(8));
    game.load::<NoData>("a").unwrap();
    assert_eq!((game.world.len(), game.find("bat")), (count, None));
    assert!(game.points(menu) == Some(8) && game.world.contains(cursor));
    game.menus.clear();
    game.load::<NoData>("a").unwrap();
    assert_eq!(game.find("menu"), None);
}

#[test]
fn two_loads_of_one_scene_are_kept_apart() {
    let mut game = playing();
    game.add_scene("level.json");
    let first = game.at("key");
    game.world.despawn(first);
    game.world.insert(game.at("key"), health(31));
    let game = reloaded(&game);
    assert_eq!(game.points(game.at("key")), Some(31));
    assert_eq!(game.world.query::<&Id>().filter(|(_, id)| id.0 == "key").count(), 1);
}

#[test]
fn what_a_later_version_adds_appears_and_what_it_removes_is_told_of() {
    let mut game = playing();
    game.world.insert(game.at("hero"), health(42));
    game.world.insert(game.at("key"), Knows { others: vec![game.at("well")] });
    let chest = game.instantiate("chest.json");
    game.world.insert(chest, Saved);
    game.save("a", &NoData).unwrap();
    game.files.remove("chest.json");
    game.file(
        "level.json",
        r#"{"id": "dog"}, {"id": "key", "Saved": {}},
        {"id": "hero", "Saved": {}, "Model": {"path": "hero.glb"}, "children": [{"id": "cape"}]}"#,
    );
    let restored = game.load::<NoData>("a").unwrap();
    assert_eq!(game.points(game.at("hero")), Some(42));
    assert!(game.world.get::<Model>(game.at("hero")).is_some());
    assert!(game.find("dog").is_some() && game.find("cape").is_some());
    assert_eq!(restored.mentions[0].path.as_str(), "hero.glb");
    let told = ["\"hat\" is no longer in level.json", "\"well\" is no longer", "prefab of \"#0\""];
    assert_says(restored.notes, &told);
}

#[test]
fn a_link_to_what_was_not_saved_is_told_of() {
    let mut game = playing();
    let (cart, rider) = (game.world.spawn(()), game.world.spawn(Saved));
    game.world.set_parent(rider, Some(cart)).unwrap();
    game.save("a", &NoData).unwrap();
    let notes = game.restarted().load::<NoData>("a").unwrap().notes;
    assert_says(notes, &["was not Saved, so its saved child has no parent"]);
}

#[test]
fn what_could_not_be_loaded_again_is_not_saved() {
    let mut game = playing();
    game.save("a", &coins(1)).unwrap();
    game.world.insert(game.at("hat"), health(100));
    game.world.insert(game.at("key"), Transform::at(f32::NAN, 0.0, 0.0));
    game.file("coin.json", r#"{"id": "coin", "Saved": {}}"#);
    game.file("cave.json", "{},\n{\"Saved\": {}},\n{\"prefab\": \"coin.json\"}");
    game.add_scene("cave.json");
    let told = [
        "cave.json:2: this entity is Saved, or its prefab holds one that is, so it needs an \"id\"",
        "cave.json:3: this entity is Saved",
        "cannot save \"hat\": Health.points: must be at most 99",
        "cannot save \"key\": Transform.position: must be a finite number",
        "cannot save the data",
    ];
    assert_says(game.save("a", &f64::INFINITY).unwrap_err(), &told);
    assert_eq!(game.saves.peek("a"), Ok(coins(1)));
}

#[test]
fn a_load_that_fails_changes_nothing() {
    let mut game = playing();
    game.file("coin.json", "{}");
    let coin = game.instantiate("coin.json");
    game.world.insert(coin, Saved);
    game.save("a", &coins(1)).unwrap();
    game.world.insert(game.at("hero"), health(42));
    let state = |game: &Game| {
        let text = game.scenes.write(&game.world, &"all.json".into()).unwrap();
        (game.world.entities().collect::<Vec<Entity>>(), game.at("hero"), text)
    };
    let before = state(&game);
    assert_says(game.load::<Progress>("b").unwrap_err(), &["there is no save in the slot \"b\""]);
    assert_says(game.load::<NoData>("a").unwrap_err(), &["save-a.json:5: data: unknown field"]);
    game.file("coin.json", r#"{"Helth": {}}"#);
    assert_says(game.load::<Progress>("a").unwrap_err(), &["coin.json:1: unknown component"]);
    game.file("coin.json", "{}");
    game.files.remove("level.json");
    assert_says(game.load::<Progress>("a").unwrap_err(), &["level.json"]);
    assert_eq!(state(&game), before);
}

#[test]
fn every_component_of_the_engine_can_be_saved() {
    let mut game = playing();
    let infos = game.scenes.registry().components().to_vec();
    let all: Vec<_> = infos.iter().map(|info| format!("\"{}\": {{}}", info.name())).collect();
    game.file("all.json", &format!("{{\"id\": \"all\", {}}}", all.join(", ")));
    game.add_scene("all.json");
    let next = reloaded(&game);
    for info in infos {
        let read = |game: &Game| info.read(&game.world, game.at("all")).unwrap();
        assert_eq!(read(&next), read(&game));
    }
}
