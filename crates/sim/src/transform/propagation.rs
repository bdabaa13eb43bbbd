//! Composes world transforms for the subtrees that changed, each entity once.

use dotglade_ecs::{
    Column, ColumnEditor, ColumnPage, Component, Hierarchy, IndexSet, Parent, Stamp, World,
    indices, with_best_instructions,
};
use glam::{Affine3A, Vec3};

use super::{Motion, Mount, Mover, Rows, Transform, Velocity, WorldTransform};

/// What made the changes that are being propagated.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cause {
    /// Drawn as a glide.
    Tick,
    /// Drawn at once.
    Outside,
}

/// Everything here but `since` and the counter is scratch space, kept to save allocations.
#[derive(Default)]
pub(super) struct Propagation {
    since: Stamp,
    pub recomputed: u64,
    dirty: IndexSet,
    /// Entities whose mount has changed and, as they are reached, their descendants.
    remounted: IndexSet,
    /// Dirty entities whose children have yet to be marked.
    parents: Vec<usize>,
    new_movers: Vec<usize>,
    unplaced: Vec<usize>,
}

impl Propagation {
    pub fn run(&mut self, world: &mut World, motion: &mut Motion, cause: Cause) {
        let _span = tracing::info_span!("transforms").entered();
        self.notice_velocities(world);
        self.dirty.clear();
        self.mark_touched::<Transform>(world);
        self.mark_touched::<Parent>(world);
        self.mark_touched::<WorldTransform>(world);
        self.remounted.clear();
        for (page, slots) in world.column::<Mount>().touched_pages_since(self.since) {
            self.dirty.insert_page(page, slots);
            self.remounted.insert_page(page, slots);
        }

        world.edit_column(|world, composed| {
            let mut pass = Pass {
                links: world.hierarchy(),
                parents: world.column(),
                locals: world.column(),
                movers: world.column(),
                mounts: world.column(),
                composed,
                motion,
                cause,
                state: self,
            };
            pass.recompute_dirty();
        });
        motion.settle_teleports(world, &mut self.dirty);
        insert_at(world, &mut self.new_movers, Mover);
        self.since = world.checkpoint();
    }

    fn mark_touched<T: Component>(&mut self, world: &World) {
        for (page, slots) in world.column::<T>().touched_pages_since(self.since) {
            self.dirty.insert_page(page, slots);
        }
    }

    /// Readies entities that are about to move, so that their first step looks like the rest.
    fn notice_velocities(&mut self, world: &mut World) {
        let velocities = world.column::<Velocity>();
        let (locals, movers) = (world.column::<Transform>(), world.column::<Mover>());
        for index in velocities.touched_since(self.since) {
            let Some(velocity) = velocities.get(index) else { continue };
            if locals.get(index).is_none() {
                self.unplaced.push(index);
            }
            if velocity.linear != Vec3::ZERO && movers.get(index).is_none() {
                self.new_movers.push(index);
            }
        }
        insert_at(world, &mut self.unplaced, Transform::IDENTITY);
    }
}

fn insert_at(world: &mut World, indices: &mut Vec<usize>, value: impl Component + Copy) {
    for index in indices.drain(..) {
        if let Some(entity) = world.entity_at(index) {
            world.insert(entity, value);
        }
    }
}

/// The borrows of one propagation.
struct Pass<'a> {
    links: Hierarchy<'a>,
    parents: &'a Column<Parent>,
    locals: &'a Column<Transform>,
    movers: &'a Column<Mover>,
    mounts: &'a Column<Mount>,
    composed: ColumnEditor<'a, WorldTransform>,
    motion: &'a mut Motion,
    cause: Cause,
    state: &'a mut Propagation,
}

impl Pass<'_> {
    fn recompute_dirty(&mut self) {
        self.mark_descendants();
        if self.cause == Cause::Tick {
            let mut from = 0;
            while let Some(page) = self.state.dirty.next_page(from) {
                with_best_instructions(
                    #[inline(always)]
                    || self.sweep(page),
                );
                from = page + 1;
            }
        }
        let mut from = 0;
        while let Some(page) = self.state.dirty.next_page(from) {
            let slot = self.state.dirty.page(page).trailing_zeros() as usize;
            self.walk_subtree_around(page * 64 + slot);
            from = page;
        }
    }

    /// Afterwards, everything below a dirty entity is dirty.
    fn mark_descendants(&mut self) {
        let (links, Propagation { dirty, parents, .. }) = (self.links, &mut *self.state);
        let mut from = 0;
        while let Some(page) = dirty.next_page(from) {
            parents.extend(indices(page, dirty.page(page) & links.with_children(page)));
            from = page + 1;
        }
        // Where nearly everything moves, the few children that do not are quicker to ask.
        if parents.len() > self.parents.len() / 8 {
            let unmarked = |(page, children): (_, ColumnPage<_>)| {
                indices(page, children.occupied() & !dirty.page(page))
            };
            let still = || self.parents.filled_pages().flat_map(unmarked);
            if still().nth(parents.len()).is_none() {
                parents.clear();
                let above = still().filter_map(|child| links.parent(child));
                parents.extend(above.filter(|&parent| dirty.contains(parent)));
                parents.sort_unstable();
                parents.dedup();
            }
        }
        while let Some(parent) = parents.pop() {
            let mut next = links.first_child(parent);
            while let Some(child) = next {
                if dirty.insert(child) && links.first_child(child).is_some() {
                    parents.push(child);
                }
                next = links.next_sibling(child);
            }
        }
    }

    /// The quick way, which serves nearly all of a tick's work: a page at a time, for entities that
    /// were there before, have no mount and whose parent is up to date. The others stay dirty.
    #[inline(always)]
    fn sweep(&mut self, page: usize) {
        let Some(mut composed) = self.composed.page(page) else { return };
        let (locals, parents) = (self.locals.page(page), self.parents.page(page));
        let dirty = self.state.dirty.page(page);
        let wanted = dirty & locals.occupied() & composed.occupied();
        let (mut waiting, mut moved, mut stepped) = (dirty, 0, 0);
        for slot in indices(0, wanted & !self.mounts.page(page).occupied()) {
            let Some(local) = locals.get(slot) else { continue };
            let mut rows = Rows::of_transform(local);
            if let Some(parent) = parents.get(slot).map(|parent| parent.get().index()) {
                let (waiting, above) = match parent / 64 == page {
                    true => (waiting, composed.get_mut(parent % 64).map(|above| &*above)),
                    false => (self.state.dirty.page(parent / 64), composed.column().get(parent)),
                };
                if waiting >> (parent % 64) & 1 != 0 {
                    continue;
                }
                if let Some(above) = above {
                    rows = above.rows().carry(rows);
                }
            }
            let Some(old) = composed.get_mut(slot) else { continue };
            if old.rows() != rows {
                self.motion.keep_previous(page * 64 + slot, old.rows());
                moved |= 1 << slot;
            }
            stepped |= u64::from(old.local_position != local.position) << slot;
            *old = WorldTransform::new(rows, local.position);
            waiting &= !(1 << slot);
        }
        composed.stamp(moved);
        self.motion.mark_moving(page, moved);
        self.state.dirty.remove_page(page, !waiting);
        self.state.recomputed += u64::from((dirty & !waiting).count_ones());
        self.state.new_movers.extend(indices(page, stepped & !self.movers.page(page).occupied()));
    }

    /// The way that serves any entity: from its highest dirty ancestor, parents first.
    fn walk_subtree_around(&mut self, mut root: usize) {
        while let Some(parent) = self.links.parent(root).filter(|&it| self.state.dirty.contains(it))
        {
            root = parent;
        }
        let mut next = Some(root);
        while let Some(index) = next {
            self.state.dirty.remove(index);
            self.recompute(index);
            next = self.links.next_in_subtree(root, index);
        }
    }

    fn recompute(&mut self, index: usize) {
        let (local, parent) = (self.locals.get(index), self.links.parent(index));
        if local.is_none() && parent.is_none() {
            self.composed.remove(index);
            self.motion.forget(index);
            return;
        }
        self.state.recomputed += 1;
        let local = local.unwrap_or(&Transform::IDENTITY);
        let in_parent = match self.mounts.get(index) {
            Some(mount) => mount.0 * local.to_affine(),
            None => local.to_affine(),
        };
        let affine = match parent.and_then(|parent| self.composed.get(parent)) {
            Some(parent) => parent.affine() * in_parent,
            None => in_parent,
        };
        if parent.is_some_and(|parent| self.state.remounted.contains(parent)) {
            self.state.remounted.insert(index);
        }
        let cause = if self.state.remounted.contains(index) { Cause::Outside } else { self.cause };
        let new = WorldTransform::new(Rows::of_affine(&affine), local.position);

        match self.composed.get(index) {
            Some(old) => {
                let stepped = old.local_position != new.local_position;
                if stepped && self.movers.get(index).is_none() {
                    self.state.new_movers.push(index);
                }
                match cause {
                    _ if old.affine() == affine && !stepped => return,
                    _ if old.affine() == affine => {}
                    Cause::Tick => self.motion.record(index, &old.affine()),
                    Cause::Outside => {
                        let in_place = old.affine().translation == affine.translation;
                        self.show_at_once(index, &in_parent, &affine, in_place);
                    }
                }
            }
            None => self.show_at_once(index, &in_parent, &affine, false),
        }
        self.composed.insert(index, new);
    }

    /// Keeps a change out of the interpolation, but not the movement that it had no part in: the
    /// entity still rides on a moving parent, and one that only turned `in_place` still glides.
    fn show_at_once(&mut self, index: usize, local: &Affine3A, now: &Affine3A, in_place: bool) {
        let carrier = self.links.parent(index).and_then(|parent| self.motion.previous(parent));
        let mut previous = carrier.map_or(*now, |carrier| carrier * *local);
        if in_place && let Some(own) = self.motion.previous(index) {
            previous.translation = own.translation;
        }
        if previous == *now {
            self.motion.forget(index);
        } else {
            self.motion.record(index, &previous);
        }
    }
}
