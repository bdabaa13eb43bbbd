use dotglade_assets::Color;
use dotglade_sim::{
    Camera, LookAt, Material, Model, Param, Player, Projection, Shape, Sun, Transform, Velocity,
};
use glam::{Quat, Vec2, Vec3, Vec4};

use super::{Game, Guard, Mood, Weapon};

pub const CLEAN: &str = r##"{
  "version": 1,
  "entities": [
    {"id": "eye", "Camera": {"texels_per_unit": 18, "edges": false}, "LookAt": {"target": "höhle"}},
    {"id": "höhle", "Transform": {"scale": [2, 2, 2]}, "Model": {"path": "models/tree.glb"}, "children": [
      {"Guard": {"health": 4, "mood": "on_edge", "weapon": {"model": "assets/Knight.glb"}}},
      {"Material": {"color": "#ff0033", "dither": 0.5, "params": {"a": [1, 2]}}}
    ]}
  ]
}"##;

#[test]
fn files_as_people_type_and_save_them_equal_the_clean_one() {
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{CLEAN}").encode_utf16().flat_map(bytes).collect::<Vec<_>>()
    };
    let edits = [
        ("{\n", "\u{feff}// level one\n{ /* \"a\": 1 */"),
        ("\n", "\r\n"),
        ("\n", " // note\r"),
        ("  ", "\u{a0}\t"),
        ("}\n", ",},\n"),
        ("\"version\": 1,", ""),
        ("\"version\": 1,", "\"$schema\": \"s.json\", \"Version\": 1.0,"),
        ("\"Transform\"", "\"TRANSFORM\""),
        ("\"children\"", "\"Children\""),
        ("\"LookAt\"", "\"look_at\""),
        ("texels_per_unit", "texelsPerUnit"),
        ("\"target\": \"höhle", "\"target\": \"HÖHLE"),
        ("on_edge", "OnEdge"),
        ("false", "False"),
        ("\"health\": 4", "\"health\": 4.0"),
        ("\"health\": 4", "\"health\": 0.4e1"),
        ("0.5", ".5"),
        ("[2, 2, 2]", "2"),
        ("\"#ff0033\"", "\"#F03\""),
        ("\"#ff0033\"", "\"#ff0033ff\""),
        ("\"#ff0033\"", "[1, 0, 0.2]"),
        ("\"#ff0033\"", "[1, 0, 0.2, 1,]"),
        ("/", "\\\\"),
        ("/", "\\"),
        ("/", "\\/"),
        ("models/", ".\\up\\..\\models\\"),
        ("ö", "\\u00f6"),
    ];
    let edited = edits.map(|(from, to)| {
        assert!(CLEAN.contains(from), "{from}");
        CLEAN.replace(from, to).into_bytes()
    });
    let clean = Game::from_bytes(CLEAN).unwrap().by_index();
    for bytes in edited.into_iter().chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]) {
        let text = String::from_utf8_lossy(&bytes).into_owned();
        let game = Game::from_bytes(bytes).unwrap_or_else(|problems| panic!("{problems}\n{text}"));
        assert_eq!(game.by_index(), clean, "{text}");
    }
}

#[test]
fn values_reach_their_fields() {
    let game = Game::playing(&[(
        "levels/a.json",
        r##"{"id": "a", "Transform": {"position": [1, -2.5, 3e2], "rotation": [-30, 45, 10]},
            "Model": {"path": "../H\u00f6hle.glb"},
            "Material": {"color": "#10203080", "params":
                {"n": 1, "b": true, "v2": [1, 2], "v3": [1, 2, 3], "v4": [1, 2, 3, 4], "c": "#fff"}},
            "Guard": {"seed": 18446744073709551615.0, "age": 0.1, "motto": "a\t\"b\"", "mood": "on_edge",
                "weapon": {"model": "axe.glb"}, "spare": {}, "route": ["b", "a"], "loot": {"Gold": -3}}},
           {"id": "b"}"##,
    )]);
    let transform = game.get::<Transform>("a");
    let [x, y, z] = [-30_f32, 45.0, 10.0].map(f32::to_radians);
    let turn = Quat::from_rotation_y(y) * Quat::from_rotation_x(x) * Quat::from_rotation_z(z);
    assert!(transform.rotation.abs_diff_eq(turn, 1e-6));
    assert_eq!((transform.position, transform.scale), (Vec3::new(1.0, -2.5, 300.0), Vec3::ONE));
    assert_eq!(game.get::<Model>("a").path.as_str(), "Höhle.glb");
    let material = game.get::<Material>("a");
    assert_eq!(material.color.to_bytes(), [0x10, 0x20, 0x30, 0x80]);
    let params = [
        Param::Bool(true),
        Param::Color(Color::WHITE),
        Param::Number(1.0),
        Param::Vec2(Vec2::new(1.0, 2.0)),
        Param::Vec3(Vec3::new(1.0, 2.0, 3.0)),
        Param::Vec4(Vec4::new(1.0, 2.0, 3.0, 4.0)),
    ];
    assert!(material.params.values().eq(&params));
    let guard = Guard {
        health: 10,
        seed: u64::MAX,
        age: 0.1,
        motto: "a\t\"b\"".into(),
        mood: Mood::OnEdge,
        weapon: Weapon { damage: 5.0, model: "levels/axe.glb".into(), parts: Vec::new() },
        spare: Some(Weapon::default()),
        route: vec![game.entity("b"), game.entity("a")],
        loot: [("Gold".into(), -3)].into(),
    };
    assert_eq!(game.get::<Guard>("a"), &guard);
}

#[test]
fn each_asset_is_mentioned_once_even_when_the_load_fails() {
    let entities = r#"
        {"Model": {"path": "a.glb"}, "prefab": "sub/p.json"},
        {"Model": {"path": "./a.glb"}, "Material": {"textures": {"t": "t.png"}}}, {"Model": {}}"#;
    let broken = format!("{entities}, {{\"Oops\": {{}}}}");
    let prefab = r#"{"Model": {"path": "b.glb"}}, {"Model": {"path": "../a.glb"}}"#;
    let mut game = Game::with(&[("a.json", entities), ("b.json", &broken), ("sub/p.json", prefab)]);
    let loaded = game.load("a.json").unwrap().mentions;
    let (problems, checked) = game.scenes.check(&game.assets, &"b.json".into());
    assert_eq!(problems.len(), 1);
    for (mentions, file) in [(loaded, "a.json"), (checked, "b.json")] {
        let mentions: Vec<_> =
            mentions.iter().map(|at| (at.kind, at.path.as_str(), &*at.file, at.line)).collect();
        let in_prefab = ("model", "sub/b.glb", "sub/p.json", 1);
        assert_eq!(
            mentions,
            [("model", "a.glb", file, 2), ("texture", "t.png", file, 3), in_prefab]
        );
    }
}

#[test]
fn progress_rises_to_one() {
    let mut game = Game::with(&[("a.json", &"{},".repeat(20_000))]);
    let mut heard = Vec::new();
    let hear = &mut |share| heard.push(share);
    game.scenes.load(&mut game.world, &mut game.assets, &"a.json".into(), hear).unwrap();
    assert!(heard.len() > 3 && heard.is_sorted() && heard.last() == Some(&1.0), "{heard:?}");
}

pub const TURBO_HYBRID: &str = r#"{"GameObjects": [
    {"PLRC": {"Speed": [0.25]}, "TRAN": [3, 1, 2], "CUBE": {"Color": [0, 1, 0, 1]}},
    {"TRAN": [0, 2, 0], "CUBE": {}},
    {"TRAN": [7, 7, 7]}
]}"#;

#[test]
fn a_turbo_hybrid_scene_becomes_ordinary_components() {
    let game = Game::from_bytes(TURBO_HYBRID).unwrap();
    let world = &game.world;
    let [player, cube, empty, camera, sun] = world.entities().collect::<Vec<_>>()[..] else {
        panic!("three objects, a camera and a sun");
    };
    let transform = |entity| world.get::<Transform>(entity).unwrap();
    assert_eq!(transform(player).position, Vec3::new(3.0, 1.0, 2.0));
    assert_eq!(world.get::<Player>(player).unwrap().speed, 15.0);
    assert_eq!(world.get::<Material>(player).unwrap().color, Color::hex(0x00ff00));
    assert!(world.get::<Shape>(cube).is_some() && world.get::<Shape>(empty).is_none());
    let [one, other] = [player, cube].map(|entity| world.get::<Velocity>(entity).unwrap().angular);
    assert!(
        one == -other && other.normalize().abs_diff_eq(Vec3::new(1.0, 1.0, 0.0).normalize(), 1e-6)
    );

    let lens = world.get::<Camera>(camera).unwrap();
    assert_eq!((lens.projection, lens.fov), (Projection::Perspective, 80.0));
    assert_eq!(transform(camera).position, Vec3::new(0.0, 0.0, -5.0));
    assert_eq!(world.get::<LookAt>(camera).unwrap().target, Some(player));
    let ahead = |entity| transform(entity).rotation * Vec3::NEG_Z;
    assert!(ahead(camera).abs_diff_eq(Vec3::new(3.0, 1.0, 7.0).normalize(), 1e-5));
    assert!(world.get::<Sun>(sun).is_some() && ahead(sun).z > 0.5 && ahead(sun).y < 0.0);
}
