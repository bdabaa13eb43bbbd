use dotglade_sim::{Hidden, Text, UiAlign, UiStack};

use super::*;

fn corner() -> UiNode {
    UiNode::default().pinned(0.0, 0.0)
}

#[test]
fn a_row_fits_its_children_with_gaps_and_padding() {
    let mut page = Page::new(200.0, 100.0, 1.0);
    let stack = UiStack::row().with_gap(3.0).with_padding(2.0).with_align(UiAlign::End);
    let row = page.world.spawn((corner(), stack));
    let low = page.child(row, UiNode::new(10.0, 4.0));
    let high = page.child(row, UiNode::new(20.0, 12.0));
    let rule = page.child(row, UiNode::new(1.0, -2.0).with_anchors(Vec2::ZERO, Vec2::Y));
    assert_eq!(page.edges(row), [0.0, 0.0, 41.0, 16.0]);
    assert_eq!(page.edges(low), [2.0, 10.0, 12.0, 14.0]);
    assert_eq!(page.edges(high), [15.0, 2.0, 35.0, 14.0]);
    assert_eq!(page.edges(rule), [38.0, 3.0, 39.0, 13.0]);

    page.world.insert(high, Hidden);
    page.edit::<UiNode>(low).order = 1;
    assert_eq!(page.edges(row), [0.0, 0.0, 18.0, 8.0]);
    assert_eq!(page.edges(low), [6.0, 2.0, 16.0, 6.0]);
}

#[test]
fn spare_room_is_justified_or_shared() {
    let mut page = Page::new(100.0, 10.0, 1.0);
    let row = page.world.spawn((UiNode::filling(), UiStack::row().with_justify(UiAlign::Center)));
    let [first, second] = [(); 2].map(|()| page.child(row, UiNode::new(10.0, 10.0)));
    assert_eq!(page.edges(first), [40.0, 0.0, 50.0, 10.0]);
    page.edit::<UiNode>(first).grow = 1.0;
    page.edit::<UiNode>(second).grow = 3.0;
    assert_eq!(page.edges(second), [30.0, 0.0, 100.0, 10.0]);
}

#[test]
fn a_grid_has_columns_as_wide_as_their_widest() {
    let mut page = Page::new(200.0, 100.0, 1.0);
    let stack = UiStack::grid(2).with_gap(1.0).with_align(UiAlign::Center);
    let grid = page.world.spawn((corner(), stack));
    let cells = [(10.0, 4.0), (6.0, 8.0), (20.0, 2.0), (8.0, 2.0), (4.0, 4.0)];
    let cells = cells.map(|(width, height)| page.child(grid, UiNode::new(width, height)));
    let filler = page.child(grid, UiNode::filling());
    assert_eq!(page.edges(grid), [0.0, 0.0, 29.0, 16.0]);
    assert_eq!(page.edges(cells[0]), [5.0, 2.0, 15.0, 6.0]);
    assert_eq!(page.edges(cells[3]), [21.0, 9.0, 29.0, 11.0]);
    assert_eq!(page.edges(cells[4]), [8.0, 12.0, 12.0, 16.0]);
    assert_eq!(page.edges(filler), [21.0, 12.0, 29.0, 16.0]);
}

#[test]
fn an_offset_scrolls_and_the_content_size_stays() {
    let mut page = Page::new(100.0, 100.0, 1.0);
    let list = page.world.spawn((boxed(0.0, 0.0, 50.0, 20.0), UiStack::column()));
    let rows = [(); 5].map(|()| page.child(list, UiNode::new(30.0, 10.0)));
    page.edit::<UiStack>(list).offset.y = -25.0;
    assert_eq!(page.edges(rows[3]), [0.0, 5.0, 30.0, 15.0]);
    assert_eq!(page.world.get::<UiRect>(list).unwrap().content_size(), Vec2::new(30.0, 50.0));
}

#[test]
fn a_column_grows_with_its_wrapped_text() {
    let mut page = Page::new(300.0, 200.0, 1.0);
    let column = boxed(0.0, 0.0, 280.0, 0.0).with_fit_height(true);
    let column = page.world.spawn((column, UiStack::column().with_padding(4.0)));
    let text = Text::new("mmmm mmmm mmmm").with_wrap(true).with_line_height(1.5);
    page.child(column, (UiNode::default(), text));
    let below = page.child(column, UiNode::new(10.0, 10.0));
    assert_eq!(page.edges(below)[1], 4.0 + 18.0);
    page.edit::<UiNode>(column).size = Some(Vec2::new(70.0, 0.0));
    assert_eq!(page.edges(below)[1], 4.0 + 3.0 * 18.0);
    assert_eq!(page.edges(column), [0.0, 0.0, 70.0, 72.0]);
    assert!(page.draw().extent()[2] <= 66);
}

#[test]
fn stretched_labels_are_all_as_wide_as_the_widest() {
    let mut page = Page::new(300.0, 200.0, 1.0);
    let menu = page.world.spawn((corner(), UiStack::column()));
    let short = page.child(menu, (UiNode::filling(), Text::new("Go")));
    page.child(menu, (UiNode::filling(), Text::new("Options")));
    let alone = page.world.spawn((corner(), Text::new("Options")));
    assert!(page.edges(alone)[2] > 30.0);
    assert_eq!(page.edges(short), page.edges(alone));
}
