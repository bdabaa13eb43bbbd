//! Lights, ramps, fog and palettes.

use crate::prelude::*;

/// Shows the light that it gets as it is.
fn light_meter() -> Material {
    chalk().with_bands(0)
}

#[test]
fn all_of_256_lights_shine_and_add_up() {
    on_each_backend(|screen| {
        let (mut scene, mut rng) =
            (Scene::of(App::new(), eye(-60.0, 30.0, 9.0)), Rng::with_seed(4));
        // With no falloff, a light that a bin left out shows even at the end of its range.
        let hook = "fn light(s: Surface, l: Light) -> vec3f { return l.color * dot(s.normal, l.direction); }";
        scene.files.insert("even.wgsl", hook);
        scene.add_floor(light_meter().with_shader("even.wgsl"));
        let lamps: Vec<_> = (0..256)
            .map(|_| (between(&mut rng, [-2.8, 0.3, -2.8], [2.8, 0.5, 2.8]), 0.6 + rng.f32() * 0.4))
            .collect();
        for &(position, range) in &lamps {
            let lamp = PointLight::default().with_color(Color::WHITE).with_shadows(false);
            scene.spawn((
                lamp.with_intensity(0.04).with_range(range),
                Transform::IDENTITY.with_position(position),
            ));
        }
        for projection in [Projection::Orthographic, Projection::Perspective] {
            scene.camera().projection = projection;
            let (picture, tracer) = (screen.texels(&mut scene), Tracer::of(&scene));
            assert_eq!((scene.stats().lights_in_view, scene.stats().lights_dropped), (256, 0));
            let mut compared = 0;
            for (at, rgb) in picture.texels() {
                let point = tracer.look(at.as_vec2() + 0.5).unwrap().position;
                if lamps.iter().any(|(lamp, range)| (lamp.distance(point) - range).abs() < 0.004) {
                    continue;
                }
                let near = lamps.iter().filter(|(lamp, range)| lamp.distance(point) < *range);
                let sum: f32 = near.map(|(lamp, _)| (*lamp - point).normalize().y * 0.04).sum();
                assert!(is_near(rgb, encoded(Vec3::splat(sum)), 1), "{at}: {rgb:?} for {sum}");
                compared += u32::from(sum > 0.0);
            }
            assert!(compared > 4000);
        }
        scene.spawn((PointLight::default(), Transform::at(0.0, 1.0, 0.0)));
        screen.texels(&mut scene);
        assert_eq!((scene.stats().lights_in_view, scene.stats().lights_dropped), (256, 1));
    });
}

#[test]
fn a_lamp_fades_over_its_range_even_from_behind_the_camera() {
    on_each_backend(|screen| {
        let mut scene = Scene::of(App::new(), Transform::at(0.0, 0.0, 1.0));
        scene.add(card(Vec3::ZERO, [20.0; 2]), light_meter());
        let lamp =
            PointLight::default().with_color(Color::WHITE).with_intensity(1.0).with_range(4.0);
        scene.spawn((lamp, Transform::at(0.0, 0.0, 2.0)));
        let picture = screen.texels(&mut scene);
        let row: Vec<_> = (80..160).map(|x| linear(picture.at([x, 60])).x).collect();
        assert!(row[0] >= 0.25 && row.is_sorted_by(|a, b| a >= b));
        let reach = (12f32.sqrt() * 16.0) as usize;
        assert!(row[reach - 8] > 0.0 && row[reach + 1] == 0.0);
    });
}

#[test]
fn a_ramp_gives_exactly_its_colours_in_order() {
    on_each_backend(|screen| {
        let ramp = [[40, 20, 70], [120, 40, 90], [200, 90, 60], [250, 220, 130]];
        let mut scene = Scene::from_the_front();
        scene.camera().ambient = color(GREY);
        scene.add(ball(Vec3::ZERO, 6.0), chalk().with_ramp(&ramp.map(color)));
        scene.spawn((
            Sun::default().with_color(Color::WHITE).with_intensity(1.0),
            eye(0.0, 70.0, 0.0),
        ));
        let picture = screen.texels(&mut scene);
        let mut row: Vec<_> =
            (0..160).map(|x| picture.at([x, 60])).filter(|&rgb| rgb != SKY).collect();
        row.dedup();
        assert_eq!(row, ramp);
        assert_eq!(picture.colors().len(), ramp.len() + 1);
    });
}

#[test]
fn palette_entries_map_to_themselves_and_nothing_else_is_left() {
    on_each_backend(|screen| {
        let (mut scene, mut rng) = (Scene::from_the_front(), Rng::with_seed(5));
        let mut palette: Vec<Rgb> = (0..240).map(|_| [(); 3].map(|()| rng.u8(..))).collect();
        palette.extend((0..8).flat_map(|k| [[k; 3], [255 - k, 255, 255]]));
        let pixels: Vec<_> = palette.iter().map(|&[r, g, b]| [r, g, b, 255]).collect();
        scene.files.insert("entries.png", png(16, &pixels));
        scene.files.insert("entries.hex", hex_palette(&palette));
        scene.add(card([-2.0, 0.0, 0.0], [4.0; 2]), flat(WHITE).with_texture("entries.png"));
        scene.add(ball([2.5, 0.0, 0.0], 4.0), light_meter());
        scene.spawn(Sun::default());
        scene.camera().palette = Some("entries.hex".into());
        let picture = screen.texels(&mut scene);
        for (k, &entry) in (0..).zip(&palette) {
            assert_eq!(picture.at([18 + k % 16 * 4, 30 + k / 16 * 4]), entry);
        }
        assert_eq!(picture.colors(), palette.into_iter().collect());
    });
}

#[test]
fn fog_thickens_in_bands_from_its_start_to_its_end() {
    on_each_backend(|screen| {
        for projection in [Projection::Orthographic, Projection::Perspective] {
            for (kind, start, end) in [(FogKind::Distance, 9.0, 13.0), (FogKind::Height, 2.0, 0.5)]
            {
                let mut scene = Scene::of(App::new(), eye(-40.0, 45.0, 11.0));
                scene.camera().projection = projection;
                scene.add_floor(flat(RED));
                scene.add(ball([0.0, 1.0, 0.0], 4.0), flat(RED));
                let fog = Fog::default().with_kind(kind).with_start(start).with_end(end);
                let fog = fog.with_color(color(BLUE)).with_bands(4).with_dither(0.0);
                scene.add_fog(fog);
                let (picture, tracer, eye) =
                    (screen.texels(&mut scene), Tracer::of(&scene), *scene.eye());
                let by_blue = |rgb: &Rgb| rgb[2];
                let mut bands: Vec<_> = picture.colors().into_iter().collect();
                bands.sort_by_key(by_blue);
                assert_eq!((bands.len(), bands[0], bands[4]), (5, RED, BLUE), "{kind:?}");
                let truth = |texel| {
                    let point = tracer.look(texel)?.position;
                    let ahead = (eye.position - point).dot(eye.rotation * Vec3::Z);
                    let measure = if kind == FogKind::Height { point.y } else { ahead };
                    Some(
                        bands[((measure - start) / (end - start) * 4.0).round().clamp(0.0, 4.0)
                            as usize],
                    )
                };
                assert_agrees(&picture, 0.5, truth, |rgb| rgb);
            }
        }
    });
}

#[test]
fn thick_fog_swallows_what_is_blended_too() {
    on_each_backend(|screen| {
        let mut scene = Scene::from_the_front();
        scene.camera().edges = true;
        scene.add_fog(Fog::default().with_start(1.0).with_end(5.0));
        let blends = [Blend::Opaque, Blend::Alpha, Blend::Add, Blend::Multiply];
        for (x, blend) in [-3.0, -1.0, 1.0, 3.0].into_iter().zip(blends) {
            let material = flat([200, 90, 40]).with_blend(blend).with_edges(EdgeRule::Light);
            scene.add(ball([x, 0.0, 0.0], 1.5), material);
        }
        assert!(screen.texels(&mut scene).pixels().iter().all(|&rgb| is_near(rgb, SKY, 1)));
    });
}
