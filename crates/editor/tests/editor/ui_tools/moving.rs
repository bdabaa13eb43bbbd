//! Selecting, moving and resizing.

use dotglade_sim::{Hidden, UiRect};
use egui::{Key, Modifiers};
use glam::vec2;

use super::{boxed, canvas, scene};
use crate::rig::Rig;

const PLAIN: Modifiers = Modifiers::NONE;

#[test]
fn a_click_takes_the_top_element_and_another_the_one_below() {
    let front = r#"{"id": "front", "UiNode": {"size": [60, 60], "order": 1}, "Sprite": {}}"#;
    let group = r#"{"id": "group", "UiNode": {"size": [90, 90], "order": 2}}"#;
    let mut rig = canvas(&[
        front.into(),
        group.into(),
        boxed("back", [270, 130, 100, 100], ""),
        boxed("apart", [20, 20, 40, 40], ""),
    ]);
    for expected in ["front", "back", "group", "front"] {
        rig.click_at(rig.texel(320.0, 180.0));
        assert_eq!(rig.chosen(), [expected]);
    }
    rig.click_with(Modifiers::SHIFT, rig.on("apart", 0.5, 0.5));
    assert_eq!(rig.chosen(), ["front", "apart"]);
    rig.click_at(rig.texel(600.0, 20.0));
    assert!(rig.chosen().is_empty());
    rig.drag(rig.texel(400.0, 250.0), rig.texel(272.0, 100.0));
    assert_eq!(rig.chosen(), ["front", "group"], "a box takes what lies wholly in it");
    assert_eq!(rig.shown().undo_name(), None);
}

#[test]
fn a_move_is_one_step_in_whole_units_and_escape_takes_it_back() {
    let mut rig = canvas(&[boxed("box", [40, 30, 50, 40], "")]);
    let before = rig.text();
    rig.pull(PLAIN, rig.on("box", 0.5, 0.5), [60.3, 44.8]);
    assert_eq!(rig.text(), before.replace("[40, 30]", "[100, 75]"));
    rig.pull(Modifiers::SHIFT, rig.on("box", 0.5, 0.5), [50.0, 20.0]);
    assert_eq!(rig.texels("box"), [150, 75, 50, 40]);
    rig.take_back(2);
    assert_eq!(rig.text(), before);

    rig.press(rig.on("box", 0.5, 0.5));
    rig.move_to(rig.texel(200.0, 100.0));
    assert_ne!(rig.text(), before);
    rig.tap(Key::Escape);
    rig.release(rig.texel(220.0, 120.0));
    assert_eq!(rig.text(), before);

    rig.select("box");
    rig.tap(Key::ArrowRight);
    rig.chord(Modifiers::SHIFT, Key::ArrowUp);
    assert_eq!(rig.text(), before.replace("[40, 30]", "[41, 20]"));
}

#[test]
fn edges_and_centres_attract_unless_ctrl_is_held() {
    let mut rig =
        canvas(&[boxed("box", [40, 30, 50, 40], ""), boxed("other", [200, 250, 51, 60], "")]);
    rig.pull(PLAIN, rig.on("box", 0.5, 0.5), [209.0, 70.0]);
    assert_eq!(rig.texels("box"), [251, 100, 50, 40], "against the neighbour's right edge");
    rig.pull(PLAIN, rig.on("box", 0.5, 0.5), [46.0, 58.0]);
    assert_eq!(rig.texels("box"), [295, 160, 50, 40], "in the window's centre");
    rig.pull(Modifiers::COMMAND, rig.on("box", 0.5, 0.5), [-46.0, -60.0]);
    assert_eq!(rig.texels("box"), [249, 100, 50, 40]);
    rig.pull(PLAIN, rig.on("box", 0.5, 1.0), [0.0, 108.0]);
    assert_eq!(rig.texels("box"), [249, 100, 50, 150], "down to the neighbour's top");
}

#[test]
fn several_move_alike_under_parents_of_any_scale() {
    let child = |id| boxed(id, [10, 10, 20, 20], "");
    let mut rig = canvas(&[
        format!(
            r#"{{"UiNode": {{"size": [90, 90], "position": [-190, 0], "scale": 2, "rotation": 90}}, "children": [{}]}}"#,
            child("turned")
        ),
        boxed(
            "root",
            [400, 20, 200, 150],
            &format!(
                r#", "Canvas": {{"resolution": "window", "scale": 0.5}}, "children": [{}]"#,
                child("small")
            ),
        ),
        boxed("plain", [400, 250, 40, 40], ""),
    ]);
    let ids = ["turned", "small", "plain"];
    let before = ids.map(|id| rig.texels(id));
    ids.iter().for_each(|id| rig.click_with(Modifiers::SHIFT, rig.on(id, 0.5, 0.5)));
    rig.pull(PLAIN, rig.on("plain", 0.5, 0.5), [30.0, 16.0]);
    assert_eq!(ids.map(|id| rig.texels(id)), before.map(|[x, y, w, h]| [x + 30, y + 16, w, h]));
    assert_eq!(
        ids.map(|id| rig.node(id).position),
        [vec2(18.0, -5.0), vec2(70.0, 42.0), vec2(430.0, 266.0)]
    );
}

#[test]
fn each_handle_moves_its_own_edges_alone() {
    let node = r#""anchor_min": [0.1, 0.5], "anchor_max": [0.6, 0.5], "pivot": [0.25, 1], "size": [-50, 40]"#;
    let mut rig = canvas(&[format!(
        r#"{{"UiNode": {{"size": [200, 160], "scale": 2}}, "children": [{{"id": "box", "UiNode": {{{node}}}, "Sprite": {{}}}}]}}"#
    )]);
    rig.select("box");
    let ([x, y, width, height], before) = (rig.texels("box"), rig.text());
    for (across, down) in (0..9).filter(|at| *at != 4).map(|at| (at % 3, at / 3)) {
        rig.pull(PLAIN, rig.on("box", across as f32 / 2.0, down as f32 / 2.0), [14.0, 22.0]);
        let shift = |side: usize, by: i32| [[by, -by], [0, 0], [0, by]][side];
        let ([left, wider], [top, higher]) = (shift(across, 14), shift(down, 22));
        assert_eq!(rig.texels("box"), [x + left, y + top, width + wider, height + higher]);
        rig.take_back(1);
        assert_eq!(rig.text(), before);
    }
    rig.pull(Modifiers::ALT, rig.on("box", 1.0, 0.5), [14.0, 0.0]);
    assert_eq!(rig.texels("box"), [x - 14, y, width + 28, height]);
    rig.pull(Modifiers::SHIFT, rig.on("box", 1.0, 1.0), [64.0, 0.0]);
    assert_eq!(rig.texels("box"), [x - 14, y, 192, 120]);
}

#[test]
fn narrowed_text_wraps_and_keeps_following_its_height() {
    let text = r#""Text": {"text": "The lantern has gone out again", "wrap": true}"#;
    let mut rig = canvas(&[boxed(
        "page",
        [100, 100, 300, 150],
        &format!(r#", "children": [{{"id": "line", "UiNode": {{}}, {text}}}]"#),
    )]);
    rig.select("line");
    let [x, _, _, height] = rig.texels("line");
    rig.pull(PLAIN, rig.on("line", 1.0, 0.5), [-200.0, 0.0]);
    let [left, _, width, wrapped] = rig.texels("line");
    assert_eq!([left, width], [x, 100]);
    assert!(wrapped >= 2 * height, "{}", rig.text());
}

#[test]
fn a_hidden_element_can_be_moved_while_it_is_selected() {
    let mut rig = canvas(&[boxed("boss", [40, 30, 50, 40], r#", "Hidden": {}"#)]);
    let (key, before) = (rig.key("boss"), rig.text());
    rig.select("boss");
    rig.pull(PLAIN, rig.on("boss", 0.5, 0.5), [60.0, 0.0]);
    assert_eq!(rig.text(), before.replace("[40, 30]", "[100, 30]"));
    assert!(rig.shown().get::<Hidden>(key).is_some());
    rig.click_at(rig.texel(600.0, 20.0));
    assert!(rig.shown().get::<UiRect>(key).is_none());
}

#[test]
fn the_preview_takes_each_shape_and_the_rows_of_the_game() {
    let corner = r#"{"id": "corner", "UiNode": {"anchor_min": 1, "anchor_max": 1, "pivot": 1}, "Sprite": {}}"#;
    let mut rig = canvas(&[corner.into()]);
    let before = rig.text();
    for (shape, columns) in [("21:9", 840), ("Portrait", 203), ("4:3", 480)] {
        rig.shape(shape);
        assert_eq!(rig.texels("corner"), [columns - 32, 328, 32, 32]);
    }
    rig.type_into("Rows", "240");
    assert_eq!(rig.texels("corner"), [288, 208, 32, 32]);
    assert_eq!(rig.text(), before);
    rig.select("corner");
    rig.click("Anchor presets");
    rig.click("Top left");
    assert_eq!(rig.node("corner").position, vec2(320.0, 240.0));
}

#[test]
fn a_prefabs_element_and_a_follower_move_too() {
    let level = r#"{"id": "slot", "prefab": "slot.json"},
{"Transform": {"position": [0, 0, 0]}, "children": [{"id": "bar", "UiFollow": {}, "UiNode": {"size": [40.3, 30]}, "Sprite": {}}]}"#;
    let slot = scene(&boxed("icon", [40, 30, 50, 40], ""));
    let mut rig = Rig::with_files(&[("level.json", &scene(level)), ("slot.json", &slot)]);
    rig.shape("16:9");
    for id in ["slot/icon", "bar"] {
        let [x, y, width, height] = rig.texels(id);
        let from = rig.on(id, 0.5, 0.5);
        rig.drag(from, from + (rig.texel(60.0, 70.0) - rig.texel(0.0, 0.0)));
        assert_eq!(rig.texels(id), [x + 60, y + 70, width, height]);
    }
    assert!(rig.text().contains("overrides") && rig.text().contains("40.3"), "{}", rig.text());
    rig.take_back(2);
    assert_eq!(rig.text(), scene(level));
}
