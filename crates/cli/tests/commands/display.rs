//! An X display of a test's own, with hands and eyes.

use std::fmt::Debug;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use image::RgbImage;

use crate::sandbox::{box_of, expect};

/// Only a test that fails waits so long.
const PATIENCE: Duration = Duration::from_secs(60);

/// A process that does not outlive its test.
pub struct Running(pub Child);

impl Running {
    pub fn exit_status(&mut self) -> Option<i32> {
        wait_for("the process to end", || self.0.try_wait().unwrap(), Option::is_some)?.code()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).unwrap();
    }
}

/// Looks until what it sees is right, and returns that.
#[track_caller]
pub fn wait_for<T: Debug>(
    what: &str,
    mut look: impl FnMut() -> T,
    is_right: impl Fn(&T) -> bool,
) -> T {
    let start = Instant::now();
    loop {
        let seen = look();
        if is_right(&seen) {
            return seen;
        }
        assert!(start.elapsed() < PATIENCE, "waited in vain for {what}, and saw {seen:?}");
        std::thread::sleep(Duration::from_millis(30));
    }
}

/// It has no window manager, so a window opens at the top left and has no frame.
pub struct Display {
    pub name: String,
    _server: Running,
}

impl Display {
    /// `None`, with a word of why, if a tool is not installed.
    pub fn start() -> Option<Self> {
        Self::of_size(400, 300)
    }

    pub fn of_size(width: u32, height: u32) -> Option<Self> {
        for tool in ["Xvfb", "xdotool", "import"] {
            if Command::new(tool).arg("-help").output().is_err() {
                println!("skipped: a real window needs {tool}, which is not installed");
                return None;
            }
        }
        let mut command = Command::new("Xvfb");
        command.args(
            format!("-displayfd 1 -screen 0 {width}x{height}x24 -nolisten tcp -noreset").split(' '),
        );
        let mut server =
            Running(command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        assert!(!number.is_empty(), "Xvfb did not start");
        Some(Self { name: format!(":{}", number.trim()), _server: server })
    }

    #[track_caller]
    pub fn xdotool(&self, line: &str) -> String {
        expect(0, Command::new("xdotool").args(line.split(' ')).env("DISPLAY", &self.name)).out
    }

    pub fn picture(&self) -> RgbImage {
        picture_of(&self.name)
    }

    pub fn box_of(&self, color: [u8; 3]) -> Option<[u32; 4]> {
        box_of(&self.picture(), color)
    }

    /// Waits until a colour fills just this box.
    #[track_caller]
    pub fn expect(&self, what: &str, color: [u8; 3], place: [u32; 4]) {
        wait_for(what, || self.box_of(color), |&seen| seen == Some(place));
    }
}

/// All that the display of this name shows.
pub fn picture_of(display: &str) -> RgbImage {
    let mut import = Command::new("import");
    import.args(["-silent", "-window", "root", "png24:-"]).env("DISPLAY", display);
    image::load_from_memory(&import.output().unwrap().stdout).unwrap().into_rgb8()
}
