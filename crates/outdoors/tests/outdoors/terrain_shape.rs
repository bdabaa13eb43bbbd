//! The terraces' meshes, against rays and counts of edges.

use std::collections::{BTreeMap, HashMap};

use dotglade_assets::{Color, Mesh, ModelAsset};
use dotglade_outdoors::{Ground, Relief, Terrain};
use dotglade_sim::{Model, Transform};
use fastrand::Rng;
use glam::{DVec2, Quat, UVec2, Vec2, Vec3, Vec3Swizzles, Vec4, vec2, vec3};

use crate::rig::Rig;

/// Blobs and noise of levels, gaps and kinds, with slopes between them, across chunk borders.
pub fn random_terrain(rng: &mut Rng) -> Terrain {
    let size = UVec2::new(rng.u32(17..24), rng.u32(17..20));
    let mut terrain = Terrain::flat(size)
        .with_roughness([0.0, 0.5, 1.0][rng.usize(..3)])
        .with_cell_size([1.0, 0.5, 2.3][rng.usize(..3)])
        .with_step_height([1.0, 0.3, 1.7][rng.usize(..3)])
        .with_skirt([1.0, 0.0, 2.5][rng.usize(..3)]);
    for _ in 0..rng.u32(40..400) {
        random_edit(rng, &mut terrain);
    }
    terrain
}

pub fn random_edit(rng: &mut Rng, terrain: &mut Terrain) {
    let corner = UVec2::new(rng.u32(..terrain.size().x), rng.u32(..terrain.size().y));
    let span = if rng.bool() { UVec2::ONE } else { UVec2::new(rng.u32(1..4), rng.u32(1..4)) };
    let (choice, level, kind) = (rng.u32(..12), rng.u8(..4), ['.', '=', '#'][rng.usize(..3)]);
    for cell in (0..span.y).flat_map(|z| (0..span.x).map(move |x| corner + UVec2::new(x, z))) {
        match choice {
            0 => terrain.set_relief(cell, Relief::Gap),
            1 => terrain.set_relief(cell, Relief::SlopeX),
            2 => terrain.set_relief(cell, Relief::SlopeZ),
            3..8 => terrain.set_relief(cell, Relief::Level(level)),
            _ => terrain.set_kind(cell, kind),
        };
    }
}

pub fn shown(terrain: &Terrain) -> Rig {
    let mut rig = Rig::new();
    rig.world.spawn(terrain.clone());
    rig.frame(0.0);
    rig
}

pub fn meshes(rig: &mut Rig) -> BTreeMap<String, Mesh> {
    let models = rig.world.query::<&Model>().filter_map(|(_, model)| {
        let handle = rig.assets.load::<ModelAsset>(&model.path);
        Some((model.path.to_string(), rig.assets.get(&handle).unwrap().meshes.first()?.clone()))
    });
    models.collect()
}

struct Triangle {
    corners: [Vec3; 3],
    normal: Vec3,
    color: Vec4,
}

fn triangles(terrain: &Terrain) -> Vec<Triangle> {
    let meshes = meshes(&mut shown(terrain));
    let all = meshes.values().flat_map(|mesh| {
        mesh.indices.as_chunks::<3>().0.iter().map(|corners| Triangle {
            corners: corners.map(|corner| mesh.positions[corner as usize]),
            normal: mesh.normals[corners[0] as usize],
            color: mesh.colors[corners[0] as usize],
        })
    });
    all.collect()
}

/// Every triangle that an upright line passes through, with the height there.
fn pierced(triangles: &[Triangle], point: Vec2) -> Vec<(f32, &Triangle)> {
    let hits = triangles.iter().filter_map(|triangle| {
        let [a, b, c] = triangle.corners.map(|corner| corner.xz().as_dvec2() - point.as_dvec2());
        let areas = [b.perp_dot(c), c.perp_dot(a), a.perp_dot(b)];
        let is_inside =
            areas.iter().all(|&area| area < 0.0) || areas.iter().all(|&area| area > 0.0);
        let height = (0..3).map(|corner| areas[corner] * f64::from(triangle.corners[corner].y));
        is_inside.then(|| ((height.sum::<f64>() / areas.iter().sum::<f64>()) as f32, triangle))
    });
    hits.collect()
}

#[test]
fn every_edge_has_its_twin_but_for_the_hem() {
    for seed in 0..30 {
        let terrain = random_terrain(&mut Rng::with_seed(seed));
        let triangles = triangles(&terrain);
        let corners = triangles.iter().flat_map(|triangle| triangle.corners);
        let hem = corners.map(|corner| corner.y).fold(0.0, f32::min);
        let mut balance = HashMap::new();
        for Triangle { corners, .. } in &triangles {
            for side in 0..3 {
                let ends = [corners[side], corners[(side + 1) % 3]];
                let [from, to] = ends.map(|end| (end + 0.0).to_array().map(f32::to_bits));
                if ends.iter().any(|end| end.y != hem) {
                    *balance.entry((from.min(to), from.max(to))).or_insert(0) +=
                        from.cmp(&to) as i32;
                }
            }
        }
        assert!(balance.len() > 3000);
        let open = balance.iter().find(|(_, sum)| **sum != 0);
        assert_eq!(open.map(|((from, _), _)| from.map(f32::from_bits)), None, "seed {seed}");
    }
}

#[test]
fn no_triangle_is_folded_over() {
    for seed in 0..60 {
        for Triangle { corners, normal, .. } in
            triangles(&random_terrain(&mut Rng::with_seed(seed)))
        {
            let [a, b, c] = corners.map(|corner| corner.as_dvec3());
            let way = if normal.y > 0.0 { Vec3::Y } else { normal };
            assert!((b - a).cross(c - a).dot(way.as_dvec3()) > 0.0, "seed {seed}: {corners:?}");
        }
    }
}

#[test]
fn the_ground_that_is_asked_for_is_the_ground_that_is_drawn() {
    let tops = [('.', 0x00ff00), ('=', 0xff0000), ('#', 0x0000ff)];
    let (mut on_slopes, mut moved) = (0, 0);
    for seed in 0..8 {
        let mut rng = Rng::with_seed(seed);
        let terrain = tops.into_iter().fold(random_terrain(&mut rng), |terrain, (kind, top)| {
            terrain.with_ground(kind, Ground::default().with_top(Color::hex(top)))
        });
        let terrain = terrain.with_height_tint(0.0);
        let mut triangles = triangles(&terrain);
        triangles.retain(|triangle| triangle.normal.y > 0.0);
        let size = (terrain.size().as_vec2() + 2.0) * terrain.cell_size;
        for _ in 0..1500 {
            let point = (vec2(rng.f32(), rng.f32()) - 0.5) * size;
            match (terrain.ground_at(point), &pierced(&triangles, point)[..]) {
                (None, []) => {}
                (Some(ground), [(height, triangle)]) => {
                    assert!((ground.position.y - height).abs() < 1e-3, "seed {seed} at {point}");
                    let top = tops.iter().find(|top| top.0 == ground.kind).unwrap().1;
                    let grass = f32::from(ground.kind == '.');
                    assert_eq!(triangle.color, Color::hex(top).to_linear().with_w(grass));
                    assert!(triangle.normal.abs_diff_eq(ground.normal, 1e-5));
                    on_slopes += u32::from(ground.normal.y < 1.0);
                    moved += u32::from(terrain.cell_at(point) != Some(ground.cell));
                }
                (ground, hits) => panic!("seed {seed} at {point}: {ground:?}, {} hits", hits.len()),
            }
        }
    }
    assert!(on_slopes > 100 && moved > 100, "{on_slopes} on slopes, {moved} past their squares");
}

#[test]
fn there_is_ground_exactly_on_the_lines_of_the_grid() {
    let terrain = Terrain::default();
    for (x, z) in (-28..=28).flat_map(|x| (-28..=28).map(move |z| (x, z))) {
        assert!(terrain.height_at(vec2(x as f32, z as f32) / 4.0).is_some(), "{x}, {z}");
    }
    assert_eq!(terrain.height_at(Vec2::NAN), None);
}

#[test]
fn corners_are_round_both_ways_on_cliffs_and_on_borders() {
    let block = ["000000", "000000", "001100", "001100", "000000", "000000"];
    let swapped = |from: [&str; 2]| {
        block.map(|row| row.replace('0', "x").replace('1', from[1]).replace('x', from[0]))
    };
    for terrain in [
        Terrain::new(block),
        Terrain::new(swapped(["1", "0"])),
        Terrain::default().with_kinds(swapped([".", "="])),
    ] {
        let terrain = terrain.with_roughness(0.0);
        let what = |point| terrain.ground_at(point).map(|ground| (ground.position.y, ground.kind));
        for corner in [vec2(1.0, 1.0), vec2(-1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, -1.0)] {
            assert_eq!(what(corner * 0.8), what(corner * 2.0));
            assert_eq!(what(corner * 0.65), what(Vec2::ZERO));
            assert_eq!(what(corner * vec2(0.8, 0.2)), what(Vec2::ZERO));
        }
        assert_ne!(what(Vec2::ZERO), what(Vec2::splat(2.0)));
    }
}

#[test]
fn a_staircase_of_cells_is_a_straight_diagonal() {
    let rows = (0..12).map(|row| "1".repeat(12 - row) + &"0".repeat(row));
    let walls = triangles(&Terrain::new(rows).with_roughness(0.0));
    let corners = walls.iter().filter(|wall| wall.normal.y == 0.0).flat_map(|wall| wall.corners);
    let inner: Vec<_> = corners.filter(|corner| corner.xz().abs().max_element() < 3.0).collect();
    assert!(!inner.is_empty());
    assert!(inner.iter().all(|corner| corner.xz().as_dvec2().dot(DVec2::ONE) == 0.5));
}

#[test]
fn a_slope_joins_its_levels_evenly() {
    let terrain = Terrain::new(["00----22"; 5]).with_step_height(0.5).with_cell_size(2.0);
    for (x, height) in [(-5.0, 0.0), (-4.0, 0.0), (-2.0, 0.25), (1.0, 0.625), (4.5, 1.0)] {
        assert!((terrain.height_at(vec2(x, 0.3)).unwrap() - height).abs() < 1e-4, "at {x}");
    }
    let normal = terrain.ground_at(Vec2::ZERO).unwrap().normal;
    assert!(normal.abs_diff_eq(vec3(-1.0, 8.0, 0.0).normalize(), 1e-5));
}

#[test]
fn cliffs_have_a_lip_and_strata_and_no_grass() {
    let top = Color::hex(0x00ff00);
    let mut walls =
        triangles(&Terrain::new(["222"; 3]).with_ground('.', Ground::default().with_top(top)));
    walls.retain(|triangle| triangle.normal.y == 0.0);
    let mut tones = Vec::new();
    for Triangle { corners, color, .. } in &walls {
        assert_eq!(color.w, 0.0);
        let is_lip = *color == top.to_linear().with_w(0.0);
        assert!(corners.iter().all(|at| if is_lip { at.y > 1.6 } else { at.y < 1.95 }));
        if !tones.contains(color) {
            tones.push(*color);
        }
    }
    assert!(tones.len() >= 5);
}

#[test]
fn higher_grass_is_lighter_and_paths_keep_their_colour() {
    let triangles = triangles(
        &Terrain::new(["001122"; 4]).with_kinds(["......", "......", "======", "======"]),
    );
    let colors = |z| [-2.1, 0.1, 2.1].map(|x| pierced(&triangles, vec2(x, z))[0].1.color);
    let (grass, path) = (colors(-1.1), colors(1.1));
    assert!(grass[0].y < grass[1].y && grass[1].y < grass[2].y);
    assert_eq!(path, [path[0]; 3]);
}

#[test]
fn the_world_is_asked_for_its_highest_ground() {
    let mut rig = Rig::new();
    let turn = Quat::from_rotation_y(std::f32::consts::FRAC_PI_2);
    let place = Transform::at(10.0, 5.0, 0.0).with_rotation(turn).with_scale(Vec3::splat(2.0));
    rig.world.spawn((Terrain::new(["000333"; 4]), place));
    rig.world.spawn(Terrain::flat(UVec2::splat(40)));
    for _ in 0..2 {
        let height = |x, z| Terrain::ground_in(&rig.world, vec3(x, 0.0, z)).map(|at| at.position.y);
        // The turn takes the high columns, at +X, to -Z.
        assert!((height(10.0, -3.0).unwrap() - 11.0).abs() < 1e-4);
        assert!((height(10.0, 3.0).unwrap() - 5.0).abs() < 1e-4);
        assert_eq!((height(0.0, 0.0), height(30.0, 0.0)), (Some(0.0), None));
        rig.frame(0.0);
    }
}
