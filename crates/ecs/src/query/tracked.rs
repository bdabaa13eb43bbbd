//! Mutable access that counts as a change only when it is used.

use std::ops::{Deref, DerefMut};

use super::Query;
use super::sealed::{Access, Sealed};
use super::terms::{ColumnCursor, access_to, borrows_column};
use crate::pages::Pages;
use crate::{Component, Stamp, World};

/// In a query: like `&mut T`, but an item counts as changed only once it is written through.
///
/// Use it in a loop that looks at many entities and changes few, so that the rest cost the engine
/// no work.
pub struct Mut<'w, T> {
    value: &'w mut T,
    /// Holds cells, which keeps this on the thread that runs the query.
    pages: &'w Pages,
    row: usize,
    slot: usize,
    now: Stamp,
}

impl<T> Deref for Mut<'_, T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        self.value
    }
}

impl<T> DerefMut for Mut<'_, T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut T {
        self.pages.touch(self.row, 1 << self.slot, self.now);
        self.value
    }
}

impl<T: Component> Sealed for Mut<'_, T> {}
impl<T: Component> Query for Mut<'_, T> {
    type Item<'w> = Mut<'w, T>;
    borrows_column!(T, writes: true);

    #[inline]
    unsafe fn item<'w>(cursor: &Self::Cursor<'w>, slot: usize) -> Mut<'w, T> {
        // SAFETY: the caller promises that the slot is filled and is lent only this once.
        let value = unsafe { &mut *cursor.values.add(slot) };
        Mut { value, pages: &cursor.column.pages, row: cursor.row, slot, now: cursor.now }
    }
}
