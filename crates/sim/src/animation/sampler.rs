//! Mixes an animator's tracks into a pose.

use dotglade_assets::{ModelAsset, Pose};

use super::Animator;
use super::lane::{Context, Lane, Moment};

/// Scratch space, kept to save allocations.
#[derive(Default)]
pub(super) struct Sampler {
    pub pose: Pose,
    layer: Pose,
    track: Pose,
}

impl Sampler {
    /// Leaves the pose in [`Self::pose`], and returns the model that it is of.
    #[inline]
    pub fn sample<'a>(&mut self, animator: &'a Animator, moment: Moment) -> Option<&'a ModelAsset> {
        let playback = &animator.playback.0;
        let repertoire = playback.repertoire.as_deref().filter(|_| playback.has_model)?;
        let (model, context) = (repertoire.rig.model.as_deref()?, animator.context(repertoire));
        let Self { pose, layer: above, track } = self;
        mix(&playback.body, moment, context, &repertoire.rig.rest, pose, track);
        for layer in &animator.layers {
            if layer.lane.0.shares(moment, context).all(|share| share.clip.is_none()) {
                continue;
            }
            mix(&layer.lane.0, moment, context, pose, above, track);
            for &node in &layer.mask.0.nodes {
                pose.nodes[node] = above.nodes[node];
                let targets = model.nodes[node].morph_weights.clone();
                pose.weights[targets.clone()].copy_from_slice(&above.weights[targets]);
            }
        }
        Some(model)
    }
}

#[inline]
fn mix(
    lane: &Lane,
    moment: Moment,
    context: Context,
    beneath: &Pose,
    out: &mut Pose,
    scratch: &mut Pose,
) {
    let rig = &context.repertoire.rig;
    let mut total = 0.0;
    for share in lane.shares(moment, context) {
        let pose = if total == 0.0 { &mut *out } else { &mut *scratch };
        pose.clone_from(if share.clip.is_some() { &rig.rest } else { beneath });
        if let Some(clip) = share.clip {
            rig.clip(clip).sample(share.time, pose);
        }
        if total > 0.0 {
            out.blend(scratch, share.weight / (total + share.weight), None);
        }
        total += share.weight;
    }
}
