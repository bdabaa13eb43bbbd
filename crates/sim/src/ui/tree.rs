//! What is remembered of each node, and which steps each must go through again.

use std::ops::Range;

use dotglade_ecs::{Entity, IndexSet};
use glam::Vec2;
use rustc_hash::FxHashMap;

use super::label::Label;
use super::links::Above;
use super::packing::Berth;
use super::placement::Placement;
use super::sprite_quads::Art;
use super::surface::Surface;
use super::{UiNode, UiStack};
use crate::ui_hint::UiHint;

/// A place in [`Tree::nodes`], which a node keeps for its life.
pub(super) type Slot = usize;

pub(super) struct Node {
    pub entity: Entity,
    /// The components, with every number made finite.
    pub spec: UiNode,
    pub stack: Option<UiStack>,
    pub hint: UiHint,
    pub art: Option<Art>,
    pub label: Option<Box<Label>>,
    pub follows: bool,

    pub parent: Option<Slot>,
    /// Those that are shown, from back to front.
    pub children: Vec<Slot>,
    /// Its place in [`Tree::order`], if it is shown.
    pub rank: Option<usize>,
    pub surface: Surface,

    /// The room that its stacked children, text or image take.
    pub content: Vec2,
    /// Its size where it does not stretch.
    pub wanted: Vec2,
    /// The room that it asks for across a stack.
    pub needed: Vec2,
    /// Its top left corner in its parent, and its size. Neither is rounded.
    pub corner: Vec2,
    pub size: Vec2,
    /// For each axis, whether its children must be arranged again.
    pub rearrange: [bool; 2],
    pub placement: Placement,
    pub berth: Berth,
    /// The last update in which it was counted as laid out.
    counted_in: u64,
}

impl Node {
    pub fn new(entity: Entity) -> Self {
        Self {
            entity,
            spec: UiNode::default(),
            stack: None,
            hint: UiHint::default(),
            art: None,
            label: None,
            follows: false,
            parent: None,
            children: Vec::new(),
            rank: None,
            surface: Surface::NONE,
            content: Vec2::ZERO,
            wanted: Vec2::ZERO,
            needed: Vec2::ZERO,
            corner: Vec2::ZERO,
            size: Vec2::ZERO,
            rearrange: [false; 2],
            placement: Placement::NONE,
            berth: Berth::default(),
            counted_in: 0,
        }
    }

    pub fn fits(&self, axis: usize) -> bool {
        [self.spec.fit_width, self.spec.fit_height][axis]
    }

    /// Whether its size on this axis comes from the room that it stands in.
    pub fn stretches(&self, axis: usize) -> bool {
        !self.fits(axis) && self.spec.anchor_min[axis] != self.spec.anchor_max[axis]
    }

    pub fn wraps(&self) -> bool {
        !self.spec.fit_width && self.label.as_ref().is_some_and(|label| label.wrap)
    }
}

/// The steps, in the order in which they run: widths are measured and arranged before heights,
/// because wrapped text makes a height depend on a width.
#[derive(Clone, Copy)]
pub(super) enum Step {
    Measure(usize),
    Arrange(usize),
    Place,
    /// Writes the quads and the `UiRect`.
    Paint,
}

impl Step {
    fn position(self) -> usize {
        match self {
            Self::Measure(axis) => axis,
            Self::Arrange(axis) => 2 + axis,
            Self::Place => 4,
            Self::Paint => 5,
        }
    }
}

#[derive(Default)]
pub(super) struct Tree {
    pub nodes: Vec<Node>,
    /// By entity index. Slots that are not here are in `free`.
    pub slots: FxHashMap<usize, Slot>,
    pub free: Vec<Slot>,
    /// The entities that have no `UiNode` themselves and one below them, by index.
    pub bystanders: FxHashMap<usize, Above>,
    /// The nodes that are shown, from back to front.
    pub order: Vec<Slot>,
    /// The ranks of each root's subtree.
    pub roots: Vec<Range<usize>>,
    /// The same, for the roots that follow an entity.
    pub followers: Vec<Range<usize>>,
    /// For each step, the ranks that await it. All are empty between updates.
    waiting: [IndexSet; 6],
    pub updates: u64,
    pub laid_out: u32,
}

impl Tree {
    pub fn mark(&mut self, slot: Slot, step: Step) {
        if let Some(rank) = self.nodes[slot].rank {
            self.waiting[step.position()].insert(rank);
        }
    }

    /// The next node that awaits `step`. Measuring goes up the tree, and the rest go down.
    pub fn next(&mut self, step: Step) -> Option<Slot> {
        let waiting = &mut self.waiting[step.position()];
        let is_upward = matches!(step, Step::Measure(_));
        let rank = if is_upward { waiting.pop_last() } else { waiting.pop_first() };
        rank.map(|rank| self.order[rank])
    }

    /// For when the node's text or image may have another size.
    pub fn mark_content(&mut self, slot: Slot) {
        for step in [Step::Measure(0), Step::Measure(1), Step::Paint] {
            self.mark(slot, step);
        }
    }

    /// For when anything about the node itself may have changed.
    pub fn mark_node(&mut self, slot: Slot) {
        self.mark_content(slot);
        self.mark(slot, Step::Place);
        for axis in 0..2 {
            self.mark(slot, Step::Arrange(axis));
            if let Some(stack) = self.stack_holding(slot) {
                self.mark_children(stack, axis);
            }
        }
    }

    /// For when the node's children must be measured together and arranged again.
    pub fn mark_children(&mut self, slot: Slot, axis: usize) {
        self.nodes[slot].rearrange[axis] = true;
        self.mark(slot, Step::Measure(axis));
        self.mark(slot, Step::Arrange(axis));
    }

    pub fn stack_holding(&self, slot: Slot) -> Option<Slot> {
        let node = &self.nodes[slot];
        let parent = node.rank.and(node.parent).filter(|_| !node.hint.floats);
        parent.filter(|&parent| self.nodes[parent].stack.is_some())
    }

    pub fn count_as_laid_out(&mut self, slot: Slot) {
        if std::mem::replace(&mut self.nodes[slot].counted_in, self.updates) != self.updates {
            self.laid_out = self.laid_out.saturating_add(1);
        }
    }
}
