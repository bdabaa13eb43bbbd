//! A column cut into runs of pages, so that several threads can write it at once.

use std::marker::PhantomData;
use std::ops::Range;

use crate::pages::{PAGE, SetBits};
use crate::{Column, ColumnEditor, ColumnPage, IndexSet};

/// Write access to the lent slots in a run of pages, and read access to all that no other part can
/// write. Readers hear of a change only through [`ColumnEditor::stamp`].
#[doc(hidden)]
pub struct ColumnPart<'a, T> {
    /// Borrowed from an exclusive reference.
    column: &'a Column<T>,
    lent: &'a IndexSet,
    pages: Range<usize>,
    writes: PhantomData<&'a mut T>,
}

impl<T> ColumnEditor<'_, T> {
    /// Lends the slots in `lent`, in parts of `pages` pages from page 0 on, without end.
    pub fn split<'a>(
        &'a mut self,
        lent: &'a IndexSet,
        pages: usize,
    ) -> impl Iterator<Item = ColumnPart<'a, T>> {
        let column = self.column();
        (0..usize::MAX / pages).map(move |part| {
            let pages = part * pages..(part + 1) * pages;
            ColumnPart { column, lent, pages, writes: PhantomData }
        })
    }
}

impl<T> ColumnPart<'_, T> {
    /// The pages that are its own.
    #[inline]
    pub fn pages(&self) -> Range<usize> {
        self.pages.clone()
    }

    /// One of its own pages, and the means to read the others meanwhile.
    #[inline(always)]
    pub fn open(&mut self, page: usize) -> (LentPage<'_, T>, OtherPages<'_, T>) {
        assert!(self.pages.contains(&page));
        let lent = self.column.page(page).only(self.lent.page(page));
        (LentPage { lent, writes: PhantomData }, OtherPages { part: self, open: page })
    }
}

/// The lent slots of the page that a [`ColumnPart`] has open.
#[doc(hidden)]
pub struct LentPage<'a, T> {
    lent: ColumnPage<'a, T>,
    writes: PhantomData<&'a mut T>,
}

impl<T> LentPage<'_, T> {
    /// To read them.
    #[inline]
    pub fn values(&self) -> ColumnPage<'_, T> {
        self.lent.only(u64::MAX)
    }

    /// Offers `update` those that are in `slots`, ascending, with the means to read those that it has
    /// taken so far. Returns the mask of the slots for which it answered true.
    #[inline(always)]
    pub fn update(
        self,
        slots: u64,
        mut update: impl FnMut(usize, &mut T, Updated<T>) -> bool,
    ) -> u64 {
        let mut taken = self.lent.only(slots);
        let (slots, first) = (taken.occupied(), taken.first_address());
        macro_rules! offer {
            ($slots:expr) => {
                for slot in $slots {
                    let updated = Updated { page: taken.only(u64::MAX), end: slot };
                    // SAFETY: the slot is filled, and is hidden from other parts, from this one's
                    // `OtherPages` and from `updated`.
                    if !update(slot, unsafe { &mut *first.add(slot) }, updated) {
                        taken = taken.only(!(1 << slot));
                    }
                }
            };
        }
        // A full page is a tenth quicker in a loop of its own, where addresses just step along.
        match slots {
            u64::MAX => offer!(0..PAGE),
            _ => offer!(SetBits(slots)),
        }
        taken.occupied()
    }
}

/// The slots that [`LentPage::update`] has updated so far.
#[doc(hidden)]
pub struct Updated<'a, T> {
    page: ColumnPage<'a, T>,
    end: usize,
}

impl<'a, T> Updated<'a, T> {
    /// The value in one of them.
    #[inline(always)]
    pub fn get(&self, slot: usize) -> Option<&'a T> {
        if slot < self.end { self.page.get(slot) } else { None }
    }
}

/// What a [`ColumnPart`] can read while it has a page open.
#[doc(hidden)]
pub struct OtherPages<'a, T> {
    part: &'a ColumnPart<'a, T>,
    open: usize,
}

impl<'a, T> OtherPages<'a, T> {
    /// Any page, in which whatever may be written meanwhile looks empty.
    #[inline(always)]
    pub fn page(&self, page: usize) -> ColumnPage<'a, T> {
        let ColumnPart { column, lent, pages, .. } = self.part;
        let is_at_rest = pages.contains(&page) && page != self.open;
        column.page(page).only(if is_at_rest { u64::MAX } else { !lent.page(page) })
    }
}
