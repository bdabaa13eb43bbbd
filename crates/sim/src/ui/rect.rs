//! Where a node ended up.

use dotglade_ecs::Component;
use glam::{Affine2, Vec2};

use super::clip::Clip;

/// A node as it was last laid out. The engine keeps one on each `UiNode` that is shown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct UiRect {
    pub(super) size: Vec2,
    pub(super) content_size: Vec2,
    /// From the node's units to the cells of its canvas.
    pub(super) to_cells: Affine2,
    /// What its ancestors leave of those cells.
    pub(super) clip: Clip,
    pub(super) pixels_per_cell: f32,
    /// The window pixel at which the canvas starts.
    pub(super) corner: Vec2,
}

impl Component for UiRect {}

impl UiRect {
    /// Its width and height, in UI units, before it is turned or scaled.
    pub fn size(&self) -> Vec2 {
        self.size
    }

    /// How much room its stacked children and their padding take, or else its text or image.
    pub fn content_size(&self) -> Vec2 {
        self.content_size
    }

    /// From the node's own units, which start at its top left corner, to the window's pixels.
    pub fn to_window(&self) -> Affine2 {
        let scale = Vec2::splat(self.pixels_per_cell);
        Affine2::from_translation(self.corner) * Affine2::from_scale(scale) * self.to_cells
    }

    /// Whether a point in the window's pixels is on the node, and not clipped away.
    pub fn contains(&self, pixel: Vec2) -> bool {
        let cell = (pixel - self.corner) / self.pixels_per_cell;
        if !self.to_cells.matrix2.determinant().is_normal() || !self.clip.contains(cell) {
            return false;
        }
        let own = self.to_cells.inverse().transform_point2(cell);
        (own.cmpge(Vec2::ZERO) & own.cmplt(self.size)).all()
    }
}
