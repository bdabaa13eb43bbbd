//! One-texel lines.

use crate::prelude::*;

const CLAY: Rgb = [190, 110, 80];

/// A cube seen from a corner, with its top and right in the sun and its left in shade.
fn lone_cube(material: Material) -> Scene {
    let mut scene = Scene::from_a_corner();
    scene.add(cube(Vec3::ZERO, [3.0; 3]), material);
    scene.spawn((
        Sun::default().with_color(Color::WHITE).with_intensity(1.0),
        eye(-45.0, 110.0, 0.0),
    ));
    (scene.camera().ambient, scene.camera().edge_strength) = (color(GREY), 0.5);
    scene
}

/// The pictures without lines and with them.
fn both_ways(screen: &mut Screen, scene: &mut Scene) -> [Picture; 2] {
    [false, true].map(|edges| {
        scene.camera().edges = edges;
        screen.texels(scene)
    })
}

#[test]
fn each_rule_works_from_the_camera_and_from_a_material() {
    on_each_backend(|screen| {
        let ramp = [[40, 20, 70], [120, 40, 90], [200, 90, 60], [250, 220, 130]];
        for rule in [EdgeRule::DarkSilhouettes, EdgeRule::Light, EdgeRule::Ramp, EdgeRule::None] {
            let material = match rule {
                EdgeRule::Ramp => Material::default().with_ramp(&ramp.map(color)),
                _ => Material::new(color(CLAY)),
            };
            let mut scene = lone_cube(material.clone());
            scene.camera().edge_rule = rule;
            let [plain, lined] = both_ways(screen, &mut scene);
            let mut scene = lone_cube(material.with_edges(rule));
            scene.camera().edge_rule =
                if rule == EdgeRule::None { EdgeRule::Light } else { EdgeRule::None };
            assert_same_picture(&both_ways(screen, &mut scene)[1], &lined, rule);

            let (lines, silhouette) =
                (lined.changes_from(&plain), rim(&plain.area_where(|rgb| rgb != SKY)));
            if rule == EdgeRule::None {
                assert!(lines.is_empty());
                continue;
            }
            assert!(silhouette.is_subset(&lines), "{rule:?}");
            // Two ridges of 34 columns and one of 42 rows, each a texel wide.
            assert!((95..=115).contains(&(&lines - &silhouette).len()), "{rule:?}");
            let shade = plain.at([60, 70]);
            for &at in &lines {
                let (was, is) = (plain.at(at), lined.at(at));
                let is_dark =
                    was == shade || (rule == EdgeRule::DarkSilhouettes && silhouette.contains(&at));
                if rule == EdgeRule::Ramp {
                    let band =
                        |rgb| ramp.iter().position(|&entry| entry == rgb).expect("a ramp colour");
                    assert_eq!(band(was).abs_diff(band(is)), 1);
                } else {
                    assert_eq!(brightness(is) < brightness(was), is_dark, "{rule:?} at {at:?}");
                }
            }
        }
    });
}

#[test]
fn a_materials_strength_takes_the_place_of_the_cameras() {
    on_each_backend(|screen| {
        let mut by_camera = lone_cube(Material::new(color(CLAY)));
        let [_, weak] = both_ways(screen, &mut by_camera);
        by_camera.camera().edge_strength = 0.9;
        let mut by_material = lone_cube(Material::new(color(CLAY)).with_edge_strength(0.9));
        let [_, strong] = both_ways(screen, &mut by_material);
        assert_same_picture(&strong, &screen.texels(&mut by_camera), "a strength of 0.9");
        assert!(strong != weak);
    });
}

#[test]
fn a_transparent_material_has_lines_only_if_it_asks() {
    on_each_backend(|screen| {
        let glass = Material::new(color(GREEN).with_alpha(0.5)).with_unlit(true);
        for asks in [false, true] {
            let mut scene = Scene::from_the_front();
            scene.add(card([-1.0, 0.0, 0.0], [4.0, 3.0]), flat(CLAY));
            let material = if asks {
                glass.clone().with_edges(EdgeRule::DarkSilhouettes)
            } else {
                glass.clone()
            };
            scene.add(card([1.0, 0.0, 2.0], [2.0, 5.0]), material);
            // This hides part of the glass, and with it part of its line.
            scene.add(card([2.0, 0.0, 4.0], [1.0, 1.0]), flat(RED).with_edges(EdgeRule::None));
            let [plain, lined] = both_ways(screen, &mut scene);
            let mut wanted = rim(&front_area([-3.0, -1.5], [1.0, 1.5]));
            if asks {
                wanted.extend(&rim(&front_area([0.0, -2.5], [2.0, 2.5])) - &plain.area_of(RED));
            }
            assert_same_area(&lined.changes_from(&plain), &wanted, asks);
        }
    });
}

#[test]
fn abutting_tiles_have_no_line_between_them() {
    on_each_backend(|screen| {
        for projection in [Projection::Orthographic, Projection::Perspective] {
            let mut scene = Scene::of(App::new(), eye(-50.0, 33.0, 9.0));
            scene.camera().projection = projection;
            for k in 0..24 * 24 {
                let [x, z] = [k % 24, k / 24].map(|step| step as f32 - 11.5);
                let solid = if k % 3 == 0 {
                    tile([x, 0.0, z], [1.0; 2])
                } else {
                    cube([x, -0.5, z], [1.0; 3])
                };
                scene.add(solid, Material::new(color(CLAY)));
            }
            scene.spawn((Sun::default(), eye(-60.0, 100.0, 0.0)));
            scene.camera().edges = true;
            let picture = screen.texels(&mut scene);
            assert_eq!(picture.area_of(picture.at([0, 0])).len(), 160 * 120, "{projection:?}");
        }
    });
}

/// A hero behind a wall, and the wall.
fn hero_behind_a_wall() -> (Scene, Entity, Entity) {
    let mut scene = Scene::of(App::new(), eye(-30.0, 0.0, 20.0));
    scene.camera().edges = true;
    scene.add_floor(flat(GREY));
    let wall = scene.add(cube([0.0, 3.0, 2.0], [30.0, 6.0, 0.5]), flat(CLAY));
    let hero =
        scene.spawn((Transform::IDENTITY, SeeThrough::default().with_radius(2.0).with_height(1.0)));
    let body = scene.add(ball([0.0, 1.0, 0.0], 1.5), flat(BLUE).with_edges(EdgeRule::None));
    scene.world.set_parent(body, Some(hero)).unwrap();
    (scene, hero, wall)
}

#[test]
fn a_hole_shows_the_hero_draws_no_lines_and_holds_still() {
    on_each_backend(|screen| {
        let (mut scene, ..) = hero_behind_a_wall();
        let picture = screen.texels(&mut scene);
        let centre = vec2(80.0, 60.0 - 16.0 * 30f32.to_radians().cos());
        let from_centre = |at: IVec2| (at.as_vec2() + 0.5).distance(centre);
        for (at, rgb) in picture.texels().filter(|(at, _)| from_centre(*at) < 36.0 && at.y < 70) {
            match from_centre(at) {
                ..11.0 => assert_eq!(rgb, BLUE, "{at}"),
                33.0.. => assert_eq!(rgb, CLAY, "{at}"),
                _ => assert!([BLUE, GREY, CLAY].contains(&rgb), "{at} is {rgb:?}"),
            }
        }
        let step = vec3(0.083, 0.0, 0.047);
        assert_eq!(crate::camera::creep_in_a_pan(screen, &mut scene, step, 12), 0.0);
    });
}

#[test]
fn a_hole_opens_only_in_what_hides_the_hero() {
    type Change = fn(&mut Scene, Entity);
    const CASES: [(&str, Change); 3] = [
        ("behind him", |scene, wall| scene.edit::<Transform>(wall).position.z = -1.5),
        ("beside him", |scene, wall| scene.edit::<Transform>(wall).position.x = 16.0),
        ("that does not fade", |scene, wall| scene.edit::<Material>(wall).fades = false),
    ];
    on_each_backend(|screen| {
        for (name, change) in CASES {
            let (mut scene, hero, wall) = hero_behind_a_wall();
            change(&mut scene, wall);
            let picture = screen.texels(&mut scene);
            scene.edit::<SeeThrough>(hero).radius = 0.0;
            assert_same_picture(&picture, &screen.texels(&mut scene), format!("a wall {name}"));
        }
    });
}

#[test]
fn a_wall_that_is_culled_opens_no_hole() {
    on_each_backend(|screen| {
        let (mut scene, _, wall) = hero_behind_a_wall();
        let (shape, place) = card([0.0, 3.0, 2.0], [30.0, 6.0]);
        scene.world.insert(wall, (shape, place, flat(CLAY).with_cull(Cull::Front)));
        scene.add(cube([1.5, 1.0, 1.0], [0.5, 2.0, 0.5]), flat(RED));
        let picture = screen.texels(&mut scene);
        scene.world.despawn(wall);
        assert_same_picture(&picture, &screen.texels(&mut scene), "with the wall gone");
    });
}

#[test]
fn a_hole_lets_no_light_through() {
    on_each_backend(|screen| {
        let (mut scene, ..) = hero_behind_a_wall();
        scene.add(tile([0.0, 0.1, -4.0], [30.0, 11.0]), chalk());
        scene.add_glaring_sun(-30.0, 0.0);
        let picture = screen.texels(&mut scene);
        assert!(picture.area_of(BLACK).len() > 500 && picture.area_of(WHITE).is_empty());
    });
}

#[test]
fn a_hole_works_in_perspective_and_lets_the_heros_band_through() {
    on_each_backend(|screen| {
        for projection in [Projection::Orthographic, Projection::Perspective] {
            let (mut scene, hero, _) = hero_behind_a_wall();
            (scene.camera().projection, *scene.eye()) = (projection, eye(-30.0, 0.0, 10.0));
            scene.world.insert(hero, outline(GREEN, 2.0));
            let picture = screen.texels(&mut scene);
            assert!(picture.area_of(BLUE).len() > 350 && picture.area_of(CLAY).len() > 4000);
            crate::outlines::assert_band(
                &picture,
                &picture.area_of(GREEN),
                &picture.area_of(BLUE),
                2.0,
            );
        }
    });
}
