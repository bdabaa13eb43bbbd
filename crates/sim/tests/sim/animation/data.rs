//! Scene files, libraries, reloads and faults.

use super::*;

const KNIGHT: &str = r#"{"id": "hero", "Model": {"path": "hero.gltf"}, "Animator": {
    "clip": "idle", "poses_per_second": 0,
    "clips": {"lunge": {"events": {"hit": [0.25]}}},
    "states": {
        "idle": {"clip": 1, "speed": 0.5},
        "attack": {"clip": "Lunge", "next": "Idle", "blend": 0},
        "swing": {"looping": "hold"}
    },
    "layers": [{"name": "arms", "joint": "Spine"}]
}}"#;

#[test]
fn a_saved_world_goes_on_from_where_it_was() {
    let mut game = Game::with_rigs();
    game.load(KNIGHT);
    let (hero, as_loaded) = (game.find("hero"), game.write());
    game.frame(0.0);
    assert_eq!(game.write(), as_loaded);
    game.animator(hero).play("attack", 0.0);
    game.animator(hero).play_layer("arms", "swing", 0.0);
    game.ticks(15);
    assert!(game.get::<Animator>(hero).fired("hit"));
    let saved = game.write();
    assert!(saved.contains(r#""Animator": {"clip": "attack", "time": 0.25, "poses_"#), "{saved}");

    let mut resumed = Game::over(&game.files);
    resumed.load_text(saved);
    for game in [&mut game, &mut resumed] {
        let hero = game.find("hero");
        game.ticks(15 + 60);
        assert_near(game.joint(hero, "hand"), [0.0, 0.5 + 2.0, 0.0]);
        game.assert_complaints(&[]);
    }
}

#[test]
fn an_empty_animator_loops_the_first_clip() {
    let mut game = Game::with_rigs();
    game.load(r#"{"id": "hero", "Model": {"path": "hero.gltf"}, "Animator": {}}"#);
    game.ticks(90);
    assert_near(game.hips(game.find("hero")), [0.5, 0.0, 0.0]);
}

#[test]
fn one_pose_finds_every_unknown_name_and_says_each_once() {
    let mut game = Game::with_rigs();
    game.load(
        r#"{"Model": {"path": "hero.gltf"}, "Animator": {
            "clip": "Slid",
            "clips": {"Rize": {}, "Lunge": {"events": {"late": [0.6]}}},
            "states": {"a": {"clip": "Lung"}, "b": {"clip": 8}, "c": {"clip": 0, "next": "nowhere"},
                "d": {"clip": 0, "next": "a", "looping": "loop"}},
            "layers": [{"name": "arms", "joint": "spin", "clip": "Swung"}, {"name": "arms", "joint": "leg"}]
        }, "children": [{"Socket": {"joint": "hnad"}}]},
        {"Animator": {}}"#,
    );
    game.frame(0.0);
    game.assert_complaints(&[
        "Animator: clip: there is no state or clip \"Slid\". Did you mean \"Slide\"? \
         There are: a, b, c, d, Slide, Rise, Lunge, X, Y, Z, Swing, Still",
        "clips: there is no clip \"Rize\". Did you mean \"Rise\"?",
        "clips.Lunge.events.late: 0.6 is outside the clip, which lasts 0.5 seconds",
        "states.a.clip: there is no clip \"Lung\". Did you mean \"Lunge\"? There are: Slide, Rise",
        "states.b.clip: there is no clip 8: the last is 7. There are: Slide",
        "states.c.next: there is no state or clip \"nowhere\". There are: a, b",
        "states.d.next: it is never reached",
        "layers[0].joint: there is no joint \"spin\". Did you mean \"spine\"? There are: hips",
        "layers[0].clip: there is no state or clip \"Swung\". Did you mean \"Swing\"?",
        "layers[1].name: two layers are named \"arms\"",
        "Socket: joint: there is no joint \"hnad\". Did you mean \"hand\"? There are: hips",
        "Animator: the entity has no Model",
    ]);
    for _ in 0..70 {
        game.frame_with(TICK, |world| world.query_mut::<&mut Animator>().for_each(drop));
    }
    game.assert_complaints(&[]);
}

#[test]
fn mistakes_in_code_are_complaints_and_leave_the_pose_finite() {
    let (mut game, hero) = Game::with_hero(smooth("Slide").with_layer("arms", "spine"));
    for _ in 0..3 {
        game.ticks(1);
        let animator = game.animator(hero);
        animator.play_layer("arm", "Swing", 0.1);
        animator.play("Run", f32::NAN);
        animator.restart_layer("arms", "Swing", -1.0);
        (animator.speed, animator.poses_per_second) = (f32::NAN, f32::NAN);
        animator.layers[0].time = f32::INFINITY;
    }
    game.ticks(1);
    assert_near(game.joint(hero, "hand"), [1.0, 1.0, 0.0]);
    game.assert_complaints(&[
        "there is no layer \"arm\". Did you mean \"arms\"?",
        "there is no clip \"Run\"",
        "speed: it is NaN",
    ]);
}

#[test]
fn clips_of_other_files_play_on_the_joints_of_the_same_names() {
    let animator = smooth("Kick").with_library("moves.gltf").with_library("alien.gltf");
    let (mut game, hero) = Game::with_hero(animator);
    let moves = |reach| {
        let rig = Rig::of(&[("leg", None, [0.0; 3]), ("tail", None, [0.0; 3])]);
        let rig = rig.moving("Kick", "leg", 1.0, [0.0; 3], [0.0, 0.0, reach]);
        rig.moving("Kick", "tail", 1.0, [5.0; 3], [5.0; 3])
    };
    moves(2.0).save(&game.files, "moves.gltf");
    let alien = Rig::of(&[("fin", None, [0.0; 3])]).moving("Swim", "fin", 1.0, [0.0; 3], [1.0; 3]);
    alien.save(&game.files, "alien.gltf");
    game.ticks(30);
    assert_near(game.joint(hero, "leg"), [0.0, 0.0, 1.0]);
    assert_near(game.joint(hero, "hand"), [1.0, 1.0, 0.0]);
    game.assert_complaints(&["libraries: alien.gltf: clip \"Swim\": the new rig has no node"]);

    moves(4.0).save(&game.files, "moves.gltf");
    game.assets.reload_changed();
    game.frame(0.0);
    assert_near(game.joint(hero, "leg"), [0.0, 0.0, 2.0]);
}

#[test]
fn a_blend_and_a_layer_survive_a_reload_and_another_model() {
    let reordered = || {
        Rig::of(&[("spine", None, [0.0; 3]), ("hips", None, [0.0; 3])])
            .moving("Swing", "spine", 1.0, [3.0; 3], [3.0; 3])
            .moving("Y", "hips", 1.0, [0.0, 10.0, 0.0], [0.0, 10.0, 0.0])
            .moving("Slide", "hips", 1.0, [0.0; 3], [10.0, 0.0, 0.0])
    };
    for reloads in [true, false] {
        let (mut game, hero) = Game::with_hero(smooth("Slide").with_layer("arms", "spine"));
        game.ticks(15);
        game.animator(hero).play("Y", 0.5);
        game.animator(hero).play_layer("arms", "Swing", 0.0);
        game.ticks(14);
        let path = if reloads { "hero.gltf" } else { "other.gltf" };
        reordered().save(&game.files, path);
        game.assets.reload_changed();
        if !reloads {
            game.get_mut::<Model>(hero).path = path.into();
        }
        game.ticks(1);
        assert_near(game.hips(hero), [2.5, 5.0, 0.0]);
        assert_near(game.joint(hero, "spine"), [3.0; 3]);
        game.assert_complaints(&[]);

        Rig::bare().save(&game.files, path);
        game.assets.reload_changed();
        game.ticks(1);
        assert_near(game.joint(hero, "hand"), [1.0, 1.0, 0.0]);
        game.assert_complaints(&["no clip \"Y\". There are none", "no clip \"Swing\""]);
    }
}

#[test]
fn a_model_that_is_missing_plays_once_it_is_there_and_is_let_go_afterwards() {
    let mut game = Game::with_rigs();
    let hero = game.world.spawn((Model::new("late.gltf"), smooth("Slide").with_time(0.25)));
    assert_eq!(game.ticks(5), 0);
    game.assert_complaints(&[]);
    assert_eq!(game.assets.take_problems().len(), 1);
    game.assets.unload_unused();
    Rig::hero().save(&game.files, "late.gltf");
    game.assets.reload_changed();
    game.ticks(15);
    assert_near(game.hips(hero), [0.5, 0.0, 0.0]);

    let handle = game.assets.load::<ModelAsset>("late.gltf");
    let model = std::sync::Arc::downgrade(game.assets.get(&handle).unwrap());
    drop(handle);
    game.world.despawn(hero);
    game.assets.unload_unused();
    assert_eq!(model.strong_count(), 0);
}

#[test]
fn states_may_be_edited_while_they_play() {
    let mut game = Game::with_rigs();
    game.load(KNIGHT);
    let hero = game.find("hero");
    game.ticks(60);
    game.animator(hero).states.get_mut("idle").unwrap().speed = 2.0;
    game.ticks(30);
    assert_near(game.hips(hero), [0.0, 1.5, 0.0]);
}

#[test]
fn animators_and_layers_may_be_moved_between_entities() {
    let mut game = Game::with_rigs();
    let [one, other] = ["X", "Y"].map(|clip| game.spawn_hero(smooth(clip).with_speed(0.0)));
    game.ticks(3);
    let (first, second) = game.world.get_two_mut::<Animator>(one, other).unwrap();
    std::mem::swap(first, second);
    game.ticks(1);
    assert_eq!([game.hips(one), game.hips(other)], [Vec3::Y, Vec3::X]);

    let stick = Rig::of(&[("leg", None, [0.0; 3])]).moving("Swing", "leg", 1.0, [2.0; 3], [2.0; 3]);
    stick.save(&game.files, "stick.gltf");
    let mut resting = Animator::default();
    resting.clip = None;
    let stick = game.world.spawn((Model::new("stick.gltf"), resting));
    game.animator(one).layers.push(dotglade_sim::AnimationLayer::new("legs", "leg"));
    game.animator(one).play_layer("legs", "Swing", 0.0);
    game.ticks(3);
    assert_near(game.joint(one, "leg"), [9.0, 10.0, 9.0]);
    game.animator(stick).layers = std::mem::take(&mut game.animator(one).layers);
    assert!(game.get::<Animator>(stick).is_playing("Swing"));
    game.ticks(1);
    assert_near(game.joint(stick, "leg"), [2.0; 3]);
    assert_near(game.joint(one, "leg"), [0.0; 3]);
}

#[test]
fn the_manuals_scenes_load_with_no_complaint() {
    let manual = include_str!("../../../../../docs/animation.md");
    let examples = manual.split("```json").skip(1).map(|rest| rest.split("```").next().unwrap());
    let mut game = Game::with_rigs();
    let bones = [("spine", None, [0.0; 3]), ("handslot.r", Some(0), [0.0; 3])];
    let with_clips = |clips: &[&str]| {
        let add = |rig: Rig, clip: &&str| rig.moving(clip, "spine", 1.0, [0.0; 3], [1.0; 3]);
        clips.iter().fold(Rig::of(&bones), add)
    };
    with_clips(&["Idle", "Running_A", "1H_Melee_Attack_Chop"]).save(&game.files, "Knight.glb");
    with_clips(&["Cheer"]).save(&game.files, "emotes.glb");
    game.load(&examples.collect::<Vec<_>>().join(","));
    assert_eq!(game.ticks(1), 2);
    game.assert_complaints(&[]);
    game.assets.take_problems().into_result().unwrap();
}
