//! The bookkeeping of a column, the same for every component type: which slots are filled, and
//! when each was last touched.
//!
//! Entity indices are cut into pages of 64. A page gets a *row* of storage when it is first used,
//! so a rare component pays four bytes for each page that it is not on.
//!
//! ```text
//! directory  [ 0 | - | - | 1 | 2 ]        page -> row
//! occupied   [ u64 | u64 | u64 ]          which slots are filled
//! rows       [ Row | Row | Row ]          the two latest batches of changes
//! stamps     [  -  | 64  |  -  ]          a stamp per slot, where there are older changes
//! ```
//!
//! A batch is a stamp and a mask, so a query stamps a whole page with one write. A slot's own stamp
//! is written only when it drops out of both batches, which never happens to one that changes in
//! every tick.

use std::cell::{Cell, OnceCell};

/// Slots in a page: the bits of one mask.
pub(crate) const PAGE: usize = 64;

const NO_ROW: u32 = u32::MAX;

/// A moment in a world's history of changes, from [`World::checkpoint`](crate::World::checkpoint).
///
/// The default is before everything.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Stamp(u64);

impl Stamp {
    pub(crate) fn next(self) -> Self {
        Self(self.0 + 1)
    }
}

/// The bit that stands for an entity index in its page's masks.
#[inline]
pub(crate) fn slot_bit(index: usize) -> u64 {
    1 << (index % PAGE)
}

/// The places of a mask's set bits, ascending.
pub(crate) struct SetBits(pub u64);

impl Iterator for SetBits {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        if self.0 == 0 {
            return None;
        }
        let slot = self.0.trailing_zeros() as usize;
        self.0 &= self.0 - 1;
        Some(slot)
    }
}

/// The slots of a page that were touched at one stamp.
#[derive(Clone, Copy, Default)]
struct Batch {
    stamp: Stamp,
    slots: u64,
}

#[derive(Default)]
struct Row {
    latest: Cell<Batch>,
    previous: Cell<Batch>,
    /// The greatest of this row's per-slot stamps.
    retired: Cell<Stamp>,
}

/// Stamps are cells because a query stamps one column while it borrows others of the same world.
pub(crate) struct Pages {
    directory: Vec<u32>,
    /// Apart from `rows`, so that looking a value up reads little memory.
    occupied: Vec<u64>,
    rows: Vec<Row>,
    stamps: Vec<OnceCell<Box<[Cell<Stamp>; PAGE]>>>,
    /// The latest change anywhere. Boxed, since a constant may not hold a cell directly and the
    /// empty column is a constant.
    latest: Option<Box<Cell<Stamp>>>,
}

impl Pages {
    pub const fn new() -> Self {
        Self {
            directory: Vec::new(),
            occupied: Vec::new(),
            rows: Vec::new(),
            stamps: Vec::new(),
            latest: None,
        }
    }

    /// No page from this one on has a row.
    #[inline]
    pub fn end(&self) -> usize {
        self.directory.len()
    }

    /// A page's row and its occupancy mask.
    #[inline]
    pub fn find(&self, page: usize) -> Option<(usize, u64)> {
        let row = *self.directory.get(page)? as usize;
        Some((row, *self.occupied.get(row)?))
    }

    /// The row of an index whose slot is filled.
    #[inline]
    pub fn row_holding(&self, index: usize) -> Option<usize> {
        let (row, occupied) = self.find(index / PAGE)?;
        (occupied & slot_bit(index) != 0).then_some(row)
    }

    /// Gives the next row to a page that has none.
    pub fn add_row(&mut self, page: usize) -> usize {
        if self.directory.len() <= page {
            self.directory.resize(page + 1, NO_ROW);
        }
        let row = self.rows.len();
        self.occupied.push(0);
        self.rows.push(Row::default());
        self.stamps.push(OnceCell::new());
        self.latest.get_or_insert_default();
        self.directory[page] = row as u32;
        row
    }

    #[inline]
    pub fn occupied_mut(&mut self, row: usize) -> &mut u64 {
        &mut self.occupied[row]
    }

    /// Records that some slots of a row changed at `now`.
    #[inline(always)]
    pub fn touch(&self, row: usize, slots: u64, now: Stamp) {
        let Row { latest, previous, .. } = &self.rows[row];
        let kept = latest.get();
        if kept.stamp == now {
            return latest.set(Batch { stamp: now, slots: kept.slots | slots });
        }
        latest.set(Batch { stamp: now, slots });
        let oldest = previous.replace(kept);
        if let Some(latest) = &self.latest {
            latest.set(now);
        }
        let dropped = oldest.slots & !kept.slots & !slots;
        if dropped != 0 {
            self.retire(row, Batch { slots: dropped, ..oldest });
        }
    }

    #[cold]
    fn retire(&self, row: usize, batch: Batch) {
        let stamps =
            self.stamps[row].get_or_init(|| Box::new(std::array::from_fn(|_| Cell::default())));
        SetBits(batch.slots).for_each(|slot| stamps[slot].set(batch.stamp));
        self.rows[row].retired.set(batch.stamp);
    }

    /// Each page with slots that were touched after `since`, and the mask of those slots.
    pub fn touched_since(&self, since: Stamp) -> impl Iterator<Item = (usize, u64)> {
        let any = self.latest.as_ref().is_some_and(|latest| latest.get() > since);
        let directory = if any { &self.directory[..] } else { &[] };
        let masks = directory.iter().map(move |&row| self.touched_in(row as usize, since));
        masks.enumerate().filter(|&(_, slots)| slots != 0)
    }

    #[inline]
    fn touched_in(&self, row: usize, since: Stamp) -> u64 {
        let Some(Row { latest, previous, retired, .. }) = self.rows.get(row) else { return 0 };
        if latest.get().stamp <= since {
            return 0;
        }
        let mut slots = latest.get().slots;
        if previous.get().stamp > since {
            slots |= previous.get().slots;
        }
        if retired.get() > since
            && let Some(stamps) = self.stamps[row].get()
        {
            for (slot, stamp) in stamps.iter().enumerate() {
                slots |= u64::from(stamp.get() > since) << slot;
            }
        }
        slots
    }
}
