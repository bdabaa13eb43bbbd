//! Clouds, shafts of light and particles.

use dotglade::outdoors::*;

use crate::prelude::*;

/// White where the sun shines, and black under clouds.
fn clouded(clouds: Clouds, pitch: f32) -> (Scene, Entity, Entity) {
    let mut scene = Scene::of(App::new(), eye(-90.0, 0.0, 20.0));
    let ground = scene.add_floor(chalk());
    let sun = scene.add_glaring_sun(pitch, 90.0);
    scene.world.insert(sun, clouds.with_darkness(1.0).with_softness(0.0));
    (scene, ground, sun)
}

#[test]
fn cover_is_the_share_of_the_ground_in_shade() {
    on_each_backend(|screen| {
        let (mut scene, _, sun) = clouded(Clouds::default().with_size(0.2), -90.0);
        for cover in [0.0, 0.1, 0.35, 0.5, 0.8, 1.0] {
            scene.edit::<Clouds>(sun).cover = cover;
            let share = screen.texels(&mut scene).area_of(BLACK).len() as f32 / (160.0 * 120.0);
            let tolerance = if cover % 1.0 == 0.0 { 0.0 } else { 0.04 };
            assert!((share - cover).abs() <= tolerance, "{share} at a cover of {cover}");
        }
    });
}

/// The share of texels on which `after` agrees with `before` moved this far to the right.
fn agreement(before: &Picture, after: &Picture, shift: i32) -> f32 {
    let inner = || before.texels().filter(|(at, _)| (30..130).contains(&at.x));
    inner().filter(|&(at, rgb)| after.at(at + IVec2::X * shift) == rgb).count() as f32
        / inner().count() as f32
}

#[test]
fn clouds_fall_along_the_sun_and_drift_with_no_shadow_redrawn() {
    on_each_backend(|screen| {
        let clouds = Clouds::default().with_size(2.0).with_cover(0.5).with_velocity(Vec2::X);
        let (mut scene, ground, _) = clouded(clouds, -45.0);
        let low = screen.texels(&mut scene);
        scene.edit::<Transform>(ground).position.y += 1.0;
        let high = screen.texels(&mut scene);
        assert!(agreement(&low, &high, 16) > 0.999 && agreement(&low, &high, 0) < 0.8);

        for _ in 0..2 {
            scene.advance(0.25);
            screen.texels(&mut scene);
        }
        assert_eq!(scene.stats().shadow_views_drawn, 0);
        let later = screen.texels(&mut scene);
        let best = (-20..20).max_by_key(|&shift| (agreement(&high, &later, shift) * 1e4) as u32);
        assert!(best.is_some_and(|shift| (7..=11).contains(&shift)), "{best:?}");
    });
}

#[test]
fn a_sealed_room_gains_no_light_and_a_skylight_lets_one_shaft_in() {
    on_each_backend(|screen| {
        let mut scene = Scene::of(App::new(), Transform::at(0.0, 0.0, 4.0));
        let mut wall =
            |centre: [f32; 3], size: [f32; 3]| scene.add(cube(centre, size), flat(BLACK));
        for side in [-1.0, 1.0] {
            wall([side * 6.0, 0.0, 0.0], [0.3, 10.0, 12.0]);
            wall([0.0, 0.0, side * 5.0], [12.0, 10.0, 0.3]);
            wall([side * 3.5, 4.5, 0.0], [6.0, 0.3, 12.0]);
            wall([0.0, 4.5, side * 3.5], [12.0, 0.3, 6.0]);
        }
        wall([0.0, -4.5, 0.0], [12.0, 0.3, 12.0]);
        let lid = wall([0.0, 4.5, 0.0], [2.0, 0.3, 2.0]);
        let shafts = LightShafts::default().with_beams(1.0).with_bands(2);
        scene.spawn((Sun::default(), eye(-60.0, 90.0, 0.0), shafts));
        for projection in [Projection::Perspective, Projection::Orthographic] {
            scene.camera().projection = projection;
            assert_eq!(screen.texels(&mut scene).colors(), [BLACK].into(), "{projection:?}");
        }

        scene.world.despawn(lid);
        let picture = screen.texels(&mut scene);
        assert!(picture.colors().len() <= 3);
        // The light falls toward -X from the hole, whose thickness narrows it.
        let off_axis = |at: Vec2| {
            let (x, y) = ((at.x - 80.0) / 16.0, (60.0 - at.y) / 16.0);
            (x + (4.5 - y) / 3f32.sqrt()).abs()
        };
        let truth = |at| Some(off_axis(at) < 0.5 - 0.15 / 3f32.sqrt());
        assert!(assert_agrees(&picture, 1.0, truth, |rgb| rgb != BLACK)[&true] > 1000);
    });
}

/// One particle that stays as it is.
fn mote(shape: ParticleShape, texels: f32, rgb: Rgb) -> Particles {
    (Particles::default().with_emitting(false).with_burst(1).with_lifetime(Vec2::splat(100.0)))
        .with_area(Vec3::ZERO)
        .with_offset(Vec3::ZERO)
        .with_speed(Vec2::ZERO)
        .with_gravity(Vec3::ZERO)
        .with_turbulence(0.0)
        .with_drag(0.0)
        .with_colors(vec![color(rgb)])
        .with_sizes(vec![texels / 16.0])
        .with_shape(shape)
        .with_glows(true)
        .with_seed(1)
}

/// A preset makes each particle a little smaller, by a share that its seed decides.
fn size_to_ask_for(screen: &mut Screen, texels: f32) -> f32 {
    let large = mote(ParticleShape::Square, 110.0, RED);
    let drawn = picture_of(screen, &mut Scene::from_the_front(), large, Vec3::ZERO).area_of(RED);
    texels * 110.0 / (drawn.len() as f32).sqrt()
}

fn picture_of(screen: &mut Screen, scene: &mut Scene, particles: Particles, at: Vec3) -> Picture {
    let emitter = scene.spawn((particles, Transform::IDENTITY.with_position(at)));
    scene.advance(0.1);
    scene.advance(0.1);
    let picture = screen.texels(scene);
    scene.world.despawn(emitter);
    picture
}

#[test]
fn a_particle_is_whole_texels_of_one_shape_wherever_it_is() {
    on_each_backend(|screen| {
        use ParticleShape::*;
        let (mut scene, mut rng) = (Scene::from_a_corner(), Rng::with_seed(1));
        scene.camera().edges = true;
        let texel = size_to_ask_for(screen, 1.0);
        let cases = [
            (Square, 0.1, 1),
            (Square, 4.2, 16),
            (Disc, 3.0, 5),
            (Disc, 5.0, 21),
            (Ring, 5.0, 12),
            (Spark, 5.0, 9),
        ];
        for (shape, size, texels) in cases {
            let [a, b] = [(); 2].map(|()| {
                let at = between(&mut rng, [-1.0; 3], [1.0; 3]);
                let picture = picture_of(screen, &mut scene, mote(shape, size * texel, RED), at);
                assert_eq!(picture.colors(), [SKY, RED].into());
                let area = picture.area_of(RED);
                shifted(&area, -IVec2::from(*area.first().unwrap()))
            });
            assert!(a == b && a.len() == texels, "{shape:?} of {size}: {a:?}");
        }
        let faint = mote(Square, 8.0 * texel, RED).with_colors(vec![color(RED).with_alpha(0.25)]);
        assert_eq!(picture_of(screen, &mut scene, faint, Vec3::ZERO).area_of(RED).len(), 16);
    });
}

#[test]
fn particles_show_however_far_they_are_from_any_mesh() {
    on_each_backend(|screen| {
        let mut scene = Scene::from_the_front();
        for (z, texels) in [(19.0, 1), (-300.0, 1), (21.0, 0)] {
            let dot = mote(ParticleShape::Square, 0.5, RED);
            let picture = picture_of(screen, &mut scene, dot, Vec3::Z * z);
            assert_eq!(picture.area_of(RED).len(), texels, "at {z}");
        }
    });
}

#[test]
fn a_streak_is_one_texel_thick() {
    on_each_backend(|screen| {
        let mut scene = Scene::from_the_front();
        let drop = (mote(ParticleShape::Square, 1.0, RED).with_spread(0.0).with_streak(0.125))
            .with_direction(vec3(0.6, -0.8, 0.0))
            .with_speed(Vec2::splat(10.0));
        let streak = picture_of(screen, &mut scene, drop, Vec3::ZERO).area_of(RED);
        let (head, tail) = (*streak.last().unwrap(), *streak.first().unwrap());
        assert_eq!((streak.len(), head[0] - tail[0], head[1] - tail[1]), (17, 12, 16));
    });
}

#[test]
fn particles_are_lit_at_their_centres_and_hidden_by_walls_and_water() {
    on_each_backend(|screen| {
        let mut scene = Scene::from_a_corner();
        scene.add_glaring_sun(-90.0, 0.0);
        scene.add(cube([-2.0, 10.0, 0.0], [4.0, 1.0, 9.0]), chalk());
        scene.add(cube([3.0, 0.0, -1.0], [1.5; 3]), flat(GREEN));
        scene.spawn((tile([0.0, -1.0, 0.0], [60.0, 60.0]), Water::default().with_reflection(0.0)));
        let size = size_to_ask_for(screen, 6.0);
        let mut count = |at: [f32; 3], rgb| {
            let lit = mote(ParticleShape::Square, size, RED).with_glows(false);
            picture_of(screen, &mut scene, lit, at.into()).area_of(rgb).len()
        };
        assert_eq!([count([0.1, 0.0, 0.0], RED), count([-0.1, 0.0, 0.0], RED)], [36, 0]);
        assert_eq!([count([3.0, 0.0, -1.0], RED), count([1.0, -1.5, 0.0], RED)], [0, 0]);
    });
}
