//! Photographs a whole game, for people to look at.

use std::collections::BTreeMap;

use dotglade::view::Backend;
use dotglade::{Screenshots, save_png};
use last_lantern::enemies::Phase;

use crate::bot::Bot;
use crate::*;

/// A name for what is going on, and for how many tenths of a second it should go on first.
fn moment(game: &Game) -> (String, u32) {
    let place = format!("{}-{}", level(game).rsplit(' ').next().unwrap().to_lowercase(), lit(game));
    let winding = game.world.query::<&Enemy>().filter(|(_, it)| it.phase == Phase::WindingUp);
    let animator = game.first_with::<Keeper>().and_then(|it| game.world.get::<Animator>(it));
    let is_talking =
        game.world.query::<&Text>().any(|(_, it)| it.reveal_speed > 0.0 && it.reveal.is_none());
    if game.is_fading() {
        ("fade".into(), 2)
    } else if game.is_in::<TitleMenu>() {
        ("title".into(), 0)
    } else if !game.is_in::<Playing>() {
        ("opening".into(), 40)
    } else if animator.is_some_and(|it| it.is_playing("blast")) {
        (format!("{place}-blast"), 3)
    } else if winding.count() > 0 {
        (format!("{place}-fight"), 14)
    } else if is_talking {
        (format!("{place}-talk"), 1)
    } else {
        (place, 12)
    }
}

#[test]
#[ignore = "it draws, and writes target/tmp/lantern"]
fn every_screen_and_room() {
    let folder = format!("{}/lantern", env!("CARGO_TARGET_TMPDIR"));
    std::fs::create_dir_all(&folder).unwrap();
    let mut camera = Screenshots::new(Backend::Best).unwrap();
    let mut shoot = |game: &mut Game, name: &str| {
        save_png(&camera.window(game).unwrap(), format!("{folder}/{name}.png")).unwrap();
    };
    let mut game = last_lantern::app().window_size(960, 540).start().unwrap();
    game.step(60);
    let mut seen = BTreeMap::new();
    Bot::default().play(&mut game, 20, |game| {
        let (name, wait) = moment(game);
        let times = seen.entry(name.clone()).and_modify(|times| *times += 1).or_insert(0);
        if *times == wait {
            shoot(game, &name);
        }
        game.find("onward").is_some()
    });
    for name in ["victory", "credits"] {
        game.step(90);
        shoot(&mut game, name);
        game.input.tap("menu_accept");
    }

    let mut game = start_in("crypt");
    game.set_window_size(960, 540);
    for (name, actions) in [
        ("pause", &["pause"][..]),
        ("settings", &["menu_down", "menu_accept"]),
        ("arrival", &["menu_back", "menu_back"]),
    ] {
        for action in actions {
            game.input.tap(action);
            game.step(40);
        }
        shoot(&mut game, name);
    }
    place_keeper(&mut game, Vec3::new(-14.0, 0.0, 6.0));
    game.step(240);
    let winding = game.world.query::<&Enemy>().find(|(_, it)| it.phase == Phase::WindingUp);
    let middle = game.position(winding.unwrap().0).unwrap() + Vec3::Y;
    controls::point_at(&mut game, middle);
    game.step(1);
    shoot(&mut game, "hover");
    wait(&mut game, 60, |game| game.find("again").is_some());
    game.step(70);
    shoot(&mut game, "death");
    assert_no_problems(&mut game);
}
