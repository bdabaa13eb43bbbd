//! The file that a player can send when a game fails.

use std::backtrace::Backtrace;
use std::env::consts::{ARCH, OS};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use dotglade_storage::{Storage, write_atomically};

use crate::App;
use crate::desktop::say;

/// One fault often causes others, and it is the first ones that matter.
const MOST_BYTES: usize = 256 << 10;

pub(super) struct CrashLog {
    title: String,
    saves: Option<PathBuf>,
    written: Mutex<Written>,
}

struct Written {
    text: String,
    file: Option<PathBuf>,
}

impl CrashLog {
    /// A log that gets every panic from now on. No file is made before its first entry.
    pub fn of_panics(app: &App) -> Arc<Self> {
        let storage = Storage::for_game(app.recipe.storage_name()).ok();
        let engine = env!("CARGO_PKG_VERSION");
        let text = format!("{}, on {OS} {ARCH}, made with Dotglade {engine}\n", app.recipe.title);
        let log = Arc::new(Self {
            title: app.recipe.title.clone(),
            saves: storage.and_then(|storage| Some(storage.folder_path()?.to_owned())),
            written: Mutex::new(Written { text, file: None }),
        });
        let (shared, usual) = (Arc::clone(&log), std::panic::take_hook());
        std::panic::set_hook(Box::new(move |panic| {
            let thread = std::thread::current();
            let thread = thread.name().unwrap_or("unnamed");
            shared.add(&format!("The thread '{thread}' {panic}\n\n{}", Backtrace::force_capture()));
            usual(panic);
        }));
        log
    }

    pub fn add(&self, entry: &str) {
        let mut written = self.written.lock().unwrap_or_else(PoisonError::into_inner);
        if written.text.len() > MOST_BYTES {
            return;
        }
        written.text += &format!("\n{entry}\n");
        let write = |file: &PathBuf| {
            write_atomically(file, |out| out.write_all(written.text.as_bytes())).is_ok()
        };
        let usual = written.file.clone().or_else(|| Some(self.saves.as_ref()?.join("crash.log")));
        written.file = usual.filter(write).or_else(|| new_temporary_file().filter(write));
    }

    /// `what` goes on from the game's title.
    pub fn tell_player(&self, what: &str) {
        let file = self.written.lock().unwrap_or_else(PoisonError::into_inner).file.clone();
        let whereabouts = file.map_or("No log could be written.".to_owned(), |file| {
            format!("To help mend this, send the game's makers this file:\n{}", file.display())
        });
        let message = format!("{} {what}\n\n{whereabouts}", self.title);
        say(&message);
        #[cfg(windows)]
        show_box(&self.title, &message);
    }
}

fn new_temporary_file() -> Option<PathBuf> {
    let file = tempfile::Builder::new().prefix("crash-").suffix(".log").tempfile().ok()?;
    file.into_temp_path().keep().ok()
}

/// An exported game has no console there.
#[cfg(windows)]
fn show_box(title: &str, message: &str) {
    #[link(name = "user32")]
    unsafe extern "system" {
        fn MessageBoxW(owner: isize, text: *const u16, caption: *const u16, kind: u32) -> i32;
    }
    const MB_ICONERROR: u32 = 0x10;
    let [title, message] =
        [title, message].map(|text| text.encode_utf16().chain([0]).collect::<Vec<_>>());
    // SAFETY: both texts end in a zero and outlive the call, and a box needs no owner.
    unsafe { MessageBoxW(0, message.as_ptr(), title.as_ptr(), MB_ICONERROR) };
}
