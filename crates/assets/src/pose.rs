//! The local transforms and morph weights of a model at one moment.

use glam::{Affine3A, Quat, Vec3};

/// A node's transform relative to its parent: scaled, then turned, then moved.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trs {
    /// The move.
    pub translation: Vec3,
    /// The turn, of unit length.
    pub rotation: Quat,
    /// The scale. A mirrored node has a negative one.
    pub scale: Vec3,
}

impl Trs {
    /// No change.
    pub const IDENTITY: Self =
        Self { translation: Vec3::ZERO, rotation: Quat::IDENTITY, scale: Vec3::ONE };

    /// The transform as a matrix.
    #[inline]
    pub fn to_affine(&self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(self.scale, self.rotation, self.translation)
    }
}

impl Default for Trs {
    fn default() -> Self {
        Self::IDENTITY
    }
}

/// Where a model's nodes are and how far its morph targets are applied.
#[derive(Debug, Default, PartialEq)]
pub struct Pose {
    /// One for each node.
    pub nodes: Vec<Trs>,
    /// The morph weights of all nodes, end to end.
    pub weights: Vec<f32>,
}

impl Pose {
    /// Moves toward another pose of the same model: a `weight` of 0 keeps this one, 1 gives `other`.
    ///
    /// A `mask` has a flag for each node, and only flagged nodes move. Morph weights always blend.
    pub fn blend(&mut self, other: &Pose, weight: f32, mask: Option<&[bool]>) {
        if weight <= 0.0 || weight.is_nan() {
            return;
        }
        let weight = weight.min(1.0);
        for (index, (node, to)) in self.nodes.iter_mut().zip(&other.nodes).enumerate() {
            if mask.is_none_or(|mask| mask.get(index) == Some(&true)) {
                node.translation = node.translation.lerp(to.translation, weight);
                node.rotation = slerp(node.rotation, to.rotation, weight);
                node.scale = node.scale.lerp(to.scale, weight);
            }
        }
        for (from, to) in self.weights.iter_mut().zip(&other.weights) {
            *from = *from * (1.0 - weight) + to * weight;
        }
    }
}

// Written out because the derived `clone_from` would allocate.
impl Clone for Pose {
    fn clone(&self) -> Self {
        Self { nodes: self.nodes.clone(), weights: self.weights.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.nodes.clone_from(&source.nodes);
        self.weights.clone_from(&source.weights);
    }
}

/// Turns the short way, at an even rate.
#[inline]
pub(crate) fn slerp(from: Quat, to: Quat, amount: f32) -> Quat {
    // Most neighbouring keys are within 7° of each other, where the chord strays under 0.001°.
    if from.dot(to).abs() > 0.998 {
        from.lerp(to, amount)
    } else {
        from.slerp(to, amount).normalize()
    }
}
