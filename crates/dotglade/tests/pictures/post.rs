//! The camera's post passes.

use crate::prelude::*;
use crate::shaders::example_file;

const STAGES: [PostStage; 2] = [PostStage::Texels, PostStage::Window];

#[test]
fn every_function_and_field_tells_the_truth_at_both_stages() {
    const SHOW: &str = "
        var<uniform> shown: i32;
        var image: texture_2d<f32>;
        fn post(p: Pixel) -> vec3f {
            var values = array(
                p.color.bgr,
                picture(vec2f(1.0 - p.uv.x, p.uv.y)),
                vec3f(p.uv, f32(scene_has_surface(p.uv))),
                vec3f(scene_depth(p.uv) / 40.0),
                scene_normal(p.uv) * 0.5 + 0.5,
                scene_position(p.uv) / 16.0 + 0.5,
                vec3f(time(), from_srgb(vec3f(0.5)).x, to_srgb(vec3f(0.2)).x),
                textureSample(image, texture_sampler, p.uv).rgb,
                vec3f(floor(p.texel) / 200.0 + 0.5, f32(abs(noise(vec3f(p.uv, 0.0) * 9.0) - 0.5) <= 0.5)),
                vec3f(p.position / p.size, 0.0),
            );
            return values[shown];
        }";
    on_each_backend(|screen| {
        for projection in [Projection::Orthographic, Projection::Perspective] {
            let mut scene = Scene::of(App::new(), eye(-30.0, 45.0, 10.0));
            scene.files.insert("show.wgsl", SHOW);
            scene.files.insert("image.png", png_of_one_color([9, 99, 199]));
            scene.add(cube([1.0, 0.0, -1.0], [3.0; 3]), flat([200, 100, 50]));
            scene.camera().projection = projection;
            scene.set_window_size(320, 240);
            scene.advance(0.25);
            let (plain, tracer, eye) =
                (screen.window(&mut scene), Tracer::of(&scene), *scene.eye());
            let (pixel, uv) = (ivec2(221, 131), vec2(221.0 / 320.0, 131.0 / 240.0));
            let met = tracer.look(vec2(110.5, 65.5)).unwrap();
            let values = [
                (linear([50, 100, 200]), 1),
                (linear(plain.at([319 - pixel.x, pixel.y])), 1),
                (uv.extend(1.0), 1),
                (Vec3::splat((eye.position - met.position).dot(eye.rotation * Vec3::Z) / 40.0), 1),
                (met.normal * 0.5 + 0.5, 1),
                (met.position / 16.0 + 0.5, 1),
                (vec3(0.25, 0.214, 0.4845), 1),
                (linear([9, 99, 199]), 1),
                (vec3(30.0 / 200.0 + 0.5, 5.0 / 200.0 + 0.5, 1.0), 1),
                // Before the upscale, the picture has a border.
                (uv.extend(0.0), 3),
            ];
            for stage in STAGES {
                for (number, (value, tolerance)) in values.into_iter().enumerate() {
                    let pass = PostPass::new("show.wgsl", stage).with_param("shown", number as f32);
                    scene.camera().passes = vec![pass.with_shader_texture("image", "image.png")];
                    let picture = screen.window(&mut scene);
                    let (seen, wanted) = (picture.at(pixel), encoded(value));
                    assert!(
                        is_near(seen, wanted, tolerance),
                        "{stage:?}, {number}: {seen:?} for {wanted:?}"
                    );
                    assert!(number != 2 || picture.at([0, 0])[2] == 0, "the sky is no surface");
                }
            }
        }
    });
}

#[test]
fn passes_run_in_order_around_the_palette() {
    on_each_backend(|screen| {
        let mut scene = Scene::from_the_front();
        let hook = "var<uniform> toward: vec3f; fn post(p: Pixel) -> vec3f { return mix(p.color, toward, 0.5); }";
        scene.files.insert("mix.wgsl", hook);
        let steps = [(1, RED), (0, GREEN), (1, BLUE), (0, WHITE), (1, YELLOW), (0, RED)];
        let pass = |(stage, rgb): (usize, Rgb)| {
            PostPass::new("mix.wgsl", STAGES[stage]).with_param("toward", color(rgb))
        };
        scene.camera().passes = steps.map(pass).to_vec();
        let after = |start: Rgb, stage| {
            let own = steps.iter().filter(|step| step.0 == stage);
            encoded(own.fold(linear(start), |so_far, step| so_far.midpoint(linear(step.1))))
        };
        assert!(is_near(screen.texels(&mut scene).at([5, 5]), after(SKY, 0), 2));
        assert!(is_near(screen.window(&mut scene).at([5, 5]), after(after(SKY, 0), 1), 2));
        scene.files.insert("two.hex", hex_palette(&[SKY, WHITE]));
        scene.camera().palette = Some("two.hex".into());
        assert!(is_near(screen.window(&mut scene).at([5, 5]), after(WHITE, 1), 2));
    });
}

#[test]
fn a_pass_that_reads_its_own_place_changes_nothing_at_any_scale_or_scroll() {
    on_each_backend(|screen| {
        let (mut scene, mut rng) = (Scene::from_a_corner(), Rng::with_seed(10));
        scene.files.insert("copy.wgsl", "fn post(p: Pixel) -> vec3f { return picture(p.uv); }");
        for _ in 0..20 {
            scene.add(random_solid(&mut rng), flat(random_rgb(&mut rng)));
        }
        scene.eye().position.x += 0.037;
        scene.set_window_size(233, 171);
        let plain = screen.window(&mut scene);
        for stage in STAGES {
            scene.camera().passes = vec![PostPass::new("copy.wgsl", stage)];
            let picture = screen.window(&mut scene);
            assert!(picture.texels().all(|(at, rgb)| is_near(rgb, plain.at(at), 1)), "{stage:?}");
        }
    });
}

#[test]
fn the_example_television_has_scanlines_and_dark_corners() {
    on_each_backend(|screen| {
        let mut scene = Scene::from_the_front();
        scene.files.insert("crt.wgsl", example_file("shaders/crt.wgsl"));
        scene.add(card(Vec3::ZERO, [20.0; 2]), flat(GREY));
        scene.camera().resolution = 30;
        scene.camera().passes.push(PostPass::new("crt.wgsl", PostStage::Window));
        let picture = screen.window(&mut scene);
        assert_eq!(picture.at([0, 0]), BLACK);
        for top in (40..80).step_by(4) {
            assert!(picture.at([80, top])[1] > picture.at([80, top + 3])[1] + 10);
        }
    });
}

#[test]
fn a_pass_sees_the_opaque_scene_behind_glass_with_lines_or_without() {
    on_each_backend(|screen| {
        let mut scene = Scene::from_the_front();
        let hook = "fn post(p: Pixel) -> vec3f { return vec3f(f32(scene_has_surface(p.uv))); }";
        scene.files.insert("solid.wgsl", hook);
        scene.camera().passes.push(PostPass::new("solid.wgsl", PostStage::Texels));
        scene.camera().edges = true;
        scene.add(card(Vec3::ZERO, [2.0; 2]), flat(RED));
        let glass = scene.add(card([1.0, 1.0, 1.0], [2.0; 2]), flat(GREY).with_blend(Blend::Alpha));
        for rule in [EdgeRule::None, EdgeRule::Light] {
            scene.edit::<Material>(glass).edges = Some(rule);
            let solid = screen.texels(&mut scene).area_of(WHITE);
            assert_same_area(&solid, &front_area([-1.0; 2], [1.0; 2]), rule);
        }
    });
}
