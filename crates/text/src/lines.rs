//! Breaks a paragraph into lines, and orders each from left to right.

use std::ops::Range;

use crate::paragraph::{Cluster, Kind, Paragraph};

/// A text must fit its own measured width again, whatever rounding that width has been through.
const SLACK: f32 = 1e-2;

pub(crate) struct Line {
    pub clusters: Range<usize>,
    /// Without the blanks at a wrap, which hang past the line's end.
    pub width: f32,
    hanging: f32,
}

/// Takes the longest line that fits, from cluster `start`, and gives its tabs their widths.
pub(crate) fn next_line(
    clusters: &mut [Cluster],
    start: usize,
    max_width: f32,
    tab_width: f32,
) -> Line {
    let (mut pen, mut inked) = (0.0f32, 0.0);
    let mut last_break = None;
    for (index, cluster) in clusters.iter_mut().enumerate().skip(start) {
        let so_far = || Line { clusters: start..index, width: inked, hanging: pen - inked };
        if index == start {
            cluster.gap = 0.0;
        } else if cluster.may_start_line {
            last_break = Some(so_far());
        }
        if cluster.kind == Kind::Tab {
            cluster.gap = 0.0;
            // A stop that is too near to show as a gap is passed over.
            cluster.width = (pen / tab_width + 0.2).ceil() * tab_width - pen;
        }
        let end = pen + cluster.gap + cluster.width;
        if !cluster.is_blank() && cluster.kind != Kind::Invisible {
            if end > max_width + SLACK && index > start {
                return last_break.unwrap_or_else(so_far);
            }
            inked = end;
        }
        pen = end;
    }
    // Blanks that were typed at the very end count, as far as they fit.
    let width = if pen <= max_width + SLACK { pen } else { inked };
    Line { clusters: start..clusters.len(), width, hanging: pen - width }
}

impl Line {
    /// Fills `placed` with the index and left edge of each cluster, from left to right.
    pub fn arrange(&self, paragraph: &Paragraph, placed: &mut Vec<(usize, f32)>) {
        let clusters = &paragraph.clusters;
        placed.clear();
        placed.extend(self.clusters.clone().map(|index| (index, 0.0)));
        // Rules L1 and L2 of the bidirectional algorithm: blanks at the end go the paragraph's way,
        // and every stretch at a level or above is reversed, from the highest level down to 1.
        let inked = self.clusters.clone().rfind(|&index| !clusters[index].is_blank());
        let base = u8::from(paragraph.is_right_to_left);
        let level_of = |index| if Some(index) > inked { base } else { clusters[index].level };
        for level in (1..=self.clusters.clone().map(level_of).max().unwrap_or(0)).rev() {
            placed.split_mut(|&(index, _)| level_of(index) < level).for_each(<[_]>::reverse);
        }
        let mut pen = if paragraph.is_right_to_left { -self.hanging } else { 0.0 };
        for (index, left) in placed {
            let cluster = &clusters[*index];
            *left = if cluster.is_right_to_left() { pen } else { pen + cluster.gap };
            pen += cluster.gap + cluster.width;
        }
    }
}
