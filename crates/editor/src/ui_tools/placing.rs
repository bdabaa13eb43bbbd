//! The layout's rules run backwards: which `UiNode` puts a rectangle where it is wanted.

use dotglade_sim::{StackKind, UiNode};
use glam::{Affine2, Mat2, Vec2};

/// A node, with what the layout made of it.
#[derive(Clone, Copy)]
pub(super) struct Placing {
    pub node: UiNode,
    /// The size of its parent.
    pub room: Vec2,
    pub size: Vec2,
    /// Whether its content is text, a widget or stacked children, which may come to need more room.
    pub flows: bool,
    /// The stack that sets it out.
    pub stack: Option<StackKind>,
}

impl Placing {
    /// Its rotation and scale.
    pub fn turn(&self) -> Mat2 {
        let degrees = self.node.rotation;
        let turn = Vec2::from_angle(degrees.to_radians());
        let turn = if degrees % 90.0 == 0.0 { turn.round() } else { turn };
        Mat2::from_cols(turn, turn.perp()) * Mat2::from_diagonal(self.node.scale)
    }

    /// The point of its parent from which `position` counts.
    pub fn origin(&self) -> Vec2 {
        self.room * (self.node.anchor_min + self.span() * self.node.pivot)
    }

    /// From its own units to its parent's, if its anchors place it.
    pub fn to_parent(self) -> Affine2 {
        let corner =
            self.origin() + self.node.position - self.turn() * (self.size * self.node.pivot);
        Affine2::from_mat2_translation(self.turn(), corner)
    }

    fn span(&self) -> Vec2 {
        self.node.anchor_max - self.node.anchor_min
    }

    fn extra(&self) -> Vec2 {
        self.node.size.unwrap_or_default()
    }

    fn fits(&self, axis: usize) -> bool {
        [self.node.fit_width, self.node.fit_height][axis]
    }

    fn set_fit(&mut self, axis: usize, fits: bool) {
        *[&mut self.node.fit_width, &mut self.node.fit_height][axis] = fits;
    }

    fn stretches(&self, axis: usize) -> bool {
        let is_along =
            matches!((self.stack, axis), (Some(StackKind::Row), 0) | (Some(StackKind::Column), 1));
        !is_along && !self.fits(axis) && self.span()[axis] != 0.0
    }

    /// Makes its length on one axis its own, and no longer its content's. The other axis stays.
    fn set_length(&mut self, axis: usize, length: f32) {
        let other = 1 - axis;
        let mut extra = self.extra();
        if self.node.size.is_none() && !self.stretches(other) && !self.fits(other) {
            match self.flows {
                true => self.set_fit(other, true),
                false => extra[other] = self.size[other],
            }
        }
        let was_its_own = self.stretches(axis) || (self.node.size.is_some() && !self.fits(axis));
        self.set_fit(axis, false);
        extra[axis] = match self.stack {
            // The room that a stack gives is not known here, but it does not change.
            Some(_) if was_its_own => extra[axis] + length - self.size[axis],
            Some(_) if !self.stretches(axis) => length,
            _ => length - self.room[axis] * self.span()[axis],
        };
        (self.node.size, self.size[axis]) = (Some(extra), length);
    }

    /// The same rectangle, held by other anchors.
    pub fn with_anchors(self, min: Vec2, max: Vec2) -> Self {
        let mut new = self;
        for axis in 0..2 {
            let span = max[axis] - min[axis];
            let is_respanned = (span - self.span()[axis]).abs() > 1e-6;
            (new.node.anchor_min[axis], new.node.anchor_max[axis]) = (min[axis], max[axis]);
            if is_respanned && (span != 0.0 || !self.fits(axis)) {
                new.set_length(axis, self.size[axis]);
            }
        }
        new.node.position += self.origin() - new.origin();
        new
    }

    /// The same rectangle, with another pivot.
    pub fn with_pivot(mut self, pivot: Vec2) -> Self {
        let shift = pivot - self.node.pivot;
        let slack = Vec2::from_array([0, 1].map(|axis| match self.stack {
            None => self.room[axis] * self.span()[axis] - self.size[axis],
            Some(_) if self.stretches(axis) => -self.extra()[axis],
            Some(_) => 0.0,
        }));
        self.node.position += self.turn() * (self.size * shift) - (self.size + slack) * shift;
        self.node.pivot = pivot;
        self
    }

    /// With its corners at two points of its own units.
    pub fn resized(self, min: Vec2, max: Vec2) -> Self {
        let (mut new, size) = (self, max - min);
        for axis in (0..2).filter(|&axis| (size[axis] - self.size[axis]).abs() > 1e-4) {
            new.set_length(axis, size[axis]);
        }
        if self.stack.is_none() {
            new.node.position += self.turn() * (min + (size - self.size) * self.node.pivot);
        }
        new
    }

    /// Moved into its anchors: against them where they meet, and filling them where they span.
    pub fn tucked(self, min: Vec2, max: Vec2) -> Self {
        let mut new = self.with_anchors(min, max);
        for axis in (0..2).filter(|&axis| min[axis] != max[axis]) {
            new.set_length(axis, self.room[axis] * (max[axis] - min[axis]));
        }
        (new.node.pivot, new.node.position) = (min.midpoint(max), Vec2::ZERO);
        new
    }

    /// With other anchors in a stack, where they only say whether it fills the room across.
    pub fn stretched_in_stack(self, min: Vec2, max: Vec2) -> Self {
        let mut new = self;
        new.node = self.node.with_anchors(min, max);
        for axis in 0..2 {
            let length = match (self.stretches(axis), new.stretches(axis)) {
                (false, true) => 0.0,
                (true, false) => self.size[axis],
                _ => continue,
            };
            new.node.size.iter_mut().for_each(|size| size[axis] = length);
        }
        new
    }

    /// With this size, and this way from its own units to its parent's. A shear is left out.
    pub fn put(mut self, to_parent: Affine2, size: Vec2) -> Self {
        for axis in 0..2 {
            if (size[axis] - self.size[axis]).abs() > 1e-3 {
                self.set_length(axis, size[axis]);
            }
        }
        if !self.turn().abs_diff_eq(to_parent.matrix2, 1e-4) {
            let (scale, angle, _) = to_parent.to_scale_angle_translation();
            self.node.scale = scale.map(|scale| rounded(scale, 10_000.0));
            self.node.rotation = rounded(angle.to_degrees(), 1000.0);
        }
        self.node.position = to_parent.transform_point2(size * self.node.pivot) - self.origin();
        self
    }

    /// The node, without the noise that the sums left in its numbers.
    pub fn finish(self) -> UiNode {
        let (mut node, clean) = (self.node, |number| rounded(number, 1000.0));
        (node.position, node.size) = (node.position.map(clean), node.size.map(|it| it.map(clean)));
        node
    }
}

/// The nearest of the numbers that divide 1 into `parts`.
pub(super) fn rounded(number: f32, parts: f32) -> f32 {
    let parts = f64::from(parts);
    ((f64::from(number) * parts).round() / parts) as f32 + 0.0
}
