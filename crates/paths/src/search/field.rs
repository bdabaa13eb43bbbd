//! The ways to one goal, found outward from it and shared by all who go there.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{Vec2, Vec3, Vec3Swizzles};
use rustc_hash::FxHashMap;

use crate::ground::{Gate, Ground, Scenery, Spot};

const NONE: u32 = u32::MAX;
/// A search gives up when it has been over this many cells.
const MOST_CELLS: u32 = 1 << 21;
/// After so many askers it is a crowd, and spreading evenly is cheaper than turning to each.
const MOST_TURNS: u32 = 16;
/// What making a tile costs, in gates searched.
const TILE_WORK: i64 = 200;

/// A gate, with the way from it to the goal.
struct Node {
    gate: Gate,
    /// The patch that the gate leads out of, which the way goes through next.
    patch: u32,
    at: Vec2,
    cost: f32,
    onward: u32,
    is_settled: bool,
    /// The next way out of the patch that this one is a way out of.
    sibling: u32,
}

#[derive(Clone, Copy)]
struct Visit {
    first_node: u32,
    /// The latest settled node that leads out of this patch.
    way_out: u32,
    is_answered: bool,
}

pub(super) enum Progress {
    Found,
    NoWay,
    OutOfWork,
}

/// An A* search that can be taken up again, toward any asker.
#[derive(Default)]
pub(super) struct Field {
    nodes: Vec<Node>,
    visits: FxHashMap<u32, Visit>,
    /// By estimate. The bits of floats that are not negative sort as the floats do.
    open: BinaryHeap<Reverse<(u32, u32)>>,
    heading: Option<Vec2>,
    turns: u32,
    cells: u32,
}

impl Field {
    pub fn begin(&mut self, goal: Option<Spot>) {
        self.nodes.clear();
        self.visits.clear();
        self.open.clear();
        // Room for a usual level at once, so that play does not keep finding a new high mark.
        self.nodes.reserve(4096);
        self.visits.reserve(768);
        self.open.reserve(2048);
        (self.heading, self.turns, self.cells) = (None, 0, 0);
        if let Some(Spot { at, patch }) = goal {
            let gate = Gate { to: patch, inside: at, outside: at };
            self.nodes.push(Node { cost: 0.0, ..Node::new(gate, NONE) });
            self.open.push(Reverse((0, 0)));
        }
    }

    pub fn size(&self) -> usize {
        self.nodes.len()
    }

    pub fn has_reached(&self, patch: u32) -> bool {
        self.visits.contains_key(&patch)
    }

    /// Searches until the way from `from` is known, and adds it to `points`.
    pub fn find(
        &mut self,
        ground: &mut Ground,
        scenery: Scenery,
        from: Spot,
        work: &mut i64,
        points: &mut Vec<Vec3>,
    ) -> Progress {
        let (mut least, mut best) = self.best_way_out(from);
        if !self.visits.get(&from.patch).is_some_and(|visit| visit.is_answered) {
            self.turn_to(from.at.xz());
            while let Some(&Reverse((estimate, node))) = self.open.peek()
                && f32::from_bits(estimate) < least
                && self.cells < MOST_CELLS
            {
                if *work <= 0 {
                    return Progress::OutOfWork;
                }
                self.open.pop();
                let tiles = ground.tiles_made;
                self.settle(ground, scenery, node);
                *work -= 1 + (ground.tiles_made - tiles) as i64 * TILE_WORK;
                if self.nodes[node as usize].gate.to == from.patch {
                    (least, best) = self.best_way_out(from);
                }
            }
        }
        let Some(visit) = self.visits.get_mut(&from.patch) else { return Progress::NoWay };
        visit.is_answered = true;
        while let Some(node) = self.nodes.get(best as usize) {
            points.push(node.gate.outside);
            points.extend((best != 0).then_some(node.gate.inside));
            best = node.onward;
        }
        Progress::Found
    }

    fn ways_out(&self, latest: u32) -> impl Iterator<Item = (u32, &Node)> {
        let numbered = |index: u32| Some((index, self.nodes.get(index as usize)?));
        std::iter::successors(numbered(latest), move |(_, node)| numbered(node.sibling))
    }

    fn best_way_out(&self, from: Spot) -> (f32, u32) {
        let latest = self.visits.get(&from.patch).map_or(NONE, |visit| visit.way_out);
        self.ways_out(latest)
            .map(|(index, node)| (node.cost + node.at.distance(from.at.xz()), index))
            .fold((f32::MAX, NONE), |best, way| if way.0 < best.0 { way } else { best })
    }

    /// What is settled stays right whomever the search heads for, so only the estimates change.
    fn turn_to(&mut self, asker: Vec2) {
        if self.heading == Some(asker) || self.turns > MOST_TURNS {
            return;
        }
        self.turns += 1;
        self.heading = (self.turns <= MOST_TURNS).then_some(asker);
        let mut open = std::mem::take(&mut self.open).into_vec();
        open.retain_mut(|Reverse((estimate, index))| {
            let node = &self.nodes[*index as usize];
            *estimate = node.estimate(self.heading);
            !node.is_settled
        });
        self.open = open.into();
    }

    fn settle(&mut self, ground: &mut Ground, scenery: Scenery, index: u32) {
        let node = &mut self.nodes[index as usize];
        if std::mem::replace(&mut node.is_settled, true) {
            return;
        }
        let Node { gate: Gate { to, .. }, patch: came_from, at, cost, .. } = *node;
        let patch = ground.joined(scenery, to);
        let visit = *self.visits.entry(to).or_insert_with(|| {
            let first_node = self.nodes.len() as u32;
            self.nodes.extend(patch.gates.iter().map(|&gate| Node::new(gate, to)));
            self.cells += patch.area();
            Visit { first_node, way_out: NONE, is_answered: false }
        });
        if self.ways_out(visit.way_out).any(|(_, way)| way.cost + way.at.distance(at) <= cost) {
            return;
        }
        self.nodes[index as usize].sibling = visit.way_out;
        self.visits.insert(to, Visit { way_out: index, ..visit });
        for next in visit.first_node..visit.first_node + patch.gates.len() as u32 {
            let node = &mut self.nodes[next as usize];
            if node.is_settled || node.gate.to == came_from {
                continue;
            }
            let offered = cost + node.at.distance(at);
            if offered < node.cost - 1e-3 {
                (node.cost, node.onward) = (offered, index);
                self.open.push(Reverse((node.estimate(self.heading), next)));
            }
        }
    }
}

impl Node {
    fn new(gate: Gate, patch: u32) -> Self {
        let at = gate.inside.xz().midpoint(gate.outside.xz());
        Self { gate, patch, at, cost: f32::MAX, onward: NONE, is_settled: false, sibling: NONE }
    }

    fn estimate(&self, heading: Option<Vec2>) -> u32 {
        (self.cost + heading.map_or(0.0, |asker| asker.distance(self.at))).to_bits()
    }
}
