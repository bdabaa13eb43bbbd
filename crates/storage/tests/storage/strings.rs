use dotglade_sim::{Button, Text, TextField, Toggle};
use dotglade_storage::{Argument, Localized, Storage, Strings};

use crate::game::*;

const ENGLISH: &str = "# The game's own.
language-name = English
hello = Hello, { $name }!
door = Door
    .hint = It is shut
bye = Goodbye
keys = { $count ->
    [one] a key
   *[other] { $count } keys
}
time = { NUMBER($seconds, minimumFractionDigits: 2, maximumFractionDigits: 2) } s
";

struct Speaker {
    game: Game,
    strings: Strings,
}

impl Speaker {
    fn new(tables: &[(&str, &str)]) -> Self {
        let (game, mut strings) = (Game::new(Storage::memory()), Strings::default());
        for (language, text) in tables {
            game.files.insert(format!("strings/{language}.ftl"), *text);
        }
        strings.set_languages(&tables.iter().map(|table| table.0.into()).collect::<Vec<_>>());
        Self { game, strings }
    }

    /// Gives the problems.
    fn frame(&mut self) -> String {
        self.game.assets.reload_changed();
        self.strings.update(&mut self.game.world, &mut self.game.assets);
        self.game.assets.take_problems().to_string()
    }

    fn keys(&self, count: impl Into<Argument>) -> String {
        self.strings.format("keys", &[("count", count.into())])
    }
}

#[test]
fn plurals_follow_each_language() {
    let forms = "keys = { $count ->\n [zero] zero\n [one] one\n [two] two\n [few] few\n \
                 [many] many\n *[other] other\n}";
    let mut at = Speaker::new(&[("en", ENGLISH), ("pl", forms), ("ar-EG", forms)]);
    assert_eq!(at.frame(), "");
    assert_eq!([at.keys(1), at.keys(0), at.keys(0.1_f32)], ["a key", "0 keys", "0.1 keys"]);
    at.strings.choose(Some("pl"));
    let polish = [1.0, 2.0, 5.0, 12.0, 22.0, 1.5].map(|count| at.keys(count));
    assert_eq!(polish, ["one", "few", "many", "many", "few", "other"]);
    for absurd in [f64::NAN, f64::INFINITY, f64::MIN, f64::MIN_POSITIVE, 1e-30, -1e19] {
        assert!(!at.keys(absurd).is_empty());
    }
    at.strings.choose(Some("ar"));
    let arabic = [0, 1, 2, 3, 11, 100].map(|count| at.keys(count));
    assert_eq!(arabic, ["zero", "one", "two", "few", "many", "other"]);
}

#[test]
fn a_string_falls_back_to_the_wider_language_then_the_first_then_its_key() {
    let mut at = Speaker::new(&[("en", ENGLISH), ("pt-BR", "hello = Oi, { $name }!")]);
    at.game.files.insert("strings/pt.ftl", "hello = Olá\ndoor = Porta");
    at.strings.choose(Some("pt_br"));
    assert_eq!(at.frame(), "");
    assert_eq!(at.strings.format("hello", &[("name", "{ <b>Ana".into())]), "Oi, { <b>Ana!");
    let said = ["door", "door.hint", "bye", "byee", "byee"].map(|key| at.strings.get(key));
    assert_eq!(said, ["Porta", "It is shut", "Goodbye", "byee", "byee"]);
    assert_eq!(at.strings.format("time", &[("seconds", 1.299.into())]), "1.30 s");
    assert_eq!(at.strings.try_get("absent"), None);
    assert_eq!(at.frame(), "strings/en.ftl: there is no string \"byee\". Did you mean \"bye\"?");
    at.strings.get("hello");
    at.strings.get("byee");
    assert_eq!(at.frame(), "strings/pt-BR.ftl:1: hello: Unknown variable: $name");
    assert_eq!(["en", "pt-BR"].map(|tag| at.strings.language_name(tag)), ["English", "pt-BR"]);
}

#[test]
fn the_closest_language_is_chosen() {
    let mut strings = Strings::default();
    strings.set_languages(&["en", "pt-BR", "fr-CA", "fr", "zh", "zh-Hant"].map(String::from));
    let cases = [
        ("pt-PT", "pt-BR"),
        ("fr-BE", "fr"),
        ("FR-ca", "fr-CA"),
        ("zh-TW", "zh-Hant"),
        ("zh-Hans-HK", "zh"),
        ("de", "en"),
        ("", "en"),
    ];
    for (wanted, chosen) in cases {
        strings.choose(Some(wanted));
        assert_eq!(strings.language(), chosen, "{wanted}");
    }
}

#[test]
fn a_table_reads_the_same_however_it_is_saved() {
    let text = format!("{ENGLISH}poem\t=\tOne\n    two\n");
    for bytes in as_people_save(&text) {
        let mut at = Speaker::new(&[]);
        at.game.files.insert("strings/en.ftl", bytes);
        assert_eq!(at.frame(), "");
        assert_eq!([at.keys(1), at.strings.get("poem")], ["a key", "One\ntwo"]);
    }
}

#[test]
fn a_fault_has_its_line_and_costs_only_its_message() {
    let text = "a = é\nb = { $open\n\nc = C\nd: D\nc = Again\ne = { e }\n";
    let deep = format!("a = {}", "{".repeat(100_000));
    let mut at = Speaker::new(&[("en", text), ("fr", &deep), ("de", "")]);
    at.game.files.remove("strings/de.ftl");
    let told =
        ["en.ftl:2: ", "en.ftl:5: ", "en.ftl:6: \"c\" is also on line 4", "fr.ftl:1: ", "de.ftl"];
    assert_says(at.frame(), &told);
    assert_eq!([at.strings.get("a"), at.strings.get("c")], ["é", "Again"]);
    at.strings.get("e");
    assert_says(at.frame(), &["en.ftl:7: e: Cyclical"]);
}

#[test]
fn entities_follow_the_language_the_file_and_their_arguments_and_else_are_not_written() {
    let mut at = Speaker::new(&[("en", ENGLISH), ("fr", "door = Porte")]);
    let count =
        r#"{"id": "n", "Text": {}, "Localized": {"key": "keys", "arguments": {"count": 2}}}"#;
    at.game.file("hud.json", count);
    at.game.add_scene("hud.json");
    let (text, world) = (at.game.at("n"), &mut at.game.world);
    let button = world.spawn((Button::new("?"), Localized::new("door")));
    let toggle = world.spawn(Localized::new("door"));
    let field = world.spawn((TextField::new("typed"), Localized::new("door")));
    at.frame();
    at.game.world.insert(toggle, Toggle::new(""));
    let said = |at: &mut Speaker| {
        assert_eq!(at.frame(), "");
        let world = &at.game.world;
        let field = world.get::<TextField>(field).unwrap();
        let labels = [
            &world.get::<Button>(button).unwrap().label,
            &world.get::<Toggle>(toggle).unwrap().label,
        ];
        assert_eq!((labels, &*field.text), ([&field.placeholder; 2], "typed"));
        format!("{}, {}", field.placeholder, world.get::<Text>(text).unwrap().text)
    };
    assert_eq!(said(&mut at), "Door, 2 keys");
    let since = at.game.world.checkpoint();
    at.strings.choose(Some("fr"));
    assert_eq!(said(&mut at), "Porte, 2 keys");
    assert_eq!(at.game.world.column::<Text>().touched_since(since).count(), 0);
    at.game.files.insert("strings/fr.ftl", "door = Portail");
    at.game.world.insert(text, Localized::new("keys").with_argument("count", 1));
    assert_eq!(said(&mut at), "Portail, a key");
    let since = at.game.world.checkpoint();
    said(&mut at);
    assert_eq!(at.game.world.column::<Button>().touched_since(since).count(), 0);
}

#[test]
fn an_entity_keeps_its_own_text_where_the_game_has_no_such_key() {
    let mut at = Speaker::new(&[]);
    let mut button = |label, key| at.game.world.spawn((Button::new(label), Localized::new(key)));
    let buttons = [button("Play", "menu-play"), button("Shop", "shop"), button("", "map")];
    let labels =
        |at: &Speaker| buttons.map(|of| at.game.world.get::<Button>(of).unwrap().label.clone());
    let missing = |key| format!("strings/en.ftl: there is no string \"{key}\"");
    assert_eq!(at.frame(), [missing("shop"), missing("map")].join("\n"));
    assert_eq!(labels(&at), ["Play", "Shop", "map"]);

    at.game.files.insert("strings/en.ftl", "");
    at.game.files.insert("strings/fr.ftl", "menu-play = Jouer");
    at.strings.set_languages(&["en".into(), "fr".into()]);
    for (language, label) in [("fr", "Jouer"), ("en", "Play")] {
        at.strings.choose(Some(language));
        at.frame();
        assert_eq!(labels(&at)[0], label);
    }
}

#[test]
fn numbers_may_be_ordinal_and_absurd_padding_is_cut_short() {
    let text =
        "keys = { NUMBER($count, type: \"ordinal\") ->\n [one] st\n [two] nd\n *[other] th\n}
wide = { NUMBER(0.5, minimumFractionDigits: 99999999999) ->\n [one] one\n *[other] other\n}";
    let mut at = Speaker::new(&[("en", text)]);
    assert_eq!(at.frame(), "");
    assert_eq!([21, 2, 12].map(|place| at.keys(place)), ["st", "nd", "th"]);
    assert_eq!(at.strings.get("wide"), "other");
}
