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
        let (word, bit) = (index / 64, 1 << (index % 64));
        if word >= self.words.len() {
            self.words.resize(word + 1, 0);
        }
        let before = self.words[word];
        if before == 0 {
            self.used_words.push(word as u32);
        }
        self.words[word] |= bit;
        before & bit == 0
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
        self.used_words.sort_unstable();
        self.used_words.dedup();
        out.clear();
        for &word in &self.used_words {
            let mut bits = self.words[word as usize];
            while bits != 0 {
                out.push(word * 64 + bits.trailing_zeros());
                bits &= bits - 1;
            }
        }
    }

    pub fn clear(&mut self) {
        for word in self.used_words.drain(..) {
            self.words[word as usize] = 0;
        }
    }
}
