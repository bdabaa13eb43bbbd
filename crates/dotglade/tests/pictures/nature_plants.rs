//! Grass and trees.

use dotglade::glam::Vec4;
use dotglade::outdoors::*;

use crate::prelude::*;

/// No patches, accents or flowers.
fn even_grass() -> Grass {
    Grass::default().with_patches(0.0).with_accents(0.0).with_flowers(0.0)
}

/// Each tuft is a red post, one texel wide, in still air.
fn posts(scene: &mut Scene, height: usize) -> Grass {
    scene.files.insert("post.png", png(1, &vec![[255, 0, 0, 255]; height]));
    scene.spawn(Wind::default().with_strength(0.0));
    even_grass().with_sprites(vec!["post.png".into()])
}

#[test]
fn tufts_vanish_in_even_light_and_have_no_lines() {
    on_each_backend(|screen| {
        let mut scene = Scene::from_a_corner();
        scene.camera().edges = true;
        scene.files.insert(
            "tint.wgsl",
            "fn surface(s: Surface) -> Surface { var o = s; o.color.r = 0.7; return o; }",
        );
        let ground = scene.add_floor(Material::new(color([90, 160, 70])).with_shader("tint.wgsl"));
        scene.spawn((Sun::default(), eye(-60.0, 10.0, 0.0)));
        let bare = screen.texels(&mut scene);
        scene.world.insert(ground, even_grass());
        assert_same_picture(&screen.texels(&mut scene), &bare, "even grass");
        assert!(scene.stats().sprites_in_view > 900);
    });
}

#[test]
fn a_tuft_has_the_light_and_shadow_of_its_root() {
    on_each_backend(|screen| {
        let mut scene = Scene::from_a_corner();
        let ground = scene.add_floor(chalk().with_bands(4));
        let grass = posts(&mut scene, 6).with_density(4.0);
        scene.files.insert("post.png", png(1, &[[255; 4]; 6]));
        // Lights of two colours would meet in rings too thin for the bare picture to show.
        let lamp = PointLight::default().with_color(Color::WHITE).with_range(5.0);
        scene.spawn((lamp, Transform::at(1.0, 1.0, 1.0)));
        let sun = Sun::default().with_color(Color::WHITE).with_intensity(0.2);
        scene.spawn((sun, eye(-90.0, 0.0, 0.0)));
        scene.add(cube([-2.0, 12.0, 1.0], [2.0; 3]), chalk());
        let bare = screen.texels(&mut scene);
        scene.world.insert(ground, grass);
        let grown = screen.texels(&mut scene);
        let changes = grown.changes_from(&bare);
        assert!(changes.len() > 200, "{} texels frayed", changes.len());
        for [x, y] in changes.into_iter().filter(|&[x, y]| x > 0 && x < 159 && y > 0 && y < 113) {
            // A root lies anywhere in its texel, so it may agree with any texel next to that.
            let mut roots = (-1..=6).flat_map(|down| [-1, 0, 1].map(|side| [x + side, y + down]));
            assert!(roots.any(|root| bare.at(root) == grown.at([x, y])), "at {x}, {y}");
        }
    });
}

/// Where the ground is under each red texel.
fn roots(picture: &Picture, tracer: &Tracer) -> Vec<Vec3> {
    let red = picture.area_of(RED).into_iter();
    red.map(|at| tracer.look(IVec2::from(at).as_vec2() + 0.5).unwrap().position).collect()
}

#[test]
fn density_a_mask_and_vertex_alpha_say_how_much_grows_where() {
    on_each_backend(|screen| {
        let mut scene = Scene::from_a_corner();
        let ground = scene.add(tile([0.0; 3], [30.0, 30.0]), flat(WHITE));
        let (grass, tracer) = (posts(&mut scene, 1), Tracer::of(&scene));
        let mut sown = |scene: &mut Scene, grass: Grass| {
            scene.world.insert(ground, grass);
            roots(&screen.texels(scene), &tracer)
        };
        let full = sown(&mut scene, grass.clone()).len() as f32;
        let half = sown(&mut scene, grass.clone().with_density(0.5)).len() as f32;
        assert!(full > 700.0 && (half / full - 0.5).abs() < 0.03, "{half} of {full}");

        scene.files.insert("mask.png", png(2, &[[0, 0, 0, 255], [255; 4]]));
        let masked = sown(&mut scene, grass.clone().with_mask("mask.png"));
        assert!(masked.iter().all(|root| root.x > -0.1));
        assert!((masked.len() as f32 / full - 0.5).abs() < 0.03);

        let quarter = Mesh::plane().with_colors(vec![Vec4::new(1.0, 1.0, 1.0, 0.25); 4]);
        scene.assets.insert("quarter", ModelAsset::from_mesh(quarter).unwrap());
        scene.world.insert(ground, Model::new("quarter"));
        assert!((sown(&mut scene, grass).len() as f32 / full - 0.25).abs() < 0.05);
    });
}

#[test]
fn grass_covers_descendants_but_no_wall_and_nothing_that_is_paved() {
    on_each_backend(|screen| {
        let mut scene = Scene::from_a_corner();
        let grass = posts(&mut scene, 1).with_density(4.0);
        let meadow = scene.spawn(grass);
        let parts = [
            scene.add_floor(flat(WHITE)),
            scene.add(cube([-2.0, 1.0, 0.0], [2.0; 3]), flat(WHITE)),
        ];
        parts.iter().for_each(|&part| scene.world.set_parent(part, Some(meadow)).unwrap());
        let paving = scene.add(tile([2.0, 0.02, 1.0], [3.0, 3.0]), flat(BLUE));
        let (picture, tracer) = (screen.texels(&mut scene), Tracer::of(&scene));
        let mut on_top = 0;
        for at in picture.area_of(RED) {
            let near = |offset: IVec2| tracer.look((IVec2::from(at) + offset).as_vec2() + 0.5);
            let mut around = SIDES.into_iter().filter_map(near);
            assert!(around.any(|met| met.normal.y > 0.9 && met.entity != paving), "at {at:?}");
            on_top += u32::from(near(IVec2::ZERO).unwrap().position.y > 1.99);
        }
        assert!(on_top > 60, "{on_top} tufts on the block");
    });
}

#[test]
fn wind_moves_in_steps_and_walkers_push_tufts_away() {
    on_each_backend(|screen| {
        let mut scene = Scene::from_a_corner();
        let ground = scene.add_floor(flat(WHITE));
        let grass = posts(&mut scene, 6);
        scene.world.insert(ground, grass);
        let upright = screen.texels(&mut scene).area_of(RED);
        let walker = scene.spawn((Player::default(), Transform::IDENTITY));
        let bent = screen.texels(&mut scene).area_of(RED);
        let (came, went) = (&bent - &upright, &upright - &bent);
        let is_near = |&[x, y]: &[i32; 2]| (x - 80).abs() < 22 && (y - 57).abs() < 14;
        assert!(came.len() > 20 && came.iter().chain(&went).all(is_near));
        let spread = |area: &Area| {
            area.iter().map(|[x, _]| (x - 80).abs()).sum::<i32>() as f32 / area.len() as f32
        };
        assert!(spread(&came) > spread(&went) + 1.0);

        scene.world.despawn(walker);
        let wind = scene.world.query::<&Wind>().next().unwrap().0;
        scene.world.insert(wind, Wind::default().with_steps_per_second(4.0));
        let mut pictures = vec![screen.texels(&mut scene)];
        for _ in 0..19 {
            scene.advance(0.05);
            pictures.push(screen.texels(&mut scene));
        }
        pictures.dedup();
        assert_eq!(pictures.len(), 4);
    });
}

#[test]
fn only_the_grass_in_view_costs_anything() {
    on_each_backend(|screen| {
        let mut scene = Scene::from_a_corner();
        let ground = scene.spawn((tile([0.0; 3], [60.0, 60.0]), Grass::default()));
        screen.texels(&mut scene);
        let small = scene.stats();
        scene.edit::<Transform>(ground).scale = vec3(1000.0, 1.0, 1000.0);
        screen.texels(&mut scene);
        let large = scene.stats();
        assert_eq!(large.draw_calls, small.draw_calls);
        assert!(large.sprites_scattered < small.sprites_scattered * 3 / 2, "{large:?}");

        let mut busy_frames = 0;
        for _ in 0..60 {
            scene.eye().position += vec3(0.05, 0.0, -0.05);
            screen.texels(&mut scene);
            assert!(scene.stats().sprites_scattered < large.sprites_scattered / 3);
            busy_frames += u32::from(scene.stats().bytes_uploaded > 0);
        }
        assert!(busy_frames < 8, "{busy_frames} frames of the pan uploaded");

        scene.edit::<Transform>(ground).rotation = Quat::from_rotation_y(0.002);
        screen.texels(&mut scene);
        assert!(scene.stats().sprites_scattered < large.sprites_scattered / 3);
    });
}

#[test]
fn a_crown_casts_a_dappled_shadow_that_its_sway_never_redraws() {
    on_each_backend(|screen| {
        let mut scene = Scene::from_a_corner();
        scene.add_floor(chalk());
        scene.add_glaring_sun(-90.0, 0.0);
        let tree = scene.spawn((Tree::default().with_seed(1), Transform::at(0.0, 12.0, 0.0)));
        let shadow = screen.texels(&mut scene).area_of(BLACK);
        // A disc as wide as the crown is an ellipse of 2,500 texels here, with a rim of 160.
        assert!((1200..2600).contains(&shadow.len()), "{} in shadow", shadow.len());
        assert!(rim(&shadow).len() > 240, "a rim of {}", rim(&shadow).len());

        scene.edit::<Transform>(tree).position.y = -3.0;
        let before = screen.texels(&mut scene);
        scene.advance(0.25);
        screen.texels(&mut scene);
        scene.advance(0.25);
        assert!(screen.texels(&mut scene) != before);
        assert_eq!(scene.stats().shadow_views_drawn, 0);
    });
}

#[test]
fn a_tree_is_seeded_picked_and_outlined_around_its_leaves() {
    on_each_backend(|screen| {
        let mut scene = Scene::from_a_corner();
        scene.add_glaring_sun(-50.0, 0.0);
        let tree = scene.spawn(Transform::at(0.0, -3.3, 0.0));
        for kind in [TreeKind::Round, TreeKind::Pine, TreeKind::Bush] {
            let [first, second, again] = [3, 4, 3].map(|seed| {
                scene.world.insert(tree, Tree::new(kind).with_seed(seed));
                screen.texels(&mut scene)
            });
            assert!(first == again && first != second, "{kind:?}");
        }
        scene.world.insert(tree, Tree::default());
        let plain = screen.texels(&mut scene);
        assert_eq!(scene.pick(vec2(80.0, 50.0)).map(|hit| hit.entity), Some(tree));
        scene.world.insert(tree, outline(RED, 1.0));
        let wanted = band(&plain, &plain.area_where(|rgb| rgb != SKY), 1.0);
        assert_same_area(&screen.texels(&mut scene).area_of(RED), &wanted, "the outline");
    });
}

#[test]
fn the_parts_that_the_engine_makes_for_one_entity_have_no_line_between_them() {
    on_each_backend(|screen| {
        let mut scene = Scene::from_a_corner();
        scene.camera().edges = true;
        let owner = scene.spawn(Transform::IDENTITY);
        let solids = [cube([0.0, -0.5, 0.0], [40.0, 1.0, 40.0]), cube([0.0, 0.0, 0.0], [2.0; 3])];
        let parts = solids.map(|solid| scene.add(solid, flat(GREY)));
        parts.iter().for_each(|&part| scene.world.set_parent(part, Some(owner)).unwrap());
        let apart = screen.texels(&mut scene);
        parts.iter().for_each(|&part| _ = scene.world.insert(part, Transient));
        let joined = screen.texels(&mut scene);
        // The middle column's foot of the block, which only a line between objects marks.
        let foot = |picture: &Picture| (68..74).any(|row| picture.at([80, row]) != GREY);
        assert!(foot(&apart) && !foot(&joined));
    });
}
