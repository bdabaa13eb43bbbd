//! From the title to the credits, with checkpoints on the way.

use dotglade::collision::Collider;
use dotglade::storage::Storage;

use crate::bot::Bot;
use crate::*;

#[test]
fn a_bot_plays_from_the_title_to_the_credits() {
    let mut game = last_lantern::app().start().unwrap();
    let (mut bot, mut levels) = (Bot::default(), Vec::<(String, usize)>::new());
    bot.play(&mut game, 12, |game| {
        if levels.last().is_none_or(|(name, _)| name != level(game)) {
            levels.push((level(game).to_owned(), 0));
        }
        levels.last_mut().unwrap().1 = lit(game);
        game.find("onward").is_some()
    });
    println!("{} s, {} deaths", bot.ticks / 60, bot.deaths);
    let levels: Vec<_> = levels.iter().map(|(name, lit)| (name.as_str(), *lit)).collect();
    let story =
        [("The Glade", 1), ("The Crypt", 3), ("The Ossuary", 4), ("The Snuffer's Vault", 3)];
    assert_eq!(levels[1..], story);
    assert!(game.world.get::<Keeper>(keeper(&game)).unwrap().embers > 10);

    let says = |game: &Game, words| game.world.query::<&Text>().any(|(_, it)| it.text == words);
    bot.play(&mut game, 1, |game| says(game, "Thank you for playing."));
    bot.play(&mut game, 1, |game| game.is_in::<TitleMenu>());
    assert_no_problems(&mut game);
}

#[test]
fn a_game_that_was_quit_continues_at_its_last_brazier() {
    let storage = Storage::memory();
    let app = || last_lantern::app().storage(storage.clone());
    let progress = |game: &Game| (level(game).to_owned(), lit(game), enemies(game));
    let embers = |game: &Game| game.world.get::<Keeper>(keeper(game)).unwrap().embers;
    let mut game = app().start().unwrap();
    Bot::default().play(&mut game, 4, |game| {
        let animator = game.first_with::<Keeper>().and_then(|it| game.world.get::<Animator>(it));
        level(game) == "The Crypt" && animator.is_some_and(|it| it.is_playing("kindle"))
    });
    wait(&mut game, 1, |game| lit(game) == 1);
    let (saved, saved_embers, place) = (progress(&game), embers(&game), here(&game));
    assert!(saved_embers > 0, "no ember was found, so none can be lost");
    game.input.tap("pause");
    game.step(5);
    for action in ["menu_down", "menu_down", "menu_down", "menu_accept"] {
        game.input.tap(action);
        game.step(5);
    }
    assert!(game.is_quitting());

    let mut game = app().start().unwrap();
    game.step(2);
    game.input.tap("menu_accept");
    wait(&mut game, 3, Game::is_in::<Playing>);
    game.step(90);
    assert_eq!((progress(&game), embers(&game)), (saved, saved_embers));
    assert!(here(&game).distance(place) < 0.5);
    let is_shut = |id| game.world.get::<Collider>(game.find(id).unwrap()).unwrap().enabled;
    assert_eq!(["gate-1/bars", "gate-2/bars"].map(is_shut), [false, true]);
    assert!(game.position(game.find("gate-1/bars").unwrap()).unwrap().y < -3.0);
    assert!(game.world.get::<Hidden>(game.find("brazier-1/fire").unwrap()).is_none());
    let pixel = game.viewport().world_to_window(here(&game)).unwrap();
    assert!(pixel.distance(Vec2::new(640.0, 360.0)) < 60.0, "the camera is not on the keeper");

    Bot::default().play(&mut game, 2, |game| lit(game) == 2);
    assert_no_problems(&mut game);
}

#[test]
fn a_keeper_who_dies_rises_again_at_the_checkpoint() {
    let mut game = start_in("crypt");
    let (start, at_first) = (here(&game), enemies(&game));
    place_keeper(&mut game, Vec3::new(8.0, 0.0, 11.0));
    Bot::default().play(&mut game, 1, |game| enemies(game) < at_first);
    wait(&mut game, 60, |game| health(game, keeper(game)) == 0.0);

    // A dash that comes too late is the same key as the screen's Accept.
    for _ in 0..10 {
        game.input.tap("dash");
        game.input.tap("menu_accept");
        game.step(6);
    }
    wait(&mut game, 2, |game| game.find("again").is_some());
    game.step(30);
    game.input.tap("menu_accept");
    wait(&mut game, 2, Game::is_in::<Playing>);
    assert_eq!((health(&game, keeper(&game)), enemies(&game)), (1.0, at_first));
    assert!(here(&game).distance(start) < 0.1);
    Bot::default().play(&mut game, 2, |game| lit(game) == 1);
    assert_no_problems(&mut game);
}

#[test]
fn the_opening_travels_to_the_keeper_and_can_be_skipped() {
    let mut game = last_lantern::app().start().unwrap();
    game.step(2);
    game.input.tap("menu_accept");
    wait(&mut game, 3, |game| level(game) == "The Glade");
    game.step(60);
    let off_centre = |game: &Game| {
        game.viewport().world_to_window(here(game)).unwrap().distance(Vec2::new(640.0, 360.0))
    };
    assert!(!game.is_in::<Playing>() && off_centre(&game) > 500.0);
    game.input.tap("skip");
    game.step(30);
    assert!(game.is_in::<Playing>() && off_centre(&game) < 60.0);
    assert_no_problems(&mut game);
}
