//! All that a game is started from.

use std::cell::RefCell;
use std::rc::Rc;

use dotglade_assets::{AssetPath, Assets, Problems};
use dotglade_ecs::Registry;
use dotglade_sim::{Stepper, engine_registry};
use dotglade_storage::{OldSave, Saves, Storage};
use glam::UVec2;

use crate::Game;
use crate::game::{Profile, Systems};
use crate::menus::MenuItem;

type Migration = Rc<dyn Fn(u32, &mut OldSave) -> Result<(), String>>;

/// What an `App` has been told. It can be started many times, as the editor does for each Play.
#[derive(Clone)]
pub struct Recipe {
    /// Names the window, and heads the title screen.
    pub title: String,
    /// The window's first size.
    pub window_size: UVec2,
    /// Names the folder of settings and saves, in place of the title.
    pub name: Option<String>,
    /// The components that files may name.
    pub registry: Registry,
    /// Where settings and saves are kept, in place of what the occasion says.
    pub storage: Option<Storage>,
    /// The version of saves, and what brings an older one up to it.
    pub migration: Option<(u32, Migration)>,
    /// The string tables.
    pub languages: Vec<String>,
    /// The first scene.
    pub scene: Option<AssetPath>,
    /// Ticks a second.
    pub tick_rate: u32,
    /// The game's own code, shared by all games that are started from this.
    pub systems: Rc<RefCell<Systems>>,
}

/// How a game is played, which decides what it takes from the machine.
#[derive(Clone, Copy, PartialEq)]
pub enum Occasion {
    /// By a test or a tool. Nothing on the machine is read or written.
    Headless,
    /// By a player.
    Live,
    /// By a player who is being recorded. It starts with no saves, as its replay will.
    Recorded,
    /// By a replay, which must change nothing that the player has stored.
    Replayed,
}

impl Default for Recipe {
    fn default() -> Self {
        let mut registry = engine_registry();
        dotglade_outdoors::register(&mut registry);
        #[cfg(feature = "collision")]
        {
            dotglade_collision::register(&mut registry);
            dotglade_paths::register(&mut registry);
        }
        #[cfg(not(feature = "collision"))]
        registry.switched_off.extend(
            ["Agent", "Body", "Character", "Collider", "Gravity"].map(|name| (name, "collision")),
        );
        dotglade_sound::register(&mut registry);
        dotglade_storage::register(&mut registry);
        registry.register::<MenuItem>();
        registry.yield_names();
        Self {
            title: "Dotglade".to_owned(),
            window_size: UVec2::new(1280, 720),
            name: None,
            registry,
            storage: None,
            migration: None,
            languages: Vec::new(),
            scene: None,
            tick_rate: 60,
            systems: Rc::default(),
        }
    }
}

impl Recipe {
    /// A game with the same components, and nothing else.
    pub fn bare(&self) -> Self {
        Self { registry: self.registry.clone(), ..Self::default() }
    }

    /// The name of the folder of settings and saves.
    pub fn storage_name(&self) -> &str {
        self.name.as_ref().unwrap_or(&self.title)
    }

    /// Fails only if the first scene does not load.
    pub fn start(
        &self,
        assets: Assets,
        occasion: Occasion,
        progress: &mut dyn FnMut(f32),
    ) -> Result<Game, Problems> {
        let storage = self.storage.clone().map(Ok).unwrap_or_else(|| match occasion {
            Occasion::Headless => Ok(Storage::memory()),
            _ => Storage::for_game(self.storage_name()),
        });
        let (storage, denied) =
            (storage.clone().unwrap_or_else(|_| Storage::memory()), storage.err());
        let has_saves = matches!(occasion, Occasion::Headless | Occasion::Live);
        let mut saves = Saves::new(if has_saves { storage.clone() } else { Storage::memory() });
        if let Some((version, migrate)) = self.migration.clone() {
            saves.set_version(version);
            saves.set_migration(Box::new(move |from, save| migrate(from, save)));
        }
        let mut profile = Profile::new(storage);
        profile.usual_language =
            self.languages.first().filter(|_| occasion == Occasion::Headless).cloned();

        let (registry, systems) = (self.registry.clone(), Rc::clone(&self.systems));
        let stepper = Stepper::with_tick_rate(self.tick_rate);
        let mut game = Game::new(registry, assets, stepper, systems, profile, saves);
        game.title.clone_from(&self.title);
        game.set_window_size(self.window_size.x, self.window_size.y);
        game.report(Problems::from_iter(denied));
        game.strings.set_languages(&self.languages);
        game.open_profile();
        if occasion == Occasion::Replayed {
            game.leave_profile_alone();
        }

        if let Some(scene) = &self.scene {
            game.add_scene_with_progress(scene, progress)?;
        }
        if let Some(first_state) = &self.systems.borrow().first_state {
            game.set_boxed_state(first_state());
        }
        game.run(|systems| &mut systems.at_start);
        game.change_states();
        game.settle();
        Ok(game)
    }
}
