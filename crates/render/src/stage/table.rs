//! The memory that shaders read: a long array of 16-byte words, which the GPU holds as a texture
//! because WebGL2 has no storage buffers.

use std::ops::Range;

use dotglade_sim::Rows;
use glam::{Affine3A, Vec4};
use rustc_hash::FxHashMap;

/// One texel of a table. Floats are stored as their bits.
pub(crate) type Word = [u32; 4];

/// Words in a row of the texture. `common.wgsl` knows this too.
pub(crate) const ROW: usize = 2048;

#[inline]
pub(crate) fn floats(value: impl Into<Vec4>) -> Word {
    value.into().to_array().map(f32::to_bits)
}

/// The three rows that `read_matrix` in `mesh.wgsl` reads.
#[inline(always)]
pub(crate) fn matrix_words(matrix: &Affine3A) -> [Word; 3] {
    bytemuck::cast(Rows::of_affine(matrix).0)
}

/// The matrix that [`matrix_words`] left at the start of these words.
pub(crate) fn matrix_of(words: &[Word]) -> Affine3A {
    Rows(bytemuck::cast([words[0], words[1], words[2]])).to_affine()
}

/// Words in blocks that stay where they are, with a record of which have changed.
#[derive(Default)]
pub(crate) struct Table {
    words: Vec<Word>,
    free_by_length: FxHashMap<u32, Vec<u32>>,
    /// For each row, the columns that span its changes.
    changed: Vec<Range<u16>>,
    changed_rows: Vec<u32>,
}

impl Table {
    /// The address of a block that the caller must write before it is read.
    pub fn allocate(&mut self, length: usize) -> u32 {
        if let Some(address) = self.free_by_length.get_mut(&(length as u32)).and_then(Vec::pop) {
            return address;
        }
        let address = self.words.len();
        self.words.resize(address + length, [0; 4]);
        self.changed.resize(self.rows(), 0..0);
        self.mark(address, length);
        address as u32
    }

    pub fn store(&mut self, words: &[Word]) -> u32 {
        let address = self.allocate(words.len());
        self.write(address, words);
        address
    }

    pub fn free(&mut self, address: u32, length: usize) {
        if length > 0 {
            self.free_by_length.entry(length as u32).or_default().push(address);
        }
    }

    /// Returns whether anything differed.
    #[inline]
    pub fn write(&mut self, address: u32, words: &[Word]) -> bool {
        let block = &mut self.words[address as usize..][..words.len()];
        let differs = block != words;
        if differs {
            block.copy_from_slice(words);
            self.mark(address as usize, words.len());
        }
        differs
    }

    /// Writes a matrix and the word after it. Returns whether each differed.
    #[inline]
    pub fn write_record(&mut self, address: u32, matrix: &Affine3A, info: Word) -> (bool, bool) {
        let record: &mut [Word; 4] =
            self.words[address as usize..].first_chunk_mut().expect("it was allocated");
        let [x, y, z] = matrix_words(matrix);
        let differs = (record[0] != x || record[1] != y || record[2] != z, record[3] != info);
        if differs != (false, false) {
            *record = [x, y, z, info];
            self.mark(address as usize, 4);
        }
        differs
    }

    /// Writes the matrix of a record. Returns whether it differed.
    #[inline(always)]
    pub fn write_matrix(&mut self, address: u32, rows: Rows) -> bool {
        let stored: &mut [Word; 3] =
            self.words[address as usize..].first_chunk_mut().expect("it was allocated");
        let differs = rows != Rows(bytemuck::cast(*stored));
        if differs {
            *stored = bytemuck::cast(rows.0);
            self.mark(address as usize, crate::stage::RECORD_WORDS);
        }
        differs
    }

    #[inline(always)]
    fn mark(&mut self, address: usize, length: usize) {
        let (from, to) = (address % ROW, address % ROW + length);
        // A frame's changes come mostly in order, and so lengthen a span.
        match self.changed.get_mut(address / ROW) {
            Some(span) if to <= ROW && from > span.start.into() && span.start < span.end => {
                span.end = span.end.max(to as u16);
            }
            _ => self.mark_anywhere(address, length),
        }
    }

    #[inline(never)]
    fn mark_anywhere(&mut self, mut address: usize, length: usize) {
        let end = address + length;
        while address < end {
            let (row, from) = (address / ROW, address % ROW);
            let to = ROW.min(from + end - address);
            let span = &mut self.changed[row];
            if span.start == span.end {
                self.changed_rows.push(row as u32);
                *span = from as u16..to as u16;
            } else {
                *span = span.start.min(from as u16)..span.end.max(to as u16);
            }
            address += to - from;
        }
    }

    pub fn mark_all(&mut self) {
        self.mark(0, self.words.len());
    }

    pub fn words(&self) -> &[Word] {
        &self.words
    }

    fn rows(&self) -> usize {
        self.words.len().div_ceil(ROW)
    }

    /// Hands over the ranges of words that changed since the last call, with neighbours joined.
    pub fn drain_changes(&mut self, mut upload: impl FnMut(&[Word], Range<usize>)) {
        /// Sending this many unchanged words costs less than a second call.
        const BRIDGED: usize = 256;
        self.changed_rows.sort_unstable();
        let mut pending: Option<Range<usize>> = None;
        for row in self.changed_rows.drain(..).map(|row| row as usize) {
            let span = std::mem::take(&mut self.changed[row]);
            let range = row * ROW + span.start as usize..row * ROW + span.end as usize;
            match &mut pending {
                Some(run) if range.start - run.end <= BRIDGED => run.end = range.end,
                _ => pending.replace(range).into_iter().for_each(|run| upload(&self.words, run)),
            }
        }
        pending.into_iter().for_each(|run| upload(&self.words, run));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mirror_fed_only_the_changes_stays_equal() {
        let mut rng = fastrand::Rng::with_seed(1);
        let (mut table, mut mirror, mut blocks) = (Table::default(), Vec::new(), Vec::new());
        for _ in 0..300 {
            let words = vec![[rng.u32(..); 4]; *rng.choice(&[1, 4, 700, 5000]).unwrap()];
            blocks.push((table.store(&words), words.len()));
            let (address, length) = blocks[rng.usize(..blocks.len())];
            table.write(address, &vec![[rng.u32(..); 4]; length]);
            if rng.bool() {
                let (address, length) = blocks.swap_remove(rng.usize(..blocks.len()));
                table.free(address, length);
            }
            mirror.resize(table.words().len(), [9; 4]);
            table.drain_changes(|words, run| mirror[run.clone()].copy_from_slice(&words[run]));
            assert!(mirror == table.words());
        }
    }

    #[test]
    fn writing_what_is_there_changes_nothing() {
        let mut table = Table::default();
        let address = table.store(&[[1; 4]]);
        table.drain_changes(|_, _| {});
        assert!(!table.write(address, &[[1; 4]]));
        table.drain_changes(|_, run| panic!("{run:?} was sent again"));
    }
}
