//! What animation hands to the renderer.

use dotglade_ecs::Component;
use glam::{Affine3A, Mat3A};

/// The pose in which an entity's `Model` is drawn. Without it the model is at rest. Writing it
/// costs an upload and a redraw of the shadows around the entity.
#[derive(Component, Clone, Debug, Default, PartialEq)]
#[component(runtime)]
pub struct Posed {
    /// Each of the model's nodes, in the model's space.
    pub nodes: Vec<Affine3A>,
    /// The morph weights of the whole model.
    pub weights: Vec<f32>,
    /// The turn and scale in the world that the entity is drawn with, held between poses.
    pub facing: Option<Mat3A>,
}

/// The node of the parent's model that this entity is drawn on, in place of the parent's origin.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[component(runtime)]
pub struct Attached {
    /// An index into the parent's [`Posed::nodes`].
    pub node: usize,
}
