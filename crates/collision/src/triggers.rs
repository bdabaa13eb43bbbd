//! Who is in which trigger, and who has just come or gone.

use dotglade_ecs::Entity;

use crate::Collision;
use crate::queries::touches;
use crate::space::{Placed, Role, Space};

/// A trigger, and an entity whose collider or character has come into it or gone from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Visit {
    /// The entity whose collider is the trigger.
    pub trigger: Entity,
    /// The other.
    pub visitor: Entity,
}

/// Every list is in order.
#[derive(Default)]
pub(crate) struct Triggers {
    inside: Vec<Visit>,
    before: Vec<Visit>,
    entered: Vec<Visit>,
    left: Vec<Visit>,
}

impl Triggers {
    /// Tests only the pairs of which one side has changed.
    pub fn tick(&mut self, space: &mut Space) {
        self.entered.clear();
        self.left.clear();
        let changed = &space.news.for_triggers;
        if changed.is_empty() {
            return;
        }
        self.before.clone_from(&self.inside);
        self.inside.retain(|it| {
            !changed.contains(it.trigger.index()) && !changed.contains(it.visitor.index())
        });
        for placed in changed.iter().filter_map(|index| space.at(index)) {
            find_visits(space, placed, &mut self.inside);
        }
        space.news.for_triggers.clear();
        self.inside.sort_unstable();
        self.inside.dedup();
        self.entered.extend(self.inside.iter().filter(|it| self.before.binary_search(it).is_err()));
        self.left.extend(self.before.iter().filter(|it| self.inside.binary_search(it).is_err()));
    }
}

fn find_visits(space: &Space, placed: &Placed, visits: &mut Vec<Visit>) {
    let is_trigger = placed.traits.role == Role::Trigger;
    let roles: &[_] = if is_trigger { &[Role::Solid, Role::Character] } else { &[Role::Trigger] };
    // A trigger set into a floor does not care about the floor.
    let is_lively = |placed: &Placed| placed.has_moved || placed.traits.owner.is_some();
    for own in placed.pieces.iter().map(|&key| space.piece(key)) {
        let near = roles.iter().flat_map(|&role| space.near(role, &own.bounds));
        for piece in near.map(|key| space.piece(key)) {
            let other = space.holder(piece);
            let (trigger, visitor) = if is_trigger { (own, piece) } else { (piece, own) };
            if (is_lively(placed) || is_lively(other))
                && placed.meets(other)
                && touches(visitor, &trigger.pose, &*trigger.shape.0)
            {
                visits.push(Visit { trigger: trigger.entity, visitor: visitor.entity });
            }
        }
    }
}

impl Collision {
    /// What came into a trigger in the latest tick. The systems of the next tick see each once.
    pub fn entered(&self) -> &[Visit] {
        &self.triggers.entered
    }

    /// What went out of a trigger in the latest tick. Either side may have been despawned.
    pub fn left(&self) -> &[Visit] {
        &self.triggers.left
    }

    /// What was in this trigger at the end of the latest tick.
    pub fn inside(&self, trigger: Entity) -> impl Iterator<Item = Entity> {
        let inside = &self.triggers.inside;
        let from = inside.partition_point(|visit| visit.trigger < trigger);
        inside[from..].iter().take_while(move |it| it.trigger == trigger).map(|it| it.visitor)
    }
}
