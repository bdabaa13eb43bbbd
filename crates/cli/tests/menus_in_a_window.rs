//! Drives a whole game in a real window: title, play, pause, a rebinding, quit and a restart.
//!
//! A window needs the main thread, so this has no test harness, and starts itself as the game.

#[path = "commands/display.rs"]
#[expect(dead_code, reason = "the tests of the commands use the rest")]
mod display;
#[path = "commands/sandbox.rs"]
#[expect(dead_code, reason = "the tests of the commands use the rest")]
mod sandbox;

use std::fs::File;
use std::process::Command;

use display::{Display, Running, wait_for};
use dotglade::SettingsMenu;
use dotglade::assets::MemorySource;
use dotglade::prelude::*;
use dotglade::ui::UiEvents;
use sandbox::{Sandbox, assert_has};

const AS_GAME: &str = "DOTGLADE_TEST_AS_GAME";
const RED: [u8; 3] = [255, 0, 0];
const LEVEL: &str = r##"{"entities": [
    {"Camera": {"resolution": 300, "edges": false}, "Transform": {"position": [0, 9, 0], "rotation": [-90, 0, 0]}},
    {"Shape": {}, "Material": {"color": "#ff0000", "unlit": true}, "Player": {"speed": 1}},
    {"SoundEmitter": {"event": "Quiet"}}
]}"##;

struct Playing;

impl State for Playing {
    fn enter(&mut self, game: &mut Game) {
        game.input.capture_mouse(true);
    }

    fn update(&mut self, game: &mut Game) {
        if game.input.pressed("pause") {
            game.push_state(PauseMenu::new());
        }
    }
}

/// Prints a line whenever what the player would see has changed, for the test to wait on.
fn narrator() -> impl FnMut(&mut Game) {
    let (mut said, mut has_looked) = (String::new(), false);
    move |game| {
        let states = [
            ("title", game.is_in::<TitleMenu>()),
            ("play", game.is_in::<Playing>()),
            ("pause", game.is_in::<PauseMenu>()),
            ("settings", game.is_in::<SettingsMenu>()),
        ];
        let state = states.iter().find(|state| state.1).map_or("", |state| state.0);
        let focus = game.world.resource().and_then(UiEvents::focused);
        let focus = focus.and_then(|widget| game.world.get::<Button>(widget));
        has_looked |= game.input.axis2("look").x > 0.0;
        let now = format!(
            "{state} on {:?}{}{}{}",
            focus.map_or("", |button| &button.label),
            if game.input.is_listening() { " listening" } else { "" },
            if game.input.axis2("move").y > 0.0 { " walking" } else { "" },
            if has_looked && state == "play" { " looked" } else { "" },
        );
        if now != said {
            println!("{now}");
            said = now;
        }
    }
}

fn be_the_game() -> ExitCode {
    let files = MemorySource::new();
    files.insert("level.json", LEVEL);
    files.insert("sounds.json", r#"{"events": {"Quiet": {"stop": "Quiet"}}}"#);
    let title = || TitleMenu::new(|game| game.set_state(Playing));
    let app = App::new().title("Window test").window_size(400, 300).assets(files);
    app.scene("level.json").state(title).on_frame(narrator()).run()
}

struct Session<'a> {
    game: Running,
    display: &'a Display,
    home: &'a Sandbox,
}

impl<'a> Session<'a> {
    fn start(display: &'a Display, home: &'a Sandbox) -> Self {
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.env(AS_GAME, "1").env("DISPLAY", &display.name).env("WINIT_X11_SCALE_FACTOR", "1");
        command.env("XDG_CONFIG_HOME", home.path("kept")).env("XDG_DATA_HOME", home.path("kept"));
        // With no configuration, ALSA finds no device, whatever the machine has.
        command.env("ALSA_CONFIG_PATH", "/dev/null").env_remove("WAYLAND_DISPLAY");
        command.stdout(File::create(home.path("out")).unwrap());
        command.stderr(File::create(home.path("err")).unwrap());
        let session = Self { game: Running(command.spawn().unwrap()), display, home };
        session.expect(r#"title on "Play""#);
        display.xdotool("search --sync --name Window.test windowfocus --sync");
        session
    }

    #[track_caller]
    fn expect(&self, line: &str) {
        wait_for(line, || self.home.text("out"), |said| said.lines().last() == Some(line));
    }

    #[track_caller]
    fn does(&self, xdotool: &str, then: &str) {
        self.display.xdotool(xdotool);
        self.expect(then);
    }

    fn top_of_the_cube(&self) -> u32 {
        wait_for("the cube", || self.display.box_of(RED), Option::is_some).unwrap()[1]
    }

    #[track_caller]
    fn walk_up_with(&self, key: &str) {
        let before = self.top_of_the_cube();
        self.does(&format!("keydown {key}"), r#"play on "" walking"#);
        wait_for("the cube to go up", || self.top_of_the_cube(), |&top| top + 4 < before);
        self.does(&format!("keyup {key}"), r#"play on """#);
    }
}

fn main() -> ExitCode {
    if std::env::var_os(AS_GAME).is_some() {
        return be_the_game();
    }
    let Some(display) = Display::start() else { return ExitCode::SUCCESS };
    let home = Sandbox::with(&[]);

    let mut first = Session::start(&display, &home);
    first.does("key Return", r#"play on """#);
    first.walk_up_with("w");
    first.does("key Escape", r#"pause on "Resume""#);
    first.does("key Down", r#"pause on "Settings""#);
    first.does("key Return", r#"settings on """#);
    first.does("key Tab Tab Tab Tab Tab Tab", r#"settings on "W""#);
    first.does("key Return", r#"settings on "…" listening"#);
    first.does("key t", r#"settings on "T""#);
    first.does("key Escape", r#"pause on "Settings""#);
    first.does("key Down", r#"pause on "Quit""#);
    display.xdotool("key Return");
    assert_eq!(first.game.exit_status(), Some(0));
    let said = home.text("err");
    assert_eq!(said.lines().filter(|line| line.contains("silent")).count(), 1, "{said}");

    let second = Session::start(&display, &home);
    second.does("mousemove 200 218 click 1", r#"play on """#);
    second.walk_up_with("t");
    second.does("keydown t", r#"play on "" walking"#);
    let root = display.xdotool("search --maxdepth 0 --name .*");
    second.does(&format!("windowfocus {}", root.trim()), r#"play on """#);
    display.xdotool("keyup t search --name Window.test windowfocus --sync");
    // Motion counts only once the game has heard that it has the focus again.
    let look = || {
        display.xdotool("key w mousemove_relative 2 0");
        home.text("out")
    };
    wait_for("the captured mouse", look, |said| said.contains("looked"));
    assert_eq!(home.text("out").matches("walking").count(), 2, "W no longer walks");
    let folder = std::fs::read_dir(home.path("kept")).unwrap().next().unwrap().unwrap().path();
    assert_has(&std::fs::read_to_string(folder.join("bindings.json")).unwrap(), &["KeyT"]);
    println!("test a_rebinding_in_a_real_window_outlasts_a_restart ... ok");
    ExitCode::SUCCESS
}
