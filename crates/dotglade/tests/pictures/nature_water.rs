//! Water: its tint, its shore and its mirror.

use dotglade::outdoors::*;

use crate::prelude::*;

/// Still and unlit, with a red shore line.
fn still_water() -> Water {
    (Water::default().with_color(color(BLUE)).with_foam(color(RED)))
        .with_refraction(0.0)
        .with_reflection(0.0)
        .with_ripples(0.0)
        .with_glints(0.0)
}

fn add_pond(scene: &mut Scene, height: f32, water: Water) -> Entity {
    scene.spawn((tile([0.0, height, 0.0], [60.0, 60.0]), flat(WHITE), water))
}

#[test]
fn the_shore_line_is_one_texel_wide_on_any_bank() {
    on_each_backend(|screen| {
        for degrees in [2.0_f32, 10.0, 45.0, 90.0] {
            let mut scene = Scene::from_a_corner();
            let (shape, place) = tile([0.0, 0.003, -0.4], [60.0, 60.0]);
            let tilt = Quat::from_rotation_x(degrees.to_radians());
            scene.add((shape, place.with_rotation(tilt)), flat(GREEN));
            add_pond(&mut scene, 0.0, still_water());
            let picture = screen.texels(&mut scene);
            let is_inner = |&[x, y]: &[i32; 2]| x > 0 && x < 159 && y > 0 && y < 119;
            let wet = picture.area_where(|rgb| rgb != GREEN);
            let wanted: Area = rim(&wet).into_iter().filter(is_inner).collect();
            let seen = picture.area_of(RED).into_iter().filter(is_inner).collect();
            assert!(wanted.len() > 150);
            assert_same_area(&seen, &wanted, degrees);
        }
    });
}

#[test]
fn what_hangs_over_water_has_no_shore_and_the_tint_steps_with_depth() {
    on_each_backend(|screen| {
        let mut scene = Scene::from_a_corner();
        let bed = scene.add(tile([0.0; 3], [90.0, 90.0]), flat(WHITE));
        scene.add(ball([0.0, 2.0, 0.0], 1.5), flat(GREEN));
        add_pond(&mut scene, 0.0, still_water().with_depth(2.0).with_bands(4));
        let mut tints = Vec::new();
        for step in 1..=15 {
            scene.edit::<Transform>(bed).position.y = step as f32 * -0.2;
            let picture = screen.texels(&mut scene);
            assert_eq!(picture.colors().len(), 2, "at step {step}");
            tints.push(picture.at([5, 100]));
        }
        assert!(tints[9..].iter().all(|&tint| tint == BLUE), "{tints:?}");
        tints.dedup();
        assert!(tints.len() == 5 && tints.is_sorted_by(|&a, &b| brightness(a) > brightness(b)));
    });
}

#[test]
fn a_reflection_lies_where_a_mirror_image_would() {
    on_each_backend(|screen| {
        for projection in [Projection::Orthographic, Projection::Perspective] {
            let (mut scene, mut mirrored) = (Scene::from_a_corner(), Scene::from_a_corner());
            (scene.camera().projection, mirrored.camera().projection) = (projection, projection);
            let height = 0.37;
            // The second is out of view in the orthographic picture, and only its image is not.
            let solids =
                [([1.0, 1.6, 0.0], 1.2), ([-7.0, 5.0, -5.0], 2.0), ([-1.0, 2.0, 2.0], 1.0)];
            for ([x, y, z], size) in solids {
                scene.add(cube([x, y, z], [size; 3]), flat(WHITE));
                mirrored.add(cube([x, y, z], [size; 3]), flat(WHITE));
                mirrored.add(cube([x, 2.0 * height - y, z], [size; 3]), flat(WHITE));
            }
            scene.add(cube([3.0, -2.0, 0.0], [2.0; 3]), flat(WHITE));
            add_pond(&mut scene, height, still_water().with_reflection(1.0).with_depth(0.01));
            let (picture, tracer) = (screen.texels(&mut scene), Tracer::of(&mirrored));
            let counts = assert_agrees(
                &picture,
                0.1,
                |at| Some(tracer.look(at).is_some()),
                |rgb| rgb == WHITE,
            );
            assert!(counts[&true] > 300, "{projection:?}: {counts:?}");
        }
    });
}

#[test]
fn refraction_slides_rows_by_whole_texels() {
    on_each_backend(|screen| {
        let mut scene = Scene::from_a_corner();
        scene.add(tile([0.0, -0.2, 0.0], [90.0, 90.0]), flat(WHITE));
        scene.add(tile([0.0, -0.19, 0.0], [3.0, 3.0]), flat(BLACK));
        let pond = add_pond(&mut scene, 0.0, still_water().with_depth(9.0));
        let still = screen.texels(&mut scene);
        scene.edit::<Water>(pond).refraction = 1.0;
        let wobbling = screen.texels(&mut scene);
        let changes = wobbling.changes_from(&still);
        assert!(changes.len() > 10);
        for [x, y] in changes {
            assert!([-1, 1].iter().any(|side| still.at([x + side, y]) == wobbling.at([x, y])));
        }
    });
}

#[test]
fn rings_spread_from_what_stands_in_the_water_and_glints_need_the_sun() {
    on_each_backend(|screen| {
        let mut scene = Scene::from_a_corner();
        let water = still_water().with_foam(color(RED).with_alpha(0.0)).with_depth(0.01);
        let pond = add_pond(&mut scene, 0.0, water.with_ripples(0.2));
        let post = scene.add(cube([0.0; 3], [0.5; 3]), flat(BLUE));
        let mut reaches = Vec::new();
        for _ in 0..12 {
            scene.advance(0.25);
            let rings = screen.texels(&mut scene).area_where(|rgb| rgb != BLUE);
            let near = rings.iter().filter(|[x, y]| (x - 80).abs() < 24 && (y - 60).abs() < 12);
            reaches.extend(near.map(|[x, _]| (x - 80).abs()).max());
        }
        reaches.dedup();
        assert!(reaches.len() > 5, "{reaches:?}");

        scene.world.despawn(post);
        scene.world.insert(pond, water.with_glints(1.0));
        scene.add_glaring_sun(-90.0, 0.0);
        assert!(screen.texels(&mut scene).colors().len() > 1);
        scene.add(cube([0.0, 15.0, 0.0], [20.0, 1.0, 20.0]), chalk());
        assert_eq!(screen.texels(&mut scene).colors(), [BLUE].into());
    });
}
