//! All that the panels share: the open scenes, the selection, and the game that is shown.

mod field_paths;
mod fields;
mod files;
mod frame;
mod outline;
mod prefabs;
mod recovery;
mod selection;
mod steps;
mod structure;
mod tabs;
mod view;

use std::path::{Path, PathBuf};

use dotglade_assets::{AssetPath, Assets, FolderSource, Problem};
use dotglade_ecs::{Registry, World};
use dotglade_game::{Game, Recipe};

use crate::document::Document;
use crate::drafts::Drafts;
use crate::preview::{Cast, Finding, Preview};
pub use files::SaveError;
use frame::Loan;
pub use prefabs::Override;
use recovery::Recovery;
use steps::Step;
pub use tabs::Tab;
pub use view::{DraggedAsset, Mode, View};

/// The last thing that the editor had to say.
#[derive(Clone, Debug, PartialEq)]
pub struct Status {
    /// One line.
    pub text: String,
    /// Whether it tells why something was refused.
    pub is_error: bool,
    /// Tells a message from an earlier one with the same text.
    pub serial: u64,
}

/// The scenes that are open, and every way to change them.
///
/// An edit that is refused changes nothing, and says why in the [`status`](Self::status).
pub struct Session {
    /// What the viewport is for.
    pub mode: Mode,
    recipe: Recipe,
    root: PathBuf,
    /// Never empty.
    tabs: Vec<Tab>,
    current: usize,
    preview: Preview,
    play: Option<(Game, Cast)>,
    step: Step,
    loans: Vec<Loan>,
    /// Where a value is tried on a component, to learn what that makes of it.
    scratch: World,
    recovery: Recovery,
    status: Option<Status>,
    revision: u64,
    edits: u64,
    wants_frame: bool,
    /// When the files were last looked at, by the interface's clock.
    checked_at: f64,
}

impl Session {
    /// Starts with an empty scene. `source` reads the folder `root`. Unsaved work is kept in the
    /// folder `recovery`, if there is one.
    pub fn new(
        recipe: Recipe,
        root: impl Into<PathBuf>,
        source: FolderSource,
        recovery: Option<PathBuf>,
    ) -> Self {
        let root = root.into();
        let mut session = Self {
            mode: Mode::default(),
            preview: Preview::new(&recipe, Drafts::over(source)),
            recovery: Recovery::open(recovery, &root),
            recipe,
            root,
            tabs: Vec::new(),
            current: 0,
            play: None,
            step: Step::default(),
            loans: Vec::new(),
            scratch: World::new(),
            status: None,
            revision: 0,
            edits: 0,
            wants_frame: false,
            checked_at: 0.0,
        };
        session.tabs.push(session.untitled());
        session.reload();
        session
    }

    /// What the game is started from.
    pub fn recipe(&self) -> &Recipe {
        &self.recipe
    }

    /// The folder that paths start from.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The components that scenes may name.
    pub fn registry(&self) -> &Registry {
        &self.recipe.registry
    }

    /// The folder as it would be if every open scene were saved.
    pub fn assets(&self) -> Assets {
        self.publish(self.current);
        Assets::new(self.preview.drafts.clone())
    }

    /// Shows a game in place of the preview. While it is there, values are its own.
    pub fn set_play(&mut self, game: Option<Game>) {
        self.end_drag();
        self.play = game.map(|game| {
            let cast = Cast::of(&game, self.path(), self.document());
            (game, cast)
        });
        self.revision += 1;
        self.note_edit();
    }

    /// Whether a game is in play, paused or not.
    pub fn is_playing(&self) -> bool {
        self.play.is_some()
    }

    /// The game in play or, with none, the preview.
    pub fn game(&self) -> &Game {
        self.play.as_ref().map_or(&self.preview.game, |(game, _)| game)
    }

    /// For drawing and advancing. What is changed through this never reaches a file.
    pub fn game_mut(&mut self) -> &mut Game {
        self.play.as_mut().map_or(&mut self.preview.game, |(game, _)| game)
    }

    fn cast(&self) -> &Cast {
        self.play.as_ref().map_or(&self.preview.cast, |(_, cast)| cast)
    }

    /// The file of the scene that is shown.
    pub fn path(&self) -> &AssetPath {
        self.tab().path()
    }

    /// The text of the scene that is shown.
    pub fn text(&self) -> &str {
        self.document().text()
    }

    /// The scene that is shown.
    pub fn document(&self) -> &Document {
        &self.tab().document
    }

    fn document_mut(&mut self) -> &mut Document {
        &mut self.tab_mut().document
    }

    fn tab(&self) -> &Tab {
        &self.tabs[self.current]
    }

    fn tab_mut(&mut self) -> &mut Tab {
        &mut self.tabs[self.current]
    }

    /// Changes with the entities, their ids, their order and which components they have.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Changes with anything in the scene.
    pub fn edits(&self) -> u64 {
        self.edits
    }

    /// How often the preview has been loaded from the text.
    pub fn loads(&self) -> u64 {
        self.preview.loads
    }

    /// What is wrong with the scene that is shown.
    pub fn findings(&self) -> &[Finding] {
        &self.preview.findings
    }

    /// Why the file cannot be read as a scene. It cannot be edited then.
    pub fn fault(&self) -> Option<&Problem> {
        let last = self.findings().last().filter(|_| !self.preview.is_loaded);
        last.map(|finding| &finding.problem)
            .or(self.document().fault())
            .filter(|_| !self.document().is_blank())
    }

    /// The last message.
    pub fn status(&self) -> Option<&Status> {
        self.status.as_ref()
    }

    /// Tells what has been done.
    pub fn say(&mut self, text: impl ToString) {
        self.set_status(text.to_string(), false);
    }

    /// Tells why something was not done.
    pub fn complain(&mut self, text: impl ToString) {
        self.set_status(text.to_string(), true);
    }

    fn set_status(&mut self, text: String, is_error: bool) {
        let serial = self.status.as_ref().map_or(0, |status| status.serial + 1);
        self.status = Some(Status { text, is_error, serial });
        self.redraw();
    }

    fn note_edit(&mut self) {
        self.edits += 1;
        self.redraw();
    }

    /// Makes the preview again from the text.
    fn reload(&mut self) {
        let tab = &mut self.tabs[self.current];
        tab.document.take_news();
        self.preview.reload(&tab.path, &tab.document);
        let mut selection = std::mem::take(&mut tab.selection);
        selection.retain(|key| self.contains(*key));
        self.tab_mut().selection = selection;
        self.revision += 1;
        self.note_edit();
    }

    /// Brings the preview up to date with the text, as cheaply as it can.
    fn catch_up(&mut self) {
        let tab = &mut self.tabs[self.current];
        let news = tab.document.take_news();
        match news.iter().all(|it| self.preview.patch(&tab.path, &tab.document, it).is_some()) {
            true if news.is_empty() => {}
            true => self.note_edit(),
            false => self.reload(),
        }
    }
}
