//! Plays a second game in the viewport, started over the unsaved text.

use std::any::Any;
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};

use dotglade_assets::{AssetPath, Assets, FolderSource, Problem, Problems, Source};
use dotglade_ecs::Entity;
use dotglade_game::{Game, Occasion, Recipe, WithMenus};
use dotglade_sim::editing::entities_of;

use super::Editor;
use super::docks::Pane;
use crate::Mode;
use crate::drafts::Drafts;
use crate::preview::{MOST_FINDINGS, still_game};

/// After a longer stall the game goes on from where it was, and does not race to catch up.
const LONGEST_FRAME: f64 = 0.25;

#[derive(Default)]
pub(super) struct Play {
    pub is_paused: bool,
    /// Whether it was started on the scene that is shown, and not from the game's beginning.
    pub is_one_scene: bool,
    /// Whether keys go to the game, as they do until another panel is clicked.
    pub has_keys: bool,
    /// What the last play found wrong. They stay until the next.
    pub problems: Vec<Problem>,
    /// Counts the plays.
    number: u64,
    /// What the viewport goes back to.
    mode_before: Option<Mode>,
    last_frame: Option<f64>,
    /// The game's first entity from the scene that is shown, which tells one load from the next.
    first_entity: Option<Entity>,
    /// A panic takes the game's systems with it.
    has_panicked: bool,
}

/// The files that a set of assets reads.
struct FilesOf(Assets);

impl Source for FilesOf {
    fn read(&self, path: &AssetPath) -> io::Result<Vec<u8>> {
        self.0.source().read(path)
    }

    fn describe(&self, path: &AssetPath) -> String {
        self.0.source().describe(path)
    }

    fn version(&self, path: &AssetPath) -> Option<u64> {
        self.0.source().version(path)
    }
}

impl Editor {
    pub(super) fn start_playing(&mut self, is_one_scene: bool) {
        self.stop_playing();
        if self.play.has_panicked {
            return self.session.complain("The game has panicked. Restart the editor to play it");
        }
        // The game's own code is about to run, and may never return.
        self.session.keep_recovery();
        self.play.problems.clear();
        let mut recipe = Recipe { storage: None, ..self.session.recipe().clone() };
        let mut systems = recipe.systems.borrow_mut();
        let has_beginning =
            recipe.scene.is_some() || systems.first_state.is_some() || !systems.at_start.is_empty();
        let first_state = systems.first_state.take_if(|_| is_one_scene);
        drop(systems);
        if is_one_scene || !has_beginning {
            recipe.scene = Some(self.session.path().clone());
        }
        let assets = Assets::new(WithMenus(FilesOf(self.session.assets())));
        let start = || recipe.start(assets, Occasion::Headless, &mut |_| {});
        let started = catch_unwind(AssertUnwindSafe(start));
        if first_state.is_some() {
            recipe.systems.borrow_mut().first_state = first_state;
        }
        match started {
            Ok(Ok(game)) => {
                self.session.set_play(Some(game));
                self.session.say("Playing. Changes made now are dropped by Stop (F8)");
                self.play = Play {
                    is_one_scene,
                    has_keys: true,
                    number: self.play.number + 1,
                    mode_before: Some(std::mem::replace(&mut self.session.mode, Mode::Game)),
                    ..Play::default()
                };
                self.docks.reveal(Pane::Viewport);
            }
            Ok(Err(problems)) => self.fail("The game cannot start: see Problems", problems),
            Err(panic) => self.note_panic(&*panic),
        }
    }

    pub(super) fn stop_playing(&mut self) {
        if self.session.is_playing() {
            self.session.set_play(None);
        }
        if let Some(mode) = self.play.mode_before.take() {
            (self.session.mode, self.play.is_paused) = (mode, false);
            self.session.say("Stopped");
        }
    }

    /// Play also ends when the game quits, and when another tab is shown.
    pub(super) fn follow_play(&mut self) {
        if !self.session.is_playing() || self.session.game().is_quitting() {
            return self.stop_playing();
        }
        let entities = entities_of(&self.session.game().scenes, self.session.path());
        let first = entities.and_then(|entities| entities.first().copied());
        if std::mem::replace(&mut self.play.first_entity, first) != first {
            // The game has loaded this scene by itself. Handing it over anew links the panels to it.
            let folder = Drafts::over(FolderSource::game(self.session.root()));
            let stand_in = still_game(self.session.recipe(), folder);
            let game = std::mem::replace(self.session.game_mut(), stand_in);
            self.session.set_play(Some(game));
        }
    }

    pub(super) fn set_paused(&mut self, is_paused: bool) {
        (self.play.is_paused, self.play.has_keys) = (is_paused, true);
        self.play.last_frame = None;
        self.session.say(if is_paused {
            "Paused. Click something to inspect it"
        } else {
            "Playing"
        });
    }

    pub(super) fn step(&mut self) {
        self.set_paused(true);
        self.run_game_code(|game| game.step(1));
    }

    /// Makes the frame of the game in play.
    pub(super) fn advance_play(&mut self, now: f64) {
        if self.play.is_paused || self.dialogs.is_open() {
            self.play.last_frame = None;
            return self.run_game_code(|game| {
                game.settle();
                game.sound.update(&game.world, &mut game.assets, None, true, 0.0);
            });
        }
        let seconds = self.play.last_frame.replace(now).map_or(0.0, |then| now - then);
        self.run_game_code(|game| game.advance(seconds.min(LONGEST_FRAME)));
        self.session.redraw();
    }

    /// Does nothing out of play. A panic ends the play, and the editor goes on.
    pub(super) fn run_game_code(&mut self, run: impl FnOnce(&mut Game)) {
        if !self.session.is_playing() {
            return;
        }
        let game = self.session.game_mut();
        match catch_unwind(AssertUnwindSafe(|| run(game))) {
            Ok(()) => {
                let problems = game.take_problems();
                self.note_problems(problems);
            }
            Err(panic) => self.note_panic(&*panic),
        }
    }

    fn note_panic(&mut self, panic: &(dyn Any + Send)) {
        let message = panic.downcast_ref::<String>().map(String::as_str);
        let message = message.or(panic.downcast_ref::<&str>().copied()).unwrap_or_default();
        self.play.has_panicked = true;
        self.stop_playing();
        let problem = Problem::new("", format!("the game panicked: {message}"));
        self.fail("The game has panicked. Your scenes are unharmed", problem.into());
    }

    fn fail(&mut self, message: &str, problems: Problems) {
        self.session.complain(message);
        self.note_problems(problems);
        self.docks.reveal(Pane::Problems);
    }

    fn note_problems(&mut self, problems: Problems) {
        let known = &mut self.play.problems;
        for problem in problems {
            if known.len() < MOST_FINDINGS && !known.contains(&problem) {
                known.push(problem);
            }
        }
    }

    /// With a number that tells this play from the others.
    pub(crate) fn game_in_play(&mut self) -> Option<(u64, &mut Game)> {
        self.session.is_playing().then(|| (self.play.number, self.session.game_mut()))
    }

    fn is_game_listening(&self) -> bool {
        self.session.is_playing() && !self.play.is_paused && !self.dialogs.is_open()
    }

    pub(crate) fn does_game_have_keys(&self) -> bool {
        self.is_game_listening() && self.play.has_keys
    }

    /// The pixel of the game's picture that a pixel of the editor's window shows, if any.
    pub(crate) fn pixel_in_game(&self, pixel: glam::Vec2) -> Option<glam::Vec2> {
        let view = self.view().filter(|_| self.is_game_listening())?;
        let context = &view.response.ctx;
        let point = egui::pos2(pixel.x, pixel.y) / context.pixels_per_point();
        let is_bare = context.layer_id_at(point).is_none_or(|it| it == view.response.layer_id);
        let is_inside = view.rect.contains(point) && is_bare;
        (is_inside || view.response.is_pointer_button_down_on()).then(|| view.to_pixel(point))
    }
}
