//! Rows, columns and grids. On each axis the children fall into lanes: one each along a row or a
//! column, one for all across it, and one for each column or row of a grid.

use super::layout::Stretch;
use super::tree::{Node, Slot, Tree};
use super::{StackKind, UiStack};

impl UiStack {
    fn runs_along(&self, axis: usize) -> bool {
        matches!((self.kind, axis), (StackKind::Row, 0) | (StackKind::Column, 1))
    }

    /// The lane of the child at `position`.
    fn lane(&self, axis: usize, position: usize) -> usize {
        let columns = self.columns.max(1) as usize;
        match self.kind {
            StackKind::Grid => [position % columns, position / columns][axis],
            _ if self.runs_along(axis) => position,
            _ => 0,
        }
    }

    fn padding_on(&self, axis: usize) -> f32 {
        self.padding[axis] + self.padding[axis + 2]
    }
}

impl Tree {
    /// The children that a stack sets out, each with its position among them.
    fn stacked(&self, slot: Slot) -> impl Iterator<Item = (usize, &Node)> {
        let children = self.nodes[slot].children.iter().map(|&child| &self.nodes[child]);
        children.filter(|child| !child.hint.floats).enumerate()
    }

    /// Fills in how long each lane must be, and gives their sum with the gaps and the padding.
    pub fn measure_stack(
        &self,
        slot: Slot,
        stack: &UiStack,
        axis: usize,
        lanes: &mut Vec<f32>,
    ) -> f32 {
        lanes.clear();
        for (position, child) in self.stacked(slot) {
            let length =
                if stack.runs_along(axis) { child.wanted[axis] } else { child.needed[axis] };
            match lanes.get_mut(stack.lane(axis, position)) {
                Some(lane) => *lane = lane.max(length),
                None => lanes.push(length),
            }
        }
        let gaps = f64::from(stack.gap[axis]) * lanes.len().saturating_sub(1) as f64;
        let lengths: f64 = lanes.iter().copied().map(f64::from).sum();
        (lengths + gaps) as f32 + stack.padding_on(axis)
    }

    /// Gives each child's place, in order.
    pub fn arrange_stack(
        &self,
        slot: Slot,
        stack: &UiStack,
        axis: usize,
        lanes: &mut Vec<f32>,
        stretches: &mut Vec<Stretch>,
    ) {
        let node = &self.nodes[slot];
        let children = || self.stacked(slot);
        let spare = (node.size[axis] - self.measure_stack(slot, stack, axis, lanes)).max(0.0);
        let is_along = stack.runs_along(axis);
        let mut first = stack.padding[axis] + stack.offset[axis];

        if is_along || stack.kind == StackKind::Grid {
            let mut shares = vec![0.0_f32; lanes.len()];
            for (position, child) in children() {
                let share = &mut shares[stack.lane(axis, position)];
                let widens_its_column = axis == 0 && child.stretches(0);
                *share =
                    if is_along { child.spec.grow } else { share.max(widens_its_column.into()) };
            }
            let total: f32 = shares.iter().sum();
            if total > 0.0 {
                lanes
                    .iter_mut()
                    .zip(shares)
                    .for_each(|(lane, share)| *lane += spare * (share / total));
            } else {
                first += spare * stack.justify.share();
            }
        } else {
            lanes.fill((node.size[axis] - stack.padding_on(axis)).max(0.0));
        }

        // In f64, so that the end of a long list does not drift from where it was measured to be.
        let (mut start, mut current) = (f64::from(first), 0);
        for (position, child) in children() {
            let lane = stack.lane(axis, position);
            if lane > current {
                start += f64::from(lanes[current]) + f64::from(stack.gap[axis]);
            } else if lane < current {
                start = first.into();
            }
            current = lane;
            let (room, wanted) = (lanes[lane], child.wanted[axis]);
            let (within, length) = if is_along {
                (0.0, room)
            } else if child.stretches(axis) {
                child.anchored(axis, room)
            } else {
                ((room - wanted) * stack.align.share(), wanted)
            };
            stretches.push((start as f32 + within, length));
        }
    }
}
