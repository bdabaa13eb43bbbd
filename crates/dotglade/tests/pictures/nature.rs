//! Everything outdoors at once: on one grid, cached, and free when absent.

use dotglade::outdoors::*;

use crate::camera::creep_in_a_pan;
use crate::prelude::*;

struct Glade {
    scene: Scene,
    ground: Entity,
    pond: Entity,
    sun: Entity,
    tree: Entity,
    hero: Entity,
}

fn glade() -> Glade {
    let (mut scene, mut rng) = (Scene::from_a_corner(), Rng::with_seed(5));
    (scene.camera().edges, scene.camera().ambient) = (true, Color::hex(0x707a9c));
    let ground = scene.add_floor(Material::new(color([110, 160, 80])).with_dither(0.4));
    scene.world.insert(ground, Grass::default().with_flowers(0.05));
    let pond = scene.spawn((tile([2.0, 0.6, 2.0], [6.0, 6.0]), Water::default()));
    let sky = (Clouds::default().with_size(5.0), LightShafts::default().with_beams(0.8));
    let sun = scene.spawn((Sun::default(), eye(-45.0, 110.0, 0.0), sky));
    let tree = scene.spawn((Tree::default(), cube([-2.0, 0.0, -1.0], [0.6; 3]).1));
    scene.spawn((Tree::new(TreeKind::Bush), Transform::at(-3.0, 0.0, 2.0)));
    let hero = scene.spawn((ball([1.0, 0.4, -2.5], 0.8), Walker::default()));
    scene.spawn((Particles::new(ParticlePreset::Smoke), Transform::at(0.0, 1.0, 0.0)));
    scene.spawn((PointLight::default().with_range(3.0), Transform::at(-2.0, 1.0, 1.0)));
    for _ in 0..5 {
        scene.add(random_solid(&mut rng), Material::new(color(random_rgb(&mut rng))));
    }
    scene.advance(0.2);
    Glade { scene, ground, pond, sun, tree, hero }
}

#[test]
fn a_pan_in_any_direction_only_shifts_a_glade() {
    on_each_backend(|screen| {
        for step in [vec3(0.11, 0.0, -0.11), vec3(0.13, 0.0, 0.21), vec3(-0.2, 0.0, -0.07)] {
            let creep = creep_in_a_pan(screen, &mut glade().scene, step, 6);
            assert!(creep < 1e-4, "{creep} of the texels crept along {step}");
        }
    });
}

#[test]
fn plants_look_the_same_whatever_was_spawned_before_them() {
    on_each_backend(|screen| {
        let [first, second] = [0, 3].map(|others| {
            let mut scene = Scene::from_a_corner();
            (0..others).for_each(|_| _ = scene.spawn(()));
            let ground = scene.add_floor(Material::new(color([110, 160, 80])));
            scene.world.insert(ground, Grass::default().with_flowers(0.1));
            scene.spawn((Tree::new(TreeKind::Bush), Transform::at(1.0, 0.0, 2.0)));
            screen.fresh().texels(&mut scene)
        });
        assert!(first.pixels() == second.pixels());
    });
}

#[test]
fn a_reflection_keeps_its_shadows_while_what_it_shows_is_out_of_view() {
    on_each_backend(|screen| {
        let mut scene = Scene::from_a_corner();
        scene.spawn((tile([0.0; 3], [400.0, 400.0]), Water::default().with_reflection(1.0)));
        scene.add(cube([-16.0, 12.0, -16.0], [4.0; 3]), chalk());
        scene.add(cube([-16.0, 20.0, -16.0], [9.0, 1.0, 9.0]), chalk());
        scene.add_glaring_sun(-70.0, 45.0);
        assert!(screen.texels(&mut scene).area_of(BLACK).len() > 2000);
        assert!(screen.texels(&mut scene).area_of(WHITE).len() < 100);
    });
}

/// Makes the edit that the seed stands for, and names it.
fn edit(glade: &mut Glade, seed: u64) -> &'static str {
    let rng = &mut Rng::with_seed(seed);
    let Glade { ref mut scene, ground, pond, sun, tree, hero } = *glade;
    let somewhere = between(rng, [-3.0, 0.0, -3.0], [3.0, 0.5, 3.0]);
    let turn = Quat::from_rotation_y(rng.f32() * 6.0);
    let (name, ()) = match seed % 14 {
        0 => ("pan", scene.eye().position += somewhere.with_y(0.0) * 2.0),
        1 => ("mow", scene.edit::<Grass>(ground).density = rng.f32() * 2.0),
        2 => ("walk", scene.edit::<Transform>(hero).position = somewhere),
        3 => ("zoom", scene.camera().texels_per_unit = 10.0 + rng.f32() * 20.0),
        4 => ("spin the ground", scene.edit::<Transform>(ground).rotation = turn),
        5 => ("flood", scene.edit::<Transform>(pond).position.y = 0.1 + rng.f32()),
        6 => ("replant", _ = scene.world.insert(tree, Tree::default().with_seed(rng.u32(..)))),
        7 => ("cloud over", scene.edit::<Clouds>(sun).cover = rng.f32()),
        8 => ("turn", *scene.eye() = eye(-30.0, rng.f32() * 360.0, 20.0)),
        9 if scene.world.get::<Hidden>(ground).is_some() => {
            ("show", _ = scene.world.remove::<Hidden>(ground))
        }
        9 => ("hide", _ = scene.world.insert(ground, Hidden)),
        10 => ("repaint", scene.edit::<Material>(ground).color = color(random_rgb(rng))),
        11 => ("stretch", scene.edit::<Transform>(tree).scale.x = -0.5 - rng.f32()),
        12 => ("adopt", _ = scene.world.set_parent(hero, rng.bool().then_some(ground))),
        _ => ("cut a hedge", _ = scene.spawn((cube(somewhere, [1.0; 3]), Leaves::default()))),
    };
    scene.advance([0.0, 0.02, 0.2][rng.usize(..3)]);
    name
}

#[test]
fn after_random_edits_a_cached_glade_equals_one_made_from_nothing() {
    on_each_backend(|screen| {
        let (mut cached, mut uncached, mut other_screen) = (glade(), glade(), screen.fresh());
        for seed in 0..28 {
            let name = edit(&mut cached, seed);
            edit(&mut uncached, seed);
            uncached.scene.forget_caches();
            let wanted = other_screen.texels(&mut uncached.scene);
            assert_same_picture(&screen.texels(&mut cached.scene), &wanted, (seed, name));
        }
    });
}

#[test]
fn a_glade_builds_its_pipelines_while_loading_and_then_uploads_nothing() {
    on_each_backend(|screen| {
        let (mut screen, Glade { mut scene, .. }) = (screen.fresh(), glade());
        let home = *scene.eye();
        scene.eye().position += Vec3::X * 200.0;
        screen.texels(&mut scene);
        assert_eq!(scene.stats().sprites_in_view, 0);
        *scene.eye() = home;
        let mut before = screen.texels(&mut scene);
        assert_eq!(scene.stats().pipelines_built, 0);
        for _ in 0..3 {
            scene.advance(0.2);
            let (now, stats) = (screen.texels(&mut scene), scene.stats());
            assert!(now != before, "nothing moved");
            let work = [stats.bytes_uploaded, stats.sprites_scattered, stats.shadow_views_drawn];
            assert_eq!(work, [0; 3]);
            before = now;
        }
    });
}

#[test]
fn what_is_taken_away_leaves_no_pass_behind() {
    on_each_backend(|screen| {
        let mut scene = Scene::from_a_corner();
        let ground = scene.add_floor(chalk());
        let pond = scene.spawn(tile([2.0, 0.6, 2.0], [3.0, 3.0]));
        let sun = scene.add_glaring_sun(-45.0, 110.0);
        let cost = |scene: &Scene| [scene.stats().passes, scene.stats().draw_calls];
        let (bare, bare_cost) = (screen.texels(&mut scene), {
            screen.texels(&mut scene);
            cost(&scene)
        });
        scene.world.insert(ground, Grass::default());
        scene.world.insert(pond, Water::default());
        scene.world.insert(sun, (Clouds::default(), LightShafts::default()));
        assert!(screen.texels(&mut scene) != bare);
        scene.world.remove::<Grass>(ground);
        scene.world.remove::<Water>(pond);
        scene.world.remove::<Clouds>(sun);
        scene.world.remove::<LightShafts>(sun);
        screen.texels(&mut scene);
        assert_same_picture(&screen.texels(&mut scene), &bare, "taken away");
        assert_eq!((cost(&scene), bare_cost[0]), (bare_cost, 2));
    });
}

#[test]
fn every_camera_draws_a_glade_and_fog_and_palettes_cover_all_of_it() {
    on_each_backend(|screen| {
        let Glade { mut scene, .. } = glade();
        let cameras = [(Projection::Perspective, true), (Projection::Orthographic, false)];
        for (projection, pixelated) in cameras {
            (scene.camera().projection, scene.camera().pixelated) = (projection, pixelated);
            assert!(screen.texels(&mut scene).colors().len() > 50);
            assert!(scene.stats().sprites_in_view > 500, "{projection:?}");
        }
        scene.files.insert("two.hex", hex_palette(&[BLUE, GREEN]));
        scene.camera().palette = Some("two.hex".into());
        assert_eq!(screen.texels(&mut scene).colors(), [BLUE, GREEN].into());

        let Glade { mut scene, sun, .. } = glade();
        scene.world.remove::<LightShafts>(sun);
        scene.add_fog(Fog::default().with_color(color(GREY)).with_start(0.0).with_end(1.0));
        assert_eq!(screen.texels(&mut scene).colors(), [GREY].into());
    });
}

#[test]
fn components_out_of_place_and_nans_are_told_of() {
    let told = |add: fn(&mut Scene) -> Entity| {
        let mut scene = Scene::from_a_corner();
        add(&mut scene);
        scene.problems()
    };
    type Case = (fn(&mut Scene) -> Entity, &'static str);
    let cases: [Case; 8] = [
        (|scene| scene.spawn(Grass::default()), "Grass: it needs a Shape"),
        (|scene| scene.spawn(Water::default()), "Water: it needs a Shape"),
        (|scene| scene.spawn(Leaves::default()), "Leaves: it needs a Shape"),
        (|scene| scene.spawn(Clouds::default()), "Clouds: it needs a Sun"),
        (|scene| scene.spawn(LightShafts::default()), "LightShafts: it needs a Sun"),
        (|scene| scene.spawn(Wind::default().with_strength(f32::NAN)), "Wind: it holds"),
        (|scene| scene.spawn((Shape::default(), Water::default().with_depth(f32::NAN))), "NaN"),
        (
            |scene| {
                scene.files.insert("big.png", png(40, &[[255; 4]; 40]));
                scene.spawn((
                    Shape::default(),
                    Grass::default().with_sprites(vec!["big.png".into()]),
                ))
            },
            "is 40 × 1",
        ),
    ];
    for (add, words) in cases {
        assert!(told(add).contains(words), "{words}: {}", told(add));
    }
}

#[test]
fn absurd_numbers_neither_hang_nor_fail() {
    on_each_backend(|screen| {
        for number in [0.0, -1.0, 1e-30, 1e5, 1e30, f32::INFINITY] {
            let Glade { mut scene, ground, pond, sun, tree, hero } = glade();
            let grass = Grass::default().with_density(number).with_max_slope(number);
            scene.world.insert(ground, grass.with_flowers(number).with_flower_colors(vec![]));
            scene.world.insert(pond, Water::default().with_depth(number).with_refraction(number));
            let clouds = Clouds::default().with_size(number).with_velocity(Vec2::splat(number));
            scene.world.insert(sun, (clouds, LightShafts::default().with_height(number)));
            let wind = Wind::default().with_strength(number).with_steps_per_second(number);
            scene.world.insert(hero, (wind, Walker::default().with_radius(number)));
            scene.edit::<Transform>(tree).scale = Vec3::splat(number.min(1e30));
            screen.texels(&mut scene);
            assert!(scene.stats().sprites_in_view < 600_000);
        }
    });
}
