//! The calls that game code makes all the time, and the fade to a saved game.

use super::*;

const TURNED: &str = r#"{"entities": [
    {"id": "cart", "Transform": {"position": [1, 0, 0], "rotation": [0, 90, 0], "scale": 2},
     "children": [{"id": "rider", "Transform": {"position": [0, 0, 3]}}]}
]}"#;

#[derive(Component)]
#[component(runtime)]
struct Count(u32);

#[test]
fn position_and_facing_are_in_the_world_and_up_to_date() {
    let mut game = app(&[("turned.json", TURNED)]).scene("turned.json").start().unwrap();
    let rider = game.find("rider").unwrap();
    game.find_mut::<Transform>("cart").unwrap().position.y = 5.0;
    assert!(game.position(rider).unwrap().abs_diff_eq(Vec3::new(7.0, 5.0, 0.0), 1e-5));
    assert!(game.facing(rider).unwrap().abs_diff_eq(Vec3::X, 1e-5));
    for way in [Vec3::new(0.0, 4.0, -2.0), Vec3::ZERO, Vec3::Y, Vec3::NAN] {
        game.face(rider, way);
        assert!(game.facing(rider).unwrap().abs_diff_eq(Vec3::NEG_Z, 1e-5), "{way}");
    }
    game.world.despawn(rider);
    assert_eq!((game.position(rider), game.facing(rider)), (None, None));
}

#[test]
fn a_spawned_prefab_is_placed_and_goes_with_its_state() {
    let mut game = app(&[("turned.json", TURNED)]).state(|| Playing).start().unwrap();
    let root = game.spawn_prefab("turned.json", Transform::at(0.0, 2.0, 0.0)).unwrap();
    assert_eq!(game.position(game.find_in(root, "cart").unwrap()), Some(Vec3::new(1.0, 2.0, 0.0)));
    for is_hidden in [true, true, false] {
        game.set_hidden(root, is_hidden);
        assert_eq!(game.world.get::<Hidden>(root).is_some(), is_hidden);
    }
    game.set_state(Playing);
    game.step(1);
    assert!(!game.world.contains(root));
    assert_eq!(game.spawn_prefab("missing.json", Transform::IDENTITY), None);
    assert!(game.take_problems().to_string().contains("missing.json"));
}

#[test]
fn a_rule_changes_its_component_and_may_despawn_any_entity() {
    let mut game = app(&[]).start().unwrap();
    let all = [1, 2, 3].map(|count| game.world.spawn(Count(count)));
    assert_eq!(game.all_with::<Count>(), all);
    game.for_each(|game, me, count: &mut Count| {
        count.0 *= 10;
        if me == all[0] {
            game.world.despawn(me);
            game.world.despawn(all[1]);
        }
    });
    assert_eq!(game.first_with::<Count>(), Some(all[2]));
    assert_eq!(game.world.get::<Count>(all[2]).unwrap().0, 30);
}

#[test]
fn a_button_is_clicked_by_its_id() {
    let menu = r#"{"entities": [{"id": "yes", "UiNode": {}, "Button": {}, "AutoFocus": {}},
                                {"id": "no", "UiNode": {"position": [0, 50]}, "Button": {}}]}"#;
    let count = |game: &mut Game| {
        for id in ["yes", "no", "absent"] {
            if game.clicked(id) {
                game.world.spawn(Count(id.len() as u32));
            }
        }
    };
    let mut game = app(&[("menu.json", menu)]).scene("menu.json").on_tick(count).start().unwrap();
    game.step(1);
    game.input.tap("menu_accept");
    game.step(3);
    assert_eq!(game.world.query::<&Count>().map(|(_, it)| it.0).collect::<Vec<_>>(), [3]);
}

#[test]
fn a_save_is_loaded_in_the_dark_and_a_missing_one_changes_nothing() {
    struct Rich;
    impl State for Rich {}

    let mut game = app(&[]).state(|| Playing).start().unwrap();
    game.save("slot", &Progress { coins: 7 }).unwrap();
    game.find_mut::<Transform>("hero").unwrap().position.x = 9.0;
    let x = |game: &Game| game.position(game.find("hero").unwrap()).unwrap().x;

    game.change_to_save("nothing", |_: Progress| Rich);
    game.step(60);
    assert!(game.is_in::<Playing>() && x(&game) == 9.0 && game.fade_level() == 0.0);
    assert!(game.take_problems().to_string().contains("nothing"));

    game.change_to_save("slot", |progress: Progress| {
        assert_eq!(progress.coins, 7);
        Rich
    });
    for _ in 0..60 {
        let before = x(&game);
        game.step(1);
        assert!(x(&game) == before || game.fade_level() == 1.0);
    }
    assert!(game.is_in::<Rich>() && x(&game) == 0.0 && game.fade_level() == 0.0);
}
