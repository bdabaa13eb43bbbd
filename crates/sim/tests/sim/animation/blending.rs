//! States, fades and layers.

use dotglade_sim::{AnimationState, ClipSettings, Looping};

use super::*;

fn running(animator: Animator) -> (Game, Entity) {
    let (mut game, hero) = Game::with_hero(animator);
    game.ticks(12);
    (game, hero)
}

#[test]
fn a_new_state_shows_at_once_and_steps_from_its_own_start() {
    let (mut game, hero) = running(Animator::new("X"));
    game.animator(hero).play("Rise", 0.0);
    for y in [0.0, 0.0, 0.0, 0.0, 0.0, 1.0 / 12.0] {
        game.ticks(1);
        assert_near(game.hips(hero), [0.0, y, 0.0]);
    }
}

#[test]
fn a_blend_is_stepped_and_both_states_run_on_at_their_own_speeds() {
    let slow = AnimationState::new("Slide").with_speed(0.5);
    let fast = AnimationState::new("Rise").with_speed(2.0);
    let (mut game, hero) =
        running(Animator::new("slow").with_state("slow", slow).with_state("fast", fast));
    for tick in 0..45 {
        game.animator(hero).play("fast", 0.5);
        game.ticks(1);
        let noted = (tick / 5 * 5) as f32;
        let weight = ((noted + 1.0) / 30.0).min(1.0);
        let (slid, risen) = (0.5 * (13.0 + noted) / 60.0, 2.0 * noted / 60.0);
        assert_near(game.hips(hero), [slid * (1.0 - weight), risen * weight, 0.0]);
    }
}

#[test]
fn a_smooth_blend_is_for_the_frames_own_time() {
    let (mut game, hero) = running(smooth("X"));
    game.animator(hero).play("Y", 0.25);
    for frame in 1..50 {
        game.frame(1.0 / 144.0);
        let weight = (frame as f32 / 36.0).min(1.0);
        assert_near(game.hips(hero), [1.0 - weight, weight, 0.0]);
    }
}

#[test]
fn an_interrupted_blend_goes_on_from_the_pose_shown() {
    for (rate, next, toward) in [(12.0, "X", Vec3::X), (12.0, "Z", Vec3::Z), (0.0, "X", Vec3::X)] {
        let (mut game, hero) = running(Animator::new("X").with_poses_per_second(rate));
        game.animator(hero).play("Y", 1.0);
        game.ticks(29);
        let shown = game.hips(hero);
        assert!((0.4..0.5).contains(&shown.y));
        game.animator(hero).play(next, 1.0);
        game.ticks(1);
        assert_near(game.hips(hero), shown.lerp(toward, 1.0 / 60.0));
        game.ticks(30);
        assert_near(game.hips(hero), shown.lerp(toward, 31.0 / 60.0));
        game.ticks(30);
        assert_near(game.hips(hero), toward);
    }
}

#[test]
fn toggling_every_frame_keeps_the_weights_summing_to_one_and_memory_bounded() {
    for (looping, blend) in [(Looping::Loop, 0.3), (Looping::Once, 0.1), (Looping::Once, 5.0)] {
        let (mut game, hero) = running(Animator::new("Z").with_looping(looping));
        let mut toggle = |frames: usize| {
            for frame in 0..frames {
                let before = game.hips(hero);
                game.animator(hero).play(["X", "Y"][frame % 2], blend);
                game.ticks(1);
                let weights = game.hips(hero);
                assert!((weights.element_sum() - 1.0).abs() < 1e-5 && weights.min_element() >= 0.0);
                let step = TICK as f32 / blend;
                assert!((weights - before).abs().max_element() <= step + 0.125);
            }
            game.hips(hero)
        };
        toggle(100);
        let mut last = Vec3::ZERO;
        assert!(allocation_counter::measure(|| last = toggle(4000)).bytes_current <= 0);
        assert!(last.z < 1e-3, "the first state never faded: {last}");
    }
}

#[test]
fn a_finished_clip_fades_out_from_its_last_pose() {
    let (mut game, hero) = running(smooth("Lunge").with_looping(Looping::Once));
    game.ticks(100);
    assert!(!game.get::<Animator>(hero).is_playing("Lunge"));
    game.animator(hero).play("X", 0.5);
    game.ticks(15);
    assert_near(game.hips(hero), [0.5, 0.0, 0.25]);
}

#[test]
fn what_a_clip_does_not_animate_is_at_rest() {
    let (mut game, hero) = running(smooth("Swing"));
    assert_near(game.joint(hero, "leg"), [9.0; 3]);
    game.animator(hero).play("X", 0.5);
    game.ticks(15);
    assert_near(game.joint(hero, "leg"), [0.5 + 4.5, 4.0, 4.5]);
    game.ticks(15);
    assert_near(game.joint(hero, "leg"), [1.0, -1.0, 0.0]);
    assert_near(game.joint(hero, "hand"), [2.0, 1.0, 0.0]);
    game.animator(hero).clip = None;
    game.ticks(1);
    assert_near(game.joint(hero, "hand"), [1.0, 1.0, 0.0]);
}

#[test]
fn play_leaves_a_playing_state_alone_and_restart_does_not() {
    let (mut game, hero) = running(smooth("Slide"));
    for name in ["Slide", "Rise", "Slide", "SLIDE"] {
        game.animator(hero).play(name, 0.3);
    }
    game.ticks(18);
    assert_near(game.hips(hero), [0.5, 0.0, 0.0]);
    game.animator(hero).restart("Slide", 0.2);
    game.ticks(6);
    assert_near(game.hips(hero), [(0.6 + 5.0 / 60.0) / 2.0, 0.0, 0.0]);
}

#[test]
fn a_loop_that_is_still_fading_out_comes_back_where_it_has_got_to() {
    let (mut game, hero) = running(smooth("Slide"));
    game.animator(hero).play("Y", 0.5);
    game.ticks(6);
    game.animator(hero).play("Slide", 0.1);
    game.ticks(12);
    assert_near(game.hips(hero), [0.5, 0.0, 0.0]);
}

#[test]
fn a_backward_state_starts_from_the_end() {
    let retreat = AnimationState::new("Lunge").with_speed(-1.0).with_looping(Looping::Once);
    let (mut game, hero) = running(smooth("X").with_state("retreat", retreat));
    game.animator(hero).play("retreat", 0.0);
    for (ticks, z) in [(1, 0.5), (12, 0.3), (60, 0.0)] {
        game.ticks(ticks);
        assert_near(game.hips(hero), [0.0, 0.0, z]);
    }
}

#[test]
fn what_follows_a_state_blends_in_from_its_last_pose() {
    let attack = AnimationState::new("Lunge").with_next("X").with_blend(0.5);
    let (mut game, hero) = Game::with_hero(smooth("attack").with_state("attack", attack));
    game.ticks(29);
    assert!(game.get::<Animator>(hero).is_playing("attack"));
    game.ticks(1);
    let animator = game.get::<Animator>(hero);
    assert!(animator.ended("attack") && animator.ended("Lunge") && !animator.ended("X"));
    assert!(animator.is_playing("X") && !animator.is_playing("attack"));
    game.ticks(14);
    assert_near(game.hips(hero), [0.5, 0.0, 0.25]);
}

#[test]
fn a_layer_moves_only_what_hangs_from_its_joint() {
    let (mut game, hero) = running(smooth("Slide").with_layer("arms", "spine"));
    game.animator(hero).play_layer("arms", "Swing", 0.5);
    // The weight, and how far the swing has got.
    for (ticks, weight, swung) in [(15, 0.5, 14.0 / 60.0), (16, 1.0, 0.5)] {
        game.ticks(ticks);
        let x = game.get::<Animator>(hero).time;
        let (sin, cos) = f32::to_radians(90.0 * swung * weight).sin_cos();
        assert_near(game.joint(hero, "hand"), [x + cos, 1.0 + sin, 0.0]);
        assert_near(game.joint(hero, "leg"), [x, -1.0, 0.0]);
        assert_eq!(game.get::<Posed>(hero).weights, [x]);
    }
    game.animator(hero).stop_layer("arms", 0.2);
    game.ticks(6);
    let (sin, cos) = f32::to_radians(90.0 * 0.6 * 0.5).sin_cos();
    assert_near(game.joint(hero, "hand"), [49.0 / 60.0 + cos, 1.0 + sin, 0.0]);
}

#[test]
fn a_layer_hands_back_after_once_and_stays_after_hold() {
    for (looping, hand) in [(Looping::Once, [2.0, 1.0, 0.0]), (Looping::Hold, [1.0, 2.0, 0.0])] {
        let settings = ClipSettings::default().with_looping(looping);
        let animator = Animator::new("X").with_clip_settings("Swing", settings);
        let (mut game, hero) = running(animator.with_layer("arms", "spine"));
        game.animator(hero).play_layer("arms", "Swing", 0.1);
        game.ticks(61);
        assert!(game.get::<Animator>(hero).ended("Swing"));
        game.ticks(20);
        assert_near(game.joint(hero, "hand"), hand);
        assert_eq!(game.get::<Animator>(hero).layers[0].clip.is_some(), looping == Looping::Hold);
        game.animator(hero).layers.clear();
        game.ticks(1);
        assert_near(game.joint(hero, "hand"), [2.0, 1.0, 0.0]);
    }
}
