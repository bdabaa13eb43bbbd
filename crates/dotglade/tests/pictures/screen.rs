//! Runs a test on each back end.
//!
//! Opening a device and building pipelines takes longer than most tests do, and a renderer cannot
//! move between threads. So each back end has one thread, which runs every test in turn.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::LazyLock;
use std::sync::mpsc::{Sender, channel};

use dotglade::view::{Backend, Picture};
use dotglade::{Screenshots, save_png};

use crate::scene::Scene;

const BACKENDS: &[Backend] =
    if cfg!(target_os = "linux") { &[Backend::Vulkan, Backend::Gl] } else { &[Backend::Best] };

/// A renderer that earlier tests may have drawn with.
pub struct Screen {
    backend: Backend,
    shots: Screenshots,
    test: String,
    drawn: u32,
}

impl Screen {
    fn new(backend: Backend, test: String) -> Self {
        let shots = Screenshots::new(backend).unwrap_or_else(|error| panic!("{error}"));
        Self { backend, shots, test, drawn: 0 }
    }

    /// A renderer that has drawn nothing, on the same back end.
    pub fn fresh(&self) -> Self {
        Self::new(self.backend, format!("{}-fresh", self.test))
    }

    /// The texel picture of the scene as it now is. The scene must have no problem left to tell.
    #[track_caller]
    pub fn texels(&mut self, scene: &mut Scene) -> Picture {
        assert_eq!(scene.problems(), "");
        let picture = self.shots.texels(scene).unwrap();
        self.keep(picture)
    }

    /// The same for the window's picture.
    #[track_caller]
    pub fn window(&mut self, scene: &mut Scene) -> Picture {
        assert_eq!(scene.problems(), "");
        let picture = self.shots.window(scene).unwrap();
        self.keep(picture)
    }

    fn keep(&mut self, picture: Picture) -> Picture {
        if let Some(folder) = std::env::var_os("DOTGLADE_PICTURES") {
            let name = format!("{}-{:?}-{:03}.png", self.test, self.backend, self.drawn);
            save_png(&picture, std::path::Path::new(&folder).join(name)).unwrap();
        }
        self.drawn += 1;
        picture
    }
}

struct Job {
    name: String,
    test: fn(&mut Screen),
    failures: Sender<String>,
}

thread_local! {
    /// With the file and line, which a panic's payload lacks.
    static LAST_PANIC: Cell<String> = Cell::default();
}

static WORKERS: LazyLock<Vec<Sender<Job>>> = LazyLock::new(|| {
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(move |info| match std::thread::current().name() {
        Some("screen") => LAST_PANIC.set(info.to_string()),
        _ => usual_hook(info),
    }));
    BACKENDS.iter().map(|&backend| start_worker(backend)).collect()
});

fn start_worker(backend: Backend) -> Sender<Job> {
    let (sender, jobs) = channel::<Job>();
    let work = move || {
        let mut kept = None;
        for Job { name, test, failures } in jobs {
            let run = AssertUnwindSafe(|| {
                let screen = kept.get_or_insert_with(|| Screen::new(backend, String::new()));
                (screen.test, screen.drawn) = (name, 0);
                test(screen);
            });
            if panic::catch_unwind(run).is_err() {
                // A device keeps its first error, which would fail the next test too.
                kept = None;
                failures.send(format!("on {backend:?}: {}", LAST_PANIC.take())).unwrap();
            }
        }
    };
    std::thread::Builder::new().name("screen".to_owned()).spawn(work).unwrap();
    sender
}

#[track_caller]
pub fn on_each_backend(test: fn(&mut Screen)) {
    let name = std::thread::current().name().unwrap_or("test").replace("::", "-");
    let (failures, failed) = channel();
    for worker in WORKERS.iter() {
        worker.send(Job { name: name.clone(), test, failures: failures.clone() }).unwrap();
    }
    drop(failures);
    let failed: Vec<_> = failed.iter().collect();
    assert!(failed.is_empty(), "{}", failed.join("\n"));
}
