//! Composes world transforms for the subtrees that changed, each entity once.

use dotglade_ecs::{Column, ColumnEditor, Component, Hierarchy, Parent, Stamp, World};
use glam::{Affine3A, Vec3};

use super::index_set::IndexSet;
use super::{Motion, Mover, Transform, Velocity, WorldTransform};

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
    /// Entities that have no dirty one above them any more.
    settled: IndexSet,
    new_movers: Vec<usize>,
    unplaced: Vec<usize>,
}

impl Propagation {
    pub fn run(&mut self, world: &mut World, motion: &mut Motion, cause: Cause) {
        self.notice_velocities(world);
        self.dirty.clear();
        self.settled.clear();
        self.mark_touched::<Transform>(world);
        self.mark_touched::<Parent>(world);
        self.mark_touched::<WorldTransform>(world);

        world.edit_column(|world, composed| {
            let mut pass = Pass {
                links: world.hierarchy(),
                locals: world.column(),
                movers: world.column(),
                composed,
                motion,
                cause,
                state: self,
            };
            pass.recompute_dirty();
        });
        motion.settle_teleports(world, &mut self.settled);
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
    locals: &'a Column<Transform>,
    movers: &'a Column<Mover>,
    composed: ColumnEditor<'a, WorldTransform>,
    motion: &'a mut Motion,
    cause: Cause,
    state: &'a mut Propagation,
}

impl Pass<'_> {
    fn recompute_dirty(&mut self) {
        let mut page = 0;
        while let Some(dirty) = self.state.dirty.first_from(page) {
            page = dirty / 64;
            let root = self.highest_dirty(dirty);
            let mut next = Some(root);
            while let Some(index) = next {
                self.state.dirty.remove(index);
                self.recompute(index);
                next = self.links.next_in_subtree(root, index);
            }
        }
    }

    /// The way up is marked as settled, since the caller is about to make it so. No later search
    /// climbs it again, which keeps a deep tree with many dirty leaves linear.
    #[inline]
    fn highest_dirty(&mut self, mut index: usize) -> usize {
        let mut highest = index;
        while let Some(parent) = self.links.parent(index)
            && self.state.settled.insert(parent)
        {
            if self.state.dirty.contains(parent) {
                highest = parent;
            }
            index = parent;
        }
        highest
    }

    #[inline]
    fn recompute(&mut self, index: usize) {
        let (local, parent) = (self.locals.get(index), self.links.parent(index));
        if local.is_none() && parent.is_none() {
            self.composed.remove(index);
            self.motion.forget(index);
            return;
        }
        self.state.recomputed += 1;
        let local = local.unwrap_or(&Transform::IDENTITY);
        let affine = match parent.and_then(|parent| self.composed.get(parent)) {
            Some(parent) => parent.affine * local.to_affine(),
            None => local.to_affine(),
        };

        match self.composed.get(index) {
            Some(old) => {
                let (moved, stepped) = (old.affine != affine, old.local_position != local.position);
                if stepped && self.movers.get(index).is_none() {
                    self.state.new_movers.push(index);
                }
                match (moved, self.cause) {
                    (false, _) if !stepped => return,
                    (false, _) => {}
                    (true, Cause::Tick) => self.motion.record(index, &old.affine),
                    (true, Cause::Outside) => {
                        let in_place = old.affine.translation == affine.translation;
                        self.show_at_once(index, local, &affine, in_place);
                    }
                }
            }
            None => self.show_at_once(index, local, &affine, false),
        }
        self.composed.insert(index, WorldTransform { affine, local_position: local.position });
    }

    /// Keeps a change out of the interpolation, but not the movement that it had no part in: the
    /// entity still rides on a moving parent, and one that only turned `in_place` still glides.
    fn show_at_once(&mut self, index: usize, local: &Transform, now: &Affine3A, in_place: bool) {
        let carrier = self.links.parent(index).and_then(|parent| self.motion.previous(parent));
        let mut previous = carrier.map_or(*now, |carrier| *carrier * local.to_affine());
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
