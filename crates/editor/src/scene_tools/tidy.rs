//! Rounds what a drag comes to, so that the file reads as if it had been typed.

use dotglade_sim::editing::{from_degrees, to_degrees};
use glam::{DVec3, EulerRot, Quat, Vec3};

/// The steps that drags snap to.
#[derive(Clone, Copy)]
pub(super) struct Steps {
    pub length: f32,
    pub degrees: f32,
    pub scale: f32,
}

impl Default for Steps {
    fn default() -> Self {
        Self { length: 0.5, degrees: 15.0, scale: 0.25 }
    }
}

/// The nearest multiple of `step`.
pub(super) fn stepped(number: f32, step: f32) -> f32 {
    multiple(number.into(), step) as f32
}

fn multiple(number: f64, step: f32) -> f64 {
    // A step of 0.1 is not quite a tenth, and adding zero turns -0 into 0.
    let millionths = (f64::from(step) * 1e6).round().max(1.0);
    (number * 1e6 / millionths).round() * millionths / 1e6 + 0.0
}

/// The largest power of ten that a move of the pointer by a point does not fall short of.
pub(super) fn grain(units_per_point: f32) -> f32 {
    10_f32.powf(units_per_point.log10().floor()).clamp(1e-4, 1.0)
}

/// Rounds the parts that have changed. The others stay exactly as they were typed.
pub(super) fn vector(new: Vec3, old: Vec3, step: f32) -> Vec3 {
    let is_same = (new - old).abs().cmplt(Vec3::splat(step / 2.0));
    Vec3::select(is_same, old, new.map(|part| stepped(part, step)))
}

/// The nearest rotation whose angles are multiples of `step`, in degrees.
pub(super) fn rotation(turn: Quat, step: f32) -> Quat {
    let round = |radians: f64| multiple(radians.to_degrees(), step);
    let turn = turn.as_dquat().normalize();
    let (yaw, pitch, roll) = turn.to_euler(EulerRot::YXZ);
    let right = turn * DVec3::X;
    let angles = match round(pitch).abs() == 90.0 {
        // Straight up or down, yaw and roll are one thing.
        true => [pitch, (-right.z).atan2(right.x), 0.0],
        false => [pitch, yaw, roll],
    };
    let turn = from_degrees(angles.map(round));
    // One sign of the quaternion is written as 120°, and the other as -240°.
    let size = |turn: Quat| to_degrees(turn).map(f64::abs).into_iter().fold(0.0, f64::max);
    if size(turn) > 180.0 { -turn } else { turn }
}

/// A number as a caption shows it.
pub(super) fn shown(number: f32) -> f32 {
    stepped(number, 0.001)
}
