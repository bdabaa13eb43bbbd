//! Entities on joints.

use dotglade_ecs::World;
use dotglade_sim::{Attached, Motion, Socket, Time, Velocity, WorldTransform};

use super::*;

const GRIP: Transform = Transform::at(0.5, 0.0, 0.0);

/// A sword in the hero's hand, and its tip, one further along.
fn arm(game: &mut Game, hero: Entity) -> [Entity; 2] {
    let sword = game.world.spawn((GRIP, Socket::new("hand")));
    let tip = game.world.spawn(Transform::at(1.0, 0.0, 0.0));
    game.world.set_parent(sword, Some(hero)).unwrap();
    game.world.set_parent(tip, Some(sword)).unwrap();
    [sword, tip]
}

fn place(world: &World, entity: Entity) -> Vec3 {
    world.get::<WorldTransform>(entity).unwrap().position()
}

#[test]
fn a_socket_and_its_descendants_follow_the_stepped_pose() {
    let (mut game, hero) = Game::with_hero(Animator::new("Swing"));
    game.world.insert(hero, Velocity { linear: Vec3::Z, angular: Vec3::ZERO });
    let [sword, tip] = arm(&mut game, hero);
    game.frame(0.0);
    assert_eq!(game.node(hero, "hand"), game.get::<Attached>(sword).node);
    for tick in 1..60 {
        assert_eq!(game.stamps::<Attached>(|game| _ = game.ticks(1)), 0);
        let (sin, cos) = f32::to_radians(90.0 * (tick / 5) as f32 / 12.0).sin_cos();
        let along = |reach: f32| [reach * cos, 1.0 + reach * sin, tick as f32 / 60.0];
        assert_near(place(&game.world, sword), along(1.5));
        assert_near(place(&game.world, tip), along(2.5));
        assert_near(game.joint(hero, "hand"), [cos, 1.0 + sin, 0.0]);
    }
    assert_eq!(*game.get::<Transform>(sword), GRIP);
}

#[test]
fn what_logic_reads_of_a_socket_depends_on_ticks_alone() {
    for rate in [12.0, 0.0] {
        let seen = |frame_lengths: &[f64]| {
            let mut game = Game::with_rigs();
            game.spawn_hero(Animator::default());
            let hero = game.spawn_hero(Animator::new("Swing").with_poses_per_second(rate));
            game.world.insert(hero, Velocity { linear: Vec3::Z, angular: Vec3::Y * 70.0 });
            let [_, tip] = arm(&mut game, hero);
            let mut places = Vec::new();
            for &seconds in frame_lengths {
                game.frame_with(seconds, |world| {
                    places.push(place(world, tip));
                    match world.resource::<Time>().unwrap().tick() {
                        23 => world.get_mut::<Animator>(hero).unwrap().play("Rise", 0.4),
                        37 => world.get_mut::<Animator>(hero).unwrap().play("Slide", 0.3),
                        _ => {}
                    }
                });
            }
            places
        };
        let at_once = seen(&[2.0]);
        assert_eq!(at_once.len(), 120);
        for fps in FRAME_RATES {
            let frames = [vec![0.0], vec![1.0 / f64::from(fps); 2 * fps as usize]].concat();
            assert_eq!(seen(&frames), at_once, "at {fps} fps");
        }
    }
}

#[test]
fn between_ticks_a_socket_glides_with_its_owner_but_steps_with_the_pose() {
    let (mut game, hero) = Game::with_hero(Animator::new("Swing"));
    game.world.insert(hero, Velocity { linear: Vec3::Z, angular: Vec3::ZERO });
    let [_, tip] = arm(&mut game, hero);
    for frame in 1..140 {
        game.frame(1.0 / 144.0);
        let current = game.get::<WorldTransform>(tip).affine();
        let drawn = game.world.resource::<Motion>().unwrap().drawn(tip.index(), current);
        let arm = game.joint(hero, "hand") - Vec3::Y;
        assert_near(
            drawn.translation.into(),
            Vec3::new(0.0, 1.0, frame as f32 / 144.0) + arm * 2.5,
        );
    }
}

#[test]
fn a_socket_needs_no_animator_and_follows_every_change() {
    let mut game = Game::with_rigs();
    let statue = game.world.spawn((Transform::at(0.0, 0.0, 5.0), Model::new("hero.gltf")));
    let [sword, _] = arm(&mut game, statue);
    let expect = |game: &mut Game, wanted: [f32; 3]| {
        game.ticks(1);
        assert_near(place(&game.world, sword), wanted);
        assert_eq!(game.stamps::<WorldTransform>(|game| _ = game.ticks(10)), 0);
    };
    expect(&mut game, [1.5, 1.0, 5.0]);
    game.world.insert(statue, Animator::new("Y"));
    expect(&mut game, [1.5, 2.0, 5.0]);
    game.get_mut::<Socket>(sword).joint = "leg".into();
    expect(&mut game, [0.5, 0.0, 5.0]);
    game.world.remove::<Animator>(statue);
    expect(&mut game, [0.5, -1.0, 5.0]);
    assert!(game.world.get::<Posed>(statue).is_none());

    Rig::of(&[("leg", None, [3.0, 0.0, 0.0])]).save(&game.files, "hero.gltf");
    game.assets.reload_changed();
    expect(&mut game, [3.5, 0.0, 5.0]);
    Rig::hero().save(&game.files, "other.gltf");
    game.get_mut::<Model>(statue).path = "other.gltf".into();
    expect(&mut game, [0.5, -1.0, 5.0]);
    game.assert_complaints(&[]);

    game.world.set_parent(sword, None).unwrap();
    expect(&mut game, [0.5, 0.0, 0.0]);
    game.assert_complaints(&["Socket: the entity must be a child of one that has a Model"]);
    game.world.set_parent(sword, Some(statue)).unwrap();
    expect(&mut game, [0.5, -1.0, 5.0]);
    game.world.remove::<Socket>(sword);
    expect(&mut game, [0.5, 0.0, 5.0]);
    assert!(game.world.get::<Attached>(sword).is_none());
}

#[test]
fn of_nodes_with_one_name_the_bone_is_meant_and_two_bones_are_a_fault() {
    let mut game = Game::with_rigs();
    let nodes =
        [("body", None, [4.0, 0.0, 0.0]), ("twin", None, [0.0; 3]), ("twin", None, [0.0; 3])];
    Rig::of(&nodes).save(&game.files, "twins.gltf");
    game.load(
        r#"{"Model": {"path": "twins.gltf"}, "children": [
            {"id": "a", "Socket": {"joint": "body"}}, {"Socket": {"joint": "twin"}}]}"#,
    );
    game.ticks(1);
    assert_near(place(&game.world, game.find("a")), [4.0, 0.0, 0.0]);
    game.assert_complaints(&["2 joints are named \"twin\""]);
}
