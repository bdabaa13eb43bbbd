//! What the viewport and the panels pass to each other.

use dotglade_assets::AssetPath;
use egui::{Pos2, Rect, Response};
use glam::Vec2;

/// What the viewport is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    /// Arranging the world, through the editor's camera.
    #[default]
    Scene,
    /// Seeing what the player would.
    Game,
    /// Arranging the interface.
    Ui,
}

/// An asset on its way from the browser.
#[derive(Clone, Debug, PartialEq)]
pub struct DraggedAsset(pub AssetPath);

/// The viewport's picture in this frame.
#[derive(Clone, Debug)]
pub struct View {
    /// What the pointer does there.
    pub response: Response,
    /// Where the picture lies.
    pub rect: Rect,
    /// The game's pixels in each of the interface's points.
    pub pixels_per_point: f32,
}

impl View {
    /// The place in the game's window that a point shows.
    pub fn to_pixel(&self, point: Pos2) -> Vec2 {
        let offset = point - self.rect.min;
        Vec2::new(offset.x, offset.y) * self.pixels_per_point
    }

    /// The point that shows a place in the game's window.
    pub fn to_point(&self, pixel: Vec2) -> Pos2 {
        self.rect.min + egui::vec2(pixel.x, pixel.y) / self.pixels_per_point
    }
}
