//! A set of entity indices that is cheap to fill, and to empty in order.

/// A bit for each index, and a list of the words that hold any, so that the cost follows the
/// members and not the size of the world.
#[derive(Default)]
pub(crate) struct IndexSet {
    words: Vec<u64>,
    used_words: Vec<u32>,
}

impl IndexSet {
    /// Returns whether the index is new.
    #[inline]
    pub fn insert(&mut self, index: usize) -> bool {
        let bit = 1 << (index % 64);
        self.insert_page(index / 64, bit) & bit == 0
    }

    /// Adds the members of one word, which is a page of the world. Returns those that it had.
    #[inline]
    pub fn insert_page(&mut self, word: usize, bits: u64) -> u64 {
        if word >= self.words.len() {
            self.words.resize(word + 1, 0);
        }
        let before = self.words[word];
        if before == 0 {
            self.used_words.push(word as u32);
        }
        self.words[word] |= bits;
        before
    }

    #[inline]
    pub fn page(&self, word: usize) -> u64 {
        self.words.get(word).copied().unwrap_or(0)
    }

    /// The pages that may have members, ascending.
    pub fn pages(&mut self) -> &[u32] {
        self.used_words.sort_unstable();
        self.used_words.dedup();
        &self.used_words
    }

    /// Returns whether the index was there.
    #[inline]
    pub fn remove(&mut self, index: usize) -> bool {
        let was_there = self.contains(index);
        if was_there {
            self.words[index / 64] &= !(1 << (index % 64));
        }
        was_there
    }

    #[inline]
    pub fn contains(&self, index: usize) -> bool {
        self.words.get(index / 64).is_some_and(|word| word >> (index % 64) & 1 == 1)
    }

    /// Replaces `out` with the members, ascending.
    pub fn list_into(&mut self, out: &mut Vec<u32>) {
        self.pages();
        out.clear();
        for &word in &self.used_words {
            out.extend(slots(self.words[word as usize]).map(|slot| word * 64 + slot as u32));
        }
    }

    pub fn clear(&mut self) {
        for word in self.used_words.drain(..) {
            self.words[word as usize] = 0;
        }
    }
}

/// The places of a word's set bits, ascending.
#[inline]
pub(crate) fn slots(mut bits: u64) -> impl Iterator<Item = usize> {
    (0..bits.count_ones()).map(move |_| {
        let slot = bits.trailing_zeros() as usize;
        bits &= bits - 1;
        slot
    })
}
