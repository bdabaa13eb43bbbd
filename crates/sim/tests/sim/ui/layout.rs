use dotglade_assets::AssetPath;
use dotglade_sim::{
    Billboard, Canvas, Hidden, Scenes, Text, TextStyle, Transient, UiPointer, UiStack,
    engine_registry,
};
use glam::{DVec2, Vec4};

use super::raster::BLANK;
use super::*;

#[test]
fn nested_anchors_and_pivots_follow_the_formula() {
    let mut rng = fastrand::Rng::with_seed(1);
    for round in 0..300 {
        let (width, height) =
            [(640.0, 360.0), (480.0, 360.0), (1680.0, 720.0), (1000.0, 540.0)][round % 4];
        let unit = height / 360.0;
        let mut page = Page::new(width, height, unit);
        let is_fine = rng.bool();
        let mut parent = page.world.spawn(());
        let (mut corner, mut span) = (DVec2::ZERO, (page.screen.window / unit).as_dvec2());
        for depth in 0..4 {
            let mut pair =
                |low: f32, high: f32| low + Vec2::new(rng.f32(), rng.f32()) * (high - low);
            let (low, high, pivot) = (pair(0.1, 0.2), pair(0.7, 0.9), pair(0.0, 1.0));
            let (position, extra) = (pair(-8.0, 8.0), pair(-12.0, 12.0));
            let node = UiNode::default().with_anchors(low, high).with_pivot(pivot);
            parent = page.child(parent, node.with_position(position).with_size(extra));
            if depth == 0 && is_fine {
                page.world.insert(parent, Canvas::WINDOW);
            }
            let pinned =
                corner + span * (low + (high - low) * pivot).as_dvec2() + position.as_dvec2();
            span = span * (high - low).as_dvec2() + extra.as_dvec2();
            corner = pinned - span * pivot.as_dvec2();
        }
        let cell = if is_fine { 1.0 } else { unit };
        let expected = [corner.x, corner.y, corner.x + span.x, corner.y + span.y];
        for (edge, expected) in page.edges(parent).into_iter().zip(expected) {
            assert!((edge - expected as f32 * unit).abs() <= cell * 0.51, "round {round}");
            assert!((edge / cell - (edge / cell).round()).abs() < 0.01, "on a whole cell");
        }
    }
}

#[test]
fn boxes_of_a_broken_width_share_their_edges() {
    for (unit, canvas) in [(1.0, Canvas::TEXELS), (1.5, Canvas::WINDOW)] {
        let mut page = Page::new(2000.0, 4.0, unit);
        let root = page.world.spawn((UiNode::filling(), canvas));
        for place in 0..10 {
            page.child(root, (boxed(place as f32 * 100.3, 0.0, 100.3, 2.0), plain()));
        }
        let covered = (1003.0 * unit).round() as usize;
        let coats = page.draw().coats;
        assert!(coats[..covered].iter().all(|&coats| coats == 1));
        assert_eq!(coats[covered], 0);
    }
}

#[test]
fn a_filling_node_covers_a_window_that_is_no_whole_number_of_texels() {
    let mut page = Page::new(31.0, 22.0, 3.0);
    page.world.spawn((UiNode::filling(), plain()));
    page.draw().assert_is(|_, _| [255; 4]);
}

#[test]
fn defaults_are_visible_in_the_middle() {
    let mut page = Page::new(100.0, 60.0, 1.0);
    page.world.spawn((UiNode::default(), plain()));
    assert_eq!(page.draw().extent(), [34, 14, 66, 46]);
}

#[test]
fn order_comes_first_and_then_the_order_of_adding() {
    let mut page = Page::new(8.0, 8.0, 1.0);
    let patch = |order, color| (UiNode::filling().with_order(order), Sprite::solid(color));
    let late = page.world.spawn(patch(1, BLUE));
    let root = page.world.spawn(UiNode::filling());
    page.child(root, patch(1, RED));
    let green = page.child(root, patch(-1, GREEN));
    page.world.set_parent(late, Some(root)).unwrap();
    let colors = |page: &mut Page| page.quads().iter().map(|quad| quad.color).collect::<Vec<_>>();
    assert_eq!(colors(&mut page), [GREEN, RED, BLUE].map(Color::to_bytes));
    page.edit::<UiNode>(green).order = 2;
    assert_eq!(colors(&mut page), [RED, BLUE, GREEN].map(Color::to_bytes));
    page.world.set_parent(late, None).unwrap();
    page.edit::<UiNode>(late).order = 0;
    assert_eq!(colors(&mut page), [BLUE, RED, GREEN].map(Color::to_bytes));
}

#[test]
fn hiding_and_opacity_reach_the_whole_subtree() {
    let mut page = Page::new(40.0, 40.0, 1.0);
    let group = page.world.spawn(());
    let panel = page.child(group, boxed(10.0, 10.0, 20.0, 20.0).with_opacity(0.5));
    let prefab_root = page.child(panel, ());
    let leaf = page.child(prefab_root, (UiNode::filling().with_opacity(0.4), plain()));
    assert_eq!(page.edges(leaf), [10.0, 10.0, 30.0, 30.0]);
    for hidden in [group, panel, prefab_root, leaf] {
        page.world.insert(hidden, Hidden);
        assert_eq!(page.quads(), []);
        assert!(page.world.get::<UiRect>(leaf).is_none());
        page.world.remove::<Hidden>(hidden);
        assert_eq!(page.quads()[0].color[3], 51);
    }
}

#[test]
fn nodes_turn_clockwise_and_scale_about_their_pivots() {
    let mut page = Page::new(100.0, 100.0, 1.0);
    let arm = boxed(50.0, 50.0, 20.0, 4.0).with_rotation(90.0).with_scale(Vec2::splat(2.0));
    let arm = page.world.spawn(arm);
    page.child(arm, (UiNode::new(5.0, 4.0).pinned(1.0, 0.0), plain()));
    assert_eq!(page.draw().extent(), [42, 80, 50, 90]);
    page.edit::<UiNode>(arm).pivot = Vec2::new(1.0, 0.0);
    assert_eq!(page.draw().extent(), [42, 40, 50, 50]);
}

#[test]
fn clips_nest_and_turn() {
    let mut page = Page::new(80.0, 80.0, 1.0);
    let upright = page.world.spawn(UiNode::new(70.0, 40.0).with_clip(true));
    let turned = page.child(upright, UiNode::new(60.0, 30.0).with_rotation(33.0).with_clip(true));
    let inner = page.child(turned, UiNode::new(60.0, 60.0).at(20.0, 0.0).with_clip(true));
    let leaf = page.child(inner, (UiNode::new(500.0, 500.0), plain()));
    let is_kept = |x: u32, y: u32| {
        let point = Vec2::new(x as f32, y as f32) - 39.5;
        let own = Vec2::from_angle(-33_f32.to_radians()).rotate(point);
        point.x.abs() < 35.0
            && point.y.abs() < 20.0
            && own.y.abs() < 15.0
            && (-10.0..30.0).contains(&own.x)
    };
    let drawing = page.draw();
    drawing.assert_is(|x, y| if is_kept(x, y) { [255; 4] } else { BLANK });
    for (x, y, _) in drawing.all() {
        let found = page.ui.node_at(&page.world, Vec2::new(x as f32, y as f32) + 0.5);
        assert_eq!(found, is_kept(x, y).then_some(leaf));
    }
}

#[test]
fn the_frontmost_taker_gets_the_pointer() {
    let mut page = Page::new(40.0, 40.0, 2.0);
    let panel = page.world.spawn((boxed(0.0, 0.0, 10.0, 10.0), plain()));
    let cover = page.child(panel, UiNode::filling());
    let at = |page: &mut Page, x| {
        page.update();
        page.ui.node_at(&page.world, Vec2::splat(x))
    };
    assert_eq!([at(&mut page, 19.0), at(&mut page, 21.0)], [Some(panel), None]);
    page.edit::<UiNode>(cover).pointer = UiPointer::Take;
    assert_eq!(at(&mut page, 19.0), Some(cover));
    page.edit::<UiNode>(cover).opacity = 0.0;
    assert_eq!(at(&mut page, 19.0), Some(panel));
    page.edit::<UiNode>(panel).pointer = UiPointer::Ignore;
    assert_eq!(at(&mut page, 19.0), None);
}

#[test]
fn a_deep_tree_needs_no_stack() {
    let mut page = Page::new(8.0, 8.0, 1.0);
    let mut parent = page.world.spawn(UiNode::default());
    for depth in 0..60_000 {
        parent = match depth < 30_000 {
            true => page.child(parent, (UiNode::default(), UiStack::row())),
            false => page.child(parent, ()),
        };
    }
    let leaf = page.child(parent, (UiNode::new(4.0, 2.0), plain()));
    assert_eq!(page.edges(leaf), [2.0, 3.0, 6.0, 5.0]);
}

#[test]
fn wild_numbers_do_no_harm() {
    let wild = [
        f32::NAN,
        f32::INFINITY,
        f32::NEG_INFINITY,
        f32::MAX,
        -50.0,
        0.0,
        1e-30,
        1e7,
        1.0,
        1.0,
        12.0,
    ];
    let mut rng = fastrand::Rng::with_seed(2);
    let mut page = Page::new(64.0, 64.0, 1.0);
    page.add_image("art.png", 8, 8);
    let witness = page.world.spawn((boxed(1.0, 2.0, 3.0, 4.0), plain()));
    for _ in 0..200 {
        let mut any = || rng.choice(wild).unwrap();
        let root = page.world.spawn((UiNode::default(), Canvas::WINDOW.with_scale(any())));
        let mut parent = root;
        for style in [TextStyle::Pixel, TextStyle::Msdf, TextStyle::Pixel] {
            let node =
                UiNode::new(any(), any()).at(any(), any()).with_rotation(any()).with_grow(any());
            let node =
                node.with_scale(Vec2::splat(any())).with_anchors(Vec2::ZERO, Vec2::splat(any()));
            let sprite = Sprite::new("art.png").with_slice(Vec4::splat(any())).with_tile(true);
            let sprite =
                sprite.with_fill(dotglade_sim::SpriteFill::Radial, any()).with_fill_start(any());
            let text = Text::new("a b").with_size(any()).with_style(style).with_wrap(true);
            let text = text
                .with_reveal(any())
                .with_outline(RED, any())
                .with_shadow(RED, Vec2::splat(any()));
            let stack = UiStack::grid(0).with_gap(any()).with_padding(any());
            parent =
                page.child(parent, (node.with_clip(true).with_opacity(any()), sprite, text, stack));
        }
        assert!(
            page.quads().iter().all(|quad| (quad.origin + quad.across + quad.down).is_finite())
        );
        assert_eq!(page.edges(witness), [1.0, 2.0, 4.0, 6.0]);
        assert_eq!(page.update(), UiCounters::default());
        page.world.despawn(root);
    }
    page.screen.window = Vec2::ZERO;
    page.screen.pixels_per_unit = 0.0;
    assert_eq!(page.quads().len(), 1);
}

#[test]
fn what_cannot_show_is_complained_of() {
    let mut page = Page::new(8.0, 8.0, 1.0);
    let billboard = page.world.spawn((plain(), Billboard::default()));
    let root = page.world.spawn((UiNode::default(), Text::default(), Canvas::WINDOW));
    assert_eq!(page.complaints(), [""; 0]);
    page.world.remove::<Billboard>(billboard);
    assert_eq!(
        page.complaints(),
        ["a Sprite is not shown without a UiNode or a Billboard beside it"]
    );
    page.child(root, Text::new("lost"));
    assert_eq!(page.complaints(), ["a Text does nothing without a UiNode beside it"]);
    page.child(root, UiStack::row());
    assert_eq!(page.complaints(), ["a UiStack does nothing without a UiNode beside it"]);
    page.child(root, (UiNode::default(), Canvas::WINDOW));
    assert!(page.complaints()[0].starts_with("a Canvas has no effect"));
}

#[test]
fn transient_entities_are_not_written_and_prefabs_still_fold() {
    let files = MemorySource::new();
    files.insert("knob.json", r#"{"version": 1, "entities": [{"UiNode": {"size": 4}}]}"#);
    files.insert("menu.json", r#"{"version": 1, "entities": [{"prefab": "knob.json"}]}"#);
    let mut page = Page { assets: Assets::new(files), ..Page::new(8.0, 8.0, 1.0) };
    let (mut scenes, path) = (Scenes::new(engine_registry()), AssetPath::new("menu.json"));
    scenes.load(&mut page.world, &mut page.assets, &path, &mut |_| {}).unwrap();
    let before = scenes.write(&page.world, &path).unwrap();
    assert!(before.contains("knob.json"));
    for parent in page.world.entities().collect::<Vec<_>>() {
        let made = page.child(parent, (Transient, UiNode::default()));
        page.child(made, (UiNode::default(), plain()));
    }
    page.world.spawn((Transient, UiNode::default()));
    page.update();
    assert_eq!(scenes.write(&page.world, &path).unwrap(), before);
}
