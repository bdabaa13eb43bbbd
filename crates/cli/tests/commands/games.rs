//! Commands on a game that has a program of its own.

use crate::content::{SQUARE, scene};
use crate::sandbox::{assert_has, expect};
use crate::small_game::small_game;

#[test]
fn the_program_gets_the_call_and_the_callers_folder() {
    let sandbox = small_game();
    let here = sandbox.path("").canonicalize().unwrap();
    for (line, folder, start, end) in [
        ("render game --out a~b.png", "", "render", "|game|--out|a b.png\n"),
        ("run game/assets/main.json", "", "run", "|game/assets/main.json\n"),
        ("schema", "game/src", "schema", "src\n"),
        ("check", "game", "check", "game\n"),
    ] {
        let said = expect(0, sandbox.command(line).current_dir(here.join(folder))).out;
        assert!(
            said.starts_with(&format!("{start}|--called-from|")) && said.ends_with(end),
            "{said}"
        );
        assert_has(&said, &[here.file_name().unwrap().to_str().unwrap()]);
    }

    for path in ["game", "game/assets/new/scene.json"] {
        assert_eq!(sandbox.run(0, &format!("edit {path}")).out, format!("editor: true {path}\n"));
    }

    sandbox.write("loose.json", scene(SQUARE));
    let said = sandbox.run(0, "check game loose.json game/assets").out;
    assert!(said.ends_with("|game|game/assets\nNo problems in 1 file.\n"), "{said}");

    for (own, status) in [("1", 1), ("2", 2), ("101", 1)] {
        expect(status, sandbox.command("check game loose.json").env("STATUS", own));
    }
    sandbox.write("game/src/main.rs", "fn main() { slip }");
    assert_has(&sandbox.run(1, "check game").err, &["slip"]);
    sandbox.write("game/Cargo.toml", "[dependencies]\ndotglade = {");
    assert_has(&sandbox.run(1, "check game").err, &["Cargo.toml:2:"]);
}

#[test]
fn a_scene_in_a_project_that_is_no_game_is_loose() {
    let sandbox = small_game();
    for manifest in ["[dev-dependencies]\ndotglade = '1'", "[dependencies]\nglam = '1'", "broken ["]
    {
        sandbox.write("game/Cargo.toml", manifest);
        assert_has(&sandbox.run(0, "check game/assets/main.json").out, &["No problems"]);
        assert_has(&sandbox.run(1, "export linux game --out out").err, &["dotglade new"]);
    }
}
