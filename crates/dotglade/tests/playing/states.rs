//! The stack of states, stopped time, fades and scene changes.

use std::cell::RefCell;
use std::rc::Rc;

use dotglade::Loading;
use dotglade::components::Id;
use dotglade::prelude::*;
use dotglade::ui::MenuItem;

use crate::{Playing, app, assert_no_problems, event, position, tap};

type Log = Rc<RefCell<Vec<String>>>;

struct Logged(&'static str, Log);

impl Logged {
    fn note(&self, what: &str) {
        self.1.borrow_mut().push(format!("{what} {}", self.0));
    }
}

impl State for Logged {
    fn enter(&mut self, _: &mut Game) {
        self.note("enter");
    }
    fn update(&mut self, _: &mut Game) {
        self.note("update");
    }
    fn exit(&mut self, _: &mut Game) {
        self.note("exit");
    }
    fn cover(&mut self, _: &mut Game) {
        self.note("cover");
    }
    fn uncover(&mut self, _: &mut Game) {
        self.note("uncover");
    }
}

#[test]
fn changes_are_queued_and_only_the_top_state_is_updated() {
    let log = Log::default();
    let state = |name| Logged(name, log.clone());
    let first = log.clone();
    let mut game = app(&[]).state(move || Logged("a", first.clone())).start().unwrap();
    game.push_state(state("b"));
    assert_eq!(log.take(), ["enter a"]);
    game.step(1);
    assert_eq!(log.take(), ["cover a", "enter b", "update b"]);
    game.pop_state();
    game.push_state(state("c"));
    game.set_state(state("d"));
    game.step(1);
    let expected = "exit b,uncover a,cover a,enter c,exit c,exit a,enter d,update d";
    assert_eq!(log.take().join(","), expected);
    (0..3).for_each(|_| game.pop_state());
    game.step(1);
    assert_eq!(log.take(), ["exit d"]);
    assert!(!game.is_in::<Logged>());
}

#[test]
fn the_press_that_changes_state_is_not_seen_again() {
    // Escape both pauses and closes the pause menu, so seeing it twice would undo it.
    for ticks_in_frame in [0.4, 1.0, 5.0] {
        let seen_by_frames = Rc::new(RefCell::new(0));
        let seen = seen_by_frames.clone();
        let watch = move |game: &mut Game| {
            *seen.borrow_mut() +=
                u32::from(game.is_in::<PauseMenu>() && game.input.pressed("menu_back"));
        };
        let mut game = app(&[]).state(|| Playing).on_frame(watch).start().unwrap();
        for is_paused in [true, false, true] {
            for down in [true, false] {
                game.input.send(event("Escape", down));
                (0..6).for_each(|_| game.advance(ticks_in_frame / 60.0));
                assert_eq!(game.is_in::<PauseMenu>(), is_paused);
            }
        }
        assert_eq!(seen_by_frames.take(), 0);
    }
}

#[test]
fn pause_stops_game_time_and_it_goes_on_with_no_jump() {
    let mut game = app(&[]).state(|| Playing).start().unwrap();
    let ball = game
        .world
        .spawn((Transform::default(), Velocity { linear: Vec3::X, ..Velocity::default() }));
    let drawn = |game: &Game| game.interpolated(ball).unwrap().translation.x;
    let mut before = 0.0;
    for frame in 0..300 {
        match frame {
            50 => game.push_state(PauseMenu::new()),
            200 => game.pop_state(),
            _ => {}
        }
        game.advance(1.0 / 144.0);
        let step = drawn(&game) - before;
        assert!((0.0..1.0 / 59.0).contains(&step), "frame {frame} moved {step}");
        assert!((game.time().delta() - step).abs() < 1e-5);
        assert!((game.time().real_delta() - 1.0 / 144.0).abs() < 1e-6);
        assert!(step == 0.0 || !(54..200).contains(&frame));
        before = drawn(&game);
    }
    assert!((before - 150.0 / 144.0).abs() < 1.0 / 60.0, "{before}");
}

#[test]
fn a_key_that_is_held_through_a_pause_moves_nothing_until_it_is_over() {
    let mut game = app(&[]).state(|| Playing).start().unwrap();
    game.input.send(event("W", true));
    game.step(5);
    tap(&mut game, "Escape");
    let paused_at = position(&game, "hero");
    game.step(10);
    assert_eq!(position(&game, "hero"), paused_at);
    tap(&mut game, "Escape");
    game.step(2);
    assert!(position(&game, "hero").length() > paused_at.length());
}

#[test]
fn what_belongs_to_a_state_goes_with_it_and_outlasts_a_scene_change() {
    struct Owning;
    impl State for Owning {
        fn enter(&mut self, game: &mut Game) {
            let entity = game.world.spawn(Id("own".into()));
            game.give_to_state(entity);
            game.add_state_scene("hud.json").unwrap();
        }
    }
    let mut game = app(&[("hud.json", r#"{"entities": [{"id": "hud"}]}"#)]).start().unwrap();
    let count = game.world.len();
    game.push_state(Owning);
    game.push_state(Owning);
    game.step(1);
    game.load_scene("level.json").unwrap();
    for left in [2, 1, 0] {
        assert_eq!(game.world.len(), count + 2 * left);
        assert_eq!(game.find("hud").is_some(), left > 0);
        game.pop_state();
        game.step(1);
    }
}

#[test]
fn states_that_keep_handing_on_do_not_hang_a_frame() {
    struct Restless;
    impl State for Restless {
        fn enter(&mut self, game: &mut Game) {
            game.set_state(Restless);
        }
    }
    let mut game = app(&[]).state(|| Restless).start().unwrap();
    game.step(2);
    assert_eq!(game.time().tick(), 2);
}

#[test]
fn a_fade_reaches_its_level_on_time_and_goes_on_from_where_it_is() {
    let mut game = app(&[]).state(PauseMenu::new).start().unwrap();
    let veil = |game: &Game| {
        let veils = game.world.query::<(&Sprite, &UiNode)>();
        veils
            .filter(|(_, (_, node))| node.order == 1_000_000)
            .map(|(_, (s, _))| s.color.to_array()[3])
            .next()
    };
    game.fade_to(0.8, 0.5);
    game.step(15);
    assert!((game.fade_level() - 0.4).abs() < 1e-5 && game.is_fading());
    game.step(15);
    assert_eq!((game.fade_level(), game.is_fading(), veil(&game)), (0.8, false, Some(0.8)));
    game.fade_to(f32::NAN, 1.0);
    game.step(30);
    assert!((game.fade_level() - 0.4).abs() < 1e-5);
    game.fade_to(0.0, 0.0);
    game.step(1);
    assert_eq!(veil(&game), None);
}

#[test]
fn a_scene_changes_while_the_screen_is_dark() {
    let cave = r#"{"entities": [{"id": "bat", "Material": {"shader": "bat.wgsl"}}]}"#;
    let mut game = app(&[("cave.json", cave), ("bat.wgsl", "")]).state(|| Playing).start().unwrap();
    game.take_problems();
    game.change_scene("cave.json", Playing);
    let mut bar = Vec::new();
    while game.find("bat").is_none() {
        assert!(game.find("hero").is_some() && game.time().tick() == 0);
        game.step(1);
        bar.extend(game.world.query::<(&MenuItem, &Sprite)>().map(|(_, (_, bar))| bar.amount));
    }
    assert_eq!((bar, game.fade_level()), (vec![0.0, 1.0], 1.0));
    assert!(game.is_in::<Playing>() && game.find("hero").is_none());
    game.step(18);
    assert_eq!((game.fade_level(), game.world.len()), (0.0, 1));
}

#[test]
fn a_broken_scene_leaves_the_game_where_it_was() {
    let broken = "{\"entities\": [\n{\"Shap\": {}}]}";
    let mut game = app(&[("cave.json", broken)]).state(|| Playing).start().unwrap();
    game.push_state(Loading::new("cave.json", PauseMenu::new()).with_fade(0.1));
    game.step(20);
    assert!(game.is_in::<Playing>() && game.find("hero").is_some() && game.fade_level() == 0.0);
    assert!(game.take_problems().to_string().starts_with("cave.json:2: "));
    assert_no_problems(&mut game);
}

#[test]
fn a_hit_stop_freezes_the_game_and_loses_no_press() {
    let jumps = Rc::new(RefCell::new(Vec::new()));
    let seen = jumps.clone();
    let watch = move |game: &mut Game| {
        seen.borrow_mut().extend(game.input.pressed("pause").then(|| game.time().tick()));
    };
    let mut game = app(&[]).on_tick(watch).start().unwrap();
    game.input.set_axis2("move", Vec2::X);
    game.step(10);
    let before = position(&game, "hero");
    [0.1, 0.05, f32::NAN, -1.0].into_iter().for_each(|seconds| game.hit_stop(seconds));
    tap(&mut game, "Escape");
    game.step(5);
    assert_eq!((position(&game, "hero"), game.time().tick()), (before, 10));
    game.step(2);
    assert_ne!(position(&game, "hero"), before);
    assert_eq!(*jumps.borrow(), [11]);
}
