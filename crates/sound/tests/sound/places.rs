//! Panning, falloff, and sounds that follow entities.

use dotglade_sim::{Camera, Projection, Transform};
use dotglade_sound::Listener;
use glam::{Affine3A, Quat, Vec3};

use crate::signal::*;
use crate::studio::Studio;

const BANK: &str = r#""Fire": {"play": "flat.wav", "loop": true, "near": 2, "far": 22},
    "Bang": {"play": "flat.wav", "near": 2, "far": 22}, "Douse": {"stop": "Fire"},
    "Click": {"play": "400.wav", "loop": true}, "Theme": {"play": "600.wav", "music": true}"#;

#[track_caller]
fn assert_heard([left, right]: [f32; 2], falloff: f32, pan: f32) {
    assert_near(left, falloff * (1.0 - pan).sqrt(), 1e-3);
    assert_near(right, falloff * (1.0 + pan).sqrt(), 1e-3);
}

#[test]
fn pan_and_falloff_follow_the_entity_smoothly() {
    let mut studio = Studio::new(BANK);
    let fire = studio.spawn_at(0.0, 1.0, 0.0);
    studio.sound.post_event_at("Fire", fire);
    let mut frames = studio.run(0.01);
    for (x, y, falloff, pan) in [
        (2.0, 0.0, 1.0, 0.5),
        (-12.0, 0.0, 0.25, -12.0 / 14.0),
        (0.0, 17.0, 0.0625, 0.0),
        (22.0, 0.0, 0.0, 0.0),
        (0.0, 0.0, 1.0, 0.0),
    ] {
        studio.world.insert(fire, Transform::at(x, y, 0.0));
        frames.extend(studio.run(0.15));
        assert_heard(frames.last().unwrap().map(|it| it * 4.0), falloff, pan);
    }
    assert!(largest_step(&frames) < 0.001);
}

#[test]
fn only_a_perspective_camera_hears_how_far_back_it_stands() {
    let turn = Quat::from_rotation_y(2.0) * Quat::from_rotation_x(-0.5);
    let view = |back| Some(Affine3A::from_rotation_translation(turn, turn * Vec3::Z * back));
    let mut studio = Studio::new(BANK);
    let camera = studio.world.spawn(Camera::default());
    studio.sound.post_event_at_point("Fire", turn * Vec3::X * 12.0);
    for back in [0.0, 100.0] {
        studio.view = view(back);
        assert_heard(studio.gains(), 0.25, 12.0 / 14.0);
    }
    studio.world.insert(camera, Camera::default().with_projection(Projection::Perspective));
    studio.view = view(9.0);
    assert_heard(studio.gains(), 0.35 * 0.35, 12.0 / 17.0);

    let Vec3 { x, y, z } = turn * Vec3::X * 14.0;
    studio.world.spawn((Transform::at(x, y, z), Listener));
    assert_heard(studio.gains(), 1.0, -0.5);
}

#[test]
fn after_a_despawn_a_one_shot_stays_and_a_loop_ends() {
    for (event, falloff) in [("Bang", 0.25), ("Fire", 0.0)] {
        let mut studio = Studio::new(BANK);
        let entity = studio.spawn_at(12.0, 0.0, 0.0);
        studio.sound.post_event_at(event, entity);
        let mut frames = studio.run(0.01);
        studio.world.despawn(entity);
        studio.spawn_at(0.0, 0.0, 0.0);
        frames.extend(studio.run(0.15));
        assert!(largest_step(&frames) < 0.001);
        assert_heard(studio.gains(), falloff, 12.0 / 14.0);
    }
}

#[test]
fn a_stop_at_an_entity_leaves_the_others() {
    let mut studio = Studio::new(BANK);
    let fires = [-2.0, 2.0].map(|x| studio.spawn_at(x, 0.0, 0.0));
    fires.iter().for_each(|fire| studio.sound.post_event_at("Fire", *fire));
    studio.run(0.01);
    studio.sound.post_event_at("Douse", fires[0]);
    assert_heard(studio.gains(), 1.0, 0.5);
    studio.sound.post_event("Douse");
    assert_eq!(studio.gains(), [0.0; 2]);
}

#[test]
fn a_pause_holds_placed_sounds_where_they_are_and_lets_the_rest_play() {
    let mut studio = Studio::new(BANK);
    let entity = studio.spawn_at(0.0, 0.0, 0.0);
    studio.sound.post_event_at("Bang", entity);
    let mut frames = studio.run(1.0);
    studio.is_paused = true;
    frames.extend(studio.run(3.0));
    studio.is_paused = false;
    frames.extend(studio.run(0.5));
    assert!(largest_step(&frames) < 0.001);
    frames.extend(studio.run(1.0));
    let heard = frames.iter().filter(|frame| frame[0] > 0.0).count();
    assert_near(heard as f32, frames_in(2.0) as f32, 2.0);

    studio.sound.post_event_at("Fire", entity);
    studio.sound.post_event_at("Theme", entity);
    studio.is_paused = true;
    let frames = studio.play("Click", 0.1);
    for (hertz, level) in [(0.0, 0.0), (400.0, 0.25), (600.0, 0.25)] {
        assert_near(amplitude(&frames, 0, hertz), level, 1e-4);
    }
}

#[test]
fn absurd_places_give_finite_samples() {
    for number in [f32::NAN, f32::INFINITY, f32::MAX, 0.0] {
        let mut studio = Studio::new(BANK);
        let entity = studio.spawn_at(number, number, 0.0);
        studio.sound.post_event_at("Fire", entity);
        studio.sound.post_event_at_point("Bang", Vec3::splat(number));
        let mut frames = studio.run(0.05);
        studio.view = Some(Affine3A::from_scale(Vec3::splat(number)));
        frames.extend(studio.run(0.05));
        assert!(frames.as_flattened().iter().all(|sample| sample.is_finite()));
    }
}
