use dotglade_sim::UiEvent::Clicked;
use dotglade_sim::UiInput::{Accept, Cancel, Down, Left, Next, Previous, Right, Type, Up};
use dotglade_sim::{AutoFocus, Disabled, Hidden, UiInput, UiNode};

use super::{Look, Menu, at, button, entity, group};

/// Two rows of two, and one more below and to the right.
fn pad() -> Menu {
    let places = [("a", 0, 0), ("b", 70, 0), ("c", 0, 30), ("d", 70, 30), ("e", 200, 90)];
    Menu::new(&places.map(|(id, x, y)| button(id, x, y)))
}

fn walk(menu: &mut Menu, keys: &[UiInput]) -> String {
    let step = |key: &UiInput| {
        assert!(menu.hear(key.clone()));
        menu.focused()
    };
    keys.iter().map(step).collect()
}

#[test]
fn arrows_go_to_the_nearest_and_stop_at_the_edge() {
    let keys = [Down, Up, Right, Down, Left, Left, Down, Down, Up, Up];
    assert_eq!(walk(&mut pad(), &keys), "aabdcceedb");
}

#[test]
fn next_and_previous_go_round_in_tree_order() {
    let inner = [button("b", 0, 90), button("c", 0, 60), button("d", 0, 30)];
    let mut menu =
        Menu::new(&[button("a", 90, 0), group("g", r#""UiNode": {}"#, &inner), button("e", 0, 0)]);
    menu.get_mut::<UiNode>("d").order = -1;
    assert_eq!(walk(&mut menu, &[Previous, Next, Next, Next, Next, Next, Previous]), "eadbcec");
}

#[test]
fn accept_clicks_and_shows_a_press_for_a_moment() {
    let mut menu = pad();
    assert!(!menu.hear(Accept));
    menu.key(Next);
    assert!(menu.hear(Accept));
    assert_eq!(
        (menu.frame_of(1, 0.5).1, menu.look("a")),
        (vec![Clicked(menu.find("a"))], Look::Pressed)
    );
    assert_eq!((menu.frame(), menu.look("a")), (vec![], Look::Focused));
    assert!(!menu.hear(Cancel) && !menu.hear(Type("w".into())));
}

#[test]
fn keys_are_left_to_the_game_unless_a_widget_can_take_them() {
    let mut menu = Menu::new(&[
        entity("back", at(0, 100, 50, 50), r#""Panel": {}"#),
        group("closed", r#""Hidden": {}"#, &[button("a", 0, 0)]),
        group("off", r#""Disabled": {}"#, &[button("b", 0, 30)]),
        group("hud", r#""PointerOnly": {}"#, &[button("c", 0, 60)]),
    ]);
    menu.click(10.0, 70.0);
    assert_eq!(menu.frame(), [Clicked(menu.find("c"))]);
    assert!([Up, Down, Left, Right, Next, Previous, Accept].into_iter().all(|key| !menu.hear(key)));
    menu.world.remove::<Hidden>(menu.find("closed"));
    menu.frame();
    assert_eq!(walk(&mut menu, &[Down, Down]), "aa");
}

#[test]
fn focus_leaves_what_is_hidden_disabled_or_despawned() {
    let ends: [fn(&mut Menu); 3] = [
        |menu| menu.insert("a", Hidden),
        |menu| menu.insert("a", Disabled),
        |menu| _ = menu.world.despawn(menu.find("a")),
    ];
    for end in ends {
        let mut menu = pad();
        menu.key(Next);
        end(&mut menu);
        assert!(!menu.hear(Accept));
        assert_eq!((menu.frame(), menu.focused()), (vec![], String::new()));
        assert_eq!(walk(&mut menu, &[Down]), "b");
    }
}

#[test]
fn a_click_in_the_world_drops_the_focus_and_a_key_brings_it_back() {
    let mut menu = pad();
    menu.click(80.0, 40.0);
    assert_eq!(menu.focused(), "d");
    menu.click(390.0, 290.0);
    assert_eq!(menu.focused(), "");
    assert_eq!(walk(&mut menu, &[Up]), "d");
}

#[test]
fn auto_focus_acts_each_time_that_its_widget_appears() {
    let asking = entity("b", at(0, 30, 60, 20), r#""Button": {}, "AutoFocus": {}"#);
    let mut menu = Menu::new(&[
        button("a", 0, 0),
        group("pause", r#""UiNode": {"anchor_min": 0, "anchor_max": 1}"#, &[asking]),
    ]);
    assert_eq!(menu.look("b"), Look::Focused);
    assert_eq!(walk(&mut menu, &[Up, Up]), "aa");
    menu.insert("pause", Hidden);
    menu.frame();
    menu.world.remove::<Hidden>(menu.find("pause"));
    menu.frame();
    assert_eq!(menu.focused(), "b");
    menu.key(Up);
    menu.insert("b", AutoFocus);
    menu.frame();
    assert_eq!(menu.focused(), "b");
}
