//! The plain parts that queries are made of.

use std::any::{TypeId, type_name};
use std::marker::PhantomData;

use super::sealed::{Access, Sealed};
use super::{Query, ReadOnlyQuery};
use crate::bundle::for_each_tuple;
use crate::hierarchy::refuse_writing_parent;
use crate::{Column, Component, Stamp, World};

/// One column, and the row of the page last sought.
pub struct ColumnCursor<'w, T> {
    pub(super) column: &'w Column<T>,
    pub(super) row: usize,
    pub(super) values: *mut T,
    pub(super) now: Stamp,
}

impl<'w, T: Component> ColumnCursor<'w, T> {
    #[inline]
    pub(super) fn new(world: &'w World) -> Self {
        Self { column: world.column(), row: 0, values: std::ptr::null_mut(), now: world.now }
    }

    #[inline]
    pub(super) fn seek(&mut self, page: usize) -> u64 {
        let Some((row, occupied)) = self.column.pages.find(page) else { return 0 };
        (self.row, self.values) = (row, self.column.row_start(row));
        occupied
    }
}

#[inline]
pub(super) fn access_to<T: Component>(writes: bool) -> Access {
    if writes {
        refuse_writing_parent::<T>();
    }
    Access { component: TypeId::of::<T>(), name: type_name::<T>, writes }
}

/// The items of [`Query`] that are alike for every term that borrows from one column.
macro_rules! borrows_column {
    ($component:ident, writes: $writes:literal) => {
        type Cursor<'w> = ColumnCursor<'w, $component>;

        #[inline]
        fn access(visit: &mut impl FnMut(Access)) {
            visit(access_to::<$component>($writes));
        }

        #[inline]
        fn open(world: &World) -> Self::Cursor<'_> {
            ColumnCursor::new(world)
        }

        #[inline]
        fn end(cursor: &Self::Cursor<'_>) -> usize {
            cursor.column.pages.end()
        }

        #[inline]
        fn seek(cursor: &mut Self::Cursor<'_>, page: usize) -> u64 {
            cursor.seek(page)
        }
    };
}
pub(super) use borrows_column;

impl<T: Component> Sealed for &T {}
impl<T: Component> ReadOnlyQuery for &T {}
impl<T: Component> Query for &T {
    type Item<'w> = &'w T;
    borrows_column!(T, writes: false);

    #[inline]
    unsafe fn item<'w>(cursor: &Self::Cursor<'w>, slot: usize) -> &'w T {
        // SAFETY: the caller promises that the slot is filled and that nothing writes it.
        unsafe { &*cursor.values.add(slot) }
    }
}

impl<T: Component> Sealed for &mut T {}
impl<T: Component> Query for &mut T {
    type Item<'w> = &'w mut T;
    borrows_column!(T, writes: true);

    #[inline]
    unsafe fn item<'w>(cursor: &Self::Cursor<'w>, slot: usize) -> &'w mut T {
        // SAFETY: the caller promises that the slot is filled and is lent only this once.
        unsafe { &mut *cursor.values.add(slot) }
    }

    #[inline]
    unsafe fn stamp(cursor: &Self::Cursor<'_>, lent: u64) {
        cursor.column.pages.touch(cursor.row, lent, cursor.now);
    }
}

/// In a query: only entities that have a `T`, without borrowing it. Its item is `()`.
pub struct With<T>(PhantomData<T>);

/// In a query: only entities that have no `T`. Its item is `()`.
pub struct Without<T>(PhantomData<T>);

macro_rules! filter_query {
    ($filter:ident, wanted: $wanted:literal) => {
        impl<T: Component> Sealed for $filter<T> {}
        impl<T: Component> ReadOnlyQuery for $filter<T> {}
        impl<T: Component> Query for $filter<T> {
            type Item<'w> = ();
            type Cursor<'w> = ColumnCursor<'w, T>;

            #[inline]
            fn access(_: &mut impl FnMut(Access)) {}

            #[inline]
            fn open(world: &World) -> Self::Cursor<'_> {
                ColumnCursor::new(world)
            }

            #[inline]
            fn end(cursor: &Self::Cursor<'_>) -> usize {
                if $wanted { cursor.column.pages.end() } else { usize::MAX }
            }

            #[inline]
            fn seek(cursor: &mut Self::Cursor<'_>, page: usize) -> u64 {
                let occupied = cursor.column.pages.find(page).map_or(0, |(_, mask)| mask);
                if $wanted { occupied } else { !occupied }
            }

            #[inline]
            unsafe fn item<'w>(_: &Self::Cursor<'w>, _: usize) -> Self::Item<'w> {}
        }
    };
}

filter_query!(With, wanted: true);
filter_query!(Without, wanted: false);

impl<Q: Query> Sealed for Option<Q> {}
impl<Q: ReadOnlyQuery> ReadOnlyQuery for Option<Q> {}
impl<Q: Query> Query for Option<Q> {
    type Item<'w> = Option<Q::Item<'w>>;
    /// With the slots of this page that `Q` matches.
    type Cursor<'w> = (Q::Cursor<'w>, u64);

    #[inline]
    fn access(visit: &mut impl FnMut(Access)) {
        Q::access(visit);
    }

    #[inline]
    fn open(world: &World) -> Self::Cursor<'_> {
        (Q::open(world), 0)
    }

    #[inline]
    fn end(_: &Self::Cursor<'_>) -> usize {
        usize::MAX
    }

    #[inline]
    fn seek((inner, matched): &mut Self::Cursor<'_>, page: usize) -> u64 {
        *matched = Q::seek(inner, page);
        u64::MAX
    }

    #[inline]
    unsafe fn item<'w>((inner, matched): &Self::Cursor<'w>, slot: usize) -> Self::Item<'w> {
        // SAFETY: the slot is in `Q`'s own mask; the rest is the caller's promise.
        (matched >> slot & 1 != 0).then(|| unsafe { Q::item(inner, slot) })
    }

    #[inline]
    unsafe fn stamp((inner, matched): &Self::Cursor<'_>, lent: u64) {
        if lent & matched != 0 {
            // SAFETY: the caller's promise.
            unsafe { Q::stamp(inner, lent & matched) }
        }
    }
}

macro_rules! tuple_query {
    ($($name:ident $place:tt),+) => {
        impl<$($name: Query),+> Sealed for ($($name,)+) {}
        impl<$($name: ReadOnlyQuery),+> ReadOnlyQuery for ($($name,)+) {}
        impl<$($name: Query),+> Query for ($($name,)+) {
            type Item<'w> = ($($name::Item<'w>,)+);
            type Cursor<'w> = ($($name::Cursor<'w>,)+);

            #[inline]
            fn access(visit: &mut impl FnMut(Access)) {
                $($name::access(visit);)+
            }

            #[inline]
            fn open(world: &World) -> Self::Cursor<'_> {
                ($($name::open(world),)+)
            }

            #[inline]
            fn end(cursor: &Self::Cursor<'_>) -> usize {
                usize::MAX$(.min($name::end(&cursor.$place)))+
            }

            #[inline(always)]
            fn seek(cursor: &mut Self::Cursor<'_>, page: usize) -> u64 {
                let mut matched = u64::MAX;
                $(
                    matched &= $name::seek(&mut cursor.$place, page);
                    if matched == 0 {
                        return 0;
                    }
                )+
                matched
            }

            #[inline(always)]
            unsafe fn item<'w>(cursor: &Self::Cursor<'w>, slot: usize) -> Self::Item<'w> {
                // SAFETY: a slot in the tuple's mask is in the mask of each part.
                unsafe { ($($name::item(&cursor.$place, slot),)+) }
            }

            #[inline(always)]
            unsafe fn stamp(cursor: &Self::Cursor<'_>, lent: u64) {
                // SAFETY: the caller's promise.
                unsafe { $($name::stamp(&cursor.$place, lent);)+ }
            }
        }
    };
}

for_each_tuple!(tuple_query);
