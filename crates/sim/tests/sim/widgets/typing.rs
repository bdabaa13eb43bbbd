use dotglade_sim::UiEvent::{Changed, Submitted};
use dotglade_sim::UiInput::{
    Accept, Backspace, Cancel, Delete, End, Home, Left, Next, Right, Type,
};
use dotglade_sim::{Sprite, Text, TextField};

use super::{Menu, at, entity};

/// Focused, from x = 10 to 90.
fn field(fields: &str) -> Menu {
    let mut menu =
        Menu::new(&[entity("it", at(10, 10, 80, 18), &format!(r#""TextField": {{{fields}}}"#))]);
    assert!(!menu.widgets.wants_text() && !menu.hear(Type("lost".into())));
    menu.key(Next);
    assert!(menu.widgets.wants_text());
    menu
}

fn text(menu: &Menu) -> &str {
    &menu.get::<TextField>("it").text
}

/// Where the caret is, if it is lit.
fn caret(menu: &Menu) -> Option<f32> {
    let (caret, _) = menu.shown::<Sprite>("it").find(|(_, sprite)| sprite.path.is_none())?;
    Some(menu.corners(caret).0.x)
}

#[test]
fn typing_replaces_the_placeholder_and_is_shown_as_it_is() {
    let mut menu = field(r#""placeholder": "Name""#);
    let it = menu.find("it");
    assert_eq!(menu.texts("it"), ["Name"]);
    menu.hear(Type("[b]<i>".into()));
    menu.hear(Type("\u{8}a\r\nb\t{c}".into()));
    menu.hear(Accept);
    assert_eq!(menu.frame(), [Changed(it), Submitted(it)]);
    assert_eq!(menu.texts("it"), ["[b]<i>a b {c}"]);
    assert!(menu.key(Cancel) && !menu.widgets.wants_text() && caret(&menu).is_none());
}

#[test]
fn keys_step_over_whole_graphemes() {
    let graphemes = ["e\u{301}", "👨‍👩‍👧", "🇯🇵", "한", "x"];
    let mut menu = field("");
    menu.key(Type(graphemes.concat()));
    for key in [Left, Left, Backspace] {
        menu.key(key);
    }
    assert_eq!(text(&menu), "e\u{301}👨‍👩‍👧한x");
    for key in [Home, Backspace, Right, Delete, Type("!".into()), End, Delete, Type("?".into())] {
        menu.key(key);
    }
    assert_eq!(text(&menu), "e\u{301}!한x?");
}

#[test]
fn the_length_counts_graphemes_and_marks_cannot_pile_up() {
    let mut menu = field(r#""max_length": 3"#);
    menu.key(Type("🇯🇵bcdef".into()));
    menu.key(Type("\u{327}".into()));
    assert_eq!(text(&menu), "🇯🇵bc\u{327}");
    menu.hear(Type("z".into()));
    assert_eq!(menu.frame(), []);
    (0..500).for_each(|_| _ = menu.hear(Type("\u{301}".into())));
    assert!(text(&menu).len() <= 3 * 64);
}

#[test]
fn a_click_puts_the_caret_where_keys_would_show_it() {
    let mut menu = field(r#""text": "Wiki""#);
    menu.key(Home);
    let mut places = vec![caret(&menu).unwrap()];
    for _ in 0..4 {
        menu.key(Right);
        places.push(caret(&menu).unwrap());
    }
    assert!(places.is_sorted_by(|a, b| a < b), "{places:?}");
    for (x, wanted) in places.into_iter().zip(["|Wiki", "W|iki", "Wi|ki", "Wik|i", "Wiki|"]) {
        menu.insert("it", TextField::new("Wiki"));
        menu.frame();
        menu.click(x + 0.5, 19.0);
        menu.key(Type("|".into()));
        assert_eq!(text(&menu), wanted);
    }
}

#[test]
fn long_text_scrolls_to_keep_the_caret_in_view() {
    let mut menu = field("");
    let start = caret(&menu).unwrap();
    let (label, _) = menu.shown::<Text>("it").next().unwrap();
    let unscrolled = menu.corners(label);
    for key in vec![Type("m".into()); 30].into_iter().chain(vec![Left; 30]).chain([End]) {
        menu.key(key);
        assert!((start..87.0).contains(&caret(&menu).unwrap()));
    }
    assert!(caret(&menu).unwrap() > 80.0);
    menu.get_mut::<TextField>("it").text = "é".into();
    menu.frame();
    assert_eq!(menu.corners(label), unscrolled);
    menu.key(Backspace);
    assert_eq!((text(&menu), caret(&menu)), ("", Some(start)));
}

#[test]
fn the_caret_blinks_without_shaping_and_is_lit_by_a_key() {
    let mut menu = field(r#""text": "abc""#);
    menu.ui.take_counters();
    let mut is_lit_after = |seconds| {
        menu.frame_of(0, seconds);
        caret(&menu).is_some()
    };
    assert_eq!([0.3, 0.3, 0.3, 0.3, 0.5].map(&mut is_lit_after), [true, false, false, true, false]);
    assert_eq!(menu.ui.take_counters(), Default::default());
    menu.key(Left);
    assert!(caret(&menu).is_some());
}
