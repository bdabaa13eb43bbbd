//! Loops over the entities that have certain components.
//!
//! A query looks its columns up once. For each page it then ANDs their occupancy masks and walks
//! the set bits, and stamps the slots that it lent when it leaves the page.

mod terms;
mod tracked;

use std::any::{TypeId, type_name};
use std::marker::PhantomData;
use std::num::NonZeroU32;

pub use terms::{With, Without};
pub use tracked::Mut;

use crate::pages::{PAGE, SetBits, slot_bit};
use crate::{Component, Entity, World};
use sealed::Access;

/// What a loop asks of each entity: `&A`, `&mut A`, [`Mut<A>`], [`With<A>`], [`Without<A>`], an
/// `Option` of a query, or a tuple of up to twelve queries.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a query",
    note = "ask for components by reference, as in `(&Transform, &mut Health)`"
)]
pub trait Query: sealed::Sealed {
    /// What the loop gets for one entity.
    type Item<'w>;

    /// The columns, and the place in them of the page last sought.
    #[doc(hidden)]
    type Cursor<'w>;

    /// Names each component that items borrow.
    #[doc(hidden)]
    fn access(visit: &mut impl FnMut(Access));

    #[doc(hidden)]
    fn open(world: &World) -> Self::Cursor<'_>;

    /// No page from this one on has a match.
    #[doc(hidden)]
    fn end(cursor: &Self::Cursor<'_>) -> usize;

    /// Moves to a page, and returns the mask of the slots that match.
    #[doc(hidden)]
    fn seek(cursor: &mut Self::Cursor<'_>, page: usize) -> u64;

    /// # Safety
    /// `slot` is in the mask that `seek` last returned, and is asked for once. Unless the query is
    /// read-only, the caller holds the world exclusively for `'w` and has refused aliasing.
    #[doc(hidden)]
    unsafe fn item<'w>(cursor: &Self::Cursor<'w>, slot: usize) -> Self::Item<'w>;

    /// Stamps the slots of this page that were lent as `&mut`.
    ///
    /// # Safety
    /// Unless the query is read-only, the caller holds the world exclusively.
    #[doc(hidden)]
    unsafe fn stamp(_cursor: &Self::Cursor<'_>, _lent: u64) {}
}

/// A [`Query`] that changes nothing.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a read-only query",
    note = "use `query_mut` for a query with `&mut` or `Mut` in it"
)]
pub trait ReadOnlyQuery: Query {}

mod sealed {
    pub trait Sealed {}

    #[derive(Clone, Copy)]
    pub struct Access {
        pub component: std::any::TypeId,
        pub name: fn() -> &'static str,
        pub writes: bool,
    }
}

/// Folds to nothing for a query that is sound.
#[inline]
#[track_caller]
fn refuse_aliasing<Q: Query>() {
    let mut aliased = None;
    Q::access(&mut |first| {
        let mut uses = 0;
        Q::access(&mut |second| uses += usize::from(second.component == first.component));
        if first.writes && uses > 1 {
            aliased = Some(first.name);
        }
    });
    if let Some(name) = aliased {
        panic!(
            "the query `{}` borrows `{}` twice, once mutably: name it only once",
            type_name::<Q>(),
            name()
        );
    }
}

struct Matches<'w, Q: Query> {
    world: &'w World,
    cursor: Q::Cursor<'w>,
    /// The page after the current one.
    next_page: usize,
    end: usize,
    generations: &'w [NonZeroU32; PAGE],
    matched: u64,
    remaining: SetBits,
}

impl<'w, Q: Query> Matches<'w, Q> {
    /// # Safety
    /// Unless `Q` is read-only, the caller holds the world exclusively for `'w` and has refused
    /// aliasing.
    #[inline]
    unsafe fn new(world: &'w World) -> Self {
        let cursor = Q::open(world);
        let end = Q::end(&cursor).min(world.entities.alive.len());
        let generations = &[NonZeroU32::MIN; PAGE];
        Self { world, cursor, next_page: 0, end, generations, matched: 0, remaining: SetBits(0) }
    }

    #[inline(always)]
    fn leave_page(&mut self) {
        let lent = std::mem::take(&mut self.matched) & !self.remaining.0;
        if lent != 0 {
            // SAFETY: promised to `new`.
            unsafe { Q::stamp(&self.cursor, lent) }
        }
    }

    #[inline(always)]
    fn enter_next_page(&mut self) -> Option<()> {
        self.leave_page();
        while self.next_page < self.end {
            let page = self.next_page;
            self.next_page += 1;
            let matched = Q::seek(&mut self.cursor, page) & self.world.entities.alive[page];
            if matched != 0 {
                self.generations = &self.world.entities.generations[page];
                (self.matched, self.remaining) = (matched, SetBits(matched));
                return Some(());
            }
        }
        None
    }
}

impl<'w, Q: Query> Iterator for Matches<'w, Q> {
    type Item = (Entity, Q::Item<'w>);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        if self.remaining.0 == 0 {
            std::hint::cold_path();
            self.enter_next_page()?;
        }
        let slot = self.remaining.next()?;
        let entity = Entity::new((self.next_page - 1) * PAGE + slot, self.generations[slot]);
        // SAFETY: the slot has just been taken out of the mask; the rest was promised to `new`.
        Some((entity, unsafe { Q::item(&self.cursor, slot) }))
    }
}

impl<Q: Query> Drop for Matches<'_, Q> {
    #[inline(always)]
    fn drop(&mut self) {
        self.leave_page();
    }
}

/// The rest of the world, to read while [`World::for_each_mut`] changes one entity.
#[derive(Clone, Copy)]
pub struct Others<'w> {
    world: &'w World,
    current: Entity,
    writes: fn(TypeId) -> bool,
    /// Stamps are written while this exists, so it must stay on its thread.
    thread: PhantomData<*const ()>,
}

impl<'w> Others<'w> {
    /// Any entity's component, except those of the current entity that the query lends mutably:
    /// for them the answer is `None`.
    pub fn get<T: Component>(&self, entity: Entity) -> Option<&'w T> {
        if entity == self.current && (self.writes)(TypeId::of::<T>()) {
            return None;
        }
        self.world.get(entity)
    }

    /// Whether the entity is alive.
    pub fn contains(&self, entity: Entity) -> bool {
        self.world.contains(entity)
    }

    /// The entity's parent, if it has one.
    pub fn parent(&self, entity: Entity) -> Option<Entity> {
        self.world.parent(entity)
    }

    /// The resource of type `R`.
    pub fn resource<R: 'static>(&self) -> Option<&'w R> {
        self.world.resource()
    }
}

fn writes<Q: Query>(component: TypeId) -> bool {
    let mut found = false;
    Q::access(&mut |access| found |= access.writes && access.component == component);
    found
}

impl World {
    /// Every entity that matches `Q`, in index order.
    #[inline]
    pub fn query<Q: ReadOnlyQuery>(&self) -> impl Iterator<Item = (Entity, Q::Item<'_>)> {
        // SAFETY: `Q` is read-only.
        unsafe { Matches::<Q>::new(self) }
    }

    /// Every entity that matches `Q`, in index order. What is yielded as `&mut` counts as changed;
    /// ask for [`Mut`] to change only some.
    ///
    /// # Panics
    /// If `Q` borrows a component twice and once mutably, as `(&mut A, &A)` does.
    #[inline]
    #[track_caller]
    pub fn query_mut<Q: Query>(&mut self) -> impl Iterator<Item = (Entity, Q::Item<'_>)> {
        refuse_aliasing::<Q>();
        // SAFETY: the world stays borrowed exclusively while the iterator or an item lives.
        unsafe { Matches::<Q>::new(self) }
    }

    /// Several components of one entity at once, if it matches `Q`.
    ///
    /// # Panics
    /// As [`query_mut`](Self::query_mut) does.
    #[track_caller]
    pub fn query_one_mut<Q: Query>(&mut self, entity: Entity) -> Option<Q::Item<'_>> {
        refuse_aliasing::<Q>();
        let (index, mut cursor) = (entity.index(), Q::open(self));
        if !self.contains(entity) || Q::seek(&mut cursor, index / PAGE) & slot_bit(index) == 0 {
            return None;
        }
        // SAFETY: the slot matches, and the world stays borrowed exclusively while the item lives.
        unsafe {
            Q::stamp(&cursor, slot_bit(index));
            Some(Q::item(&cursor, index % PAGE))
        }
    }

    /// Like [`query_mut`](Self::query_mut), but each step can also read other entities, even the
    /// components that the loop changes.
    ///
    /// ```
    /// # use dotglade_ecs::{Component, Entity, World};
    /// struct Height(f32);
    /// struct Follows(Entity);
    /// # impl Component for Height {}
    /// # impl Component for Follows {}
    /// # let mut world = World::new();
    /// let leader = world.spawn(Height(5.0));
    /// let follower = world.spawn((Height(0.0), Follows(leader)));
    ///
    /// world.for_each_mut::<(&mut Height, &Follows)>(|_, (height, follows), others| {
    ///     if let Some(target) = others.get::<Height>(follows.0) {
    ///         height.0 = target.0;
    ///     }
    /// });
    /// assert_eq!(world.get::<Height>(follower).unwrap().0, 5.0);
    /// ```
    #[track_caller]
    pub fn for_each_mut<Q: Query>(&mut self, mut step: impl FnMut(Entity, Q::Item<'_>, Others)) {
        refuse_aliasing::<Q>();
        let world = &*self;
        // SAFETY: the world is borrowed exclusively. `step` takes any lifetime, so neither an item
        // nor what `Others` lends outlives the call, and `Others` withholds the current item.
        for (current, item) in unsafe { Matches::<Q>::new(world) } {
            step(
                current,
                item,
                Others { world, current, writes: writes::<Q>, thread: PhantomData },
            );
        }
    }
}
