//! Particles, as the sprites that are published for them.

use dotglade_assets::Color;
use dotglade_ecs::{Entity, World};
use dotglade_outdoors::ParticlePreset::{self, *};
use dotglade_outdoors::{Emission, ParticleShape, ParticleSprite, Particles, Terrain};
use dotglade_sim::{Camera, Hidden, Projection, Time, Transform};
use glam::{EulerRot, Quat, Vec2, Vec3, Vec3Swizzles, vec3};

use crate::rig::Rig;

const PRESETS: [ParticlePreset; 7] = [Glitter, Fire, Smoke, Sparks, Dust, Fireflies, Rain];

fn rig_of(particles: Particles) -> (Rig, Entity) {
    let mut rig = Rig::new();
    let entity = rig.world.spawn((particles, Transform::IDENTITY));
    rig.frame(0.0);
    (rig, entity)
}

/// Particles that stay where they start, for a second.
fn still() -> Particles {
    let particles = Particles::default().with_speed(Vec2::ZERO).with_gravity(Vec3::ZERO);
    particles.with_area(Vec3::ZERO).with_lifetime(Vec2::ONE).with_rate(100.0)
}

fn usual_camera(target: Vec3) -> Transform {
    let turn = Quat::from_euler(EulerRot::YXZ, 45_f32.to_radians(), -30_f32.to_radians(), 0.0);
    Transform::IDENTITY.with_rotation(turn).with_position(target + turn * Vec3::Z * 60.0)
}

#[test]
fn every_preset_shows_in_its_first_frame_and_moves_on_twos() {
    for preset in PRESETS {
        let (mut rig, _) = rig_of(Particles::new(preset));
        let mut last = rig.sprites();
        assert!(last.len() >= 4, "{preset:?}");
        for frame in 1..=10 {
            let work = rig.outdoors.particles_worked_out();
            rig.frame(1.0 / 60.0);
            assert_eq!(rig.sprites() != last, frame % 5 == 0, "{preset:?} in frame {frame}");
            assert_eq!(rig.outdoors.particles_worked_out() != work, frame % 5 == 0);
            last = rig.sprites();
        }
        assert_eq!(rig.complaints(), [""; 0]);
    }
}

#[test]
fn a_field_beside_a_preset_overrides_it_and_is_all_that_is_saved() {
    let fields = r##""Particles": {"preset": "fire", "colors": ["#0000ff"]}"##;
    let blue = Rig::of_entity(fields);
    let plain = Rig::of_entity(r#""Particles": {"preset": "fire"}"#).sprites();
    let recolored = plain.iter().map(|it| ParticleSprite { color: Color::hex(0x0000ff), ..*it });
    assert_eq!(blue.sprites(), recolored.collect::<Vec<_>>());
    assert!(blue.saved().contains(fields));
}

#[test]
fn a_flight_agrees_with_small_steps_of_gravity_and_drag() {
    for drag in [0.0, 0.002, 1.5] {
        let gravity = vec3(1.0, -9.0, 0.0);
        let shot = still().with_emitting(false).with_burst(1).with_spread(0.0).with_drag(drag);
        let shot = shot.with_direction(Vec3::Z).with_speed(Vec2::splat(6.0)).with_gravity(gravity);
        let colors = [1, 2, 3].map(Color::hex);
        let (mut rig, _) = rig_of(shot.with_colors(colors.into()).with_sizes(vec![1.0, 3.0]));
        rig.frame(0.75);
        let (mut position, mut velocity) = (Vec3::ZERO, Vec3::Z * 6.0);
        for _ in 0..7500 {
            velocity += (gravity - velocity * drag) * 1e-4;
            position += velocity * 1e-4;
        }
        let [sprite] = rig.sprites()[..] else { panic!("one was emitted") };
        assert!(sprite.position.abs_diff_eq(position, 5e-3), "{sprite:?} is not at {position}");
        assert_eq!(sprite.color, colors[2]);
        assert!((1.75..=2.5).contains(&sprite.size));
    }
}

#[test]
fn particles_fill_their_shape_and_their_spread() {
    let reaches = |particles: Particles, measure: fn(Vec3) -> f32| {
        let (mut rig, _) = rig_of(particles.with_emitting(false).with_burst(2000));
        rig.frame(0.5);
        let all = rig.sprites().into_iter().map(|sprite| measure(sprite.position));
        all.fold(Vec2::new(f32::MAX, 0.0), |ends, it| Vec2::new(ends.x.min(it), ends.y.max(it)))
    };
    let shaped = |emission| still().with_emission(emission).with_area(Vec3::splat(4.0));
    let cone = still().with_speed(Vec2::ONE).with_spread(40.0);
    for (ends, least, most) in [
        (reaches(shaped(Emission::Box), |at| at.abs().max_element()), 0.0, 2.0),
        (reaches(shaped(Emission::Sphere), Vec3::length), 0.0, 2.0),
        (reaches(shaped(Emission::Disc), |at| at.xz().length()), 0.0, 2.0),
        (reaches(shaped(Emission::Ring), |at| at.xz().length()), 2.0, 2.0),
        (reaches(cone, |at| at.angle_between(Vec3::Y)), 0.0, 40_f32.to_radians()),
    ] {
        assert!((ends.x - least).abs() < 0.35 && (ends.y - most).abs() < 0.01, "{ends}");
    }
}

#[test]
fn a_stream_keeps_its_rate_and_its_limit_and_can_be_switched() {
    let (mut rig, entity) = rig_of(still());
    let mut count_after = |seconds, change: fn(&mut Particles)| {
        change(rig.world.get_mut(entity).unwrap());
        rig.frame(seconds);
        rig.sprites().len()
    };
    assert!(count_after(0.0, |_| {}).abs_diff(100) <= 1);
    assert!(count_after(0.5, |it| it.emitting = false).abs_diff(50) <= 1);
    assert_eq!(count_after(1.0, |_| {}), 0);
    assert!(count_after(0.25, |it| it.emitting = true).abs_diff(25) <= 1);
    assert!(count_after(0.5, |it| it.rate = Some(20.0)).abs_diff(35) <= 1);
    assert!((6..=7).contains(&count_after(2.0, |it| it.limit = Some(7))));
    assert_eq!(count_after(0.0, |it| it.fire(500)), 7);
    assert!(rig_of(still().with_warm(false)).0.sprites().is_empty());
}

#[test]
fn a_one_shot_shows_at_once_and_despawns_when_it_is_done() {
    let timed = still().with_duration(0.5).with_despawn(true);
    for (particles, seconds) in [(Particles::one_shot(Sparks, 30), 1.0), (timed, 1.5)] {
        let burst = particles.burst as usize;
        let (mut rig, entity) = rig_of(particles);
        assert_eq!(rig.sprites().len(), burst);
        rig.frame(seconds - 0.2);
        assert!(rig.world.contains(entity) && !rig.sprites().is_empty());
        rig.frame(0.35);
        assert!(!rig.world.contains(entity) && rig.sprites().is_empty());
    }
}

#[test]
fn particles_stay_behind_unless_they_follow() {
    for follows in [false, true] {
        let (mut rig, entity) = rig_of(still().with_follows(follows));
        rig.frame_with(2.0, |world| world.get_mut::<Transform>(entity).unwrap().position.x += 0.1);
        let mut places: Vec<_> = rig.sprites().iter().map(|sprite| sprite.position.x).collect();
        places.sort_by(f32::total_cmp);
        let tail = if follows { 12.0 } else { 6.0 };
        assert!((places[0] - tail).abs() < 0.13 && places[places.len() - 1] > 11.87, "{places:?}");
        assert!(places.windows(2).all(|pair| pair[1] - pair[0] < 0.13));
    }
}

#[test]
fn a_burst_starts_where_its_tick_leaves_the_emitter() {
    let (mut rig, entity) = rig_of(still().with_emitting(false));
    rig.frame_with(1.0 / 60.0, |world| {
        world.get_mut::<Particles>(entity).unwrap().fire(3);
        world.insert(entity, Transform::at(9.0, 0.0, 0.0));
    });
    assert_eq!(rig.sprites().iter().map(|it| it.position.x).collect::<Vec<_>>(), [9.0; 3]);
}

#[test]
fn any_frame_rate_gives_the_same_particles() {
    let play = |fps: u32| {
        let (mut rig, entity) = rig_of(Particles::new(Fire));
        let script = |world: &mut World| {
            let tick = world.resource::<Time>().unwrap().tick();
            for (_, place) in world.query_mut::<&mut Transform>().filter(|_| tick % 30 < 20) {
                place.position.x += 0.05;
            }
            let particles = world.get_mut::<Particles>(entity).unwrap();
            particles.emitting = !(80..95).contains(&tick);
            particles.fire(if tick.is_multiple_of(37) { 9 } else { 0 });
            if tick == 71 {
                world.spawn((Particles::one_shot(Sparks, 20), Transform::at(1.0, 2.0, 3.0)));
                world.spawn((Particles::new(Smoke).with_rate(200.0), Transform::IDENTITY));
            }
        };
        (0..fps * 2).for_each(|_| rig.frame_with(1.0 / f64::from(fps), script));
        rig.sprites()
    };
    assert!(play(60).len() > 500);
    for fps in [1, 7, 30, 144] {
        assert!(play(fps) == play(60), "at {fps} frames a second");
    }
}

#[test]
fn seeds_decide_and_places_stand_in_for_them() {
    let sizes = |particles: Particles, x| {
        let mut rig = Rig::new();
        rig.world.spawn((particles, Transform::at(x, 0.0, 0.0)));
        rig.frame(0.0);
        rig.sprites().iter().map(|sprite| sprite.size).collect::<Vec<_>>()
    };
    assert_ne!(sizes(still(), 0.0), sizes(still(), 5.0));
    assert_eq!(sizes(still().with_seed(1), 0.0), sizes(still().with_seed(1), 5.0));
    assert_ne!(sizes(still().with_seed(1), 0.0), sizes(still().with_seed(2), 0.0));
}

#[test]
fn a_camera_leaves_out_only_what_it_cannot_see() {
    let mut rng = fastrand::Rng::with_seed(3);
    let mut rig = Rig::new();
    rig.world.spawn(Particles::new(Rain).with_area(vec3(300.0, 0.0, 300.0)).with_rate(4000.0));
    for number in 0..1500 {
        let place = Transform::at(rng.f32() * 300.0 - 150.0, 0.0, rng.f32() * 300.0 - 150.0);
        rig.world.spawn((Particles::new(PRESETS[number % 6]), place));
    }
    rig.frame(0.5);
    let all = rig.sprites();
    let camera = rig.world.spawn(());
    for projection in [Projection::Orthographic, Projection::Perspective].repeat(3) {
        let place = usual_camera(vec3(rng.f32(), 0.0, rng.f32()) * 40.0);
        rig.world
            .insert(camera, (Camera::default().with_projection(projection).with_fov(20.0), place));
        rig.frame(0.0);
        let to_view = place.to_affine().inverse();
        let is_seen = |sprite: &&ParticleSprite| {
            let at = to_view.transform_point3(sprite.position);
            let half = match projection {
                Projection::Perspective => -at.z * 10_f32.to_radians().tan(),
                _ => 360.0 / 16.0 / 2.0,
            };
            at.x.abs() < half * 32.0 / 9.0 && at.y.abs() < half * 1.5
        };
        let shown = rig.sprites();
        assert!(shown.len() < all.len() / 3 && shown.iter().filter(is_seen).count() > 500);
        assert!(shown.iter().filter(is_seen).eq(all.iter().filter(is_seen)));
    }
}

#[test]
fn what_is_out_of_sight_or_hidden_is_not_worked_out() {
    let work = |side: f32| {
        let mut rig = Rig::new();
        rig.world.spawn((Camera::default(), usual_camera(Vec3::ZERO)));
        rig.world.spawn(Particles::new(Rain).with_area(vec3(side, 0.0, side)));
        rig.world.spawn((Particles::new(Fire), Transform::at(900.0, 0.0, 0.0)));
        rig.frame(0.0);
        rig.outdoors.particles_worked_out()
    };
    assert!(work(720.0) < work(180.0) * 11 / 10 && work(0.0) < 3);

    let (mut rig, entity) = rig_of(Particles::default());
    let parent = rig.world.spawn(Hidden);
    rig.world.set_parent(entity, Some(parent)).unwrap();
    let before = rig.outdoors.particles_worked_out();
    rig.frame(0.5);
    assert_eq!((rig.sprites().len(), rig.outdoors.particles_worked_out()), (0, before));
}

#[test]
fn rain_covers_its_area_and_splashes_on_the_ground() {
    let terrain = Terrain::default();
    for floor in [None, Some(0.5)] {
        let mut rain = Particles::new(Rain).with_area(vec3(30.0, 0.0, 30.0)).with_rate(5000.0);
        rain.floor = floor;
        let (mut rig, _) = rig_of(rain);
        rig.world.spawn(terrain.clone());
        rig.frame(1.0);
        let (splashes, drops): (Vec<_>, Vec<_>) =
            rig.sprites().into_iter().partition(|it| it.lies_flat);
        assert!(splashes.len().abs_diff(1250) < 150, "a quarter of a second's: {}", splashes.len());
        for ParticleSprite { position, shape, .. } in &splashes {
            let ground = terrain.height_at(position.xz()).unwrap_or(0.0).max(floor.unwrap_or(0.0));
            assert!((0.0..0.05).contains(&(position.y - ground)) && *shape == ParticleShape::Ring);
        }
        assert!(splashes.iter().any(|splash| splash.position.y > 2.0));
        for corner in [vec3(13.0, 0.0, 13.0), vec3(-13.0, 0.0, 13.0), vec3(13.0, 0.0, -13.0)] {
            assert!(splashes.iter().any(|splash| splash.position.distance(corner) < 2.0));
        }
        assert!(drops.iter().all(|drop| drop.position.y >= 0.0 && drop.streak.y >= 0.0));
    }
}

#[test]
fn absurd_settings_are_complained_of_once() {
    for particles in [
        still().with_rate(f32::INFINITY),
        still().with_lifetime(Vec2::ZERO),
        still().with_gravity(Vec3::NAN),
        still().with_steps_per_second(-1.0),
        still().with_colors(Vec::new()),
        still().with_sizes(Vec::new()),
    ] {
        let (mut rig, entity) = rig_of(particles);
        rig.frame_with(0.1, |world| world.get_mut::<Particles>(entity).unwrap().fire(u32::MAX));
        assert_eq!((rig.complaints().len(), rig.sprites().len()), (1, 0));
        rig.world.insert(entity, still());
        rig.frame(0.1);
        assert!(rig.sprites().len().abs_diff(100) <= 1);
    }
    for scale in [f32::NAN, 0.0, 1e30] {
        let mut rig = Rig::new();
        let place = Transform::IDENTITY.with_scale(Vec3::splat(scale));
        rig.world.spawn((Particles::new(Rain).with_limit(100), place));
        rig.frame(0.1);
        assert!(
            rig.sprites().len() <= 100 && rig.sprites().iter().all(|it| it.position.is_finite())
        );
    }
}
