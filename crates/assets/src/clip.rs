//! Keyframed animation.

use std::ops::{Add, Mul, Range};
use std::sync::Arc;

use glam::{Quat, Vec3, Vec4};
use rustc_hash::FxHashMap;

use crate::pose::slerp;
use crate::{ModelAsset, Pose, Problem};

/// An animation of a model's nodes and morph weights.
#[derive(Clone, Debug, PartialEq)]
pub struct Clip {
    /// Its name in the file; may be empty.
    pub name: String,
    /// The time of its last key, in seconds.
    pub duration: f32,
    /// Tracks with the same key times lie together, and share one search.
    pub(crate) tracks: Vec<Track>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Track {
    pub node: usize,
    pub property: Property,
    pub interpolation: Interpolation,
    /// Never empty, and never falling.
    pub times: Arc<[f32]>,
    /// A value for each key; for a cubic track, an in-tangent, a value and an out-tangent.
    pub values: Arc<[f32]>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Property {
    Translation,
    Rotation,
    Scale,
    Weights(Range<usize>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Interpolation {
    Step,
    Linear,
    Cubic,
}

/// A moment among key times. `amount` is 0 on a key and outside them all.
#[derive(Clone, Copy, Default)]
struct Place {
    key: usize,
    amount: f32,
    seconds_to_next: f32,
}

impl Clip {
    /// Overwrites what the clip animates, and nothing else. Outside its keys, the nearest one holds.
    pub fn sample(&self, time: f32, pose: &mut Pose) {
        for tracks in self.tracks.chunk_by(|a, b| Arc::ptr_eq(&a.times, &b.times)) {
            let place = Place::find(&tracks[0].times, time);
            for track in tracks {
                track.apply(place, pose);
            }
        }
    }

    /// This clip of `from`, bound to the nodes of `to` that have the same names.
    ///
    /// The values are kept, so the rigs should share a rest pose. Tracks for nodes that `to` lacks
    /// are left out; it is an error if none remain, or if a name fits two nodes.
    pub fn retarget(&self, from: &ModelAsset, to: &ModelAsset) -> Result<Clip, Problem> {
        let problem = |cause: &str| Problem::new("", format!("clip \"{}\": {cause}", self.name));
        let mut by_name: FxHashMap<&str, Option<usize>> = FxHashMap::default();
        for (index, node) in to.nodes.iter().enumerate().filter(|(_, node)| !node.name.is_empty()) {
            by_name.entry(&node.name).and_modify(|only| *only = None).or_insert(Some(index));
        }
        let mut tracks = Vec::new();
        for track in &self.tracks {
            let Some(named) = from.nodes.get(track.node) else {
                return Err(problem("it does not belong to the model that it is taken from"));
            };
            let Some(&only) = by_name.get(named.name.as_str()) else { continue };
            let Some(node) = only else {
                return Err(problem(&format!(
                    "the new rig has two nodes named \"{}\"",
                    named.name
                )));
            };
            let property = match (&track.property, &to.nodes[node].morph_weights) {
                (Property::Weights(old), new) if old.len() != new.len() => continue,
                (Property::Weights(_), new) => Property::Weights(new.clone()),
                (property, _) => property.clone(),
            };
            tracks.push(Track { node, property, ..track.clone() });
        }
        if tracks.is_empty() && !self.tracks.is_empty() {
            return Err(problem("the new rig has no node named as one that the clip moves"));
        }
        Ok(Clip { name: self.name.clone(), duration: self.duration, tracks })
    }
}

impl Place {
    fn find(times: &[f32], time: f32) -> Self {
        let next = times.partition_point(|&key| key <= time);
        if next == 0 || next == times.len() {
            return Self { key: next.saturating_sub(1), ..Self::default() };
        }
        let seconds_to_next = times[next] - times[next - 1];
        Self { key: next - 1, amount: (time - times[next - 1]) / seconds_to_next, seconds_to_next }
    }
}

impl Track {
    #[inline]
    fn apply(&self, place: Place, pose: &mut Pose) {
        let Some(node) = pose.nodes.get_mut(self.node) else { return };
        let values = &*self.values;
        let vector = |index: usize| Vec3::from_slice(&values[index * 3..]);
        match &self.property {
            Property::Translation => node.translation = self.value(place, vector, Vec3::lerp),
            Property::Scale => node.scale = self.value(place, vector, Vec3::lerp),
            Property::Rotation => {
                let mut rotation = self.value(
                    place,
                    |index| Vec4::from_slice(&values[index * 4..]),
                    |a, b, amount| slerp(Quat::from_vec4(a), Quat::from_vec4(b), amount).into(),
                );
                if self.interpolation == Interpolation::Cubic {
                    rotation = rotation.normalize_or(Vec4::W);
                }
                node.rotation = Quat::from_vec4(rotation);
            }
            Property::Weights(range) => {
                let weights = pose.weights.get_mut(range.clone()).unwrap_or_default();
                for (target, weight) in weights.iter_mut().enumerate() {
                    let get = |index: usize| values[index * range.len() + target];
                    *weight = self.value(place, get, |a, b, amount| a + (b - a) * amount);
                }
            }
        }
    }

    #[inline(always)]
    fn value<T: Add<Output = T> + Mul<f32, Output = T>>(
        &self,
        Place { key, amount: t, seconds_to_next }: Place,
        get: impl Fn(usize) -> T,
        mix: impl Fn(T, T, f32) -> T,
    ) -> T {
        match self.interpolation {
            Interpolation::Linear if t > 0.0 => mix(get(key), get(key + 1), t),
            Interpolation::Linear | Interpolation::Step => get(key),
            Interpolation::Cubic if t > 0.0 => {
                let arrived = t * t * (3.0 - 2.0 * t);
                let bend = t * (1.0 - t) * seconds_to_next;
                get(key * 3 + 1) * (1.0 - arrived)
                    + get(key * 3 + 2) * (bend * (1.0 - t))
                    + get(key * 3 + 3) * (bend * -t)
                    + get(key * 3 + 4) * arrived
            }
            Interpolation::Cubic => get(key * 3 + 1),
        }
    }
}
