//! Rigs, shakes and paths.

use dotglade::Screenshots;
use dotglade::components::{CameraPath, PathStop, Shake};
use dotglade::prelude::*;
use dotglade::view::{Backend, Picture};

use crate::{app, assert_no_problems, event, position, tap};

fn rig(game: &mut Game) -> &mut CameraRig {
    game.world.get_mut(game.find("camera").unwrap()).unwrap()
}

fn zoom(game: &Game) -> f32 {
    game.world.get::<Camera>(game.find("camera").unwrap()).unwrap().texels_per_unit
}

/// How far a point is drawn from the window's centre, in pixels.
fn off_centre(game: &Game, point: Vec3) -> Vec2 {
    game.viewport().world_to_window(point).unwrap() - game.viewport().window_size().as_vec2() / 2.0
}

fn red_texels(picture: &Picture) -> Vec<usize> {
    (0..picture.pixels().len()).filter(|&at| picture.pixels()[at] == [255, 0, 0]).collect()
}

#[test]
fn a_smooth_rig_halves_the_gap_arrives_exactly_and_then_writes_nothing() {
    let mut game = app(&[]).start().unwrap();
    let (hero, camera, start) =
        (game.find("hero").unwrap(), game.find("camera").unwrap(), position(&game, "camera"));
    assert!(off_centre(&game, Vec3::ZERO).length() < 1.0);
    rig(&mut game).smoothing = 0.25;
    game.world.insert(hero, Transform::at(8.0, 0.0, 0.0));
    for expected in [4.0, 6.0, 7.0] {
        game.step(15);
        assert!((position(&game, "camera") - start).distance(Vec3::X * expected) < 1e-3);
    }
    game.step(300);
    assert!((position(&game, "camera") - start).distance(Vec3::X * 8.0) < 1e-5);
    let since = game.world.checkpoint();
    game.world.despawn(hero);
    game.step(5);
    assert!(game.world.changed_since::<Transform>(since).all(|moved| moved != camera));
}

#[test]
fn four_turns_and_a_zoom_there_and_back_give_the_first_view_exactly() {
    let mut game = app(&[]).start().unwrap();
    let (first, start) = (*game.viewport(), position(&game, "camera"));
    tap(&mut game, "E");
    game.step(5);
    let midway = position(&game, "camera");
    assert!((midway.length() - start.length()).abs() < 1e-3 && midway.distance(start) > 10.0);
    game.step(30);
    let turned = Quat::from_rotation_y(90f32.to_radians()) * start;
    assert!(position(&game, "camera").distance(turned) < 1e-3);
    tap(&mut game, "E E E Equal Equal Equal Equal");
    game.step(30);
    assert_eq!(zoom(&game), 32.0);
    tap(&mut game, "Minus Minus");
    game.step(30);
    assert_eq!(*game.viewport(), first);
}

#[test]
fn a_nudge_leans_up_the_picture_and_comes_back() {
    let mut game = app(&[]).start().unwrap();
    let first = *game.viewport();
    game.input.send(event("I", true));
    game.step(200);
    // Four units of 16 texels, each of two pixels.
    assert!(off_centre(&game, Vec3::ZERO).distance(Vec2::new(0.0, 128.0)) < 1.0);
    game.input.send(event("I", false));
    game.step(200);
    assert_eq!(*game.viewport(), first);
    rig(&mut game).controls = false;
    tap(&mut game, "E Minus I");
    assert_eq!(*game.viewport(), first);
}

#[test]
fn a_locked_hero_keeps_his_very_pixels_where_a_free_one_wobbles() {
    let mut screenshots = Screenshots::new(Backend::Best).unwrap();
    let mut places = |is_locked: bool| {
        let level = format!(
            r##"{{"entities": [
            {{"Camera": {{"resolution": 40, "edges": false}}, "CameraRig": {{"target": "hero", "offset": [0, 0.3, 0], "smoothing": 0, "locked": {is_locked}}}}},
            {{"id": "hero", "Shape": {{}}, "Snap": {{}}, "Material": {{"color": "#ff0000", "unlit": true}}, "Velocity": {{"linear": [1.37, 0.2, 0.51]}}}}
        ]}}"##
        );
        let mut game = app(&[("level.json", &level)]).window_size(200, 160).start().unwrap();
        let mut seen: Vec<_> = (0..20)
            .map(|_| {
                game.advance(1.0 / 77.0);
                red_texels(&screenshots.window(&mut game).unwrap())
            })
            .collect();
        assert!(seen[0].len() > 1000);
        seen.dedup();
        seen.len()
    };
    assert_eq!(places(true), 1);
    assert!(places(false) > 5);
}

#[test]
fn a_shake_moves_the_view_by_whole_texels_dies_away_and_leaves_the_transform() {
    let mut game = app(&[]).start().unwrap();
    let (first, start) = (*game.viewport(), position(&game, "camera"));
    game.world.insert(game.find("camera").unwrap(), Shake::new(6.0, 0.5));
    let jolts: Vec<_> = (0..32)
        .map(|_| {
            game.step(1);
            assert_eq!(position(&game, "camera"), start);
            off_centre(&game, Vec3::ZERO) / game.viewport().pixels_per_texel()
        })
        .collect();
    assert!(jolts.iter().all(|jolt| jolt.distance(jolt.round()) < 1e-2));
    let most = |jolts: &[Vec2]| jolts.iter().map(|jolt| jolt.length()).fold(0.0, f32::max);
    assert!((5.0..7.0).contains(&most(&jolts[..8])) && most(&jolts[22..]) < 2.5);
    assert!(jolts.iter().sum::<Vec2>().length() < 16.0, "it goes all ways");
    assert_eq!(*game.viewport(), first);
}

#[test]
fn a_path_meets_its_stops_on_time_with_no_jerk_and_hands_back_to_the_rig() {
    let mut game = app(&[]).start().unwrap();
    let (camera, home) = (game.find("camera").unwrap(), position(&game, "camera"));
    let stops = [
        PathStop::new(home + Vec3::X * 9.0, 0.0).with_hold(0.5).with_texels_per_unit(16.0),
        PathStop::new(home + Vec3::Z * 5.0, 1.0),
        PathStop::new(home - Vec3::X * 4.0, 2.0).with_texels_per_unit(24.0),
    ];
    game.world.insert(camera, CameraPath::new(stops));
    let places: Vec<_> = (0..209)
        .map(|_| {
            game.step(1);
            position(&game, "camera")
        })
        .collect();
    for (tick, stop) in [(1, 0), (29, 0), (90, 1), (209, 2)] {
        assert!(places[tick - 1].distance(stops[stop].position) < 0.01, "tick {tick}");
    }
    assert!(places.windows(3).all(|p| (p[0] - p[1] * 2.0 + p[2]).length() < 0.03));
    assert!(places[89].distance(places[90]) > 0.03, "it does not stop where it only passes");
    game.step(3);
    assert!(!game.world.get::<CameraPath>(camera).unwrap().playing && zoom(&game) == 24.0);
    assert!(position(&game, "camera").distance(stops[2].position) < 1.5);
    game.step(200);
    assert!(position(&game, "camera").distance(home) < 1e-4);
}

#[test]
fn odd_numbers_from_code_neither_panic_nor_stick() {
    let mut game = app(&[]).start().unwrap();
    let (first, camera) = (*game.viewport(), game.find("camera").unwrap());
    for odd in [f32::NAN, f32::INFINITY, -1.0, 0.0] {
        let plain = rig(&mut game).clone();
        let odd_rig = plain.clone().with_yaw(odd).with_ease(odd).with_smoothing(odd);
        let path = CameraPath::new([PathStop::new(Vec3::splat(odd), odd); 3]).with_looping(true);
        game.world.insert(camera, (odd_rig, Shake::new(odd, odd), path));
        game.step(3);
        game.world.insert(camera, CameraPath::new([]));
        rig(&mut game).nudge(Vec2::splat(odd));
        game.step(3);
        let rig = rig(&mut game);
        (rig.yaw, rig.ease, rig.smoothing) = (plain.yaw, plain.ease, plain.smoothing);
        game.world.remove::<Shake>(camera);
        game.step(300);
        assert_eq!(*game.viewport(), first, "{odd}");
    }
    assert_no_problems(&mut game);
}
