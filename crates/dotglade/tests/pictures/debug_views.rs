//! Each debug view shows what its name says.

use dotglade::view::DebugView;

use crate::prelude::*;

fn two_cubes() -> Scene {
    let mut scene = Scene::from_a_corner();
    scene.camera().ambient = color(GREY);
    scene.add(cube([-1.5, 0.0, 1.5], [2.0; 3]), Material::new(color([190, 110, 80])));
    scene.add(cube([1.5, 0.0, -1.5], [2.0; 3]), Material::new(color([190, 110, 80])));
    scene
}

fn shown(screen: &mut Screen, scene: &mut Scene, view: DebugView) -> Picture {
    scene.set_debug_view(Some(view));
    let picture = screen.texels(scene);
    scene.set_debug_view(None);
    picture
}

#[test]
fn normals_depth_and_ids_agree_with_ray_tracing() {
    on_each_backend(|screen| {
        let mut scene = two_cubes();
        let tracer = Tracer::of(&scene);
        let normals = shown(screen, &mut scene, DebugView::Normals);
        let truth = |texel| {
            Some(tracer.look(texel).map_or([-1; 3], |met| met.normal.round().as_ivec3().into()))
        };
        let read = |rgb: Rgb| rgb.map(|byte| (f32::from(byte) / 127.5 - 1.0).round() as i32);
        assert_eq!(assert_agrees(&normals, 0.1, truth, read).len(), 4);

        let ids = shown(screen, &mut scene, DebugView::Ids);
        let truth = |texel: Vec2| {
            Some(
                tracer
                    .look(texel)
                    .map_or(BLACK, |_| ids.at([if texel.x < 80.0 { 46 } else { 114 }, 60])),
            )
        };
        assert_eq!(assert_agrees(&ids, 0.1, truth, |rgb| rgb).len(), 3);

        // Each unit of depth has a contour, so these are whole units apart.
        let mut scene = Scene::from_the_front();
        for k in 0..4 {
            scene.add(card([k as f32 - 1.5, 0.0, 0.5 - k as f32 * 3.0], [1.0; 2]), flat(RED));
        }
        let depth = shown(screen, &mut scene, DebugView::Depth);
        assert!([56, 72, 88, 104, 120].map(|x| depth.at([x, 60])[0]).is_sorted_by(|a, b| a > b));
    });
}

#[test]
fn edges_are_the_texels_that_lines_change() {
    on_each_backend(|screen| {
        let mut scene = two_cubes();
        for has_glass in [false, true] {
            if has_glass {
                let glass = Material::new(color(GREY).with_alpha(0.5)).with_unlit(true);
                scene.add(ball([0.0, 3.0, 0.0], 1.0), glass.with_edges(EdgeRule::DarkSilhouettes));
            }
            scene.camera().edges = false;
            let plain = screen.texels(&mut scene);
            scene.camera().edges = true;
            let lines = screen.texels(&mut scene).changes_from(&plain);
            let edges = shown(screen, &mut scene, DebugView::Edges);
            let silhouettes = rim(&plain.area_where(|rgb| rgb != SKY));
            assert_same_area(&edges.area_of(WHITE), &silhouettes, ("silhouettes", has_glass));
            assert_same_area(&edges.area_of(YELLOW), &(&lines - &silhouettes), "ridges");
        }
    });
}

#[test]
fn bins_are_tinted_where_lamps_reach() {
    on_each_backend(|screen| {
        let mut scene = Scene::from_the_front();
        for x in [-3.0, 3.0, 3.0, 3.0] {
            scene.spawn((PointLight::default().with_range(1.0), Transform::at(x, 0.0, 0.0)));
        }
        let bins = shown(screen, &mut scene, DebugView::Bins);
        let [one, none, three] = [32, 80, 128].map(|x| bins.at([x, 60]));
        assert!(none == SKY && one != SKY && three != SKY && one != three);
        assert!(front_area([-4.0, -1.0], [-2.0, 1.0]).is_subset(&bins.area_of(one)));
        assert_eq!(bins.at([32, 5]), SKY);
    });
}

#[test]
fn the_atlas_shows_the_casters_of_the_lights_that_there_are() {
    on_each_backend(|screen| {
        let mut scene = two_cubes();
        let empty = shown(screen, &mut scene, DebugView::Atlas);
        assert_eq!(empty.colors().len(), 2, "the layers are blank, inside a frame");
        let sun = scene.add_glaring_sun(-50.0, 45.0);
        assert!(shown(screen, &mut scene, DebugView::Atlas).changes_from(&empty).len() > 50);
        scene.world.despawn(sun);
        assert_same_picture(&shown(screen, &mut scene, DebugView::Atlas), &empty, "with no light");
    });
}
