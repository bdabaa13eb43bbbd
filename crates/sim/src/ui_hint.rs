//! What widgets tell the layout. They leave the game's own nodes alone, since those are saved.

use dotglade_ecs::Component;
use glam::{Vec2, Vec4};

use crate::ui::UiStack;

/// Adds to an entity's `UiNode`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct UiHint {
    /// Whether it stays out of its parent's stack, and is placed by its anchors.
    pub floats: bool,
    /// Its content is at least this large.
    pub least: Option<Vec2>,
    /// It clips its children, and stacks them moved up by this much.
    pub scroll: Option<f32>,
    /// Added to the padding of that stack.
    pub padding: Vec4,
}

impl Component for UiHint {}

impl UiHint {
    /// The stack that a node has, given its own.
    pub fn stack(&self, own: Option<UiStack>) -> Option<UiStack> {
        let Some(scroll) = self.scroll else { return own };
        let stack = own.unwrap_or(UiStack::column().with_gap(1.0));
        let offset = stack.offset - Vec2::Y * scroll;
        Some(UiStack { offset, padding: stack.padding + self.padding, ..stack })
    }
}
