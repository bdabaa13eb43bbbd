use dotglade_sim::UiEvent::{Changed, Submitted};
use dotglade_sim::UiInput::{Accept, End, Home, Left, Next, PointerDown, PointerUp, Right};
use dotglade_sim::{Choice, Slider, Toggle, UiNode};

use super::{Menu, at, entity};

/// Its knob travels from x = 14 to x = 114.
fn slider(fields: &str) -> Menu {
    Menu::new(&[entity("it", at(10, 10, 108, 16), &format!(r#""Slider": {{{fields}}}"#))])
}

fn value(menu: &Menu) -> f32 {
    menu.get::<Slider>("it").value
}

#[test]
fn a_toggle_flips_by_its_label_or_a_key_and_code_makes_no_event() {
    let mut menu = Menu::new(&[entity("it", at(0, 0, 100, 16), r#""Toggle": {"label": "Music"}"#)]);
    menu.click(90.0, 8.0);
    assert_eq!(menu.frame(), [Changed(menu.find("it"))]);
    assert!(menu.get::<Toggle>("it").on);
    menu.key(Accept);
    assert!(!menu.get::<Toggle>("it").on);
    menu.get_mut::<Toggle>("it").on = true;
    assert_eq!(menu.frame(), []);
}

#[test]
fn a_slider_jumps_to_a_press_and_keeps_the_pointer_until_it_is_let_go() {
    let mut menu = slider(r#""max": 100"#);
    let it = menu.find("it");
    menu.point(64.0, 18.0);
    menu.hear(PointerDown);
    assert_eq!(value(&menu), 50.0);
    assert!(menu.point(39.0, 250.0));
    assert_eq!((value(&menu), menu.frame()), (25.0, vec![Changed(it)]));
    menu.point(390.0, 250.0);
    menu.hear(PointerUp);
    menu.point(39.0, 18.0);
    assert_eq!((value(&menu), menu.frame()), (100.0, vec![Changed(it), Submitted(it)]));
}

#[test]
fn a_knob_that_is_gripped_off_centre_does_not_jump() {
    let mut menu = slider(r#""max": 100, "value": 50"#);
    menu.point(67.0, 18.0);
    menu.hear(PointerDown);
    assert_eq!(menu.frame(), []);
    menu.point(92.0, 18.0);
    assert_eq!(value(&menu), 75.0);
}

#[test]
fn a_turned_slider_drags_along_itself() {
    let mut menu = slider(r#""max": 100"#);
    menu.get_mut::<UiNode>("it").rotation = 90.0;
    menu.frame();
    menu.click(2.0, 39.0);
    assert!((value(&menu) - 25.0).abs() < 1e-3);
}

#[test]
fn keys_visit_each_stop_as_it_would_be_typed() {
    let mut menu = slider(r#""min": -0.3, "max": 1.05, "step": 0.1, "value": -0.3"#);
    menu.key(Next);
    let mut stops: Vec<_> =
        (-3..=10).map(|tenths| format!("{tenths}e-1").parse().unwrap()).collect();
    stops.push(1.05_f32);
    for (key, stops) in [(Right, stops.clone()), (Left, stops.into_iter().rev().collect())] {
        for stop in stops {
            assert_eq!(value(&menu), stop);
            assert!(menu.key(key.clone()));
        }
    }
    menu.get_mut::<Slider>("it").value = 0.47;
    menu.key(Right);
    assert_eq!(value(&menu), 0.5);
    menu.key(End);
    assert_eq!(value(&menu), 1.05);
    menu.key(Home);
    assert_eq!(value(&menu), -0.3);
    menu.click(117.0, 18.0);
    assert_eq!(value(&menu), 1.05);
}

#[test]
fn a_slider_with_no_range_complains_and_one_with_no_number_recovers() {
    let mut menu = slider(r#""min": 5, "max": 1"#);
    menu.click(60.0, 18.0);
    menu.key(Right);
    assert_eq!(value(&menu), 0.0);
    assert_eq!(menu.complaints(), ["Slider: min must be below max, but they are 5 and 1"]);
    menu.insert("it", Slider::default().with_value(f32::NAN));
    menu.key(Right);
    assert_eq!(value(&menu), 0.05);
}

#[test]
fn a_choice_goes_round_by_its_arrows_and_by_keys() {
    let options = r#""Choice": {"options": ["Low", "Medium", "High"]}"#;
    let mut menu = Menu::new(&[entity("it", at(0, 0, 100, 18), options)]);
    menu.click(5.0, 9.0);
    assert_eq!((menu.frame(), menu.texts("it")), (vec![Changed(menu.find("it"))], vec!["High"]));
    menu.click(95.0, 9.0);
    assert_eq!(menu.get::<Choice>("it").option(), Some("Low"));
    for (key, selected) in [(Right, 1), (Accept, 2), (Left, 1)] {
        menu.key(key);
        assert_eq!(menu.get::<Choice>("it").selected, selected);
    }
    menu.get_mut::<Choice>("it").selected = 3;
    menu.frame();
    assert_eq!(
        menu.complaints(),
        ["Choice: selected is 3, but there are 3 options, counted from 0"]
    );
    menu.insert("it", Choice::default());
    menu.hear(Right);
    assert_eq!(menu.frame(), []);
}
