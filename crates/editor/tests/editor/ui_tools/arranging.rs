//! Adding elements, and changing their order.

use dotglade_sim::{Button, Sprite, Text};
use egui::{Key, Modifiers};
use glam::vec2;

use super::{boxed, canvas, scene};
use crate::rig::Rig;

fn from_the_left<const N: usize>(rig: &Rig, mut ids: [&'static str; N]) -> [&'static str; N] {
    ids.sort_by_key(|id| rig.texels(id)[0]);
    ids
}

fn row(items: &str) -> String {
    format!(
        r#"{{"id": "row", "UiNode": {{}}, "UiStack": {{"kind": "row", "gap": 8}}, "children": [{items}]}}"#
    )
}

#[test]
fn a_stack_is_reordered_by_dragging_and_by_the_arrows() {
    let items = r#"{"id": "a", "UiNode": {}, "Sprite": {}}, {"id": "c", "UiNode": {"order": 5}, "Sprite": {}}, {"id": "b", "prefab": "slot.json"}"#;
    let slot = scene(r#"{"id": "icon", "UiNode": {}, "Sprite": {}}"#);
    let mut rig = Rig::with_files(&[("hud.json", &scene(&row(items))), ("slot.json", &slot)]);
    let (ids, before) = (["a", "b/icon", "c"], rig.text());
    rig.drag(rig.on("a", 0.5, 0.5), rig.on("c", 0.9, 0.5));
    assert_eq!(from_the_left(&rig, ids), ["b/icon", "c", "a"]);
    assert!(!rig.text().contains("position"));
    rig.tap(Key::ArrowLeft);
    assert_eq!(from_the_left(&rig, ids), ["b/icon", "a", "c"]);
    rig.drag(rig.on("b/icon", 0.5, 0.5), rig.on("c", 0.1, 0.5));
    assert_eq!(from_the_left(&rig, ids), ["a", "b/icon", "c"]);
    rig.take_back(3);
    assert_eq!(rig.text(), before);

    rig.select("a");
    rig.pull(Modifiers::NONE, rig.on("a", 1.0, 0.5), [20.0, 0.0]);
    assert_eq!(rig.node("a").size, Some(vec2(52.0, 32.0)));
    rig.pull(Modifiers::ALT, rig.on("a", 0.5, 0.5), [0.0, 80.0]);
    assert_eq!(rig.shown().parent(rig.key("a")), None);
    rig.drag_with(
        egui::PointerButton::Primary,
        Modifiers::ALT,
        rig.on("a", 0.5, 0.5),
        rig.on("row", 0.5, 0.5),
    );
    assert_eq!(rig.shown().parent(rig.key("a")), Some(rig.key("row")));
    assert_eq!(rig.texels("a")[1], rig.texels("c")[1]);
}

#[test]
fn elements_come_forward_and_go_back() {
    let mut rig = canvas(&["a", "b", "c"].map(|id| boxed(id, [40, 30, 50, 40], "")));
    let order = |rig: &Rig| -> String {
        rig.shown().roots().iter().map(|it| rig.shown().label(*it)).collect()
    };
    rig.select("a");
    rig.click("Bring forward (Page Up)");
    assert_eq!(order(&rig), "bac");
    rig.right_click_at(rig.on("a", 0.5, 0.5));
    rig.screenshot("ui-menu");
    rig.click("Bring to front Home");
    assert_eq!(order(&rig), "bca");
    rig.click_at(rig.on("a", 0.5, 0.5));
    assert_eq!(rig.chosen(), ["a"]);
    rig.tap(Key::PageDown);
    assert_eq!(order(&rig), "bac");
    rig.tap(Key::End);
    assert_eq!(order(&rig), "abc");
}

#[test]
fn the_toolbar_adds_inside_the_selection() {
    let mut rig = canvas(&[]);
    for kind in ["Add panel", "Add button", "Add text"] {
        rig.click(kind);
    }
    let [panel, button, text] = ["panel", "button", "text"].map(|id| rig.key(id));
    assert_eq!(
        [panel, button, text].map(|key| rig.shown().parent(key)),
        [None, Some(panel), Some(button)]
    );
    assert!(rig.shown().get::<Button>(button).is_some() && rig.shown().get::<Text>(text).is_some());
    assert!(rig.shown().findings().is_empty());
}

#[test]
fn a_dropped_image_becomes_a_sprite_or_replaces_one() {
    let mut rig = canvas(&[
        r#"{"id": "panel", "UiNode": {"size": [100, 100], "scale": 2}, "Panel": {}}"#.into(),
    ]);
    for (name, side) in [("heart.png", 20), ("skull.png", 10)] {
        image::RgbaImage::new(side, side).save(rig.root().join(name)).unwrap();
    }
    rig.wait(3.0);
    rig.drag(rig.rect("/heart.png").center(), rig.texel(360.0, 160.0));
    let heart = rig.key("heart");
    assert_eq!(
        (rig.shown().parent(heart), rig.texels("heart")),
        (Some(rig.key("panel")), [340, 140, 40, 40])
    );
    rig.drag(rig.rect("/skull.png").center(), rig.texel(350.0, 150.0));
    assert_eq!(rig.shown().get::<Sprite>(heart).unwrap().path, Some("skull.png".into()));
    assert_eq!(rig.shown().all_keys().len(), 2);
    rig.take_back(2);
    assert_eq!(rig.shown().undo_name(), None);
}
