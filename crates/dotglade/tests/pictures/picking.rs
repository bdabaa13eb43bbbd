//! The mapping between the window and the world.

use std::collections::BTreeMap;

use crate::prelude::*;

/// Checks that wherever the window shows one thing's flat colour, that thing is picked.
#[track_caller]
pub fn assert_picks_what_is_drawn(
    screen: &mut Screen,
    scene: &mut Scene,
    things: &BTreeMap<Rgb, Entity>,
) {
    let picture = screen.window(scene);
    let known = picture.texels().filter(|(_, rgb)| *rgb == SKY || things.contains_key(rgb));
    let (mut on_things, mut wrong) = (0, Vec::new());
    for (at, rgb) in known {
        let picked = scene.pick(at.as_vec2() + 0.5).map(|hit| hit.entity);
        on_things += usize::from(rgb != SKY);
        if picked != things.get(&rgb).copied() {
            wrong.push((at, rgb));
        }
    }
    // A texel whose centre is within a sixty-fourth of a texel of an edge may go either way.
    let allowed = on_things / 500;
    assert!(
        on_things > 100 && wrong.len() <= allowed,
        "{} of {on_things} from {:?}",
        wrong.len(),
        wrong.first()
    );
}

#[test]
fn a_pick_agrees_with_the_drawn_pixel_at_every_scale_and_scroll() {
    on_each_backend(|screen| {
        let (mut scene, mut rng) = (Scene::from_a_corner(), Rng::with_seed(11));
        let mut things = BTreeMap::new();
        for number in 0..12 {
            let (rgb, (shape, place)) = (random_rgb(&mut rng), random_solid(&mut rng));
            let shape = if number < 2 { shape } else { Shape::new(ShapeKind::Cube) };
            things.insert(rgb, scene.add((shape, place), flat(rgb)));
            if number % 2 == 0 {
                scene
                    .world
                    .insert(things[&rgb], Velocity { linear: Vec3::X, angular: Vec3::Y * 40.0 });
            }
        }
        scene.camera().resolution = 90;
        for projection in [Projection::Orthographic, Projection::Perspective] {
            for [width, height] in [[240, 135], [160, 90], [301, 211], [100, 70]] {
                scene.camera().projection = projection;
                *scene.eye() = eye(-30.0, 45.0, 10.0);
                scene.eye().position += between(&mut rng, Vec3::ZERO, Vec3::ONE);
                scene.set_window_size(width, height);
                scene.advance(0.023);
                assert_picks_what_is_drawn(screen, &mut scene, &things);
            }
        }
    });
}

#[test]
fn a_pick_follows_a_materials_culling() {
    on_each_backend(|screen| {
        let mut scene = Scene::from_the_front();
        let things = BTreeMap::from([
            (RED, scene.add(cube([-3.0, 0.0, 0.0], [2.0; 3]), flat(RED).with_cull(Cull::Front))),
            (GREEN, scene.add(cube([-3.0, 0.0, 0.0], [1.0; 3]), flat(GREEN))),
            (BLUE, scene.add(card(Vec3::ZERO, [2.0; 2]), flat(BLUE).with_cull(Cull::None))),
        ]);
        scene.edit::<Transform>(things[&BLUE]).rotation.x *= -1.0;
        assert_picks_what_is_drawn(screen, &mut scene, &things);
    });
}

#[test]
fn a_pick_meets_the_outside_of_a_mirrored_mesh_and_nothing_hidden() {
    on_each_backend(|screen| {
        let mut scene = Scene::from_the_front();
        let things = BTreeMap::from([
            (GREY, scene.add(cube(Vec3::ZERO, [-2.0, 2.0, 2.0]), flat(GREY))),
            (WHITE, scene.add(cube(Vec3::ZERO, [1.0; 3]), flat(WHITE))),
            (YELLOW, scene.add(card([0.0, 0.0, 5.0], [9.0; 2]), flat(YELLOW))),
        ]);
        scene.world.insert(things[&YELLOW], Hidden);
        assert_picks_what_is_drawn(screen, &mut scene, &things);
    });
}

#[test]
fn a_pick_goes_through_the_clear_parts_of_a_cut_out() {
    on_each_backend(|screen| {
        let mut scene = Scene::from_the_front();
        scene.files.insert("leaf.png", png(2, &[[255; 4], [0; 4], [255; 4], [255; 4]]));
        let things = BTreeMap::from([
            (RED, scene.add(card([0.0, 0.0, 1.0], [4.0; 2]), flat(RED).with_texture("leaf.png"))),
            (GREEN, scene.add(card(Vec3::ZERO, [2.0; 2]), flat(GREEN))),
        ]);
        assert_picks_what_is_drawn(screen, &mut scene, &things);
    });
}

#[test]
fn a_pick_finds_the_coplanar_face_that_is_drawn_and_what_is_drawn_on_top() {
    on_each_backend(|screen| {
        let mut scene = Scene::from_a_corner();
        let things = BTreeMap::from([
            (RED, scene.add(tile([0.3, 0.0, 0.0], [3.1, 2.3]), flat(RED))),
            (GREEN, scene.add(tile([1.2, 0.0, 0.7], [2.7, 2.9]), flat(GREEN))),
            (GREY, scene.add_floor(flat(GREY))),
            (BLUE, scene.add(cube([-3.0, -2.0, 0.0], [1.0; 3]), flat(BLUE).with_depth_test(false))),
        ]);
        assert_picks_what_is_drawn(screen, &mut scene, &things);
    });
}

#[test]
fn a_point_is_drawn_where_world_to_window_says() {
    on_each_backend(|screen| {
        let mut rng = Rng::with_seed(12);
        for projection in [Projection::Orthographic, Projection::Perspective] {
            for [width, height] in [[240, 135], [333, 250]] {
                let mut scene = Scene::of(App::new(), eye(-30.0, 45.0, 12.0));
                let point = between(&mut rng, [-1.0; 3], [1.0; 3]);
                scene.add(ball(point, 1.5), flat(RED));
                (scene.camera().projection, scene.camera().resolution) = (projection, 90);
                scene.eye().position.x += rng.f32();
                scene.set_window_size(width, height);
                let disc = screen.window(&mut scene).area_where(|rgb| linear(rgb).x > 0.5);
                let sum: Vec2 = disc.iter().map(|&at| IVec2::from(at).as_vec2() + 0.5).sum();
                let told = scene.viewport().world_to_window(point).unwrap();
                assert!(told.distance(sum / disc.len() as f32) < 0.4, "{projection:?}: {told}");

                let hit = scene.pick(told).unwrap();
                assert!((hit.position.distance(point) - 0.75).abs() < 0.01);
                assert!(hit.normal.dot(scene.viewport().ray(told).direction) < -0.98);
                let behind = scene.eye().position * 2.0;
                assert_eq!(scene.viewport().world_to_window(behind), None);
            }
        }
    });
}

#[test]
fn a_system_picks_a_fast_mover_where_the_last_frame_showed_it() {
    struct Picked(Option<Entity>);
    on_each_backend(|screen| {
        let pick_the_middle = |game: &mut Game| {
            let picked = game.pick(vec2(80.0, 60.0)).map(|hit| hit.entity);
            game.world.insert_resource(Picked(picked));
        };
        for projection in [Projection::Orthographic, Projection::Perspective] {
            let mut scene = Scene::of(App::new().on_frame(pick_the_middle), eye(0.0, 0.0, 10.0));
            scene.camera().projection = projection;
            let bird = scene.add(card([-3.0, 0.0, 0.0], [0.7; 2]), flat(RED));
            scene.world.insert(bird, Velocity { linear: Vec3::X * 30.0, ..Velocity::default() });
            for frame in 0..6 {
                let is_shown = screen.window(&mut scene).at([80, 60]) == RED;
                assert_eq!(is_shown, frame == 3);
                scene.advance(1.0 / 30.0);
                assert_eq!(scene.world.resource::<Picked>().unwrap().0, is_shown.then_some(bird));
            }
        }
    });
}
