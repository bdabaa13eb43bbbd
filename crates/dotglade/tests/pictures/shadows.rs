//! Shadows against ray tracing, and when the atlas is redrawn.

use crate::prelude::*;

fn is_bright(rgb: Rgb) -> bool {
    rgb[0] > 127
}

fn glaring_lamp(range: f32) -> PointLight {
    PointLight::default().with_color(Color::WHITE).with_intensity(1e12).with_range(range)
}

fn yard(eye: Transform) -> Scene {
    let (mut scene, mut rng) = (Scene::of(App::new(), eye), Rng::with_seed(6));
    scene.add_floor(chalk());
    for _ in 0..12 {
        scene.add(random_solid(&mut rng), chalk());
    }
    scene
}

/// `is_lit` gives the truth at a point of a surface.
#[track_caller]
fn assert_traced(
    screen: &mut Screen,
    scene: &mut Scene,
    is_lit: impl Fn(&Tracer, &Met) -> Option<bool>,
) {
    let (picture, tracer) = (screen.texels(scene), Tracer::of(scene));
    let truth = |texel: Vec2| {
        let met = tracer.look(texel)?;
        // A map is read a little off the surface, which in a tight crease is inside the neighbour.
        let mut around = SIDES.iter().filter_map(|side| tracer.look(texel + side.as_vec2() / 2.0));
        is_lit(&tracer, &met).filter(|_| around.all(|near| near.entity == met.entity))
    };
    let counts = assert_agrees(&picture, 1.5, truth, is_bright);
    assert!(counts[&true] > 1000 && counts[&false] > 300, "{counts:?}");
}

fn lit_by_lamp(tracer: &Tracer, met: &Met, lamp: Vec3, range: f32) -> Option<bool> {
    let (to_lamp, distance) = (lamp - met.position).normalize_and_length();
    if distance > range { Some(false) } else { tracer.is_lit(met, to_lamp, distance) }
}

#[test]
fn a_suns_shadows_agree_with_ray_tracing() {
    on_each_backend(|screen| {
        let mut scene = yard(eye(-30.0, 45.0, 12.0));
        scene.add(cube([-7.0, 30.0, 1.0], [1.0; 3]), chalk());
        let sun = scene.add_glaring_sun(0.0, 0.0);
        for projection in [Projection::Orthographic, Projection::Perspective] {
            for (pitch, yaw) in [(-50.0, 120.0), (-14.0, 10.0), (-90.0, 0.0), (-75.0, -90.0)] {
                scene.camera().projection = projection;
                *scene.edit(sun) = eye(pitch, yaw, 0.0);
                let to_sun = eye(pitch, yaw, 1.0).position;
                assert_traced(screen, &mut scene, |tracer, met| tracer.is_lit(met, to_sun, 1e9));
            }
        }
    });
}

#[test]
fn cascades_shade_what_is_near_and_what_is_far() {
    on_each_backend(|screen| {
        let mut scene =
            Scene::of(App::new(), Transform::at(0.0, 2.0, 4.0).looking_at(vec3(0.0, 0.0, -4.0)));
        scene.camera().projection = Projection::Perspective;
        scene.add(cube([0.0, -0.5, -100.0], [300.0, 1.0, 300.0]), chalk());
        for step in 0..7 {
            // Each is twice as far and twice as large, with a shadow on the wall behind it.
            let size = 2f32.powi(step);
            let foot = vec3((step as f32 - 3.0) * 0.4 * size, 0.0, 4.0 - 3.0 * size);
            scene.add(
                cube(foot + vec3(0.0, 0.3, -0.3) * size, vec3(0.4, 0.6, 0.05) * size),
                chalk(),
            );
            scene.add(ball(foot + vec3(0.1, 0.4, 0.0) * size, 0.25 * size), chalk());
        }
        scene.add_glaring_sun(-30.0, 25.0);
        let to_sun = eye(-30.0, 25.0, 1.0).position;
        assert_traced(screen, &mut scene, |tracer, met| tracer.is_lit(met, to_sun, 1e9));
        assert_eq!(scene.stats().shadow_views_drawn, 4);
    });
}

#[test]
fn shadows_of_point_and_spot_lights_agree_with_ray_tracing() {
    on_each_backend(|screen| {
        for projection in [Projection::Orthographic, Projection::Perspective] {
            let mut scene = yard(eye(-35.0, 45.0, 12.0));
            scene.camera().projection = projection;
            let place = Transform::at(0.4, 3.0, 0.3).looking_at(vec3(-1.0, 0.0, 0.5));
            let lamp = scene.spawn((glaring_lamp(7.0), place));
            assert_traced(screen, &mut scene, |tracer, met| {
                lit_by_lamp(tracer, met, place.position, 7.0)
            });
            scene.world.remove::<PointLight>(lamp);
            for angle in [90.0, 170.0] {
                let spot = SpotLight::default().with_color(Color::WHITE).with_intensity(1e5);
                scene.world.insert(lamp, spot.with_range(7.0).with_angle(angle).with_softness(0.0));
                assert_traced(screen, &mut scene, |tracer, met| {
                    let off_axis =
                        (met.position - place.position).angle_between(place.rotation * -Vec3::Z);
                    Some(
                        lit_by_lamp(tracer, met, place.position, 7.0)?
                            && off_axis.to_degrees() < angle / 2.0,
                    )
                });
            }
        }
    });
}

#[test]
fn pulling_an_orthographic_camera_back_changes_nothing() {
    on_each_backend(|screen| {
        let mut scene = yard(eye(-30.0, 45.0, 20.0));
        scene.spawn((Sun::default().with_intensity(0.5), eye(-50.0, 100.0, 0.0)));
        scene.spawn((PointLight::default(), Transform::at(0.0, 3.0, 0.0)));
        scene.camera().edges = true;
        let near = screen.texels(&mut scene);
        *scene.eye() = eye(-30.0, 45.0, 120.0);
        assert_same_picture(&screen.texels(&mut scene), &near, "100 m back");
    });
}

/// Lamps a unit apart, seen from above. Each lights its own patch of floor, and has a caster.
fn field_of_lamps(side: i32, range_of: impl Fn(i32) -> f32) -> (Scene, Vec<Vec3>) {
    let mut scene = Scene::of(App::new(), eye(-90.0, 0.0, 20.0));
    scene.add_floor(chalk());
    let middle = (side - 1) as f32 / 2.0;
    let place = |k: i32| vec3((k % side) as f32 - middle, 0.3, (k / side) as f32 - middle);
    for k in 0..side * side {
        scene.spawn((glaring_lamp(range_of(k)), Transform::IDENTITY.with_position(place(k))));
        let way = Quat::from_rotation_y(k as f32) * vec3(0.1, -0.1, 0.0);
        scene.add(cube(place(k) + way, [0.08; 3]), chalk());
    }
    (scene, (0..side * side).map(place).collect())
}

#[test]
fn sixty_four_point_lights_each_have_their_shadow() {
    on_each_backend(|screen| {
        let (mut scene, lamps) = field_of_lamps(8, |_| 0.58);
        (scene.camera().resolution, scene.camera().texels_per_unit) = (240, 30.0);
        assert_traced(screen, &mut scene, |tracer, met| {
            let nearest = lamps.iter().find(|lamp| lamp.distance(met.position) < 0.58);
            nearest.map_or(Some(false), |&lamp| lit_by_lamp(tracer, met, lamp, 0.58))
        });
        assert_eq!(scene.stats().shadowed_lights, 64);
    });
}

#[test]
fn in_a_full_atlas_the_nearest_keep_their_shadows_and_the_rest_still_shine() {
    on_each_backend(|screen| {
        // High lamps ask for large tiles, and these light only the floor just under them.
        let mut scene = Scene::of(App::new(), eye(-90.0, 0.0, 20.0));
        scene.camera().texels_per_unit = 7.0;
        scene.add_floor(chalk());
        let feet: Vec<_> =
            (0..256).map(|k| vec2((k % 16) as f32 - 7.5, (k / 16) as f32 - 7.5)).collect();
        for foot in &feet {
            scene.spawn((glaring_lamp(10.01), Transform::at(foot.x, 10.0, foot.y)));
        }
        // A roof under the lamps, with the camera under the roof.
        scene.add(tile([0.0, 8.0, 0.0], [30.0; 2]), chalk());
        scene.eye().position.y = 5.0;
        let picture = screen.texels(&mut scene);
        let is_lit =
            |foot: &&Vec2| is_bright(picture.at((**foot * 7.0 + vec2(80.0, 60.0)).as_ivec2()));
        let (lit, shaded): (Vec<&Vec2>, Vec<_>) = feet.iter().partition(is_lit);
        assert!((64..256).contains(&shaded.len()), "{} are shaded", shaded.len());
        assert_eq!(scene.stats().shadowed_lights as usize, shaded.len());
        let farthest = shaded.iter().map(|foot| foot.length()).fold(0.0, f32::max);
        assert!(lit.iter().all(|foot| foot.length() >= farthest - 1e-3));
        screen.texels(&mut scene);
        assert_eq!(scene.stats().shadow_views_drawn, 0);
    });
}

#[test]
fn still_and_flickering_lights_of_mixed_sizes_redraw_nothing() {
    on_each_backend(|screen| {
        let (mut scene, _) = field_of_lamps(6, |k| [0.6, 3.0, 5.0, 1.0, 9.0, 0.6][k as usize % 6]);
        scene.add_glaring_sun(-60.0, 0.0);
        screen.texels(&mut scene);
        assert_eq!(scene.stats().shadow_views_drawn, 36 * 6 + 1);
        for frame in 0..4 {
            for (_, lamp) in scene.world.query_mut::<&mut PointLight>() {
                (lamp.intensity, lamp.color) = (frame as f32 % 2.0, color([255, frame * 50, 0]));
            }
            scene.eye().position.x += 0.05;
            scene.advance(0.02);
            screen.texels(&mut scene);
            assert_eq!((scene.stats().shadow_views_drawn, scene.stats().bytes_uploaded), (0, 0));
        }
    });
}

#[test]
fn only_the_faces_that_a_change_touches_are_redrawn() {
    on_each_backend(|screen| {
        let mut scene = Scene::from_a_corner();
        scene.add_floor(chalk());
        let lamp = scene.spawn((glaring_lamp(3.0), Transform::at(0.0, 1.0, 0.0)));
        scene.spawn((glaring_lamp(2.0), Transform::at(-3.0, 1.0, 0.0)));
        let block = scene.add(cube([2.0, 1.0, 0.0], [0.4; 3]), chalk());
        let ghost = scene.add(cube([0.0, 1.0, 2.0], [0.4; 3]), chalk().with_cast_shadows(false));
        screen.texels(&mut scene);
        let moves = [
            (block, vec3(2.2, 1.0, 0.1), 1),
            (block, vec3(0.0, 1.0, -2.0), 2),
            (block, vec3(0.0, 1.0, -5.0), 1),
            (block, vec3(0.0, 1.0, -6.0), 0),
            (ghost, vec3(0.0, 1.0, 1.0), 0),
            (lamp, vec3(0.0, 1.5, 0.0), 6),
        ];
        for (entity, position, faces) in moves {
            scene.edit::<Transform>(entity).position = position;
            screen.texels(&mut scene);
            assert_eq!(scene.stats().shadow_views_drawn, faces, "after a move to {position}");
        }
    });
}

#[test]
fn hiding_and_the_switches_take_a_shadow_away_in_the_next_frame() {
    on_each_backend(|screen| {
        for is_sun in [true, false] {
            let mut scene = Scene::from_a_corner();
            let floor = scene.add_floor(chalk());
            match is_sun {
                true => scene.add_glaring_sun(-60.0, 130.0),
                false => scene.spawn((glaring_lamp(20.0), Transform::at(2.0, 6.0, -2.0))),
            };
            let block = scene.add(cube([0.0, 1.5, 0.0], [1.0; 3]), flat(RED));
            let mut shadow = |scene: &mut Scene| screen.texels(scene).area_of(BLACK).len();
            let whole = shadow(&mut scene);
            assert!(whole > 100);
            for is_on in [false, true] {
                scene.edit::<Material>(block).cast_shadows = is_on;
                assert_eq!(shadow(&mut scene), whole * usize::from(is_on));
            }
            for is_on in [false, true] {
                scene.edit::<Material>(floor).receive_shadows = is_on;
                assert_eq!(shadow(&mut scene), whole * usize::from(is_on));
            }
            scene.world.insert(block, Hidden);
            assert_eq!(shadow(&mut scene), 0);
            scene.world.remove::<Hidden>(block);
            assert_eq!(shadow(&mut scene), whole);
            scene.world.despawn(block);
            assert_eq!(shadow(&mut scene), 0);
        }
    });
}

/// A wall that fills the picture, and a sun that throws what is at z = 4 on it 4 units to the left.
pub fn shadow_wall() -> Scene {
    let mut scene = Scene::from_the_front();
    scene.add(card(Vec3::ZERO, [12.0, 9.0]), chalk());
    scene.add_glaring_sun(0.0, 45.0);
    scene
}

/// Checks that the shadow on [`shadow_wall`] has the shape of `figure`, to within a texel.
#[track_caller]
pub fn assert_casts(picture: &Picture, figure: &Area) {
    let (shadow, wanted) = (picture.area_of(BLACK), shifted(figure, ivec2(-64, 0)));
    let either_rim = &rim(&shadow) | &rim(&wanted);
    assert!(wanted.len() > 50 && (&shadow ^ &wanted).len() <= rim(&wanted).len() / 2);
    assert_same_area(&(&shadow - &either_rim), &(&wanted - &either_rim), "the shadow");
}

#[test]
fn a_cut_out_casts_its_shape() {
    on_each_backend(|screen| {
        let mut scene = shadow_wall();
        scene.files.insert("leaf.png", png(2, &[[255; 4], [0; 4], [0; 4], [255; 4]]));
        scene.add(card([2.0, 0.0, 4.0], [2.0; 2]), flat(RED).with_texture("leaf.png"));
        let picture = screen.texels(&mut scene);
        let leaf = &front_area([1.0, 0.0], [2.0, 1.0]) | &front_area([2.0, -1.0], [3.0, 0.0]);
        assert_same_area(&picture.area_of(RED), &leaf, "the leaf");
        assert_casts(&picture, &leaf);
    });
}

#[test]
fn the_back_of_a_double_sided_face_casts_a_shadow() {
    on_each_backend(|screen| {
        let mut scene = shadow_wall();
        let (shape, place) = card([2.0, 0.0, 4.0], [2.0; 2]);
        scene.add(
            (shape, place.with_rotation(place.rotation.inverse())),
            flat(RED).with_cull(Cull::None),
        );
        assert_casts(&screen.texels(&mut scene), &front_area([1.0, -1.0], [3.0, 1.0]));
    });
}

#[test]
fn a_post_pass_reads_shadows() {
    on_each_backend(|screen| {
        let place = Transform::at(0.4, 3.0, 0.3).looking_at(Vec3::ZERO);
        for (function, stage) in
            [("sun_shadow", PostStage::Texels), ("light_at", PostStage::Window)]
        {
            let mut scene = yard(eye(-35.0, 45.0, 12.0));
            let hook = format!(
                "fn post(p: Pixel) -> vec3f {{
                    return vec3f({function}(scene_position(p.uv), scene_normal(p.uv)));
                }}"
            );
            scene.files.insert("shadows.wgsl", hook);
            scene.camera().passes.push(PostPass::new("shadows.wgsl", stage));
            for (_, material) in scene.world.query_mut::<&mut Material>() {
                *material = flat(BLUE);
            }
            let is_sun = function == "sun_shadow";
            match is_sun {
                true => scene.add_glaring_sun(-50.0, 120.0),
                false => scene.spawn((glaring_lamp(7.0), place)),
            };
            for projection in [Projection::Orthographic, Projection::Perspective] {
                scene.camera().projection = projection;
                let (picture, tracer) = (screen.window(&mut scene), Tracer::of(&scene));
                let truth = |texel| match tracer.look(texel).filter(|met| met.position.y < 1e-3)? {
                    met if is_sun => tracer.is_lit(&met, eye(-50.0, 120.0, 1.0).position, 1e9),
                    met => lit_by_lamp(&tracer, &met, place.position, 7.0),
                };
                let counts = assert_agrees(&picture, 1.5, truth, is_bright);
                assert!(counts[&true] > 1000 && counts[&false] > 300, "{function}: {counts:?}");
            }
        }
    });
}
