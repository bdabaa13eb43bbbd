//! The entities that edits apply to.

use rustc_hash::FxHashSet;

use super::Session;
use crate::document::Key;

impl Session {
    /// In the order that they were selected.
    pub fn selection(&self) -> &[Key] {
        &self.tab().selection
    }

    /// The entity that was selected last.
    pub fn primary(&self) -> Option<Key> {
        self.selection().last().copied()
    }

    /// Whether it is selected itself.
    pub fn is_selected(&self, key: Key) -> bool {
        self.selection().contains(&key)
    }

    /// Replaces the selection.
    pub fn select(&mut self, keys: impl IntoIterator<Item = Key>) {
        let mut seen = FxHashSet::default();
        let keys = keys.into_iter().filter(|key| self.contains(*key) && seen.insert(*key));
        let keys: Vec<_> = keys.collect();
        self.wants_frame |= keys != self.selection();
        self.tab_mut().selection = keys;
    }

    /// Adds an entity to the selection, or takes it out.
    pub fn toggle(&mut self, key: Key) {
        let others = self.selection().iter().copied().filter(|other| *other != key);
        let keys: Vec<_> = others.chain(Some(key).filter(|_| !self.is_selected(key))).collect();
        self.select(keys);
    }

    /// The selected entities that have no selected ancestor.
    pub fn selected_roots(&self) -> Vec<Key> {
        let selected: FxHashSet<_> = self.selection().iter().copied().collect();
        let is_root = |key: &Key| {
            let mut above = std::iter::successors(self.parent(*key), |key| self.parent(*key));
            !above.any(|key| selected.contains(&key))
        };
        self.selection().iter().copied().filter(is_root).collect()
    }
}
