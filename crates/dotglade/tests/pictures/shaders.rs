//! Hooks, parameters and render states of materials.

use dotglade::assets::MemorySource;
use dotglade::glam::vec4;

use crate::outlines::assert_band;
use crate::prelude::*;
use crate::shadows::{assert_casts, shadow_wall};

const PAINT: &str = "
    var<uniform> tint: vec3f = vec3f(0.0, 0.0, 1.0);
    var<uniform> shade: f32 = 1.0;
    var<uniform> swap: bool;
    var<uniform> extra: vec4f;
    var<uniform> spot: vec2f;
    var<uniform> steps: i32;
    var image: texture_2d<f32>;
    fn surface(s: Surface) -> Surface {
        var out = s;
        let rgb = tint * shade + extra.yzw + vec3f(0.0, 0.0, f32(steps) * -0.25);
        let paint = textureSample(image, texture_sampler, spot).rgb;
        out.color = vec4f(select(rgb, rgb.bgr, swap) * paint, 1.0);
        return out;
    }";

#[test]
fn parameters_come_from_json_and_code_and_share_a_draw_call() {
    on_each_backend(|screen| {
        let files = MemorySource::new();
        files.insert("paint.wgsl", PAINT);
        let scene_file = r##"{"entities": [
            {"Transform": {"position": [0, 0, 20]}, "Camera": {"resolution": 120, "texels_per_unit": 16}},
            {"Transform": {"position": [-4, 0, 0]}, "Shape": {}, "Material": {"unlit": true,
             "shader": "paint.wgsl", "params": {"tint": "#ff8000", "swap": true}}}
        ]}"##;
        files.insert("main.json", scene_file);
        let mut scene = Scene::load(&files);
        assert_eq!(screen.texels(&mut scene).at([16, 60]), [0, 128, 255]);
        let draw_calls = scene.stats().draw_calls;

        let painted = flat(WHITE).with_shader("paint.wgsl");
        let cases = [
            (painted.clone(), BLUE),
            (painted.clone().with_param("shade", 0.5), encoded(Vec3::Z * 0.5)),
            (
                painted.clone().with_param("tint", Vec3::X).with_param("steps", -1.0),
                encoded(vec3(1.0, 0.0, 0.25)),
            ),
            (
                painted
                    .with_param("extra", vec4(9.0, 0.0, 1.0, -1.0))
                    .with_ramp(&[Color::WHITE; 3]),
                GREEN,
            ),
        ];
        let place = |k: i32| cube([k as f32 * 2.0 - 2.0, 0.0, 0.0], [1.0; 3]);
        let cubes: Vec<_> =
            (0..).zip(&cases).map(|(k, case)| scene.add(place(k), case.0.clone())).collect();
        let picture = screen.texels(&mut scene);
        for (k, (_, wanted)) in (0..).zip(cases) {
            assert!(is_near(picture.at([48 + k * 32, 60]), wanted, 1), "cube {k}");
        }
        assert_eq!(scene.stats().draw_calls, draw_calls);

        scene.edit::<Material>(cubes[0]).set_param("tint", color(YELLOW));
        assert_eq!(screen.texels(&mut scene).at([48, 60]), YELLOW);
        assert_eq!(scene.stats().pipelines_built, 0);
        scene.edit::<Material>(cubes[0]).set_param("tnit", 1.0);
        assert!(scene.problems().contains("you mean \"tint\"?"));
    });
}

#[test]
fn a_shader_reads_the_textures_that_its_material_names() {
    on_each_backend(|screen| {
        let mut scene = Scene::from_the_front();
        scene.files.insert("paint.wgsl", PAINT);
        scene.files.insert("two.png", png(2, &[[200, 100, 0, 255], [0, 100, 200, 255]]));
        let material = flat(WHITE).with_shader("paint.wgsl").with_param("tint", Vec3::ONE);
        let material = material.with_shader_texture("image", "two.png");
        for (x, u, smooth) in [(-2.0, 0.45, false), (0.0, 0.55, false), (2.0, 0.5, true)] {
            let material =
                material.clone().with_param("spot", vec2(u, 0.5)).with_smooth_textures(smooth);
            scene.add(card([x, 0.0, 0.0], [1.0; 2]), material);
        }
        let picture = screen.texels(&mut scene);
        assert_eq!([picture.at([48, 60]), picture.at([80, 60])], [[200, 100, 0], [0, 100, 200]]);
        let mixed = encoded(linear([200, 100, 0]).midpoint(linear([0, 100, 200])));
        assert!(
            is_near(picture.at([112, 60]), mixed, 2),
            "{:?} for {mixed:?}",
            picture.at([112, 60])
        );
    });
}

#[test]
fn hooks_are_told_the_truth_about_a_point() {
    on_each_backend(|screen| {
        let mut scene = Scene::from_the_front();
        let hooks = "
            var<uniform> shown: u32;
            fn vertex(v: Vertex) -> Vertex {
                var out = v;
                out.color = vec4f((v.position - v.origin) / 4.0 + 0.5, 1.0);
                return out;
            }
            fn surface(s: Surface) -> Surface {
                var values = array(s.position / 8.0 + 0.5, s.local + 0.5, vec3f(s.uv, 0.0), s.normal, s.to_eye, s.color.rgb);
                var out = s;
                out.color = vec4f(0.0, 0.0, 0.0, 1.0);
                out.emissive = values[shown];
                return out;
            }";
        scene.files.insert("show.wgsl", hooks);
        let block = scene.add(cube([1.0, 0.0, 0.0], [4.0; 3]), chalk().with_shader("show.wgsl"));
        let point = vec3(32.5 / 16.0, 7.5 / 16.0, 2.0);
        let local = (point - Vec3::X) / 4.0 + 0.5;
        let values =
            [point / 8.0 + 0.5, local, vec3(local.x, 1.0 - local.y, 0.0), Vec3::Z, Vec3::Z, local];
        for (number, value) in values.into_iter().enumerate() {
            scene.edit::<Material>(block).set_param("shown", number as f32);
            let seen = screen.texels(&mut scene).at([112, 52]);
            assert!(is_near(seen, encoded(value), 1), "value {number} is {seen:?}");
        }
    });
}

#[test]
fn a_light_hook_decides_what_each_light_gives() {
    on_each_backend(|screen| {
        let mut scene = Scene::from_the_front();
        let hook = "var<uniform> side: f32;
            fn light(s: Surface, l: Light) -> vec3f { return l.color * step(0.0, side * dot(s.normal, l.direction)); }";
        scene.files.insert("backlit.wgsl", hook);
        let material = chalk().with_shader("backlit.wgsl").with_param("side", -1.0);
        scene.add(ball(Vec3::ZERO, 4.0), material);
        scene.add_glaring_sun(0.0, 90.0);
        let picture = screen.texels(&mut scene);
        assert!(
            picture.area_of(WHITE).iter().all(|&[x, _]| x < 80)
                && picture.area_of(WHITE).len() > 1500
        );
    });
}

#[test]
fn each_blend_mixes_in_linear_light() {
    on_each_backend(|screen| {
        let (behind, paint) = ([200, 120, 60], [60, 160, 220]);
        let (back, front) = (linear(behind), linear(paint));
        let cases = [
            (Blend::Opaque, 0.25, front),
            (Blend::Cutout, 0.25, back),
            (Blend::Cutout, 0.75, front),
            (Blend::Alpha, 0.25, back.lerp(front, 0.25)),
            (Blend::Add, 0.5, back + front * 0.5),
            (Blend::Multiply, 1.0, back * front),
            (Blend::Multiply, 0.5, back * front.midpoint(Vec3::ONE)),
        ];
        let mut scene = Scene::from_the_front();
        for (k, &(blend, alpha, _)) in cases.iter().enumerate() {
            let material = Material::new(color(paint).with_alpha(alpha)).with_unlit(true);
            scene.add(card([k as f32 - 3.0, 0.0, 1.0], [0.5; 2]), material.with_blend(blend));
        }
        scene.add(card(Vec3::ZERO, [9.0; 2]), flat(behind));
        let picture = screen.texels(&mut scene);
        for (k, (blend, alpha, wanted)) in (0..).zip(cases) {
            let seen = picture.at([32 + k * 16, 60]);
            assert!(is_near(seen, encoded(wanted), 2), "{blend:?} at {alpha} gives {seen:?}");
        }
    });
}

#[test]
fn transparent_things_are_drawn_from_back_to_front() {
    on_each_backend(|screen| {
        let mut scene = Scene::from_the_front();
        let glass = |rgb| Material::new(color(rgb).with_alpha(0.5)).with_unlit(true);
        scene.add(card([0.0, 0.0, 3.0], [2.0; 2]), glass(RED));
        scene.add(card([0.0, 0.0, 1.0], [2.0; 2]), glass(GREEN));
        scene.add(cube([0.0, 0.0, 2.0], [1.0; 3]), glass(BLUE));
        let wanted = [GREEN, BLUE, RED]
            .into_iter()
            .fold(linear(SKY), |under, rgb| under.midpoint(linear(rgb)));
        assert!(is_near(screen.texels(&mut scene).at([80, 60]), encoded(wanted), 2));
    });
}

#[test]
fn culling_leaves_out_the_faces_that_it_names_in_a_mirror_too() {
    on_each_backend(|screen| {
        for (cull, shown) in
            [(Cull::Back, [true, false]), (Cull::Front, [false, true]), (Cull::None, [true; 2])]
        {
            for mirror in [1.0, -1.0] {
                let mut scene = Scene::from_the_front();
                scene.add_glaring_sun(0.0, 0.0);
                scene.add(card([-2.0, 0.0, 0.0], [mirror, 1.0]), chalk().with_cull(cull));
                let away = scene.add(card([2.0, 0.0, 0.0], [mirror, 1.0]), chalk().with_cull(cull));
                scene.edit::<Transform>(away).rotation.x *= -1.0;
                let picture = screen.texels(&mut scene);
                let wanted = shown.map(|is_shown| if is_shown { WHITE } else { SKY });
                assert_eq!([48, 112].map(|x| picture.at([x, 60])), wanted, "{cull:?}, {mirror}");
            }
        }
    });
}

#[test]
fn depth_test_and_depth_write_can_be_switched() {
    on_each_backend(|screen| {
        let mut scene = Scene::from_the_front();
        scene.add(card([-3.0, 0.0, 1.0], [1.0; 2]), flat(GREY));
        scene.add(card([-3.0, 0.0, 0.0], [1.0; 2]), flat(RED).with_depth_test(false));
        // Each red card's centre is the farther, so it is drawn first, yet its top is the nearer.
        for (x, writes) in [(0.0, false), (3.0, true)] {
            let leaning = scene.add(
                card([x, 0.0, 0.0], [1.0, 4.0]),
                flat(RED).with_blend(Blend::Alpha).with_depth_write(writes),
            );
            scene.edit::<Transform>(leaning).rotation *= Quat::from_rotation_x(0.8);
            scene.add(card([x, 0.0, 0.1], [1.0, 4.0]), flat(GREEN).with_depth_write(false));
        }
        let picture = screen.texels(&mut scene);
        assert_eq!([[32, 60], [80, 45], [128, 45]].map(|at| picture.at(at)), [RED, GREEN, RED]);
    });
}

/// Checks that the red figure before a [`shadow_wall`] has its shadow and a green band of 2.
#[track_caller]
pub fn assert_figure_agrees(picture: &Picture) -> Area {
    let figure = picture.area_of(RED);
    assert_casts(picture, &figure);
    assert_band(picture, &picture.area_of(GREEN), &figure, 2.0);
    figure
}

#[test]
fn a_displaced_or_cut_surface_agrees_in_colour_shadow_and_outline_over_time() {
    on_each_backend(|screen| {
        let lift = "fn vertex(v: Vertex) -> Vertex { var out = v; out.position.y += time() - 6.0; return out; }";
        let cut = "fn surface(s: Surface) -> Surface {
            var out = s;
            out.color.a = step(s.position.y, time()) * step(time() - 1.0, s.position.y);
            return out;
        }";
        // The first is out of view until its hook moves it.
        for (hook, solid) in
            [(lift, card([2.0, 5.5, 4.0], [2.0, 1.0])), (cut, card([2.0, 0.0, 4.0], [2.0, 6.0]))]
        {
            let mut scene = shadow_wall();
            scene.files.insert("moving.wgsl", hook);
            let figure = scene.add(solid, flat(RED).with_shader("moving.wgsl").with_reach(6.0));
            scene.world.insert(figure, outline(GREEN, 2.0));
            for time in [0.0, 0.25, 0.5] {
                let seen = assert_figure_agrees(&screen.texels(&mut scene));
                assert_same_area(&seen, &front_area([1.0, time - 1.0], [3.0, time]), time);
                scene.advance(0.25);
            }
        }
    });
}

#[test]
fn the_example_materials_work() {
    on_each_backend(|screen| {
        let example = |name: &str| {
            let mut scene = shadow_wall();
            scene.files.insert("example.wgsl", example_file(&format!("shaders/{name}.wgsl")));
            let figure =
                scene.add(card([2.0, 0.0, 4.0], [3.0; 2]), flat(RED).with_shader("example.wgsl"));
            (scene, figure)
        };
        let (mut scene, figure) = example("dissolve");
        scene.world.insert(figure, outline(GREEN, 2.0));
        scene.edit::<Material>(figure).set_param("ember", color(RED));
        let mut with = |scene: &mut Scene, name, value: f32| {
            scene.edit::<Material>(figure).set_param(name, value);
            screen.texels(scene)
        };
        let [whole, half] =
            [0.0, 0.5].map(|amount| assert_figure_agrees(&with(&mut scene, "amount", amount)));
        assert!(whole.len() == 48 * 48 && (300..2000).contains(&half.len()));
        assert_eq!(with(&mut scene, "amount", 1.0).colors(), [WHITE].into());

        let (mut scene, _) = example("hit_flash");
        let flashes = [0.0, 0.5, 1.0].map(|flash| with(&mut scene, "flash", flash).at([112, 60]));
        assert!(flashes[0] == RED && (1..255).contains(&flashes[1][1]) && flashes[2] == WHITE);

        let mut scene = Scene::from_a_corner();
        scene.files.insert("flag.wgsl", example_file("shaders/flag.wgsl"));
        scene.files.insert("flag.gltf", example_file("flag.gltf"));
        scene.spawn((Model::new("flag.gltf"), Material::default().with_shader("flag.wgsl")));
        scene.spawn(Sun::default());
        let cloths = [0.01, 0.02, 0.3].map(|seconds| {
            scene.advance(seconds);
            screen.texels(&mut scene).area_where(|rgb| rgb != SKY)
        });
        assert!(cloths[0] == cloths[1] && cloths[1] != cloths[2]);
    });
}

pub fn example_file(path: &str) -> Vec<u8> {
    std::fs::read(format!("{}/../../examples/assets/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn pipelines_are_built_while_loading_and_not_in_play() {
    on_each_backend(|screen| {
        let (mut screen, mut scene) = (screen.fresh(), Scene::from_the_front());
        scene.camera().edges = true;
        scene.files.insert("paint.wgsl", PAINT);
        let glass = Material::new(Color::WHITE.with_alpha(0.5)).with_edges(EdgeRule::Light);
        let plain = scene.add(cube([50.0, 0.0, 0.0], [1.0; 3]), chalk());
        scene.add(cube([52.0, 0.0, 0.0], [-1.0, 1.0, 1.0]), chalk());
        scene.add(ball([48.0, 0.0, 0.0], 1.0), glass);
        scene.spawn((PointLight::default(), Transform::at(50.0, 2.0, 2.0)));
        let effect = scene.add(ball([50.0, -2.0, 0.0], 1.0), chalk().with_shader("paint.wgsl"));
        scene.world.insert(effect, Hidden);
        let mut before = screen.texels(&mut scene);
        assert!(scene.stats().pipelines_built > 0);
        for step in ["pan", "outline", "show", "mirror"] {
            match step {
                "pan" => scene.eye().position.x = 50.0,
                "outline" => _ = scene.world.insert(plain, outline(GREEN, 3.0)),
                "show" => _ = scene.world.remove::<Hidden>(effect),
                _ => scene.edit::<Transform>(effect).scale.x = -2.0,
            }
            let picture = screen.texels(&mut scene);
            assert!(picture != before, "{step}");
            assert_eq!(scene.stats().pipelines_built, 0, "{step}");
            before = picture;
        }
    });
}

#[test]
fn a_vertex_hook_reads_a_texture() {
    on_each_backend(|screen| {
        let mut scene = shadow_wall();
        let hook = "var heights: texture_2d<f32>;
            fn vertex(v: Vertex) -> Vertex {
                var out = v;
                out.position.y += textureSampleLevel(heights, texture_sampler, v.uv, 0.0).g;
                return out;
            }";
        scene.files.insert("raise.wgsl", hook);
        scene.files.insert("heights.png", png_of_one_color(GREEN));
        let material =
            flat(RED).with_shader("raise.wgsl").with_shader_texture("heights", "heights.png");
        let figure = scene.add(card([2.0, 0.0, 4.0], [2.0; 2]), material);
        scene.world.insert(figure, outline(GREEN, 2.0));
        let seen = assert_figure_agrees(&screen.texels(&mut scene));
        assert_same_area(&seen, &front_area([1.0, 0.0], [3.0, 2.0]), "a unit higher");
    });
}
