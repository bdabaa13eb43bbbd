//! What a gizmo looks like, and which part of it the pointer is on.

use egui::{Color32, Pos2, Rect, Shape, Stroke, StrokeKind, vec2};
use glam::{Mat3, Vec3};

use crate::scene_tools::lens::{Lens, circle, distance_to_segment};
use crate::scene_tools::pen::{HOT, Pen, SHADE};
use crate::theme;

/// The length of an axis and the radius of a ring, in points.
pub(super) const SIZE: f32 = 80.0;
/// How near to a line counts as on it.
const REACH: f32 = 7.0;
const CENTRE_RADIUS: f32 = 7.0;
/// Where a plane's square starts and ends, as shares of an axis.
const SQUARE: [f32; 2] = [0.27, 0.55];
const OUTER_RING: f32 = 1.2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Move,
    Turn,
    Scale,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// An arrow, or the ring about it.
    Axis(usize),
    /// The square that lies across this axis.
    Plane(usize),
    /// The middle, or the ring about the line of sight.
    Free,
}

impl Part {
    /// Whether a move or a scaling by this part changes that axis.
    pub(super) fn frees(self, axis: usize) -> bool {
        match self {
            Self::Axis(own) => axis == own,
            Self::Plane(normal) => axis != normal,
            Self::Free => true,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Gizmo {
    pub action: Action,
    pub origin: Vec3,
    /// Each has length 1. Under an unevenly scaled parent they are not at right angles.
    pub axes: Mat3,
}

enum Figure {
    Dot(Pos2),
    Square([Pos2; 4]),
    Arrow([Pos2; 2]),
    Arcs(Vec<Vec<Pos2>>),
}

impl Figure {
    /// How far the pointer is from it. Areas win over the lines that cross them.
    fn distance(&self, pointer: Pos2) -> f32 {
        match self {
            Self::Dot(centre) if centre.distance(pointer) <= CENTRE_RADIUS + 2.0 => 0.0,
            Self::Square(corners) if holds(corners, pointer) => 3.0,
            Self::Dot(_) | Self::Square(_) => f32::INFINITY,
            Self::Arrow(ends) => distance_to_segment(pointer, *ends),
            Self::Arcs(arcs) => (arcs.iter().flat_map(|arc| arc.windows(2)))
                .map(|pair| distance_to_segment(pointer, [pair[0], pair[1]]))
                .fold(f32::INFINITY, f32::min),
        }
    }
}

fn holds(corners: &[Pos2; 4], point: Pos2) -> bool {
    let side = |at: usize| (corners[(at + 1) % 4] - corners[at]).rot90().dot(point - corners[at]);
    (0..4).all(|at| side(at) >= 0.0) || (0..4).all(|at| side(at) <= 0.0)
}

impl Gizmo {
    pub(super) fn normal(&self, axis: usize) -> Vec3 {
        self.axes.col((axis + 1) % 3).cross(self.axes.col((axis + 2) % 3)).normalize_or(Vec3::Y)
    }

    /// The parts that can be used from here. An axis that points at the eye cannot.
    fn figures(&self, lens: &Lens) -> Vec<(Part, Figure)> {
        let Some(centre) = lens.project(self.origin) else { return Vec::new() };
        let (length, sight) = (SIZE * lens.units_per_point(self.origin), lens.sight(self.origin));
        let ring = |axis: Vec3, radius: f32| {
            let (across, up) = axis.any_orthonormal_pair();
            // The far half would only be in the way of the other rings.
            let is_whole = axis.dot(sight).abs() > 0.9;
            let shown = |place: Vec3| {
                let is_near = is_whole || (place - self.origin).dot(sight) < 0.12 * radius;
                lens.project(place).filter(|_| is_near)
            };
            let points: Vec<_> =
                circle(self.origin, across * radius, up * radius).map(shown).collect();
            let arcs = points.split(Option::is_none).filter(|arc| arc.len() > 1);
            Figure::Arcs(arcs.map(|arc| arc.iter().flatten().copied().collect()).collect())
        };
        if self.action == Action::Turn {
            let rings = (0..3).map(|axis| (Part::Axis(axis), ring(self.axes.col(axis), length)));
            return rings.chain([(Part::Free, ring(sight, length * OUTER_RING))]).collect();
        }
        let square = |normal: usize| {
            let [one, other] = [1, 2].map(|step| self.axes.col((normal + step) % 3) * length);
            let [a, b, c, d] = [[0, 0], [1, 0], [1, 1], [0, 1]]
                .map(|[u, v]| lens.project(self.origin + one * SQUARE[u] + other * SQUARE[v]));
            let is_open = self.normal(normal).dot(sight).abs() > 0.2;
            is_open.then_some((Part::Plane(normal), Figure::Square([a?, b?, c?, d?])))
        };
        let arrow = |axis: usize| {
            let tip = lens.project(self.origin + self.axes.col(axis) * length)?;
            let root = centre + (tip - centre).normalized() * CENTRE_RADIUS;
            (tip.distance(centre) > 0.2 * SIZE)
                .then_some((Part::Axis(axis), Figure::Arrow([root, tip])))
        };
        let parts = (0..3).filter_map(square).chain((0..3).filter_map(arrow));
        parts.chain([(Part::Free, Figure::Dot(centre))]).collect()
    }

    pub fn part_at(&self, lens: &Lens, pointer: Pos2) -> Option<Part> {
        let parts = self.figures(lens).into_iter().map(|(part, it)| (part, it.distance(pointer)));
        let nearest = parts.filter(|(_, far)| *far <= REACH).min_by(|a, b| a.1.total_cmp(&b.1));
        nearest.map(|(part, _)| part)
    }

    /// While `hot` is held, the other parts fade.
    pub fn paint(&self, pen: &Pen, hot: Option<Part>, is_held: bool) {
        let painter = &pen.painter;
        for (part, figure) in self.figures(&pen.lens) {
            let is_hot = hot == Some(part);
            let color = match part {
                _ if is_hot => HOT,
                Part::Axis(axis) | Part::Plane(axis) => theme::AXES[axis],
                Part::Free => Color32::from_gray(235),
            };
            let opacity = if is_held && !is_hot { 0.25 } else { 1.0 };
            let color = color.gamma_multiply(opacity);
            let rim = Stroke::new(1.0, SHADE.gamma_multiply(opacity));
            let stroke = Stroke::new(if is_hot { 3.5 } else { 2.5 }, color);
            let block = |centre: Pos2| {
                let rect = Rect::from_center_size(centre, vec2(10.0, 10.0));
                painter.rect(rect, 1.5, color, rim, StrokeKind::Outside);
            };
            match figure {
                Figure::Dot(centre) if self.action == Action::Scale => block(centre),
                Figure::Dot(centre) => {
                    painter.circle(centre, CENTRE_RADIUS - 1.5, rim.color, (1.5, color));
                }
                Figure::Square(corners) => {
                    let fill = color.gamma_multiply(0.45);
                    painter.add(Shape::convex_polygon(corners.into(), fill, (1.2, color)));
                }
                Figure::Arrow([root, tip]) if self.action == Action::Scale => {
                    pen.shaded(vec![root, tip], stroke);
                    block(tip);
                }
                Figure::Arrow([root, tip]) => {
                    let way = (tip - root).normalized();
                    let (neck, barb) = (tip - way * 11.0, way.rot90() * 5.5);
                    pen.shaded(vec![root, neck], stroke);
                    let head = vec![tip + way * 4.0, neck - barb, neck + barb];
                    painter.add(Shape::convex_polygon(head, color, rim));
                }
                Figure::Arcs(arcs) => {
                    let width = stroke.width - if part == Part::Free { 1.0 } else { 0.0 };
                    arcs.into_iter().for_each(|arc| pen.shaded(arc, Stroke::new(width, color)));
                }
            }
        }
    }
}
