//! Plays games with no window: states, menus, cameras, saves and replays.

mod cameras;
#[cfg(feature = "collision")]
mod collision;
mod menus;
mod profile;
mod replays;
mod shortcuts;
mod states;

use dotglade::assets::MemorySource;
use dotglade::input::{Control, InputEvent};
use dotglade::prelude::*;
use dotglade::ui::{MenuItem, MenuRole, UiInput, UiRect};

/// A camera that follows a player.
const LEVEL: &str = r#"{"entities": [
    {"id": "camera", "Camera": {}, "CameraRig": {"target": "hero"}},
    {"id": "hero", "Transform": {}, "Shape": {}, "Player": {}, "Saved": {}}
]}"#;

fn files(list: &[(&str, &str)]) -> MemorySource {
    let source = MemorySource::new();
    source.insert("level.json", LEVEL);
    list.iter().for_each(|&(name, text)| source.insert(name, text));
    source
}

fn app(list: &[(&str, &str)]) -> App {
    App::new().assets(files(list)).scene("level.json")
}

/// Pauses when it is asked to.
struct Playing;

impl State for Playing {
    fn update(&mut self, game: &mut Game) {
        if game.input.pressed("pause") {
            game.push_state(PauseMenu::new().with_title(|game| game.set_state(title())));
        }
    }
}

fn title() -> TitleMenu {
    TitleMenu::new(|game| game.set_state(Playing)).with_continue(|game, slot| {
        game.load::<Progress>(slot).unwrap();
        game.set_state(Playing);
    })
}

#[derive(Field, Debug, Default, PartialEq)]
struct Progress {
    coins: u32,
}

fn event(control: &str, down: bool) -> InputEvent {
    match control.parse().unwrap() {
        Control::Key(key) => InputEvent::Key { key, down },
        Control::Pad(button) => InputEvent::PadButton { pad: 0, button, value: down.into() },
        other => panic!("{other} cannot be pressed here"),
    }
}

/// Taps each of these keys or pad buttons in a frame of its own.
fn tap(game: &mut Game, controls: &str) {
    for control in controls.split(' ') {
        game.input.send(event(control, true));
        game.input.send(event(control, false));
        game.step(1);
    }
}

fn position(game: &Game, id: &str) -> Vec3 {
    game.world.get::<Transform>(game.find(id).unwrap()).unwrap().position
}

fn item(game: &Game, role: MenuRole) -> Entity {
    game.world.query::<&MenuItem>().find(|(_, item)| item.role == role).unwrap().0
}

fn middle_of(game: &Game, node: Entity) -> Vec2 {
    let rect = game.world.get::<UiRect>(node).expect("the node is shown");
    rect.to_window().transform_point2(rect.size() / 2.0)
}

fn point_and_click(game: &mut Game, pixel: Vec2) {
    for input in [UiInput::PointerMoved(Some(pixel)), UiInput::PointerDown, UiInput::PointerUp] {
        game.send_to_ui(input);
    }
}

fn click(game: &mut Game, role: MenuRole) {
    point_and_click(game, middle_of(game, item(game, role)));
    game.step(1);
}

#[track_caller]
fn assert_no_problems(game: &mut Game) {
    game.take_problems().into_result().unwrap();
}
