use dotglade_outdoors::Terrain;
use dotglade_sim::Player;

use crate::rig::*;

const BLOCKS: [fn(&mut Rig, Vec3, Vec3) -> Entity; 2] = [Rig::block, Rig::mesh_block];

fn is_grounded(rig: &Rig, hero: Entity) -> bool {
    rig.read::<Character>(hero).is_grounded()
}

#[test]
fn it_falls_freely_lands_and_jumps_to_its_height() {
    let mut rig = Rig::with_floor();
    let hero = rig.walker(Vec3::Y * 10.0, Vec3::ZERO);
    rig.step(60);
    assert_near(rig.position(hero).y, 10.0 - 9.81 / 2.0, 1e-3);
    assert!(!rig.edit::<Character>(hero).jump());
    rig.step(60);
    assert_at(rig.position(hero), Vec3::ZERO, 1e-3);
    for (ceiling, top) in [(9.0, 1.0), (2.2, 0.5)] {
        rig.block(Vec3::Y * (ceiling + 0.5), vec3(4.0, 1.0, 4.0));
        assert!(rig.edit::<Character>(hero).jump());
        let heights = (0..70).map(|_| (rig.step(1), rig.position(hero).y).1);
        assert_near(heights.fold(0.0, f32::max), top, 5e-3);
    }
}

#[test]
fn it_climbs_a_step_only_up_to_its_limit_at_any_speed_and_width() {
    for (block, radius) in BLOCKS.into_iter().flat_map(|it| [0.15, 0.3, 1.5].map(|r| (it, r))) {
        for (speed, height) in [0.5, 4.0, 30.0].into_iter().flat_map(|it| [(it, 0.34), (it, 0.36)])
        {
            let mut rig = Rig::with_floor();
            block(&mut rig, vec3(7.0, height / 2.0, 0.0), vec3(10.0, height, 20.0));
            let hero = Character::new(radius, 3.0).with_velocity(vec3(speed, 0.0, speed / 4.0));
            let hero = rig.world.spawn(hero);
            let mut highest = 0.0_f32;
            for _ in 0..(240.0 / speed) as u32 {
                rig.step(1);
                assert!(is_grounded(&rig, hero), "{radius} {speed} {height}");
                highest = highest.max(rig.position(hero).y);
            }
            let rim = (radius * radius - (radius - height).max(0.0).powi(2)).sqrt();
            let wanted =
                if height < 0.35 { vec3(4.0, height, 1.0) } else { vec3(2.0 - rim, 0.0, 1.0) };
            assert_at(rig.position(hero), wanted, 0.02);
            assert_near(highest, wanted.y, 1e-3);
        }
    }
}

#[test]
fn it_climbs_slopes_up_to_its_limit_and_keeps_to_them_going_down() {
    for (degrees, step) in [(20.0_f32, 0.35), (49.0, 0.35), (49.0, 0.0), (52.0, 0.35), (75.0, 0.35)]
    {
        let (mut rig, rise) = (Rig::with_floor(), degrees.to_radians().tan());
        let ramp = at(vec3(0.0, 3.0 * rise, -4.0)).with_scale(vec3(6.0, 6.0 * rise, 6.0));
        rig.world.spawn((ramp, Shape::new(ShapeKind::Ramp), Collider::default()));
        let hero = Character::default().with_step_height(step).with_velocity(Vec3::NEG_Z * 4.0);
        let hero = rig.world.spawn(hero);
        rig.step(60);
        if degrees > 50.0 {
            let toe = 0.3 * (degrees / 2.0).to_radians().tan();
            assert_at(rig.position(hero), Vec3::Z * (toe - 1.0), 0.01);
            rig.put(hero, vec3(0.0, 4.0 * rise, -4.0));
            rig.edit::<Character>(hero).velocity = Vec3::ZERO;
            rig.step(150);
            assert_near(rig.position(hero).y, 0.0, 1e-3);
            continue;
        }
        let hover = 0.3 / degrees.to_radians().cos() - 0.3;
        let wanted = vec3(0.0, 3.0 * rise + hover, -4.0);
        rig.edit::<Character>(hero).velocity = Vec3::ZERO;
        rig.step(30);
        assert_at(rig.position(hero), wanted, 0.01);
        rig.edit::<Character>(hero).velocity = Vec3::Z * 12.0;
        assert!((0..20).all(|_| (rig.step(1), is_grounded(&rig, hero)).1));
        assert_at(rig.position(hero), Vec3::ZERO, 0.01);
    }
}

#[test]
fn it_slides_over_the_seams_of_a_wall_into_a_corner_and_never_tunnels() {
    for block in BLOCKS {
        let mut rig = Rig::with_floor();
        for z in 0..9 {
            block(&mut rig, vec3(1.01, 1.0, z as f32), vec3(0.02, 2.0, 1.0));
        }
        block(&mut rig, vec3(0.0, 1.0, 8.01), vec3(9.0, 2.0, 0.02));
        let hero = rig.walker(Vec3::ZERO, vec3(3.0, 0.0, 3.0));
        rig.step(120);
        assert_at(rig.position(hero), vec3(0.7, 0.0, 6.0), 0.01);
        assert_at(rig.read::<Character>(hero).actual_velocity(), Vec3::Z * 3.0, 0.05);
        rig.edit::<Character>(hero).velocity *= 1000.0;
        rig.step(5);
        assert_at(rig.position(hero), vec3(0.7, 0.0, 7.7), 0.01);
    }
}

#[test]
fn it_keeps_to_stairs_both_ways_and_falls_off_a_cliff() {
    let mut rig = Rig::with_floor();
    for stair in 1..=10 {
        let (front, top) = (stair as f32 * 0.3, stair as f32 * 0.25);
        rig.mesh_block(vec3((front + 6.0) / 2.0, top / 2.0, 0.0), vec3(6.0 - front, top, 4.0));
    }
    let hero = rig.walker(Vec3::NEG_X, Vec3::ZERO);
    for (speed, end) in
        [(5.0, vec3(4.0, 2.5, 0.0)), (-5.0, Vec3::NEG_X), (5.0, vec3(4.0, 2.5, 0.0))]
    {
        rig.edit::<Character>(hero).velocity.x = speed;
        assert!((0..60).all(|_| (rig.step(1), is_grounded(&rig, hero)).1));
        assert_at(rig.position(hero), end, 0.01);
    }
    rig.step(40);
    assert!(!is_grounded(&rig, hero) && rig.position(hero).y > 1.0);
    rig.step(60);
    assert_near(rig.position(hero).y, 0.0, 1e-3);
}

#[test]
fn wanderers_on_terraces_stay_on_them_and_climb_no_cliff() {
    let rows = [
        "9999999999",
        "9111000009",
        "9111--0009",
        "9111--0009",
        "9111000209",
        "9000000009",
        "9020002209",
        "9000002009",
        "9000000009",
        "9999999999",
    ];
    let (mut rig, mut random) = (Rig::new(), fastrand::Rng::with_seed(5));
    let terrain = Terrain::new(rows);
    rig.world.spawn((terrain.clone(), Collider::default()));
    let crowd = [-2.0, -1.0, 0.0, 1.0, 2.0, 3.0].map(|x| rig.walker(vec3(x, 0.5, 0.5), Vec3::ZERO));
    let (mut distance, mut highest) = (0.0, 0.0_f32);
    for tick in 0..3000 {
        for hero in crowd.into_iter().filter(|_| tick % 40 == 0) {
            rig.edit::<Character>(hero).velocity = within(&mut random, 6.0);
        }
        rig.step(1);
        for hero in crowd {
            let feet = rig.position(hero);
            let ground = terrain.height_at(Vec2::new(feet.x, feet.z)).unwrap();
            assert!(feet.y > ground - 0.01 && feet.y < 1.15, "{feet} over {ground}");
            distance += rig.read::<Character>(hero).actual_velocity().length() * TICK;
            highest = highest.max(feet.y);
        }
    }
    assert!(distance > 600.0 && highest > 0.99, "{distance} {highest}");
}

#[test]
fn it_rides_a_platform_that_moves_and_turns_and_falls_when_that_goes() {
    for rise in [2.0, -2.0] {
        let mut rig = Rig::new();
        let platform = rig.block(Vec3::NEG_Y * 0.5, vec3(6.0, 1.0, 6.0));
        let hero = rig.walker(Vec3::X * 2.0, Vec3::ZERO);
        rig.step(5);
        rig.world
            .insert(platform, Velocity { linear: vec3(3.0, rise, 0.0), angular: Vec3::Y * 90.0 });
        rig.step(60);
        assert_at(rig.position(hero), vec3(3.0, rise, -2.0), 0.01);
        assert_eq!(rig.read::<Character>(hero).ground(), Some(platform));
        rig.world.remove::<Velocity>(platform);
        rig.step(5);
        rig.world.despawn(platform);
        rig.step(30);
        assert!(rig.position(hero).y < rise - 1.0);
    }
}

#[test]
fn it_is_pushed_by_a_door_and_lifted_out_of_a_floor() {
    for block in BLOCKS {
        let mut rig = Rig::new();
        block(&mut rig, Vec3::NEG_Y * 2.0, vec3(20.0, 4.0, 20.0));
        let door = block(&mut rig, vec3(-1.5, 1.0, 0.0), vec3(1.0, 2.0, 4.0));
        let hero = rig.walker(Vec3::NEG_Y * 1.2, Vec3::ZERO);
        rig.step(5);
        assert_at(rig.position(hero), Vec3::ZERO, 1e-3);
        rig.world.insert(door, Velocity { linear: Vec3::X * 3.0, ..Velocity::default() });
        rig.step(60);
        assert_at(rig.position(hero), Vec3::X * 2.3, 0.01);
    }
}

#[test]
fn velocity_and_player_walk_it_but_a_teleport_passes_walls() {
    let mut rig = Rig::with_floor();
    rig.block(Vec3::X * 2.0, vec3(0.1, 4.0, 20.0));
    let drifter = rig
        .world
        .spawn((Character::default(), Velocity { linear: Vec3::X * 40.0, ..Velocity::default() }));
    let player = rig.world.spawn((at(Vec3::Z * 3.0), Character::default(), Player::default()));
    rig.sync();
    for _ in 0..60 {
        rig.put(player, rig.position(player) + Vec3::X * 7.0 * TICK);
        rig.step(1);
    }
    assert_at(rig.position(drifter), Vec3::X * 1.65, 0.01);
    assert_at(rig.position(player), vec3(1.65, 0.0, 3.0), 0.01);
    rig.put(player, Vec3::X * 3.0);
    rig.step(2);
    assert_at(rig.position(player), Vec3::X * 3.0, 1e-3);
    rig.put(player, rig.position(player) + Vec3::Y * 4.0 * TICK);
    rig.step(27);
    assert_near(rig.position(player).y, 1.0, 0.01);
}

#[test]
fn characters_block_each_other_unless_told_not_to_and_a_heap_spreads() {
    let mut rig = Rig::with_floor();
    let still = rig.walker(Vec3::X * 2.0, Vec3::ZERO);
    rig.step(2);
    let hero = rig.walker(Vec3::ZERO, Vec3::X * 4.0);
    let heap = [(); 5].map(|()| rig.walker(Vec3::Z * 9.0, Vec3::ZERO));
    rig.step(60);
    assert_at(rig.position(hero), Vec3::X * 1.4, 0.01);
    rig.edit::<Character>(hero).ignores = vec!["character".into()];
    rig.step(60);
    assert_at(rig.position(hero), Vec3::X * 5.4, 0.01);
    assert_at(rig.position(still), Vec3::X * 2.0, 1e-3);
    for (one, other) in (0..5).flat_map(|one| (0..one).map(move |other| (one, other))) {
        assert!(rig.position(heap[one]).distance(rig.position(heap[other])) > 0.59);
    }
}

#[test]
fn it_pushes_a_light_crate_but_not_a_heavy_one() {
    for (mass, least, most) in [(10.0, 3.0, 4.1), (500.0, 1.19, 1.25)] {
        let mut rig = Rig::with_floor();
        let body = Body::default().with_mass(mass);
        rig.world.spawn((at(vec3(2.0, 0.5, 0.0)), Collider::default(), body));
        let hero = rig.walker(Vec3::ZERO, Vec3::X * 2.0);
        rig.step(120);
        assert!((least..most).contains(&rig.position(hero).x), "{}", rig.position(hero));
    }
}

#[test]
fn with_no_gravity_it_flies() {
    let mut rig = Rig::with_floor();
    let bat =
        rig.world.spawn(Character::default().with_gravity_scale(0.0).with_velocity(Vec3::ONE));
    rig.step(60);
    assert_at(rig.position(bat), Vec3::ONE, 1e-3);
    rig.edit::<Character>(bat).velocity.y = -3.0;
    rig.step(60);
    assert_at(rig.position(bat), vec3(2.0, 0.0, 2.0), 1e-3);
}

#[test]
fn it_walks_straight_and_comes_to_rest_far_out_on_a_vast_floor() {
    for block in BLOCKS {
        let mut rig = Rig::new();
        block(&mut rig, vec3(0.0, 99.5, 0.0), vec3(5000.0, 1.0, 5000.0));
        let start = vec3(2000.0, 100.0, 1995.0);
        block(&mut rig, start + Vec3::X * 3.5, vec3(1.0, 4.0, 300.0));
        let hero = rig.walker(start, vec3(2.0, 0.0, 4.0));
        assert!((0..180).all(|_| (rig.step(1), is_grounded(&rig, hero)).1));
        assert_at(rig.position(hero), start + vec3(2.7, 0.0, 12.0), 0.03);
        rig.edit::<Character>(hero).velocity = Vec3::ZERO;
        rig.step(5);
        let work = rig.collision.work();
        rig.step(5);
        assert_eq!(rig.collision.work(), work);
    }
}
