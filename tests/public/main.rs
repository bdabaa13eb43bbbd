//! Tests that see the engine as a game does: what it promises to keep, and what bad input does.

mod damage;
mod extremes;
mod kept_files;
mod kept_programs;
mod manual;
mod reference;
mod samples;
mod survival;

#[test]
#[ignore]
fn tmp_generate() {
    use dotglade::{input::*, prelude::*, ui::*};
    use kept_programs::keeper::*;
    std::fs::write("/tmp/lead/schema.json", samples::schema().to_string()).unwrap();
    let mut game = app().assets(samples::assets()).start().unwrap();
    game.step(1);
    game.start_recording();
    game.input.send(InputEvent::Key { key: Key::KeyD, down: true });
    game.step(30);
    game.input.send(InputEvent::Key { key: Key::KeyD, down: false });
    for _ in 0..2 {
        game.input.tap("jump");
        game.step(2);
    }
    let rect = game.world.get::<UiRect>(game.find("hints").unwrap()).unwrap();
    let pixel = rect.to_window().transform_point2(rect.size() / 2.0);
    for input in [UiInput::PointerMoved(Some(pixel)), UiInput::PointerDown, UiInput::PointerUp] {
        game.send_to_ui(input);
    }
    game.step(2);
    std::fs::write(samples::path("walk.replay"), game.stop_recording().unwrap().to_json().unwrap())
        .unwrap();
    let mut game = app()
        .assets(samples::assets())
        .storage(dotglade::storage::Storage::folder(samples::path("profile")))
        .start()
        .unwrap();
    game.settings.volumes.insert("music".into(), 0.25);
    game.settings.mouse_sensitivity = 1.5;
    game.settings.fullscreen = true;
    game.settings.pixel_scale = Some(3);
    game.settings.language = Some("en".into());
    game.settings.set("hints", false);
    let slot = game.input.slots().into_iter().find(|it| it.action == "jump").unwrap();
    game.input.rebind(&slot, Control::Key(Key::KeyB));
    game.step(60);
    game.find_mut::<Health>("hero").unwrap().points = 9;
    game.find_mut::<Transform>("hero").unwrap().position = Vec3::new(1.0, 2.0, 3.0);
    game.world.despawn(game.find("key").unwrap());
    let torch = game.spawn_prefab("torch.json", Transform::at(0.0, 0.0, -2.0)).unwrap();
    game.world.insert(torch, Saved);
    game.save(
        "Slot 1",
        &Progress { coins: 7, chapter: "The mill".into(), friend: game.find("hero") },
    )
    .unwrap();
    game.take_problems().into_result().unwrap();
}
