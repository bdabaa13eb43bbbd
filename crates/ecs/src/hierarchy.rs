//! Parents and children. Siblings form a doubly linked list through their [`Parent`] components,
//! so adding or removing one takes constant time and no walk needs a stack.

use std::any::TypeId;
use std::fmt;
use std::iter::successors;

use crate::{Column, Component, Entity, World};

/// Stands for no sibling. No entity has this index.
const END: u32 = u32::MAX;

fn link(index: u32) -> Option<usize> {
    (index != END).then_some(index as usize)
}

/// On every entity that has a parent. It can be read and queried like any component, but only
/// [`World::set_parent`] writes it.
pub struct Parent {
    entity: Entity,
    previous: u32,
    next: u32,
}

impl Parent {
    /// The parent.
    #[inline]
    pub fn get(&self) -> Entity {
        self.entity
    }
}

impl fmt::Debug for Parent {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Parent").field(&self.entity).finish()
    }
}

impl Component for Parent {}

/// The ends of a list of children that is not empty.
struct Children {
    first: u32,
    last: u32,
}

impl Component for Children {}

/// A `Parent` that was moved or swapped would break its sibling list.
#[inline]
#[track_caller]
pub(crate) fn refuse_writing_parent<T: 'static>() {
    assert!(
        TypeId::of::<T>() != TypeId::of::<Parent>(),
        "`Parent` is read-only: change it with `World::set_parent`"
    );
}

/// Why [`World::set_parent`] changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum HierarchyError {
    /// This entity, the child or the parent, has been despawned.
    Dead(Entity),
    /// The parent is the child itself, or one of its descendants.
    Cycle,
}

impl fmt::Display for HierarchyError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Dead(entity) => write!(f, "{entity:?} has been despawned"),
            Self::Cycle => {
                f.write_str("an entity cannot be a child of itself or of its descendant")
            }
        }
    }
}

impl std::error::Error for HierarchyError {}

/// The links by entity index, for walks that should not look the columns up at each step.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct Hierarchy<'w> {
    parents: &'w Column<Parent>,
    children: &'w Column<Children>,
}

impl Hierarchy<'_> {
    /// The mask of a page's entities that have children.
    #[inline]
    pub fn with_children(self, page: usize) -> u64 {
        self.children.page(page).occupied()
    }

    /// The index of the parent.
    #[inline]
    pub fn parent(self, index: usize) -> Option<usize> {
        self.parents.get(index).map(|parent| parent.entity.index())
    }

    /// The index of the child that was added first.
    #[inline]
    pub fn first_child(self, index: usize) -> Option<usize> {
        self.children.get(index).map(|children| children.first as usize)
    }

    /// The index of the sibling that was added next.
    #[inline]
    pub fn next_sibling(self, index: usize) -> Option<usize> {
        link(self.parents.get(index)?.next)
    }

    /// What follows `index` in a walk over the subtree of `root` that takes parents first.
    #[inline]
    pub fn next_in_subtree(self, root: usize, index: usize) -> Option<usize> {
        self.first_child(index).or_else(|| self.next_outside(root, index))
    }

    /// The same, but passing over the descendants of `index`.
    #[inline]
    pub fn next_outside(self, root: usize, mut index: usize) -> Option<usize> {
        while index != root {
            let parent = self.parents.get(index)?;
            if let Some(sibling) = link(parent.next) {
                return Some(sibling);
            }
            index = parent.entity.index();
        }
        None
    }
}

impl World {
    /// Makes `child` the last child of `parent`, or a root. Its local transform is kept.
    ///
    /// Naming the parent that it has already changes nothing.
    pub fn set_parent(
        &mut self,
        child: Entity,
        parent: Option<Entity>,
    ) -> Result<(), HierarchyError> {
        if let Some(dead) = [child].into_iter().chain(parent).find(|&one| !self.contains(one)) {
            return Err(HierarchyError::Dead(dead));
        }
        if self.parent(child) == parent {
            return Ok(());
        }
        if parent.is_some_and(|parent| self.is_in_subtree(parent, child)) {
            return Err(HierarchyError::Cycle);
        }
        self.detach(child.index());
        if let Some(parent) = parent {
            self.attach(child.index(), parent);
        }
        Ok(())
    }

    /// The entity's parent, if it has one.
    pub fn parent(&self, entity: Entity) -> Option<Entity> {
        self.get(entity).map(Parent::get)
    }

    /// The entity's children, in the order in which they were added.
    pub fn children(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        let links = self.hierarchy();
        let first = links.first_child(entity.index()).filter(|_| self.contains(entity));
        successors(first, move |&index| links.next_sibling(index))
            .filter_map(|index| self.entity_at(index))
    }

    /// Everything below the entity, depth first, each parent before its children.
    pub fn descendants(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        let links = self.hierarchy();
        let first = links.first_child(entity.index()).filter(|_| self.contains(entity));
        successors(first, move |&index| links.next_in_subtree(entity.index(), index))
            .filter_map(|index| self.entity_at(index))
    }

    /// The links between entities, by index.
    #[doc(hidden)]
    pub fn hierarchy(&self) -> Hierarchy<'_> {
        Hierarchy { parents: self.column(), children: self.column() }
    }

    fn is_in_subtree(&self, entity: Entity, root: Entity) -> bool {
        // An entity that lies n levels below `root` needs `root` to have n descendants. Stopping
        // with the shorter walk keeps the building of a long chain linear, from either end.
        let ancestors = successors(self.parent(entity), |&ancestor| self.parent(ancestor));
        entity == root || self.descendants(root).zip(ancestors).any(|(_, above)| above == root)
    }

    pub(crate) fn first_child(&self, index: usize) -> Option<usize> {
        self.column::<Children>().get(index).map(|children| children.first as usize)
    }

    fn attach(&mut self, index: usize, parent: Entity) {
        let (now, child) = (self.now, index as u32);
        let lists = self.column_mut::<Children>();
        let previous = match lists.get_mut_unstamped(parent.index()) {
            Some(list) => std::mem::replace(&mut list.last, child),
            None => {
                lists.insert(parent.index(), Children { first: child, last: child }, now);
                END
            }
        };
        let parents = self.column_mut::<Parent>();
        if let Some(sibling) = link(previous).and_then(|at| parents.get_mut_unstamped(at)) {
            sibling.next = child;
        }
        parents.insert(index, Parent { entity: parent, previous, next: END }, now);
    }

    /// Makes an entity a root, and returns the link that it had.
    pub(crate) fn detach(&mut self, index: usize) -> Option<Parent> {
        let now = self.now;
        let parents = self.column_mut::<Parent>();
        let old = parents.remove(index, now)?;
        if let Some(sibling) = link(old.previous).and_then(|at| parents.get_mut_unstamped(at)) {
            sibling.next = old.next;
        }
        if let Some(sibling) = link(old.next).and_then(|at| parents.get_mut_unstamped(at)) {
            sibling.previous = old.previous;
        }
        let lists = self.column_mut::<Children>();
        let list = lists.get_mut_unstamped(old.entity.index())?;
        match (old.previous, old.next) {
            (END, END) => drop(lists.remove(old.entity.index(), now)),
            (END, next) => list.first = next,
            (previous, END) => list.last = previous,
            _ => {}
        }
        Some(old)
    }
}
