//! Describes a game, and starts it.

use std::path::PathBuf;
use std::rc::Rc;

use dotglade_assets::{AssetPath, Assets, FolderSource, Problems, Source};
use dotglade_ecs::Component;
use dotglade_game::{Occasion, Recipe, WithMenus};
use dotglade_storage::{OldSave, Storage};
use glam::UVec2;

use crate::{Game, State};

/// A game before it starts: its components, assets, first scene and systems.
///
/// ```
/// use dotglade::prelude::*;
///
/// struct Playing;
///
/// impl State for Playing {
///     fn update(&mut self, game: &mut Game) {
///         if game.input.pressed("pause") {
///             game.push_state(PauseMenu::new());
///         }
///     }
/// }
///
/// // `run` would open a window. `start` gives the game, for a test to play.
/// let mut game = App::new().title("Glade").state(|| Playing).start()?;
/// game.step(1);
/// game.input.tap("pause");
/// game.step(1);
/// assert!(game.is_in::<PauseMenu>());
/// # Ok::<(), Problems>(())
/// ```
#[must_use]
pub struct App {
    pub(crate) recipe: Recipe,
    assets: Option<Assets>,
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
        Self { recipe: Recipe::default(), assets: None }
    }

    /// A game with the same components, and nothing else.
    #[cfg(not(target_arch = "wasm32"))]
    pub(crate) fn bare(&self) -> Self {
        Self { recipe: self.recipe.bare(), assets: None }
    }

    /// Names the window, and heads the title screen.
    pub fn title(self, title: impl Into<String>) -> Self {
        Self { recipe: Recipe { title: title.into(), ..self.recipe }, ..self }
    }

    /// Names the folder of the player's settings and saves, which is otherwise named by the title.
    /// It must never change once the game is out.
    pub fn name(self, name: impl Into<String>) -> Self {
        Self { recipe: Recipe { name: Some(name.into()), ..self.recipe }, ..self }
    }

    /// Sets the window's first size, 1280 × 720 by default. A dense display multiplies it.
    pub fn window_size(self, width: u32, height: u32) -> Self {
        Self {
            recipe: Recipe {
                window_size: UVec2::new(width, height).max(UVec2::ONE),
                ..self.recipe
            },
            ..self
        }
    }

    /// Reads files from `source`, in place of the folder `assets`.
    pub fn assets(self, source: impl Source) -> Self {
        Self { assets: Some(Assets::new(WithMenus(source))), ..self }
    }

    /// Keeps settings and saves here. Otherwise [`run`](Self::run) keeps them in the platform's
    /// usual place, and [`start`](Self::start) in memory.
    pub fn storage(self, storage: Storage) -> Self {
        Self { recipe: Recipe { storage: Some(storage), ..self.recipe }, ..self }
    }

    /// Sets the version of the game's saves, which is 1 at first. For an older save, `migrate` is
    /// called with each version from the save's up to the one before this.
    pub fn save_version(
        self,
        version: u32,
        migrate: impl Fn(u32, &mut OldSave) -> Result<(), String> + 'static,
    ) -> Self {
        Self {
            recipe: Recipe { migration: Some((version, Rc::new(migrate))), ..self.recipe },
            ..self
        }
    }

    /// Lists the string tables in `assets/strings`, with the game's own language first.
    pub fn languages(self, tags: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self {
            recipe: Recipe { languages: tags.into_iter().map(Into::into).collect(), ..self.recipe },
            ..self
        }
    }

    /// Starts with this scene loaded.
    pub fn scene(self, path: impl Into<AssetPath>) -> Self {
        Self { recipe: Recipe { scene: Some(path.into()), ..self.recipe }, ..self }
    }

    /// Starts in the state that `make` gives, which is entered after the scene has loaded and
    /// `on_start` has run. The editor calls it again for each Play.
    pub fn state<S: State>(self, make: impl Fn() -> S + 'static) -> Self {
        self.recipe.systems.borrow_mut().first_state = Some(Box::new(move || Box::new(make())));
        self
    }

    /// Sets the number of ticks a second, 60 by default.
    ///
    /// # Panics
    /// When the game starts, unless it is from 1 to 10,000.
    pub fn tick_rate(self, ticks_per_second: u32) -> Self {
        Self { recipe: Recipe { tick_rate: ticks_per_second, ..self.recipe }, ..self }
    }

    /// Lets scene files, the schema and tweens use one of the game's own components. It takes
    /// the name from any of the engine's that has the same.
    ///
    /// # Panics
    /// If another of the game's own has its name, or it is marked `#[component(runtime)]`.
    pub fn register<T: Component>(mut self) -> Self {
        self.recipe.registry.register::<T>();
        self
    }

    /// Runs `system` once, after the first scene has loaded.
    pub fn on_start(self, system: impl FnMut(&mut Game) + 'static) -> Self {
        self.recipe.systems.borrow_mut().at_start.push(Box::new(system));
        self
    }

    /// Runs `system` whenever a saved scene has been reloaded. Its entities are new ones then, so
    /// this is the place to [`find`](Game::find) them again.
    pub fn on_reload(self, system: impl FnMut(&mut Game) + 'static) -> Self {
        self.recipe.systems.borrow_mut().each_reload.push(Box::new(system));
        self
    }

    /// Runs `system` in every fixed tick, after those added before it. Game logic belongs here.
    pub fn on_tick(self, system: impl FnMut(&mut Game) + 'static) -> Self {
        self.recipe.systems.borrow_mut().each_tick.push(Box::new(profiled(system)));
        self
    }

    /// Runs `system` in every frame, after that frame's ticks.
    pub fn on_frame(self, system: impl FnMut(&mut Game) + 'static) -> Self {
        self.recipe.systems.borrow_mut().each_frame.push(Box::new(profiled(system)));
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
        self,
        occasion: Occasion,
        progress: &mut dyn FnMut(f32),
    ) -> Result<Game, Problems> {
        let in_folder = || Assets::new(WithMenus(FolderSource::game(home().join("assets"))));
        self.recipe.start(self.assets.unwrap_or_else(in_folder), occasion, progress)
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

/// Gives a system a span with its function's name.
fn profiled<S: FnMut(&mut Game)>(mut system: S) -> impl FnMut(&mut Game) {
    move |game| {
        tracing::info_span!("system", name = std::any::type_name::<S>()).in_scope(|| system(game))
    }
}

pub(crate) fn home() -> PathBuf {
    let beside_program = || Some(std::env::current_exe().ok()?.parent()?.to_owned());
    std::env::var_os("CARGO_MANIFEST_DIR")
        .map(PathBuf::from)
        .or_else(beside_program)
        .unwrap_or_default()
}
