//! After any edits, the picture that was kept up is the one that a new `Ui` makes.

use std::sync::Arc;

use dotglade_sim::{Canvas, Grid, Hidden, SpriteFill, Text, TextStyle, UiAlign, UiFollow, UiStack};
use fastrand::Rng;
use glam::Vec4;

use super::*;

fn any_node(rng: &mut Rng) -> UiNode {
    let mut node = match rng.u8(..4) {
        0 => UiNode::filling(),
        1 => UiNode::default().pinned(rng.f32(), rng.f32()),
        2 => UiNode::new(rng.f32() * 80.0, rng.f32() * 80.0),
        _ => UiNode::new(-4.0, 9.0).with_anchors(Vec2::ZERO, Vec2::X),
    };
    (0..rng.u8(..3)).for_each(|_| nudge(&mut node, rng));
    node
}

fn nudge(node: &mut UiNode, rng: &mut Rng) {
    match rng.u8(..9) {
        0 => node.position = Vec2::new(rng.f32(), rng.f32()) * 20.0,
        1 => node.order = rng.i32(-1..2),
        2 => node.rotation = rng.choice([0.0, 30.0, 90.0]).unwrap(),
        3 => node.scale = Vec2::splat(rng.choice([0.0, 1.0, 1.5, -1.0]).unwrap()),
        4 => node.opacity = rng.f32(),
        5 => node.clip ^= true,
        6 => node.fit_width ^= true,
        7 => node.fit_height ^= true,
        _ => node.grow = rng.u8(..3).into(),
    }
}

fn any_sprite(rng: &mut Rng) -> Sprite {
    let sprite = rng.choice([plain(), Sprite::new("a.png"), Sprite::new("b.png")]).unwrap();
    let fill = rng.choice([SpriteFill::None, SpriteFill::Vertical, SpriteFill::Radial]).unwrap();
    let slice = Vec4::splat(rng.u8(..3).into());
    sprite.with_fill(fill, rng.f32()).with_slice(slice).with_tile(rng.bool())
}

fn any_text(rng: &mut Rng) -> Text {
    let text = Text::new("ab c ".repeat(rng.usize(..4))).with_wrap(rng.bool());
    match rng.u8(..6) {
        // Each fresh `Ui` makes its fields anew, and this one is quick to make.
        0 => Text::new(". . .").with_wrap(text.wrap).with_style(TextStyle::Msdf),
        1 => text.with_outline(RED, 1.0),
        2 => text.with_reveal(3.0).with_span("c", BLUE),
        _ => text,
    }
}

fn any_stack(rng: &mut Rng) -> UiStack {
    let stack = rng.choice([UiStack::row(), UiStack::column(), UiStack::grid(2)]).unwrap();
    let align = rng.choice([UiAlign::Start, UiAlign::Center]).unwrap();
    stack.with_gap(rng.f32()).with_padding(rng.f32() * 4.0).with_align(align)
}

fn edit(page: &mut Page, rng: &mut Rng) {
    let mut entities: Vec<_> = page.world.entities().collect();
    if entities.is_empty() {
        entities.push(page.world.spawn(()));
    }
    let [one, other] = [(); 2].map(|()| *rng.choice(&entities).unwrap());
    let world = &mut page.world;
    match rng.u8(..34) {
        0..3 => _ = page.child(one, (any_node(rng), any_sprite(rng))),
        3..6 => _ = page.child(one, (any_node(rng), any_text(rng))),
        6 => _ = page.child(one, Transform::at(20.0, 30.0, 0.0)),
        7 => _ = world.spawn((any_node(rng), any_stack(rng))),
        8 => _ = world.despawn(one),
        9..11 => _ = world.set_parent(one, (rng.u8(..4) > 0).then_some(other)),
        11 => _ = world.insert(one, Hidden),
        12..14 => entities.iter().for_each(|&entity| _ = world.remove::<Hidden>(entity)),
        14 => _ = world.insert(one, any_node(rng)),
        15..19 => _ = world.get_mut(one).map(|node| nudge(node, rng)),
        19 => _ = world.insert(one, any_sprite(rng)),
        20..22 => _ = world.insert(one, any_text(rng)),
        22..24 => _ = world.insert(one, any_stack(rng)),
        24 => _ = world.remove::<UiNode>(one),
        25 => _ = (world.remove::<Text>(one), world.remove::<Sprite>(other)),
        26 => _ = (world.remove::<UiStack>(one), world.remove::<Canvas>(other)),
        27 => {
            _ = world
                .insert(one, rng.choice([Canvas::WINDOW, Canvas::TEXELS.with_scale(2.0)]).unwrap())
        }
        28 => {
            world.insert(other, Transform::at(9.0, 40.0, rng.f32() - 0.8));
            world.insert(one, UiFollow::new(other));
        }
        29 => _ = world.remove::<UiFollow>(one),
        30 => page.screen.window = Vec2::new(rng.u32(50..300) as f32, rng.u32(50..200) as f32),
        31 => page.screen.pixels_per_unit = rng.choice([1.0, 1.5, 2.0]).unwrap(),
        32 => (page.pan.x, page.screen.world_corner.y) = (rng.u8(..9).into(), -rng.f32()),
        _ => page.add_image("b.png", rng.u32(1..20), 8),
    }
}

/// Each quad that draws, with its grid and image. A glyph's place in the atlas is left out.
fn drawn(page: &mut Page) -> Vec<(Grid, Option<*const Texture>, Quad)> {
    let picture = page.ui.drawn().0;
    let mut all = Vec::new();
    for run in &picture.runs {
        for mut quad in run.quads.clone().map(|at| picture.quads[at as usize]) {
            if quad.kind >= Quad::PIXEL_GLYPH {
                quad.source -=
                    Vec4::new(quad.source.x, quad.source.y, quad.source.x, quad.source.y);
            }
            let image = run.image.as_ref().filter(|_| quad.kind == Quad::SHARP_IMAGE);
            all.extend((quad != Quad::zeroed()).then_some((
                run.grid,
                image.map(Arc::as_ptr),
                quad,
            )));
        }
    }
    all
}

fn rects(world: &World) -> Vec<(Entity, UiRect)> {
    world.query::<&UiRect>().map(|(entity, rect)| (entity, *rect)).collect()
}

#[test]
fn an_edited_ui_draws_as_a_fresh_one() {
    let mut quads_compared = 0;
    for seed in 0..20 {
        let mut rng = Rng::with_seed(seed);
        let mut page = Page::new(160.0, 120.0, 1.0);
        page.add_image("a.png", 9, 7);
        let mut uploaded = Vec::new();
        for step in 0..150 {
            (0..rng.u8(1..5)).for_each(|_| edit(&mut page, &mut rng));
            page.update();
            let picture = page.ui.drawn().0;
            uploaded.resize(picture.quads.len(), Quad::PLAIN);
            for range in
                picture.changed.drain(..).map(|range| range.start as usize..range.end as usize)
            {
                uploaded[range.clone()].copy_from_slice(&picture.quads[range]);
            }
            assert!(uploaded == picture.quads, "a change went unnoted: seed {seed}, step {step}");

            let kept = (drawn(&mut page), rects(&page.world));
            let ui = std::mem::take(&mut page.ui);
            for (entity, _) in &kept.1 {
                page.world.remove::<UiRect>(*entity);
            }
            page.update();
            assert_eq!(kept.1, rects(&page.world), "seed {seed}, step {step}");
            assert_eq!(kept.0, drawn(&mut page), "seed {seed}, step {step}");
            page.ui = ui;
            quads_compared += kept.0.len();
        }
    }
    assert!(quads_compared > 50_000, "{quads_compared}");
}
