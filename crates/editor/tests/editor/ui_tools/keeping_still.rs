//! Anchors, pivots and parents change without anything moving.

use dotglade_sim::{Canvas, UiNode};
use egui::{Key, Modifiers};
use fastrand::Rng;
use glam::{Vec2, vec2};

use super::{boxed, canvas};
use crate::rig::Rig;

const PRESETS: [(&str, [f32; 4]); 8] = [
    ("Top left", [0.0, 0.0, 0.0, 0.0]),
    ("Right", [1.0, 0.5, 1.0, 0.5]),
    ("Bottom", [0.5, 1.0, 0.5, 1.0]),
    ("Centre", [0.5, 0.5, 0.5, 0.5]),
    ("Along the top", [0.0, 0.0, 1.0, 0.0]),
    ("Down the right", [1.0, 0.0, 1.0, 1.0]),
    ("Across the middle", [0.0, 0.5, 1.0, 0.5]),
    ("Fill", [0.0, 0.0, 1.0, 1.0]),
];

fn pick<T: Copy>(rng: &mut Rng, all: &[T]) -> T {
    all[rng.usize(..all.len())]
}

fn anchors(node: UiNode) -> [f32; 4] {
    [node.anchor_min.x, node.anchor_min.y, node.anchor_max.x, node.anchor_max.y]
}

/// An element called "it", with a child, in a parent in a root.
fn random_scene(rng: &mut Rng) -> String {
    let canvas = pick(
        rng,
        &[
            r#"{}"#,
            r#"{"resolution": "window"}"#,
            r#"{"scale": 0.75}"#,
            r#"{"resolution": "window", "scale": 1.1}"#,
        ],
    );
    let mut turn = || {
        pick(
            rng,
            &[
                "",
                "",
                r#""scale": 1.25, "#,
                r#""rotation": 90, "#,
                r#""rotation": 20, "scale": [1.2, 0.9], "#,
                r#""scale": [-1, 1], "#,
            ],
        )
    };
    let (outer, inner) = (turn(), turn());
    let (size, content) = pick(
        rng,
        &[
            (r#""size": [61, 40], "#, r#""Sprite": {}"#),
            ("", r#""Sprite": {}"#),
            ("", r#""Button": {"label": "Carry on"}"#),
            (r#""fit_width": true, "size": [9, 30], "#, r#""Text": {"text": "Health"}"#),
            (
                r#""anchor_min": [0.2, 0.3], "anchor_max": 0.7, "size": [-7, -10], "#,
                r#""Panel": {}"#,
            ),
        ],
    );
    let (x, y, pivot) = (rng.i32(-15..15), rng.i32(-15..15), pick(rng, &[0.0, 0.3, 0.5, 1.0]));
    format!(
        r#"{{"id": "root", "UiNode": {{"anchor_min": 0, "anchor_max": 1}}, "Canvas": {canvas}, "children": [
  {{"id": "parent", "UiNode": {{{outer}"anchor_min": [0.37, 0.5], "anchor_max": [0.63, 0.5], "size": [31, 171]}}, "children": [
    {{"id": "it", "UiNode": {{{inner}{size}"pivot": {pivot}, "position": [{x}, {y}]}}, {content}, "children": [
      {{"id": "child", "UiNode": {{"size": [7, 6]}}, "Sprite": {{}}}}
    ]}}
  ]}}
]}}"#
    )
}

/// Makes a change, which must alter the node and move nothing.
#[track_caller]
fn stays(rig: &mut Rig, change: impl FnOnce(&mut Rig)) -> UiNode {
    let corners = |rig: &Rig| ["it", "child"].map(|id| rig.corners(id)).concat();
    let (before, text) = (corners(rig), rig.text());
    change(rig);
    let (after, changed) = (corners(rig), rig.text());
    assert_ne!(text, changed, "{:?}", rig.shown().status().map(|it| &it.text));
    let is_still = before.iter().zip(&after).all(|(old, new)| old.abs_diff_eq(*new, 0.05));
    assert!(is_still, "{before:?}\n{after:?}\n{text}\n{changed}");
    let decimals =
        changed.split('.').skip(1).map(|rest| rest.bytes().take_while(u8::is_ascii_digit).count());
    assert!(decimals.max() <= Some(4), "{changed}");
    rig.node("it")
}

#[test]
fn anchor_and_pivot_drags_and_presets_move_nothing() {
    let seeds = std::env::var("DOTGLADE_SEEDS").map_or(8, |count| count.parse().unwrap());
    let mut rig = canvas(&[]);
    for seed in 0..seeds {
        let mut rng = Rng::with_seed(seed);
        let file = format!("{seed}.json");
        rig.write(&file, &super::scene(&random_scene(&mut rng)));
        let last = rig.shown().current();
        rig.session().open(&*file).unwrap();
        rig.session().close(last);
        rig.select("it");
        if seed == 0 {
            // A folded inspector makes frames much cheaper.
            rig.click("UiNode component");
        } else if seed == 2 {
            // From here on, a unit is no whole number of pixels, nor the window of units.
            rig.shape("Fit the panel");
        }
        let original = rig.text();

        rig.move_to(rig.on("it", 0.5, 0.5));
        rig.tap(Key::V);
        let old = rig.node("it");
        let by = vec2(if old.pivot.x > 0.5 { -0.8 } else { 0.8 }, rng.f32() - 0.5);
        let [from, to] = [old.pivot, old.pivot + by].map(|it| rig.on("it", it.x, it.y));
        let node = stays(&mut rig, |rig| rig.stroke(Modifiers::NONE, from, to));
        assert!(node.pivot.abs_diff_eq(old.pivot + by, 0.11), "{node:?}");

        rig.tap(Key::A);
        let by = vec2(0.2, -0.2) * if rng.bool() { 1.0 } else { -1.0 };
        let way = rig.on("parent", by.x, by.y) - rig.on("parent", 0.0, 0.0);
        let (old, from) = (node, rig.on("parent", node.anchor_min.x, node.anchor_min.y));
        let is_joined = old.anchor_min == old.anchor_max;
        let from = if is_joined { from } else { rig.on("it", 0.5, 0.5) };
        let node = stays(&mut rig, |rig| rig.stroke(Modifiers::NONE, from, from + way));
        assert!(node.anchor_min.abs_diff_eq(old.anchor_min + by, 0.06), "{node:?}");
        assert!(node.anchor_max.abs_diff_eq(old.anchor_max + by, 0.06), "{node:?}");

        // A petal lies just outside its corner of the anchors' box.
        let (old, is_far) = (node, glam::BVec2::new(rng.bool(), rng.bool()));
        let tip = Vec2::select(is_far, old.anchor_max, old.anchor_min);
        let goal = Vec2::select(is_far, Vec2::splat(0.97), Vec2::splat(0.0));
        let on = |rig: &Rig, share: Vec2| rig.on("parent", share.x, share.y);
        let outward =
            |axis: Vec2| (on(&rig, tip + axis * (goal * 2.0 - 1.0)) - on(&rig, tip)).normalized();
        let petal = (outward(Vec2::X) + outward(Vec2::Y)) * 8.0;
        let (from, to) = (on(&rig, tip) + petal, on(&rig, goal) + petal);
        let node = stays(&mut rig, |rig| rig.stroke(Modifiers::NONE, from, to));
        assert!(
            Vec2::select(is_far, node.anchor_max, node.anchor_min).abs_diff_eq(goal, 0.04),
            "{node:?}"
        );
        assert_eq!(
            Vec2::select(is_far, node.anchor_min, node.anchor_max),
            Vec2::select(is_far, old.anchor_min, old.anchor_max)
        );

        let (name, expected) = pick(&mut rng, &PRESETS);
        let modifiers = pick(&mut rng, &[Modifiers::NONE, Modifiers::SHIFT]);
        rig.click("Anchor presets");
        let node = stays(&mut rig, |rig| rig.click_with(modifiers, rig.rect(name).center()));
        assert_eq!(anchors(node), expected);

        rig.take_back(4);
        assert_eq!(rig.text(), original, "each is one step");
    }
}

#[test]
fn a_preset_writes_whole_numbers_in_a_window_of_any_width() {
    let mut rig = canvas(&[boxed("it", [150, 20, 40, 30], "")]);
    rig.shape("Portrait");
    rig.select("it");
    rig.click("Anchor presets");
    rig.screenshot("ui-presets");
    rig.click_with(Modifiers::SHIFT, rig.rect("Top right").center());
    let expected = UiNode::new(40.0, 30.0).pinned(1.0, 0.0).at(-13.0, 20.0);
    assert_eq!((rig.node("it"), rig.texels("it")), (expected, [150, 20, 40, 30]));
}

#[test]
fn a_preset_can_move_the_element_too() {
    let mut rig = canvas(&[boxed("it", [150, 20, 40, 30], "")]);
    rig.select("it");
    rig.click("Anchor presets");
    rig.click_with(Modifiers::ALT, rig.rect("Bottom right").center());
    assert_eq!(rig.texels("it"), [600, 330, 40, 30]);
    rig.click("Anchor presets");
    rig.click("Also move it there (Alt)");
    rig.click("Along the top");
    assert_eq!(rig.texels("it"), [0, 0, 640, 30]);
    rig.shape("4:3");
    assert_eq!(rig.texels("it"), [0, 0, 480, 30]);
}

#[test]
fn an_element_changes_parent_and_canvas_without_moving() {
    let child = format!(r#", "children": [{}]"#, boxed("child", [2, 2, 6, 6], ""));
    let mut rig = canvas(&[
        r#"{"id": "dial", "UiNode": {"size": [90, 90], "rotation": 90}, "Canvas": {"resolution": "window", "scale": 2}, "Panel": {}}"#.into(),
        boxed("it", [290, 150, 60, 40], &format!(r#", "Canvas": {{}}{child}"#)),
    ]);
    let (it, dial, before) = (rig.key("it"), rig.key("dial"), rig.text());
    stays(&mut rig, |rig| {
        rig.right_click_at(rig.on("it", 0.7, 0.7));
        rig.click("Put inside");
        rig.click("Put inside dial");
    });
    assert_eq!((rig.shown().parent(it), rig.shown().get::<Canvas>(it)), (Some(dial), None));
    stays(&mut rig, |rig| {
        rig.right_click_at(rig.on("it", 0.7, 0.7));
        rig.click("Take out of its parent");
    });
    assert_eq!(rig.shown().parent(it), None);
    assert!(rig.shown().findings().is_empty());
    rig.take_back(2);
    assert_eq!(rig.text(), before);

    rig.pull(Modifiers::ALT, rig.on("it", 0.7, 0.7), [20.0, 40.0]);
    assert_eq!((rig.shown().parent(it), rig.texels("it")), (Some(dial), [310, 190, 60, 40]));
    rig.take_back(1);
    assert_eq!(rig.text(), before);
}
#[test]
fn a_drag_in_the_hierarchy_moves_nothing_either() {
    let child = format!(r#", "children": [{}]"#, boxed("child", [2, 2, 6, 6], ""));
    let mut rig = canvas(&[
        boxed("panel", [200, 100, 200, 200], ""),
        boxed("it", [290, 150, 60, 40], &child),
    ]);
    let node = stays(&mut rig, |rig| rig.drag(rig.rect("it").center(), rig.rect("panel").center()));
    assert_eq!(node.position, vec2(90.0, 50.0));
}
