//! What is kept from frame to frame never shows.

use dotglade::assets::MemorySource;
use serde_json::json;

use crate::prelude::*;
use crate::rig::Rig;

fn scene_file(rng: &mut Rng) -> String {
    let mut entities = vec![
        json!({"Transform": {"position": [14, 11.43, 14], "rotation": [-30, 45, 0]},
               "Camera": {"resolution": 60, "texels_per_unit": 8}}),
        json!({"Transform": {"rotation": [-50, 100, 0]},
               "Sun": {"intensity": 0.4, "shadows": rng.bool()}}),
        json!({"Transform": {"position": [0, -0.5, 0], "scale": [12, 1, 12]}, "Shape": {},
               "Material": {"cast_shadows": false}}),
    ];
    for number in 0..rng.usize(8..14) {
        let position = between(rng, [-3.0, 0.0, -3.0], [3.0, 1.0, 3.0]).round().to_array();
        let color = [rng.f32(), rng.f32(), rng.f32()];
        let mut entity = match number % 5 {
            0 => json!({"PointLight": {"range": 4, "color": color}}),
            1 => json!({"Model": {"path": "arm.glb"}, "Animator": {}}),
            2 => json!({"Shape": {}, "Material": {"texture": "paint.png"}}),
            _ => json!({"Shape": {}, "Material": {"color": color}, "children": [
                {"Transform": {"position": [0.5, 0.25, 0.2], "scale": [1, 0.5, 1]}, "Shape": {}}
            ]}),
        };
        entity["Transform"] = json!({"position": position});
        entities.push(entity);
    }
    json!({"version": 1, "entities": entities}).to_string()
}

fn save_one_file(files: &MemorySource, which: u32, rng: &mut Rng) {
    match which {
        0 => files.insert("main.json", scene_file(rng)),
        1 => files.insert("arm.glb", Rig::arm(rng.usize(2..6)).bending(rng.f32() * 90.0).glb()),
        _ => files
            .insert("paint.png", png(2, &[(); 4].map(|()| [rng.u8(..), 200, 90, rng.u8(80..)]))),
    }
}

fn game_files(rng: &mut Rng) -> MemorySource {
    let files = MemorySource::new();
    (0..3).for_each(|which| save_one_file(&files, which, rng));
    files
}

/// Makes the edit that the seed stands for, and names it.
fn edit(scene: &mut Scene, seed: u64) -> &'static str {
    let rng = &mut Rng::with_seed(seed);
    let camera = scene.camera_entity();
    let others: Vec<_> = scene.world.entities().filter(|&it| it != camera).collect();
    let [it, other] = [(); 2].map(|()| others[rng.usize(..others.len())]);
    let somewhere = between(rng, [-3.0, 0.3, -3.0], [3.0, 2.0, 3.0]);
    let (name, ()) = match rng.u32(..27) {
        0..=2 => ("move", _ = scene.world.insert(it, Transform::IDENTITY.with_position(somewhere))),
        3 => ("hide", _ = scene.world.insert(it, Hidden)),
        4 | 5 => {
            let hidden = scene.world.query::<&Hidden>().next().map_or(it, |(hidden, _)| hidden);
            ("show", _ = scene.world.remove::<Hidden>(hidden))
        }
        6 if scene.world.descendants(it).count() + 4 < others.len() => {
            ("delete", _ = scene.world.despawn(it))
        }
        6 | 7 => ("spawn", _ = scene.add(random_solid(rng), Material::new(color(random_rgb(rng))))),
        8 => ("reparent", _ = scene.world.set_parent(it, rng.bool().then_some(other))),
        9 | 10 => {
            let paint = color(random_rgb(rng)).with_alpha(if rng.u8(..4) == 0 { 0.5 } else { 1.0 });
            let material = Material::new(paint).with_cast_shadows(rng.u8(..4) > 0);
            ("recolour", _ = scene.world.insert(it, material))
        }
        11 => (
            "light",
            _ = scene.world.insert(it, PointLight::default().with_range(2.0 + rng.f32() * 4.0)),
        ),
        12 => {
            let lamp = scene.world.query::<&PointLight>().next().map_or(it, |(lamp, _)| lamp);
            ("put out", _ = scene.world.remove::<PointLight>(lamp))
        }
        13 => ("outline", _ = scene.world.insert(it, outline(random_rgb(rng), rng.f32() * 5.0))),
        14 => {
            let outlined = scene.world.query::<&Outline>().next().map_or(it, |(found, _)| found);
            ("remove an outline", _ = scene.world.remove::<Outline>(outlined))
        }
        15 => ("pan", scene.eye().position += somewhere.with_y(0.0) / 3.0),
        16 => ("turn", *scene.eye() = eye(-30.0, rng.f32() * 360.0, 23.0)),
        17 => {
            let velocity = Velocity { linear: somewhere / 4.0, angular: somewhere * 30.0 };
            ("set going", _ = scene.world.insert(it, velocity))
        }
        18 => {
            ("mirror", _ = scene.world.get_mut::<Transform>(it).map(|place| place.scale.x *= -1.0))
        }
        19 => ("see through", _ = scene.world.insert(it, SeeThrough::default())),
        20 => ("socket", {
            let arm = scene.world.query::<&Animator>().next().map(|(arm, _)| arm);
            if arm.is_some() && scene.world.set_parent(it, arm).is_ok() {
                scene.world.insert(it, Socket::new("joint 1"));
            }
        }),
        21 => (
            "take the body off",
            _ = (scene.world.remove::<Shape>(it), scene.world.remove::<Model>(it)),
        ),
        22 => ("turn the sun", {
            let sun = scene.world.query::<&Sun>().next().map_or(it, |(sun, _)| sun);
            scene.world.insert(
                sun,
                (Sun::default().with_shadows(rng.bool()), eye(-50.0, rng.f32() * 360.0, 0.0)),
            );
        }),
        23 => ("change the lens", {
            let projection =
                if rng.u8(..3) == 0 { Projection::Perspective } else { Projection::Orthographic };
            (scene.camera().projection, scene.camera().texels_per_unit) =
                (projection, 5.0 + rng.f32() * 8.0);
        }),
        24 => ("shine a spot", {
            let place =
                Transform::IDENTITY.with_position(somewhere + Vec3::Y).looking_at(Vec3::ZERO);
            scene.spawn((SpotLight::default().with_range(6.0), place));
        }),
        _ => ("reload", {
            save_one_file(&scene.files, rng.u32(..3), rng);
            scene.reload_changed();
        }),
    };
    scene.advance([0.0, 0.0, 0.007, 0.05][rng.usize(..4)]);
    // A socket may have lost its model, which is told of and is no fault of the cache.
    scene.problems();
    name
}

#[test]
fn after_random_edits_the_cached_frame_equals_one_made_from_nothing() {
    on_each_backend(|screen| {
        let mut other_screen = screen.fresh();
        let [mut cached, mut uncached] =
            [(); 2].map(|()| Scene::load(&game_files(&mut Rng::with_seed(7))));
        let mut shadow_views = [0; 2];
        for seed in 0..240 {
            let name = edit(&mut cached, seed);
            edit(&mut uncached, seed);
            uncached.forget_caches();
            uncached.problems();
            let wanted = other_screen.texels(&mut uncached);
            assert_same_picture(&screen.texels(&mut cached), &wanted, (seed, name));
            shadow_views[0] += cached.stats().shadow_views_drawn;
            shadow_views[1] += uncached.stats().shadow_views_drawn;
        }
        assert!(shadow_views[0] < shadow_views[1] * 2 / 3, "little was cached: {shadow_views:?}");
    });
}

#[test]
fn a_reload_equals_a_restart() {
    on_each_backend(|screen| {
        let mut rng = Rng::with_seed(8);
        let mut scene = Scene::load(&game_files(&mut rng));
        let mut before = screen.texels(&mut scene);
        for round in 0..12 {
            save_one_file(&scene.files, round % 3, &mut rng);
            scene.reload_changed();
            let reloaded = screen.texels(&mut scene);
            assert_same_picture(&reloaded, &screen.texels(&mut Scene::load(&scene.files)), round);
            assert!(reloaded != before || round % 3 == 1, "round {round} changed nothing");
            before = screen.texels(&mut scene);
        }
    });
}
