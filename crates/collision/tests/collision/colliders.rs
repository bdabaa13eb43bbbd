use dotglade_assets::{Aabb, Mesh, ModelAsset, Part, Skin};
use dotglade_outdoors::{Relief, Terrain};
use dotglade_sim::{Hidden, Model};
use glam::{Affine3A, UVec2};

use crate::rig::*;

const EVERYWHERE: Aabb = Aabb { min: Vec3::NEG_INFINITY, max: Vec3::INFINITY };

/// Negative if the triangles face inward.
fn scenery_volume(rig: &Rig) -> f32 {
    let mut volume = 0.0;
    rig.collision
        .scenery_triangles(EVERYWHERE, &mut |_, [a, b, c]| volume += a.dot(b.cross(c)) / 6.0);
    volume
}

fn changes(rig: &mut Rig) -> Vec<Aabb> {
    let mut regions = Vec::new();
    rig.collision.take_changed_scenery(&mut regions);
    regions
}

#[test]
fn each_form_fills_what_is_shown_under_any_scale_and_parent() {
    use std::f32::consts::PI;
    let forms = [
        (Some(ShapeKind::Cube), 1.0),
        (Some(ShapeKind::Ramp), 0.5),
        (Some(ShapeKind::Sphere), PI / 6.0),
        (Some(ShapeKind::Cylinder), PI / 4.0),
        (Some(ShapeKind::Capsule), PI / 32.0 + PI / 48.0),
        (None, 1.0),
    ];
    let mut random = fastrand::Rng::with_seed(1);
    for ((kind, volume), round) in forms.into_iter().flat_map(|it| (0..12).map(move |n| (it, n))) {
        let [outer, inner] = [(); 2].map(|()| {
            let scale = within(&mut random, 1.0).map(|it| it + 0.5_f32.copysign(it));
            let turn = Quat::from_scaled_axis(within(&mut random, 2.0));
            let scale = if round < 4 { scale.signum() * 1.5 } else { scale };
            at(within(&mut random, 2.0)).with_rotation(turn).with_scale(scale)
        });
        let mut rig = Rig::new();
        let (parent, child) = (rig.world.spawn(outer), rig.mesh_block(Vec3::ZERO, Vec3::ONE));
        if let Some(kind) = kind {
            rig.world.remove::<Model>(child);
            rig.world.insert(child, Shape::new(kind));
        }
        rig.world.insert(child, inner);
        rig.world.set_parent(child, Some(parent)).unwrap();
        rig.sync();
        let place: Affine3A = outer.to_affine() * inner.to_affine();
        let volume = volume * place.matrix3.determinant().abs();
        assert_near(scenery_volume(&rig) / volume, 0.97, 0.04);

        // Every form reaches 0.5 up, and the ramp is at 0 over its middle.
        let top = if kind == Some(ShapeKind::Ramp) { 0.0 } else { 0.5 };
        let (from, way) = (place.transform_point3(Vec3::Y * 2.0), place.matrix3 * Vec3::NEG_Y);
        let hit = rig.collision.ray(from, way, 100.0, Filter::SOLID).unwrap();
        assert_at(hit.position, place.transform_point3(Vec3::Y * top), 0.01);
    }
}

#[test]
fn a_scene_file_gives_explicit_shapes_and_is_written_back() {
    let rig = Rig::of_scene(
        r#"{"entities": [
        {"Transform": {"scale": [1, 2, 1]}, "Collider": {"shape": "box", "size": [1, 3, 1], "offset": [0, 1.5, 0]}},
        {"Collider": {"shape": "sphere", "size": 2, "offset": [5, 0, 0], "layer": "rock"}},
        {"Collider": {"shape": "capsule", "size": [1, 3, 1], "offset": [10, 0, 0], "bounce": 0.5}},
        {"Collider": {"shape": "cylinder", "size": [2, 1, 4], "offset": [15, 0, 0], "ignores": ["rock"]}},
        {"Transform": {"position": [20, 1, 0], "scale": 4}, "Shape": {"kind": "plane"}, "Collider": {}},
        {"Transform": {"position": [25, 0, 0]}, "Character": {"radius": 0.5, "height": 2}},
        {"Transform": {"position": [30, 0, 0]}, "Collider": {}, "Body": {"mass": 3}},
        {"Gravity": {"acceleration": [0, -20, 0]}}]}"#,
    );
    let again = Rig::of_scene(&rig.saved());
    assert_eq!(again.saved(), rig.saved());
    let tops = [(0.4, 0.4, 6.0), (5.6, 0.0, 0.8), (10.3, 0.0, 1.4), (15.0, 1.9, 0.5)];
    for (x, z, top) in
        tops.into_iter().chain([(21.9, 1.9, 1.0), (25.0, 0.0, 2.0), (30.0, 0.0, 0.5)])
    {
        assert_near(again.height_at(x, z).unwrap(), top, 2e-3);
    }
    assert_eq!(again.height_at(16.1, 0.0), None);
}

#[test]
fn terraces_collide_at_their_own_heights_and_follow_edits() {
    let mut rig = Rig::new();
    let place = at(vec3(1.0, 2.0, 3.0));
    let terrain = rig.world.spawn((place, Terrain::default(), Collider::default()));
    let mut random = fastrand::Rng::with_seed(2);
    for level in [4, 0, 2] {
        rig.step(1);
        for point in (0..400).map(|_| within(&mut random, 7.0) + place.position) {
            let truth = Terrain::ground_in(&rig.world, point).unwrap().position.y;
            assert_near(rig.height_at(point.x, point.z).unwrap(), truth, 1e-3);
        }
        for cell in (0..9).map(|it| UVec2::new(3 + it % 3, 10 + it / 3)) {
            rig.edit::<Terrain>(terrain).set_relief(cell, Relief::Level(level));
        }
    }
}

#[test]
fn an_edit_to_a_large_terrain_rebuilds_and_reports_one_chunk() {
    let mut rig = Rig::new();
    let terrain = rig.world.spawn((Terrain::flat(UVec2::splat(48)), Collider::default()));
    rig.step(2);
    assert_eq!((changes(&mut rig).len(), rig.collision.work().shapes_built), (9, 9));
    rig.edit::<Terrain>(terrain).set_relief(UVec2::splat(24), Relief::Level(2));
    rig.step(1);
    assert_eq!(rig.collision.work().shapes_built, 10);
    let changed = changes(&mut rig).iter().fold(Aabb::EMPTY, |all, it| all.union(it));
    assert_at(changed.max, vec3(8.0, 2.0, 8.0), 0.01);
    let mut area = 0.0;
    rig.collision
        .scenery_triangles(EVERYWHERE, &mut |_, [a, b, c]| area += (b - a).cross(c - a).y / 2.0);
    assert_near(area, 48.0 * 48.0, 25.0);
}

#[test]
fn a_model_is_followed_when_it_is_replaced_and_hull_fills_its_hollows() {
    let mut rig = Rig::new();
    let entity = rig.mesh_block(Vec3::ZERO, Vec3::ONE);
    rig.sync();
    assert_eq!(rig.height_at(0.0, 0.0), Some(0.5));
    let rim = [vec3(-1.0, 1.0, -1.0), vec3(0.0, 1.0, 2.0), vec3(1.0, 1.0, -1.0), Vec3::ZERO];
    let bowl = Mesh::new(rim.into(), vec![0, 1, 3, 1, 2, 3, 2, 0, 3]);
    rig.assets.insert("cube", ModelAsset::from_mesh(bowl).unwrap());
    rig.sync();
    assert_near(rig.height_at(0.0, -0.25).unwrap(), 0.25, 1e-4);
    rig.edit::<Collider>(entity).shape = ColliderShape::Hull;
    rig.sync();
    assert_near(rig.height_at(0.0, -0.25).unwrap(), 1.0, 1e-3);
}

#[test]
fn hidden_things_are_solid_and_disabled_ones_are_not() {
    let mut rig = Rig::new();
    let wall = rig.block(Vec3::ZERO, Vec3::ONE);
    rig.world.insert(wall, Hidden);
    rig.sync();
    assert_eq!(rig.height_at(0.0, 0.0), Some(0.5));
    rig.edit::<Collider>(wall).enabled = false;
    rig.sync();
    assert_eq!(rig.height_at(0.0, 0.0), None);
}

#[test]
fn only_scenery_is_reported_and_the_reports_stay_few() {
    let mut rig = Rig::new();
    rig.ball(Vec3::Y * 9.0, Body::default());
    rig.walker(Vec3::X * 9.0, Vec3::X);
    rig.world.spawn(Collider::default().with_trigger(true));
    let (hinge, door) = (rig.world.spawn(Transform::IDENTITY), rig.block(Vec3::ZERO, Vec3::ONE));
    rig.world.set_parent(door, Some(hinge)).unwrap();
    rig.step(3);
    let around = |center: Vec3| Aabb { min: center - 0.5, max: center + 0.5 };
    assert_eq!(changes(&mut rig), [around(Vec3::ZERO)]);
    assert_near(scenery_volume(&rig), 1.0, 1e-5);
    rig.put(hinge, Vec3::Z * 4.0);
    rig.step(1);
    assert_eq!(changes(&mut rig), [around(Vec3::ZERO), around(Vec3::Z * 4.0)]);
    rig.world.insert(hinge, Velocity { linear: Vec3::Z, ..Velocity::default() });
    rig.step(3000);
    let regions = changes(&mut rig);
    assert!(regions.len() <= 1024 && regions.iter().any(|it| it.min.z == 3.5));
    rig.world.despawn(hinge);
    rig.step(1);
    assert_eq!((changes(&mut rig).len(), scenery_volume(&rig)), (1, 0.0));
}

#[test]
fn lines_trace_each_collider() {
    let mut rig = Rig::new();
    let block = rig.block(Vec3::X * 9.0, vec3(1.0, 2.0, 3.0));
    let ball = rig.ball(Vec3::Y, Body::default());
    let ramp = rig.world.spawn((Shape::new(ShapeKind::Ramp), Collider::default()));
    rig.sync();
    let lines = |entity| {
        let mut lines = Vec::new();
        rig.collision.lines(entity, |from, to, _| lines.push([from, to]));
        lines
    };
    assert_near(lines(Some(block)).iter().map(|[a, b]| a.distance(*b)).sum(), 24.0, 1e-4);
    lines(Some(ball)).iter().flatten().for_each(|it| assert_near(it.distance(Vec3::Y), 0.5, 1e-4));
    assert_eq!(lines(Some(ramp)).len(), 9);
    assert_eq!(lines(None).len(), 12 + 9 + lines(Some(ball)).len());
}

#[test]
fn a_model_counts_its_mirrored_nodes_and_its_skin_but_not_what_it_hides() {
    let mut model = ModelAsset::from_mesh(Mesh::cube()).unwrap();
    let (mut lid, mut bent) = (model.nodes[0].clone(), model.meshes[0].clone());
    model.nodes[0].rest.scale = vec3(-2.0, 1.0, 1.0);
    (lid.name, lid.rest.translation) = ("Lid".into(), Vec3::Y * 3.0);
    bent.joints = vec![[0; 4]; bent.positions.len()];
    bent.weights = vec![glam::Vec4::X; bent.positions.len()];
    let inverse_binds = vec![Affine3A::from_translation(Vec3::Y)];
    model.skins.push(Skin { joints: vec![1], inverse_binds });
    model.parts.push(Part { node: 1, mesh: 1, skin: Some(0), ..model.parts[0].clone() });
    model.nodes.push(lid);
    model.meshes.push(bent);
    let mut rig = Rig::new();
    rig.assets.insert("chest", model);
    let chest = rig.world.spawn(Collider::default());
    let whole = Model::new("chest");
    for (model, top, volume) in [(whole.clone(), 4.5, 3.0), (whole.without("lid"), 0.5, 2.0)] {
        rig.world.insert(chest, model);
        rig.sync();
        assert_eq!(rig.height_at(0.0, 0.0), Some(top));
        assert_near(scenery_volume(&rig), volume, 1e-4);
    }
}
