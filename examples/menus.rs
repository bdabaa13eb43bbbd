//! A title screen, play, pause and settings.

use dotglade::prelude::*;

struct Playing;

impl State for Playing {
    fn update(&mut self, game: &mut Game) {
        if game.input.pressed("pause") {
            game.push_state(PauseMenu::new().with_title(|game| game.set_state(title())));
        }
    }
}

fn title() -> TitleMenu {
    TitleMenu::new(|game| game.change_scene("courtyard.json", Playing))
}

fn main() -> ExitCode {
    let app = App::new().title("The Courtyard").name("Dotglade menus example");
    app.scene("courtyard.json").state(title).run()
}
