//! What the latest tick moved, and from where.

use dotglade_ecs::{Entity, IndexSet, World};
use glam::Affine3A;

use super::Rows;
use super::blend::blend;

/// What the latest tick moved, a resource. With it a frame is drawn between that tick and the one
/// before, so that movement is smooth at any frame rate.
#[derive(Default)]
pub struct Motion {
    moving: IndexSet,
    /// Whether the latest tick ran past the frame's time. If not, no frame can fall inside it, and
    /// no earlier places are kept.
    ran_ahead: bool,
    /// For each page of entities, where its moving ones were.
    previous: Vec<EarlierPlaces>,
    /// How far back from the latest tick this frame lies, in ticks.
    lag: f32,
    teleported: Vec<Entity>,
}

/// Where a page's entities were before the latest tick. It takes no room until one of them moves.
#[derive(Default)]
pub(super) struct EarlierPlaces(Option<Box<[Rows; 64]>>);

impl EarlierPlaces {
    #[inline]
    pub fn slots(&mut self) -> &mut [Rows; 64] {
        self.0.get_or_insert_with(|| Box::new([Rows::ZERO; 64]))
    }
}

impl Motion {
    /// The indices of the entities that the latest tick moved in the world, ascending.
    pub fn moving(&self) -> impl Iterator<Item = usize> {
        self.moving.iter()
    }

    /// The same, as pages of 64 and their masks.
    pub fn moving_pages(&self) -> impl Iterator<Item = (usize, u64)> {
        self.moving.pages()
    }

    /// Where the entity with that index is drawn in this frame, given its
    /// [`WorldTransform`](super::WorldTransform). That is `current` itself unless it is moving.
    #[inline]
    pub fn drawn(&self, index: usize, current: Affine3A) -> Affine3A {
        match self.previous(index) {
            Some(previous) if self.lag > 0.0 => blend(&previous, &current, 1.0 - self.lag),
            _ => current,
        }
    }

    /// Whether anything is drawn elsewhere than at its `WorldTransform`.
    pub fn is_between_ticks(&self) -> bool {
        self.ran_ahead && self.lag > 0.0 && self.moving.next_page(0).is_some()
    }

    /// How far back from the latest tick this frame lies, in ticks.
    pub(crate) fn lag(&self) -> f64 {
        self.lag.into()
    }

    pub(super) fn set_lag(&mut self, lag: f32) {
        self.lag = lag;
    }

    /// Forgets the tick before.
    pub(super) fn start_tick(&mut self, ran_ahead: bool) {
        self.moving.clear();
        self.ran_ahead = ran_ahead;
    }

    #[inline]
    pub(super) fn previous(&self, index: usize) -> Option<Affine3A> {
        let places = self.previous.get(index / 64)?.0.as_ref()?;
        (self.ran_ahead && self.moving.contains(index)).then(|| places[index % 64].to_affine())
    }

    /// Notes that an entity has come from `previous`.
    pub(super) fn record(&mut self, index: usize, previous: &Affine3A) {
        if let Some(pages) = self.earlier_places(index / 64 + 1) {
            pages[index / 64].slots()[index % 64] = Rows::of_affine(previous);
        }
        self.moving.insert(index);
    }

    /// For the first half of [`record`](Self::record): the first `pages` pages, if this tick's
    /// earlier places are kept.
    #[inline]
    pub(super) fn earlier_places(&mut self, pages: usize) -> Option<&mut [EarlierPlaces]> {
        self.ran_ahead.then(|| {
            self.previous.resize_with(self.previous.len().max(pages), Default::default);
            &mut self.previous[..pages]
        })
    }

    /// The second half, for a page's worth at once.
    #[inline]
    pub(super) fn mark_moving(&mut self, page: usize, slots: u64) {
        self.moving.insert_page(page, slots);
    }

    /// Has an entity drawn where it is.
    #[inline]
    pub(super) fn forget(&mut self, index: usize) {
        self.moving.remove(index);
    }

    /// Forgets every subtree that was teleported, visiting each entity once.
    pub(super) fn settle_teleports(&mut self, world: &World, roots: &mut IndexSet) {
        if self.teleported.is_empty() {
            return;
        }
        roots.clear();
        for entity in self.teleported.drain(..).filter(|&entity| world.contains(entity)) {
            roots.insert(entity.index());
        }
        let links = world.hierarchy();
        for root in roots.iter() {
            let mut next = Some(root);
            while let Some(index) = next {
                self.forget(index);
                let has_own_walk = index != root && roots.contains(index);
                next = match has_own_walk {
                    true => links.next_outside(root, index),
                    false => links.next_in_subtree(root, index),
                };
            }
        }
    }
}

/// Has this tick's move of an entity and its descendants drawn as a jump, not as a glide.
///
/// Call it in the tick that sets the new position, before or after doing so.
pub fn teleport(world: &mut World, entity: Entity) {
    // Before the first frame there is no `Motion`, and nothing to glide from.
    if let Some(motion) = world.resource_mut::<Motion>() {
        motion.teleported.push(entity);
    }
}
