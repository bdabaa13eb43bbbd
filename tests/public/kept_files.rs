//! Files of each released format still open, whole. They are never edited: see docs/compatibility.md.

use dotglade::__private::command_line::Pack;
use dotglade::assets::{MemorySource, Source};
use dotglade::components::{Blend, Param};
use dotglade::prelude::*;
use dotglade::storage::Storage;
use dotglade::ui::Toggle;
use dotglade::view::Backend;
use dotglade::{Replay, Screenshots};
use serde_json::{Value, json};

use crate::kept_programs::keeper::{self, Health, Progress};
use crate::samples;

fn start(assets: impl Source) -> Game {
    let mut game = keeper::app().assets(assets).start().unwrap();
    game.step(1);
    game.take_problems().into_result().unwrap();
    game
}

fn get<T: Component + Clone>(game: &Game, id: &str) -> T {
    game.world.get::<T>(game.find(id).unwrap()).unwrap().clone()
}

#[test]
fn a_scene_with_its_prefabs_materials_and_strings() {
    let game = start(samples::assets());
    assert_eq!(get::<Health>(&game, "hero").points, 3);
    assert_eq!(game.position(game.find("gate/flame").unwrap()), Some(Vec3::new(3.0, 1.0, 0.0)));
    let flame = get::<PointLight>(&game, "gate/flame");
    assert_eq!((flame.color, flame.range), (Color::hex(0x60a0ff), 6.0));
    assert!(game.world.get::<Model>(game.find("gate/stick").unwrap()).is_none());

    let material = get::<Material>(&game, "banner/cloth");
    assert_eq!((material.bands, material.blend), (3, Some(Blend::Cutout)));
    assert_eq!(material.params["lift"], Param::Number(1.0));
    assert_eq!(get::<Text>(&game, "keys").text, "2 keys");
}

fn holds_a_value(json: &Value) -> bool {
    match json {
        Value::Object(fields) => fields.values().any(holds_a_value),
        Value::Array(items) => items.iter().any(holds_a_value),
        _ => true,
    }
}

#[test]
fn a_field_that_is_left_out_means_what_it_meant() {
    let kept: Value = serde_json::from_slice(&samples::bytes("defaults.json")).unwrap();
    // One at a time, since some components write to others.
    for entity in kept["entities"].as_array().unwrap() {
        let assets = MemorySource::new();
        assets.insert("a.json", json!({"version": 1, "entities": [entity]}).to_string());
        let mut game = App::new().assets(assets).start().unwrap();
        game.load_scene("a.json").unwrap();
        // The writer leaves out whatever is at today's default.
        let written: Value = serde_json::from_str(&game.scene_json("a.json").unwrap()).unwrap();
        let (name, _) = entity.as_object().unwrap().iter().next().unwrap();
        assert!(!holds_a_value(&written["entities"][0][name]), "{written}");
    }
}

#[test]
fn every_word_of_every_choice() {
    let assets = samples::assets();
    assets.insert("words.json", samples::bytes("words.json"));
    let game = App::new().assets(assets).scene("words.json").start().unwrap();
    assert!(game.world.len() > 100);
}

#[test]
fn shaders_with_every_hook_and_a_palette() {
    let mut game = start(samples::assets());
    let picture = Screenshots::new(Backend::Best).unwrap().texels(&mut game).unwrap();
    game.take_problems().into_result().unwrap();
    // The surface hook paints the banner red, the vertex hook lifts it by a unit, and the post
    // hook turns red into green.
    let middle = picture.size() / 2;
    let at = |x: i32, y: u32| picture.pixel(middle.x.strict_add_signed(x * 10), middle.y - y * 10);
    assert_eq!([at(-3, 2), at(-3, 1)], [[0, 255, 0], [0, 0, 255]]);
}

#[test]
fn bindings_and_a_sound_bank() {
    let mut game = start(samples::assets());
    assert_eq!([game.input.prompt("jump"), game.input.prompt("steer")], ["Space", "Z/X"]);
    assert!(game.sound.buses().any(|bus| bus == "ambience"));
    game.input.tap("jump");
    game.step(1);
    assert_eq!(game.sound.posted().collect::<Vec<_>>(), ["Jump"]);
    game.take_problems().into_result().unwrap();
}

#[test]
fn a_players_settings_bindings_and_save() {
    let profile = samples::profile();
    let app = keeper::app().assets(samples::assets()).storage(Storage::folder(profile.path()));
    let mut game = app.start().unwrap();
    let settings = &game.settings;
    assert_eq!((settings.volumes["music"], settings.mouse_sensitivity), (0.25, 1.5));
    assert_eq!((settings.fullscreen, settings.pixel_scale), (true, Some(3)));
    assert_eq!((settings.language.as_deref(), settings.get("hints")), (Some("en"), Some(false)));
    assert_eq!(game.input.prompt("jump"), "B");

    assert_eq!(game.saves.latest().as_deref(), Some("Slot 1"));
    let progress = game.load::<Progress>("Slot 1").unwrap();
    assert_eq!((progress.coins, progress.chapter.as_str()), (7, "The mill"));
    assert_eq!(progress.friend, game.find("hero"));
    assert_eq!(get::<Health>(&game, "hero").points, 9);
    assert_eq!(get::<Transform>(&game, "hero").position, Vec3::new(1.0, 2.0, 3.0));
    assert_eq!(game.find("key"), None);
    // The gate's torch, and one that the game had spawned.
    assert_eq!(game.all_with::<PointLight>().len(), 2);
    game.take_problems().into_result().unwrap();
}

#[test]
fn a_replay() {
    let mut game = start(samples::assets());
    game.play_replay(Replay::parse(samples::bytes("walk.replay"), "walk.replay").unwrap()).unwrap();
    while game.is_replaying() {
        game.step(1);
    }
    // Half a second to the right at 4 units a second, two jumps, and a click on the toggle.
    assert!(get::<Transform>(&game, "hero").position.distance(Vec3::X * 2.0) < 1e-4);
    assert_eq!(get::<Health>(&game, "hero").points, 5);
    assert!(get::<Toggle>(&game, "hints").on);
}

#[test]
fn a_pack() {
    let pack = Pack::new(samples::bytes("assets.pack")).unwrap();
    for (name, bytes) in samples::files("assets") {
        assert!(pack.read(&name.into()).unwrap() == bytes);
    }
    assert_eq!(get::<Health>(&start(pack), "hero").points, 3);
}
