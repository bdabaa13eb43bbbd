//! The pause menu.

use dotglade_assets::AssetPath;
use dotglade_sim::Hidden;

use super::screen::Screen;
use super::{CONTEXTS, Hook, MenuRole};
use crate::{Game, State};

/// A state that stops game time and shows `menus/pause.json`. Push it over play.
pub struct PauseMenu {
    screen: Screen,
    on_title: Option<Hook>,
}

impl Default for PauseMenu {
    fn default() -> Self {
        Self::new()
    }
}

impl PauseMenu {
    /// With Resume, Settings and Quit.
    pub fn new() -> Self {
        Self { screen: Screen::new("menus/pause.json"), on_title: None }
    }

    /// Shows a button for the title screen too. `on_title` goes there.
    #[must_use]
    pub fn with_title(self, on_title: impl FnMut(&mut Game) + 'static) -> Self {
        Self { on_title: Some(Box::new(on_title)), ..self }
    }

    /// Shows another scene.
    #[must_use]
    pub fn with_scene(mut self, path: impl Into<AssetPath>) -> Self {
        self.screen.path = path.into();
        self
    }

    fn fill(&self, game: &mut Game) {
        for (entity, role) in self.screen.new_items(game) {
            if role == MenuRole::Title && self.on_title.is_none() {
                game.world.insert(entity, Hidden);
            }
        }
    }
}

/// The control that pauses also resumes, unless the menu has a use for it.
fn wants_to_resume(game: &Game) -> bool {
    let uses = ["menu_up", "menu_down", "menu_left", "menu_right", "menu_accept"];
    let is_pressed = |action| game.input.pressed(action);
    is_pressed("menu_back") || (is_pressed("pause") && !uses.into_iter().any(is_pressed))
}

impl State for PauseMenu {
    fn enter(&mut self, game: &mut Game) {
        self.screen.open(game);
        self.fill(game);
    }

    fn update(&mut self, game: &mut Game) {
        self.fill(game);
        match (self.screen.clicked(game), &mut self.on_title) {
            (Some(MenuRole::Title), Some(on_title)) => on_title(game),
            (Some(MenuRole::Back), _) => game.pop_state(),
            _ if wants_to_resume(game) => game.pop_state(),
            _ => {}
        }
    }

    fn exit(&mut self, game: &mut Game) {
        self.screen.close(game);
    }

    fn cover(&mut self, game: &mut Game) {
        self.screen.close(game);
    }

    fn uncover(&mut self, game: &mut Game) {
        self.enter(game);
    }

    fn stops_time(&self) -> bool {
        true
    }

    fn contexts(&self) -> &[&str] {
        CONTEXTS
    }
}
