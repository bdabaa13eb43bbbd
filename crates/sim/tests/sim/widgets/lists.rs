use dotglade_sim::UiEvent::Clicked;
use dotglade_sim::UiInput::{Down, End, Next, PointerDown, PointerUp, Previous, Up, Wheel};
use dotglade_sim::{Hidden, ScrollList};

use super::{Menu, at, button, entity, group};

fn list(id: &str, node: String, children: &[String]) -> String {
    group(id, &format!(r#"{node}, "ScrollList": {{}}"#), children)
}

/// A list from y = 30 to 90, of ten rows that are 21 apart, between two buttons. With its padding
/// the content is 214 high, so it scrolls by 154.
fn menu() -> Menu {
    let rows: Vec<_> = (0..10).map(|row| button(&format!("row{row}"), 0, 0)).collect();
    Menu::new(&[
        button("above", 0, 0),
        list("list", at(0, 30, 100, 60), &rows),
        button("below", 0, 120),
    ])
}

fn scroll(menu: &Menu, id: &str) -> f32 {
    menu.get::<ScrollList>(id).scroll
}

#[test]
fn the_wheel_scrolls_between_the_ends() {
    let mut menu = menu();
    menu.point(20.0, 40.0);
    for (clicks, wanted) in
        [(1.0, 0.0), (-1.0, 24.0), (f32::NAN, 24.0), (-0.5, 36.0), (-99.0, 154.0)]
    {
        assert!(menu.key(Wheel(clicks)));
        assert_eq!(scroll(&menu, "list"), wanted);
        assert_eq!(menu.corners(menu.find("row0")).0.y, 32.0 - wanted);
    }
}

#[test]
fn what_is_scrolled_out_of_sight_cannot_be_clicked() {
    let mut menu = menu();
    assert!(!menu.click(20.0, 100.0));
    menu.click(20.0, 80.0);
    assert_eq!((menu.frame(), scroll(&menu, "list")), (vec![Clicked(menu.find("row2"))], 0.0));
}

#[test]
fn the_bar_drags_with_capture_and_jumps_to_a_press() {
    let mut menu = menu();
    menu.point(95.0, 35.0);
    menu.hear(PointerDown);
    assert_eq!(scroll(&menu, "list"), 0.0);
    // The thumb is 16 long in a track of 56.
    assert!(menu.point(300.0, 55.0));
    assert_eq!(scroll(&menu, "list"), 77.0);
    menu.point(300.0, 290.0);
    menu.key(PointerUp);
    assert_eq!(scroll(&menu, "list"), 154.0);
    menu.click(95.0, 60.0);
    assert_eq!(scroll(&menu, "list"), 77.0);
}

#[test]
fn focus_goes_through_every_row_in_view_before_it_leaves() {
    let mut menu = menu();
    menu.key(Next);
    for row in 0..10 {
        menu.key(Down);
        let (top, bottom) = menu.corners(menu.find(&format!("row{row}")));
        assert!(top.y >= 30.0 && bottom.y <= 90.0, "row {row} is from {top} to {bottom}");
        assert_eq!(menu.focused(), format!("row{row}"));
    }
    menu.key(Down);
    assert_eq!(menu.focused(), "below");
    menu.get_mut::<ScrollList>("list").scroll = 0.0;
    menu.frame();
    menu.key(Up);
    assert_eq!(menu.focused(), "row2");
}

#[test]
fn a_list_of_plain_rows_takes_the_focus_so_that_keys_can_scroll_it() {
    let page = entity("page", at(0, 0, 50, 95), r#""Sprite": {}"#);
    let mut menu = Menu::new(&[list("list", at(0, 0, 100, 60), &[page]), button("ok", 0, 70)]);
    for (wanted, focused) in [(0.0, "list"), (24.0, "list"), (40.0, "list"), (40.0, "ok")] {
        menu.key(Down);
        assert_eq!((scroll(&menu, "list"), &*menu.focused()), (wanted, focused));
    }
    assert!(!menu.key(End));
}

#[test]
fn scroll_is_brought_back_when_the_content_shrinks_or_code_overshoots() {
    let mut menu = menu();
    menu.get_mut::<ScrollList>("list").scroll = f32::MAX;
    menu.frame();
    assert_eq!(menu.corners(menu.find("row9")).1.y, 87.0);
    (2..10).for_each(|row| menu.insert(&format!("row{row}"), Hidden));
    menu.frame();
    assert_eq!((scroll(&menu, "list"), menu.corners(menu.find("row0")).0.y), (0.0, 32.0));
}

#[test]
fn nested_lists_pass_the_wheel_outward_and_both_reveal_the_focus() {
    let rows: Vec<_> = (0..5).map(|row| button(&format!("row{row}"), 0, 0)).collect();
    let filler = |id| entity(id, at(0, 0, 50, 100), r#""Sprite": {}"#);
    let inner = list("inner", at(0, 0, 80, 50), &rows);
    let mut menu =
        Menu::new(&[list("outer", at(0, 0, 100, 70), &[filler("top"), inner, filler("end")])]);
    menu.key(Previous);
    let (top, bottom) = menu.corners(menu.find("row4"));
    assert!(top.y >= 0.0 && bottom.y <= 70.0 && bottom.y <= menu.corners(menu.find("inner")).1.y);
    let before = (scroll(&menu, "inner"), scroll(&menu, "outer"));
    menu.point(10.0, top.y + 5.0);
    menu.key(Wheel(-1.0));
    assert_eq!((scroll(&menu, "inner"), scroll(&menu, "outer")), (before.0, before.1 + 24.0));
}
