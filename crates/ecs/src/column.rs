//! The values of one component type, laid out in the rows that [`Pages`] keeps track of.

use std::any::Any;
use std::cell::UnsafeCell;
use std::mem::{MaybeUninit, needs_drop};

use crate::pages::{PAGE, Pages, SetBits, Stamp, slot_bit};

pub(crate) type Slot<T> = UnsafeCell<MaybeUninit<T>>;

/// Every `T` in a world, by entity index.
///
/// Reading through a column costs no look-up of the type, and it tells what changed.
pub struct Column<T> {
    pub(crate) pages: Pages,
    /// `PAGE` slots for each row. A slot is initialised exactly when its occupancy bit is set.
    values: Vec<Slot<T>>,
    len: usize,
}

// SAFETY: values and stamps are written through `&Column` only by queries that hold the world
// exclusively, and the types that do so (`Mut`, `Others`, the cursors) cannot leave their thread.
// A `ColumnPart` may, but it writes no stamp, and no value that another can reach.
unsafe impl<T: Sync> Sync for Column<T> {}

impl<T> Column<T> {
    pub(crate) const fn new() -> Self {
        Self { pages: Pages::new(), values: Vec::new(), len: 0 }
    }

    /// The value of the entity with that index.
    #[inline]
    pub fn get(&self, index: usize) -> Option<&T> {
        let (_, value) = self.locate(index)?;
        // SAFETY: the slot is filled, and a query that lends it mutably does not let it be read.
        Some(unsafe { &*value })
    }

    /// How many entities have a `T`.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether no entity has a `T`.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Every value with its entity's index, ascending.
    pub fn iter(&self) -> impl Iterator<Item = (usize, &T)> {
        (0..self.pages.end()).flat_map(move |page| {
            let (row, occupied) = self.pages.find(page).unwrap_or_default();
            SetBits(occupied).map(move |slot| {
                // SAFETY: as in `get`.
                (page * PAGE + slot, unsafe { &*self.pointer(row, slot) })
            })
        })
    }

    /// The indices whose `T` was inserted, borrowed mutably or removed after `since`, ascending.
    ///
    /// A despawn counts as a removal. This returns at once if there are none, and otherwise skips
    /// 64 untouched entities at a step.
    pub fn touched_since(&self, since: Stamp) -> impl Iterator<Item = usize> {
        self.touched_pages_since(since)
            .flat_map(|(page, slots)| SetBits(slots).map(move |slot| page * PAGE + slot))
    }

    /// The row and address of a filled slot.
    #[inline]
    pub(crate) fn locate(&self, index: usize) -> Option<(usize, *mut T)> {
        let row = self.pages.row_holding(index)?;
        Some((row, self.pointer(row, index % PAGE)))
    }

    #[inline]
    fn pointer(&self, row: usize, slot: usize) -> *mut T {
        self.values[row * PAGE + slot].get().cast()
    }

    /// The address of a row's first slot, valid for the whole row.
    #[inline]
    pub(crate) fn row_start(&self, row: usize) -> *mut T {
        debug_assert!((row + 1) * PAGE <= self.values.len());
        UnsafeCell::raw_get(self.values.as_ptr().wrapping_add(row * PAGE)).cast()
    }

    #[inline]
    pub(crate) fn get_mut(&mut self, index: usize, now: Stamp) -> Option<&mut T> {
        let (row, value) = self.locate(index)?;
        self.pages.touch(row, slot_bit(index), now);
        // SAFETY: the slot is filled, and the column is borrowed exclusively.
        Some(unsafe { &mut *value })
    }

    /// For a change that readers need not hear of.
    pub(crate) fn get_mut_unstamped(&mut self, index: usize) -> Option<&mut T> {
        // SAFETY: the slot is filled, and the column is borrowed exclusively.
        self.locate(index).map(|(_, value)| unsafe { &mut *value })
    }

    pub(crate) fn get_two_mut(&mut self, a: usize, b: usize, now: Stamp) -> Option<[&mut T; 2]> {
        if a == b {
            return None;
        }
        let ((row_a, first), (row_b, second)) = (self.locate(a)?, self.locate(b)?);
        self.pages.touch(row_a, slot_bit(a), now);
        self.pages.touch(row_b, slot_bit(b), now);
        // SAFETY: the slots are filled and distinct, and the column is borrowed exclusively.
        Some(unsafe { [&mut *first, &mut *second] })
    }

    #[inline]
    pub(crate) fn insert(&mut self, index: usize, value: T, now: Stamp) -> Option<T> {
        if let Some(old) = self.get_mut(index, now) {
            return Some(std::mem::replace(old, value));
        }
        self.fill(index, value, now);
        None
    }

    fn fill(&mut self, index: usize, value: T, now: Stamp) {
        let row = match self.pages.find(index / PAGE) {
            Some((row, _)) => row,
            None => {
                let len = self.values.len() + PAGE;
                self.values.resize_with(len, || UnsafeCell::new(MaybeUninit::uninit()));
                self.pages.add_row(index / PAGE)
            }
        };
        self.values[row * PAGE + index % PAGE].get_mut().write(value);
        *self.pages.occupied_mut(row) |= slot_bit(index);
        self.pages.touch(row, slot_bit(index), now);
        self.len += 1;
    }

    pub(crate) fn remove(&mut self, index: usize, now: Stamp) -> Option<T> {
        let (row, value) = self.locate(index)?;
        *self.pages.occupied_mut(row) &= !slot_bit(index);
        self.pages.touch(row, slot_bit(index), now);
        self.len -= 1;
        // SAFETY: the slot was filled, and is now marked empty so that it is not read again.
        Some(unsafe { value.read() })
    }
}

impl<T> Drop for Column<T> {
    fn drop(&mut self) {
        if !needs_drop::<T>() {
            return;
        }
        for (row, occupied) in (0..self.pages.end()).filter_map(|page| self.pages.find(page)) {
            for slot in SetBits(occupied) {
                // SAFETY: the slot is filled, and nothing reads it after this.
                unsafe { self.pointer(row, slot).drop_in_place() }
            }
        }
    }
}

/// What a despawn needs of a column whose type it does not know.
pub(crate) trait AnyColumn: Any + Send + Sync {
    fn discard(&mut self, index: usize, now: Stamp);
}

impl<T: Send + Sync + 'static> AnyColumn for Column<T> {
    fn discard(&mut self, index: usize, now: Stamp) {
        self.remove(index, now);
    }
}
