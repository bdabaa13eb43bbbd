use crate::rig::*;

#[test]
fn a_thrown_body_follows_a_parabola_under_the_set_gravity() {
    let mut rig = Rig::new();
    rig.world.spawn(Gravity::new(vec3(2.0, -20.0, 0.0)));
    let throw = vec3(0.0, 5.0, 3.0);
    let ball = rig.ball(Vec3::ZERO, Body::default().with_gravity_scale(0.5).with_velocity(throw));
    rig.step(60);
    let pull = vec3(1.0, -10.0, 0.0);
    assert_at(rig.position(ball), throw + pull / 2.0, 0.03);
    assert_at(rig.read::<Body>(ball).velocity, throw + pull, 1e-3);
}

#[test]
fn impulses_and_damping_obey_mechanics() {
    let mut rig = Rig::new();
    let body = Body::default().with_gravity_scale(0.0).with_mass(4.0).with_spin_damping(0.0);
    let (ball, slowed) =
        (rig.ball(Vec3::Z * 5.0, body), rig.ball(Vec3::ZERO, body.with_damping(1.0)));
    rig.edit::<Body>(ball).push_at(Vec3::X * 2.0, vec3(0.0, 0.5, 5.0));
    rig.edit::<Body>(slowed).push(Vec3::X * 4.0);
    rig.step(60);
    assert_at(rig.position(ball), vec3(0.5, 0.0, 5.0), 1e-3);
    let inertia = 0.4 * 4.0 * 0.25_f32;
    assert_at(rig.read::<Body>(ball).spin, Vec3::NEG_Z * (1.0 / inertia).to_degrees(), 0.5);
    assert_near(rig.read::<Body>(slowed).velocity.x, (-1.0_f32).exp(), 0.01);
}

#[test]
fn friction_stops_a_slide_and_bounce_returns_speed() {
    let mut rig = Rig::with_floor();
    let sliding = Body::default().with_velocity(Vec3::X * 5.0).with_upright(true);
    let crate_ =
        rig.world.spawn((at(Vec3::Y * 0.5), Collider::default().with_friction(0.1), sliding));
    let ball = rig.ball(vec3(0.0, 4.5, 5.0), Body::default());
    rig.edit::<Collider>(ball).bounce = 0.5;
    rig.step(60);
    let heights = (0..90).map(|_| (rig.step(1), rig.position(ball).y).1);
    assert_near(heights.fold(0.0, f32::max), 0.5 + 4.0 * 0.25, 0.1);
    assert_near(rig.position(crate_).x, 25.0 / (2.0 * 0.3 * 9.81), 0.15);
}

#[test]
fn a_body_sleeps_and_wakes_when_teleported_or_undermined() {
    let mut rig = Rig::with_floor();
    let shelf = rig.mesh_block(vec3(0.0, 2.0, 0.0), vec3(3.0, 0.2, 3.0));
    let ball = rig.ball(Vec3::Y * 4.0, Body::default());
    let settle = |rig: &mut Rig, wanted: Vec3| {
        rig.step(240);
        assert!(rig.read::<Body>(ball).is_asleep());
        assert_at(rig.position(ball), wanted, 0.02);
    };
    settle(&mut rig, Vec3::Y * 2.6);
    rig.put(ball, vec3(1.0, 3.0, 0.5));
    settle(&mut rig, vec3(1.0, 2.6, 0.5));
    rig.world.insert(shelf, Velocity { linear: Vec3::Y, ..Velocity::default() });
    rig.step(60);
    rig.world.remove::<Velocity>(shelf);
    settle(&mut rig, vec3(1.0, 3.6, 0.5));
    rig.world.despawn(shelf);
    settle(&mut rig, vec3(1.0, 0.5, 0.5));
}

#[test]
fn a_body_is_made_of_its_descendants_and_lives_under_a_mirrored_parent() {
    let mut rig = Rig::of_scene(
        r#"{"entities": [
        {"Transform": {"scale": 40}, "Shape": {"kind": "plane"}, "Collider": {}},
        {"Transform": {"position": [0, 1, 0], "rotation": [0, 90, 0], "scale": [-2, 2, 2]}, "children": [
          {"id": "bench", "Transform": {"position": [1, 2, 0], "rotation": [0, 0, 8]}, "Body": {}, "children": [
            {"Transform": {"position": [-1, -1, 0]}, "Collider": {}},
            {"Transform": {"position": [1, -1, 0]}, "Collider": {}}]}]}]}"#,
    );
    let built = rig.collision.work().shapes_built;
    rig.step(300);
    let bench = rig.find("bench");
    assert!(rig.read::<Body>(bench).is_asleep());
    assert_near(rig.position(bench).y, 1.0, 0.01);
    assert_at(rig.read::<Transform>(bench).rotation * Vec3::Y, Vec3::Y, 0.01);
    assert_near(rig.height_at(0.0, 0.0).unwrap(), 2.0, 0.02);
    assert_eq!((rig.complaints(), rig.collision.work().shapes_built), (vec![], built));
}

#[test]
fn a_fast_body_is_stopped_by_a_thin_wall_unless_it_ignores_its_layer() {
    let mut rig = Rig::new();
    let wall = rig.mesh_block(Vec3::X * 10.0, vec3(0.05, 20.0, 20.0));
    rig.edit::<Collider>(wall).layer = "bars".into();
    let shot = Body::default().with_gravity_scale(0.0).with_velocity(Vec3::X * 200.0);
    let [stopped, ghost] = [0.0, 3.0].map(|z| rig.ball(Vec3::Z * z, shot));
    rig.edit::<Collider>(ghost).ignores = vec!["bars".into()];
    rig.step(30);
    assert!(rig.position(stopped).x < 9.6, "{}", rig.position(stopped));
    assert_near(rig.position(ghost).x, 100.0, 0.01);
}

#[test]
fn a_save_in_flight_goes_on_as_the_game_would_have() {
    let mut rig = Rig::of_scene(
        r#"{"entities": [
        {"id": "ball", "Collider": {}, "Body": {"velocity": [1, 9, 0], "spin": [0, 90, 0]}},
        {"id": "hero", "Transform": {"position": [0, 0, 9]}, "Character": {"velocity": [2, 0, 0], "vertical_speed": 6}}]}"#,
    );
    rig.step(20);
    let mut loaded = Rig::of_scene(&rig.saved());
    rig.step(20);
    loaded.step(20);
    for id in ["ball", "hero"] {
        assert_at(loaded.position(loaded.find(id)), rig.position(rig.find(id)), 1e-4);
    }
}

#[test]
fn two_runs_give_the_same_bits() {
    let run = || {
        let (mut rig, mut random) = (Rig::new(), fastrand::Rng::with_seed(4));
        rig.world.spawn((dotglade_outdoors::Terrain::default(), Collider::default()));
        for _ in 0..15 {
            rig.ball(within(&mut random, 3.0) + Vec3::Y * 6.0, Body::default());
            rig.walker(within(&mut random, 3.0).with_y(3.0), within(&mut random, 2.0));
        }
        let before = rig.saved();
        rig.step(150);
        assert_ne!(rig.saved(), before);
        let places = rig.world.query::<&Transform>();
        places.map(|(_, it)| it.to_affine().to_cols_array().map(f32::to_bits)).collect::<Vec<_>>()
    };
    assert_eq!(run(), run());
}
