//! Outlines of shapes, as line segments.

use std::f32::consts::TAU;

use glam::{BVec3, Vec3};

const SEGMENTS_PER_CIRCLE: usize = 32;

pub(super) fn cuboid(center: Vec3, size: Vec3) -> impl Iterator<Item = (Vec3, Vec3)> {
    let corner = move |bits: u8| {
        let is_high = BVec3::new(bits & 1 != 0, bits & 2 != 0, bits & 4 != 0);
        center + Vec3::select(is_high, size, -size) / 2.0
    };
    (0..8).flat_map(move |from| {
        let axes = [1, 2, 4].into_iter().filter(move |axis| from & axis == 0);
        axes.map(move |axis| (corner(from), corner(from | axis)))
    })
}

/// A circle about each axis.
pub(super) fn sphere(center: Vec3, radius: f32) -> impl Iterator<Item = (Vec3, Vec3)> {
    [(Vec3::X, Vec3::Y), (Vec3::Y, Vec3::Z), (Vec3::Z, Vec3::X)].into_iter().flat_map(
        move |(u, v)| {
            let point = move |step: usize| {
                let turns = (step % SEGMENTS_PER_CIRCLE) as f32 / SEGMENTS_PER_CIRCLE as f32;
                let (sin, cos) = (turns * TAU).sin_cos();
                center + (u * cos + v * sin) * radius
            };
            (0..SEGMENTS_PER_CIRCLE).map(move |step| (point(step), point(step + 1)))
        },
    )
}
