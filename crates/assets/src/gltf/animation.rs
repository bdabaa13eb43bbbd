//! From a glTF animation to a [`Clip`].

use std::sync::Arc;

use glam::Vec4;

use super::Reader;
use super::document::{self, Animation, Channel, Curve, Shape, Whole};
use super::fault::{Placed, Result, visit};
use super::tree::{Tree, unit_rotation};
use crate::Clip;
use crate::clip::{Interpolation, Property, Track};

impl Reader<'_, '_> {
    pub fn clip(&mut self, animation: &Animation, tree: &Tree) -> Result<Clip> {
        let mut tracks = Vec::new();
        let mut duration = 0.0;
        let one_key: Arc<[f32]> = Arc::new([0.0]);
        for (index, channel) in animation.channels.iter().enumerate() {
            let read = target(channel, tree).and_then(|target| {
                let Some((node, property)) = target else { return Ok(None) };
                visit(&animation.samplers, "sampler", channel.sampler, |curve| {
                    Ok(Some((curve.input.0, self.track(curve, node, property)?)))
                })
            });
            let Some((input, mut track)) = read.within(format_args!("channel {index}"))? else {
                continue;
            };
            duration = track.times[track.times.len() - 1].max(duration);
            // Exporters key every property of every joint, though most never change.
            let width = track.values.len() / track.times.len();
            if track.interpolation != Interpolation::Cubic
                && track.values[width..] == track.values[..track.values.len() - width]
            {
                track.times = one_key.clone();
                tracks.push((None, track));
            } else {
                tracks.push((Some(input), track));
            }
        }
        tracks.sort_by_key(|(input, _)| *input);
        let tracks = tracks.into_iter().map(|(_, track)| track).collect();
        Ok(Clip { name: animation.name.clone().unwrap_or_default(), duration, tracks })
    }

    fn track(&mut self, curve: &Curve, node: usize, property: Property) -> Result<Track> {
        let times = self.times(curve.input).within("input")?;
        let (interpolation, values_per_key) = match curve.interpolation {
            Some(document::Interpolation::Step) => (Interpolation::Step, 1),
            Some(document::Interpolation::Linear) | None => (Interpolation::Linear, 1),
            Some(document::Interpolation::CubicSpline) => (Interpolation::Cubic, 3),
        };
        let (shape, elements_per_value) = match &property {
            Property::Translation | Property::Scale => (Shape::Vec3, 1),
            Property::Rotation => (Shape::Vec4, 1),
            Property::Weights(targets) => (Shape::Scalar, targets.len()),
        };
        let output = self.values(curve.output, &[shape]).within("output")?;
        let needed = times.len() as u64 * values_per_key * elements_per_value as u64;
        if output.count() as u64 != needed {
            return Err(format!(
                "its {} keys need {needed} output values, not {}",
                times.len(),
                output.count()
            ));
        }
        let mut values = output.numbers;
        self.budget.spend(values.len() + times.len(), size_of::<f32>())?;
        if property == Property::Rotation && interpolation != Interpolation::Cubic {
            let keys = Arc::make_mut(&mut values).as_chunks_mut::<4>().0;
            keys.iter_mut().for_each(|key| *key = unit_rotation(Vec4::from(*key)).to_array());
        }
        Ok(Track { node, property, interpolation, times, values })
    }

    fn times(&mut self, accessor: Whole) -> Result<Arc<[f32]>> {
        let times = self.values(accessor, &[Shape::Scalar])?.numbers;
        match times.windows(2).position(|pair| pair[1] < pair[0]) {
            _ if times.is_empty() => Err(format!("accessor {}: it has no keys", accessor.0)),
            Some(key) => {
                Err(format!("accessor {}: key {} is earlier than key {key}", accessor.0, key + 1))
            }
            None => Ok(times),
        }
    }
}

/// `None` for a channel that moves nothing here: one with no node belongs to an extension.
fn target(channel: &Channel, tree: &Tree) -> Result<Option<(usize, Property)>> {
    let Some(node) = channel.target.node else { return Ok(None) };
    let node = tree.place(node)?;
    let targets = &tree.nodes[node].morph_weights;
    let property = match channel.target.path.as_str() {
        "translation" => Property::Translation,
        "rotation" => Property::Rotation,
        "scale" => Property::Scale,
        "weights" if targets.is_empty() => return Ok(None),
        "weights" => Property::Weights(targets.clone()),
        other => {
            return Err(format!(
                "its path is \"{other}\", not translation, rotation, scale or weights"
            ));
        }
    };
    Ok(Some((node, property)))
}
