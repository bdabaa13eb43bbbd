//! From UI units to cells: turning, scaling, rounding, clipping and fading, down the tree.

use glam::{Affine2, Mat2, Vec2};

use super::UiRect;
use super::clip::{Clip, is_upright};
use super::tree::{Node, Step, Tree};

/// The nearest whole cell. The tie lies at a fraction that nobody types, because two sums that
/// should both end in one half may fall on either side of it.
pub(super) fn round_edge(edge: f32) -> f32 {
    (edge + 0.503_17).floor()
}

/// Takes away the error that dividing and multiplying leave in a whole number.
pub(super) fn mend_whole(number: f32) -> f32 {
    if number >= 0.5 && (number - number.round()).abs() < 1e-3 { number.round() } else { number }
}

/// What a node hands down to its children.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Inherited {
    /// From the node's units to cells, with no rounding, so that errors do not add up.
    exact: Affine2,
    pub clip: Clip,
    pub opacity: f32,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Placement {
    /// From cells counted along the node's sides to the grid's cells.
    pub frame: Affine2,
    /// How many cells long its sides are.
    pub extent: Vec2,
    /// How many cells a unit is along each side.
    pub zoom: Vec2,
    /// What its ancestors leave of the grid.
    pub clip: Clip,
    pub inside: Inherited,
}

impl Placement {
    pub const NONE: Self = Self {
        frame: Affine2::IDENTITY,
        extent: Vec2::ZERO,
        zoom: Vec2::ZERO,
        clip: Clip::NONE,
        inside: Inherited { exact: Affine2::ZERO, clip: Clip::NONE, opacity: 0.0 },
    };

    fn new(node: &Node, outside: &Inherited) -> Self {
        let own = turn(node.spec.rotation) * Mat2::from_diagonal(node.spec.scale);
        let pivot = node.size * node.spec.pivot;
        let corner = node.corner + (pivot - own * pivot);
        let exact = outside.exact * Affine2::from_mat2_translation(own, corner);
        if !exact.is_finite() || !exact.matrix2.determinant().is_normal() {
            return Self::NONE;
        }
        let (x_axis, y_axis) = (exact.matrix2.x_axis, exact.matrix2.y_axis);
        let zoom = Vec2::new(x_axis.length(), y_axis.length());
        let mut frame = Affine2::from_cols(x_axis / zoom.x, y_axis / zoom.y, exact.translation);
        let mut extent = node.size * zoom;
        if !frame.is_finite() || !extent.is_finite() {
            return Self::NONE;
        }
        if is_upright(frame.matrix2) {
            let far = exact.transform_point2(node.size);
            let mut rounded = far.map(round_edge);
            // What stretches to the window's edge covers the part of a cell that lies there too.
            for axis in (0..2).filter(|&axis| node.stretches(axis)) {
                if (far[axis] - node.surface.room[axis]).abs() < 0.01 {
                    rounded[axis] = (far[axis] - 0.01).ceil();
                }
            }
            let (x_axis, y_axis) = (frame.matrix2.x_axis, frame.matrix2.y_axis);
            let origin = exact.translation.map(round_edge);
            frame = Affine2::from_cols(x_axis.round(), y_axis.round(), origin);
            extent = (frame.matrix2.transpose() * (rounded - origin)).max(Vec2::ZERO);
        }
        let clip = match node.spec.clip {
            true => outside.clip.within(frame, Vec2::ZERO, extent),
            false => outside.clip,
        };
        let inside = Inherited { exact, clip, opacity: outside.opacity * node.spec.opacity };
        Self { frame, extent, zoom: zoom.map(mend_whole), clip: outside.clip, inside }
    }
}

/// Quarter turns are exact, so that they keep to the grid.
fn turn(degrees: f32) -> Mat2 {
    let turn = Vec2::from_angle(degrees.to_radians());
    let turn = if degrees % 90.0 == 0.0 { turn.round() } else { turn };
    Mat2::from_cols(turn, turn.perp())
}

impl Node {
    pub fn rect(&self) -> Option<UiRect> {
        let Placement { frame, extent, zoom, clip, .. } = self.placement;
        let surface = &self.surface;
        let scale = Vec2::select(self.size.cmpgt(Vec2::splat(1e-6)), extent / self.size, zoom);
        let written = self.label.as_ref().map_or(Vec2::ZERO, |label| label.size());
        Some(UiRect {
            size: self.size,
            content_size: self.content.max(written),
            to_cells: frame * Affine2::from_scale(scale),
            clip,
            pixels_per_cell: surface.pixels_per_cell,
            corner: surface.corner + surface.start? * surface.pixels_per_cell,
        })
    }
}

impl Tree {
    pub fn place(&mut self) {
        while let Some(slot) = self.next(Step::Place) {
            let node = &self.nodes[slot];
            let outside = match node.parent {
                Some(parent) => self.nodes[parent].placement.inside,
                None => {
                    let exact = Affine2::from_scale(Vec2::splat(node.surface.cells_per_unit));
                    Inherited { exact, clip: Clip::NONE, opacity: 1.0 }
                }
            };
            let new = Placement::new(node, &outside);
            let old = std::mem::replace(&mut self.nodes[slot].placement, new);
            if old != new {
                self.mark(slot, Step::Paint);
            }
            if old.inside.exact != new.inside.exact {
                self.count_as_laid_out(slot);
            }
            if old.inside != new.inside {
                for position in 0..self.nodes[slot].children.len() {
                    self.mark(self.nodes[slot].children[position], Step::Place);
                }
            }
        }
    }
}
