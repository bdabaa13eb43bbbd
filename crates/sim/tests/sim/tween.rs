//! Tweens.

use std::f32::consts::PI;

use dotglade_assets::{Color, MemorySource};
use dotglade_ecs::{Component, Entity, Field};
use dotglade_sim::{Ease, Material, Param, Time, Transform, Tween, TweenStep, Tweener};
use glam::{Quat, Vec2, Vec3};

use crate::playing::{Game, assert_near};

/// A game's own component.
#[derive(Component, Clone, Debug, Default, PartialEq)]
struct Meter {
    #[field(min = 0.0, max = 1.0)]
    fill: f32,
    score: u8,
    total: f64,
    glow: Option<f32>,
    label: String,
    needles: Vec<Needle>,
}

#[derive(Field, Clone, Debug, Default, PartialEq)]
struct Needle {
    tip: Vec2,
}

fn game() -> Game {
    let mut game = Game::over(&MemorySource::new());
    game.scenes.registry_mut().register::<Meter>();
    game
}

fn playing(tween: Tween) -> (Game, Entity) {
    let mut game = game();
    let meter = Meter { needles: vec![Needle::default(); 2], ..Meter::default() };
    let entity = game.world.spawn((Transform::IDENTITY, meter));
    tween.start(&mut game.world, entity, "it");
    (game, entity)
}

fn to_x(x: f32, seconds: f32) -> TweenStep {
    TweenStep::new("Transform.position.x", x, seconds)
}

/// The position after each of these numbers of ticks.
#[track_caller]
fn assert_path(tween: Tween, path: &[(usize, [f32; 3])]) {
    for (ticks, position) in path {
        let (mut game, entity) = playing(tween.clone());
        game.ticks(*ticks);
        assert_near(game.get::<Transform>(entity).position, *position);
        // The same in one go, by the wall clock.
        let (mut game, entity) = playing(tween.clone().with_real_time(true));
        game.frame(0.0);
        game.is_paused = true;
        game.frame(*ticks as f64 / 60.0);
        assert_near(game.get::<Transform>(entity).position, *position);
    }
}

#[test]
fn curves_follow_their_formulas() {
    let quarter = [
        (Ease::Linear, 0.25),
        (Ease::QuadIn, 0.0625),
        (Ease::CubicOut, 1.0 - 0.75_f32.powi(3)),
        (Ease::QuintInOut, 16.0 * 0.25_f32.powi(5)),
        (Ease::SineInOut, (1.0 - (PI / 4.0).cos()) / 2.0),
        (Ease::CircOut, (1.0 - 0.75_f32.powi(2)).sqrt()),
        (Ease::ExpoIn, 2.0_f32.powf(-7.5)),
    ];
    for (ease, progress) in quarter {
        let tween = Tween::new(to_x(8.0, 1.0).with_ease(ease));
        assert_path(tween, &[(15, [8.0 * progress, 0.0, 0.0])]);
    }
}

#[test]
fn with_every_curve_the_end_value_is_exact_and_on_time() {
    let dotglade_ecs::Kind::Choice(choices) = Ease::KIND else { panic!() };
    assert_eq!(choices.len(), 31);
    for choice in choices {
        let ease = Ease::from_value(&dotglade_ecs::Value::Word(choice.word)).unwrap();
        assert!(ease.at(1e-4).abs() < 0.02 && (ease.at(0.9999) - 1.0).abs() < 0.02, "{ease:?}");
        let (end, turn) = (Vec3::new(0.1, 1e-9, -7.3), Quat::from_rotation_x(2.1));
        let step = TweenStep::new("Transform.position", end, 0.3).with_from(1e6).with_ease(ease);
        let tween = Tween::new(step).alongside(TweenStep::new("Transform.rotation", turn, 0.3));
        let (mut game, entity) = playing(tween);
        game.ticks(17);
        assert!(game.get::<Tweener>(entity).is_playing("it"));
        game.ticks(1);
        assert_eq!(
            *game.get::<Transform>(entity),
            Transform::IDENTITY.with_position(end).with_rotation(turn)
        );
        assert!(!game.get::<Tweener>(entity).is_playing("it"));
    }
}

#[test]
fn steps_run_in_order_with_delays_pauses_and_company() {
    let tween = Tween::new(to_x(2.0, 1.0).with_delay(0.5))
        .alongside(TweenStep::new("Transform.position.y", 4.0, 2.0))
        .then(TweenStep::pause(1.0))
        .then(TweenStep::new("Transform.position.z", 5.0, 0.0))
        .then(to_x(0.0, 1.0));
    let path = [
        (30, [0.0, 1.0, 0.0]),
        (60, [1.0, 2.0, 0.0]),
        (179, [2.0, 4.0, 0.0]),
        (180, [2.0, 4.0, 5.0]),
        (195, [1.5, 4.0, 5.0]),
        (300, [0.0, 4.0, 5.0]),
    ];
    assert_path(tween, &path);
}

#[test]
fn loops_start_over_and_yoyos_come_back() {
    let tween = Tween::new(to_x(1.0, 0.5)).then(TweenStep::new("Transform.position.y", 1.0, 0.5));
    let twice = [(75, [0.5, 0.0, 0.0]), (105, [1.0, 0.5, 0.0]), (500, [1.0, 1.0, 0.0])];
    assert_path(tween.clone().with_times(2), &twice);
    let back =
        [(60, [1.0, 1.0, 0.0]), (75, [1.0, 0.5, 0.0]), (105, [0.5, 0.0, 0.0]), (500, [0.0; 3])];
    assert_path(tween.clone().with_yoyo(true), &back);
    assert_path(tween.clone().for_ever(), &[(6045, [1.0, 0.5, 0.0])]);

    let (mut game, entity) = playing(tween.for_ever().with_yoyo(true).with_real_time(true));
    game.is_paused = true;
    game.frame(1e9 + 1.75);
    assert_near(game.get::<Transform>(entity).position, [0.5, 0.0, 0.0]);
    assert_path(Tween::new(to_x(3.0, 0.0)).for_ever(), &[(1, [3.0, 0.0, 0.0])]);
}

#[test]
fn a_system_sees_a_finish_in_exactly_one_tick_at_any_frame_rate() {
    for fps in [30, 60, 144] {
        for real_time in [false, true] {
            let (mut game, entity) = playing(Tween::new(to_x(1.0, 0.5)).with_real_time(real_time));
            let mut seen = Vec::new();
            for _ in 0..fps {
                game.frame_with(1.0 / f64::from(fps), |world| {
                    if world.get::<Tweener>(entity).unwrap().finished("it") {
                        seen.push(world.resource::<Time>().unwrap().tick());
                    }
                });
            }
            assert_eq!(seen, [31], "at {fps} fps");
        }
    }
}

#[test]
fn a_pause_stops_game_time_only_and_stop_leaves_the_field() {
    let (mut game, entity) = playing(Tween::new(to_x(1.0, 1.0)));
    let real = Tween::new(TweenStep::new("Transform.position.y", 1.0, 1.0)).with_real_time(true);
    real.start(&mut game.world, entity, "real");
    game.ticks(15);
    game.is_paused = true;
    game.ticks(15);
    assert_near(game.get::<Transform>(entity).position, [0.25, 0.5, 0.0]);
    game.get_mut::<Tweener>(entity).stop("real");
    game.is_paused = false;
    game.ticks(15);
    assert_near(game.get::<Transform>(entity).position, [0.5, 0.5, 0.0]);
}

#[test]
fn a_games_own_fields_are_eased_within_their_ranges() {
    let overshoot = |step: TweenStep| step.with_ease(Ease::BackOut);
    let tween = Tween::new(overshoot(TweenStep::new("Meter.fill", 1.0, 1.0)))
        .alongside(overshoot(TweenStep::new("Meter.score", 255, 1.0)))
        .alongside(TweenStep::new("meter.TOTAL", 1e12, 1.0))
        .alongside(TweenStep::new("Meter.glow", 4.0, 1.0).with_from(0.0))
        .alongside(TweenStep::new("Meter.needles.1.tip", Vec2::new(4.0, 8.0), 1.0));
    let (mut game, entity) = playing(tween);
    game.ticks(45);
    let needles = vec![Needle::default(), Needle { tip: Vec2::new(3.0, 6.0) }];
    let (fill, score, total, glow, label) = (1.0, 255, 7.5e11, Some(3.0), String::new());
    assert_eq!(*game.get::<Meter>(entity), Meter { fill, score, total, glow, label, needles });
    game.assert_complaints(&[]);
}

#[test]
fn a_scene_file_tweens_each_kind_and_is_saved_midway() {
    let mut game = game();
    game.load(
        r##"{"id": "a", "Material": {"color": "#000000", "params": {"amount": 0, "tint": "#ff0000"}},
        "Tweener": {"tweens": {"all": {"steps": [
            {"field": "Material.params.amount", "to": 4},
            {"field": "Material.params.tint", "to": [0, 0, 1], "together": true},
            {"field": "Material.color", "to": "#ff00ff", "together": true},
            {"field": "Material.emissive.g", "to": 0.5, "together": true},
            {"field": "Material.bands", "from": 0, "to": 10, "together": true},
            {"field": "Transform.scale", "to": 3, "together": true},
            {"field": "Transform.rotation", "to": [0, 120, 0], "together": true}
        ]}}}}"##,
    );
    game.ticks(15);
    game.get_mut::<Material>(game.find("a")).set_param("added", 9.0);
    let mut resumed = Game::over(&game.files);
    resumed.load_text(game.write());
    for game in [&mut game, &mut resumed] {
        game.ticks(30);
        let entity = game.find("a");
        let (material, transform) = (game.get::<Material>(entity), game.get::<Transform>(entity));
        assert_eq!(material.params["amount"], Param::Number(3.0));
        assert_eq!(material.params["added"], Param::Number(9.0));
        assert_eq!(material.params["tint"], Param::Color(Color::rgb(0.25, 0.0, 0.75)));
        assert_eq!(material.color, Color::rgb(0.75, 0.0, 0.75));
        assert_eq!((material.emissive, material.bands), (Color::rgb(0.0, 0.375, 0.0), 8));
        assert_near(transform.scale, [2.5; 3]);
        assert_near(transform.rotation * Vec3::Z, Vec3::X);
        game.ticks(15);
        assert!(game.write().contains(r#""Tweener": {}"#));
        game.assert_complaints(&[]);
    }
}

#[test]
fn one_frame_finds_every_fault_and_the_other_steps_still_run() {
    let mut game = game();
    game.load(
        r##"{"id": "a", "Meter": {}, "Material": {"params": {"amount": 0}}, "Tweener": {"tweens": {"t": {"steps": [
            {"field": "Transfrom.position", "to": 1},
            {"field": "Transform.positon", "to": 1},
            {"field": "Transform", "to": 1},
            {"field": "Transform.position.w", "to": 1},
            {"field": "Transform.rotation.y", "to": 1},
            {"field": "Material.params.amont", "to": 1},
            {"field": "Meter.needles.0.tip", "to": 1},
            {"field": "Meter.label", "to": 1},
            {"field": "Sun.intensity", "to": 1},
            {"field": "Meter.fill", "to": 2},
            {"field": "Meter.score", "to": 256},
            {"field": "Meter.fill", "from": "#ffffff", "to": 1},
            {"field": "Meter.fill"},
            {"to": 1},
            {"field": "Meter.glow", "to": 1},
            {"field": "Meter.total", "to": 5}
        ]}}}}"##,
    );
    game.frame(0.0);
    game.assert_complaints(&[
        "Tweener: tweens.t.steps[0].field: there is no component \"Transfrom\". Did you mean \"Transform\"?",
        "there is no field \"positon\". Did you mean \"position\"? There are: position, rotation, scale",
        "steps[2].field: name a field too",
        "in position, there is no part \"w\"",
        "in rotation, there is no \"y\"",
        "in params, there is no entry \"amont\". Did you mean \"amount\"?",
        "in needles, there is no item \"0\"",
        "label is not a number",
        "the entity has no Sun",
        "steps[9].to: must be from 0 to 1, but is 2",
        "steps[10].to: must be from 0 to 255, but is 256",
        "steps[11].from: expected a number",
        "steps[12].to: it is missing",
        "steps[13].field: it is missing",
    ]);
    game.frame(16.0);
    game.assert_complaints(&["steps[14].field: it is not set, so give a `from`"]);
    assert_eq!(game.get::<Meter>(game.find("a")).total, 5.0);
}

#[test]
fn a_component_that_goes_midway_is_a_complaint() {
    let (mut game, entity) = playing(Tween::new(TweenStep::new("Meter.fill", 1.0, 1.0)));
    game.ticks(5);
    game.world.remove::<Meter>(entity);
    game.ticks(5);
    game.assert_complaints(&["the entity has lost its Meter"]);
}

#[test]
fn waiting_stamps_nothing_and_running_allocates_nothing() {
    let (mut game, _) = playing(Tween::new(to_x(1.0, 1.0).with_delay(0.5)));
    assert_eq!(game.stamps::<Transform>(|game| _ = game.ticks(30)), 0);
    game.ticks(5);
    assert_eq!(allocation_counter::measure(|| _ = game.ticks(30)).count_total, 0);
    game.ticks(30);
    assert_eq!(game.stamps::<Tweener>(|game| _ = game.ticks(5)), 0);
}
