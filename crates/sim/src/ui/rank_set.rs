//! A set of places in the drawing order, emptied from either end.

use std::ops::Range;

#[derive(Default)]
pub(super) struct RankSet {
    words: Vec<u64>,
    /// No word outside this has a bit set.
    used: Range<usize>,
}

impl RankSet {
    pub fn insert(&mut self, rank: usize) {
        let word = rank / 64;
        if word >= self.words.len() {
            self.words.resize(word + 1, 0);
        }
        self.words[word] |= 1 << (rank % 64);
        self.used = match self.used.is_empty() {
            true => word..word + 1,
            false => self.used.start.min(word)..self.used.end.max(word + 1),
        };
    }

    /// Parents come out before their children.
    pub fn pop_first(&mut self) -> Option<usize> {
        while !self.used.is_empty() {
            let word = &mut self.words[self.used.start];
            if let Some(bit) = (*word != 0).then(|| word.trailing_zeros()) {
                *word ^= 1 << bit;
                return Some(self.used.start * 64 + bit as usize);
            }
            self.used.start += 1;
        }
        None
    }

    /// Children come out before their parents.
    pub fn pop_last(&mut self) -> Option<usize> {
        while !self.used.is_empty() {
            let word = &mut self.words[self.used.end - 1];
            if let Some(bit) = word.checked_ilog2() {
                *word ^= 1 << bit;
                return Some((self.used.end - 1) * 64 + bit as usize);
            }
            self.used.end -= 1;
        }
        None
    }
}
