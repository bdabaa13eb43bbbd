use dotglade_sim::UiEvent::Clicked;
use dotglade_sim::UiInput::{FocusLost, PointerDown, PointerMoved, PointerUp, Wheel};
use dotglade_sim::{Disabled, Hidden, UiEvents, UiNode};

use super::{Look, Menu, at, button, entity, group};

fn two_buttons() -> Menu {
    Menu::new(&[button("play", 10, 10), button("quit", 10, 40)])
}

#[test]
fn a_click_inside_one_frame_is_seen_by_one_tick_and_one_frame() {
    let mut menu = two_buttons();
    let click = vec![Clicked(menu.find("play"))];
    assert!(menu.click(20.0, 20.0));
    assert_eq!(menu.frame_of(0, 0.001), (vec![], click.clone()));
    let events = menu.world.resource::<UiEvents>().unwrap();
    assert!(events.clicked(menu.find("play")) && !events.clicked(menu.find("quit")));
    assert_eq!(menu.frame_of(0, 0.001), (vec![], vec![]));
    assert_eq!(menu.frame_of(3, 0.05), (vec![click, vec![], vec![]], vec![]));
}

#[test]
fn at_any_frame_rate_ticks_and_frames_count_the_same_clicks() {
    let mut menu = two_buttons();
    let mut random = fastrand::Rng::with_seed(5);
    let (mut made, mut by_ticks, mut by_frames) = (Vec::new(), Vec::new(), Vec::new());
    for frame in 0..=200 {
        for _ in 0..random.usize(..3) {
            let (id, y) = [("play", 20.0), ("quit", 50.0)][random.usize(..2)];
            menu.click(20.0, y);
            made.push(Clicked(menu.find(id)));
        }
        let (ticks, drawn) = menu.frame_of(if frame == 200 { 1 } else { random.usize(..3) }, 0.01);
        by_ticks.extend(ticks.concat());
        by_frames.extend(drawn);
    }
    assert_eq!((&by_ticks, &by_frames), (&made, &made));
}

#[test]
fn a_click_needs_both_the_press_and_the_release_on_the_button() {
    let mut menu = two_buttons();
    let mut drag = |path: &[f32]| {
        menu.point(20.0, path[0]);
        menu.hear(PointerDown);
        path.iter().for_each(|&y| _ = menu.point(20.0, y));
        menu.hear(PointerUp);
        menu.frame().len()
    };
    assert_eq!(drag(&[20.0, 50.0]), 0);
    assert_eq!(drag(&[20.0, 200.0]), 0);
    assert_eq!(drag(&[200.0, 20.0]), 0);
    assert_eq!(drag(&[20.0, 200.0, 20.0]), 1);
}

#[test]
fn the_look_follows_the_pointer_and_a_pressed_label_sinks() {
    let mut menu = two_buttons();
    let mut after = |input| {
        menu.key(input);
        let (label, _) = menu.shown::<dotglade_sim::Text>("play").next().unwrap();
        (menu.look("play"), menu.corners(label).0.y)
    };
    let (on, off) = (PointerMoved(Some([40.0, 40.0].into())), PointerMoved(None));
    assert_eq!(after(on.clone()), (Look::Hover, 11.0));
    assert_eq!(after(off.clone()), (Look::Normal, 11.0));
    after(on.clone());
    assert_eq!(after(PointerDown), (Look::Pressed, 12.0));
    assert_eq!(after(off), (Look::Focused, 11.0));
    assert_eq!(after(on), (Look::Pressed, 12.0));
    assert_eq!(after(PointerUp), (Look::Focused, 11.0));
}

#[test]
fn hover_follows_ui_that_moves_under_a_still_pointer() {
    let mut menu = two_buttons();
    assert!(!menu.point(20.0, 110.0));
    menu.get_mut::<UiNode>("play").position.y = 100.0;
    menu.frame();
    assert!(menu.widgets.has_pointer() && menu.look("play") == Look::Hover);
    menu.insert("play", Hidden);
    menu.frame();
    assert!(!menu.widgets.has_pointer());
}

#[test]
fn the_ui_takes_its_own_presses_and_leaves_the_worlds_drags_alone() {
    let mut menu =
        Menu::new(&[entity("back", at(0, 0, 100, 100), r#""Panel": {}"#), button("play", 10, 10)]);
    assert!(menu.click(90.0, 90.0) && menu.widgets.has_pointer() && menu.hear(Wheel(1.0)));
    assert!(!menu.click(200.0, 90.0) && !menu.widgets.has_pointer() && !menu.hear(Wheel(1.0)));

    assert!(!menu.hear(PointerDown));
    assert!(!menu.point(20.0, 20.0) && !menu.hear(Wheel(1.0)));
    menu.frame();
    assert!(!menu.widgets.has_pointer() && menu.look("play") == Look::Normal);
    assert!(!menu.hear(PointerUp));
    assert_eq!((menu.frame(), menu.look("play")), (vec![], Look::Hover));

    assert!(menu.hear(PointerDown) && menu.point(300.0, 20.0) && menu.hear(PointerUp));
    assert!(!menu.widgets.has_pointer());
}

#[test]
fn what_is_in_front_blocks_and_a_buttons_own_icon_does_not() {
    let icon = entity("icon", at(0, 0, 10, 10), r#""Sprite": {}"#);
    let mut menu = Menu::new(&[
        group("play", &format!(r#"{}, "Button": {{}}"#, at(10, 10, 60, 20)), &[icon]),
        entity("cover", at(40, 0, 100, 100), r#""Sprite": {}"#),
    ]);
    assert!(menu.click(50.0, 20.0));
    assert_eq!(menu.frame(), []);
    menu.click(15.0, 15.0);
    assert_eq!(menu.frame(), [Clicked(menu.find("play"))]);
}

#[test]
fn disabled_is_inherited_stops_the_pointer_and_ends_a_press() {
    let mut menu = Menu::new(&[group("all", r#""Disabled": {}"#, &[button("play", 10, 10)])]);
    assert!(menu.click(20.0, 20.0));
    assert_eq!((menu.frame(), menu.look("play")), (vec![], Look::Disabled));
    menu.world.remove::<Disabled>(menu.find("all"));
    assert_eq!((menu.frame(), menu.look("play")), (vec![], Look::Hover));

    menu.hear(PointerDown);
    menu.insert("all", Disabled);
    assert!(menu.hear(PointerUp));
    assert_eq!((menu.frame(), menu.look("play")), (vec![], Look::Disabled));
    menu.world.set_parent(menu.find("play"), None).unwrap();
    menu.point(300.0, 0.0);
    assert_eq!((menu.frame(), menu.look("play")), (vec![], Look::Normal));
}

#[test]
fn losing_the_window_lets_go_with_no_click() {
    let mut menu = two_buttons();
    menu.point(20.0, 20.0);
    menu.key(PointerDown);
    menu.key(FocusLost);
    assert_eq!(menu.look("play"), Look::Focused);
    assert!(!menu.hear(PointerUp));
    assert_eq!(menu.frame(), []);
}
