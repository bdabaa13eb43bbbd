//! A set of entity indices, a bit each, in the same pages of 64 as the world's columns.

#[derive(Default)]
pub(crate) struct IndexSet {
    pages: Vec<u64>,
}

impl IndexSet {
    pub fn clear(&mut self) {
        self.pages.clear();
    }

    #[inline]
    pub fn insert_page(&mut self, page: usize, slots: u64) {
        if self.pages.len() <= page {
            self.pages.resize(page + 1, 0);
        }
        self.pages[page] |= slots;
    }

    /// Returns whether the index is new to the set.
    #[inline]
    pub fn insert(&mut self, index: usize) -> bool {
        let new = !self.contains(index);
        self.insert_page(index / 64, 1 << (index % 64));
        new
    }

    #[inline]
    pub fn remove(&mut self, index: usize) {
        if let Some(slots) = self.pages.get_mut(index / 64) {
            *slots &= !(1 << (index % 64));
        }
    }

    #[inline]
    pub fn contains(&self, index: usize) -> bool {
        self.pages.get(index / 64).is_some_and(|slots| slots >> (index % 64) & 1 != 0)
    }

    #[inline]
    pub fn page(&self, page: usize) -> u64 {
        self.pages[page]
    }

    /// The first page that has a member, from `page` on.
    #[inline]
    pub fn next_page(&self, page: usize) -> Option<usize> {
        Some(page + self.pages.get(page..)?.iter().position(|&slots| slots != 0)?)
    }

    /// The pages that have members, with their masks.
    pub fn pages(&self) -> impl Iterator<Item = (usize, u64)> {
        self.pages.iter().copied().enumerate().filter(|&(_, slots)| slots != 0)
    }

    /// The members, ascending.
    pub fn iter(&self) -> impl Iterator<Item = usize> {
        self.pages().flat_map(|(page, slots)| indices(page, slots))
    }
}

/// The indices that a page's mask stands for, ascending.
#[inline]
pub(crate) fn indices(page: usize, mut slots: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let slot = (slots != 0).then_some(slots.trailing_zeros() as usize)?;
        slots &= slots - 1;
        Some(page * 64 + slot)
    })
}
