//! Content that is far too large, too deep or not a number: it is drawn, or it is told of.

use std::sync::Arc;

use dotglade::assets::Texture;
use serde_json::json;

use crate::prelude::*;
use crate::rig::squares;

/// What is wrong with a shader whose hook has `body` on line 3.
fn shader_problems(declarations: &str, body: &str) -> String {
    let mut scene = Scene::from_the_front();
    let hook = "fn surface(s: Surface) -> Surface { var o = s; let x = s.uv.x;";
    scene.files.insert("long.wgsl", format!("{declarations}\n{hook}\n{body}\nreturn o; }}"));
    scene.add(cube([0.0; 3], [1.0; 3]), flat(RED).with_shader("long.wgsl"));
    scene.problems()
}

fn constants(count: usize) -> String {
    let chain: String = (0..count).map(|k| format!("const a{k} = a{} + 1.0; ", k + 1)).collect();
    format!("{chain} const a{count} = 1.0;")
}

#[test]
fn a_shader_that_would_overflow_the_compiler_is_refused_at_its_line() {
    let long = |piece: &str| piece.repeat(30_000);
    let terms = " + x".repeat(200);
    for (body, word) in [
        (format!("o.color.x = x{};", long(" + x")), "operators"),
        (format!("o.color.x = {}x;", long("- ")), "operators"),
        (format!("o.color = o.color{};", long(".xyzw")), "operators"),
        (format!("o.color.x = x{};", long("[0]")), "operators"),
        (
            format!("o.color.x = {}x{};", "(".repeat(40), format!("{terms})").repeat(40)),
            "operators",
        ),
        (format!("var a: {}f32{};", long("array<"), long(", 1>")), "operators"),
        (format!("if x > 0 {{}}{}", long(" else if x > 1 {}")), "switch"),
        ("var a: array<f32, 100000000>;".to_owned(), "64 KiB"),
    ] {
        let problems = shader_problems("", &body);
        assert!(problems.contains("long.wgsl:3:") && problems.contains(word), "{problems:.200}");
    }
    let problems = shader_problems(&constants(30_000), "");
    assert!(problems.contains("long.wgsl:1:") && problems.contains("1024"), "{problems}");
}

#[test]
fn a_long_shader_within_the_limits_compiles() {
    let table = format!("const table = array({});", "-1.5, ".repeat(4096));
    let chain = format!("if x > 0 {{}}{}", " else if x > 1 && x < 2 {}".repeat(120));
    let body = format!("{chain} {chain} o.color.x = a0 + table[7]{};", " + x".repeat(250));
    assert_eq!(shader_problems(&(table + &constants(1000)), &body), "");
}

#[test]
fn a_number_that_is_nan_or_infinite_never_spoils_a_frame_in_silence() {
    /// Given the scene, a cube in it, and the number.
    type Spoil = fn(&mut Scene, Entity, f32);
    fn put(scene: &mut Scene, entity: Entity, component: impl Component) {
        scene.world.insert(entity, component);
    }
    const CASES: &[(&str, Spoil)] = &[
        ("Camera", |scene, _, bad| scene.camera().texels_per_unit = bad),
        ("Camera", |scene, _, bad| scene.camera().edge_strength = bad),
        ("Camera", |scene, _, bad| {
            (scene.camera().projection, scene.camera().fov) = (Projection::Perspective, bad);
        }),
        ("Transform", |scene, _, bad| scene.eye().position.x = bad),
        ("Transform", |scene, _, bad| scene.eye().rotation = Quat::from_xyzw(bad, 0.0, 0.0, 1.0)),
        ("Transform", |scene, it, bad| scene.edit::<Transform>(it).position.y = bad),
        ("Transform", |scene, it, bad| scene.edit::<Transform>(it).scale.z = bad),
        ("Fog", |scene, _, bad| scene.add_fog(Fog::default().with_start(bad))),
        ("Fog", |scene, _, bad| scene.add_fog(Fog::default().with_end(bad))),
        ("Fog", |scene, _, bad| scene.add_fog(Fog::default().with_dither(bad))),
        ("Sun", |scene, it, bad| put(scene, it, Sun::default().with_intensity(bad))),
        ("PointLight", |scene, it, bad| put(scene, it, PointLight::default().with_range(bad))),
        ("SpotLight", |scene, it, bad| put(scene, it, SpotLight::default().with_angle(bad))),
        ("SpotLight", |scene, it, bad| put(scene, it, SpotLight::default().with_softness(bad))),
        ("Outline", |scene, it, bad| put(scene, it, outline(RED, bad))),
        ("Outline", |scene, it, bad| put(scene, it, outline(RED, 2.0).with_softness(bad))),
        ("Material", |scene, it, bad| scene.edit::<Material>(it).dither = bad),
        ("Material", |scene, it, bad| scene.edit::<Material>(it).reach = bad),
        ("SeeThrough", |scene, it, bad| put(scene, it, SeeThrough::default().with_radius(bad))),
        ("SeeThrough", |scene, it, bad| put(scene, it, SeeThrough::default().with_height(bad))),
        ("Billboard", |scene, _, bad| {
            scene.spawn((Billboard::default().with_pivot(vec2(bad, 0.0)), Sprite::default()));
        }),
    ];
    on_each_backend(|screen| {
        for (number, (component, spoil)) in CASES.iter().enumerate() {
            for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
                let mut scene = Scene::from_the_front();
                let cube = scene.add(cube([0.0; 3], [1.0; 3]), flat(GREEN));
                spoil(&mut scene, cube, bad);
                let problems = scene.problems();
                // An infinity may only be the end of a range, and is then drawn as that.
                let is_told = problems.contains(&format!("{component}: "));
                assert!(is_told || !bad.is_nan(), "case {number}: {problems}");
                scene.pick(vec2(80.0, 60.0));
                let picture = screen.texels(&mut scene);
                let is_seen = picture.pixels().iter().any(|&rgb| rgb != SKY && rgb != BLACK);
                assert!(is_told || is_seen, "case {number} vanished with {bad}");
            }
        }
    });
}

#[test]
fn outlines_past_the_last_style_are_told_of_and_spare_the_others() {
    on_each_backend(|screen| {
        let mut scene = Scene::from_the_front();
        let styled: Vec<_> = (0..u16::MAX)
            .map(|k| scene.spawn(outline([1, (k >> 8) as u8, k as u8], 1.0)))
            .collect();
        let cube = scene.add(cube([0.0; 3], [1.0; 3]), flat(GREEN));
        scene.world.insert(cube, outline(RED, 2.0));
        assert!(scene.problems().contains("65535 different outlines"));
        scene.world.despawn(styled[styled.len() - 1]);
        assert!(!screen.texels(&mut scene).pixels().contains(&RED));
        scene.edit::<Outline>(cube).width = 3.0;
        assert!(screen.texels(&mut scene).pixels().contains(&RED));
    });
}

#[test]
fn an_entity_that_takes_a_despawned_ones_index_is_not_picked_in_its_place() {
    let mut scene = Scene::from_the_front();
    let wall = scene.add(cube([0.0, 0.0, -5.0], [1.0; 3]), flat(RED));
    let shot = scene.add(cube([0.0; 3], [1.0; 3]), flat(GREEN));
    scene.advance(0.0);
    scene.world.despawn(shot);
    assert_eq!(scene.spawn(Transform::default()).index(), shot.index());
    assert_eq!(scene.pick(vec2(80.0, 60.0)).map(|hit| hit.entity), Some(wall));
}

#[test]
fn those_who_need_no_hole_leave_one_for_those_who_do() {
    on_each_backend(|screen| {
        let mut scene = Scene::from_the_front();
        for x in [4.0, 100.0].repeat(4) {
            scene.spawn((Transform::at(x, 0.0, 0.0), SeeThrough::default()));
        }
        scene.add(cube([100.0, 0.0, 5.0], [4.0; 3]), flat(RED));
        scene.add(cube([0.0, 1.0, 5.0], [4.0; 3]), flat(RED));
        let hero = scene.add(cube([0.0; 3], [1.0, 3.0, 1.0]), flat(GREEN));
        scene.world.insert(hero, SeeThrough::default());
        assert_eq!(screen.texels(&mut scene).at([80, 44]), GREEN);
    });
}

#[test]
fn an_image_that_the_ui_has_let_go_of_is_freed() {
    on_each_backend(|screen| {
        let mut scene = Scene::from_the_front();
        let handle =
            scene.assets.insert("title", Texture::from_pixels(1, 1, vec![255; 4]).unwrap());
        let image = Arc::downgrade(scene.assets.get(&handle).unwrap());
        drop(handle);
        let title = scene.spawn((UiNode::default(), Sprite::new("title")));
        assert!(screen.window(&mut scene).pixels().contains(&WHITE));
        scene.world.despawn(title);
        scene.assets.remove::<Texture>("title");
        for _ in 0..16 {
            screen.texels(&mut scene);
        }
        assert_eq!(image.strong_count(), 0);
    });
}

#[test]
fn a_world_with_too_many_meshes_says_so_and_has_room_again_when_some_go() {
    const NODES: usize = 1 << 12;
    let mut scene = Scene::from_the_front();
    let roots: Vec<_> = (0..NODES).collect();
    scene.files.insert("crowd.glb", squares(json!(vec![json!({"mesh": 0}); NODES]), &roots));
    let add = |scene: &mut Scene| scene.spawn((Model::new("crowd.glb"), Hidden));
    let crowds: Vec<_> = (0..(1 << 23) / NODES).map(|_| add(&mut scene)).collect();
    assert_eq!(scene.problems(), "");
    let late = scene.add(cube([0.0; 3], [1.0; 3]), flat(RED));
    assert!(scene.problems().contains("8388608 meshes at most"));
    scene.world.despawn(crowds[0]);
    scene.world.insert(late, flat(GREEN));
    assert_eq!(scene.problems(), "");
    assert_eq!(scene.pick(vec2(80.0, 60.0)).map(|hit| hit.entity), Some(late));
}

#[test]
fn a_very_deep_hierarchy_is_drawn_hidden_and_despawned() {
    let mut scene = Scene::from_the_front();
    let leaf = scene.add(cube([0.0; 3], [1.0; 3]), flat(RED));
    let root = (0..100_000).fold(leaf, |child, _| {
        let parent = scene.spawn(Transform::default());
        scene.world.set_parent(child, Some(parent)).unwrap();
        parent
    });
    let seen = |scene: &mut Scene| {
        assert_eq!(scene.problems(), "");
        scene.pick(vec2(80.0, 60.0)).map(|hit| hit.entity)
    };
    scene.world.insert(root, Snap::default());
    assert_eq!(seen(&mut scene), Some(leaf));
    scene.world.insert(root, Hidden);
    assert_eq!(seen(&mut scene), None);
    scene.world.despawn(root);
    assert_eq!(seen(&mut scene), None);
}

#[test]
fn things_that_lie_far_apart_are_found_after_any_of_them_go() {
    let (mut scene, mut rng) = (Scene::from_the_front(), Rng::with_seed(1));
    let place = |k: usize| vec3(k as f32 * 2000.0, 0.0, 0.0);
    let mut left: Vec<_> =
        (0..40).map(|k| (k, scene.add(cube(place(k), [8.0; 3]), flat(RED)))).collect();
    while !left.is_empty() {
        scene.advance(0.0);
        for &(k, entity) in &left {
            let ray = dotglade::view::Ray { origin: place(k) + Vec3::Y * 9.0, direction: -Vec3::Y };
            assert_eq!(scene.cast(ray).map(|hit| hit.entity), Some(entity));
        }
        scene.world.despawn(left.swap_remove(rng.usize(..left.len())).1);
    }
}
