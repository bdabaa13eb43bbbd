//! Finds which nodes are shown, under which parents and in what order.

use dotglade_ecs::World;

use super::UiRect;
use super::packing::Berth;
use super::tree::{Slot, Tree};
use crate::Hidden;

/// What an entity without a `UiNode` hands down to the nodes below it.
#[derive(Clone, Copy, Default)]
pub(super) struct Above {
    /// Whether there is a node further up.
    has_node: bool,
    is_hidden: bool,
}

impl Tree {
    /// Links all nodes anew, and marks only those for which something came out differently.
    pub fn link(&mut self, world: &mut World) {
        let mut pending = self.find_tops(world);
        let mut roots = pending.clone();
        let mut parents = vec![None; self.nodes.len()];
        let (mut children, mut changed_stacks) = (Vec::new(), Vec::new());
        while let Some(slot) = pending.pop() {
            self.find_children(world, slot, &mut children);
            pending.extend(&children);
            roots.extend(children.extract_if(.., |child| self.nodes[*child].follows));
            children.sort_by_key(|&child| self.nodes[child].spec.order);
            for &child in &children {
                parents[child] = Some(slot);
            }
            let node = &mut self.nodes[slot];
            if node.children != children {
                node.children.clone_from(&children);
                changed_stacks.extend(node.stack.map(|_| slot));
            }
        }
        roots.sort_by_key(|&root| {
            let node = &self.nodes[root];
            (node.spec.order, !node.follows, node.entity.index())
        });

        let ranks = self.rank(&roots);
        let mut moved = Vec::new();
        for (slot, node) in self.nodes.iter_mut().enumerate() {
            if ranks[slot].is_some() && (node.rank.is_none() || node.parent != parents[slot]) {
                moved.push(slot);
            } else if ranks[slot].is_none() && node.rank.is_some() {
                node.berth = Berth::default();
                world.remove::<UiRect>(node.entity);
            }
            (node.rank, node.parent) = (ranks[slot], parents[slot]);
        }
        for slot in moved {
            self.mark_node(slot);
            changed_stacks.extend(self.nodes[slot].stack.map(|_| slot));
        }
        for slot in changed_stacks {
            (0..2).for_each(|axis| self.mark_children(slot, axis));
        }
    }

    /// The shown nodes that have no node above them. Also fills in the bystanders.
    fn find_tops(&mut self, world: &World) -> Vec<Slot> {
        let (links, hidden) = (world.hierarchy(), world.column::<Hidden>());
        self.bystanders.clear();
        let (mut tops, mut chain) = (Vec::new(), Vec::new());
        for (&index, &slot) in &self.slots {
            let mut above = Above::default();
            let mut at = index;
            while let Some(parent) = links.parent(at) {
                if self.slots.contains_key(&parent) {
                    above.has_node = true;
                    break;
                }
                if let Some(known) = self.bystanders.get(&parent) {
                    above = *known;
                    break;
                }
                chain.push(parent);
                at = parent;
            }
            while let Some(bystander) = chain.pop() {
                above.is_hidden |= hidden.get(bystander).is_some();
                self.bystanders.insert(bystander, above);
            }
            if !above.has_node && !above.is_hidden && hidden.get(index).is_none() {
                tops.push(slot);
            }
        }
        tops
    }

    /// The nearest shown nodes below one. It looks through entities that only group, as the root of
    /// a prefab does.
    fn find_children(&self, world: &World, slot: Slot, children: &mut Vec<Slot>) {
        let (links, hidden) = (world.hierarchy(), world.column::<Hidden>());
        let root = self.nodes[slot].entity.index();
        children.clear();
        let mut next = links.first_child(root);
        while let Some(index) = next {
            let is_shown = hidden.get(index).is_none();
            let child = self.slots.get(&index);
            children.extend(child.filter(|_| is_shown));
            next = match is_shown && child.is_none() && self.bystanders.contains_key(&index) {
                true => links.next_in_subtree(root, index),
                false => links.next_outside(root, index),
            };
        }
    }

    /// Lists the nodes from back to front, and gives each slot's place in that list.
    fn rank(&mut self, roots: &[Slot]) -> Vec<Option<usize>> {
        let mut ranks = vec![None; self.nodes.len()];
        self.order.clear();
        self.roots.clear();
        self.followers.clear();
        let mut pending = Vec::new();
        for &root in roots {
            let first = self.order.len();
            pending.push(root);
            while let Some(slot) = pending.pop() {
                ranks[slot] = Some(self.order.len());
                self.order.push(slot);
                pending.extend(self.nodes[slot].children.iter().rev());
            }
            self.roots.push(first..self.order.len());
            if self.nodes[root].follows {
                self.followers.push(first..self.order.len());
            }
        }
        ranks
    }
}
