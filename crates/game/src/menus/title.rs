//! The title screen.

use dotglade_assets::AssetPath;
use dotglade_sim::{AutoFocus, Hidden};

use super::screen::Screen;
use super::{CONTEXTS, Hook, MenuRole, items};
use crate::{Game, State};

type ContinueHook = Box<dyn FnMut(&mut Game, &str)>;

/// A state that shows `menus/title.json` over the world, which goes on behind it.
pub struct TitleMenu {
    screen: Screen,
    on_play: Hook,
    on_continue: Option<ContinueHook>,
}

impl TitleMenu {
    /// `on_play` starts a new game, as with [`Game::set_state`] or [`Game::change_scene`].
    pub fn new(on_play: impl FnMut(&mut Game) + 'static) -> Self {
        let screen = Screen::new("menus/title.json");
        Self { screen, on_play: Box::new(on_play), on_continue: None }
    }

    /// Shows Continue whenever there is a save. `on_continue` is given the latest slot.
    #[must_use]
    pub fn with_continue(self, on_continue: impl FnMut(&mut Game, &str) + 'static) -> Self {
        Self { on_continue: Some(Box::new(on_continue)), ..self }
    }

    /// Shows another scene.
    #[must_use]
    pub fn with_scene(mut self, path: impl Into<AssetPath>) -> Self {
        self.screen.path = path.into();
        self
    }

    fn fill(&self, game: &mut Game) {
        for (entity, role) in self.screen.new_items(game) {
            if role != MenuRole::Continue {
                continue;
            }
            if self.on_continue.is_none() || game.saves.latest().is_none() {
                game.world.insert(entity, Hidden);
            } else if let Some(&(play, _)) =
                items(&game.world).iter().find(|item| item.1 == MenuRole::Play)
            {
                // A player with a save wants that, and must not start again by one press too many.
                if game.world.remove::<AutoFocus>(play).is_some() {
                    game.world.insert(entity, AutoFocus);
                }
            }
        }
    }
}

impl State for TitleMenu {
    fn enter(&mut self, game: &mut Game) {
        self.screen.open(game);
        self.fill(game);
    }

    fn update(&mut self, game: &mut Game) {
        self.fill(game);
        match (self.screen.clicked(game), &mut self.on_continue) {
            (Some(MenuRole::Play), _) => (self.on_play)(game),
            (Some(MenuRole::Continue), Some(on_continue)) => {
                game.saves.latest().iter().for_each(|slot| on_continue(game, slot));
            }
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

    fn contexts(&self) -> &[&str] {
        CONTEXTS
    }
}
