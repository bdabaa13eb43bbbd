//! A set of entity indices, a bit each, in the same pages of 64 as the world's columns.

use crate::pages::{PAGE, SetBits, slot_bit};
use crate::with_best_instructions;

/// Listing and emptying it cost by its members, since 64 empty pages are skipped at a step.
#[doc(hidden)]
#[derive(Default)]
pub struct IndexSet {
    pages: Vec<u64>,
    /// A bit for each page that has a member.
    filled: Vec<u64>,
}

impl IndexSet {
    /// Removes every member, and keeps the room.
    pub fn clear(&mut self) {
        for (group, filled) in self.filled.iter_mut().enumerate() {
            indices(group, std::mem::take(filled)).for_each(|page| self.pages[page] = 0);
        }
    }

    /// Adds the members of one page.
    #[inline]
    pub fn insert_page(&mut self, page: usize, slots: u64) {
        if self.pages.len() <= page {
            self.grow(page);
        }
        if self.pages[page] == 0 && slots != 0 {
            self.filled[page / PAGE] |= slot_bit(page);
        }
        self.pages[page] |= slots;
    }

    #[cold]
    fn grow(&mut self, page: usize) {
        self.pages.resize(page + 1, 0);
        self.filled.resize(page / PAGE + 1, 0);
    }

    /// Removes some members of one page.
    #[inline]
    pub fn remove_page(&mut self, page: usize, slots: u64) {
        let Some(kept) = self.pages.get_mut(page) else { return };
        *kept &= !slots;
        if *kept == 0 {
            self.filled[page / PAGE] &= !slot_bit(page);
        }
    }

    /// Removes from each page that has members those that `slots` gives for it.
    #[inline]
    pub fn remove_from_each_page(&mut self, mut slots: impl FnMut(usize) -> u64) {
        for group in 0..self.filled.len() {
            indices(group, self.filled[group]).for_each(|page| self.remove_page(page, slots(page)));
        }
    }

    /// Counts the members.
    pub fn count(&self) -> usize {
        with_best_instructions(
            #[inline(always)]
            || {
                let mut count = 0;
                for (group, &filled) in self.filled.iter().enumerate() {
                    for page in indices(group, filled) {
                        count += self.pages[page].count_ones() as usize;
                    }
                }
                count
            },
        )
    }

    /// Returns whether the index is new to the set.
    #[inline]
    pub fn insert(&mut self, index: usize) -> bool {
        let is_new = !self.contains(index);
        self.insert_page(index / PAGE, slot_bit(index));
        is_new
    }

    /// Returns whether the index was there.
    #[inline]
    pub fn remove(&mut self, index: usize) -> bool {
        let was_there = self.contains(index);
        self.remove_page(index / PAGE, slot_bit(index));
        was_there
    }

    /// Whether the index is a member.
    #[inline]
    pub fn contains(&self, index: usize) -> bool {
        self.page(index / PAGE) & slot_bit(index) != 0
    }

    /// The mask of one page's members.
    #[inline]
    pub fn page(&self, page: usize) -> u64 {
        self.pages.get(page).copied().unwrap_or(0)
    }

    /// The first page that has a member, from `page` on.
    #[inline]
    pub fn next_page(&self, page: usize) -> Option<usize> {
        let mut group = page / PAGE;
        let mut filled = self.filled.get(group)? & !(slot_bit(page) - 1);
        while filled == 0 {
            group += 1;
            filled = *self.filled.get(group)?;
        }
        Some(group * PAGE + filled.trailing_zeros() as usize)
    }

    /// The last page that has a member.
    pub fn last_page(&self) -> Option<usize> {
        let group = self.filled.iter().rposition(|&filled| filled != 0)?;
        Some(group * PAGE + self.filled[group].ilog2() as usize)
    }

    /// The pages that have members, ascending, with their masks.
    pub fn pages(&self) -> impl Iterator<Item = (usize, u64)> {
        let pages = self.filled.iter().enumerate().flat_map(|(group, &bits)| indices(group, bits));
        pages.map(|page| (page, self.pages[page]))
    }

    /// The members, ascending.
    pub fn iter(&self) -> impl Iterator<Item = usize> {
        self.pages().flat_map(|(page, slots)| indices(page, slots))
    }

    /// Takes out the lowest member.
    pub fn pop_first(&mut self) -> Option<usize> {
        let page = self.next_page(0)?;
        let index = page * PAGE + self.pages[page].trailing_zeros() as usize;
        self.remove(index).then_some(index)
    }

    /// Takes out the highest member.
    pub fn pop_last(&mut self) -> Option<usize> {
        let page = self.last_page()?;
        let index = page * PAGE + self.pages[page].ilog2() as usize;
        self.remove(index).then_some(index)
    }
}

/// The indices that a page's mask stands for, ascending.
#[doc(hidden)]
#[inline]
pub fn indices(page: usize, slots: u64) -> impl Iterator<Item = usize> {
    SetBits(slots).map(move |slot| page * PAGE + slot)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn it_agrees_with_an_ordered_set() {
        let mut rng = fastrand::Rng::with_seed(3);
        let (mut set, mut naive) = (IndexSet::default(), BTreeSet::new());
        for _ in 0..5000 {
            let index = rng.usize(..4) * 4090 + rng.usize(..130);
            match rng.u8(..100) {
                0 => {
                    set.clear();
                    naive.clear();
                }
                1..8 => assert_eq!(set.pop_first(), naive.pop_first()),
                8..15 => assert_eq!(set.pop_last(), naive.pop_last()),
                15 => {
                    set.remove_from_each_page(|page| 0x0f << (page % 8));
                    naive.retain(|index| 0x0f_u64 << (index / PAGE % 8) & slot_bit(*index) == 0);
                }
                16..40 => assert_eq!(set.remove(index), naive.remove(&index)),
                _ => assert_eq!(set.insert(index), naive.insert(index)),
            }
            assert!(set.iter().eq(naive.iter().copied()));
            assert_eq!(set.count(), naive.len());
            let next = naive.range(index / PAGE * PAGE..).next().map(|index| index / PAGE);
            assert_eq!(set.next_page(index / PAGE), next);
        }
    }
}
