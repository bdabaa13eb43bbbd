use dotglade_assets::{Assets, MemorySource};
use dotglade_input::{Bindings, Control, Direction, Key, MouseButton, PadButton, Stick};
use glam::Vec2;

use crate::*;

#[test]
fn controls_are_read_as_people_spell_them() {
    let cases: [(Control, &[&str]); 10] = [
        (Control::Key(Key::KeyA), &["A", "a", "KeyA", "key_a", " KEY A "]),
        (Control::Key(Key::ShiftLeft), &["LeftShift", "ShiftLeft", "left shift", "shift"]),
        (Control::Key(Key::Digit1), &["1", "Digit1"]),
        (Control::Key(Key::ArrowUp), &["Up", "ArrowUp", "arrow-up"]),
        (Control::Key(Key::Minus), &["-", "minus"]),
        (Control::Key(Key::Escape), &["Esc", "ESCAPE"]),
        (Control::Mouse(MouseButton::Left), &["MouseLeft", "left click"]),
        (Control::Pad(PadButton::DpadUp), &["DpadUp", "D-pad up", "dpad_up"]),
        (Control::Pad(PadButton::LeftShoulder), &["LB", "left_shoulder"]),
        (Control::HalfAxis(Stick::Right, Direction::Down), &["right stick down"]),
    ];
    for (control, spellings) in cases {
        for typed in spellings.iter().copied().chain([&*control.to_string()]) {
            assert_eq!(typed.parse(), Ok(control), "{typed}");
        }
    }
}

#[test]
fn a_file_as_people_save_it_equals_a_clean_one() {
    let clean = bound(r#""jump": {"controls": ["Space", "South"]}, "sprint": ["Digit1"]"#);
    let typed = "\u{feff}// Mine\r\n{\"Actions\": {\r\n  \"jump\": [\"space\", \"SOUTH\",], \r\n  \
                 \"Sprint\": 1,\r\n}, \"Version\": 1,}\r\n";
    let wide: Vec<u8> = typed.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [typed.as_bytes().to_vec(), wide] {
        let files = MemorySource::new();
        files.insert("bindings.json", bytes);
        let mut assets = Assets::new(files);
        let handle = assets.load::<Bindings>("bindings.json");
        assert_eq!(assets.get(&handle).map(|read| &**read), Some(&clean));
    }
    assert_eq!(parse("{}").unwrap(), Bindings::default());
}

#[test]
fn a_games_file_adds_replaces_and_removes() {
    let input = &mut input_with(
        r#""Jump": "Space", "sprint": "X", "zoom": null, "menu_accept": "Z", "nudge": "Dpad",
           "throttle": {"positive": "T", "negative": "G", "controls": "LeftStickY"},
           "open_map": {"controls": "M", "context": "map"}"#,
    );
    let keys = [Key::Space, Key::ShiftLeft, Key::KeyZ, Key::KeyM, Key::KeyI];
    keys.into_iter().for_each(|key| input.send(down(key)));
    input.send(button(0, PadButton::DpadLeft, 1.0));
    tick(input, &stick(0, 0.0, -1.0));
    assert!(input.held("jump") && !input.held("sprint") && !input.held("open_map"));
    assert_eq!((input.axis("throttle"), input.axis2("nudge")), (-1.0, Vec2::NEG_X));
    input.set_contexts(&["menu", "map"]);
    tick(input, &[]);
    assert!(input.held("menu_accept") && input.held("open_map") && !input.held("jump"));

    let labels: Vec<_> = input.slots().into_iter().map(|slot| slot.label).collect();
    let expected = "Move forward, Move back, Move left, Move right, Rise, Sink, Sprint, Interact, \
                    Rotate left, Rotate right, Camera up, Camera down, Camera left, Camera right, \
                    Pause, Jump, Throttle left, Throttle right, Open map";
    assert_eq!(labels.join(", "), expected);
    assert!(input.take_problems().is_empty());
}

#[test]
fn each_fault_has_its_line_and_cause() {
    let cases = [
        ("\"jump\": [\"W\",\n\"Spcae\"]", 4, "Did you mean \"Space\"?"),
        (r#""jump": "Ctrl+S""#, 3, "not a chord"),
        (r#""jump": "é""#, 3, "US keyboard"),
        (r#""jump": {"contxt": "menu"}"#, 3, "context"),
        (r#""jump": true"#, 3, "found true"),
        ("\"move\": {\n\"dead_zone\": 20}", 4, "0.9"),
        ("\"move\": {\"left\": \"A\",\n\"controls\": \"W\"}", 4, "under a direction"),
        (r#""move": {"up": "LeftStick"}"#, 3, "under \"controls\""),
        (r#""jump": {"labels": {"up": "Up"}}"#, 3, "no such direction"),
        (r#""sprnt": null"#, 3, "Did you mean \"sprint\"?"),
        (r#""jump": "A", "JUMP": "B""#, 3, "twice"),
    ];
    for (actions, line, cause) in cases {
        let problems = parse(&format!("{{\n\"actions\": {{\n{actions}\n}}}}")).unwrap_err();
        let [problem] = &problems[..] else { panic!("{problems}") };
        assert_eq!((&*problem.file, problem.line), ("bindings.json", Some(line)), "{problem}");
        assert!(problem.cause.contains(cause), "{problem}");
    }
    assert!(parse(r#"{"version": 2}"#).unwrap_err()[0].cause.contains("version 2"));
    assert_eq!(parse(" \n").unwrap_err()[0].cause, "the file is empty");
    let cause = &parse(r#"{"actions": {"move": {"dead_zone": "x"}}}"#).unwrap_err()[0].cause;
    assert!(cause.starts_with("actions.move.dead_zone: "), "{cause}");
    let many: String = (0..2000).map(|n| format!("\"a{n}\": [],")).collect();
    assert!(parse(&format!("{{\"actions\": {{{many}}}}}")).unwrap_err()[0].cause.contains("1024"));
}

#[test]
fn the_asset_tells_of_every_fault() {
    let files = MemorySource::new();
    files.insert("bindings.json", "{\"actions\": {\n\"a\": \"Spcae\",\n\"b\": \"Entr\"}}");
    let mut assets = Assets::new(files);
    let handle = assets.load::<Bindings>("bindings.json");
    assert!(assets.get(&handle).is_none());
    let mut lines: Vec<_> = assets.take_problems().iter().map(|problem| problem.line).collect();
    lines.sort();
    assert_eq!(lines, [Some(2), Some(3)]);
}

#[test]
fn a_reload_disturbs_only_the_actions_that_it_changes() {
    let input = &mut Input::default();
    tick(input, &[down(Key::KeyW), down(Key::ShiftLeft), down(Key::KeyX)]);
    input.set_bindings(bound(r#""sprint": "X", "jump": "X", "move": {"label": "Walk"}"#));
    assert_eq!(after(input, &[], "sprint"), "released");
    assert_eq!((state(input, "move"), state(input, "jump")), ("held".into(), "".into()));
}
