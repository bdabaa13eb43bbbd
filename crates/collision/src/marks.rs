//! A set of entity indices that costs only what is in it.

#[derive(Default)]
pub(crate) struct Marks {
    listed: Vec<usize>,
    is_listed: Vec<bool>,
}

impl Marks {
    /// Returns whether it is new.
    pub fn insert(&mut self, index: usize) -> bool {
        if self.is_listed.len() <= index {
            self.is_listed.resize(index + 1, false);
        }
        let is_new = !std::mem::replace(&mut self.is_listed[index], true);
        if is_new {
            self.listed.push(index);
        }
        is_new
    }

    pub fn contains(&self, index: usize) -> bool {
        self.is_listed.get(index) == Some(&true)
    }

    pub fn is_empty(&self) -> bool {
        self.listed.is_empty()
    }

    /// In the order of insertion.
    pub fn iter(&self) -> impl Iterator<Item = usize> {
        self.listed.iter().copied()
    }

    pub fn clear(&mut self) {
        self.listed.drain(..).for_each(|index| self.is_listed[index] = false);
    }

    /// Empties the set into `indices`, ascending.
    pub fn take(&mut self, indices: &mut Vec<usize>) {
        indices.clone_from(&self.listed);
        indices.sort_unstable();
        self.clear();
    }
}
