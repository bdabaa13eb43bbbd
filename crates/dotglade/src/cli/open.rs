//! Turns the path on a command line into a game.

use std::path::{Path, PathBuf};

use dotglade_assets::{AssetPath, FolderSource, Problem, Problems};
use glam::UVec2;

use super::framing::{add_camera, add_sun, show_model};
use super::host::Host;
use super::kinds::{describe, kind_of};
use super::progress::Progress;
use crate::desktop::{ShownModel, StandIns, say};
use crate::{App, Game};

pub(super) const FIRST_SCENE: &str = "main.json";

/// The folder that holds a game's files, if `folder` is a game's.
pub(super) fn game_root(folder: &Path) -> Option<PathBuf> {
    [folder.join("assets"), folder.to_owned()]
        .into_iter()
        .find(|root| root.join(FIRST_SCENE).is_file())
}

/// A file that belongs to no game, and so may name any other.
pub(super) fn loose(file: &Path) -> (FolderSource, AssetPath) {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    (FolderSource::loose(file.parent().unwrap_or(file)), AssetPath::new(&name))
}

/// A game at time 0, and what was added to show it.
pub(super) struct Opened {
    pub game: Game,
    /// The model, if the path is one.
    pub model: Option<ShownModel>,
    pub stand_ins: StandIns,
}

/// What is opened, and how.
#[derive(clap::Args)]
pub(super) struct Subject {
    /// A game's folder, a scene (.json) or a model (.gltf, .glb) [default: this game]
    pub path: Option<PathBuf>,
    /// The window's size in pixels [default: the game's, or 1280x720]
    #[arg(long, value_name = "WxH", value_parser = super::values::size)]
    size: Option<UVec2>,
    /// For a model: play this clip, by name or index
    #[arg(long)]
    clip: Option<String>,
    /// For a model: look through this camera of its own, counted from 0
    #[arg(long, value_name = "INDEX")]
    camera: Option<u32>,
}

impl Subject {
    pub fn path(&self) -> &Path {
        self.path.as_deref().unwrap_or(Path::new("."))
    }

    /// Whether this is the host's own game, with its systems and states.
    pub fn is_whole_game(&self, host: &Host) -> bool {
        let is_whole_game = host.is_whole_game(self.path.as_deref());
        if is_whole_game {
            self.refuse_model_flags();
        }
        is_whole_game
    }

    pub fn sized(&self, app: App) -> App {
        let size = self.size.unwrap_or(app.recipe.window_size);
        app.window_size(size.x, size.y)
    }

    fn refuse_model_flags(&self) {
        if self.clip.is_some() || self.camera.is_some() {
            super::wrong_call("--clip and --camera are for a model")
        }
    }

    pub fn open(&self, host: Host) -> Result<Opened, Problems> {
        let mut stand_ins = StandIns::default();
        if self.is_whole_game(&host) {
            return Ok(Opened { game: start(self.sized(host.app))?, model: None, stand_ins });
        }
        let path = self.path();
        let ((source, file), kind) = match path.is_dir() {
            false => (host.locate(path), kind_of(path)?),
            true => {
                let cause = format!(
                    "this folder is no game: it has neither {FIRST_SCENE} nor assets/{FIRST_SCENE}. \
                     Name a game's folder, a scene or a model"
                );
                let root = game_root(path).ok_or_else(|| Problem::new(path.display(), cause))?;
                ((FolderSource::game(root), FIRST_SCENE.into()), "scene")
            }
        };
        let app = self.sized(host.app.bare().assets(source));
        if kind != "model" {
            self.refuse_model_flags();
        }
        match kind {
            "model" => {
                let mut game = app.start()?;
                let model = show_model(&mut game, &file, self.clip.as_deref(), self.camera)?;
                Ok(Opened { game, model: Some(model), stand_ins })
            }
            "scene" => {
                let mut game = start(app.scene(file))?;
                if game.stage.camera().is_none() {
                    say(format!(
                        "{}: it has no active Camera, so it is framed for you",
                        path.display()
                    ));
                    let bounds = game.stage.bounds();
                    stand_ins.camera = Some(add_camera(&mut game, bounds));
                    stand_ins.sun = (!game.stage.has_lights()).then(|| add_sun(&mut game));
                    game.settle();
                }
                Ok(Opened { game, model: None, stand_ins })
            }
            kind => Err(Problem::new(
                path.display(),
                format!("this is {}, not a scene or a model", describe(kind)),
            )
            .into()),
        }
    }

    /// The same, but a missing or broken asset is a failure.
    pub fn open_whole(&self, host: Host) -> Result<Opened, Problems> {
        let mut opened = self.open(host)?;
        opened.game.take_problems().into_result().map(|()| opened)
    }
}

fn start(app: App) -> Result<Game, Problems> {
    let mut progress = Progress::new("Loading");
    app.start_with_progress(&mut |share| progress.set(share))
}
