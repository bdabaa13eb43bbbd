//! Finds what lies below the entities that changed.
//!
//! Following the lists of children costs by what is found. Asking every child about its parent costs
//! by the whole world, but several times less for each, so it takes over when much will be found.

use dotglade_ecs::{Column, Hierarchy, IndexSet, Parent, indices};

/// Lists of children are followed by turns, so that their reads from memory overlap.
const LISTS_AT_ONCE: usize = 16;

/// Scratch space, kept to save allocations.
#[derive(Default)]
pub(super) struct Descendants {
    /// Where lists of children are to be followed from.
    starts: Vec<usize>,
    queue: Vec<usize>,
}

impl Descendants {
    /// Afterwards, everything below a dirty entity is dirty.
    pub fn mark(&mut self, dirty: &mut IndexSet, links: Hierarchy, children: &Column<Parent>) {
        let much = children.len() / 4;
        if dirty.count() <= much {
            let parents = |(page, slots)| indices(page, slots & links.with_children(page));
            self.starts.clear();
            dirty.pages().flat_map(parents).for_each(|parent| self.starts.push(parent));
            if self.follow_lists(dirty, links, much) {
                return;
            }
        }
        self.ask_children(dirty, children);
        self.follow_lists(dirty, links, usize::MAX);
    }

    /// Gives up, and returns false, once it is on course to find more than `limit`.
    fn follow_lists(&mut self, dirty: &mut IndexSet, links: Hierarchy, limit: usize) -> bool {
        let Self { starts, queue } = self;
        let (mut found, rounds) = (0, starts.len().div_ceil(LISTS_AT_ONCE));
        for (round, parents) in starts.chunks(LISTS_AT_ONCE).enumerate() {
            // An eighth of the rounds is a fair sample.
            if round > rounds / 8 && found / round > limit / rounds {
                return false;
            }
            queue.clear();
            queue.extend(parents.iter().filter_map(|&parent| links.first_child(parent)));
            let mut turn = 0;
            while let Some(&child) = queue.get(turn) {
                queue.extend(links.next_sibling(child));
                if dirty.insert(child) {
                    queue.extend(links.first_child(child));
                }
                turn += 1;
            }
            found += turn;
        }
        true
    }

    /// Reaches the children that come after their parents. The parents of the rest become `starts`.
    fn ask_children(&mut self, dirty: &mut IndexSet, children: &Column<Parent>) {
        let mut unmarked = 0;
        for (page, children) in children.filled_pages() {
            let mut marked = dirty.page(page);
            if children.occupied() & !marked == 0 {
                continue;
            }
            for (slot, parent) in children.only(!marked).iter() {
                let parent = parent.get().index();
                let above = if parent / 64 == page { marked } else { dirty.page(parent / 64) };
                marked |= (above >> (parent % 64) & 1) << slot;
            }
            dirty.insert_page(page, marked);
            unmarked |= children.occupied() & !marked;
        }
        self.starts.clear();
        if unmarked == 0 {
            return;
        }
        for (page, children) in children.filled_pages() {
            let parents = children.only(!dirty.page(page)).iter().map(|(_, it)| it.get().index());
            self.starts.extend(parents.filter(|&parent| dirty.contains(parent)));
        }
        self.starts.sort_unstable();
        self.starts.dedup();
    }
}
