use dotglade_assets::{Color, Texture};
use dotglade_ecs::Entity;
use dotglade_sim::{Button, Skin, Sprite, Text, Toggle, UiInput, UiNode, UiRect};
use glam::Vec2;

use super::{Menu, at, button, entity, group, scene_text};

fn one_of_each() -> Vec<String> {
    let rows = ["row0", "row1", "row2"].map(|id| button(id, 0, 0));
    let widgets = [
        r#"{"id": "play", "UiNode": {}, "Button": {"label": "Play"}}"#.to_owned(),
        r#"{"id": "music", "UiNode": {}, "Toggle": {"label": "Music"}}"#.to_owned(),
        r#"{"UiNode": {}, "Slider": {"step": 0.25}}"#.to_owned(),
        r#"{"UiNode": {}, "Choice": {"options": ["a", "b"]}}"#.to_owned(),
        r#"{"UiNode": {}, "TextField": {"text": "Ada"}}"#.to_owned(),
        group("list", &format!(r#"{}, "ScrollList": {{}}"#, at(0, 0, 96, 40)), &rows),
    ];
    let panel = r#""UiNode": {"anchor_min": 0, "anchor_max": 0, "pivot": 0}, "Panel": {}, "UiStack": {"gap": 4, "padding": 8}"#;
    vec![group("panel", panel, &widgets)]
}

fn written(menu: &Menu) -> String {
    menu.scenes.write(&menu.world, &"menu.json".into()).unwrap()
}

#[test]
fn dressing_changes_nothing_that_is_saved() {
    let mut menu = Menu::unopened(&one_of_each());
    let (before, count) = (written(&menu), menu.world.len());
    menu.frame();
    assert!(menu.world.len() > count);
    assert_eq!(written(&menu), before);
    assert_eq!((menu.complaints(), menu.assets.take_problems().len()), (vec![], 0));
}

#[test]
fn a_panels_parts_leave_its_stack_as_it_would_be_without_them() {
    let places = |extra: &str| {
        let cells = ["a", "b", "c"].map(|id| entity(id, at(0, 0, 30, 20), r#""Sprite": {}"#));
        let grid = r#""UiNode": {}, "UiStack": {"kind": "grid", "gap": 4, "padding": 8}"#;
        let menu = Menu::new(&[group("grid", &format!("{grid}{extra}"), &cells)]);
        let behind = menu.shown::<Sprite>("grid").find(|(_, sprite)| sprite.path.is_some());
        let behind = behind.map(|(part, _)| menu.corners(part));
        (["grid", "a", "b", "c"].map(|id| menu.corners(menu.find(id))), behind)
    };
    let (plain, _) = places("");
    assert_eq!(places(r#", "Panel": {}"#), (plain, Some(plain[0])));
}

#[test]
fn a_button_with_no_size_fits_its_label_in_the_same_frame() {
    let mut menu = Menu::new(&one_of_each());
    for label in ["Go", "Start a new adventure", "Go"] {
        menu.insert("play", Button::new(label));
        menu.frame();
        let (part, _) = menu.shown::<Text>("play").next().unwrap();
        let width = menu.world.get::<UiRect>(part).unwrap().content_size().x.ceil();
        assert!(width > 5.0);
        assert_eq!(menu.get::<UiRect>("play").size(), Vec2::new(width + 16.0, 18.0));
    }
}

#[test]
fn parts_go_with_their_component_and_come_back_if_a_game_despawns_them() {
    let mut menu = Menu::new(&[button("it", 0, 0)]);
    let it = menu.find("it");
    for part in menu.world.children(it).collect::<Vec<_>>() {
        menu.world.despawn(part);
    }
    let own = menu.world.spawn(UiNode::default());
    menu.frame();
    assert_eq!(menu.texts("it"), ["it"]);
    menu.world.remove::<Button>(it);
    menu.insert("it", Toggle::new("Now a toggle"));
    menu.frame();
    assert_eq!(menu.texts("it"), ["Now a toggle"]);
    menu.world.remove::<Toggle>(it);
    menu.frame();
    assert_eq!(menu.world.entities().collect::<Vec<_>>(), [it, own]);
}

#[test]
fn a_reload_gives_what_a_restart_does() {
    let edited = [button("new", 200, 0), one_of_each().remove(0).replace("Play", "Resume")];
    let mut menu = Menu::new(&one_of_each());
    menu.files.insert("menu.json", scene_text(&edited));
    menu.scenes.reload_changed(&mut menu.world, &mut menu.assets).remove(0).unwrap();
    menu.frame();
    let all = |menu: &Menu| {
        let described =
            |it: Entity| (it.index(), menu.corners(it), menu.world.get::<Text>(it).cloned());
        menu.world.entities().map(described).collect::<Vec<_>>()
    };
    assert_eq!(menu.texts("play"), ["Resume"]);
    assert_eq!(all(&menu), all(&Menu::new(&edited)));
    menu.scenes.unload(&mut menu.world, menu.scene);
    menu.frame();
    assert!(menu.world.is_empty());
}

#[test]
fn widgets_that_do_not_change_cost_nothing() {
    let mut menu = Menu::new(&one_of_each());
    menu.point(15.0, 15.0);
    menu.key(UiInput::Previous);
    menu.frame();
    menu.ui.take_counters();
    let before = menu.world.checkpoint();
    assert_eq!(allocation_counter::measure(|| _ = menu.frame_of(0, 0.01)).count_total, 0);
    assert_eq!(menu.world.column::<UiNode>().touched_since(before).count(), 0);
    assert_eq!(menu.world.column::<Sprite>().touched_since(before).count(), 0);
    assert_eq!(menu.ui.take_counters(), Default::default());
}

#[test]
fn changing_one_button_of_many_touches_only_its_label() {
    let buttons: Vec<_> =
        (0..500).map(|i| button(&format!("b{i}"), i % 20 * 60, i / 20 * 20)).collect();
    let mut menu = Menu::new(&buttons);
    menu.ui.take_counters();
    menu.insert("b250", Button::new("New"));
    menu.frame();
    let counters = menu.ui.take_counters();
    assert_eq!((counters.nodes_laid_out, counters.texts_shaped), (1, 1));
}

#[test]
fn the_nearest_skin_counts_and_a_sheet_of_another_size_is_named() {
    let mut menu = Menu::new(&[group(
        "all",
        r#""Skin": {"size": 20}"#,
        &[button("a", 0, 0), button("b", 0, 30)],
    )]);
    let label = |menu: &Menu, id| menu.shown::<Text>(id).map(|(_, it)| (it.size, it.color)).next();
    let red = Color::hex(0xff0000);
    menu.assets.insert("mine.png", Texture::from_pixels(8, 4, vec![0; 128]).unwrap());
    menu.insert("b", Skin::default().with_color(red).with_sheet("mine.png"));
    menu.frame();
    let usual = Skin::default().color;
    assert_eq!((label(&menu, "a"), label(&menu, "b")), (Some((20.0, usual)), Some((12.0, red))));
    assert_eq!(menu.shown::<Sprite>("b").next().unwrap().1.path, Some("mine.png".into()));
    assert_eq!(menu.complaints(), ["Skin: a sheet is 80 × 192 pixels, but mine.png is 8 × 4"]);
    menu.world.remove::<Skin>(menu.find("all"));
    menu.frame();
    assert_eq!(label(&menu, "a"), Some((12.0, usual)));
}

#[test]
fn a_widget_that_cannot_show_says_why_once() {
    let both = entity("both", at(0, 0, 9, 9), r#""Panel": {}, "Slider": {}"#);
    let mut menu = Menu::new(&[r#"{"id": "lost", "Button": {}}"#.to_owned(), both]);
    menu.insert("lost", Button::new("Again"));
    menu.frame();
    let said = [
        "Button: the entity needs a UiNode to give it a place",
        "Slider: an entity can be only one widget, so its Panel is not shown. Put that on a child",
    ];
    assert_eq!(menu.complaints(), said);
}

#[test]
fn the_example_has_no_faults_and_fits_a_small_window() {
    let mut menu = Menu::unopened(&[]);
    menu.files.insert("example.json", include_str!("../../../../../examples/assets/widgets.json"));
    menu.scenes
        .load(&mut menu.world, &mut menu.assets, &"example.json".into(), &mut |_| {})
        .unwrap();
    menu.frame();
    assert!(menu.complaints().is_empty() && menu.ui.take_complaints().is_empty());
    assert!(menu.get::<UiRect>("settings").size().cmple(Vec2::new(360.0, 240.0)).all());
    assert_eq!(menu.focused(), "apply");
}
