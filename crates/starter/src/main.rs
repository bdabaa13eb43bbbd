//! A gnome looks for gems on an island.

mod gems;
mod hero;

use dotglade::prelude::*;

fn main() -> ExitCode {
    app().run()
}

fn app() -> App {
    App::new()
        .title("Starter")
        .register::<gems::Gem>()
        .scene("main.json")
        .state(title_menu)
        .on_tick(hero::walk)
        .on_tick(gems::gather)
}

fn title_menu() -> TitleMenu {
    TitleMenu::new(|game| game.set_state(Playing))
}

struct Playing;

impl State for Playing {
    fn update(&mut self, game: &mut Game) {
        gems::show_score(game);
        if game.input.pressed("pause") {
            let start_over = |game: &mut Game| game.change_scene("main.json", title_menu());
            game.push_state(PauseMenu::new().with_title(start_over));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_hero_walks_to_a_gem_and_picks_it_up() -> Result<(), Problems> {
        let gems_left = |game: &Game| game.world.query::<&gems::Gem>().count();
        let mut game = app().start()?;
        let at_first = gems_left(&game);

        game.step(1);
        game.input.tap("menu_accept");
        game.step(2);
        assert!(game.is_in::<Playing>());

        game.input.set_axis2("move", Vec2::X);
        game.step(120);
        assert_eq!(gems_left(&game), at_first - 1);
        game.take_problems().into_result()
    }
}
