//! The kinds of ground.

use std::collections::BTreeMap;

use dotglade_assets::Color;
use dotglade_ecs::Field;
use glam::Vec4;

use dotglade_sim::setters;

/// The kind of a cell that names none.
pub(super) const GRASS: char = '.';

/// Each with its top colour, cliff colour and share of grass.
pub(super) const BUILT_IN: [(char, u32, u32, f32); 7] = [
    (GRASS, 0x7aae5a, 0xb8957a, 1.0),
    (',', 0x649e58, 0xa68a76, 1.0),
    ('=', 0xcfae78, 0xb8957a, 0.0),
    (':', 0xe8d49c, 0xc2a077, 0.0),
    ('#', 0xaaa9a6, 0x8b8a96, 0.0),
    ('~', 0x8a7a5c, 0x82695a, 0.0),
    ('*', 0xeef3f7, 0x8b8fa3, 0.0),
];

/// A kind of ground in a terrain's legend. What it leaves out is as in the built-in kind with the
/// same character, or else as in grass.
#[derive(Field, Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Ground {
    /// The colour of its top, and of the lip that hangs over its cliffs.
    pub top: Option<Color>,
    /// The colour of its cliffs.
    pub cliff: Option<Color>,
    /// The share of a `Grass` component's tufts that grow on it.
    #[field(min = 0.0, max = 1.0)]
    pub grass: Option<f32>,
}

setters!(Ground { with_top => top: Color, with_cliff => cliff: Color, with_grass => grass: f32 });

/// A kind with nothing left out.
#[derive(Clone, Copy)]
pub(super) struct Paint {
    pub top: Color,
    pub cliff: Color,
    pub grass: f32,
}

impl Paint {
    /// An unknown kind is painted as grass.
    pub fn of(kind: char, legend: &BTreeMap<String, Ground>) -> Self {
        let (_, top, cliff, grass) = built_in(kind).unwrap_or(BUILT_IN[0]);
        let own = listed(kind, legend).copied().unwrap_or_default();
        Self {
            top: own.top.unwrap_or(Color::hex(top)),
            cliff: own.cliff.unwrap_or(Color::hex(cliff)),
            grass: own.grass.unwrap_or(grass),
        }
    }

    /// As it looks at a level. Each adds less than the one below, so that no peak is bleached.
    pub fn raised(self, level: i32, tint: f32) -> Self {
        const AT_THE_TOP: Vec4 = Vec4::new(1.9, 1.0, 0.3, 0.0);
        let share = tint * self.grass.clamp(0.0, 1.0) * (1.0 - 0.8_f32.powi(level));
        if share == 0.0 {
            return self;
        }
        let top = (self.top.to_linear() * (1.0 + AT_THE_TOP * share)).min(Vec4::ONE);
        Self { top: Color::from_linear(top), ..self }
    }
}

pub(super) fn is_known(kind: char, legend: &BTreeMap<String, Ground>) -> bool {
    built_in(kind).is_some() || listed(kind, legend).is_some()
}

fn built_in(kind: char) -> Option<(char, u32, u32, f32)> {
    BUILT_IN.iter().find(|known| known.0 == kind).copied()
}

fn listed(kind: char, legend: &BTreeMap<String, Ground>) -> Option<&Ground> {
    legend.get(&*kind.encode_utf8(&mut [0; 4]))
}
