//! A Cargo project that builds in a second, because its `dotglade` is a few lines. It shows what
//! the command asks of Cargo and of a game's program. `starter.rs` has the real thing.

use crate::sandbox::Sandbox;

const MAIN: &str = r#"fn main() {
    let words: Vec<String> = std::env::args().skip(1).collect();
    match words.first().map(String::as_str) {
        None => println!("shipped: {}", dotglade::IS_SHIPPED),
        Some("preflight") if std::path::Path::new("assets/broken").exists() => std::process::exit(1),
        Some("preflight") => println!("the game's own line\n\"Tiny <1>\""),
        Some("edit") => println!("editor: {} {}", dotglade::HAS_EDITOR, words[3]),
        _ => println!("{}", words.join("|")),
    }
    std::process::exit(std::env::var("STATUS").map_or(0, |status| status.parse().unwrap()));
}"#;

const ENGINE: &str = r#"
[features]
editor = []
shipped = []
[dependencies]
linked = { path = "../linked" }
unused = { path = "../unused", optional = true }
[build-dependencies]
tool = { path = "../tool" }"#;

const ENGINE_CODE: &str = r#"
pub const IS_SHIPPED: bool = cfg!(feature = "shipped");
pub const HAS_EDITOR: bool = cfg!(feature = "editor");"#;

/// The project is in `game`.
pub fn small_game() -> Sandbox {
    let sandbox = Sandbox::with(&[
        ("game/src/main.rs", MAIN),
        ("game/assets/main.json", r#"{"entities": []}"#),
        ("game/assets/Art/a.txt", "art"),
        ("game/assets/.hidden/secret", "secret"),
        ("dotglade/src/lib.rs", ENGINE_CODE),
    ]);
    let manifest = |folder: &str, name: &str, rest: &str| {
        let head = format!("[package]\nname = '{name}'\nedition = '2024'\nlicense = 'MIT'\n");
        sandbox.write(&format!("{folder}/Cargo.toml"), head + rest);
    };
    manifest("game", "tiny", "[dependencies]\ndotglade.path = '../dotglade'\n[workspace]");
    manifest("dotglade", "dotglade", ENGINE);
    for name in ["linked", "unused", "tool"] {
        manifest(name, name, "");
        sandbox.write(&format!("{name}/src/lib.rs"), "");
        sandbox.write(&format!("{name}/License.md"), format!("Copyright the {name} people"));
    }
    sandbox
}
