//! A glyph as texels, with what spacing needs to know of its sides.

use std::ops::Range;

use glam::IVec2;

use crate::outline::Outline;
use crate::raster::{Grid, cut};

/// How finely the unhinted outline's sides are followed.
const DESIGN_ROWS_PER_EM: f32 = 48.0;

/// From the leftmost to the rightmost ink of each row.
pub(crate) struct Profile {
    top: i32,
    rows_per_texel: f32,
    rows: Vec<Option<Range<f32>>>,
}

impl Profile {
    fn of_outline(outline: &Outline, em: f32) -> Self {
        let rows_per_texel = DESIGN_ROWS_PER_EM / em;
        let (min, max) = outline.bounds();
        let top = (min.y * rows_per_texel).floor();
        let mut rows = vec![None::<Range<f32>>; (max.y * rows_per_texel - top).ceil() as usize];
        outline.scan(
            (top + 0.5) / rows_per_texel,
            1.0 / rows_per_texel,
            rows.len(),
            |row, span| {
                rows[row].get_or_insert(span.clone()).end = span.end;
            },
        );
        Self { top: top as i32, rows_per_texel, rows }
    }

    fn of_ink(ink: &Grid<bool>) -> Self {
        let rows = (0..ink.size.y).map(|y| {
            let columns = ink.corner.x..ink.corner.x + ink.size.x;
            let mut inked = columns.filter(|&x| ink.get(IVec2::new(x, ink.corner.y + y)));
            let first = inked.next()?;
            Some(first as f32..(inked.next_back().unwrap_or(first) + 1) as f32)
        });
        Self { top: ink.corner.y, rows_per_texel: 1.0, rows: rows.collect() }
    }

    /// The distance between origins at which `right`, lowered by `drop` texels, comes to touch
    /// this. Rows that are up to `slack` apart count as level. `None` if they never touch.
    pub fn contact(&self, right: &Self, drop: f32, slack: i32) -> Option<f32> {
        let shift = self.top - right.top - (drop * self.rows_per_texel).round() as i32;
        let mut furthest = f32::MIN;
        for (row, ours) in self.rows.iter().enumerate() {
            let Some(ours) = ours else { continue };
            for near in -slack..=slack {
                if let Some(Some(theirs)) = right.rows.get((row as i32 + shift + near) as usize) {
                    furthest = furthest.max(ours.end - theirs.start);
                }
            }
        }
        (furthest > f32::MIN).then_some(furthest)
    }
}

pub(crate) struct PixelGlyph {
    pub ink: Grid<bool>,
    pub profile: Profile,
    pub design_profile: Profile,
    /// In whole texels.
    pub advance: f32,
    /// Before hinting and rounding.
    pub design_advance: f32,
    /// How far right of the design's the ink's left and right sides have come to lie.
    pub left_shift: f32,
    pub right_shift: f32,
}

impl PixelGlyph {
    pub fn new(
        design: &Outline,
        hinted: &Outline,
        design_advance: f32,
        em: f32,
        threshold: f32,
    ) -> Self {
        let ink = cut(hinted, threshold);
        let (min, max) = design.bounds();
        Self {
            profile: Profile::of_ink(&ink),
            design_profile: Profile::of_outline(design, em),
            advance: hinted.advance.unwrap_or(design_advance).round(),
            design_advance,
            left_shift: ink.corner.x as f32 - min.x,
            right_shift: (ink.corner.x + ink.size.x) as f32 - max.x,
            ink,
        }
    }

    pub fn is_blank(&self) -> bool {
        self.ink.cells.is_empty()
    }
}
