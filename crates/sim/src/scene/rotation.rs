//! Between the angles of files and the quaternions of the world.
//!
//! Many triples of angles give one quaternion. Writing looks for the one that a person would have
//! typed: that with the fewest decimals which reads back as the very same quaternion.

use std::ops::RangeInclusive;

use glam::{DQuat, DVec4, Quat, Vec4};

/// Ry·Rx·Rz, worked out in double precision so that typed angles can be found again.
pub fn from_degrees(angles: [f64; 3]) -> Quat {
    let [x, y, z] = angles.map(|angle| (angle % 720.0).to_radians());
    let turn = DQuat::from_rotation_y(y) * DQuat::from_rotation_x(x) * DQuat::from_rotation_z(z);
    // The cosine of a right angle comes out as 6e-17, whose last bits no search would match.
    Quat::from_array(turn.to_array().map(|part| if part.abs() < 1e-9 { 0.0 } else { part as f32 }))
}

/// Angles that read as `turn`. Where there are none, as for a quaternion that has drifted from unit
/// length, they are those of a neighbour, and writing that neighbour gives the same angles.
pub fn to_degrees(turn: Quat) -> [f64; 3] {
    search(turn).unwrap_or_else(|| {
        let [angles, ..] = solutions(DVec4::from(turn.as_dquat().normalize()));
        let angles = angles.map(|angle| round(angle, 4));
        search(from_degrees(angles)).unwrap_or(angles)
    })
}

fn search(turn: Quat) -> Option<[f64; 3]> {
    // Code that turns by 30° in single precision lands a bit or two away from 30°.
    let nearly_whole = || {
        let whole = fit(turn, 0..=0, f32::EPSILON)?;
        fit(from_degrees(whole), 0..=0, 0.0)
    };
    fit(turn, 0..=4, 0.0).or_else(nearly_whole).or_else(|| fit(turn, 5..=13, 0.0))
}

/// The tidiest angles, of the fewest `decimals`, that read to within `tolerance` of `turn`.
fn fit(turn: Quat, mut decimals: RangeInclusive<i32>, tolerance: f32) -> Option<[f64; 3]> {
    let solutions = solutions(unit_preimage(turn));
    decimals.find_map(|decimals| {
        let is_at_pole = round(solutions[0][0], decimals).abs() == 90.0;
        let fitting = solutions[..if is_at_pole { 4 } else { 2 }].iter().filter_map(|angles| {
            let angles = angles.map(|angle| round(angle, decimals));
            let read = from_degrees(angles);
            if read.abs_diff_eq(turn, tolerance) {
                return Some(angles);
            }
            let negated = read.abs_diff_eq(-turn, tolerance).then(|| negate(angles, decimals))?;
            from_degrees(negated).abs_diff_eq(turn, tolerance).then_some(negated)
        });
        fitting.min_by(|one, other| untidiness(one).total_cmp(&untidiness(other)))
    })
}

/// A unit quaternion that rounds to `turn`, if there is one, and else the nearest. Merely
/// normalising could cross into a neighbour's rounding.
fn unit_preimage(turn: Quat) -> DVec4 {
    let parts = Vec4::from(turn);
    let half_steps = parts.map(|part| (part.abs() - part.abs().next_down()).copysign(part));
    let (parts, outward) = (parts.as_dvec4(), half_steps.as_dvec4() / 2.0);
    let reach = (1.0 - parts.length_squared()) / (2.0 * parts.dot(outward));
    (parts + outward * reach.clamp(-2.0, 2.0)).normalize()
}

/// The triples within ±180° that give this rotation: the usual two, and those that put all of the
/// yaw and roll in one angle, which are right when the pitch is a right angle.
fn solutions(turn: DVec4) -> [[f64; 3]; 4] {
    let [x, y, z, w] = turn.to_array();
    let half_sum = (y + z).atan2(w - x).to_degrees();
    let half_difference = (y - z).atan2(w + x).to_degrees();
    let pitch = 2.0 * (y - z).hypot(w + x).atan2((y + z).hypot(w - x)).to_degrees() - 90.0;
    let (yaw, roll) = (half_sum + half_difference, half_sum - half_difference);
    let (all_yaw, all_roll) = match pitch > 0.0 {
        true => (2.0 * half_difference, -2.0 * half_difference),
        false => (2.0 * half_sum, 2.0 * half_sum),
    };
    let triples = [
        [pitch, yaw, roll],
        [180.0 - pitch, yaw + 180.0, roll + 180.0],
        [pitch, all_yaw, 0.0],
        [pitch, 0.0, all_roll],
    ];
    triples.map(|angles| angles.map(|angle| angle - 360.0 * (angle / 360.0).round()))
}

/// The same rotation with the quaternion's other sign, which tells a typed 270° from -90°.
fn negate(mut angles: [f64; 3], decimals: i32) -> [f64; 3] {
    let half_turn = [1, 2, 0].into_iter().find(|&axis| angles[axis].abs() == 180.0);
    let axis = half_turn.or([1, 2, 0].into_iter().find(|&axis| angles[axis] != 0.0)).unwrap_or(1);
    let full_turn = if angles[axis] > 0.0 { -360.0 } else { 360.0 };
    angles[axis] = round(angles[axis] + full_turn, decimals);
    angles
}

/// Prefers few angles, then a pitch short of upside down, then small angles.
fn untidiness(angles: &[f64; 3]) -> f64 {
    let used = angles.iter().filter(|angle| **angle != 0.0).count() as f64;
    let is_inverted = angles[0].abs() > 90.0;
    used * 1e4
        + f64::from(is_inverted) * 2e3
        + angles.iter().map(|angle| angle.abs()).sum::<f64>().round()
}

fn round(angle: f64, decimals: i32) -> f64 {
    let scale = 10_f64.powi(decimals);
    // Adding zero turns -0 into 0.
    (angle * scale).round() / scale + 0.0
}
