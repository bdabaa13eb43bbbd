//! Added to the starter game, so that tests can see into it and use what it leaves unused.

use dotglade::prelude::*;
use dotglade::ui::{TextField, Toggle};

pub fn add(app: App) -> App {
    platform::add(app.title("Moss </title><script>window.injected = true</script> & Co"))
}

/// Presses what test_starter.py presses, after the same ticks.
#[cfg(not(target_arch = "wasm32"))]
mod platform {
    use dotglade::input::{InputEvent, Key};

    use super::*;

    const KEYS: [(u32, Key, bool); 4] = [
        (3, Key::Enter, true),
        (3, Key::Enter, false),
        (6, Key::KeyD, true),
        (66, Key::KeyD, false),
    ];

    pub fn add(app: App) -> App {
        let mut ticks = 0;
        app.on_tick(move |game| {
            ticks += 1;
            for (_, key, down) in KEYS.into_iter().filter(|&(after, ..)| after == ticks) {
                game.input.send(InputEvent::Key { key, down });
            }
        })
    }
}

#[cfg(target_arch = "wasm32")]
mod platform {
    use dotglade::storage::NoData;
    use wasm_bindgen::prelude::wasm_bindgen;

    use super::*;

    // In probe.js.
    #[wasm_bindgen(js_namespace = probe)]
    extern "C" {
        fn game() -> String;
        fn order() -> Option<String>;
        fn report(name: &str, json: &str);
        fn count(name: &str, more: f32);
    }

    pub fn add(app: App) -> App {
        app.name(game()).on_tick(tally).on_frame(obey).on_frame(describe)
    }

    fn tally(game: &mut Game) {
        count("ticks", 1.0);
        count("motion", game.input.mouse_motion().x);
        count("wheel", game.input.wheel().y);
    }

    fn obey(game: &mut Game) {
        while let Some(order) = order() {
            match order.split_once(' ').unwrap_or((&order, "")) {
                ("capture", yes) => game.input.capture_mouse(yes == "true"),
                ("fullscreen", yes) => game.settings.fullscreen = yes == "true",
                ("remember", word) => game.settings.set("word", word.to_owned()),
                ("save", slot) => game.save(slot, &NoData).unwrap_or_else(|why| game.report(why)),
                ("load", slot) => _ = game.load::<NoData>(slot).map_err(|why| game.report(why)),
                ("play", _) => game.set_state(crate::Playing),
                ("quit", _) => game.quit(),
                ("recurse", _) => count("depth", recurse(0) as f32),
                _ => panic!("nobody knows how to {order}"),
            }
        }
    }

    fn recurse(depth: u32) -> u32 {
        let is_bottom = std::hint::black_box(depth) == u32::MAX;
        if is_bottom { 0 } else { std::hint::black_box(recurse(depth + 1)) }
    }

    fn describe(game: &mut Game) {
        let tell = |name, value: &dyn std::fmt::Debug| report(name, &format!("{value:?}"));
        count("frames", 1.0);
        tell("playing", &game.is_in::<crate::Playing>());
        tell("size", &game.viewport().window_size().to_array());
        tell("cursor", &game.cursor().unwrap_or(Vec2::NEG_ONE).to_array());
        tell("pads", &game.input.pads());
        tell("fullscreen", &game.settings.fullscreen);
        tell("word", &game.settings.get::<String>("word").unwrap_or_default());
        tell("slots", &game.saves.slots());
        if let Some(place) = game.find("hero").and_then(|hero| game.world.get::<Transform>(hero)) {
            tell("hero", &place.position.to_array());
        }
        game.world.query::<&TextField>().for_each(|(_, field)| tell("typed", &field.text));
        game.world.query::<&Toggle>().for_each(|(_, toggle)| tell("toggled", &toggle.on));
    }
}
