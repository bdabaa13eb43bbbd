//! Access by index and by page, for the engine's own hot loops. None of it is for games.
//!
//! Bit `b` of a mask for page `p` stands for the entity index `64 * p + b`.

use std::marker::PhantomData;

use crate::hierarchy::refuse_writing_parent;
use crate::pages::{PAGE, SetBits};
use crate::{Column, Component, Stamp, World};

/// One page of a column.
#[doc(hidden)]
pub struct ColumnPage<'a, T> {
    occupied: u64,
    values: *const T,
    column: PhantomData<&'a T>,
}

impl<'a, T> ColumnPage<'a, T> {
    /// A page with no values.
    pub const EMPTY: Self = Self { occupied: 0, values: std::ptr::null(), column: PhantomData };

    /// The mask of the slots that have a value.
    #[inline]
    pub fn occupied(&self) -> u64 {
        self.occupied
    }

    /// The value in one of the 64 slots.
    #[inline]
    pub fn get(&self, slot: usize) -> Option<&'a T> {
        // SAFETY: the slot is filled, and the column is borrowed for `'a`.
        self.address(slot).map(|value| unsafe { &*value })
    }

    /// Each filled slot with its value, ascending.
    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = (usize, &'a T)> + use<'a, T> {
        let values = self.values;
        // SAFETY: the slots are filled, and the column is borrowed for `'a`.
        SetBits(self.occupied).map(move |slot| (slot, unsafe { &*values.add(slot) }))
    }

    /// The values of `N` slots from `first` on, if they are all filled.
    #[inline]
    pub fn run<const N: usize>(&self, first: usize) -> Option<&'a [T; N]> {
        let start = self.address(first)?;
        // SAFETY: the slots are filled, and the column is borrowed for `'a`.
        ((self.occupied >> first).trailing_ones() as usize >= N).then(|| unsafe { &*start.cast() })
    }

    /// The same page, with all but these slots looking empty.
    #[inline]
    pub fn only(&self, slots: u64) -> Self {
        Self { occupied: self.occupied & slots, ..*self }
    }

    /// Where slot 0 lies, unless the page has no row.
    #[inline(always)]
    pub(crate) fn first_address(&self) -> *mut T {
        self.values.cast_mut()
    }

    /// Where a filled slot lies.
    #[inline]
    pub(crate) fn address(&self, slot: usize) -> Option<*mut T> {
        let is_filled = slot < PAGE && self.occupied >> slot & 1 != 0;
        // SAFETY: a page with a filled slot has a row, of `PAGE` slots.
        is_filled.then(|| unsafe { self.values.add(slot).cast_mut() })
    }
}

impl<T> Column<T> {
    /// One page, which may be empty.
    #[doc(hidden)]
    #[inline]
    pub fn page(&self, page: usize) -> ColumnPage<'_, T> {
        let (occupied, values) = match self.pages.find(page) {
            Some((row, occupied)) => (occupied, self.row_start(row).cast_const()),
            None => (0, std::ptr::null()),
        };
        ColumnPage { occupied, values, column: PhantomData }
    }

    /// The pages that have values, ascending.
    #[doc(hidden)]
    pub fn filled_pages(&self) -> impl Iterator<Item = (usize, ColumnPage<'_, T>)> {
        let pages = (0..self.pages.end()).map(|page| (page, self.page(page)));
        pages.filter(|(_, values)| values.occupied != 0)
    }

    /// [`touched_since`](Self::touched_since) as pages and masks.
    #[doc(hidden)]
    pub fn touched_pages_since(&self, since: Stamp) -> impl Iterator<Item = (usize, u64)> {
        self.pages.touched_since(since)
    }
}

/// Write access to one column, from [`World::edit_column`].
#[doc(hidden)]
pub struct ColumnEditor<'a, T> {
    column: &'a mut Column<T>,
    now: Stamp,
}

impl<T> ColumnEditor<'_, T> {
    /// The value at that index.
    #[inline]
    pub fn get(&self, index: usize) -> Option<&T> {
        self.column.get(index)
    }

    pub(crate) fn column(&self) -> &Column<T> {
        self.column
    }

    /// Marks slots of a page as changed.
    #[inline]
    pub fn stamp(&mut self, page: usize, slots: u64) {
        if let Some(mut page) = self.page(page) {
            page.stamp(slots);
        }
    }

    /// Sets the value of a living entity.
    pub fn insert(&mut self, index: usize, value: T) {
        self.column.insert(index, value, self.now);
    }

    /// Takes the value at that index away.
    pub fn remove(&mut self, index: usize) {
        self.column.remove(index, self.now);
    }

    /// One page to change in place, unless it has never had a value.
    #[inline]
    pub fn page(&mut self, page: usize) -> Option<PageEditor<'_, T>> {
        let (row, occupied) = self.column.pages.find(page)?;
        let values = self.column.row_start(row);
        Some(PageEditor { column: self.column, row, occupied, values, now: self.now })
    }
}

/// Write access to one page.
#[doc(hidden)]
pub struct PageEditor<'a, T> {
    /// Borrowed from an exclusive reference.
    column: &'a Column<T>,
    row: usize,
    occupied: u64,
    values: *mut T,
    now: Stamp,
}

impl<T> PageEditor<'_, T> {
    /// The value in one of the 64 slots. Readers hear of a change only through `stamp`.
    #[inline]
    pub fn get_mut(&mut self, slot: usize) -> Option<&mut T> {
        let filled = slot < PAGE && self.occupied >> slot & 1 != 0;
        // SAFETY: the slot is filled, and the column can be reached only through `self`.
        filled.then(|| unsafe { &mut *self.values.add(slot) })
    }

    /// Marks slots as changed.
    #[inline]
    pub fn stamp(&mut self, slots: u64) {
        if slots != 0 {
            self.column.pages.touch(self.row, slots, self.now);
        }
    }
}

impl World {
    /// Lends one column for writing beside the rest of the world, in which it looks empty meanwhile.
    #[doc(hidden)]
    pub fn edit_column<T: Component>(&mut self, edit: impl FnOnce(&World, ColumnEditor<T>)) {
        refuse_writing_parent::<T>();
        let mut column = std::mem::replace(self.column_mut::<T>(), Column::new());
        edit(self, ColumnEditor { column: &mut column, now: self.now });
        *self.column_mut() = column;
    }
}
