//! A part of the body that plays something of its own.

use std::sync::Arc;

use dotglade_assets::ModelAsset;
use dotglade_ecs::Field;

use super::ClipRef;
use super::controls::Controls;
use super::lane::{Context, Lane};
use super::repertoire::Repertoire;
use super::rig::find_joint;
use crate::transient::Transient;

/// A part of the body that can play something of its own.
#[derive(Field, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct AnimationLayer {
    /// What code calls the layer.
    pub name: String,
    /// The layer moves this joint and all that hang from it.
    pub joint: String,
    /// The state or clip that plays. With none, the layer is off.
    pub clip: Option<ClipRef>,
    /// Seconds into the clip. It runs on as the clip plays.
    pub time: f32,
    #[field(skip)]
    pub(super) lane: Transient<Lane>,
    #[field(skip)]
    pub(super) mask: Transient<Mask>,
}

/// The nodes that a layer moves, and what they were worked out from.
#[derive(Default)]
pub(super) struct Mask {
    pub nodes: Vec<usize>,
    joint: String,
    position: usize,
    /// The layer's own note of it, because a game may move a layer to another animator.
    repertoire: Option<Arc<Repertoire>>,
}

impl AnimationLayer {
    /// A layer over `joint` and all that hang from it. It is off.
    pub fn new(name: impl Into<String>, joint: impl Into<String>) -> Self {
        Self { name: name.into(), joint: joint.into(), ..Self::default() }
    }

    pub(super) fn controls(&mut self) -> Controls<'_> {
        Controls { clip: &mut self.clip, time: &mut self.time, lane: &mut self.lane.0 }
    }

    /// Looks up its joint and its tracks again if need be. Returns whether the pose may differ.
    pub(super) fn bind(
        &mut self,
        position: usize,
        repertoire: &Arc<Repertoire>,
        context: Context,
        complain: &mut dyn FnMut(String),
    ) -> bool {
        let old = &self.mask.0;
        let is_bound = old.repertoire.as_ref().is_some_and(|old| Arc::ptr_eq(old, repertoire));
        if is_bound && old.position == position && old.joint == self.joint {
            return false;
        }
        let found = repertoire.rig.model.as_ref().map(|model| subtree(model, &self.joint));
        let found = found.unwrap_or(Ok(Vec::new()));
        let nodes = found.map_err(|cause| complain(format!("joint: {cause}"))).unwrap_or_default();
        let differs = old.position != position || old.nodes != nodes;
        let (joint, repertoire) = (self.joint.clone(), Some(repertoire.clone()));
        self.mask.0 = Mask { nodes, joint, position, repertoire };
        self.lane.0.rebind(context, &self.clip, complain) || differs
    }
}

fn subtree(model: &ModelAsset, joint: &str) -> Result<Vec<usize>, String> {
    let mut nodes = vec![find_joint(model, joint)?];
    for (index, node) in model.nodes.iter().enumerate() {
        if node.parent.is_some_and(|parent| nodes.binary_search(&parent).is_ok()) {
            nodes.push(index);
        }
    }
    Ok(nodes)
}
