//! What ties a menu's entities to what they do.

use dotglade_ecs::{Component, Entity, Field, World};

/// Gives a widget or a text its part in a ready-made menu.
#[derive(Component, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MenuItem {
    /// What it does.
    pub role: MenuRole,
    /// The sound bus that a `volume` sets.
    pub bus: String,
}

impl Default for MenuItem {
    fn default() -> Self {
        Self::new(MenuRole::Back)
    }
}

impl MenuItem {
    /// An item that does this.
    pub fn new(role: MenuRole) -> Self {
        Self { role, bus: "master".to_owned() }
    }
}

/// The parts of the ready-made menus.
#[derive(Field, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MenuRole {
    /// A text that shows the game's title.
    GameTitle,
    /// A button that starts a new game.
    Play,
    /// A button that goes on from the latest save.
    Continue,
    /// A button that opens the settings.
    Settings,
    /// A button that goes to the title screen.
    Title,
    /// A button that closes the game. It is hidden on the web.
    Quit,
    /// A button that closes the pause or settings menu.
    Back,
    /// A slider for the volume of a bus.
    Volume,
    /// A toggle for full screen.
    Fullscreen,
    /// A choice of the window pixels to a texel. Its first option fits the window, and the rest are 1, 2, 3…
    PixelScale,
    /// A slider for the mouse's sensitivity.
    Sensitivity,
    /// A choice of language. Its parent is hidden if the game has only one.
    Language,
    /// A node that is given a row for each action that can be rebound.
    Bindings,
    /// A button that puts back the game's own bindings.
    ResetBindings,
    /// A text that asks for a control, and tells of conflicts.
    Status,
    /// A sprite whose fill shows how far loading has got.
    Progress,
}

pub(crate) fn items(world: &World) -> Vec<(Entity, MenuRole)> {
    world.query::<&MenuItem>().map(|(entity, item)| (entity, item.role)).collect()
}
