//! All that comes before and after play: the title, the opening, death, victory and the credits.

use dotglade::components::CameraPath;
use dotglade::prelude::*;

use crate::playing::{self, Playing};

pub const TITLE_SCENE: &str = "levels/title.json";

pub const DEATH: Screen = Screen {
    scene: "ui/death.json",
    buttons: &[("again", |game| playing::resume(game, playing::SLOT)), ("title", go_to_title)],
};
pub const VICTORY: Screen =
    Screen { scene: "ui/victory.json", buttons: &[("onward", roll_credits)] };
const CREDITS: Screen = Screen { scene: "ui/credits.json", buttons: &[("title", go_to_title)] };

pub fn title() -> TitleMenu {
    TitleMenu::new(|game| game.change_scene("levels/glade.json", Opening))
        .with_continue(playing::resume)
}

pub fn go_to_title(game: &mut Game) {
    game.sound.stop_all(0.3);
    game.change_scene(TITLE_SCENE, title());
}

fn roll_credits(game: &mut Game) {
    game.sound.post_event("EndMusic");
    game.set_state(CREDITS);
}

/// A scene of UI over the world.
pub struct Screen {
    scene: &'static str,
    buttons: &'static [Answer],
}

/// A button's id, and what it does.
type Answer = (&'static str, fn(&mut Game));

impl State for Screen {
    fn enter(&mut self, game: &mut Game) {
        if let Err(problems) = game.add_state_scene(self.scene) {
            game.report(problems);
        }
    }

    fn update(&mut self, game: &mut Game) {
        if let Some((_, act)) = self.buttons.iter().find(|(id, _)| game.clicked(id)) {
            act(game);
            game.sound.post_event("Click");
        }
    }

    fn contexts(&self) -> &[&str] {
        &["menu"]
    }
}

/// The camera travels from the crypt's door to the keeper.
struct Opening;

impl State for Opening {
    fn enter(&mut self, game: &mut Game) {
        game.sound.post_event("GladeAir");
        game.sound.post_event("GladeMusic");
        game.spawn_prefab("ui/opening.json", Transform::IDENTITY);
        let path = game.find_mut::<CameraPath>("opening").map(|path| path.clone());
        game.find("camera").zip(path).map(|(camera, path)| game.world.insert(camera, path));
    }

    fn update(&mut self, game: &mut Game) {
        let is_playing = game.find_mut::<CameraPath>("camera").is_some_and(|path| path.playing);
        if !is_playing || game.input.pressed("skip") {
            game.set_state(Playing::arriving(0));
        }
    }

    fn exit(&mut self, game: &mut Game) {
        game.find("camera").and_then(|camera| game.world.remove::<CameraPath>(camera));
        game.find_mut::<CameraRig>("camera").into_iter().for_each(CameraRig::cut);
    }

    fn contexts(&self) -> &[&str] {
        &["cutscene"]
    }
}
