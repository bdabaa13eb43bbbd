//! Ways, against the shortest that geometry allows.

use dotglade_paths::{Agent, AgentState};
use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::rig::{Rig, at, length};

/// The ground is exact to a cell.
const CELL: f32 = 0.125;

#[test]
fn a_clear_way_is_one_straight_line() {
    let mut rig = Rig::with_floor(100.0);
    let (from, to) = (at(-31.3, -7.7), at(28.1, 19.9));
    assert_eq!(rig.find(&Agent::default(), from, to).points, [from, to]);
    let walker = rig.send(from, to);
    let track = rig.follow(walker);
    let across = (to - from).xz().normalize().perp();
    assert!(track.iter().all(|point| (*point - from).xz().dot(across).abs() < 0.002));
    assert!((track.len() as f32 / 60.0 - from.distance(to) / 4.0).abs() < 0.05);
}

#[test]
fn the_way_round_a_wall_is_two_tangents_two_arcs_and_its_end() {
    let mut rig = Rig::with_floor(40.0);
    rig.wall(at(0.0, -8.0), 1.0, 26.0);
    let (from, to) = (at(-6.5, -3.0), at(6.5, -3.0));
    // The corner is 6 across and 8 along from each end.
    let (tangent, arc) = ((100.0_f32 - 0.16).sqrt(), 0.4 * (8.0_f32.atan2(6.0) + 0.04_f32.asin()));
    let shortest = 2.0 * (tangent + arc) + 1.0;
    let found = rig.find(&Agent::default(), from, to).length();
    let walker = rig.send(from, to);
    let walked = length(&rig.follow(walker));
    for length in [found, walked] {
        assert!((length / shortest - 1.0).abs() < 0.015, "{length} against {shortest}");
    }
}

/// The shortest way by a graph of points around every wall's corners.
fn shortest(rig: &Rig, corners: &[Vec3], from: Vec3, to: Vec3) -> f32 {
    let sees = |one: Vec3, other: Vec3| {
        let mut gone = 0.0;
        while gone < one.distance(other) {
            let spare = rig.clearance(one.move_towards(other, gone)) - 0.4;
            if spare < 0.0 {
                return false;
            }
            gone += spare.max(0.05);
        }
        true
    };
    let mut open: Vec<_> = corners.iter().chain([&to]).map(|&point| (point, f32::MAX)).collect();
    let (mut here, mut cost) = (from, 0.0);
    while here != to {
        for (point, known) in &mut open {
            if cost + here.distance(*point) < *known && sees(here, *point) {
                *known = cost + here.distance(*point);
            }
        }
        let estimate = |index: usize| open[index].1 + open[index].0.distance(to);
        let next = (0..open.len()).min_by(|&a, &b| estimate(a).total_cmp(&estimate(b))).unwrap();
        (here, cost) = open.swap_remove(next);
    }
    cost
}

#[test]
fn ways_among_turned_walls_are_near_the_shortest_and_keep_clear() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..6 {
        let mut rig = Rig::with_floor(40.0);
        let mut corners = Vec::new();
        for cell in 0..16 {
            let middle = at((cell % 4) as f32 * 7.0 - 10.5, (cell / 4) as f32 * 7.0 - 10.5);
            let (long, angle) = (2.0 + 3.5 * random.f32(), 3.2 * random.f32());
            rig.turned_wall(middle, long, 0.6, angle);
            for eighth in 0..8 {
                let out = Vec2::from_angle((eighth as f32 + 0.5) * std::f32::consts::FRAC_PI_4);
                let local = out.signum() * Vec2::new(long / 2.0, 0.3) + out * 0.44;
                corners.push(middle + glam::Quat::from_rotation_y(angle) * at(local.x, local.y));
            }
        }
        for _ in 0..6 {
            let [from, to] = [-15.0, 15.0].map(|x| at(x, 28.0 * random.f32() - 14.0));
            let best = shortest(&rig, &corners, from, to);
            let way = rig.find(&Agent::default(), from, to);
            let walker = rig.send(from, to);
            let track = rig.follow(walker);
            assert!(way.is_complete && rig.state(walker) == AgentState::Arrived);
            assert!(track.len() as f32 / 60.0 < 1.05 * best / 4.0, "{} ticks", track.len());
            for points in [&way.points, &track] {
                assert!((length(points) / best - 1.0).abs() < 0.03, "{} {best}", length(points));
                for leg in points.windows(2) {
                    let parts = (leg[0].distance(leg[1]) * 20.0).ceil().max(1.0);
                    for part in 0..parts as u32 {
                        let clearance = rig.clearance(leg[0].lerp(leg[1], part as f32 / parts));
                        assert!(clearance > 0.4 - CELL, "{clearance} on {leg:?}");
                    }
                }
            }
            rig.world.despawn(walker);
        }
    }
}

#[test]
fn a_straight_walk_is_clear_only_with_room_for_the_radius() {
    let mut rig = Rig::with_floor(20.0);
    rig.wall(at(0.0, 0.0), 2.0, 2.0);
    rig.step(1);
    let mut is_clear =
        |from, to| rig.paths.is_clear(&mut rig.collision, &Agent::default(), from, to);
    assert!(is_clear(at(-5.0, 1.55), at(5.0, 1.55)));
    assert!(!is_clear(at(-5.0, 1.25), at(5.0, 1.25)));
    assert!(is_clear(at(-5.0, 0.0), at(-1.1, 0.0)));
    assert!(!is_clear(at(-5.0, 0.0), at(0.0, 0.0)));
    assert!(!is_clear(at(5.0, 0.0), at(15.0, 0.0)));
    assert!(!is_clear(at(5.0, 0.0), Vec3::NAN));
}

#[test]
fn a_pen_on_a_huge_floor_is_found_shut_from_both_sides_with_few_tiles() {
    let (inside, outside) = (at(0.5, 0.0), at(9.0, 0.0));
    for (from, to, stop) in [(inside, outside, 1.35), (outside, inside, 2.65)] {
        let mut rig = Rig::with_floor(10_000.0);
        for side in [-2.0, 2.0] {
            rig.wall(at(side, 0.0), 0.5, 4.5);
            rig.wall(at(0.0, side), 4.5, 0.5);
        }
        let walker = rig.send(from, to);
        rig.follow(walker);
        assert_eq!(rig.state(walker), AgentState::Unreachable);
        assert!(rig.position(walker).distance(at(stop, 0.0)) < CELL, "{}", rig.position(walker));
        assert!(rig.paths.tiles_made() < 100 && rig.is_at_rest());
    }
}

#[test]
fn a_winding_way_that_is_searched_over_many_ticks_is_walked_to_its_end() {
    let mut rig = Rig::with_floor(80.0);
    for lane in 0..9 {
        rig.wall(at(lane as f32 * 8.0 - 32.0, [-2.0, 2.0][lane % 2]), 0.5, 76.0);
    }
    let walker = rig.spawn(at(-36.0, 0.0), Agent::default().with_speed(30.0));
    rig.agent(walker).go_to(at(36.0, 0.0));
    rig.step(10);
    assert!(rig.paths.tiles_made() < 400, "{} tiles at once", rig.paths.tiles_made());
    let walked = length(&rig.follow(walker));
    assert_eq!(rig.state(walker), AgentState::Arrived);
    assert!((640.0..680.0).contains(&walked), "{walked}");
}

#[test]
fn a_goal_across_an_endless_wall_is_given_up() {
    let mut rig = Rig::with_floor(10_000.0);
    rig.wall(at(0.0, 0.0), 1.0, 10_000.0);
    let walker = rig.send(at(-5.0, 1.0), at(5.0, 1.0));
    rig.follow(walker);
    assert_eq!(rig.state(walker), AgentState::Unreachable);
    assert!(rig.position(walker).distance(at(-0.9, 1.0)) < CELL);
}
