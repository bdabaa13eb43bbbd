//! The pointer and the keys.

use dotglade::collision::Agent;
use dotglade::input::{InputEvent, MouseButton, PadButton};
use dotglade::ui::UiInput;

use crate::bot::steer;
use crate::*;

pub fn point_at(game: &mut Game, point: Vec3) {
    let pixel = game.viewport().world_to_window(point);
    game.send_to_ui(UiInput::PointerMoved(pixel));
}

fn click(game: &mut Game) {
    for down in [true, false] {
        game.input.send(InputEvent::MouseButton { button: MouseButton::Left, down });
        game.step(3);
    }
}

#[test]
fn a_click_walks_the_keeper_there_and_keys_take_over() {
    let mut game = start_in("glade");
    let goal = Vec3::new(9.0, 0.0, 15.0);
    point_at(&mut game, goal);
    click(&mut game);
    game.step(120);
    assert!(here(&game).distance(goal) < 0.3, "{}", here(&game));

    point_at(&mut game, Vec3::new(15.0, 0.0, 17.0));
    click(&mut game);
    steer(&mut game, Vec3::NEG_X);
    game.step(20);
    steer(&mut game, Vec3::ZERO);
    game.step(60);
    assert!(here(&game).x < goal.x - 0.5, "{}", here(&game));
    assert_no_problems(&mut game);
}

#[test]
fn a_click_finds_the_floor_of_a_higher_terrace() {
    let mut game = start_in("glade");
    game.all_with::<Enemy>().into_iter().for_each(|enemy| _ = game.world.despawn(enemy));
    place_keeper(&mut game, Vec3::new(-2.5, 0.0, 8.0));
    game.step(60);
    let goal = Vec3::new(-2.5, 1.0, 0.0);
    point_at(&mut game, goal);
    click(&mut game);
    game.step(180);
    assert!(here(&game).distance(goal) < 0.3, "{}", here(&game));
}

#[test]
fn a_hovered_enemy_is_outlined_and_one_click_fights_it_to_the_end() {
    let mut game = start_in("glade");
    place_keeper(&mut game, Vec3::new(7.0, 0.0, 14.0));
    game.step(60);
    let husk = game.first_with::<Enemy>().unwrap();
    let middle = game.position(husk).unwrap() + Vec3::Y * 0.7;
    point_at(&mut game, middle);
    game.step(1);
    assert!(game.world.get::<Outline>(husk).is_some());
    click(&mut game);
    game.send_to_ui(UiInput::PointerMoved(None));
    game.step(1);
    assert!(game.world.get::<Outline>(husk).is_none());
    wait(&mut game, 6, |game| health(game, husk) == 0.0);
    assert_no_problems(&mut game);
}

#[test]
fn a_pad_dashes_once_a_cooldown_and_the_hud_shows_it() {
    let mut game = start_in("vault");
    let start = here(&game);
    game.input.send(InputEvent::PadConnected(0));
    for value in [1.0, 0.0, 1.0, 0.0] {
        game.input.send(InputEvent::PadButton { pad: 0, button: PadButton::South, value });
        game.step(11);
    }
    assert!((start.z - here(&game).z - 3.8).abs() < 0.2, "{}", here(&game));
    assert!((game.find_mut::<Sprite>("dash-cooldown").unwrap().amount - 1.0 / 3.0).abs() < 0.05);
    assert_eq!(game.find_mut::<Text>("dash-key").unwrap().text, "A");
}

/// Runs and dashes at the walls from all over each level.
#[test]
fn the_keeper_cannot_leave_a_level_or_get_stuck() {
    let mut dice = fastrand::Rng::with_seed(7);
    for name in ["glade", "crypt", "ossuary", "vault"] {
        let mut game = start_in(name);
        let mut spots: Vec<_> =
            game.all_with::<Enemy>().iter().flat_map(|&it| game.position(it)).collect();
        game.all_with::<Enemy>().into_iter().for_each(|enemy| _ = game.world.despawn(enemy));
        game.all_with::<Brazier>().into_iter().for_each(|it| _ = game.world.remove::<Brazier>(it));
        spots.push(here(&game));
        for _ in 0..8 {
            let start = if dice.u8(..4) == 0 {
                spots[spots.len() - 1]
            } else {
                spots[dice.usize(..spots.len())]
            };
            place_keeper(&mut game, start);
            for _ in 0..4 {
                steer(&mut game, Quat::from_rotation_y(dice.f32() * 6.3) * Vec3::X);
                game.input.tap("dash");
                (0..16).for_each(|_| game.advance(0.1));
            }
            let (end, agent) = (here(&game), game.world.get::<Agent>(keeper(&game)).unwrap());
            let way = game.paths.find(&mut game.collision, agent, end, start);
            let is_back = way.is_some_and(|way| way.points.last().unwrap().distance(start) < 1.0);
            assert!(is_back, "{name}: there is no way back from {end} to {start}");
        }
        assert_no_problems(&mut game);
    }
}
