//! Wide outlines, against an exact distance transform.

use crate::prelude::*;

fn add_outlined(scene: &mut Scene, solid: Solid, body: Rgb, outline: Outline) -> Entity {
    let entity = scene.add(solid, flat(body));
    scene.world.insert(entity, outline);
    entity
}

/// Jump flooding may miss the nearest seed by a little, so the outermost texels may be left out.
#[track_caller]
pub fn assert_band(picture: &Picture, seen: &Area, body: &Area, width: f32) {
    let (wanted, sure) =
        (band(picture, body, width), band(picture, body, (width * 0.98).max(width - 0.3)));
    assert!(!sure.is_empty() || width == 1.0);
    assert_same_area(&(seen - &wanted), &Area::new(), ("past the width", width));
    assert_same_area(&(seen & &sure), &sure, ("within the width", width));
    assert!((&wanted - seen).len() <= wanted.len() / 200, "width {width}");
}

#[test]
fn a_band_is_all_that_lies_within_its_width_after_log2_floods() {
    on_each_backend(|screen| {
        let mut scene = Scene::from_the_front();
        let root = scene.spawn(Transform::IDENTITY.with_rotation(Quat::from_rotation_z(0.3)));
        for solid in [
            ball([-0.8, 0.0, 0.0], 1.3),
            card([0.7, 0.3, 0.0], [2.0, 0.1]),
            cube([1.0, -1.0, 0.0], [0.3; 3]),
        ] {
            let part = scene.add(solid, flat(RED));
            scene.world.set_parent(part, Some(root)).unwrap();
        }
        let bare = screen.texels(&mut scene);
        let bare_passes = scene.stats().passes;
        for width in [1.0, 1.5, 2.0, 3.0, 4.0, 7.0, 8.0, 16.0, 31.0, 32.0, 64.0, 70.0] {
            scene.world.insert(root, outline(GREEN, width));
            let picture = screen.texels(&mut scene);
            assert_same_area(&picture.area_of(RED), &bare.area_of(RED), "the body");
            assert_band(&picture, &picture.area_of(GREEN), &bare.area_of(RED), width);
            assert_eq!(scene.stats().outline_floods, (width.floor() + 1.0).log2().ceil() as u32);
        }
        scene.world.remove::<Outline>(root);
        assert_same_picture(&screen.texels(&mut scene), &bare, "with no outline");
        assert_eq!((scene.stats().outline_floods, scene.stats().passes), (0, bare_passes));
    });
}

#[test]
fn a_soft_band_fades_with_distance() {
    on_each_backend(|screen| {
        let mut scene = Scene::from_the_front();
        add_outlined(
            &mut scene,
            card(Vec3::ZERO, [2.0; 2]),
            RED,
            outline(GREEN, 16.0).with_softness(1.0),
        );
        let picture = screen.texels(&mut scene);
        let greens: Vec<_> = (96..113).map(|x| picture.at([x, 60])[1]).collect();
        assert!(greens.is_sorted_by(|a, b| a > b), "{greens:?}");
        assert!(greens[0] > 220 && greens[15] < 60 && greens[16] == SKY[1], "{greens:?}");
    });
}

#[test]
fn neighbours_keep_their_own_colour_and_width() {
    on_each_backend(|screen| {
        // Apart, overlapping, and one within the other.
        for x in [2.0, 1.3, 0.5] {
            let mut scene = Scene::from_the_front();
            add_outlined(&mut scene, ball([-1.5, 0.0, 0.0], 2.0), RED, outline(GREEN, 20.0));
            add_outlined(&mut scene, ball([x, 0.3, 0.0], 1.0), BLUE, outline(YELLOW, 3.0));
            let picture = screen.texels(&mut scene);
            let [left, right, green, yellow] =
                [RED, BLUE, GREEN, YELLOW].map(|rgb| picture.area_of(rgb));
            let (wide, thin) = (band(&picture, &left, 20.0), band(&picture, &right, 3.0));
            assert_same_area(&yellow, &thin, ("the thin band", x));
            assert_band(&picture, &(&green | &(&wide & &(&thin | &right))), &left, 20.0);
        }
    });
}

#[test]
fn a_wall_hides_a_band_unless_it_shows_through_walls() {
    on_each_backend(|screen| {
        for projection in [Projection::Orthographic, Projection::Perspective] {
            let mut scene = Scene::of(App::new(), Transform::at(0.0, 0.0, 10.0));
            scene.camera().projection = projection;
            let hero =
                add_outlined(&mut scene, card(Vec3::ZERO, [2.0; 2]), RED, outline(GREEN, 4.0));
            let open = screen.texels(&mut scene).area_of(GREEN);
            let wall = scene.add(card([2.0, 0.0, 1.0], [4.0, 6.0]), flat(GREY));
            let hidden = screen.texels(&mut scene).area_of(GREEN);
            let on_the_left = open.iter().copied().filter(|&[x, _]| x < 80).collect();
            assert_same_area(&hidden, &on_the_left, "half hidden");
            scene.edit::<Transform>(wall).position.x = 0.0;
            assert!(screen.texels(&mut scene).area_of(GREEN).is_empty());
            scene.edit::<Outline>(hero).through_walls = true;
            assert_same_area(&screen.texels(&mut scene).area_of(GREEN), &open, "through the wall");
        }
    });
}

#[test]
fn what_a_wall_hides_cuts_no_gap_in_another_band() {
    on_each_backend(|screen| {
        let mut scene = Scene::from_the_front();
        add_outlined(&mut scene, card([0.0, 0.0, 2.0], [2.0; 2]), RED, outline(GREEN, 4.0));
        scene.add(card(Vec3::ZERO, [8.0, 6.0]), flat(GREY));
        let alone = screen.texels(&mut scene);
        for band_color in [GREEN, YELLOW] {
            add_outlined(&mut scene, ball([1.0, 0.5, -2.0], 1.0), BLUE, outline(band_color, 4.0));
            assert_same_picture(&screen.texels(&mut scene), &alone, band_color);
        }
    });
}

#[test]
fn what_stands_on_a_floor_or_in_it_has_a_closed_band() {
    on_each_backend(|screen| {
        for projection in [Projection::Orthographic, Projection::Perspective] {
            for (pitch, width) in [(-30.0, 1.0), (-30.0, 6.0), (-15.0, 6.0), (-60.0, 12.0)] {
                for solid in [
                    cube([0.0, 1.0, 0.0], [2.0; 3]),
                    ball([0.0, 1.0, 0.0], 2.0),
                    cube(Vec3::ZERO, [2.0; 3]),
                ] {
                    let mut scene = Scene::of(App::new(), eye(pitch, 45.0, 10.0));
                    scene.camera().projection = projection;
                    scene.add_floor(flat(GREY));
                    add_outlined(&mut scene, solid, RED, outline(GREEN, width));
                    let picture = screen.texels(&mut scene);
                    let [mut body, seen] = [RED, GREEN].map(|rgb| picture.area_of(rgb));
                    // Where the floor cuts the mesh at a texel's very centre, that may count as mesh.
                    let cut = &band(&picture, &body, 1.0) - &seen;
                    assert!(cut.len() <= 4 * usize::from(solid.1.position.y == 0.0), "{cut:?}");
                    body.extend(cut);
                    assert_band(&picture, &seen, &body, width);
                }
            }
        }
    });
}

#[test]
fn a_band_reaches_in_from_just_out_of_view() {
    on_each_backend(|screen| {
        let mut scene = Scene::from_the_front();
        add_outlined(&mut scene, card([7.0, 0.0, 0.0], [2.0; 2]), RED, outline(GREEN, 24.0));
        add_outlined(&mut scene, card([0.0, 5.0, 0.0], [1.0; 2]), RED, outline(YELLOW, 15.0));
        let picture = screen.texels(&mut scene);
        assert_band(&picture, &picture.area_of(GREEN), &front_area([6.0, -1.0], [8.0, 1.0]), 24.0);
        assert_band(&picture, &picture.area_of(YELLOW), &front_area([-0.5, 4.5], [0.5, 5.5]), 15.0);
    });
}

#[test]
fn at_full_resolution_the_width_is_in_pixels() {
    on_each_backend(|screen| {
        let mut scene = Scene::from_the_front();
        (scene.camera().pixelated, scene.camera().resolution) = (false, 40);
        add_outlined(&mut scene, ball(Vec3::ZERO, 1.0), RED, outline(GREEN, 5.0));
        let picture = screen.window(&mut scene);
        assert!(picture.area_of(RED).len().abs_diff(1810) < 25, "a disc of radius 24");
        assert_band(&picture, &picture.area_of(GREEN), &picture.area_of(RED), 5.0);
    });
}

#[test]
fn three_hundred_outlined_cubes_cost_the_passes_of_one() {
    on_each_backend(|screen| {
        let (mut scene, mut rng) = (Scene::from_the_front(), Rng::with_seed(9));
        let mut costs = Vec::new();
        for k in 0..300 {
            let centre = [(k % 20) as f32 / 2.0 - 4.75, (k / 20) as f32 / 2.0 - 3.5, 0.0];
            add_outlined(
                &mut scene,
                cube(centre, [0.125; 3]),
                RED,
                outline(random_rgb(&mut rng), 2.0),
            );
            if k == 0 || k == 299 {
                assert_eq!(screen.texels(&mut scene).colors().len(), k + 3);
                costs.push((scene.stats().passes, scene.stats().draw_calls));
            }
        }
        assert_eq!(costs[0], costs[1]);
    });
}
