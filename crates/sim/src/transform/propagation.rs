//! Composes world transforms for the subtrees that changed, each entity once.

use dotglade_ecs::{
    Column, ColumnEditor, Component, Hierarchy, IndexSet, Parent, Stamp, World, indices,
};
use glam::{Affine3A, Vec3};

use super::descendants::Descendants;
use super::sweep::{Sweep, Swept, Threads};
use super::{Motion, Mount, Mover, Rows, Transform, Velocity, WorldTransform};

/// With fewer transforms than this, waking a worker costs most of what it saves.
const WORTH_SHARING: usize = 16_384;
/// Trying an entity in a sweep takes about this many times less than walking to it.
const SWEEPS_TO_A_WALK: usize = 24;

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
    descendants: Descendants,
    /// By page. A sweep writes the entries of the dirty ones.
    swept: Vec<Swept>,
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
        self.state.descendants.mark(&mut self.state.dirty, self.links, self.parents);
        if self.cause == Cause::Tick {
            self.sweep_while_it_pays();
        }
        let mut from = 0;
        while let Some(page) = self.state.dirty.next_page(from) {
            let slot = self.state.dirty.page(page).trailing_zeros() as usize;
            self.walk_subtree_around(page * 64 + slot);
            from = page;
        }
    }

    /// Each sweep reaches children whose parents came later, or were another thread's, in the last.
    fn sweep_while_it_pays(&mut self) {
        // Where all hangs from one root, the first shared sweep does little and the second the rest.
        let (mut left, mut shared_tries) = (self.state.dirty.count(), 2);
        while left > 0 {
            let is_shared = shared_tries > 0 && left >= WORTH_SHARING;
            self.sweep(if is_shared { Threads::All } else { Threads::One });
            let done = left - self.state.dirty.count();
            self.state.recomputed += done as u64;
            match (done > left / SWEEPS_TO_A_WALK, is_shared) {
                (true, _) => {}
                (false, true) => shared_tries -= 1,
                (false, false) => break,
            }
            left -= done;
        }
    }

    /// Takes what a sweep can compose out of `dirty`.
    fn sweep(&mut self, threads: Threads) {
        let Propagation { dirty, swept, new_movers, .. } = &mut *self.state;
        let Some(last) = dirty.last_page() else { return };
        swept.resize(swept.len().max(last + 1), Swept::default());
        let sweep =
            Sweep { dirty, parents: self.parents, transforms: self.locals, mounts: self.mounts };
        let earlier = self.motion.earlier_places(last + 1);
        sweep.run(&mut self.composed, &mut swept[..=last], earlier, threads);

        dirty.remove_from_each_page(|page| {
            let Swept { done, moved, stepped } = swept[page];
            self.composed.stamp(page, moved);
            self.motion.mark_moving(page, moved);
            if stepped != 0 {
                new_movers.extend(indices(page, stepped & !self.movers.page(page).occupied()));
            }
            done
        });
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
        let rows = match parent.and_then(|parent| self.composed.get(parent)) {
            Some(parent) => parent.rows.carry(Rows::of_affine(&in_parent)),
            None => Rows::of_affine(&in_parent),
        };
        if parent.is_some_and(|parent| self.state.remounted.contains(parent)) {
            self.state.remounted.insert(index);
        }
        let cause = if self.state.remounted.contains(index) { Cause::Outside } else { self.cause };
        let (new, affine) = (WorldTransform::new(rows, local.position), rows.to_affine());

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
