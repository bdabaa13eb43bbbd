//! What makes one plant differ from the next when nobody has given it a seed.

use dotglade_ecs::{Component, Entity, Stamp, World};

use crate::chance::Chance;
use crate::placing::place_of;
use crate::{Grass, Leaves, Tree};

/// A number that follows from where a plant first appeared. An entity's index would change with
/// the order of its file and with what was loaded before, and its place would change as it moves.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Birthmark(pub u32);

impl Component for Birthmark {}

#[derive(Default)]
pub(crate) struct Birthmarks {
    since: Stamp,
    new: Vec<Entity>,
}

impl Birthmarks {
    pub fn give(&mut self, world: &mut World) {
        let since = std::mem::replace(&mut self.since, world.checkpoint());
        let touched = (world.column::<Tree>().touched_since(since))
            .chain(world.column::<Leaves>().touched_since(since))
            .chain(world.column::<Grass>().touched_since(since));
        let unmarked = touched.filter(|&index| world.column::<Birthmark>().get(index).is_none());
        let is_plant = |&entity: &Entity| {
            world.get::<Tree>(entity).is_some()
                || world.get::<Leaves>(entity).is_some()
                || world.get::<Grass>(entity).is_some()
        };
        self.new.extend(unmarked.filter_map(|index| world.entity_at(index)).filter(is_plant));
        for entity in self.new.drain(..) {
            let place = (place_of(world, entity).translation * 16.0).round().to_array();
            let mut chance =
                place.into_iter().fold(Chance::new(0), |c, at| c.with(at as i64 as u64));
            world.insert(entity, Birthmark((chance.unit() * (1 << 24) as f32) as u32));
        }
    }
}
