//! Terrains as they are loaded, edited, saved and removed.

use dotglade_assets::{Color, ModelAsset};
use dotglade_outdoors::{Relief, Terrain};
use dotglade_sim::{Material, Model};
use fastrand::Rng;
use glam::{UVec2, Vec2, uvec2};

use crate::rig::Rig;
use crate::terrain_shape::{meshes, random_edit, random_terrain, shown};

/// Returns how many chunks were rebuilt.
fn edit(rig: &mut Rig, change: impl FnOnce(&mut Terrain)) -> u64 {
    let before = rig.outdoors.chunks_built();
    change(rig.world.query_mut::<&mut Terrain>().next().unwrap().1);
    rig.frame(1.0 / 60.0);
    rig.outdoors.chunks_built() - before
}

#[test]
fn an_edited_terrain_equals_a_fresh_one() {
    for seed in 0..6 {
        let mut rng = Rng::with_seed(seed);
        let mut terrain = random_terrain(&mut rng);
        let mut rig = shown(&terrain);
        for round in 0..20 {
            random_edit(&mut rng, &mut terrain);
            edit(&mut rig, |live| *live = terrain.clone());
            assert!(meshes(&mut rig) == meshes(&mut shown(&terrain)), "seed {seed}, edit {round}");
        }
    }
}

#[test]
fn the_end_of_a_long_slope_reshapes_all_of_it() {
    let mut terrain = Terrain::new([format!("0{}1", "-".repeat(50))]);
    let mut rig = shown(&terrain);
    terrain.set_relief(UVec2::ZERO, Relief::Level(5));
    edit(&mut rig, |live| *live = terrain.clone());
    assert!(meshes(&mut rig) == meshes(&mut shown(&terrain)));
}

#[test]
fn an_edit_of_a_large_terrain_rebuilds_only_what_it_touches() {
    let mut rig = shown(&Terrain::flat(UVec2::splat(512)));
    assert_eq!(rig.outdoors.chunks_built(), 32 * 32);
    assert_eq!(edit(&mut rig, |_| {}), 0);
    assert_eq!(edit(&mut rig, |it| assert!(it.set_relief(uvec2(40, 40), Relief::Level(2)))), 1);
    assert_eq!(edit(&mut rig, |it| assert!(it.set_kind(uvec2(40, 47), '='))), 2);
    assert_eq!(edit(&mut rig, |it| assert!(it.set_kind(uvec2(64, 64), '#'))), 4);
    assert_eq!(edit(&mut rig, |it| assert!(it.set_kind(uvec2(64, 64), '#'))), 0);
    assert_eq!(edit(&mut rig, |it| assert!(!it.set_kind(uvec2(512, 0), '#'))), 0);
    assert_eq!(edit(&mut rig, |it| assert!(!it.set_relief(UVec2::ZERO, Relief::Level(36)))), 0);
    assert_eq!(rig.complaints(), [""; 0]);
}

#[test]
fn chunks_take_the_material_and_go_with_the_terrain() {
    for despawns in [true, false] {
        let mut rig = shown(&Terrain::flat(uvec2(40, 8)));
        let owner = rig.world.entity_at(0).unwrap();
        let red = Material::new(Color::hex(0xff0000));
        rig.world.insert(owner, red.clone());
        rig.frame(0.0);
        assert_eq!(
            rig.world.query::<(&Model, &Material)>().filter(|(_, it)| *it.1 == red).count(),
            3
        );
        rig.world.remove::<Material>(owner);
        rig.frame(0.0);
        assert_eq!(rig.world.query::<&Material>().count(), 0);
        edit(&mut rig, |it| *it = Terrain::flat(uvec2(20, 8)));
        assert_eq!(meshes(&mut rig).len(), 2);

        let paths: Vec<_> = rig.world.query::<&Model>().map(|(_, it)| it.path.clone()).collect();
        let handles: Vec<_> =
            paths.iter().map(|path| rig.assets.load::<ModelAsset>(path)).collect();
        assert!(if despawns {
            rig.world.despawn(owner)
        } else {
            rig.world.remove::<Terrain>(owner).is_some()
        });
        rig.frame(0.0);
        assert_eq!(rig.world.len(), usize::from(!despawns));
        assert!(handles.iter().all(|handle| rig.assets.get(handle).is_none()));
    }
}

#[test]
fn saving_gives_the_rows_back() {
    let mut rig = Rig::of_entity(
        r##""Terrain": {"heights": ["0-1", "00A"], "kinds": ["é==", "..#"], "legend": {"é": {"top": "#ff0000"}}}"##,
    );
    assert_eq!(rig.complaints(), [""; 0]);
    edit(&mut rig, |terrain| {
        assert_eq!(terrain.relief(uvec2(2, 1)), Some(Relief::Level(10)));
        assert_eq!(terrain.kind(UVec2::ZERO), Some('é'));
        terrain.set_relief(uvec2(0, 1), Relief::Level(3));
    });
    let saved = rig.saved();
    assert!(saved.contains(r#""heights": ["0-1", "30A"], "kinds": ["é==", "..#"]"#), "{saved}");
    assert!(!saved.contains("Model"));
    assert_eq!(Rig::of_scene(saved.clone()).saved(), saved);
}

#[test]
fn an_empty_terrain_is_a_knoll_that_can_be_edited() {
    let mut rig = Rig::of_entity(r#""Terrain": {}"#);
    assert_eq!(rig.complaints(), [""; 0]);
    assert_eq!(meshes(&mut rig).len(), 1);
    assert!(rig.saved().contains(r#""Terrain": {}"#));
    edit(&mut rig, |terrain| assert!(terrain.set_kind(UVec2::ZERO, '*')));
    assert!(rig.saved().contains("22222222--111100"));
}

#[test]
fn faults_name_their_row_and_column_once() {
    for (fields, start) in [
        (r#""heights": ["000", "00", "000"]"#, "heights: row 2 ends at column 2, but"),
        (r#""heights": ["000", "00?"]"#, "heights: row 2, column 3: '?' is no height"),
        (r#""heights": ["000", "-00"]"#, "heights: row 2, column 1: a slope needs"),
        (r#""heights": ["00", "00"], "kinds": [".."]"#, "kinds: it ends at row 1, but"),
        (r#""heights": ["00"], "kinds": ["..."]"#, "kinds: row 1 ends at column 3, but"),
        (r#""kinds": ["..", "x."]"#, "kinds: row 2, column 1: 'x' is not in the legend"),
        (r#""legend": {"lava": {}}"#, "legend: the key \"lava\" must be one character"),
    ] {
        let mut rig = Rig::of_entity(&format!(r#""Terrain": {{{fields}}}"#));
        edit(&mut rig, |_| {});
        let complaints = rig.complaints();
        assert!(matches!(&complaints[..], [one] if one.starts_with(start)), "{complaints:?}");
        assert_eq!(meshes(&mut rig).len(), 1, "the rest is still drawn");
    }
    let mut rig = shown(&Terrain::flat(UVec2::splat(4)));
    edit(&mut rig, |terrain| assert!(terrain.set_kind(uvec2(2, 0), 'x')));
    assert!(rig.complaints()[0].starts_with("kinds: row 1, column 3"));
    assert_eq!(shown(&Terrain::new(["?".repeat(1000)])).complaints().len(), 21);
}

#[test]
fn absurd_terrains_are_refused() {
    for terrain in [
        Terrain::default().with_cell_size(f32::NAN),
        Terrain::default().with_step_height(0.0),
        Terrain::default().with_skirt(f32::INFINITY),
        Terrain::default().with_roughness(1e9),
        Terrain::flat(UVec2::MAX),
    ] {
        let mut rig = shown(&Terrain::default());
        assert_eq!(terrain.height_at(Vec2::ZERO), None);
        edit(&mut rig, |live| *live = terrain);
        assert_eq!((rig.complaints().len(), meshes(&mut rig).len()), (1, 0));
    }
}
