//! Entities that ride on a joint.

use std::sync::Arc;

use dotglade_assets::{Assets, Handle, ModelAsset};
use dotglade_ecs::{Component, Entity, IndexSet, Parent, Stamp, World};
use glam::Affine3A;

use super::lane::Moment;
use super::rig::find_joint;
use super::sampler::Sampler;
use super::{Animator, Attached};
use crate::Model;
use crate::complaint_log::ComplaintLog;
use crate::transform::Mount;

/// Puts the entity on a joint of its parent's `Model`. Its `Transform` is then relative to that
/// joint.
#[derive(Component, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Socket {
    /// The name of the joint, or of any other node of the model.
    pub joint: String,
}

impl Socket {
    /// On the joint of this name.
    pub fn new(joint: impl Into<String>) -> Self {
        Self { joint: joint.into() }
    }
}

/// What a socket's name was found to mean.
#[derive(Component)]
#[component(runtime)]
struct Fitting {
    /// Held even if the file is broken, so that it is read again once it is mended.
    _file: Handle<ModelAsset>,
    joint: Option<(Arc<ModelAsset>, usize)>,
    /// Whether an animator gave the pose that the `Mount` is from. `None` if there is none yet.
    was_animated: Option<bool>,
}

/// Scratch space, kept to save allocations.
#[derive(Default)]
pub(super) struct Sockets {
    changed: IndexSet,
    moved: Vec<(Entity, Entity)>,
}

impl Sockets {
    /// Looks up the joints of sockets that are new, or whose parent or model has changed.
    pub fn catch_up(
        &mut self,
        world: &mut World,
        assets: &mut Assets,
        since: Stamp,
        files_changed: bool,
        complaints: &mut ComplaintLog,
    ) {
        let sockets = world.column::<Socket>();
        if sockets.is_empty() && world.column::<Fitting>().is_empty() {
            return;
        }
        let links = world.hierarchy();
        let children = |parent| {
            std::iter::successors(links.first_child(parent), move |&it| links.next_sibling(it))
        };
        let suspects = (world.column::<Parent>().touched_since(since))
            .chain(world.column::<Model>().touched_since(since).flat_map(children))
            .chain(files_changed.then(|| sockets.iter().map(|it| it.0)).into_iter().flatten())
            .filter(|&index| sockets.get(index).is_some());
        self.changed.clear();
        for index in suspects.chain(sockets.touched_since(since)) {
            self.changed.insert(index);
        }
        for index in self.changed.iter() {
            if let Some(entity) = world.entity_at(index) {
                fit(world, entity, assets, complaints);
            }
        }
    }

    /// Moves each socket whose joint may have moved in this tick.
    pub fn follow_joints(&mut self, world: &mut World, sampler: &mut Sampler) {
        for (entity, (fitting, parent)) in world.query::<(&Fitting, &Parent)>() {
            let playback = world.get::<Animator>(parent.get()).map(|it| &it.playback.0);
            let playback = playback.filter(|playback| playback.has_model);
            let is_stale = fitting.was_animated != Some(playback.is_some())
                || playback.is_some_and(|playback| playback.has_stepped);
            if is_stale && fitting.joint.is_some() {
                self.moved.push((parent.get(), entity));
            }
        }
        self.moved.sort_unstable();
        for siblings in self.moved.chunk_by(|a, b| a.0 == b.0) {
            let animator = world.get::<Animator>(siblings[0].0);
            let is_animated = animator.and_then(|it| sampler.sample(it, Moment::Noted)).is_some();
            let posed = if is_animated { sampler.pose.nodes.as_slice() } else { &[] };
            for &(_, entity) in siblings {
                let Some(fitting) = world.get_mut::<Fitting>(entity) else { continue };
                fitting.was_animated = Some(is_animated);
                let Some((model, joint)) = &fitting.joint else { continue };
                let upward = std::iter::successors(Some(*joint), |&node| model.nodes[node].parent);
                let place = upward.fold(Affine3A::IDENTITY, |below, node| {
                    posed.get(node).unwrap_or(&model.nodes[node].rest).to_affine() * below
                });
                if world.get::<Mount>(entity).is_none_or(|mount| mount.0 != place) {
                    world.insert(entity, Mount(place));
                }
            }
        }
        self.moved.clear();
    }
}

fn fit(world: &mut World, entity: Entity, assets: &mut Assets, complaints: &mut ComplaintLog) {
    let mut complain = |cause| complaints.add(entity, "Socket", cause);
    let fitting = world.get::<Socket>(entity).and_then(|socket| {
        let model = world.parent(entity).and_then(|parent| world.get::<Model>(parent));
        let Some(model) = model.filter(|model| !model.path.as_str().is_empty()) else {
            complain("the entity must be a child of one that has a Model".to_owned());
            return None;
        };
        let file = assets.load::<ModelAsset>(&model.path);
        let joint = assets.get(&file).and_then(|model| {
            let found = find_joint(model, &socket.joint);
            Some((model.clone(), found.map_err(|cause| complain(format!("joint: {cause}"))).ok()?))
        });
        Some(Fitting { _file: file, joint, was_animated: None })
    });
    match fitting.as_ref().and_then(|fitting| fitting.joint.as_ref()) {
        Some(&(_, node)) if world.get(entity) == Some(&Attached { node }) => {}
        Some(&(_, node)) => _ = world.insert(entity, Attached { node }),
        None => _ = (world.remove::<Attached>(entity), world.remove::<Mount>(entity)),
    }
    match fitting {
        Some(fitting) => _ = world.insert(entity, fitting),
        None => _ = world.remove::<Fitting>(entity),
    }
}
