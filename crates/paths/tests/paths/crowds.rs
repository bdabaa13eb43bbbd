//! Agents among others.

use dotglade_ecs::Entity;
use dotglade_paths::{Agent, AgentState};
use glam::Vec3;

use crate::rig::{Rig, at};

fn closest_pair(rig: &Rig, agents: &[Entity]) -> f32 {
    let places: Vec<_> = agents.iter().map(|&agent| rig.position(agent)).collect();
    let pairs = (0..places.len()).flat_map(|one| (0..one).map(move |other| (one, other)));
    pairs.map(|(one, other)| places[one].distance(places[other])).fold(f32::MAX, f32::min)
}

fn ranks(count: usize, first: Vec3) -> impl Iterator<Item = Vec3> {
    (0..count).map(move |index| first + at(-((index / 8) as f32), (index % 8) as f32))
}

#[test]
fn two_who_meet_head_on_pass_each_other() {
    let mut rig = Rig::with_floor(20.0);
    let pair = [rig.send(at(-5.0, 0.0), at(5.0, 0.0)), rig.send(at(5.0, 0.0), at(-5.0, 0.0))];
    for _ in 0..170 {
        rig.step(1);
        assert!(closest_pair(&rig, &pair) > 0.75);
    }
    assert_eq!(pair.map(|it| rig.state(it)), [AgentState::Arrived; 2]);
}

#[test]
fn two_in_a_passage_for_one_both_get_through() {
    let mut rig = Rig::with_floor(20.0);
    rig.wall(at(0.0, -5.55), 4.0, 10.0);
    rig.wall(at(0.0, 5.55), 4.0, 10.0);
    let pair = [rig.send(at(-5.0, 0.0), at(6.0, 0.0)), rig.send(at(5.0, 0.0), at(-6.0, 0.0))];
    for _ in 0..600 {
        rig.step(1);
        assert!(closest_pair(&rig, &pair) > 0.6);
    }
    assert_eq!(pair.map(|it| rig.state(it)), [AgentState::Arrived; 2]);
}

#[test]
fn a_heap_on_one_spot_spreads_out_within_its_walls_and_rests() {
    let mut rig = Rig::with_floor(12.0);
    rig.wall(at(0.0, 0.0), 0.1, 12.0);
    let heap: Vec<_> = (0..20).map(|_| rig.spawn(at(1.0, 5.0), Agent::default())).collect();
    rig.step(240);
    assert!(closest_pair(&rig, &heap) > 0.75, "{}", closest_pair(&rig, &heap));
    for place in heap.iter().map(|&agent| rig.position(agent)) {
        assert!(place.x > 0.35 && place.z < 5.7 && place.y == 0.0, "{place}");
    }
    assert!(rig.is_at_rest());
}

#[test]
fn a_crowd_files_through_a_door_and_comes_to_rest_at_its_goal() {
    let mut rig = Rig::with_floor(30.0);
    rig.wall(at(0.0, -8.0), 0.5, 14.6);
    rig.wall(at(0.0, 8.0), 0.5, 14.6);
    let crowd: Vec<_> =
        ranks(40, at(-4.0, -3.5)).map(|from| rig.send(from, at(8.0, 0.0))).collect();
    for _ in 0..1500 {
        rig.step(1);
        assert!(closest_pair(&rig, &crowd) > 0.6, "{}", closest_pair(&rig, &crowd));
        assert!(crowd.iter().all(|&agent| rig.clearance(rig.position(agent)) > 0.275));
    }
    for &agent in &crowd {
        assert_eq!(rig.state(agent), AgentState::Arrived, "{}", rig.position(agent));
        assert!(rig.position(agent).distance(at(8.0, 0.0)) < 5.0, "{}", rig.position(agent));
    }
    assert!(rig.is_at_rest());
}

#[test]
fn chasers_of_three_sizes_surround_a_target_and_then_stand_still() {
    let mut rig = Rig::with_floor(60.0);
    let target = rig.spawn(Vec3::ZERO, Agent::default());
    let mut crowd = Vec::new();
    for (index, from) in ranks(64, at(-5.0, -3.5)).enumerate() {
        let radius = if index == 20 { 1.0 } else { [0.3, 0.4][index % 2] };
        crowd.push(rig.spawn(from * 2.0, Agent::default().with_radius(radius)));
        rig.agent(crowd[index]).chase(target);
    }
    rig.step(900);
    assert!(rig.is_at_rest());
    assert_eq!(rig.position(target), Vec3::ZERO);
    let mut arrived = 0;
    for &one in &crowd {
        let radius = rig.agent(one).radius;
        if rig.state(one) == AgentState::Arrived {
            arrived += 1;
            assert!(rig.position(one).length() < radius + 0.4 + 0.26);
        }
        assert!(rig.position(one).length() < 7.0, "{}", rig.position(one));
        for &other in crowd.iter().filter(|&&other| other != one) {
            let radii = radius + rig.agent(other).radius;
            assert!(rig.position(one).distance(rig.position(other)) > 0.95 * radii);
        }
    }
    assert!(arrived >= 5, "{arrived}");
}

#[test]
fn a_crowd_waits_still_at_a_goal_that_it_cannot_reach() {
    let mut rig = Rig::with_floor(30.0);
    let wall = rig.wall(at(0.0, 0.0), 0.5, 30.0);
    let crowd: Vec<_> =
        ranks(24, at(-6.0, -3.5)).map(|from| rig.send(from, at(8.0, 0.0))).collect();
    rig.step(600);
    assert!(crowd.iter().all(|&agent| rig.state(agent) == AgentState::Unreachable));
    assert!(rig.is_at_rest());
    rig.world.despawn(wall);
    rig.step(600);
    assert!(crowd.iter().all(|&agent| rig.state(agent) == AgentState::Arrived));
    assert!(crowd.iter().all(|&agent| rig.position(agent).x > 3.0));
}

fn hunt(count: usize) -> (Rig, Entity, Vec<Entity>) {
    let mut rig = Rig::with_rooms();
    let target = rig.spawn(at(-18.0, -18.0), Agent::default().with_speed(5.0));
    let chasers = rig.spawn_chasers(count, target);
    (rig, target, chasers)
}

#[test]
fn a_hunt_gives_the_same_bits_twice_whatever_is_asked_meanwhile() {
    let [one, other] = [false, true].map(|asks| {
        let (mut rig, target, chasers) = hunt(100);
        let door = rig.block(dotglade_sim::Transform::at(8.0, 4.5, 0.0), Vec3::splat(3.0));
        for tick in 0..420 {
            rig.patrol(target);
            rig.place(door).y = (4.5 - tick as f32 * 0.02).max(1.5);
            rig.step(1);
            if asks && tick % 40 == 0 {
                rig.find(&Agent::default(), at(2.0, 2.0), at(18.0, tick as f32 / 20.0));
            }
            for &chaser in chasers.iter().filter(|_| tick % 10 == 0) {
                assert!(rig.clearance(rig.position(chaser)) > 0.275);
            }
        }
        chasers.iter().map(|&it| rig.position(it).to_array().map(f32::to_bits)).collect::<Vec<_>>()
    });
    assert_eq!(one, other);
}

#[test]
fn every_chaser_finds_its_way_through_the_rooms() {
    let (mut rig, target, chasers) = hunt(60);
    rig.step(2400);
    for chaser in chasers {
        let place = rig.position(chaser);
        assert!(place.distance(rig.position(target)) < 8.0, "{place}");
    }
    assert!(rig.is_at_rest());
}

#[test]
fn a_steady_tick_allocates_nothing() {
    let (mut rig, target, _) = hunt(60);
    let mut run = |ticks| {
        (0..ticks).for_each(|_| {
            rig.patrol(target);
            rig.tick_paths();
        });
    };
    run(4000);
    assert_eq!(allocation_counter::measure(|| run(300)).count_total, 0);
}

#[test]
fn agents_with_goals_of_their_own_all_get_there_among_turned_walls() {
    let mut random = fastrand::Rng::with_seed(11);
    for _ in 0..8 {
        let mut rig = Rig::with_floor(30.0);
        for cell in 0..16 {
            let middle = at((cell % 4) as f32 * 7.0 - 10.5, (cell / 4) as f32 * 7.0 - 10.5);
            rig.turned_wall(middle, 2.0 + 3.5 * random.f32(), 0.6, 3.2 * random.f32());
        }
        let places = std::iter::repeat_with(|| at(random.f32() - 0.5, random.f32() - 0.5) * 28.0);
        let places: Vec<_> = places.filter(|&it| rig.clearance(it) > 0.6).take(160).collect();
        let crowd: Vec<_> = places.chunks(2).map(|ends| rig.send(ends[0], ends[1])).collect();
        for _ in 0..120 {
            rig.step(10);
            assert!(crowd.iter().all(|&agent| rig.clearance(rig.position(agent)) > 0.275));
        }
        for &agent in &crowd {
            assert_eq!(rig.state(agent), AgentState::Arrived, "{}", rig.position(agent));
        }
        assert!(rig.is_at_rest());
    }
}

#[test]
fn a_hero_who_is_surrounded_stays_put_and_can_walk_out() {
    let mut rig = Rig::with_floor(60.0);
    let hero = rig.spawn(Vec3::ZERO, Agent::default());
    rig.world.insert(hero, dotglade_collision::Character::new(0.4, 1.7));
    for from in ranks(32, at(-4.0, -3.5)) {
        let chaser = rig.spawn(from, Agent::default().with_speed(3.0));
        rig.agent(chaser).chase(hero);
    }
    rig.step(600);
    assert!(rig.position(hero).length() < 0.05);
    rig.agent(hero).go_to(at(-15.0, 0.0));
    assert!(rig.follow(hero).len() < 600);
    assert!(rig.position(hero).distance(at(-15.0, 0.0)) < 0.15);
}
