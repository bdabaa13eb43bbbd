//! Describes a game, and starts it.

use std::path::PathBuf;

use dotglade_assets::{AssetPath, Assets, FolderSource, Problems, Source};
use dotglade_ecs::{Component, Registry};
use dotglade_sim::{Stepper, engine_registry};
use dotglade_storage::{OldSave, Saves, Storage};
use glam::UVec2;

use crate::game::{Profile, Systems};
use crate::menus::{MenuItem, WithMenus};
use crate::{Game, State};

type Start = Box<dyn FnOnce(&mut Game)>;
type Migration = Box<dyn Fn(u32, &mut OldSave) -> Result<(), String>>;

/// A game before it starts: its components, assets, first scene and systems.
#[must_use]
pub struct App {
    pub(crate) title: String,
    pub(crate) window_size: UVec2,
    name: Option<String>,
    registry: Registry,
    assets: Option<Assets>,
    storage: Option<Storage>,
    migration: Option<(u32, Migration)>,
    languages: Vec<String>,
    scene: Option<AssetPath>,
    state: Option<Box<dyn State>>,
    stepper: Stepper,
    starts: Vec<Start>,
    systems: Systems,
}

/// How a game is played, which decides what it takes from the machine.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Occasion {
    /// By a test or a tool. Nothing on the machine is read or written.
    Headless,
    /// By a player.
    Live,
    /// By a player who is being recorded. It starts with no saves, as its replay will.
    #[cfg_attr(target_arch = "wasm32", expect(dead_code, reason = "a page records nothing"))]
    Recorded,
    /// By a replay, which must change nothing that the player has stored.
    Replayed,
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
        let mut registry = engine_registry();
        dotglade_outdoors::register(&mut registry);
        dotglade_sound::register(&mut registry);
        dotglade_storage::register(&mut registry);
        registry.register::<MenuItem>();
        registry.yield_names();
        Self {
            title: "Dotglade".to_owned(),
            window_size: UVec2::new(1280, 720),
            name: None,
            registry,
            assets: None,
            storage: None,
            migration: None,
            languages: Vec::new(),
            scene: None,
            state: None,
            stepper: Stepper::default(),
            starts: Vec::new(),
            systems: Systems::default(),
        }
    }

    /// A game with the same components, and nothing else.
    #[cfg(not(target_arch = "wasm32"))]
    pub(crate) fn bare(&self) -> Self {
        Self { registry: self.registry.clone(), ..Self::new() }
    }

    /// Names the window, and heads the title screen.
    pub fn title(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// Names the folder of the player's settings and saves, which is otherwise named by the title.
    /// It must never change once the game is out.
    pub fn name(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    pub(crate) fn storage_name(&self) -> &str {
        self.name.as_ref().unwrap_or(&self.title)
    }

    /// Sets the window's first size, 1280 × 720 by default. A dense display multiplies it.
    pub fn window_size(self, width: u32, height: u32) -> Self {
        Self { window_size: UVec2::new(width, height).max(UVec2::ONE), ..self }
    }

    /// Reads files from `source`, in place of the folder `assets`.
    pub fn assets(self, source: impl Source) -> Self {
        Self { assets: Some(Assets::new(WithMenus(source))), ..self }
    }

    /// Keeps settings and saves here. Otherwise [`run`](Self::run) keeps them in the platform's
    /// usual place, and [`start`](Self::start) in memory.
    pub fn storage(self, storage: Storage) -> Self {
        Self { storage: Some(storage), ..self }
    }

    /// Sets the version of the game's saves, which is 1 at first. For an older save, `migrate` is
    /// called with each version from the save's up to the one before this.
    pub fn save_version(
        self,
        version: u32,
        migrate: impl Fn(u32, &mut OldSave) -> Result<(), String> + 'static,
    ) -> Self {
        Self { migration: Some((version, Box::new(migrate))), ..self }
    }

    /// Lists the string tables in `assets/strings`, with the game's own language first.
    pub fn languages(self, tags: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { languages: tags.into_iter().map(Into::into).collect(), ..self }
    }

    /// Starts with this scene loaded.
    pub fn scene(self, path: impl Into<AssetPath>) -> Self {
        Self { scene: Some(path.into()), ..self }
    }

    /// Starts in this state, which is entered after the scene has loaded and `on_start` has run.
    pub fn state(self, state: impl State) -> Self {
        Self { state: Some(Box::new(state)), ..self }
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
        self.start_for(Occasion::Headless, progress)
    }

    pub(crate) fn start_for(
        mut self,
        occasion: Occasion,
        progress: &mut dyn FnMut(f32),
    ) -> Result<Game, Problems> {
        let storage = self.storage.take().map(Ok).unwrap_or_else(|| match occasion {
            Occasion::Headless => Ok(Storage::memory()),
            _ => Storage::for_game(self.storage_name()),
        });
        let (storage, denied) =
            (storage.clone().unwrap_or_else(|_| Storage::memory()), storage.err());
        let has_saves = matches!(occasion, Occasion::Headless | Occasion::Live);
        let mut saves = Saves::new(if has_saves { storage.clone() } else { Storage::memory() });
        if let Some((version, migrate)) = self.migration {
            saves.set_version(version);
            saves.set_migration(migrate);
        }
        let mut profile = Profile::new(storage);
        profile.usual_language =
            self.languages.first().filter(|_| occasion == Occasion::Headless).cloned();

        let in_folder = || Assets::new(WithMenus(FolderSource::game(home().join("assets"))));
        let assets = self.assets.unwrap_or_else(in_folder);
        let mut game = Game::new(self.registry, assets, self.stepper, self.systems, profile, saves);
        game.title = self.title;
        game.set_window_size(self.window_size.x, self.window_size.y);
        game.tell(denied.into_iter().collect());
        game.strings.set_languages(&self.languages);
        game.open_profile();
        if occasion == Occasion::Replayed {
            game.leave_profile_alone();
        }

        if let Some(scene) = &self.scene {
            game.add_scene_with_progress(scene, progress)?;
        }
        self.state.into_iter().for_each(|state| game.set_boxed_state(state));
        self.starts.into_iter().for_each(|start| start(&mut game));
        game.change_states();
        game.settle();
        Ok(game)
    }

    /// Opens a window and plays until it is closed. Problems are printed as they turn up, and
    /// files that are saved meanwhile are reloaded. If the program's first argument is a command,
    /// such as `check`, it answers that instead.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn run(self) -> std::process::ExitCode {
        match cfg!(feature = "shipped") {
            true => crate::shipped::run_game(self),
            false => crate::cli::run_game(self),
        }
    }

    /// Plays in the page that `dotglade export web` writes. It returns once the game has started,
    /// and the browser goes on calling the game.
    #[cfg(target_arch = "wasm32")]
    pub fn run(self) -> std::process::ExitCode {
        crate::web::run_game(self)
    }
}

pub(crate) fn home() -> PathBuf {
    let beside_program = || Some(std::env::current_exe().ok()?.parent()?.to_owned());
    std::env::var_os("CARGO_MANIFEST_DIR")
        .map(PathBuf::from)
        .or_else(beside_program)
        .unwrap_or_default()
}
