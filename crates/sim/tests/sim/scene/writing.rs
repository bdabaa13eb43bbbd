use dotglade_sim::{Id, LookAt, Model, PointLight, Sun, Transform};
use glam::{Quat, Vec3};

use super::prefabs::{TORCH, WALL};
use super::{Game, Guard};

#[test]
fn a_tidy_file_comes_back_byte_for_byte() {
    let text = r##"{
  "version": 1,
  "entities": [
    {"id": "eye", "Transform": {"position": [20, 16.33, 1e-9], "rotation": [-30, 45, 0]}, "LookAt": {"target": "w/left/flame"}},
    {"Model": {"path": "../art/a b.glb"}, "children": [
      {"Sun": {"color": "#10203040"}, "children": [
        {"Sun": {"color": [0.1, 0.3, 0.5]}}
      ]},
      {"Guard": {"motto": "\"ö\"\n", "mood": "on_edge", "weapon": {"damage": 0}, "spare": {}}}
    ]},
    {"id": "w", "prefab": "../props/wall.json", "Hidden": {}, "overrides": {
      "left/stick": {"Model": null, "Sun": {}},
      "left/flame": {"LookAt": {"target": "eye"}, "PointLight": {"intensity": 1}}
    }, "children": [
      {"prefab": "../props/torch.json"}
    ]}
  ]
}
"##;
    let mut game = Game::with(&[WALL, TORCH]);
    assert_eq!(game.write("levels/a.json"), "{\n  \"version\": 1,\n  \"entities\": []\n}\n");
    game.files.insert("levels/a.json", text);
    game.load("levels/a.json").unwrap();
    assert_eq!(game.write("levels/a.json"), text);
    assert!(game.write("art/b.json").contains(r#"{"path": "a b.glb"}"#));
}

#[test]
fn rotations_come_back_as_typed() {
    let mut typed: Vec<String> = [
        "0, 180, 0",
        "0, -180, 0",
        "0, 270, 0",
        "-60, 315, 0",
        "90, 45, 0",
        "-90, 30, 0",
        "120, 0, 0",
        "180, 0, 0",
        "0, 0, 180",
        "0, 360, 0",
        "-35.264, 45, 0",
        "89.9, 10, 20",
        "0, 0.001, 0",
    ]
    .map(String::from)
    .into();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..2000 {
        let mut angle = |most: i32| f64::from(random.i32(-most..=most)) / 100.0;
        typed.push(format!("{}, {}, {}", angle(8500), angle(17_999), angle(17_999)));
    }
    for angles in typed {
        let entity = format!("{{\"Transform\": {{\"rotation\": [{angles}]}}}}");
        let text = Game::playing(&[("a.json", &entity)]).write("a.json");
        assert!(text.contains(&entity), "{angles}\n{text}");
    }
}

#[test]
fn rotations_made_by_code_are_written_closely_and_then_stay() {
    let mut game = Game::with(&[]);
    let mut random = fastrand::Rng::with_seed(2);
    let mut turn = Quat::from_rotation_y(30_f32.to_radians());
    for _ in 0..2000 {
        game.world.spawn(Transform::IDENTITY.with_rotation(turn));
        turn *= Quat::from_scaled_axis(Vec3::from_array([(); 3].map(|()| random.f32() - 0.5)));
    }
    let copy = game.saved_and_loaded("a.json");
    for ((_, old), (_, new)) in
        game.world.query::<&Transform>().zip(copy.world.query::<&Transform>())
    {
        let (old, new) = (old.rotation.normalize(), new.rotation);
        assert!(old.abs_diff_eq(new, 3e-6) || old.abs_diff_eq(-new, 3e-6), "{old} {new}");
    }
    assert!(game.write("a.json").contains("[0, 30, 0]"));
    assert!(game.write("a.json").lines().eq(copy.write("a.json").lines()));
}

#[test]
fn ids_are_invented_or_numbered_and_the_dead_are_left_out() {
    let mut game = Game::with(&[]);
    let (target, dead) = (game.world.spawn(()), game.world.spawn(()));
    game.world.spawn((Id("entity-1".into()), LookAt::new(target)));
    game.world.spawn((Id("twin".into()), LookAt::new(dead)));
    game.world.spawn((Id("twin".into()), Guard { route: vec![dead, target], ..Guard::default() }));
    game.world.despawn(dead);
    let wanted = r#"
    {"id": "entity-2"},
    {"id": "entity-1", "LookAt": {"target": "entity-2"}},
    {"id": "twin", "LookAt": {}},
    {"id": "twin-2", "Guard": {"route": ["entity-2"]}}
"#;
    assert!(game.write("a.json").contains(wanted), "{}", game.write("a.json"));
}

#[test]
fn an_instance_that_overrides_cannot_describe_is_written_out() {
    type Edit = fn(&mut Game);
    fn nameless(game: &Game) -> dotglade_ecs::Entity {
        game.world.children(game.entity("t")).nth(1).unwrap()
    }
    let edits: [(Edit, bool); 7] = [
        (|game| _ = game.world.remove::<PointLight>(game.entity("t/flame")), true),
        (|game| _ = game.world.spawn(LookAt::new(game.entity("t/flame"))), true),
        (|game| _ = game.world.despawn(game.entity("t/flame")), false),
        (|game| _ = game.world.set_parent(game.entity("t/flame"), None), false),
        (|game| _ = game.world.insert(nameless(game), Sun::default()), false),
        (|game| _ = game.world.spawn(LookAt::new(nameless(game))), false),
        (|game| _ = game.world.insert(game.entity("t/flame"), LookAt::new(nameless(game))), false),
    ];
    for (edit, stays_a_prefab) in edits {
        let mut game =
            Game::playing(&[("a.json", r#"{"id": "t", "prefab": "props/torch.json"}"#), TORCH]);
        edit(&mut game);
        assert_eq!(game.write("b.json").contains("prefab"), stays_a_prefab);
        assert_eq!(game.saved_and_loaded("b.json").by_tree(), game.by_tree());
    }
}

#[test]
fn what_could_not_be_loaded_again_is_not_written() {
    let mut game = Game::with(&[]);
    game.world.spawn((Id("lost".into()), Transform::at(f32::NAN, 0.0, 0.0)));
    game.world.spawn((Guard { health: 0, ..Guard::default() }, Model::new("a.glb")));
    let message = game.scenes.write(&game.world, &"../a.json".into()).unwrap_err().to_string();
    for cause in
        ["Transform.position of \"lost\": must be a finite", "Guard.health", "no relative path"]
    {
        assert!(message.contains(cause), "{message}");
    }
}
