//! The change from one scene to another.

use dotglade_assets::{AssetPath, Problems};
use dotglade_sim::{Mention, Sprite};

use super::State;
use crate::Game;
use crate::menus::{MenuRole, items};

const SCREEN: &str = "menus/loading.json";
/// A scene's assets are opened in at most this many shares, one a tick, so that the bar moves.
const MOST_SHARES: usize = 20;

/// A state that fades out, loads a scene in place of the others behind a progress bar, sets the
/// next state and fades in. Push it. If the scene has problems, it reports them and pops itself.
pub struct Loading {
    scene: AssetPath,
    next: Option<Box<dyn State>>,
    fade_seconds: f32,
    /// `None` until the screen is dark.
    assets: Option<Vec<Mention>>,
    opened: usize,
}

impl Loading {
    /// Goes to `scene`, and then to `next`.
    pub fn new(scene: impl Into<AssetPath>, next: impl State) -> Self {
        let (scene, next) = (scene.into(), Some(Box::new(next) as _));
        Self { scene, next, fade_seconds: 0.3, assets: None, opened: 0 }
    }

    /// Sets how long each of the two fades takes, 0.3 seconds by default.
    #[must_use]
    pub fn with_fade(self, seconds: f32) -> Self {
        Self { fade_seconds: seconds, ..self }
    }

    /// Returns whether the scene is in the world.
    fn work(&mut self, game: &mut Game) -> Result<bool, Problems> {
        let Some(assets) = &self.assets else {
            let (problems, assets) = game.scenes.check(&game.assets, &self.scene);
            problems.into_result()?;
            self.assets = Some(assets);
            game.add_state_scene(SCREEN).map_err(|problems| game.report(problems)).ok();
            return Ok(false);
        };
        let left = &assets[self.opened..];
        if left.is_empty() {
            return game.load_scene(self.scene.clone()).map(|_| true);
        }
        let share = &left[..assets.len().div_ceil(MOST_SHARES).min(left.len())];
        game.open_all(share, &mut |_| {});
        self.opened += share.len();
        for (bar, _) in items(&game.world).into_iter().filter(|item| item.1 == MenuRole::Progress) {
            if let Some(sprite) = game.world.get_mut::<Sprite>(bar) {
                sprite.amount = self.opened as f32 / assets.len() as f32;
            }
        }
        Ok(false)
    }
}

impl State for Loading {
    fn enter(&mut self, game: &mut Game) {
        game.fade_to(1.0, self.fade_seconds);
    }

    fn update(&mut self, game: &mut Game) {
        if game.is_fading() {
            return;
        }
        match self.work(game) {
            Ok(false) => {}
            Ok(true) => self.next.take().into_iter().for_each(|next| game.set_boxed_state(next)),
            Err(problems) => {
                game.report(problems);
                game.pop_state();
            }
        }
    }

    fn exit(&mut self, game: &mut Game) {
        game.fade_to(0.0, self.fade_seconds);
    }

    fn stops_time(&self) -> bool {
        true
    }

    fn contexts(&self) -> &[&str] {
        &[]
    }
}

impl Game {
    /// Goes to another scene and state by way of [`Loading`].
    pub fn change_scene(&mut self, scene: impl Into<AssetPath>, next: impl State) {
        self.push_state(Loading::new(scene, next));
    }
}
