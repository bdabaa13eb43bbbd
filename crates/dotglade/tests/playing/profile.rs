//! A game's own bindings, sounds and saves, through the whole frame.

use dotglade::components::Player;
use dotglade::prelude::*;
use dotglade::storage::Storage;

use crate::{Progress, app, assert_no_problems, event, files, position};

#[test]
fn bindings_are_found_and_reloaded_and_a_broken_file_keeps_the_last_good() {
    let source = files(&[]);
    let mut game = App::new().assets(source.clone()).start().unwrap();
    for (text, key) in [(r#""X""#, "X"), (r#""Y""#, "Y"), (r#""Spcae""#, "Y")] {
        assert_no_problems(&mut game);
        source.insert("bindings.json", format!("{{\"actions\": {{\n\"jump\": {text}}}}}"));
        game.reload_changed();
        assert_eq!(game.input.prompt("jump"), key);
    }
    let said = game.take_problems().to_string();
    assert!(said.starts_with("bindings.json:") && said.contains("Space"), "{said}");
}

#[test]
fn the_turbo_hybrid_cube_moves_at_its_speed() {
    let scene = r#"{"GameObjects": [
        {"TRAN": [0, 0, 0], "CUBE": {"Color": [1, 0, 0, 1]}, "PLRC": {"Speed": [0.1]}}
    ]}"#;
    let mut game = app(&[("level.json", scene)]).start().unwrap();
    let (cube, _) = game.world.query::<&Player>().next().unwrap();
    game.input.send(event("W", true));
    game.step(10);
    let moved = game.world.get::<Transform>(cube).unwrap().position;
    assert!(moved.distance(Vec3::Z) < 1e-4, "{moved}");
}

#[test]
fn a_posted_event_is_heard_at_the_players_volume_and_an_unknown_one_is_named() {
    let samples = [8192i16.to_le_bytes(); 8000].concat();
    let length = |more: usize| ((samples.len() + more) as u32).to_le_bytes();
    let format = [16, 0x0001_0001, 8000, 16_000, 0x0010_0002].map(u32::to_le_bytes).concat();
    let wav =
        [b"RIFF", &length(36)[..], b"WAVEfmt ", &format, b"data", &length(0), &samples].concat();
    let source = files(&[("sounds.json", r#"{"events": {"PlayAmbShip": {"play": "hum.wav"}}}"#)]);
    source.insert("hum.wav", wav);
    let level = |volume: f32| {
        let mut game = App::new().assets(source.clone()).start().unwrap();
        game.sound.render_to_memory(8000);
        game.settings.volumes.insert("effects".into(), volume);
        game.sound.post_event("PlayAmbShip");
        game.sound.post_event("PlayAmbShop");
        game.step(1);
        assert!(game.take_problems().to_string().contains("PlayAmbShop"));
        game.sound.render(4000)[3999][0]
    };
    assert!(level(1.0) > 0.1 && (level(0.5) / level(1.0) - 0.25).abs() < 1e-3);
}

#[test]
fn a_save_made_in_the_pause_menu_holds_no_menu_and_an_old_one_is_migrated() {
    #[derive(Field, Debug, Default, PartialEq)]
    struct Later {
        coins: u32,
        gems: u32,
    }
    let folder = tempfile::tempdir().unwrap();
    let app = || app(&[]).storage(Storage::folder(folder.path()));
    let mut game = app().state(PauseMenu::new).start().unwrap();
    game.world.insert(game.find("hero").unwrap(), Transform::at(1.0, 2.0, 3.0));
    game.save("slot", &Progress { coins: 7 }).unwrap();

    let migrate = |_, save: &mut dotglade::storage::OldSave| save.data().set("gems", 3);
    let mut game = app().save_version(2, migrate).start().unwrap();
    assert_eq!(game.load::<Later>("slot").unwrap(), Later { coins: 7, gems: 3 });
    game.step(1);
    assert_eq!((position(&game, "hero"), game.world.len()), (Vec3::new(1.0, 2.0, 3.0), 2));
    assert_no_problems(&mut game);
}
