//! Random numbers that are a function of their seed alone, the same in every release.

use glam::{IVec2, Vec2};

/// A seed, and the numbers that follow from it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Chance(u64);

impl Chance {
    pub fn new(seed: u64) -> Self {
        Self(0).with(seed)
    }

    pub fn at(place: IVec2) -> Self {
        Self::new(u64::from(place.x as u32) << 32 | u64::from(place.y as u32))
    }

    /// An unrelated seed for each `key`, by SplitMix64's mixer.
    pub fn with(self, key: u64) -> Self {
        let mut bits = (self.0 ^ key).wrapping_add(0x9e37_79b9_7f4a_7c15);
        bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        Self(bits ^ bits >> 31)
    }

    /// The next number, from 0 up to 1.
    pub fn unit(&mut self) -> f32 {
        *self = self.with(0);
        (self.0 >> 40) as f32 / (1 << 24) as f32
    }

    /// The next number, from -1 up to 1.
    pub fn signed(&mut self) -> f32 {
        self.unit() * 2.0 - 1.0
    }

    /// The next number, between the two of `range`.
    pub fn within(&mut self, range: Vec2) -> f32 {
        range.x + (range.y - range.x) * self.unit()
    }
}

/// Noise from -1 to 1 that changes over a distance of about 1. Each `layer` has its own.
pub(crate) fn noise(point: Vec2, layer: i32) -> f32 {
    let (corner, along) = (point.floor().as_ivec2(), point - point.floor());
    let value = |x, y| Chance::at(corner + IVec2::new(x, y)).with(layer as u64).signed();
    let across = |y| value(0, y) * (1.0 - along.x) + value(1, y) * along.x;
    across(0) * (1.0 - along.y) + across(1) * along.y
}
