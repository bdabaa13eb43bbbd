//! Moves all the agents.

mod exchange;
mod manners;
mod nearby;
mod patience;
mod walker;

use dotglade_assets::Aabb;
use dotglade_ecs::{Entity, World};
use dotglade_sim::ComplaintLog;
use glam::Vec3;

use crate::Agent;
use crate::ground::{Ground, Scenery};
use crate::search::Searches;
use nearby::Nearby;
use walker::Walker;

/// An agent looks along its route once in this many ticks, each in its turn.
const TICKS_BETWEEN_LOOKS: u64 = 6;
/// Scenery that keeps moving is taken in once in this many ticks.
const TICKS_BETWEEN_CHANGES: u64 = 6;

/// How many more gates may be searched in this tick. It is a count, so that replays agree.
struct Work {
    /// For agents that have an older route to follow meanwhile.
    routine: i64,
    /// For agents that stand and wait.
    urgent: i64,
}

/// What an agent finds its way with.
struct Land<'a> {
    ground: &'a mut Ground,
    searches: &'a mut Searches,
    scenery: Scenery<'a>,
    work: &'a mut Work,
}

#[derive(Default)]
pub(crate) struct Crowd {
    /// In the order of their entities.
    walkers: Vec<Walker>,
    grounds: Vec<(Ground, Searches)>,
    nearby: Nearby,
    changes: Vec<Aabb>,
    next_change: u64,
    ticks: u64,
    is_stirring: bool,
    pub complaints: ComplaintLog,
}

impl Crowd {
    pub fn grounds(&self) -> impl Iterator<Item = &Ground> {
        self.grounds.iter().map(|(ground, _)| ground)
    }

    /// The way that each walking agent has left.
    pub fn ways(&self) -> impl Iterator<Item = impl Iterator<Item = Vec3>> {
        self.walkers.iter().filter(|it| it.is_walking()).filter_map(|it| {
            let rest = it.route.points.iter().skip(it.route.next + 1).copied();
            Some([it.at, it.aim?].into_iter().chain(rest))
        })
    }

    pub fn note_changes(&mut self, regions: &[Aabb]) {
        if !self.grounds.is_empty() {
            self.changes.extend(regions);
        }
    }

    /// Brings the walkers and `members` in line with the world's agents.
    pub fn muster(&mut self, world: &World, members: &mut Vec<Entity>) {
        let agents = || world.query::<&Agent>().map(|(entity, _)| entity);
        if agents().eq(members.iter().copied()) {
            return;
        }
        self.walkers.retain(|walker| world.get::<Agent>(walker.entity).is_some());
        let newcomers = agents().filter(|entity| members.binary_search(entity).is_err());
        self.walkers.extend(newcomers.map(Walker::new));
        self.walkers.sort_unstable_by_key(|walker| walker.entity);
        members.clear();
        members.extend(self.walkers.iter().map(|walker| walker.entity));
        // A new level's agents must not start on the last one's ground.
        self.next_change = 0;
        if self.walkers.is_empty() {
            self.grounds.clear();
            self.changes.clear();
        }
    }

    pub fn tick(&mut self, world: &mut World, scenery: Scenery, seconds: f32) {
        self.ticks += 1;
        for walker in &mut self.walkers {
            self.is_stirring |= walker.read(world, &mut self.complaints);
        }
        self.update_grounds();
        if !std::mem::take(&mut self.is_stirring) {
            return;
        }
        self.nearby.sort(&self.walkers);
        let work = &mut Work { routine: 1_000, urgent: 5_000 };
        for index in 0..self.walkers.len() {
            let near = self.nearby.of(&self.walkers, index);
            let walker = &mut self.walkers[index];
            let known = self.grounds.iter().position(|(ground, _)| ground.build == walker.build);
            let known = known.unwrap_or_else(|| {
                self.grounds.push((Ground::new(walker.build), Searches::default()));
                self.grounds.len() - 1
            });
            let (ground, searches) = &mut self.grounds[known];
            let looks_ahead = (self.ticks + index as u64).is_multiple_of(TICKS_BETWEEN_LOOKS);
            let from = walker.at;
            walker.tick(&mut Land { ground, searches, scenery, work }, near, seconds, looks_ahead);
            walker.write(world, from, seconds);
            self.is_stirring |= walker.at != from;
        }
    }

    fn update_grounds(&mut self) {
        self.grounds.retain(|(ground, _)| self.walkers.iter().any(|it| it.build == ground.build));
        self.grounds.iter_mut().for_each(|(ground, _)| ground.trim());
        if self.changes.is_empty() || self.ticks < self.next_change {
            return;
        }
        for (ground, _) in &mut self.grounds {
            let version = ground.version;
            self.changes.iter().for_each(|&region| ground.forget(region));
            if ground.version != version {
                self.next_change = self.ticks + TICKS_BETWEEN_CHANGES;
            }
        }
        self.changes.clear();
    }
}
