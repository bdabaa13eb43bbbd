//! One agent at a time.

use dotglade_collision::Character;
use dotglade_paths::{Agent, AgentState};
use dotglade_sim::Transform;
use glam::{Quat, Vec3, vec3};

use crate::rig::{Rig, TICK, at, length};

#[test]
fn one_whose_step_is_longer_than_its_arrival_stays_on_the_way_and_stops() {
    for speed in [30.0, 200.0, 1000.0] {
        let mut rig = Rig::with_rooms();
        let walker =
            rig.spawn(at(-18.0, -18.0), Agent::default().with_speed(speed).with_arrival(0.0));
        rig.agent(walker).go_to(at(18.0, 14.0));
        let track = rig.follow(walker);
        assert!(track.iter().all(|&point| rig.clearance(point) > 0.275));
        assert!(rig.position(walker).distance(at(18.0, 14.0)) < 0.002);
        assert_eq!(rig.state(walker), AgentState::Arrived);
        assert!(rig.is_at_rest());
    }
}

#[test]
fn it_faces_its_way_and_tells_its_velocity_under_a_turned_parent() {
    let mut rig = Rig::with_floor(20.0);
    let space = Transform::at(1.0, 0.0, 2.0).with_rotation(Quat::from_rotation_y(1.0));
    let parent = rig.world.spawn(space);
    let walker = rig.send(Vec3::ZERO, at(-7.0, 2.0));
    rig.world.set_parent(walker, Some(parent)).unwrap();
    rig.step(30);
    let place = space.to_affine() * rig.world.get::<Transform>(walker).unwrap().to_affine();
    assert!(place.transform_point3(Vec3::ZERO).distance(at(-1.0, 2.0)) < 0.01);
    assert!(place.transform_vector3(Vec3::Z).distance(Vec3::NEG_X) < 0.01);
    assert!(rig.agent(walker).velocity().distance(at(-4.0, 0.0)) < 0.01);
    rig.agent(walker).stop();
    rig.step(1);
    assert_eq!((rig.state(walker), rig.agent(walker).velocity()), (AgentState::Idle, Vec3::ZERO));
    assert!(rig.is_at_rest());
}

#[test]
fn it_goes_round_a_door_that_closes() {
    let mut rig = Rig::with_floor(20.0);
    rig.wall(at(0.0, -5.5), 0.5, 9.0);
    rig.wall(at(0.0, 4.0), 0.5, 6.0);
    let walker = rig.send(at(-6.0, 0.0), at(6.0, 0.0));
    rig.step(45);
    assert!(rig.position(walker).distance(at(-3.0, 0.0)) < 0.01);
    rig.wall(at(0.0, 0.0), 0.2, 2.0);
    let track = rig.follow(walker);
    assert!(track.iter().all(|&point| rig.clearance(point) > 0.275));
    assert!(track.iter().any(|point| point.z > 7.0));
    assert_eq!(rig.state(walker), AgentState::Arrived);
}

#[test]
fn a_chase_stops_at_its_gap_goes_on_and_ends_with_its_target() {
    let mut rig = Rig::with_floor(30.0);
    rig.wall(at(0.0, 0.0), 0.2, 8.0);
    let target = rig.spawn(at(0.7, 0.0), Agent::default());
    let chaser = rig.spawn(at(-0.7, 0.0), Agent::default().with_arrival(1.0));
    rig.agent(chaser).chase(target);
    assert!(length(&rig.follow(chaser)) > 5.0, "a wall is between them");
    for place in [at(0.7, 0.0), at(-9.0, 3.0)] {
        *rig.place(target) = place;
        rig.step(300);
        assert_eq!(rig.state(chaser), AgentState::Arrived);
        assert!((rig.position(chaser).distance(place) - 1.8).abs() < 0.02);
        assert!(rig.is_at_rest());
    }
    rig.world.despawn(target);
    rig.step(1);
    assert_eq!((rig.state(chaser), rig.agent(chaser).target()), (AgentState::Idle, None));
}

#[test]
fn a_shove_goes_its_distance_and_never_through_a_wall_or_over_an_edge() {
    let mut rig = Rig::with_floor(20.0);
    rig.wall(at(5.0, 0.0), 0.1, 20.0);
    let walker = rig.spawn(Vec3::ZERO, Agent::default());
    for (velocity, end, within) in [
        (at(8.0, 0.0), at(2.0, 0.0), 0.01),
        (at(400.0, 8.0), at(4.55, 2.0), 0.125),
        (at(0.0, 1e30), at(4.55, 2.0), 0.125),
        (at(0.0, 1e6), at(4.55, 9.6), 0.125),
    ] {
        rig.agent(walker).shove(velocity, 0.25);
        rig.step(15);
        assert!(!rig.agent(walker).is_shoved());
        assert!(rig.position(walker).distance(end) < within, "{}", rig.position(walker));
    }
}

#[test]
fn a_character_is_driven_while_it_has_a_goal_and_left_alone_otherwise() {
    let mut rig = Rig::with_rooms();
    let hero = rig.send(at(-18.0, -18.0), at(2.0, 2.0));
    rig.world.insert(hero, Character::new(0.4, 1.7));
    let best = rig.find(&Agent::default(), at(-18.0, -18.0), at(2.0, 2.0)).length();
    let ticks = rig.follow(hero).len();
    assert!(ticks as f32 * TICK < 1.08 * best / 4.0, "{ticks} ticks for {best}");
    rig.step(30);
    assert!(rig.position(hero).distance(at(2.0, 2.0)) < 0.15);

    let from = rig.position(hero);
    rig.world.get_mut::<Character>(hero).unwrap().velocity = Vec3::X;
    rig.step(60);
    assert!(rig.position(hero).distance(from + Vec3::X) < 0.02);

    rig.agent(hero).go_to(at(7.7, 5.0));
    rig.follow(hero);
    assert_eq!(rig.state(hero), AgentState::Arrived, "a click at the foot of a wall");
    rig.agent(hero).go_to(at(2.0, 2.0));
    rig.step(10);
    rig.agent(hero).stop();
    rig.step(1);
    assert_eq!(rig.world.get::<Character>(hero).unwrap().velocity, Vec3::ZERO);
}

#[test]
fn keys_that_take_over_from_a_click_count_in_that_very_tick() {
    let mut rig = Rig::with_floor(20.0);
    let hero = rig.send(Vec3::ZERO, at(5.0, 0.0));
    rig.world.insert(hero, Character::default());
    rig.step(10);
    rig.agent(hero).stop();
    rig.world.get_mut::<Character>(hero).unwrap().velocity = Vec3::Z;
    rig.step(2);
    assert_eq!(rig.world.get::<Character>(hero).unwrap().velocity, Vec3::Z);
}

#[test]
fn a_saved_agent_goes_on_when_it_is_loaded() {
    let mut rig = Rig::of_scene(
        r#"{"entities": [
            {"Collider": {"size": [30, 1, 30], "offset": [0, -0.5, 0]}},
            {"id": "leader", "Agent": {"destination": [9, 0, 0]}},
            {"Transform": {"position": [-5, 0, 0]}, "Agent": {"target": "leader", "speed": 3}}
        ]}"#,
    );
    rig.step(60);
    let mut loaded = Rig::of_scene(&rig.saved());
    assert_eq!(loaded.saved(), rig.saved());
    loaded.step(300);
    let ends = loaded.world.query::<(&Agent, &Transform)>();
    let ends: Vec<_> =
        ends.map(|(_, (agent, place))| (agent.state(), place.position.x.round())).collect();
    assert_eq!(ends, [(AgentState::Arrived, 9.0), (AgentState::Arrived, 8.0)]);
}

#[test]
fn absurd_numbers_are_complained_of_once_and_harm_nobody() {
    for bad in [f32::NAN, f32::INFINITY, -1e30] {
        let mut rig = Rig::with_floor(20.0);
        let sound = rig.send(at(-5.0, 0.0), at(5.0, 0.0));
        let lost = rig.send(at(0.0, 5.0), Vec3::splat(bad));
        let nowhere = rig.send(vec3(bad, 0.0, bad), Vec3::ZERO);
        let odd = Agent::default()
            .with_speed(bad)
            .with_step_height(bad)
            .with_max_slope(bad)
            .with_height(bad);
        let odd = rig.spawn(at(0.0, -5.0), odd.with_arrival(bad).with_turn_speed(bad));
        rig.agent(odd).chase(nowhere);
        rig.agent(odd).shove(Vec3::splat(bad), bad);
        rig.follow(sound);
        assert_eq!(rig.state(sound), AgentState::Arrived);
        assert_eq!([lost, nowhere].map(|it| rig.state(it)), [AgentState::Unreachable; 2]);
        assert_eq!(rig.position(lost), at(0.0, 5.0));
        let mut blamed: Vec<_> = rig.paths.take_complaints().iter().map(|it| it.entity).collect();
        blamed.sort();
        assert_eq!(blamed, [lost, nowhere, odd]);
        let wide = Agent::default().with_radius(bad);
        assert_eq!(rig.paths.find(&mut rig.collision, &wide, Vec3::ZERO, Vec3::splat(bad)), None);
    }
}

#[test]
fn the_debug_view_shows_the_ground_and_the_way() {
    let mut rig = Rig::with_floor(6.0);
    let walker = rig.send(at(-2.0, 1.0), at(2.0, 1.0));
    rig.step(1);
    let mut lines = Vec::new();
    rig.paths.lines(|from, to, _| lines.push((from.with_y(0.0), to.with_y(0.0))));
    assert!(lines.contains(&(rig.position(walker), at(2.0, 1.0))));
    let widest = lines.iter().map(|line| line.0.abs().max_element()).fold(0.0, f32::max);
    assert!((widest - 2.6).abs() < 0.125, "{widest}");
}
