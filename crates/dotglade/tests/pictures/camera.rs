//! The grid, the upscale and the projections.

use crate::prelude::*;

/// Pans by uneven steps, and returns the share of texels that changed other than by the shift.
pub fn creep_in_a_pan(screen: &mut Screen, scene: &mut Scene, step: Vec3, frames: u32) -> f32 {
    let (mut changed, mut compared) = (0, 0);
    let mut before = (screen.texels(scene), Tracer::of(scene).scroll());
    let start = before.1;
    for _ in 0..frames {
        scene.eye().position += step;
        let now = (screen.texels(scene), Tracer::of(scene).scroll());
        for (at, rgb) in now.0.texels() {
            let was_at = at + now.1 - before.1;
            if was_at.min_element() >= 0 && was_at.cmplt(now.0.size().as_ivec2()).all() {
                compared += 1;
                changed += u32::from(before.0.at(was_at) != rgb);
            }
        }
        before = now;
    }
    assert_ne!(before.1, start, "the camera did not move");
    changed as f32 / compared as f32
}

fn scene_with_everything_on(centre: Vec3) -> Scene {
    let (mut scene, mut rng) = (Scene::from_a_corner(), Rng::with_seed(1));
    let dithered = |rgb| Material::new(color(rgb)).with_bands(5).with_dither(0.5);
    scene.add_floor(dithered([150, 170, 120]));
    for number in 0..14 {
        let solid = scene.add(random_solid(&mut rng), dithered(random_rgb(&mut rng)));
        if number % 5 == 0 {
            scene.world.insert(solid, outline(WHITE, 3.0));
        }
    }
    scene.spawn((Sun::default().with_intensity(0.4), eye(-50.0, 110.0, 0.0)));
    scene.spawn((PointLight::default().with_range(5.0), Transform::at(1.0, 2.5, 0.5)));
    let palette: Vec<_> = (0..64).map(|_| [(); 3].map(|()| rng.u8(..))).collect();
    scene.files.insert("colors.hex", hex_palette(&palette));
    let camera = scene.camera();
    (camera.edges, camera.ambient, camera.palette) = (true, color(GREY), Some("colors.hex".into()));
    let mist = Fog::default().with_kind(FogKind::Height).with_start(1.0).with_end(-1.7);
    scene.add_fog(mist.with_color(Color::WHITE).with_dither(0.5));
    for (_, place) in scene.world.query_mut::<&mut Transform>() {
        place.position += centre;
    }
    scene
}

#[test]
fn a_pan_only_shifts_the_picture() {
    on_each_backend(|screen| {
        let mut creeps = Vec::new();
        for centre in [Vec3::ZERO, vec3(800.0, 0.0, -600.0)] {
            let mut scene = scene_with_everything_on(centre);
            assert!(screen.texels(&mut scene).colors().len() > 12);
            let across_the_picture = scene.eye().rotation * vec3(0.083, 0.047, 0.0);
            for step in [across_the_picture, vec3(-0.05, 0.0, -0.31)] {
                creeps.push(creep_in_a_pan(screen, &mut scene, step, 12));
            }
        }
        assert!(creeps.iter().all(|&creep| creep <= 1e-4), "{creeps:?}");
    });
}

#[test]
fn coplanar_faces_have_one_steady_winner() {
    on_each_backend(|screen| {
        let turned =
            |(shape, place): Solid| (shape, place.with_rotation(Quat::from_rotation_y(0.4)));
        let corners = [[-1.0, -1.0], [-1.0, 1.0], [1.0, 1.0], [1.0, -1.0]];
        let square =
            |shift: f32, size: f32| corners.map(|[x, z]| vec3(x * size + shift, 0.0, z * size));
        let tints = [RED, GREEN].map(|rgb| [linear(rgb).extend(1.0); 4]).concat();
        let indices = vec![0, 1, 2, 0, 2, 3, 4, 5, 7, 5, 6, 7];
        let both = Mesh::new([square(-0.4, 1.7), square(0.9, 1.3)].concat(), indices);
        for case in ["different meshes", "the same mesh", "inside one mesh"] {
            let mut scene = Scene::from_a_corner();
            if case == "inside one mesh" {
                let mesh = both.clone().with_colors(tints.clone());
                scene.assets.insert("both", ModelAsset::from_mesh(mesh).unwrap());
                scene.spawn((
                    Model::new("both"),
                    flat(WHITE),
                    turned(tile(Vec3::ZERO, [1.0; 2])).1,
                ));
            } else {
                scene.add(turned(tile([0.9, 0.0, 0.3], [3.0, 2.3])), flat(GREEN));
                let slab = cube([-0.4, -0.001, 0.0], [3.7, 0.002, 3.1]);
                let other = tile([-0.4, 0.0, 0.0], [3.7, 3.1]);
                scene.add(if case == "the same mesh" { other } else { slab }, flat(RED));
            }
            let picture = screen.texels(&mut scene);
            let overlap = front_area([0.0, -0.5], [0.5, 0.0]);
            assert!(
                [RED, GREEN].iter().any(|&rgb| overlap.is_subset(&picture.area_of(rgb))),
                "{case}"
            );
            assert_eq!(
                creep_in_a_pan(screen, &mut scene, vec3(0.13, 0.0, -0.05), 12),
                0.0,
                "{case}"
            );
        }
    });
}

#[test]
fn movers_keep_their_shape_with_children_and_shadow() {
    const SPEED: Vec3 = vec3(1.3, 0.0, 0.4);
    on_each_backend(|screen| {
        for is_pushed in [false, true] {
            let push = move |game: &mut Game| {
                for (_, (_, place)) in game.world.query_mut::<(&Player, &mut Transform)>() {
                    place.position += SPEED / 60.0 * f32::from(is_pushed);
                }
            };
            let mut scene = Scene::of(App::new().on_tick(push), eye(-30.0, 45.0, 20.0));
            scene.camera().edges = true;
            scene.add_floor(chalk());
            scene.add_glaring_sun(-55.0, 100.0);
            let glowing =
                |rgb: Rgb| Material::new(color(rgb)).with_emissive(color(rgb.map(|c| c / 2)));
            let empty = screen.texels(&mut scene);
            let body = scene.add(ball([-0.5, 1.0, 0.0], 1.5), glowing(RED).with_dither(0.6));
            let hat = scene.add(cube([0.3, 0.7, 0.1], [0.4; 3]), glowing(GREEN));
            scene.world.set_parent(hat, Some(body)).unwrap();
            match is_pushed {
                true => scene.world.insert(body, Player::default()),
                false => {
                    scene.world.insert(body, Velocity { linear: SPEED, ..Velocity::default() })
                }
            };
            let mut sprites = Vec::new();
            for _ in 0..10 {
                scene.advance(0.037);
                let picture = screen.texels(&mut scene);
                let figure = picture.area_where(|rgb| rgb[0] != rgb[1]);
                let corner = IVec2::from(*figure.first().unwrap());
                let colors: Vec<_> = figure.iter().map(|&at| picture.at(at)).collect();
                let shadow = &picture.changes_from(&empty) - &figure;
                sprites.push((
                    corner,
                    shifted(&figure, -corner),
                    colors,
                    shifted(&shadow, -corner),
                ));
            }
            let (start, figure, colors, shadow) = &sprites[0];
            assert!(sprites[9].0 != *start && shadow.len() > 100);
            for sprite in &sprites {
                assert_same_area(&sprite.1, figure, "the figure");
                // The shadow map's texels are fixed in the world, so a few on a border may differ.
                let recoloured = sprite.2.iter().zip(colors).filter(|(a, b)| a != b).count();
                assert!(recoloured <= colors.len() / 50, "{recoloured} texels changed colour");
                let changed = (&sprite.3 ^ shadow).len();
                assert!(changed <= rim(shadow).len() / 8, "{changed} texels of shadow changed");
            }
        }
    });
}

#[test]
fn the_upscale_is_the_area_average() {
    on_each_backend(|screen| {
        let (mut scene, mut rng) = (Scene::from_the_front(), Rng::with_seed(2));
        let noise: Vec<_> =
            (0..32 * 32).map(|_| [rng.u8(..), rng.u8(..), rng.u8(..), 255]).collect();
        scene.files.insert("noise.png", png(32, &noise));
        scene.add(card(Vec3::ZERO, [2.0; 2]), flat(WHITE).with_texture("noise.png"));
        scene.camera().resolution = 48;
        let texels = screen.texels(&mut scene);
        for [width, height] in
            [[128, 96], [160, 120], [88, 66], [228, 174], [48, 36], [20, 14], [6, 4]]
        {
            scene.set_window_size(width, height);
            let (window, scale) = (screen.window(&mut scene), height as f32 / 48.0);
            for (pixel, seen) in window.texels() {
                let low =
                    (pixel.as_vec2() - window.size().as_vec2() / 2.0) / scale + vec2(32.0, 24.0);
                let high = low + 1.0 / scale;
                let mut sum = Vec3::ZERO;
                for y in low.y.floor() as i32..high.y.ceil() as i32 {
                    for x in low.x.floor() as i32..high.x.ceil() as i32 {
                        let texel = vec2(x as f32, y as f32);
                        let share = ((texel + 1.0).min(high) - texel.max(low)) * scale;
                        let rgb = texels.at(ivec2(x, y).clamp(IVec2::ZERO, ivec2(63, 47)));
                        sum += linear(rgb) * share.element_product();
                    }
                }
                // A sampler's weights have eight bits, which tells in the darkest colours.
                let is_right =
                    is_near(seen, encoded(sum), 1) || linear(seen).abs_diff_eq(sum, 0.008);
                assert!(is_right, "{width} × {height}, {pixel}: {seen:?} for {:?}", encoded(sum));
            }
        }
    });
}

#[test]
fn a_resize_does_not_move_the_grid() {
    on_each_backend(|screen| {
        let mut scene = scene_with_everything_on(Vec3::ZERO);
        let first = screen.texels(&mut scene);
        for [width, height] in [[161, 120], [163, 120], [333, 241], [250, 90]] {
            scene.set_window_size(width, height);
            let wider = screen.texels(&mut scene);
            let spare = wider.size().x as i32 - 160;
            let changes = [spare / 2, (spare + 1) / 2].map(|left| {
                first.texels().filter(|&(at, rgb)| wider.at(at + ivec2(left, 0)) != rgb).count()
            });
            // The sun's map is fitted to the view, so the border of a shadow may differ.
            assert!(changes.iter().any(|&count| count < 100), "{width} × {height}: {changes:?}");
        }
    });
}

#[test]
fn every_projection_agrees_with_ray_tracing() {
    on_each_backend(|screen| {
        let (mut scene, mut rng) = (Scene::from_a_corner(), Rng::with_seed(3));
        let colors: Vec<_> = (0..12).map(|_| random_rgb(&mut rng)).collect();
        let solids: Vec<_> =
            colors.iter().map(|&rgb| scene.add(random_solid(&mut rng), flat(rgb))).collect();
        for projection in [Projection::Orthographic, Projection::Perspective] {
            for scale in [1, 2] {
                (scene.camera().projection, scene.camera().pixelated) = (projection, scale == 1);
                *scene.eye() = eye(-35.0, 20.0, 11.0);
                scene.set_window_size(160 * scale, 120 * scale);
                let (picture, tracer) = (screen.window(&mut scene), Tracer::of(&scene));
                let truth = |pixel: Vec2| {
                    let met = tracer.look(pixel / scale as f32);
                    Some(met.map_or(SKY, |met| {
                        colors[solids.iter().position(|&it| it == met.entity).unwrap()]
                    }))
                };
                assert!(assert_agrees(&picture, 0.3, truth, |rgb| rgb).len() > 10);
            }
        }
    });
}

#[test]
fn a_camera_sees_a_thousand_units_ahead_and_nothing_behind() {
    on_each_backend(|screen| {
        let mut scene = Scene::from_the_front();
        scene.add(card([0.0, 0.0, -985.0], [4000.0; 2]), flat(RED));
        scene.add(card([0.0, 0.0, 21.0], [4.0; 2]), flat(GREEN));
        for projection in [Projection::Orthographic, Projection::Perspective] {
            scene.camera().projection = projection;
            assert_eq!(screen.texels(&mut scene).colors(), [RED].into());
        }
    });
}

#[test]
fn tiny_huge_and_very_wide_windows_get_a_picture() {
    on_each_backend(|screen| {
        let mut scene = Scene::from_the_front();
        let wall = scene.add(card(Vec3::ZERO, [1e4, 100.0]), flat(RED));
        scene.world.insert(wall, outline(WHITE, 4.0));
        (scene.camera().edges, scene.camera().resolution) = (true, 24);
        for [width, height] in [[1, 1], [0, 0], [1, 300], [3000, 40], [2000, 1], [7680, 4320]] {
            scene.set_window_size(width, height);
            let picture = screen.window(&mut scene);
            assert_eq!(picture.size().to_array(), [width.max(1), height.max(1)]);
            assert_eq!(picture.colors(), [RED].into(), "{width} × {height}");
        }
    });
}

#[test]
fn motion_is_even_at_144_frames_a_second() {
    on_each_backend(|screen| {
        let mut scene = Scene::from_the_front();
        let mover = scene.add(card([-4.0, 0.0, 0.0], [1.0; 2]), flat(RED));
        let three_texels_a_frame = Vec3::X * 3.0 * 144.0 / 16.0;
        scene.world.insert(mover, Velocity { linear: three_texels_a_frame, ..Velocity::default() });
        let start = screen.texels(&mut scene).area_of(RED);
        for frame in 1..=24 {
            scene.advance(1.0 / 144.0);
            let wanted = shifted(&start, ivec2(frame * 3, 0));
            assert_same_area(&screen.texels(&mut scene).area_of(RED), &wanted, frame);
        }
    });
}

#[test]
fn bad_numbers_harm_nothing_else_and_nan_is_told_of() {
    type Spoil = fn(&mut Scene, Entity);
    const NAN: f32 = f32::NAN;
    const CASES: [(&str, Spoil); 9] = [
        ("", |scene, it| scene.edit::<Transform>(it).scale = Vec3::ZERO),
        ("", |scene, it| scene.edit::<Transform>(it).scale.y = 0.0),
        ("NaN", |scene, it| scene.edit::<Transform>(it).position.x = NAN),
        ("NaN", |scene, it| scene.edit::<Transform>(it).scale.x = f32::INFINITY),
        ("NaN", |scene, it| scene.edit::<Material>(it).dither = NAN),
        ("", |scene, it| _ = scene.world.insert(it, outline(RED, NAN).with_softness(NAN))),
        ("NaN", |scene, it| _ = scene.world.insert(it, PointLight::default().with_intensity(NAN))),
        ("", |scene, it| _ = scene.world.insert(it, SeeThrough::default().with_height(NAN))),
        ("", |scene, it| scene.edit::<Transform>(it).position.x = 1e30),
    ];
    on_each_backend(|screen| {
        for (number, (told, spoil)) in CASES.into_iter().enumerate() {
            let mut scene = Scene::from_the_front();
            scene.add_glaring_sun(-20.0, 0.0);
            scene.add(card([-3.0, 0.0, 0.0], [2.0; 2]), chalk());
            let victim = scene.add(cube([3.0, 0.0, 0.0], [1.0; 3]), flat(GREEN));
            let before = screen.texels(&mut scene).area_of(WHITE);
            spoil(&mut scene, victim);
            let problems = scene.problems();
            assert!(problems.contains(told), "case {number}: {problems:?}");
            assert_same_area(&screen.texels(&mut scene).area_of(WHITE), &before, number);
        }
    });
}

#[test]
fn a_camera_with_bad_numbers_still_gives_a_picture() {
    on_each_backend(|screen| {
        let cases: [fn(&mut Scene); 5] = [
            |scene| scene.eye().scale = Vec3::ZERO,
            |scene| scene.eye().position = Vec3::NAN,
            |scene| scene.eye().rotation = Quat::NAN,
            |scene| scene.camera().texels_per_unit = 0.0,
            |scene| {
                (scene.camera().projection, scene.camera().fov) =
                    (Projection::Perspective, f32::NAN)
            },
        ];
        for spoil in cases {
            let mut scene = scene_with_everything_on(Vec3::ZERO);
            spoil(&mut scene);
            scene.problems();
            assert_eq!(screen.window(&mut scene).size().to_array(), [160, 120]);
        }
    });
}

#[test]
fn a_long_pan_keeps_shadows_as_they_fall_and_seldom_redraws_them() {
    on_each_backend(|screen| {
        let (mut scene, mut rng) = (Scene::from_a_corner(), Rng::with_seed(13));
        scene.camera().edges = true;
        scene.add(cube([0.0, -0.5, 0.0], [400.0, 1.0, 400.0]), chalk());
        for k in 0..120 {
            let (shape, mut place) = random_solid(&mut rng);
            place.position += vec3(0.3, 0.0, -0.2) * k as f32;
            scene.add((shape, place), Material::new(color(random_rgb(&mut rng))));
        }
        scene.spawn((Sun::default(), eye(-40.0, 110.0, 0.0)));
        let creep = creep_in_a_pan(screen, &mut scene, vec3(1.51, 0.0, -0.97), 20);
        assert!(creep <= 1e-4, "{creep}");
        let redraws = (0..20).map(|_| {
            scene.eye().position.x -= 0.06;
            screen.texels(&mut scene);
            scene.stats().shadow_views_drawn
        });
        assert!(redraws.sum::<u32>() <= 2);
    });
}
