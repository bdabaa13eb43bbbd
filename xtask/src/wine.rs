//! Exports a new game for Windows, plays it under Wine, and compares it with the same on Linux.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::{cargo, packages, run, spell, workspace};

const TARGET: &str = "x86_64-pc-windows-gnu";
/// The game's folder, and so its program and its title too.
const GAME: &str = "Starter";
/// The share of pixels that may differ. Grass and water move with the clock.
const ALIKE: f64 = 0.05;
/// The share that a walk must change.
const MOVED: f64 = 0.20;
/// For ImageMagick: whether a point is blue, as the title menu's button is and the grass is not.
const HAS_MENU: &str = "%[fx:p{w*0.39,h*0.78}.b-p{w*0.39,h*0.78}.g>0.1]";
/// Rust's standard library imports this function, which Wine 8 lacks.
const PROCESS_PRNG: &str =
    "LIBRARY bcryptprimitives\nEXPORTS\nProcessPrng=advapi32.SystemFunction036\n";

/// `export_flags` go to `dotglade export`.
pub fn wine(export_flags: &[&str]) -> Result<(), String> {
    let wanted = [packages::TO_BUILD, packages::TO_PLAY, packages::TO_TEST, packages::FOR_WINDOWS];
    packages::ensure(&wanted.concat())?;
    let target = workspace().join("target");
    let folder = target.join("wine");
    let (game, export) = (folder.join(GAME), folder.join("export"));
    if game.exists() {
        fs::remove_dir_all(&game).map_err(at(&game))?;
    }

    run(cargo("build")
        .args(["--workspace", "--bin", "dotglade"])
        .env("CARGO_TARGET_DIR", &target))?;
    let tools = output(Command::new(workspace().join(".ci/toolchain")).arg(TARGET))?;
    let path = format!("{tools}:{}", std::env::var("PATH").unwrap_or_default());
    let dotglade = |words: &[&str]| {
        let mut command = Command::new(target.join("debug/dotglade"));
        command.args(words).env("PATH", &path).env("CARGO_TARGET_DIR", &target);
        command
    };
    run(dotglade(&["new"]).arg(&game))?;
    // Drifting shadows would change the picture as much as a walk does.
    let scene = game.join("assets/main.json");
    let text = fs::read_to_string(&scene).map_err(at(&scene))?;
    fs::write(&scene, text.replace("\"cover\": 0.2", "\"cover\": 0")).map_err(at(&scene))?;
    run(dotglade(&["export", "windows"]).arg(&game).arg("--out").arg(&export).args(export_flags))?;
    let program = export.join(GAME.to_lowercase()).with_extension("exe");
    let headers = output(Command::new("x86_64-w64-mingw32-objdump").arg("-p").arg(&program))?;
    if !headers.contains("(Windows GUI)") {
        return Err(format!("{} would open a console", program.display()));
    }

    let display = Display::start()?;
    // The export has built this to check the assets.
    let mut native = Command::new(target.join("debug").join(GAME.to_lowercase()));
    native.env("CARGO_MANIFEST_DIR", &game).env("XDG_DATA_HOME", game.join("data"));
    let [native, _] = display.play(&mut native, &folder.join("linux"))?;

    let prefix = folder.join("prefix");
    let in_prefix = |program: &str| {
        let mut command = Command::new(program);
        command.env("WINEPREFIX", &prefix).env("WINEDEBUG", "-all").env("DISPLAY", &display.name);
        command.env("WINEDLLOVERRIDES", "mscoree,mshtml,winemenubuilder.exe=").current_dir("/");
        command
    };
    run(in_prefix("wine").args(["wineboot", "--init"]))?;
    add_missing_library(&prefix)?;
    let played = display.play(in_prefix("wine").arg(&program), &folder.join("windows"));
    // Ends the programs of this prefix, and no others.
    in_prefix("wineserver").arg("--kill").status().map_err(|error| error.to_string())?;
    let [standing, walked] = played?;

    let (from_native, by_walking) =
        (difference(&native, &standing)?, difference(&standing, &walked)?);
    println!(
        "{:.1}% of the picture differs from Linux's, and walking changed {:.1}%. The pictures are in {}",
        from_native * 100.0,
        by_walking * 100.0,
        folder.display()
    );
    match from_native < ALIKE {
        true => Ok(()),
        false => Err("the picture under Wine is not like the one on Linux".into()),
    }
}

fn add_missing_library(prefix: &Path) -> Result<(), String> {
    let library = prefix.join("drive_c/windows/system32/bcryptprimitives.dll");
    if library.exists() {
        return Ok(());
    }
    let exports = prefix.join("bcryptprimitives.def");
    fs::write(&exports, PROCESS_PRNG).map_err(at(&exports))?;
    run(Command::new("x86_64-w64-mingw32-gcc").arg("-shared").arg(exports).arg("-o").arg(library))
}

/// A process that ends when this is dropped.
struct Running(Child);

impl Running {
    fn start(command: &mut Command) -> Result<Self, String> {
        command.spawn().map(Self).map_err(|error| format!("`{}`: {error}", spell(command)))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).ok();
    }
}

/// An X server with no screen.
struct Display {
    name: String,
    _server: Running,
}

impl Display {
    fn start() -> Result<Self, String> {
        let mut command = Command::new("Xvfb");
        command.args("-displayfd 1 -nolisten tcp -noreset -screen 0 1400x900x24".split(' '));
        let mut server = Running::start(command.stdout(Stdio::piped()))?;
        let line = server.0.stdout.take().and_then(|out| BufReader::new(out).lines().next()?.ok());
        Ok(Self { name: format!(":{}", line.ok_or("Xvfb did not start")?), _server: server })
    }

    fn ask(&self, program: &str, arguments: &[&str]) -> Result<String, String> {
        output(Command::new(program).args(arguments).env("DISPLAY", &self.name))
    }

    /// Leaves the title menu and walks, and gives the pictures from before and after the walk.
    fn play(&self, game: &mut Command, name: &Path) -> Result<[PathBuf; 2], String> {
        game.env("DISPLAY", &self.name).env_remove("WAYLAND_DISPLAY").env("WGPU_BACKEND", "vulkan");
        let _game = Running::start(game)?;
        let window = wait_for("the game's window", || {
            let found = self.ask("xdotool", &["search", "--onlyvisible", "--name", GAME]);
            Ok(found.ok().and_then(|all| all.lines().next().map(str::to_owned)))
        })?;
        let [title, standing, walked] =
            ["title.png", "standing.png", "walked.png"].map(|end| name.with_extension(end));
        let shoot = |file: &Path| {
            self.ask("import", &["-window", &window, &format!("png24:{}", file.display())])
        };
        // Frames may be far apart with a software driver, so each step waits to be seen.
        let until_menu = |is_shown: &str, file: &Path| {
            wait_for(&file.display().to_string(), || {
                shoot(file)?;
                let seen = output(Command::new("identify").args(["-format", HAS_MENU]).arg(file))?;
                Ok((seen == is_shown).then_some(()))
            })
        };
        until_menu("1", &title)?;
        self.ask("xdotool", &["windowfocus", "--sync", &window, "sleep", "2", "key", "Return"])?;
        until_menu("0", &standing)?;
        self.ask("xdotool", &["keydown", "s"])?;
        let outcome = wait_for("the hero to walk", || {
            shoot(&walked)?;
            Ok((difference(&standing, &walked)? > MOVED).then_some(()))
        });
        self.ask("xdotool", &["keyup", "s"])?;
        outcome.map(|()| [standing, walked])
    }
}

fn wait_for<T>(
    what: &str,
    mut look: impl FnMut() -> Result<Option<T>, String>,
) -> Result<T, String> {
    let start = Instant::now();
    while start.elapsed() < Duration::from_secs(120) {
        if let Some(found) = look()? {
            return Ok(found);
        }
        sleep(Duration::from_millis(500));
    }
    Err(format!("waited two minutes in vain for {what}"))
}

/// The share of pixels whose colours are clearly apart.
fn difference(one: &Path, other: &Path) -> Result<f64, String> {
    let how = "-compose difference -composite -separate -evaluate-sequence max -threshold 12% \
               -format %[fx:mean] info:";
    let share = output(Command::new("convert").args([one, other]).args(how.split(' ')))?;
    share.parse().map_err(|_| format!("ImageMagick said {share:?}, which is no number"))
}

fn output(command: &mut Command) -> Result<String, String> {
    match command.stderr(Stdio::inherit()).output() {
        Ok(said) if said.status.success() => {
            Ok(String::from_utf8_lossy(&said.stdout).trim().into())
        }
        Ok(said) => Err(format!("`{}` failed ({})", spell(command), said.status)),
        Err(error) => Err(format!("could not start `{}`: {error}", spell(command))),
    }
}

fn at(path: &Path) -> impl Fn(std::io::Error) -> String {
    move |error| format!("{}: {error}", path.display())
}
