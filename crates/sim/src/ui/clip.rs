//! The part of a grid that may be drawn on.

use glam::{Affine2, Mat2, Vec2, Vec4};

use super::Quad;

/// What an upright box and a turned one have in common, as a [`Quad`] can hold it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Clip {
    min: Vec2,
    max: Vec2,
    /// Takes the turned box to the unit square. All zeros keeps everything.
    turned: Affine2,
}

impl Clip {
    pub const NONE: Self = Self { min: Vec2::MIN, max: Vec2::MAX, turned: Affine2::ZERO };
    const EVERYTHING: Self = Self { min: Vec2::ZERO, max: Vec2::ZERO, turned: Affine2::ZERO };

    /// What is left inside the box from `min` to `max`, which `to_grid` places.
    ///
    /// This is exact while all turned boxes are parallel. Of two that are not, the earlier is
    /// widened to its upright bounds.
    pub fn within(self, to_grid: Affine2, min: Vec2, max: Vec2) -> Self {
        let shape = to_grid * Affine2::from_mat2_translation(Mat2::from_diagonal(max - min), min);
        if !shape.matrix2.determinant().is_normal() || !max.cmpgt(min).all() {
            return Self::EVERYTHING;
        }
        let (low, high) = bounds(shape);
        let mut clip = Self { min: self.min.max(low), max: self.max.min(high), ..self };
        if !is_upright(shape.matrix2) {
            clip.turned = shape.inverse();
            let in_earlier = self.turned * shape;
            if self.turned != Affine2::ZERO && is_upright(in_earlier.matrix2) {
                let (low, high) = bounds(in_earlier);
                let (low, high) = (low.max(Vec2::ZERO), high.min(Vec2::ONE));
                if !high.cmpgt(low).all() {
                    return Self::EVERYTHING;
                }
                let to_common = Affine2::from_scale((high - low).recip());
                clip.turned = to_common * Affine2::from_translation(-low) * self.turned;
            }
        }
        if clip.max.cmpgt(clip.min).all() { clip } else { Self::EVERYTHING }
    }

    pub fn contains(&self, point: Vec2) -> bool {
        let turned = self.turned.transform_point2(point);
        (point.cmpge(self.min) & point.cmplt(self.max)).all()
            && (turned.cmpge(Vec2::ZERO) & turned.cmple(Vec2::ONE)).all()
    }

    /// A white quad of no size under this clip.
    pub fn quad(&self) -> Quad {
        Quad {
            clip: Vec4::new(self.min.x, self.min.y, self.max.x, self.max.y),
            turned_clip: Vec4::from_array(self.turned.matrix2.to_cols_array()),
            turned_clip_offset: self.turned.translation,
            ..Quad::PLAIN
        }
    }
}

/// Whether a box keeps its sides along the axes.
pub(super) fn is_upright(matrix: Mat2) -> bool {
    let on_an_axis = |side: Vec2| side.abs().min_element() <= side.abs().max_element() * 1e-5;
    on_an_axis(matrix.x_axis) && on_an_axis(matrix.y_axis)
}

/// The upright bounds of what `shape` makes of the unit square.
fn bounds(shape: Affine2) -> (Vec2, Vec2) {
    let (across, down) = (shape.matrix2.x_axis, shape.matrix2.y_axis);
    let low = shape.translation + across.min(Vec2::ZERO) + down.min(Vec2::ZERO);
    (low, low + across.abs() + down.abs())
}
