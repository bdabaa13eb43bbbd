//! When poses are taken, and what that costs.

use dotglade_sim::{AnimationState, ClipSettings, Looping, Velocity};
use glam::{Mat3A, Quat};

use super::*;

const TURNING: Velocity = Velocity { linear: Vec3::X, angular: Vec3::new(0.0, 60.0, 0.0) };

#[test]
fn the_first_pose_is_at_exactly_the_given_time() {
    for time in [0.0, 0.37, 1.0] {
        let mut game = Game::with_rigs();
        let animator = Animator::new("Slide").with_time(time);
        let mut crowd: Vec<_> = (0..20).map(|_| game.spawn_hero(animator.clone())).collect();
        assert_eq!(game.frame(0.0), 20);
        game.frame_with(TICK, |world| {
            crowd.extend((0..20).map(|_| world.spawn((Model::new("hero.gltf"), animator.clone()))));
        });
        for hero in crowd {
            assert_eq!(game.hips(hero).x, time);
            assert_eq!(game.get::<Posed>(hero).weights, [time]);
        }
    }
}

#[test]
fn pose_and_facing_change_together_twelve_times_a_second() {
    for fps in FRAME_RATES {
        let (mut game, hero) = Game::with_hero(Animator::new("Rise"));
        game.world.insert(hero, TURNING);
        assert_eq!(game.frame(0.0), 1);
        let mut poses = 0;
        for _ in 0..fps {
            let mut sampled = 0;
            let stamps = game.stamps::<Posed>(|game| sampled = game.frame(1.0 / f64::from(fps)));
            assert_eq!(stamps, sampled as usize);
            poses += sampled;
            let time = poses as f32 / 12.0;
            assert_near(game.hips(hero), [0.0, time, 0.0]);
            let facing = Mat3A::from_rotation_y((60.0 * time).to_radians());
            assert!(game.get::<Posed>(hero).facing.unwrap().abs_diff_eq(facing, 1e-4));
        }
        assert_eq!(poses, 12, "at {fps} fps");
    }
}

#[test]
fn at_rate_zero_the_pose_is_for_the_frames_own_time() {
    for (fps, speed) in [(30, 1.0), (144, 1.0), (144, -0.7), (47, 3.0)] {
        let (mut game, hero) = Game::with_hero(smooth("Slide").with_time(0.013).with_speed(speed));
        for frame in 1..=2 * fps {
            assert_eq!(game.frame(1.0 / f64::from(fps)), 1);
            let time = 0.013 + speed * frame as f32 / fps as f32;
            assert_near(game.hips(hero), [time.rem_euclid(1.0), 0.0, 0.0]);
            assert_eq!(game.get::<Posed>(hero).facing, None);
        }
    }
}

#[test]
fn a_state_outranks_its_clip_and_that_the_animator() {
    let base = Animator::new("Rise").with_poses_per_second(20.0);
    let by_clip = ClipSettings::default().with_poses_per_second(10.0);
    let by_clip = base.clone().with_clip_settings("Rise", by_clip);
    let by_state = AnimationState::new("Rise").with_poses_per_second(24.0);
    let mut by_state = by_clip.clone().with_state("climb", by_state);
    by_state.play("climb", 0.0);
    for (animator, rate) in [(base, 20), (by_clip, 10), (by_state, 24)] {
        let (mut game, _) = Game::with_hero(animator);
        game.frame(0.0);
        assert_eq!(game.ticks(60), rate);
    }
}

#[test]
fn a_crowd_with_one_time_spreads_its_poses_over_the_frames() {
    let mut game = Game::with_rigs();
    let crowd: Vec<_> = (0..500).map(|_| game.spawn_hero(Animator::new("Slide"))).collect();
    game.ticks(6);
    for round in 0..2 {
        for _ in 0..20 {
            let sampled = game.frame(TICK);
            assert!((95..=105).contains(&sampled), "{sampled} in round {round}");
        }
        crowd.iter().for_each(|&hero| game.animator(hero).play("Rise", 0.0));
        game.ticks(1);
    }
}

#[test]
fn models_with_one_phase_step_together() {
    let mut game = Game::with_rigs();
    (0..7).for_each(|_| _ = game.spawn_hero(Animator::new("Slide").with_phase(0.5)));
    game.frame(0.0);
    assert_eq!([(); 8].map(|()| game.ticks(1)), [0, 0, 7, 0, 0, 0, 0, 7]);
}

#[test]
fn one_long_frame_samples_once_and_ends_as_many_short_ones_do() {
    let poses = |frames: u32| {
        let mut game = Game::with_rigs();
        let animator = Animator::new("Slide").with_speed(0.77);
        let crowd: Vec<_> = (0..10).map(|_| game.spawn_hero(animator.clone())).collect();
        crowd.iter().for_each(|&hero| _ = game.world.insert(hero, TURNING));
        if frames > 1 {
            game.frame(0.0);
        }
        let sampled: u32 = (0..frames).map(|_| game.frame(10.0 / f64::from(frames))).sum();
        assert!(frames > 1 || sampled == 10);
        crowd.iter().map(|&hero| game.get::<Posed>(hero).clone()).collect::<Vec<_>>()
    };
    let at_once = poses(1);
    for fps in FRAME_RATES {
        assert_eq!(poses(10 * fps), at_once);
    }
}

#[test]
fn a_held_or_finished_pose_is_never_sampled_or_stamped_again() {
    for rate in [12.0, 0.0] {
        let held = Animator::new("Slide").with_time(0.25).with_speed(0.0);
        let finished = Animator::new("Slide").with_looping(Looping::Once);
        for (animator, x) in [(held, 0.25), (finished, 1.0), (Animator::new("Still"), 7.0)] {
            let name = if x == 7.0 { "Still" } else { "Slide" };
            let (mut game, hero) = Game::with_hero(animator.with_poses_per_second(rate));
            game.world.insert(hero, Velocity { linear: Vec3::X, angular: Vec3::ZERO });
            (0..160).for_each(|_| _ = game.frame(1.0 / 144.0));
            assert_eq!(game.hips(hero).x, x);
            let play = |world: &mut dotglade_ecs::World| {
                world.get_mut::<Animator>(hero).unwrap().play(name, 0.2)
            };
            let stamps = game.stamps::<Posed>(|game| {
                (0..100).for_each(|_| assert_eq!(game.frame_with(1.0 / 144.0, play), 0));
            });
            assert_eq!(stamps, 0);
        }
    }
}

#[test]
fn a_held_pose_turns_on_pose_ticks_without_being_sampled() {
    let (mut game, hero) = Game::with_hero(Animator::new("Slide").with_speed(0.0));
    game.world.insert(hero, TURNING);
    game.frame(0.0);
    let stamps = (0..60).map(|_| game.stamps::<Posed>(|game| assert_eq!(game.ticks(1), 0)));
    assert_eq!(stamps.sum::<usize>(), 12);
}

#[test]
fn the_facing_is_held_for_skins_unless_the_animator_says() {
    for (has_skin, choice, is_held) in [
        (true, None, true),
        (false, None, false),
        (true, Some(false), false),
        (false, Some(true), true),
    ] {
        let (mut game, hero) = Game::with_hero(Animator::default());
        let mut rig = Rig::hero();
        if !has_skin {
            rig.json["nodes"][4].as_object_mut().unwrap().remove("skin");
        }
        rig.save(&game.files, "hero.gltf");
        game.animator(hero).hold_facing = choice;
        game.ticks(1);
        assert_eq!(game.get::<Posed>(hero).facing.is_some(), is_held);
    }
}

#[test]
fn edits_show_while_time_stands_still() {
    for ticks in [0, 7] {
        let (mut game, hero) = Game::with_hero(Animator::new("Slide"));
        game.ticks(ticks);
        game.frame(0.0);
        let turn = Quat::from_rotation_y(1.0);
        game.get_mut::<Transform>(hero).rotation = turn;
        game.animator(hero).clip = Some("Rise".into());
        game.animator(hero).time = 1.5;
        game.frame(0.0);
        assert_near(game.hips(hero), [0.0, 1.5, 0.0]);
        assert_eq!(game.get::<Posed>(hero).facing, Some(Mat3A::from_quat(turn)));
    }
}

#[test]
fn speed_may_change_and_reverse_without_a_jump() {
    let (mut game, hero) = Game::with_hero(smooth("Rise").with_looping(Looping::Hold));
    for (speed, y) in [(1.0, 0.5), (2.0, 1.5), (0.0, 1.5), (4.0, 2.0), (-1.0, 1.5), (-9.0, 0.0)] {
        game.animator(hero).speed = speed;
        game.ticks(30);
        assert_near(game.hips(hero), [0.0, y, 0.0]);
        assert!((game.get::<Animator>(hero).time - y).abs() < 1e-5);
    }
}

#[test]
fn steady_play_allocates_nothing() {
    let steps = ClipSettings::default().with_event("step", 0.5);
    let animator =
        Animator::new("Slide").with_clip_settings("Slide", steps).with_layer("arms", "spine");
    let (mut game, hero) = Game::with_hero(animator);
    let sword = game.world.spawn(dotglade_sim::Socket::new("hand"));
    game.world.set_parent(sword, Some(hero)).unwrap();
    let second = |game: &mut Game| {
        for _ in 0..144 {
            game.frame_with(1.0 / 144.0, |world| {
                let animator = world.get_mut::<Animator>(hero).unwrap();
                animator.play("Slide", 0.1);
                animator.play_layer("arms", "Swing", 0.1);
            });
        }
    };
    (0..2).for_each(|_| second(&mut game));
    assert_eq!(allocation_counter::measure(|| second(&mut game)).count_total, 0);
}

#[test]
fn forgetting_poses_changes_nothing() {
    const CLIPS: [&str; 5] = ["Slide", "Rise", "Lunge", "Swing", "Still"];
    for seed in 0..30 {
        let run = |forgets: bool| {
            let mut random = fastrand::Rng::with_seed(seed);
            let (mut game, hero) = Game::with_hero(Animator::default().with_layer("arms", "spine"));
            game.world.insert(hero, TURNING);
            let frame = |_| {
                let (clip, blend) = (random.choice(CLIPS).unwrap(), random.u8(0..3) as f32 * 0.1);
                let animator = game.animator(hero);
                match random.u8(0..60) {
                    0 | 1 => animator.play(clip, blend),
                    2 => animator.restart(clip, blend),
                    3 => animator.play_layer("arms", clip, blend),
                    4 => animator.stop_layer("arms", blend),
                    5 => animator.speed = random.i8(-2..3).into(),
                    6 => animator.time = random.f32(),
                    7 => animator.poses_per_second = random.choice([0.0, 12.0]).unwrap(),
                    8 => animator.looping = random.choice([Looping::Loop, Looping::Once]).unwrap(),
                    _ => {}
                }
                if forgets {
                    game.animations.forget_poses();
                }
                let sampled = game.frame(random.choice([0.0, 0.004, 0.007, TICK, 0.05]).unwrap());
                assert!(sampled == 1 || !forgets);
                game.get::<Posed>(hero).clone()
            };
            (0..600).map(frame).collect::<Vec<_>>()
        };
        let differing = run(false).iter().zip(run(true)).position(|(kept, fresh)| *kept != fresh);
        assert_eq!(differing, None, "seed {seed}");
    }
}
