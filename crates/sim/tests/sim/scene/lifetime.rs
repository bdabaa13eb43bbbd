use dotglade_sim::PointLight;

use super::prefabs::{TORCH, WALL};
use super::{Game, scene};

const LEVEL: (&str, &str) =
    ("a.json", r#"{"id": "w", "prefab": "props/wall.json"}, {"id": "box"}"#);

#[test]
fn unloading_takes_a_scenes_entities_wherever_they_are_and_no_others() {
    let mut game =
        Game::with(&[LEVEL, WALL, TORCH, ("hud.json", r#"{"id": "box", "children": [{}]}"#)]);
    let level = game.load("a.json").unwrap().scene;
    game.load("hud.json").unwrap();
    let (player, sticker) = (game.world.spawn(()), game.world.spawn(()));
    let (flame, old_box) = (game.entity("w/left/flame"), game.entity("box"));
    game.world.set_parent(flame, Some(player)).unwrap();
    game.world.set_parent(sticker, Some(old_box)).unwrap();

    game.scenes.unload(&mut game.world, level);
    assert!(game.world.contains(player) && !game.world.contains(flame));
    assert_eq!(game.world.len(), 3);
    assert_ne!(game.entity("box"), old_box);
    game.scenes.unload_all(&mut game.world);
    assert_eq!(game.world.entities().collect::<Vec<_>>(), [player]);
}

#[test]
fn a_failed_load_leaves_the_world_as_it_was() {
    let mut game = Game::playing(&[LEVEL, WALL, TORCH, ("b.json", r#"{"Sun": {}}, {"Oops": 1}"#)]);
    let before = game.by_index();
    assert!(game.load("b.json").is_err());
    assert_eq!(game.by_index(), before);
}

#[test]
fn a_reload_equals_a_restart() {
    let mut game = Game::playing(&[LEVEL, WALL, TORCH]);
    assert!(game.reload().is_empty());
    game.world.despawn(game.entity("w/left"));
    game.files.insert(TORCH.0, scene(&format!("{{}}, {}", TORCH.1.replace("6", "9"))));
    assert!(matches!(game.reload()[..], [Ok(_)]));
    assert_eq!(game.get::<PointLight>("w/left/flame").range, 9.0);
    let mut restarted = Game::over(&game.files);
    restarted.load("a.json").unwrap();
    assert_eq!(game.by_index(), restarted.by_index());
    assert!(game.reload().is_empty());
}

#[test]
fn a_broken_save_keeps_the_old_entities_and_is_reported_once() {
    let mut game = Game::playing(&[LEVEL, WALL, TORCH]);
    let before: Vec<_> = game.world.entities().collect();
    for broken in ["{", r#"{"prefab": "new.json"}"#] {
        game.files.insert("a.json", scene(broken));
        assert!(matches!(game.reload()[..], [Err(_)]));
        assert!(game.reload().is_empty());
        assert!(game.world.entities().eq(before.iter().copied()));
    }
    game.files.insert("new.json", scene("{}"));
    assert!(matches!(game.reload()[..], [Ok(_)]));
    assert_eq!(game.world.len(), 2);
}

#[test]
fn scenes_that_share_a_prefab_both_follow_it() {
    let mut game =
        Game::playing(&[LEVEL, WALL, TORCH, ("b.json", r#"{"prefab": "props/wall.json"}"#)]);
    game.load("b.json").unwrap();
    game.files.insert(TORCH.0, scene(r#"{"id": "flame"}"#));
    assert!(matches!(game.reload()[..], [Ok(_), Ok(_)]));
    assert_eq!(game.world.len(), 11);
}

#[test]
fn a_component_is_located_on_its_own_line() {
    let game = Game::playing(&[("a.json", "{},\n{\"id\": \"a\",\n\"Sun\": {},\n\"Model\": {}}")]);
    let line =
        |name| game.scenes.locate(&game.world, &game.assets, game.entity("a"), name).unwrap().1;
    assert_eq!(["Sun", "Model", "Camera"].map(line), [3, 4, 2]);
}
