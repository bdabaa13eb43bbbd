//! The quick way to compose world transforms, which serves nearly all of a tick's work.
//!
//! It goes a page at a time, and takes the entities that were there before, have no mount and whose
//! parent is up to date. It leaves the others for a later sweep, or for the walk.

use std::hint::cold_path;

use dotglade_ecs::workers::share_out;
use dotglade_ecs::{
    Column, ColumnEditor, ColumnPage, ColumnPart, IndexSet, LentPage, Parent,
    with_best_instructions,
};

use super::compose::{Compose, Locals, Portable};
use super::motion::EarlierPlaces;
use super::{Mount, Transform, WorldTransform};

/// How many pages a thread takes at a time. A tree that crosses into the next part has to wait.
const PART: usize = 64;

#[derive(Clone, Copy)]
pub(super) enum Threads {
    One,
    All,
}

/// What a sweep did in one page, as masks.
#[derive(Clone, Copy, Default)]
pub(super) struct Swept {
    pub done: u64,
    /// Their place in the world has changed.
    pub moved: u64,
    /// Their own position has changed.
    pub stepped: u64,
}

/// What a sweep reads.
pub(super) struct Sweep<'a> {
    pub dirty: &'a IndexSet,
    pub parents: &'a Column<Parent>,
    pub transforms: &'a Column<Transform>,
    pub mounts: &'a Column<Mount>,
}

/// What one thread writes. The lists begin with the first page of `composed`.
struct Part<'a> {
    composed: ColumnPart<'a, WorldTransform>,
    swept: &'a mut [Swept],
    earlier: Option<&'a mut [EarlierPlaces]>,
}

impl Sweep<'_> {
    /// `swept` and `earlier` have an entry for each page up to the last dirty one.
    pub fn run(
        &self,
        composed: &mut ColumnEditor<WorldTransform>,
        swept: &mut [Swept],
        earlier: Option<&mut [EarlierPlaces]>,
        threads: Threads,
    ) {
        let pages = match threads {
            Threads::One => swept.len(),
            Threads::All => PART,
        };
        let mut earlier = earlier.unwrap_or_default().chunks_mut(pages);
        let parts = swept.chunks_mut(pages).zip(composed.split(self.dirty, pages));
        let parts =
            parts.map(|(swept, composed)| Part { composed, swept, earlier: earlier.next() });
        match threads {
            Threads::One => parts.for_each(|part| self.sweep_part(part)),
            Threads::All => share_out(parts, |part| self.sweep_part(part)),
        }
    }

    fn sweep_part(&self, part: Part) {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx) = super::avx::Avx::detect() {
            return with_best_instructions(
                #[inline(always)]
                || self.sweep_pages(part, avx),
            );
        }
        self.sweep_pages(part, Portable);
    }

    #[inline(always)]
    fn sweep_pages(&self, Part { mut composed, swept, mut earlier }: Part, sums: impl Compose) {
        let (pages, mut locals) = (composed.pages(), Locals::ZERO);
        let mut from = pages.start;
        while let Some(page) = self.dirty.next_page(from).filter(|&page| page < pages.end) {
            let (own, others) = composed.open(page);
            if let Some(earlier) = &mut earlier {
                let earlier = earlier[page - pages.start].slots();
                own.values().iter().for_each(|(slot, old)| earlier[slot] = old.rows);
            }
            let unmounted = own.values().occupied() & !self.mounts.page(page).occupied();
            let transforms = self.transforms.page(page).only(unmounted);
            sums.fill(&mut locals, &transforms);

            let passed = &swept[..page - pages.start];
            let look_up = |page: usize| {
                let done = passed.get(page.wrapping_sub(pages.start)).map_or(0, |swept| swept.done);
                (others.page(page), self.dirty.page(page) & !done)
            };
            let (slots, parents) = (transforms.occupied(), self.parents.page(page));
            let work = PageWork { start: page * 64, slots, locals: &locals, parents };
            swept[page - pages.start] = work.compose(own, look_up, sums);
            from = page + 1;
        }
    }
}

/// The entities of one page that a sweep will try.
struct PageWork<'a> {
    start: usize,
    slots: u64,
    locals: &'a Locals,
    parents: ColumnPage<'a, Parent>,
}

impl PageWork<'_> {
    /// `look_up` gives a page of world transforms, and the mask of those that are out of date.
    #[inline(always)]
    fn compose<'a>(
        self,
        composed: LentPage<WorldTransform>,
        look_up: impl Fn(usize) -> (ColumnPage<'a, WorldTransform>, u64),
        sums: impl Compose,
    ) -> Swept {
        let Self { start, slots, locals, parents } = self;
        let (mut still, mut stepped) = (0, 0);
        // The page that was last looked up, since neighbours tend to have neighbouring parents.
        let (mut near, mut near_start) = (ColumnPage::EMPTY, 0);
        let done = composed.update(
            slots,
            #[inline(always)]
            |slot, old, updated| {
                let above = match parents.get(slot).map(|parent| parent.get().index()) {
                    None => None,
                    Some(parent) => {
                        if let Some(above) = updated.get(parent.wrapping_sub(start)) {
                            Some(above)
                        } else if let Some(above) = near.get(parent.wrapping_sub(near_start)) {
                            Some(above)
                        } else {
                            cold_path();
                            let (values, waiting) = look_up(parent / 64);
                            if waiting >> (parent % 64) & 1 != 0 {
                                return false;
                            }
                            (near, near_start) = (values.only(!waiting), parent / 64 * 64);
                            near.get(parent % 64)
                        }
                    }
                };
                let new = match above {
                    Some(above) => sums.child(locals, slot, above),
                    None => sums.root(locals, slot),
                };
                // These are quicker as branches than as the vector code that they would become.
                let (has_moved, has_stepped) = sums.replace(old, new);
                if !has_moved {
                    cold_path();
                    still |= 1 << slot;
                }
                if has_stepped {
                    cold_path();
                    stepped |= 1 << slot;
                }
                true
            },
        );
        Swept { done, moved: done & !still, stepped }
    }
}
