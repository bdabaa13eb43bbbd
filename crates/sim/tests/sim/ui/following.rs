use dotglade_sim::{Canvas, Grid, SpriteFill, Text, UiFollow};

use super::*;

#[test]
fn a_follower_moves_with_the_world_and_a_pan_lays_nothing_out() {
    for (canvas, grid) in [(Canvas::TEXELS, Grid::World), (Canvas::WINDOW, Grid::Pixels)] {
        let mut page = Page::new(180.0, 120.0, 3.0);
        let hero = page.world.spawn(Transform::at(30.0, 26.0, 0.0));
        let follow = UiFollow::default().with_offset(Vec3::new(0.0, -4.0, 0.0));
        let bar = page.child(hero, (UiNode::new(20.0, 10.0).with_clip(true), canvas, follow));
        let turned = page.child(bar, UiNode::new(16.0, 16.0).with_rotation(20.0).with_clip(true));
        let dial = plain().with_fill(SpriteFill::Radial, 0.7);
        page.child(turned, (UiNode::new(40.0, 40.0), dial, Text::new("9").with_color(RED)));
        assert_eq!(page.edges(bar), [60.0, 51.0, 120.0, 81.0]);
        let still = page.draw();
        assert_eq!(page.ui.drawn().0.runs[0].grid, grid);

        for pixels in 1..8 {
            page.pan.x = (pixels / 3) as f32;
            page.screen.world_corner.x = -(pixels % 3) as f32;
            assert_eq!(page.update(), UiCounters::default());
            assert_eq!(page.edges(bar)[0], 60.0 - pixels as f32);
            page.draw().assert_is(|x, y| still.at((x + pixels as u32).min(179), y));
        }
    }
}

#[test]
fn a_follower_is_behind_other_roots_and_goes_with_its_target() {
    let mut page = Page::new(20.0, 20.0, 1.0);
    page.world.spawn((UiNode::new(2.0, 2.0), Sprite::solid(RED)));
    let target = page.world.spawn(Transform::at(10.0, 10.0, 0.0));
    let tag = page.world.spawn((UiNode::new(6.0, 6.0), Sprite::solid(BLUE), UiFollow::new(target)));
    let drawing = page.draw();
    assert_eq!([drawing.at(10, 10), drawing.at(7, 7)], [RED, BLUE].map(Color::to_bytes));
    page.edit::<Transform>(target).position.z = 1.0;
    assert_eq!(page.quads().len(), 1);
    assert!(page.world.get::<UiRect>(tag).is_none());
    page.edit::<Transform>(target).position.z = 0.0;
    assert_eq!(page.quads().len(), 2);
    page.world.despawn(target);
    assert_eq!((page.quads().len(), page.complaints().len()), (1, 0));
    page.edit::<UiFollow>(tag).target = None;
    assert_eq!(page.complaints(), ["a UiFollow needs a target or a parent entity to follow"]);
}
