//! Files that are damaged, or edited by hand.

use std::fs;
use std::path::PathBuf;

use dotglade_sim::read_data;
use dotglade_storage::Storage;
use tempfile::TempDir;

use crate::game::*;

/// A slot that holds 22 coins, and held 11 before.
fn saved_twice() -> (Game, TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let mut game = Game::new(Storage::folder(folder.path()));
    game.file("level.json", r#"{"id": "hero", "Saved": {}, "Health": {"points": 9}}"#);
    game.add_scene("level.json");
    game.save("a", &coins(11)).unwrap();
    game.save("a", &coins(22)).unwrap();
    let path = folder.path().join("save-a.json");
    (game, folder, path)
}

#[test]
fn a_damaged_save_falls_back_says_so_and_never_displaces_the_good_copy() {
    let damages: [fn(Vec<u8>) -> Vec<u8>; 6] = [
        |_| Vec::new(),
        |bytes| bytes[..bytes.len() / 2].into(),
        |bytes| vec![0; bytes.len()],
        |bytes| bytes.iter().map(|byte| byte.wrapping_mul(167)).collect(),
        |bytes| String::from_utf8(bytes).unwrap().replace("\"coins\": 22", "\"coins\": 23").into(),
        |_| vec![b'['; 100_000],
    ];
    for (damage, is_read_first) in damages.into_iter().flat_map(|at| [(at, true), (at, false)]) {
        let (game, folder, path) = saved_twice();
        let damaged = damage(fs::read(&path).unwrap());
        fs::write(&path, &damaged).unwrap();
        let mut game = game.restarted();
        if is_read_first {
            assert_eq!(game.saves.peek("a"), Ok(coins(11)));
            let restored = game.load::<Progress>("a").unwrap();
            assert_eq!(restored.data, coins(11));
            assert_says(restored.notes, &["save-a.json: this is damaged, so its previous copy"]);
        }
        game.save("a", &coins(33)).unwrap();
        assert_eq!(game.saves.peek("a"), Ok(coins(33)));
        let aside = &listing(folder.path())[1];
        assert!(aside.starts_with("save-a.json.damaged-"));
        assert_eq!(fs::read(folder.path().join(aside)).unwrap(), damaged);

        fs::remove_file(&path).unwrap();
        assert_eq!(game.saves.slots(), ["a"]);
        let restored = game.load::<Progress>("a").unwrap();
        assert_eq!(restored.data, coins(11));
        assert_says(restored.notes, &["this is missing, so its previous copy is used"]);
    }
}

#[test]
fn no_flipped_bit_and_no_cut_gives_a_wrong_save() {
    let (mut game, _folder, path) = saved_twice();
    let whole = fs::read(&path).unwrap();
    let cuts = (0..whole.len()).map(|length| whole[..length].to_vec());
    let flips = (0..whole.len() * 8).map(|bit| {
        let mut bytes = whole.clone();
        bytes[bit / 8] ^= 1 << (bit % 8);
        bytes
    });
    for bytes in cuts.chain(flips) {
        fs::write(&path, &bytes).unwrap();
        match game.load::<Progress>("a") {
            Ok(restored) => {
                assert_eq!(restored.data, coins(if restored.notes.is_empty() { 22 } else { 11 }));
                assert_eq!(game.points(game.at("hero")), Some(9));
            }
            // A flip in the version's own digit cannot be told from a newer format.
            Err(problems) => assert_says(problems, &[":2: this file is of version"]),
        }
    }
}

#[test]
fn when_both_copies_are_damaged_both_are_named() {
    let (mut game, _folder, path) = saved_twice();
    fs::write(&path, "").unwrap();
    fs::write(path.with_extension("json.previous"), "{").unwrap();
    let told = ["save-a.json:1: the file is empty", "cannot be used", "save-a.json.previous:1:"];
    assert_says(game.load::<Progress>("a").unwrap_err(), &told);
    assert_eq!(game.saves.latest(), None);
}

#[test]
fn a_save_may_be_edited_once_its_checksum_is_deleted() {
    let (mut game, _folder, path) = saved_twice();
    let text = fs::read_to_string(&path).unwrap();
    for bytes in as_people_save(&format!("// Mine.\n{text}")) {
        fs::write(&path, bytes).unwrap();
        assert_eq!(game.saves.peek("a"), Ok(coins(22)));
    }
    let text = text.replace("\"coins\": 22", "\"Coins\": 500");
    fs::write(&path, &text).unwrap();
    let notes = game.load::<Progress>("a").unwrap().notes;
    assert_says(&notes, &["edited by hand accepted, delete this line"]);
    let mut lines: Vec<_> = text.lines().collect();
    lines.remove(notes[0].line.unwrap() as usize - 1);
    fs::write(&path, lines.join("\n")).unwrap();
    assert_eq!(game.saves.peek("a"), Ok(coins(500)));
}

#[test]
fn any_file_keeps_its_good_copy_and_tells_newer_from_damaged() {
    let storage = Storage::memory();
    let read = || {
        let (read, problems) = storage
            .clone()
            .read("a.json", |text, file| read_data::<Progress>(text, &"a.json".into(), file, 1));
        (read.map(|(data, _)| data.coins), problems.to_string())
    };
    assert_eq!(read(), (None, String::new()));
    storage.write("a.json", r#"{"coins": 1}"#).unwrap();
    for damaged in [r#"{"coins": "x"}"#, r#"{"coins": -1}"#] {
        storage.write("a.json", damaged).unwrap();
        assert_eq!(read().0, Some(1));
    }
    storage.write("a.json", r#"{"coins": "#).unwrap();
    storage.write("a.json", r#"{"coins": true}"#).unwrap();
    assert_eq!(read().0, Some(1));
    storage.write("a.json", r#"{"version": 2}"#).unwrap();
    assert!(read().0.is_none() && read().1.starts_with("a.json:1: this file is of version 2"));
}
