//! Each entity's parent and components as its file has them, which tell a save what code changed.

use rustc_hash::FxHashMap;

use super::document::Node;

/// Four bytes a node, since a large scene has few different lists of components.
#[derive(Default)]
pub struct Makeup {
    /// Of the nodes that have one, ascending.
    parents: Vec<(Node, Node)>,
    /// Each node's list. 0 is the empty one, and the rest are one more than a place in `lists`.
    list_of: Vec<u32>,
    /// A list is a shorter list, and the position in the registry of one more component.
    lists: Vec<(u32, u32)>,
    known: FxHashMap<(u32, u32), u32>,
}

impl Makeup {
    pub fn add_node(&mut self, parent: Option<Node>) {
        self.parents.extend(parent.map(|parent| (self.list_of.len() as Node, parent)));
        self.list_of.push(0);
    }

    pub fn add_component(&mut self, node: Node, component: usize) {
        let list = &mut self.list_of[node as usize];
        *list = *self.known.entry((*list, component as u32)).or_insert_with_key(|&longer| {
            self.lists.push(longer);
            self.lists.len() as u32
        });
    }

    pub fn parent(&self, node: Node) -> Option<Node> {
        let place = self.parents.binary_search_by_key(&node, |&(child, _)| child).ok()?;
        Some(self.parents[place].1)
    }

    /// In the file's order.
    pub fn components(&self, node: Node) -> Vec<usize> {
        let last_of = |list: u32| Some(self.lists[list.checked_sub(1)? as usize]);
        let links = std::iter::successors(last_of(self.list_of[node as usize]), |&(shorter, _)| {
            last_of(shorter)
        });
        let mut components: Vec<_> = links.map(|(_, component)| component as usize).collect();
        components.reverse();
        components
    }
}
