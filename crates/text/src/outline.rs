//! A glyph's outline as polygons.

use std::ops::Range;

use glam::Vec2;
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::{GlyphId, MetadataProvider};

use crate::Font;

/// How far a polygon may stray from its curve, in pixels.
const TOLERANCE: f32 = 0.03;
const MAX_PIECES_PER_CURVE: f32 = 32.0;
/// The longest ligatures are about ten ems wide.
const MAX_EMS_FROM_ORIGIN: f32 = 16.0;
const MAX_POINTS: usize = 20_000;

/// Closed polygons in pixels from the glyph's origin, with Y down, filled by the non-zero rule.
#[derive(Default)]
pub(crate) struct Outline {
    pub contours: Vec<Vec<Vec2>>,
    /// Set if hinting gave the glyph an advance of its own.
    pub advance: Option<f32>,
}

impl Outline {
    /// `None` if the glyph is broken or past the limits. `em` is the size in `settings`.
    pub fn read(font: &Font, glyph: GlyphId, settings: DrawSettings, em: f32) -> Option<Self> {
        let mut outline = Self::default();
        let metrics = font.file().outline_glyphs().get(glyph)?.draw(settings, &mut outline).ok()?;
        outline.advance = metrics.advance_width;
        outline.contours.retain(|contour| contour.len() >= 3);
        let is_near = |point: Vec2| point.abs().max_element() <= MAX_EMS_FROM_ORIGIN * em;
        (outline.points().count() <= MAX_POINTS && outline.points().all(is_near)).then_some(outline)
    }

    /// The box that stands for a glyph that is missing or broken.
    pub fn hollow_box(em: f32) -> Self {
        let [left, right, top, wall] =
            [0.08, 0.52, 0.7, 0.06].map(|ems| (ems * em).round().max(1.0));
        let ring = |inset: f32| {
            let (left, right, top) = (left + inset, right - inset, inset - top);
            [(left, -inset), (left, top), (right, top), (right, -inset)].map(Vec2::from)
        };
        Self {
            contours: vec![ring(0.0).into(), ring(wall).into_iter().rev().collect()],
            advance: None,
        }
    }

    fn points(&self) -> impl Iterator<Item = Vec2> {
        self.contours.iter().flatten().copied()
    }

    pub fn sides(&self) -> impl Iterator<Item = (Vec2, Vec2)> {
        let ends = self
            .contours
            .iter()
            .flat_map(|contour| contour.iter().zip(contour.iter().cycle().skip(1)));
        ends.map(|(&from, &to)| (from, to))
    }

    /// The top left and bottom right corners, which are zero for a blank.
    pub fn bounds(&self) -> (Vec2, Vec2) {
        let corner = |pick| self.points().reduce(pick).unwrap_or_default();
        (corner(Vec2::min as fn(Vec2, Vec2) -> Vec2), corner(Vec2::max))
    }

    /// The same with X and Y swapped, so that columns can be scanned as rows are.
    pub fn transposed(&self) -> Self {
        let swap = |contour: &Vec<Vec2>| contour.iter().map(|at| Vec2::new(at.y, at.x)).collect();
        Self { contours: self.contours.iter().map(swap).collect(), advance: None }
    }

    /// Calls `visit` with each filled stretch of `count` level lines, `step` apart from `first`
    /// down, and the line's number. A line's stretches come from left to right.
    pub fn scan(
        &self,
        first: f32,
        step: f32,
        count: usize,
        mut visit: impl FnMut(usize, Range<f32>),
    ) {
        let mut crossings = Vec::new();
        for (from, to) in self.sides() {
            let line_after = |y: f32| (((y - first) / step).ceil() as usize).min(count);
            for line in line_after(from.y.min(to.y))..line_after(from.y.max(to.y)) {
                let along = (first + line as f32 * step - from.y) / (to.y - from.y);
                let x = from.x + (to.x - from.x) * along.clamp(0.0, 1.0);
                crossings.push((line, x, if to.y > from.y { 1 } else { -1 }));
            }
        }

        crossings.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        let (mut winding, mut start) = (0, 0.0);
        for (line, x, turn) in crossings {
            if winding == 0 {
                start = x;
            }
            winding += turn;
            if winding == 0 && x > start {
                visit(line, start..x);
            }
        }
    }

    fn last_point(&self) -> Vec2 {
        self.contours.last().and_then(|contour| contour.last()).copied().unwrap_or_default()
    }

    /// `bend` is the curve's greatest second derivative, which bounds how far a chord strays.
    fn add_curve(&mut self, bend: f32, point_at: impl Fn(f32) -> Vec2) {
        let pieces = (bend / (8.0 * TOLERANCE)).sqrt().ceil().clamp(1.0, MAX_PIECES_PER_CURVE);
        if let Some(contour) = self.contours.last_mut() {
            contour.extend((1..=pieces as u32).map(|piece| point_at(piece as f32 / pieces)));
        }
    }
}

impl OutlinePen for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.contours.push(vec![Vec2::new(x, -y)]);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.add_curve(0.0, |_| Vec2::new(x, -y));
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32) {
        let (a, b, c) = (self.last_point(), Vec2::new(x1, -y1), Vec2::new(x2, -y2));
        self.add_curve(2.0 * (a - 2.0 * b + c).length(), |t| a.lerp(b, t).lerp(b.lerp(c, t), t));
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x3: f32, y3: f32) {
        let a = self.last_point();
        let [b, c, d] = [(x1, -y1), (x2, -y2), (x3, -y3)].map(Vec2::from);
        let bend = 6.0 * (a - 2.0 * b + c).length().max((b - 2.0 * c + d).length());
        self.add_curve(bend, |t| {
            let middle = b.lerp(c, t);
            a.lerp(b, t).lerp(middle, t).lerp(middle.lerp(c.lerp(d, t), t), t)
        });
    }

    fn close(&mut self) {}
}
