//! Skins, morph targets, sockets and the nodes of a model.

use std::collections::BTreeMap;

use dotglade::assets::Topology;
use serde_json::json;

use crate::outlines::assert_band;
use crate::picking::assert_picks_what_is_drawn;
use crate::prelude::*;
use crate::rig::{Rig, squares};
use crate::shaders::assert_figure_agrees;
use crate::shadows::shadow_wall;

fn held_at(time: f32) -> Animator {
    Animator::new("move").with_time(time).with_speed(0.0).with_poses_per_second(0.0)
}

fn add_arm(scene: &mut Scene, position: Vec3, animator: Animator, rgb: Rgb) -> Entity {
    scene.spawn((
        Model::new("arm.glb"),
        Transform::IDENTITY.with_position(position),
        animator,
        flat(rgb),
    ))
}

/// Checks a picture from the front against the rig's own skinning.
#[track_caller]
fn assert_posed(picture: &Picture, rgb: Rgb, rig: &Rig, position: Vec3, time: f32) {
    let covers = rig.cover_at(time);
    let in_model =
        |texel: Vec2| (texel - vec2(80.0, 60.0)) * vec2(1.0, -1.0) / 16.0 - position.truncate();
    let counts =
        assert_agrees(picture, 0.1, |texel| Some(covers(in_model(texel))), |seen| seen == rgb);
    assert!(counts[&true] > 150);
}

#[test]
fn the_drawn_pose_is_the_specifications_in_colour_shadow_outline_and_picking() {
    on_each_backend(|screen| {
        let bent = Rig::arm(4).bending(-120.0);
        let rigs = [
            bent.clone(),
            Rig { weight_sum: 0.98, ..bent.clone() },
            Rig { has_byte_weights: true, ..Rig::arm(300).bending(-120.0) },
            Rig::arm(1100).bending(-120.0),
            Rig { swell: 1.0, ..Rig::arm(3) },
            Rig { swell: 0.6, ..bent.clone() },
            // At rest it is far out of the camera's view, and of the sun's.
            Rig { travel: vec3(-80.0, 40.0, 0.0), ..bent },
        ];
        for rig in rigs {
            let mut scene = shadow_wall();
            scene.files.insert("arm.glb", rig.glb());
            let position = vec3(2.0, -1.0, 4.0) - rig.travel * 0.75;
            let arm = add_arm(&mut scene, position, held_at(0.25), RED);
            screen.texels(&mut scene);
            scene.edit::<Animator>(arm).time = 0.75;
            scene.world.insert(arm, outline(GREEN, 2.0));
            scene.advance(1.0 / 60.0);
            let picture = screen.texels(&mut scene);
            assert_posed(&picture, RED, &rig, position, 0.75);
            assert_figure_agrees(&picture);
            let wall = scene.world.query::<&Shape>().next().unwrap().0;
            scene.world.despawn(wall);
            assert_picks_what_is_drawn(screen, &mut scene, &BTreeMap::from([(RED, arm)]));
        }
    });
}

#[test]
fn weights_that_add_up_to_nothing_leave_the_mesh_whole() {
    on_each_backend(|screen| {
        let (mut scene, rig) = (Scene::from_the_front(), Rig { weight_sum: 0.0, ..Rig::arm(3) });
        scene.files.insert("arm.glb", rig.glb());
        add_arm(&mut scene, Vec3::X, held_at(0.0), RED);
        assert_posed(&screen.texels(&mut scene), RED, &rig, Vec3::X, 0.0);
    });
}

#[test]
fn two_characters_in_different_poses_each_have_their_own_band() {
    on_each_backend(|screen| {
        let (mut scene, rig) = (Scene::from_the_front(), Rig::arm(4).bending(150.0));
        scene.files.insert("arm.glb", rig.glb());
        let pair = [(Vec3::NEG_X * 2.0, 0.25, RED, GREEN), (Vec3::X * 2.0, 0.75, BLUE, YELLOW)];
        for (position, time, body, band) in pair {
            let arm = add_arm(&mut scene, position, held_at(time), body);
            scene.world.insert(arm, outline(band, 3.0));
        }
        let picture = screen.texels(&mut scene);
        for (position, time, body, band) in pair {
            assert_posed(&picture, body, &rig, position, time);
            assert_band(&picture, &picture.area_of(band), &picture.area_of(body), 3.0);
        }
    });
}

#[test]
fn nothing_is_uploaded_or_redrawn_between_pose_ticks_or_in_a_held_pose() {
    on_each_backend(|screen| {
        let mut scene = shadow_wall();
        scene.files.insert("arm.glb", Rig::arm(4).bending(-200.0).glb());
        let arm = add_arm(
            &mut scene,
            vec3(2.0, -1.0, 4.0),
            Animator::new("move").with_poses_per_second(12.0),
            RED,
        );
        let mut before = screen.texels(&mut scene);
        for (speed, poses) in [(1.0, 5..=6), (0.0, 0..=1)] {
            scene.edit::<Animator>(arm).speed = speed;
            let mut changes = 0;
            for frame in 0..30 {
                scene.advance(1.0 / 60.0);
                let (picture, stats) = (screen.texels(&mut scene), scene.stats());
                let work =
                    [stats.bytes_uploaded, stats.instances_uploaded, stats.shadow_views_drawn];
                assert_eq!(work.map(|count| count > 0), [picture != before; 3], "frame {frame}");
                changes += u32::from(picture != before);
                before = picture;
            }
            assert!(poses.contains(&changes), "{changes} poses at a speed of {speed}");
        }
    });
}

#[test]
fn a_socketed_child_follows_the_stepped_pose_and_shares_snap_and_outline() {
    on_each_backend(|screen| {
        let (mut scene, rig) = (Scene::from_the_front(), Rig::arm(4).bending(-170.0));
        scene.files.insert("arm.glb", rig.glb());
        let arm =
            add_arm(&mut scene, Vec3::ZERO, Animator::new("move").with_poses_per_second(6.0), RED);
        let velocity = Velocity { linear: vec3(1.37, -0.71, 0.0), ..Velocity::default() };
        scene.world.insert(arm, (velocity, outline(GREEN, 2.0)));
        let sword = scene.add(card([0.0, 1.0, 0.1], [0.3, 1.0]), flat(BLUE));
        scene.world.insert(sword, Socket::new("joint 3"));
        scene.world.set_parent(sword, Some(arm)).unwrap();
        let mut sprites = Vec::new();
        for _ in 0..24 {
            scene.advance(1.0 / 48.0);
            let picture = screen.texels(&mut scene);
            let [body, blade] = [RED, BLUE].map(|rgb| picture.area_of(rgb));
            assert_band(&picture, &picture.area_of(GREEN), &(&body | &blade), 2.0);
            let origin =
                (velocity.linear.truncate() * scene.time().frame_elapsed() as f32 * 16.0).round();
            let origin = ivec2(80, 60) + origin.as_ivec2() * ivec2(1, -1);
            sprites.push([body, blade].map(|area| shifted(&area, -origin)));
        }
        sprites.dedup();
        assert!((3..=4).contains(&sprites.len()), "{} sprites in half a second", sprites.len());
        for [body, blade] in sprites {
            // The pose that is shown is the one that the body fits best.
            let in_model =
                |&at: &[i32; 2]| (IVec2::from(at).as_vec2() + 0.5) * vec2(1.0, -1.0) / 16.0;
            let fit = |&time: &f32| {
                let covers = rig.cover_at(time);
                body.iter().filter(|at| covers(in_model(at))).count()
            };
            let time = (0..40).map(|tick| tick as f32 / 60.0).max_by_key(fit).unwrap();
            let wanted = rig.joints_at(time)[3].transform_point3(Vec3::Y).truncate();
            let centre = blade.iter().map(in_model).sum::<Vec2>() / blade.len() as f32;
            assert!(centre.distance(wanted) < 1.0 / 16.0, "{centre} for {wanted} at {time}");
        }
    });
}

#[test]
fn a_crowd_shares_its_draw_calls() {
    on_each_backend(|screen| {
        let (mut scene, rig) = (Scene::from_the_front(), Rig::arm(5).bending(90.0));
        scene.files.insert("arm.glb", rig.glb());
        add_arm(&mut scene, vec3(4.0, 1.0, 0.0), held_at(0.5), RED);
        screen.texels(&mut scene);
        let for_one = scene.stats().draw_calls;
        for k in 0..500 {
            add_arm(
                &mut scene,
                vec3(-3.0, -3.0, k as f32 * -0.01),
                held_at(k as f32 / 500.0),
                BLUE,
            );
        }
        add_arm(&mut scene, Vec3::ZERO, held_at(0.9), GREEN);
        let picture = screen.texels(&mut scene);
        assert_eq!((scene.stats().objects_in_view, scene.stats().draw_calls), (502, for_one));
        assert_posed(&picture, RED, &rig, vec3(4.0, 1.0, 0.0), 0.5);
        assert_posed(&picture, GREEN, &rig, Vec3::ZERO, 0.9);
    });
}

#[test]
fn nodes_are_hidden_by_name_with_their_children_and_shadows() {
    on_each_backend(|screen| {
        let mut scene = shadow_wall();
        let nodes = json!([
            {"name": "body", "mesh": 0},
            {"name": "shield", "mesh": 0, "translation": [0, 2, 0], "children": [2]},
            {"mesh": 0, "translation": [2, 0, 0]},
        ]);
        scene.files.insert("knight.glb", squares(nodes, &[0, 1]));
        let knight = (
            Model::new("knight.glb"),
            Transform::at(1.0, -1.0, 4.0),
            flat(RED),
            outline(GREEN, 2.0),
        );
        let knight = scene.spawn(knight);
        assert_eq!(assert_figure_agrees(&screen.texels(&mut scene)).len(), 3 * 256);
        scene.edit::<Model>(knight).hide.push("shield".to_owned());
        let figure = assert_figure_agrees(&screen.texels(&mut scene));
        assert_same_area(&figure, &front_area([1.0, -1.0], [2.0, 0.0]), "the body alone");
        assert_ne!(scene.pick(vec2(104.0, 36.0)).unwrap().entity, knight);
        scene.edit::<Model>(knight).hide.push("bodi".to_owned());
        assert!(scene.problems().contains("you mean \"body\"?"));
    });
}

#[test]
fn a_mirrored_mesh_is_lit_and_shaded_as_its_mirror_image() {
    on_each_backend(|screen| {
        let mut scene = shadow_wall();
        let nodes =
            json!([{"mesh": 0, "translation": [0.5, 0, 0]}, {"mesh": 0, "scale": [-1, 1, 1]}]);
        scene.files.insert("pair.glb", squares(nodes, &[0, 1]));
        scene.files.insert("arm.glb", Rig::arm(4).bending(-120.0).glb());
        let place = Transform::at(2.0, -1.0, 4.0);
        let pair = scene.spawn((Model::new("pair.glb"), Transform::at(2.0, -3.0, 4.0)));
        let arm = scene.spawn((Model::new("arm.glb"), place, held_at(0.75)));
        let figures = [1.0, -1.0].map(|side| {
            for entity in [pair, arm] {
                let mut red = chalk();
                red.color = color(RED);
                scene.world.insert(entity, (red, outline(GREEN, 2.0)));
                scene.edit::<Transform>(entity).scale.x = side;
            }
            scene.advance(0.1);
            assert_figure_agrees(&screen.texels(&mut scene))
        });
        let flipped: Area = figures[0].iter().map(|&[x, y]| [223 - x, y]).collect();
        assert!(figures[0].len() > 700 && (&figures[1] ^ &flipped).len() <= 4);
    });
}

#[test]
fn a_mesh_built_in_code_can_be_replaced() {
    on_each_backend(|screen| {
        let mut scene = shadow_wall();
        let rectangle = |right: f32, top: f32| {
            let corners =
                vec![Vec3::ZERO, vec3(right, 0.0, 0.0), vec3(right, top, 0.0), vec3(0.0, top, 0.0)];
            ModelAsset::from_mesh(Mesh::new(corners, vec![0, 1, 2, 0, 2, 3])).unwrap()
        };
        scene.assets.insert("sign", rectangle(1.0, 1.0));
        scene.spawn((
            Model::new("sign"),
            Transform::at(1.0, 0.0, 4.0),
            flat(RED),
            outline(GREEN, 2.0),
        ));
        screen.texels(&mut scene);
        for (width, height) in [(2.0, 0.5), (0.5, 3.0)] {
            scene.assets.insert("sign", rectangle(width, height));
            let figure = assert_figure_agrees(&screen.texels(&mut scene));
            assert_same_area(&figure, &front_area([1.0, 0.0], [1.0 + width, height]), width);
        }
        scene
            .assets
            .insert("sign", ModelAsset::from_mesh(Mesh::new(Vec::new(), Vec::new())).unwrap());
        assert_eq!(screen.texels(&mut scene).colors(), [WHITE].into());
    });
}

#[test]
fn meshes_that_come_and_go_in_shared_buffers_keep_their_shapes() {
    on_each_backend(|screen| {
        let (mut scene, rng) = (Scene::from_the_front(), &mut Rng::with_seed(5));
        // The corners come last, after up to half a buffer of triangles with no area.
        let mut rectangle = |right: f32| {
            let mut corners = vec![Vec3::ZERO; 3 * *rng.choice(&[0, 40, 4000, 9000]).unwrap()];
            let [low, high] = [vec3(right, 0.0, 0.0), vec3(right, 1.0, 0.0)];
            corners.extend([Vec3::ZERO, low, high, Vec3::ZERO, high, Vec3::Y]);
            let indices = (0..corners.len() as u32).collect();
            ModelAsset::from_mesh(Mesh::new(corners, indices)).unwrap()
        };
        let (colors, mut widths) = ([RED, GREEN, BLUE, WHITE], [1.0; 4]);
        let place = |row: usize| (row as f32 * 1.5 - 3.0, if row % 2 == 1 { -1.0 } else { 1.0 });
        for (row, rgb) in colors.into_iter().enumerate() {
            let (y, side) = place(row);
            scene.assets.insert(&*row.to_string(), rectangle(1.0));
            let mirrored = Transform::at(0.0, y, 0.0).with_scale(vec3(side, 1.0, 1.0));
            scene.spawn((Model::new(&*row.to_string()), mirrored, flat(rgb)));
        }
        for step in 0..24 {
            widths[step % 4] = (step % 3 + 1) as f32;
            scene.assets.insert(&*(step % 4).to_string(), rectangle(widths[step % 4]));
            let picture = screen.texels(&mut scene);
            for (row, rgb) in colors.into_iter().enumerate() {
                let (y, side) = place(row);
                let end = widths[row] * side;
                let wanted = front_area([end.min(0.0), y], [end.max(0.0), y + 1.0]);
                assert_same_area(&picture.area_of(rgb), &wanted, (step, row));
            }
        }
    });
}

#[test]
fn a_model_of_many_parts_loses_none_as_it_scrolls_past() {
    on_each_backend(|screen| {
        let mut scene = Scene::from_the_front();
        let nodes: Vec<_> =
            (0..40).map(|k| json!({"mesh": 0, "translation": [k * 2, 0, 0]})).collect();
        scene.files.insert("fence.glb", squares(nodes.into(), &(0..40).collect::<Vec<_>>()));
        let fence =
            scene.spawn((Model::new("fence.glb"), Transform::at(-6.0, 0.0, 0.0), flat(RED)));
        for step in 0..6 {
            assert_eq!(screen.texels(&mut scene).area_of(RED).len(), 5 * 256, "step {step}");
            match step % 2 {
                0 => scene.eye().position.x += 9.25,
                _ => scene.edit::<Transform>(fence).position.x -= 7.5,
            }
        }
    });
}

#[test]
fn points_and_lines_are_a_texel_wide() {
    on_each_backend(|screen| {
        let mut scene = Scene::from_the_front();
        scene.camera().edges = true;
        scene.add(card([0.0, 0.0, -1.0], [20.0; 2]), flat(GREY));
        for (topology, y, rgb) in [(Topology::Points, 1.03, RED), (Topology::Lines, -1.03, GREEN)] {
            let mesh = Mesh::new(vec![vec3(-0.97, y, 0.0), vec3(1.03, y, 0.0)], vec![0, 1]);
            let name = format!("{topology:?}");
            scene
                .assets
                .insert(&*name, ModelAsset::from_mesh(mesh.with_topology(topology)).unwrap());
            scene.spawn((Model::new(&*name), Transform::IDENTITY, flat(rgb)));
        }
        let picture = screen.texels(&mut scene);
        assert_same_area(&picture.area_of(RED), &[[64, 43], [96, 43]].into(), "the points");
        let line = picture.area_of(GREEN);
        assert!((32..=33).contains(&line.len()) && line.iter().all(|&[_, y]| y == 76));
    });
}
