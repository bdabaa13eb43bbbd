//! Slots' names, order, versions and migrations.

use std::collections::BTreeSet;
use std::fs;

use dotglade_storage::{NoData, OldSave, Storage};

use crate::game::*;

#[test]
fn any_text_names_a_slot_on_any_file_system() {
    let folder = tempfile::tempdir().unwrap();
    let game = Game::new(Storage::folder(folder.path().join("new/game")));
    let long = "森".repeat(40);
    let names = ["", "a", "A", "+a", "../up", "a/b\\c", "CON", "é", "e\u{301}", "%0041", "a.", "🗝"];
    let names: Vec<_> = names.into_iter().chain([&*long, "a.json.previous", "\0\n"]).collect();
    for _ in 0..2 {
        for (number, name) in (0..).zip(&names) {
            game.save(name, &coins(number)).unwrap();
            assert_eq!(game.saves.latest().as_deref(), Some(*name));
        }
    }
    for (number, name) in (0..).zip(&names) {
        assert_eq!((game.saves.has(name), game.saves.peek(name)), (true, Ok(coins(number))));
    }
    assert!(game.saves.slots().iter().eq(names.iter().collect::<BTreeSet<_>>()));
    let files = listing(game.storage.folder_path().unwrap());
    assert_eq!(files.len(), 2 * names.len());
    let is_safe = |byte: u8| matches!(byte, b'a'..=b'z' | b'0'..=b'9') || b"+-%. ".contains(&byte);
    assert!(files.iter().all(|file| file.bytes().all(is_safe)), "{files:?}");
    assert_says(game.save(&"x".repeat(300), &NoData).unwrap_err(), &["too long"]);

    names.iter().chain(&["never"]).for_each(|name| game.saves.delete(name).unwrap());
    assert_eq!((game.saves.latest(), game.saves.has("a")), (None, false));
    assert_eq!(listing(game.storage.folder_path().unwrap()), [""; 0]);
}

#[test]
fn each_game_has_one_safe_folder_of_its_own() {
    let long = "é".repeat(500);
    let names =
        ["Moss Hollow", "moss hollow", "MossHollow", "", "..", "CON", "a/b", "a:b", "勇者の森"];
    let folders = names
        .into_iter()
        .chain([&*long])
        .map(|name| Storage::for_game(name).unwrap().folder_path().unwrap().to_path_buf());
    let folders: Vec<_> = folders.collect();
    let names = folders.iter().map(|path| path.file_name().unwrap().to_str().unwrap());
    let names: Vec<_> = names.collect();
    assert!(folders.iter().all(|path| path.parent() == folders[0].parent()));
    assert_eq!(names.iter().map(|name| name.to_lowercase()).collect::<BTreeSet<_>>().len(), 10);
    let is_safe = |letter: char| letter.is_alphanumeric() || letter == '-';
    assert!(names.iter().all(|name| name.len() < 200 && name.chars().all(is_safe)));
    // Players' files are found by this name, so it may never change. The checksum is zlib's.
    assert_eq!(names[0], "moss-hollow-96ab6b93");
}

/// As version 1 of a game wrote it.
const OLD: &str = r#"{"version": 1, "game_version": 1, "number": 4, "data": {"gold": 12},
    "scenes": ["old/map.json"], "gone": ["0/key"], "entities": [
    {"name": "0/player", "components": {"Saved": {}, "Life": {"hearts": 7, "luck": 2}, "Mana": {}}},
    {"name": "0/ghost", "components": {"Life": null, "Knows": {"others": ["0/player"]}}}]}"#;

fn migrate(from: u32, save: &mut OldSave) -> Result<(), String> {
    if from == 1 {
        save.rename_component("Life", "Health");
        save.remove_component("Mana");
        save.rename_path("old/map.json", "level.json");
        save.rename_id("player", "hero");
        save.data().rename("gold", "coins");
        return Ok(());
    }
    save.rename_field("Health", "hearts", "points");
    save.remove_field("Health", "luck");
    for health in save.components("Health") {
        health.set("armour", health.get::<u32>("points").ok_or("no points")? * 2)?;
    }
    save.data().set("diary", format!("from {from}"))
}

#[test]
fn migrations_run_in_order_before_the_save_is_read() {
    let mut game = Game::new(Storage::memory());
    let level = r#"{"id": "hero", "Saved": {}}, {"id": "key", "Saved": {}},
        {"id": "ghost", "Saved": {}, "Health": {}}"#;
    game.file("level.json", level);
    game.storage.write("save-a.json", OLD).unwrap();
    game.saves.set_version(3);
    assert_says(game.load::<Progress>("a").unwrap_err(), &[":3: unknown component \"Life\""]);
    game.saves.set_migration(Box::new(|_, _| Err("it is too old".into())));
    assert_says(game.load::<Progress>("a").unwrap_err(), &["from version 1 to 2: it is too old"]);

    game.saves.set_migration(Box::new(migrate));
    let expected = Progress { diary: "from 2".into(), ..coins(12) };
    assert_eq!(game.saves.peek("a"), Ok(expected.clone()));
    assert_eq!(game.load::<Progress>("a").unwrap().data, expected);
    assert_eq!(game.world.get(game.at("hero")), Some(&Health { points: 7, armour: 14 }));
    assert_eq!(game.world.get(game.at("ghost")), Some(&Knows { others: vec![game.at("hero")] }));
    assert_eq!((game.points(game.at("ghost")), game.find("key")), (None, None));

    game.save("a", &coins(1)).unwrap();
    assert_eq!(game.saves.peek("a"), Ok(coins(1)), "a save of today's version is not migrated");
}

#[test]
fn a_newer_save_is_refused_and_outlives_being_saved_over() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut game) =
        (folder.path().join("save-a.json"), Game::new(Storage::folder(folder.path())));
    game.save("a", &coins(1)).unwrap();
    game.save("b", &coins(1)).unwrap();
    game.saves.set_version(2);
    game.save("a", &coins(2)).unwrap();
    let newer = fs::read_to_string(&path).unwrap();

    let mut game = game.restarted();
    let told =
        ["save-a.json:3: this save is of version 2, but this game reads only up to version 1"];
    assert_says(game.load::<Progress>("a").unwrap_err(), &told);
    assert_eq!(game.saves.latest().as_deref(), Some("a"));
    (3..6).for_each(|count| game.save("a", &coins(count)).unwrap());
    let kept = listing(folder.path()).into_iter().find(|name| name.contains(".newer-")).unwrap();
    assert_eq!(fs::read_to_string(folder.path().join(kept)).unwrap(), newer);

    fs::write(&path, "{\"version\": 2, <some other syntax>").unwrap();
    assert_says(game.load::<Progress>("a").unwrap_err(), &["this file is of version 2"]);
}
