//! A game's own program answers the engine's commands. This file is not copied into new games.

use std::fs;
use std::path::Path;
use std::process::Command;

/// A copy of the starter's assets, in `game/assets`, to spoil.
struct Copy(tempfile::TempDir);

impl Copy {
    fn new() -> Self {
        let copy = Self(tempfile::tempdir().unwrap());
        for file in Path::new(env!("CARGO_MANIFEST_DIR")).join("assets").read_dir().unwrap() {
            let file = file.unwrap();
            copy.write(file.file_name().to_str().unwrap(), fs::read(file.path()).unwrap());
        }
        copy
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.0.path().join("game/assets").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    /// Runs it as `cargo run` would, from the folder above the game's, and wants all of `parts` said.
    #[track_caller]
    fn expect(&self, status: i32, line: &str, parts: &[&str]) -> String {
        let mut command = Command::new(env!("CARGO_BIN_EXE_dotglade-starter"));
        command.args(line.split(' ')).current_dir(self.0.path());
        command.env("CARGO_MANIFEST_DIR", self.0.path().join("game"));
        command.env("XDG_DATA_HOME", self.0.path().join("data"));
        for name in ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"] {
            command.env_remove(name);
        }
        let output = command.output().unwrap();
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        let said = said.replace('\\', "/");
        assert_eq!(output.status.code(), Some(status), "{line}:\n{said}");
        assert!(parts.iter().all(|part| said.contains(part)), "{line}: no {parts:?} in\n{said}");
        said
    }
}

fn with_model(path: &str) -> String {
    format!("{{\"entities\": [{{\"Gem\": {{}},\n\"Model\": {{\"path\": {path:?}}}}}]}}")
}

#[test]
fn it_knows_its_own_components() {
    let game = Copy::new();
    for line in ["check", "check game", "check game/assets", "check game/assets/gem.json"] {
        assert_eq!(game.expect(0, line, &["No problems"]).lines().count(), 1);
    }
    game.expect(0, "schema", &["\"Gem\"", "How near"]);
    game.expect(0, "inspect game/assets/gnome.glb", &["idle", "walk"]);
    game.expect(0, "--help", &["Starter", "render"]);
    game.expect(2, "render", &["--out"]);
    game.expect(2, "run game/assets/gem.json --record a", &["--record"]);

    game.write("gem.json", r#"{"entities": [{"Gem": {"raech": 1}}]}"#);
    let said = game.expect(1, "check", &["\"reach\""]);
    assert!(said.starts_with("game/assets/gem.json:1:") && said.lines().count() == 1, "{said}");
    game.expect(1, "check --called-from game/assets gem.json", &["gem.json:1:"]);
}

#[test]
fn it_checks_what_the_game_finds_by_name() {
    let game = Copy::new();
    game.write("bindings.json", "{\"actions\": {\n\"jump\": \"Spcae\"}}");
    game.write("sounds.json", "{\"events\": {\n\n\"gem\": {\"play\": \"chim.wav\"}}}");
    game.write("step.wav", "RIFF");
    game.write("strings/en.ftl", "\nhello");
    game.expect(1, "check", &["bindings.json:2:", "sounds.json:3:", "step.wav: ", "en.ftl:2:"]);
    game.expect(1, "check game/assets/sounds.json", &["\"chime.wav\""]);
    fs::remove_file(game.0.path().join("game/assets/main.json")).unwrap();
    game.expect(1, "check", &["main.json: no such file"]);
}

#[test]
fn a_scene_among_its_assets_has_them_as_its_root() {
    let game = Copy::new();
    game.write("levels/a.json", with_model("../gnome.glb"));
    game.write("../outside.json", with_model("assets/gnome.glb"));
    game.expect(0, "check game/assets/levels game/outside.json", &["2 files"]);
    game.write("levels/a.json", with_model("../../assets/gnome.glb"));
    for line in ["check game/assets/levels", "render game/assets/levels/a.json --out a.png"] {
        game.expect(1, line, &["a.json:2:", "out of the game's folder"]);
    }
}

#[test]
fn the_whole_game_is_drawn_with_its_states_and_a_scene_without() {
    let game = Copy::new();
    let draw = |what: &str| {
        game.expect(0, &format!("render{what} --size 320x240 --out a.png"), &[]);
        fs::read(game.0.path().join("a.png")).unwrap()
    };
    let whole = draw("");
    assert!(whole == draw(" game"));
    assert!(whole != draw(" game/assets/main.json"));
}

#[test]
fn an_export_is_told_of_names_that_work_only_here() {
    let game = Copy::new();
    game.expect(0, "preflight", &["\"Starter\""]);
    let gnome = game.0.path().join("game/assets/gnome.glb");
    game.write(".old/gnome.glb", fs::read(&gnome).unwrap());
    game.write("a.json", with_model("Gnome.GLB"));
    game.write("b.json", with_model(".old/gnome.glb"));
    game.expect(0, "check", &[]);
    game.write("c.json", with_model(gnome.to_str().unwrap()));
    let causes = ["a.json:2:", "is \"gnome.glb\"", "b.json:2:", "hidden", "c.json:2:", "leads out"];
    game.expect(1, "preflight", &causes);
}

#[cfg(target_os = "linux")]
#[test]
fn other_arguments_are_the_games_own() {
    Copy::new().expect(1, "--level 3 check", &["cannot open a window"]);
}
