//! The UI as the device draws it.

use crate::prelude::*;

fn noise(rng: &mut Rng, pixels: usize) -> Vec<[u8; 4]> {
    (0..pixels).map(|_| random_rgb(rng)).map(|[r, g, b]| [r, g, b, 255]).collect()
}

fn at(x: f32, y: f32, width: f32, height: f32) -> UiNode {
    UiNode::default().pinned(0.0, 0.0).at(x, y).with_size(vec2(width, height))
}

fn plain(rgb: Rgb) -> Sprite {
    Sprite::default().with_color(color(rgb))
}

fn on_window() -> Canvas {
    Canvas::default().with_resolution(CanvasResolution::Window)
}

fn points(picture: &Picture) -> impl Iterator<Item = (u32, u32, Rgb)> {
    picture.texels().map(|(at, rgb)| (at.x as u32, at.y as u32, rgb))
}

fn first_of(picture: &Picture, wanted: Rgb) -> IVec2 {
    let (x, y, _) = points(picture).find(|point| point.2 == wanted).expect("it is drawn");
    ivec2(x as i32, y as i32)
}

#[test]
fn a_region_is_drawn_pixel_for_pixel_on_either_canvas() {
    on_each_backend(|screen| {
        let art = noise(&mut Rng::with_seed(1), 24 * 20);
        for (scale, canvas) in [(1, Canvas::default()), (3, Canvas::default()), (3, on_window())] {
            let mut scene = Scene::from_the_front();
            scene.files.insert("art.png", png(24, &art));
            scene.set_window_size(160 * scale, 120 * scale);
            let sprite =
                Sprite::new("art.png").with_region([4.0, 2.0, 16.0, 12.0].into()).with_flip_x(true);
            scene.spawn((at(10.0, 30.0, 16.0, 12.0), sprite, canvas));
            for (x, y, seen) in points(&screen.window(&mut scene)) {
                let (column, row) = ((x / scale).wrapping_sub(10), (y / scale).wrapping_sub(30));
                let source =
                    (column < 16 && row < 12).then(|| art[((row + 2) * 24 + 19 - column) as usize]);
                assert_eq!(
                    seen,
                    source.map_or(SKY, |[r, g, b, _]| [r, g, b]),
                    "({x}, {y}) at {scale}×"
                );
            }
            assert!(screen.texels(&mut scene).pixels().iter().all(|&texel| texel == SKY));
        }
    });
}

#[test]
fn slices_and_neighbours_leave_no_seam_at_any_scale() {
    on_each_backend(|screen| {
        for (height, canvas) in
            [480, 290, 173].into_iter().flat_map(|h| [(h, Canvas::default()), (h, on_window())])
        {
            let mut scene = Scene::from_the_front();
            scene.files.insert("panel.png", png(9, &[[255, 0, 0, 255]; 81]));
            scene.set_window_size(height * 2, height);
            let root = scene.spawn((at(0.0, 0.0, 0.0, 0.0), canvas));
            for x in [-5.0, 95.3, 195.6] {
                let panel = Sprite::new("panel.png").with_slice([3.0; 4].into()).with_tile(x > 0.0);
                let node = scene.spawn((at(x, -1.0, 100.3, 122.0), panel));
                scene.world.set_parent(node, Some(root)).unwrap();
            }
            assert!(
                screen.window(&mut scene).pixels().iter().all(|&pixel| pixel == RED),
                "{height} high"
            );
        }
    });
}

#[test]
fn a_radial_fill_keeps_the_angles_that_it_says() {
    on_each_backend(|screen| {
        let mut rng = Rng::with_seed(2);
        for _ in 0..6 {
            let (start, arc, amount, reverse) =
                (rng.f32() * 360.0, 90.0 + rng.f32() * 270.0, rng.f32(), rng.bool());
            let mut scene = Scene::from_the_front();
            let mut sprite = plain(RED);
            (sprite.fill, sprite.amount, sprite.reverse) = (SpriteFill::Radial, amount, reverse);
            (sprite.fill_start, sprite.fill_arc) = (start, arc);
            scene.spawn((at(0.0, 0.0, 160.0, 120.0), sprite));
            for (x, y, seen) in points(&screen.window(&mut scene)) {
                let clockwise = (x as f32 - 79.5).atan2(59.5 - y as f32).to_degrees() - start;
                let along = if reverse { -clockwise } else { clockwise }.rem_euclid(360.0);
                if [0.0, arc * amount, 360.0].iter().all(|border| (along - border).abs() > 0.1) {
                    assert_eq!(seen == RED, along < arc * amount, "({x}, {y})");
                }
            }
        }
    });
}

#[test]
fn layers_keep_their_order_across_grids_and_blend_in_srgb() {
    on_each_backend(|screen| {
        let mut scene = Scene::from_the_front();
        let half_black = Sprite::default().with_color(Color::BLACK.with_alpha(0.5));
        scene.spawn((at(0.0, 0.0, 40.0, 10.0), plain(WHITE)));
        scene.spawn((at(10.0, 0.0, 30.0, 10.0), plain(RED), on_window()));
        scene.spawn((at(20.0, 0.0, 20.0, 10.0), plain(WHITE)));
        scene.spawn((at(30.0, 0.0, 10.0, 10.0), half_black, on_window()));
        let picture = screen.window(&mut scene);
        assert_eq!([5, 15, 25].map(|x| picture.pixel(x, 5)), [WHITE, RED, WHITE]);
        assert!(is_near(picture.pixel(35, 5), GREY, 1));
    });
}

#[test]
fn a_follower_does_not_swim_in_a_pan() {
    on_each_backend(|screen| {
        for canvas in [Canvas::default(), on_window()] {
            let mut scene = Scene::from_a_corner();
            scene.set_window_size(640, 480);
            let body = scene.add(cube([0.13, 0.0, 0.31], [1.0; 3]), flat(RED));
            let follow = UiFollow::default().with_offset(Vec3::Y * 1.77);
            let bar = scene.spawn((
                UiNode::default().with_size(vec2(9.0, 3.0)),
                plain(GREEN),
                follow,
                canvas,
            ));
            scene.world.set_parent(bar, Some(body)).unwrap();
            let mut places = Vec::new();
            for _ in 0..12 {
                scene.eye().position += vec3(0.023, 0.0, -0.011);
                let picture = screen.window(&mut scene);
                places.push([RED, GREEN].map(|wanted| first_of(&picture, wanted)));
            }
            assert_ne!(places[0][0], places[11][0]);
            assert!(
                places.iter().all(|[body, bar]| bar - body == places[0][1] - places[0][0]),
                "{places:?}"
            );
            assert_eq!(scene.stats().nodes_laid_out, 0);
        }
    });
}

#[test]
fn only_what_changed_is_uploaded_and_the_picture_is_that_of_a_fresh_ui() {
    on_each_backend(|screen| {
        let mut scene = Scene::from_the_front();
        let labels: Vec<_> = (0..200u8)
            .map(|k| {
                let mut text = Text::new(format!("{k}"));
                text.style = if k % 2 == 0 { TextStyle::Pixel } else { TextStyle::Msdf };
                scene
                    .spawn((at(f32::from(k % 8) * 20.0, f32::from(k / 8) * 12.0, 20.0, 12.0), text))
            })
            .collect();
        let before = screen.window(&mut scene);
        screen.window(&mut scene);
        assert_eq!((scene.stats().quads_uploaded, scene.stats().nodes_laid_out), (0, 0));

        scene.edit::<Text>(labels[10]).text = "Wq".to_owned();
        let kept = screen.window(&mut scene);
        let stats = scene.stats();
        assert!(stats.texts_shaped == 1 && (1..20).contains(&stats.quads_uploaded), "{stats:?}");
        assert_ne!(kept, before);
        scene.forget_caches();
        let fresh = screen.window(&mut scene);
        // Glyphs lie elsewhere in a fresh atlas, where a field is filtered with other rounding.
        assert!(kept.pixels().iter().zip(fresh.pixels()).all(|(&a, &b)| is_near(a, b, 2)));
    });
}

#[test]
fn a_layer_is_redrawn_only_when_it_changes_and_is_never_out_of_date() {
    on_each_backend(|screen| {
        let (mut scene, rng) = (Scene::from_the_front(), &mut Rng::with_seed(4));
        screen.window(&mut scene);
        let bare_passes = scene.stats().passes;
        scene.files.insert("art.png", png_of_one_color(RED));
        let nodes = [0.0, 1.0, 2.0, 3.0].map(|k| at(k * 9.0, k * 7.0, 30.0, 20.0));
        let nodes = nodes.map(|node| scene.spawn((node, plain(random_rgb(rng)))));
        for passes in [bare_passes + 1, bare_passes] {
            screen.window(&mut scene);
            assert_eq!(scene.stats().passes, passes);
        }
        let mut other_screen = screen.fresh();
        for step in 0..60 {
            let node = nodes[rng.usize(..4)];
            match rng.u8(..7) {
                0 => scene.edit::<UiNode>(node).position.x += 3.0,
                1 => scene.set_hidden(node, rng.bool()),
                2 => _ = scene.world.insert(node, Sprite::new("art.png")),
                3 => _ = scene.world.insert(node, Text::new(format!("{step}"))),
                4 => {
                    let canvas = if rng.bool() { on_window() } else { Canvas::default() };
                    scene.world.insert(node, canvas);
                }
                5 => scene.set_window_size(160 + rng.u32(..40), 120),
                _ => {
                    scene.files.insert("art.png", png_of_one_color(random_rgb(rng)));
                    scene.reload_changed();
                }
            }
            // A frame that stops short of the UI takes its changes all the same.
            if rng.u8(..4) == 0 {
                screen.texels(&mut scene);
            }
            let kept = screen.window(&mut scene);
            if step % 3 == 2 {
                // Each renderer then starts afresh, since the other has drawn the stage.
                assert_same_picture(&kept, &other_screen.window(&mut scene), step);
                screen.window(&mut scene);
            }
        }
    });
}

#[test]
fn a_click_on_the_ui_does_not_reach_the_world() {
    let mut scene = Scene::from_the_front();
    let button = scene.spawn((at(0.0, 0.0, 60.0, 20.0), Button::new("Go")));
    scene.advance(0.0);
    for (pixel, is_on_button) in [(vec2(30.0, 10.0), true), (vec2(100.0, 100.0), false)] {
        scene.send_to_ui(UiInput::PointerMoved(Some(pixel)));
        assert_eq!(scene.send_to_ui(UiInput::PointerDown), is_on_button);
        scene.send_to_ui(UiInput::PointerUp);
        scene.advance(1.0 / 60.0);
        assert_eq!(scene.cursor().is_none(), is_on_button);
        assert_eq!(scene.world.resource::<UiEvents>().unwrap().clicked(button), is_on_button);
    }
}

#[test]
fn a_debug_line_takes_one_texel_of_each_column_for_one_frame() {
    on_each_backend(|screen| {
        let mut is_first = true;
        let draw_once = move |game: &mut Game| {
            if std::mem::take(&mut is_first) {
                game.debug.line(vec3(-2.0, -1.0, 0.0), vec3(2.0, 0.5, 0.0), color(RED));
            }
        };
        let mut scene = Scene::of(App::new().on_frame(draw_once), Transform::at(0.0, 0.0, 20.0));
        let picture = screen.window(&mut scene);
        let mut line: Vec<_> = points(&picture).filter(|point| point.2 == RED).collect();
        line.sort();
        assert!(line.iter().map(|point| point.0).eq(48..=112));
        assert!(
            line.iter().all(|&(x, y, _)| (76.0 - (x - 48) as f32 * 0.375 - y as f32).abs() <= 0.52)
        );
        assert!(screen.window(&mut scene).pixels().iter().all(|&pixel| pixel == SKY));
    });
}

#[test]
fn a_billboard_shows_each_pixel_of_its_frame_on_one_texel() {
    on_each_backend(|screen| {
        let mut rng = Rng::with_seed(3);
        let mut art = noise(&mut rng, 22 * 14);
        art[3 * 22 + 15][3] = 0;
        for (pitch, yaw) in [(-30.0, 45.0), (0.0, 0.0), (-90.0, 10.0), (-52.0, 200.0)] {
            let mut scene = Scene::of(App::new(), eye(pitch, yaw, 20.0));
            scene.files.insert("art.png", png(22, &art));
            let mut sprite = Sprite::new("art.png");
            (sprite.columns, sprite.frame) = (2, 1);
            let foot = between(&mut rng, [-1.0; 3], [1.0; 3]);
            let card = scene.spawn((
                sprite,
                Billboard::default(),
                flat(WHITE),
                Transform::IDENTITY.with_position(foot),
            ));
            let picture = screen.texels(&mut scene);
            let corner = scene.viewport().world_to_window(foot).unwrap().round().as_uvec2()
                - dotglade::glam::uvec2(5, 14);
            for (x, y, seen) in points(&picture) {
                let (column, row) = (x.wrapping_sub(corner.x), y.wrapping_sub(corner.y));
                let source =
                    (column < 11 && row < 14).then(|| art[(row * 22 + 11 + column) as usize]);
                let wanted =
                    source.filter(|pixel| pixel[3] > 0).map_or(SKY, |[r, g, b, _]| [r, g, b]);
                assert_eq!(seen, wanted, "({x}, {y}) at a pitch of {pitch}");
            }
            assert_eq!(scene.pick(corner.as_vec2() + 0.5).map(|hit| hit.entity), Some(card));
        }
    });
}
