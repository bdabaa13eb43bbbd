//! What every menu does with its scene.

use dotglade_assets::AssetPath;
use dotglade_ecs::{Component, Entity, Without};
use dotglade_sim::{AutoFocus, Hidden, SceneId, Text, UiEvent, UiEvents};

use super::{MenuItem, MenuRole, SettingsMenu};
use crate::Game;

/// On an item that shows what it should. A scene that is reloaded has new items, with none.
struct Filled;

impl Component for Filled {}

/// A menu's scene. It is loaded only while its state is on top, so all items are the top menu's.
pub(super) struct Screen {
    pub path: AssetPath,
    scene: Option<SceneId>,
    /// The role of the button that was clicked last, which gets the focus back.
    last_clicked: Option<MenuRole>,
    had_the_mouse: bool,
}

impl Screen {
    pub fn new(path: &str) -> Self {
        Self { path: path.into(), scene: None, last_clicked: None, had_the_mouse: false }
    }

    pub fn open(&mut self, game: &mut Game) {
        self.scene = game.add_state_scene(self.path.clone()).map_err(|all| game.report(all)).ok();
        self.had_the_mouse = game.input.is_mouse_captured();
        game.input.capture_mouse(false);
    }

    pub fn close(&mut self, game: &mut Game) {
        if let Some(scene) = self.scene.take() {
            game.unload_scene(scene);
        }
        game.input.capture_mouse(std::mem::take(&mut self.had_the_mouse));
    }

    /// Fills in the items that all menus share, and returns the others that have yet to be.
    pub fn new_items(&self, game: &mut Game) -> Vec<(Entity, MenuRole)> {
        let world = &mut game.world;
        let new = world.query::<(&MenuItem, Without<Filled>)>();
        let new: Vec<_> = new.map(|(entity, (item, _))| (entity, item.role)).collect();
        for &(entity, role) in &new {
            world.insert(entity, Filled);
            if Some(role) == self.last_clicked {
                let others: Vec<_> = new.iter().map(|&(other, _)| other).collect();
                others.into_iter().for_each(|other| _ = world.remove::<AutoFocus>(other));
                world.insert(entity, AutoFocus);
            }
            match (role, world.get_mut::<Text>(entity)) {
                (MenuRole::GameTitle, Some(text)) => text.text.clone_from(&game.title),
                (MenuRole::Quit, _) if cfg!(target_arch = "wasm32") => {
                    world.insert(entity, Hidden);
                }
                _ => {}
            }
        }
        new
    }

    /// Acts on the buttons that all menus share, and returns the role of any other that was clicked.
    pub fn clicked(&mut self, game: &mut Game) -> Option<MenuRole> {
        let role = events(game).into_iter().find_map(|event| match event {
            UiEvent::Clicked(entity) => game.world.get::<MenuItem>(entity).map(|item| item.role),
            _ => None,
        })?;
        self.last_clicked = Some(role);
        match role {
            MenuRole::Settings => game.push_state(SettingsMenu::new()),
            MenuRole::Quit => game.quit(),
            other => return Some(other),
        }
        None
    }
}

pub(super) fn events(game: &Game) -> Vec<UiEvent> {
    game.world.resource::<UiEvents>().into_iter().flat_map(UiEvents::iter).collect()
}

/// A message from the game's string tables, or else the English.
pub(super) fn wording(game: &Game, key: &str, english: &str) -> String {
    game.strings.try_get(key).unwrap_or_else(|| english.to_owned())
}
