//! Cuts an outline into whole texels without losing its thin parts.

use glam::{IVec2, Vec2};

use crate::outline::Outline;

const LINES_PER_ROW: usize = 16;
/// A stroke that covers less of its texel than this is the tip of something, not a stem.
const FAINTEST_STROKE: f32 = 0.1;
/// A stair's corner is dropped if it passed the threshold by less than this.
const FAINT_STAIR: f32 = 0.35;
/// A texel that is covered this much is a true corner, whatever the threshold.
const SOLID: f32 = 0.9;

/// A value for each texel of a box.
#[derive(Default)]
pub(crate) struct Grid<T> {
    /// From the glyph's origin, with Y down.
    pub corner: IVec2,
    pub size: IVec2,
    pub cells: Vec<T>,
}

impl<T: Copy + Default> Grid<T> {
    fn from_fn(corner: IVec2, size: IVec2, cell: impl Fn(IVec2) -> T) -> Self {
        Self { corner, size, cells: texels(corner, size).map(cell).collect() }
    }

    fn index(&self, at: IVec2) -> Option<usize> {
        let at = at - self.corner;
        (at.min_element() >= 0 && at.cmplt(self.size).all())
            .then(|| (at.y * self.size.x + at.x) as usize)
    }

    /// The default outside the box.
    pub fn get(&self, at: IVec2) -> T {
        self.index(at).map_or_else(T::default, |index| self.cells[index])
    }

    fn set(&mut self, at: IVec2, value: T) {
        if let Some(index) = self.index(at) {
            self.cells[index] = value;
        }
    }
}

fn texels(corner: IVec2, size: IVec2) -> impl Iterator<Item = IVec2> + Clone {
    (0..size.y).flat_map(move |y| (0..size.x).map(move |x| corner + IVec2::new(x, y)))
}

/// The corner and size of the texels that a box touches.
fn texel_box((min, max): (Vec2, Vec2)) -> (IVec2, IVec2) {
    (min.floor().as_ivec2(), (max.ceil() - min.floor()).as_ivec2())
}

/// How much of each texel the outline covers.
fn coverage(outline: &Outline) -> Grid<f32> {
    let (corner, size) = texel_box(outline.bounds());
    let mut grid = Grid::from_fn(corner, size, |_| 0.0);
    let step = 1.0 / LINES_PER_ROW as f32;
    let first = corner.y as f32 + step / 2.0;
    outline.scan(first, step, size.y as usize * LINES_PER_ROW, |line, span| {
        for x in span.start.floor() as i32..span.end.ceil() as i32 {
            let at = IVec2::new(x, corner.y + (line / LINES_PER_ROW) as i32);
            let inside = span.end.min(x as f32 + 1.0) - span.start.max(x as f32);
            grid.set(at, grid.get(at) + inside * step);
        }
    });
    grid
}

/// The texels that are covered to the threshold, and those that thin strokes and dots need.
pub(crate) fn cut(outline: &Outline, threshold: f32) -> Grid<bool> {
    let coverage = coverage(outline);
    let mut ink = Grid::from_fn(coverage.corner, coverage.size, |at| coverage.get(at) >= threshold);
    keep_strokes(outline, &coverage, &mut ink, IVec2::new);
    keep_strokes(&outline.transposed(), &coverage, &mut ink, |along, across| {
        IVec2::new(across, along)
    });
    keep_joints(&coverage, &mut ink);
    keep_dots(outline, &coverage, &mut ink);
    thin_stairs(&coverage, (threshold + FAINT_STAIR).min(SOLID), &mut ink);
    trimmed(&ink)
}

/// Gives a texel to every stroke that crosses the middle of a row and has none there.
fn keep_strokes(
    outline: &Outline,
    coverage: &Grid<f32>,
    ink: &mut Grid<bool>,
    texel: impl Fn(i32, i32) -> IVec2,
) {
    let (corner, size) = texel_box(outline.bounds());
    outline.scan(corner.y as f32 + 0.5, 1.0, size.y as usize, |row, span| {
        let at = |x| texel(x, corner.y + row as i32);
        let middle = at(span.start.midpoint(span.end).floor() as i32);
        let mut crossed = span.start.floor() as i32..span.end.ceil() as i32;
        if !crossed.any(|x| ink.get(at(x))) && coverage.get(middle) >= FAINTEST_STROKE {
            ink.set(middle, true);
        }
    });
}

/// Gives back the half-covered texels whose loss to a high threshold would part two strokes.
fn keep_joints(coverage: &Grid<f32>, ink: &mut Grid<bool>) {
    for at in texels(ink.corner, ink.size) {
        if ink.get(at) || coverage.get(at) < 0.5 {
            continue;
        }
        // Going round the texel, each stroke that touches it begins after an empty side.
        let strokes =
            [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].into_iter().filter(|&side| {
                !ink.get(at + side)
                    && (ink.get(at + side + side.perp()) || ink.get(at + side.perp()))
            });
        if strokes.count() > 1 {
            ink.set(at, true);
        }
    }
}

/// Gives a texel to every contour that is too small to have won one.
fn keep_dots(outline: &Outline, coverage: &Grid<f32>, ink: &mut Grid<bool>) {
    // Holes run the other way round from the glyph as a whole.
    let area = |contour: &Vec<Vec2>| -> f32 {
        contour
            .iter()
            .zip(contour.iter().cycle().skip(1))
            .map(|(from, to)| from.perp_dot(*to))
            .sum()
    };
    let whole: f32 = outline.contours.iter().map(area).sum();
    for contour in outline.contours.iter().filter(|contour| area(contour) * whole > 0.0) {
        let bounds = contour
            .iter()
            .fold((Vec2::MAX, Vec2::MIN), |(min, max), &at| (min.min(at), max.max(at)));
        let (corner, size) = texel_box(bounds);
        let under = texels(corner, size);
        if !under.clone().any(|at| ink.get(at))
            && let Some(best) = under.max_by(|&a, &b| coverage.get(a).total_cmp(&coverage.get(b)))
        {
            ink.set(best, true);
        }
    }
}

/// Drops the faint texels that turn a thin diagonal or curve into a staircase, faintest first.
fn thin_stairs(coverage: &Grid<f32>, faint: f32, ink: &mut Grid<bool>) {
    let is_faint = |at: &IVec2| ink.get(*at) && coverage.get(*at) < faint;
    let mut candidates: Vec<_> = texels(ink.corner, ink.size).filter(is_faint).collect();
    candidates.sort_by(|&a, &b| coverage.get(a).total_cmp(&coverage.get(b)));
    for at in candidates {
        // Its two neighbours touch at their corners without it, and nothing else hangs on it.
        let is_stair = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].into_iter().any(|a| {
            let (b, inked) = (a.perp(), |step: IVec2| ink.get(at + step));
            inked(a) && inked(b) && ![a + b, -a, -b, -a - b].into_iter().any(inked)
        });
        if is_stair {
            ink.set(at, false);
        }
    }
}

fn trimmed(ink: &Grid<bool>) -> Grid<bool> {
    let inked = texels(ink.corner, ink.size).filter(|&at| ink.get(at));
    match (inked.clone().reduce(IVec2::min), inked.reduce(IVec2::max)) {
        (Some(min), Some(max)) => Grid::from_fn(min, max - min + 1, |at| ink.get(at)),
        _ => Grid::default(),
    }
}
