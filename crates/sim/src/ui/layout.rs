//! Sizes and corners in UI units, an axis at a time: measured up the tree, then arranged down it.

use super::label::Typesetter;
use super::tree::{Node, Slot, Step, Tree};

/// Past this, an `f32` cannot tell one cell from the next.
const FARTHEST: f32 = 16_000_000.0;

/// A finite number that sums and products of a few cannot overflow.
pub(super) fn tame(number: f32) -> f32 {
    if number.is_nan() { 0.0 } else { number.clamp(-FARTHEST, FARTHEST) }
}

/// Where a node starts on one axis, and how long it is.
pub(super) type Stretch = (f32, f32);

impl Node {
    fn extra(&self, axis: usize) -> f32 {
        self.spec.size.map_or(0.0, |size| size[axis])
    }

    /// Its place by its anchors, in a room of this length.
    pub fn anchored(&self, axis: usize, room: f32) -> Stretch {
        let (low, pivot) = (self.spec.anchor_min[axis], self.spec.pivot[axis]);
        let span = self.spec.anchor_max[axis] - low;
        let length = match self.stretches(axis) {
            true => tame(room * span + self.extra(axis)).max(0.0),
            false => self.wanted[axis],
        };
        (room * (low + span * pivot) - length * pivot, length)
    }
}

impl Tree {
    pub fn lay_out(&mut self, typesetter: &mut Typesetter) {
        let (mut lanes, mut stretches) = (Vec::new(), Vec::new());
        for axis in 0..2 {
            while let Some(slot) = self.next(Step::Measure(axis)) {
                self.measure(slot, axis, typesetter, &mut lanes);
            }
            while let Some(slot) = self.next(Step::Arrange(axis)) {
                self.arrange(slot, axis, &mut lanes, &mut stretches);
            }
        }
    }

    fn measure(
        &mut self,
        slot: Slot,
        axis: usize,
        typesetter: &mut Typesetter,
        lanes: &mut Vec<f32>,
    ) {
        self.count_as_laid_out(slot);
        let stacked =
            self.nodes[slot].stack.map(|stack| self.measure_stack(slot, &stack, axis, lanes));
        let node = &mut self.nodes[slot];
        let (wraps, cells_per_unit) = (node.wraps(), node.surface.cells_per_unit);
        let written = node.label.as_mut().map(|label| {
            // Wrapped text takes the width that it is given, and so asks for none.
            if wraps && axis == 0 {
                return 0.0;
            }
            let width = Some(node.size.x).filter(|&width| wraps && width > 0.0);
            typesetter.shape(label, node.entity, cells_per_unit, width)[axis]
        });
        let least = node.hint.least.map(|least| least[axis]);
        let flowing = stacked.into_iter().chain(written).chain(least).reduce(f32::max).map(tame);
        let content = flowing.or(node.art.as_ref().map(|art| art.size[axis])).unwrap_or(0.0);

        let wanted = match node.fits(axis) || node.spec.size.is_none() {
            true => content + node.extra(axis),
            false => node.extra(axis),
        };
        let wanted = tame(wanted).max(0.0);
        let needed = match flowing.filter(|_| !node.spec.clip) {
            _ if !node.stretches(axis) => wanted,
            Some(flowing) => (flowing - node.extra(axis)).max(0.0),
            None => 0.0,
        };
        let old = (node.content[axis], (node.wanted[axis], node.needed[axis]));
        (node.content[axis], node.wanted[axis], node.needed[axis]) = (content, wanted, needed);
        if old.0 != content || written.is_some() {
            self.mark(slot, Step::Paint);
        }
        if old.1 != (wanted, needed) {
            match self.stack_holding(slot) {
                Some(stack) => self.mark_children(stack, axis),
                None => self.mark(slot, Step::Arrange(axis)),
            }
        }
    }

    fn arrange(
        &mut self,
        slot: Slot,
        axis: usize,
        lanes: &mut Vec<f32>,
        stretches: &mut Vec<Stretch>,
    ) {
        self.count_as_laid_out(slot);
        if self.stack_holding(slot).is_none() {
            let node = &self.nodes[slot];
            let room = match node.parent {
                Some(parent) => self.nodes[parent].size[axis],
                None => node.surface.room[axis] / node.surface.cells_per_unit,
            };
            self.settle(slot, axis, node.anchored(axis, room));
        }
        if !std::mem::take(&mut self.nodes[slot].rearrange[axis]) {
            return;
        }
        let stack = self.nodes[slot].stack;
        stretches.clear();
        if let Some(stack) = &stack {
            self.arrange_stack(slot, stack, axis, lanes, stretches);
        }
        let mut stretches = stretches.iter();
        for position in 0..self.nodes[slot].children.len() {
            let child = self.nodes[slot].children[position];
            match if self.nodes[child].hint.floats { None } else { stretches.next() } {
                Some(&stretch) if !self.settle(child, axis, stretch) => {}
                _ => self.mark(child, Step::Arrange(axis)),
            }
        }
    }

    /// Puts a node at `start` plus its `position`, and says whether its length changed.
    fn settle(&mut self, slot: Slot, axis: usize, (start, length): Stretch) -> bool {
        let node = &mut self.nodes[slot];
        let (start, length) = (tame(start + node.spec.position[axis]), tame(length));
        let (is_moved, is_resized) = (node.corner[axis] != start, node.size[axis] != length);
        (node.corner[axis], node.size[axis]) = (start, length);
        node.rearrange[axis] |= is_resized;
        if is_resized && axis == 0 && node.wraps() {
            self.mark(slot, Step::Measure(1));
        }
        if is_moved || is_resized {
            self.count_as_laid_out(slot);
            self.mark(slot, Step::Place);
            self.mark(slot, Step::Paint);
        }
        is_resized
    }
}
