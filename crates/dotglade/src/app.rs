//! Describes a game, and starts it.

use std::path::PathBuf;

use dotglade_assets::{AssetPath, Assets, FolderSource, Problems, Source};
use dotglade_ecs::{Component, Registry};
use dotglade_sim::{Stepper, engine_registry};
use glam::UVec2;

use crate::Game;
use crate::game::Systems;

type Start = Box<dyn FnOnce(&mut Game)>;

/// A game before it starts: its components, assets, first scene and systems.
#[must_use]
pub struct App {
    pub(crate) title: String,
    pub(crate) window_size: UVec2,
    registry: Registry,
    assets: Option<Assets>,
    scene: Option<AssetPath>,
    stepper: Stepper,
    starts: Vec<Start>,
    systems: Systems,
}

impl Default for App {
    fn default() -> Self {
        Self::new()
    }
}

impl App {
    /// A game with nothing in it, whose files are in the folder `assets`: beside `Cargo.toml` under
    /// `cargo run`, and otherwise beside the program.
    pub fn new() -> Self {
        Self {
            title: "Dotglade".to_owned(),
            window_size: UVec2::new(1280, 720),
            registry: engine_registry(),
            assets: None,
            scene: None,
            stepper: Stepper::default(),
            starts: Vec::new(),
            systems: Systems::default(),
        }
    }

    /// Names the window.
    pub fn title(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// Sets the window's first size, 1280 × 720 by default. A dense display multiplies it.
    pub fn window_size(self, width: u32, height: u32) -> Self {
        Self { window_size: UVec2::new(width, height).max(UVec2::ONE), ..self }
    }

    /// Reads files from `source`, in place of the folder `assets`.
    pub fn assets(self, source: impl Source) -> Self {
        Self { assets: Some(Assets::new(source)), ..self }
    }

    /// Starts with this scene loaded.
    pub fn scene(self, path: impl Into<AssetPath>) -> Self {
        Self { scene: Some(path.into()), ..self }
    }

    /// Sets the number of ticks a second, 60 by default.
    ///
    /// # Panics
    /// Unless it is from 1 to 10,000.
    pub fn tick_rate(self, ticks_per_second: u32) -> Self {
        Self { stepper: Stepper::with_tick_rate(ticks_per_second), ..self }
    }

    /// Lets scene files, the schema and tweens use one of the game's own components. It takes
    /// the name from any of the engine's that has the same.
    ///
    /// # Panics
    /// If another of the game's own has its name, or it is marked `#[component(runtime)]`.
    pub fn register<T: Component>(mut self) -> Self {
        self.registry.register::<T>();
        self
    }

    /// Runs `system` once, after the first scene has loaded.
    pub fn on_start(mut self, system: impl FnOnce(&mut Game) + 'static) -> Self {
        self.starts.push(Box::new(system));
        self
    }

    /// Runs `system` whenever a saved scene has been reloaded. Its entities are new ones then, so
    /// this is the place to [`find`](Game::find) them again.
    pub fn on_reload(mut self, system: impl FnMut(&mut Game) + 'static) -> Self {
        self.systems.each_reload.push(Box::new(system));
        self
    }

    /// Runs `system` in every fixed tick, after those added before it. Game logic belongs here.
    pub fn on_tick(mut self, system: impl FnMut(&mut Game) + 'static) -> Self {
        self.systems.each_tick.push(Box::new(system));
        self
    }

    /// Runs `system` in every frame, after that frame's ticks.
    pub fn on_frame(mut self, system: impl FnMut(&mut Game) + 'static) -> Self {
        self.systems.each_frame.push(Box::new(system));
        self
    }

    /// Starts the game with no window, for tests and tools to [`advance`](Game::advance).
    ///
    /// It fails only if the first scene does not load. Other faults, such as a missing model, wait
    /// in [`Game::take_problems`].
    pub fn start(self) -> Result<Game, Problems> {
        self.start_with_progress(&mut |_| {})
    }

    pub(crate) fn start_with_progress(
        self,
        progress: &mut dyn FnMut(f32),
    ) -> Result<Game, Problems> {
        let assets =
            self.assets.unwrap_or_else(|| Assets::new(FolderSource::game(home().join("assets"))));
        let mut game =
            Game::new(self.registry, assets, self.stepper, self.systems, self.window_size);
        if let Some(scene) = &self.scene {
            game.add_scene_with_progress(scene, progress)?;
        }
        for start in self.starts {
            start(&mut game);
        }
        game.settle();
        Ok(game)
    }

    /// Opens a window and plays until it is closed. Problems are printed as they turn up, and
    /// files that are saved meanwhile are reloaded.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn run(self) -> std::process::ExitCode {
        let title = self.title.clone();
        let played = self.start().and_then(|game| crate::desktop::play(game, &title, None));
        crate::desktop::exit_code(played)
    }
}

fn home() -> PathBuf {
    let beside_program = || Some(std::env::current_exe().ok()?.parent()?.to_owned());
    std::env::var_os("CARGO_MANIFEST_DIR")
        .map(PathBuf::from)
        .or_else(beside_program)
        .unwrap_or_default()
}
