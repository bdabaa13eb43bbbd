//! What is walkable.

use dotglade_collision::{Collider, ColliderShape, Filter};
use dotglade_outdoors::Outdoors;
use dotglade_paths::{Agent, AgentState};
use dotglade_sim::Transform;
use glam::{Quat, Vec3, vec3};

use crate::rig::{Rig, at};

#[test]
fn a_gap_lets_through_those_that_fit() {
    for offset in [0.0, 0.03, 0.07, 0.11] {
        let mut rig = Rig::with_floor(16.0);
        rig.wall(at(0.0, offset - 5.6), 0.3, 10.0);
        rig.wall(at(0.0, offset + 5.6), 0.3, 10.0);
        for (radius, fits) in [(0.1, true), (0.4, true), (0.45, true), (0.7, false), (1.2, false)] {
            let agent = Agent::default().with_radius(radius);
            assert_eq!(rig.reaches(&agent, at(-3.0, 2.0), at(3.0, 2.0)), fits, "{radius} {offset}");
        }
    }
}

#[test]
fn no_wall_is_too_thin() {
    for x in [0.0, 0.03, 0.0625, 4.0] {
        let mut rig = Rig::with_floor(12.0);
        rig.wall(at(x, 0.0), 0.002, 12.0);
        assert!(!rig.reaches(&Agent::default(), at(-3.0, 0.0), at(5.0, 0.0)), "{x}");
    }
}

#[test]
fn the_inside_of_a_solid_is_not_ground() {
    let mut rig = Rig::with_floor(30.0);
    rig.block(Transform::at(0.0, 9.0, 0.0), vec3(6.0, 20.0, 6.0));
    rig.step(1);
    let nearest = rig.paths.nearest(&mut rig.collision, &Agent::default(), at(0.5, 0.0)).unwrap();
    assert!(nearest.distance(at(3.4, 0.0)) < 0.13, "{nearest}");
    assert_eq!(rig.paths.nearest(&mut rig.collision, &Agent::default(), at(90.0, 0.0)), None);
}

#[test]
fn stairs_are_climbed_by_those_whose_step_is_enough() {
    let mut rig = Rig::with_floor(20.0);
    for stair in 1..=8 {
        let (top, x) = (stair as f32 * 0.25, stair as f32 * 0.3);
        rig.block(Transform::at(x + 2.0, top / 2.0, 0.0), vec3(4.0, top, 2.0));
    }
    let (from, top) = (at(4.0, 4.0), vec3(4.0, 2.0, 0.0));
    assert!(!rig.reaches(&Agent::default().with_step_height(0.2), from, top));
    let walker = rig.send(from, top);
    let track = rig.follow(walker);
    assert!(rig.position(walker).distance(top) < 0.11);
    assert!(track.windows(2).all(|leg| (-0.001..0.251).contains(&(leg[1].y - leg[0].y))));
}

#[test]
fn a_ramp_is_followed_exactly_up_to_the_steepest_slope() {
    for (degrees, is_walkable) in [(20.0_f32, true), (45.0, true), (50.0, false)] {
        let mut rig = Rig::with_floor(20.0);
        let turn = Quat::from_rotation_z(degrees.to_radians());
        let place = Transform::IDENTITY.with_rotation(turn).with_position(turn * -Vec3::Y);
        rig.block(place, vec3(16.0, 2.0, 3.0));
        let rise = degrees.to_radians().tan();
        let walker = rig.send(at(-3.0, 0.0), vec3(4.0, 4.0 * rise, 0.0));
        let track = rig.follow(walker);
        assert_eq!(rig.state(walker) == AgentState::Arrived, is_walkable, "{degrees}");
        for point in track.iter().filter(|_| is_walkable) {
            assert!((point.y - point.x.max(0.0) * rise).abs() < 0.001, "{point}");
        }
    }
}

#[test]
fn a_bridge_and_the_ground_under_it_are_both_walked() {
    let mut rig = Rig::with_floor(20.0);
    rig.block(Transform::at(0.0, 2.1, 0.0), vec3(20.0, 0.2, 3.0));
    let (short, tall) = (Agent::default(), Agent::default().with_height(2.2));
    assert_eq!(rig.find(&short, at(0.0, -5.0), at(0.0, 5.0)).points.len(), 2);
    assert!(!rig.reaches(&tall, at(0.0, -5.0), at(0.0, 5.0)));
    assert!(rig.reaches(&tall, vec3(-5.0, 2.2, 0.0), vec3(5.0, 2.2, 0.0)));
    assert!(!rig.reaches(&short, at(-5.0, 0.0), vec3(5.0, 2.2, 0.0)));

    let over = rig.send(vec3(-5.0, 2.2, 0.0), vec3(5.0, 2.2, 0.0));
    let under = rig.send(at(0.0, -5.0), at(0.0, 5.0));
    assert!(rig.follow(over).iter().all(|it| (it.y - 2.2).abs() < 1e-4 && it.z.abs() < 1e-4));
    assert!(rig.position(under).distance(at(0.0, 5.0)) < 0.2);
}

#[test]
fn pebbles_triggers_and_an_agents_own_collider_are_no_obstacle() {
    let mut rig = Rig::with_floor(20.0);
    let pebble = Collider::new(ColliderShape::Sphere, Vec3::splat(0.5));
    rig.world.spawn((Transform::at(-2.0, 0.0, 0.0), pebble));
    rig.world.spawn((Transform::at(2.0, 0.5, 0.0), Collider::default().with_trigger(true)));
    let walker = rig.send(at(-5.0, 0.0), at(5.0, 0.0));
    rig.world.insert(walker, Collider::default());
    assert!(rig.follow(walker).iter().all(|point| point.z.abs() < 1e-4));
    assert_eq!(rig.state(walker), AgentState::Arrived);
}

#[test]
fn only_the_tiles_that_are_needed_are_made() {
    let tiles = [40.0, 20_000.0].map(|side| {
        let mut rig = Rig::with_floor(side);
        rig.wall(at(0.0, 0.0), 1.0, 4.0);
        let walker = rig.spawn(at(-6.0, 0.0), Agent::default());
        rig.step(5);
        assert_eq!(rig.paths.tiles_made(), 0);
        rig.agent(walker).go_to(at(6.0, 0.0));
        rig.follow(walker);
        assert_eq!(rig.state(walker), AgentState::Arrived);
        rig.paths.tiles_made()
    });
    assert!(tiles[0] == tiles[1] && tiles[0] <= 24, "{tiles:?}");
}

#[test]
fn a_sinking_gate_remakes_only_its_tiles_and_lets_those_who_wait_through() {
    let mut rig = Rig::with_floor(24.0);
    rig.wall(at(2.0, -6.0), 0.5, 14.0);
    rig.wall(at(2.0, 8.0), 0.5, 10.0);
    let gate = rig.wall(at(2.0, 2.0), 0.3, 2.0);
    let walker = rig.send(at(-8.0, -3.0), at(8.0, 2.0));
    rig.follow(walker);
    assert_eq!(rig.state(walker), AgentState::Unreachable);
    assert!(rig.position(walker).distance(at(1.4, 2.0)) < 0.15, "{}", rig.position(walker));
    assert!(rig.is_at_rest());

    let before = rig.paths.tiles_made();
    for _ in 0..60 {
        assert!(rig.position(walker).x < 1.6 || rig.position(gate).y + 1.5 < 0.4);
        rig.place(gate).y -= 0.05;
        rig.step(1);
    }
    rig.step(180);
    assert_eq!(rig.state(walker), AgentState::Arrived);
    assert!(rig.paths.tiles_made() - before <= 20, "{}", rig.paths.tiles_made() - before);
}

#[test]
fn terraces_are_climbed_by_their_slope_and_their_cliffs_are_not() {
    let scene = |gap: char| {
        let (cliff, way) = ("\"1111100000\",".repeat(4), format!("\"11111{gap}{gap}000\""));
        let rows = format!("{cliff}{way},{way},{way}");
        let terrain = format!(r#"{{"Collider": {{}}, "Terrain": {{"heights": [{rows}]}}}}"#);
        let mut rig = Rig::of_scene(&format!(r#"{{"entities": [{terrain}]}}"#));
        Outdoors::default().tick(&mut rig.world, &mut rig.assets);
        rig
    };
    let (foot, top) = (at(3.0, -2.5), vec3(-3.0, 1.0, -2.5));
    assert!(!scene('0').reaches(&Agent::default(), foot, top));

    let mut rig = scene('-');
    let walker = rig.send(foot, top);
    let track = rig.follow(walker);
    assert!(rig.position(walker).distance(top) < 0.11);
    assert!(track.iter().any(|point| point.z > 0.5));
    for point in track {
        let under = rig.collision.ray(point + Vec3::Y, -Vec3::Y, 2.0, Filter::SOLID).unwrap();
        assert!(under.position.distance(point) < 0.03, "{point} over {}", under.position);
    }
}
