//! Entity names, and the table that hands them out.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fmt;
use std::num::NonZeroU32;

use crate::pages::{PAGE, SetBits, slot_bit};

/// The name of one thing in a [`World`](crate::World).
///
/// An index is used again after a despawn, under a new generation, so a name that is kept too
/// long finds nothing instead of finding a stranger. Entities are ordered by index.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Entity {
    index: u32,
    generation: NonZeroU32,
}

impl Entity {
    #[inline]
    pub(crate) fn new(index: usize, generation: NonZeroU32) -> Self {
        Self { index: index as u32, generation }
    }

    /// A small number that no other living entity has.
    #[inline]
    #[doc(hidden)]
    pub fn index(self) -> usize {
        self.index as usize
    }

    /// The entity as one number, which is never 0.
    pub fn to_bits(self) -> u64 {
        u64::from(self.generation.get()) << 32 | u64::from(self.index)
    }

    /// The reverse of [`to_bits`](Self::to_bits); `None` for a number that it cannot give.
    pub fn from_bits(bits: u64) -> Option<Self> {
        Some(Self { index: bits as u32, generation: NonZeroU32::new((bits >> 32) as u32)? })
    }
}

impl fmt::Debug for Entity {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Entity({}v{})", self.index, self.generation)
    }
}

/// Which indices are in use, and the generation of each.
#[derive(Default)]
pub(crate) struct Entities {
    pub alive: Vec<u64>,
    pub generations: Vec<[NonZeroU32; PAGE]>,
    /// Every page that is not full, lowest first: the ordinary ones, and those set aside.
    open_pages: [BinaryHeap<Reverse<usize>>; 2],
    is_page_aside: Vec<bool>,
    /// Whether new entities go in the pages that are set aside.
    pub creates_aside: bool,
    len: usize,
}

impl Entities {
    pub fn len(&self) -> usize {
        self.len
    }

    /// Takes the lowest free index.
    pub fn create(&mut self) -> Entity {
        let pool = usize::from(self.creates_aside);
        let page = match self.open_pages[pool].peek() {
            Some(&Reverse(page)) => page,
            None => self.add_page(),
        };
        let slot = self.alive[page].trailing_ones() as usize;
        self.alive[page] |= 1 << slot;
        if self.alive[page] == u64::MAX {
            self.open_pages[pool].pop();
        }
        self.len += 1;
        Entity::new(page * PAGE + slot, self.generations[page][slot])
    }

    fn add_page(&mut self) -> usize {
        let page = self.alive.len();
        assert!(page < u32::MAX as usize / PAGE, "a world holds at most four billion entities");
        self.alive.push(0);
        self.generations.push([NonZeroU32::MIN; PAGE]);
        self.is_page_aside.push(self.creates_aside);
        self.reopen(page);
        page
    }

    fn reopen(&mut self, page: usize) {
        self.open_pages[usize::from(self.is_page_aside[page])].push(Reverse(page));
    }

    /// Frees the index of a living entity.
    pub fn destroy(&mut self, index: usize) {
        let page = index / PAGE;
        if self.alive[page] == u64::MAX {
            self.reopen(page);
        }
        self.alive[page] &= !slot_bit(index);
        let generation = &mut self.generations[page][index % PAGE];
        *generation = generation.checked_add(1).unwrap_or(NonZeroU32::MIN);
        self.len -= 1;
    }

    #[inline]
    pub fn at(&self, index: usize) -> Option<Entity> {
        let page = index / PAGE;
        (self.alive.get(page)? & slot_bit(index) != 0)
            .then(|| Entity::new(index, self.generations[page][index % PAGE]))
    }

    pub fn iter(&self) -> impl Iterator<Item = Entity> {
        self.alive.iter().zip(&self.generations).enumerate().flat_map(|(page, (&alive, row))| {
            SetBits(alive).map(move |slot| Entity::new(page * PAGE + slot, row[slot]))
        })
    }
}
