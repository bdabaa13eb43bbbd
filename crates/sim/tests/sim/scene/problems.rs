use super::{Game, scene};

fn problems(text: impl Into<Vec<u8>>) -> String {
    Game::from_bytes(text).err().expect("the file is bad").to_string()
}

#[test]
fn each_fault_in_an_entity_gets_its_line_and_cause() {
    let cases = [
        (r#""Transfrom": {}"#, r#"unknown component "Transfrom". Did you mean "Transform"?"#),
        (r#""Zebra": {}"#, "The choices are: "),
        (r#""position": [0, 0, 0]"#, r#""position" is a field: write "Transform""#),
        (
            r#""Transform": {"positon": 1}"#,
            r#"Transform: unknown field "positon". Did you mean "position"?"#,
        ),
        (
            r#""Transform": {"position": "up"}"#,
            r#"Transform.position: expected [x, y, z], found the text "up""#,
        ),
        (r#""Transform": {"position": 1}"#, "expected [x, y, z], found the number 1"),
        (r#""Transform": {"position": [1, 2]}"#, "found a list of 2"),
        (r#""Transform": {"rotation": [0, 0, 0, 1]}"#, "in degrees, found a list of 4"),
        (r#""Transform": {"position": [1, "2", 3]}"#, "position[1]: expected a number"),
        (r#""Transform": {"position": [1e39, 0, 0]}"#, "position: 1e39 is too large"),
        (r#""Transform": [0, 0, 0]"#, "Transform: expected its fields in { }"),
        (r#""Sun": {"intensity": NaN}"#, "NaN is not a finite number"),
        (r#""Sun": {"intensity": "2"}"#, "A number takes no quotes"),
        (r#""Sun": {"intensity": -0.1}"#, "Sun.intensity: must be at least 0, but is -0.1"),
        (r#""Sun": {"shadows": 1}"#, "expected true or false"),
        (r#""Sun": {"color": [255, 128, 0]}"#, r##"write "#ff8000""##),
        (r#""Sun": {"color": "red"}"#, r#""red" is not a colour"#),
        (r##""Sun": {"color": "#éé"}"##, "is not a colour"),
        (r#""Guard": {"health": 1.5}"#, "expected a whole number, found 1.5"),
        (r#""Guard": {"health": 101}"#, "must be from 1 to 100, but is 101"),
        (r#""Guard": {"seed": -1}"#, "must be from 0 to"),
        (r#""Guard": {"seed": 1e300}"#, "too large"),
        (r#""Guard": {"mood": "clam"}"#, r#"Did you mean "calm"?"#),
        (r#""Guard": {"mood": "furious"}"#, "The choices are: calm, on_edge"),
        (r#""Guard": {"motto": "a\x"}"#, "lone backslash"),
        (
            r#""Guard": {"weapon": {"parts": [{}, {"damage": []}]}}"#,
            "Guard.weapon.parts[1].damage:",
        ),
        (r#""Guard": {"loot": {"a": 1, "a": 2}}"#, "Guard.loot.a is given twice"),
        (r#""Material": {"params": {"a": [1]}}"#, "Material.params.a: expected a number, or"),
        (
            r#""id": "hero", "LookAt": {"target": "herp"}"#,
            r#"LookAt.target: unknown id "herp". Did you mean "hero"?"#,
        ),
        (r#""id": "a", "LookAt": {"target": "a/b"}"#, "has no prefab"),
        (r#""id": "twin"}, {"id": "twin""#, r#""twin" is already that of the entity on line 2"#),
        (r#""id": "ab"}, {"id": "AB", "LookAt": {"target": "Ab"}"#, r#"unknown id "Ab""#),
        ("\"Model\": {\"path\": \"a\tb.glb\"}", "holds a tab"),
        (r#""id": "a/b""#, "may not be empty or hold a /"),
        (r#""Sun": {}, "sun": {}"#, r#""sun" is given twice"#),
        (r#""Sun": {"shadows": true, "Shadows": true}"#, "Sun.shadows is given twice"),
        (r#""children": {}"#, "children: expected a list"),
        (r#""overrides": {}"#, r#"needs a "prefab""#),
        (r#""prefab": "gone.json""#, "prefab gone.json: no such file"),
        ("\"Sun\": {}\n\"Shape\": {}", r#"a comma is missing before the text "Shape""#),
        (r#""Sun": {},, "Shape": {}"#, "a comma too many"),
        (r#""Sun" {}"#, r#"expected a colon after "Sun""#),
        (r#""Sun": "#, "expected a value"),
        (r#""Sun": {]"#, "the `{` on line 2 is still open"),
        (r#"“Sun”: {}"#, "curly quote"),
        (r#""Sun”: {}"#, "curly quote"),
        (r#"'Sun': {}"#, "double quotes"),
        (r#"Sun: {}"#, "unexpected Sun: names and text go in double quotes"),
        (r#""id": "open"#, "the closing quote is missing"),
        (r#""Sun": {"intensity": 1,5}"#, "Decimals take a point"),
        (r#""Sun": {"intensity": 05}"#, "leading zero"),
        (r#""Sun": {"intensity": −5}"#, "typeset dash"),
        (r#""Sun": {"color": #fff}"#, "a colour goes in quotes"),
        (r#"/* "Sun": {}"#, "has no */"),
    ];
    for (entity, cause) in cases {
        let message = problems(scene(&format!("\n{{{entity}}}\n")));
        let is_right = message.starts_with("a.json:2: ") && message.contains(cause);
        assert!(is_right && !message.contains('\n'), "{entity}\n{message}");
    }
}

#[test]
fn each_fault_in_a_file_gets_its_cause() {
    let deep_parts = format!("{}{{}}{}", "{\"parts\": [".repeat(50_000), "]}".repeat(50_000));
    let cases = [
        (String::new(), "a.json:1: the file is empty"),
        ("```json\n{}\n```".into(), "a.json:1: remove the ``` lines"),
        ("[{}]".into(), "a.json:1: this starts with a list"),
        ("{\"entitys\": []}".into(), "Did you mean \"entities\"?"),
        ("{}\n}".into(), "a.json:2: found `}` after the scene's last"),
        (
            "{\"entities\": [\n{\"Sun\": {}\n\n".into(),
            "a.json:2: the file ends before the `{` on line 2",
        ),
        (
            "{\"entities\": [{\"New\": {}}], \"version\": 999}".into(),
            "a.json:1: this scene is of version 999",
        ),
        ("{\"version\": 0}".into(), "version: expected 1"),
        (scene(&"{\"children\": [".repeat(100_000)), "more than 256 levels"),
        (scene(&format!("{{\"Guard\": {{\"weapon\": {deep_parts}}}}}")), "at most 32 levels"),
        (
            scene(&format!("{{\"Sun\": {}{}}}", "[".repeat(99_999), "]".repeat(99_999))),
            "found a list",
        ),
        (scene(&format!("{{\"{}\": 1}}", "x".repeat(100_000))), "xxx…"),
        ("{\"GameObjects\": [{\"CUBE\": {\"Colour\": []}}]}".into(), "Did you mean \"Color\"?"),
        ("{\"GameObjects\": [{\"PLRC\": {\"Speed\": [1, 2]}}]}".into(), "expected one number"),
        ("{\"GameObjects\": [{\"PLRC\": {\"Speed\": [1e38]}}]}".into(), "finite"),
    ];
    for (text, cause) in cases {
        let message = problems(text);
        assert!(
            message.contains(cause) && !message.contains('\n') && message.len() < 600,
            "{message}"
        );
    }
    assert!(problems(*b"{\n\"\xe9\": 1}").starts_with("a.json:2: this is not valid UTF-8"));
}

#[test]
fn all_problems_come_at_once_in_order_and_the_rest_are_counted() {
    let first =
        "\n{\"LookAt\": {\"target\": \"x\"}},\n{\"Sun\": {\"a\": 1, \"color\": 2}},\n{\"B\": 1},";
    let lines =
        |text| Game::from_bytes(text).err().unwrap().iter().map(|at| at.line).collect::<Vec<_>>();
    assert_eq!(lines(scene(first)), [2, 3, 3, 4].map(Some));
    let message = problems(scene(&"{\"Oops\": {}},".repeat(1000)));
    assert_eq!(message.lines().count(), 51);
    assert!(message.ends_with("a.json: and 950 more problems"));
}

#[test]
fn the_deepest_allowed_nesting_loads_and_is_written() {
    let nested = format!("{}{{}}{}", "{\"children\": [".repeat(256), "]}".repeat(256));
    let game = Game::from_bytes(scene(&nested)).unwrap();
    assert_eq!(game.saved_and_loaded("b.json").world.len(), 257);
}
