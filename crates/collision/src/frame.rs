//! Collision's part of the tick.

use dotglade_assets::Assets;
use dotglade_ecs::World;
use dotglade_sim::{Complaint, ComplaintLog};

use crate::dynamics::Dynamics;
use crate::intake::Intake;
use crate::space::Space;
use crate::triggers::Triggers;
use crate::walking::Walkers;
use crate::{Body, Character, Collider, Gravity};

/// One world's colliders, bodies and characters, as of the latest tick or scene load.
#[derive(Default)]
pub struct Collision {
    pub(crate) space: Space,
    pub(crate) triggers: Triggers,
    intake: Intake,
    walkers: Walkers,
    /// Made for the first body.
    dynamics: Option<Box<Dynamics>>,
    complaints: ComplaintLog,
}

/// How much has been done so far.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Work {
    pub entities_looked_at: u64,
    pub shapes_built: u64,
    pub character_moves: u64,
    pub physics_steps: u64,
}

impl Collision {
    /// Takes in what has changed, with no time passing. Terraces count once the outdoors has built
    /// them.
    #[doc(hidden)]
    pub fn sync(&mut self, world: &mut World, assets: &mut Assets) {
        if !self.is_unused(world) {
            self.take_in(world, assets);
        }
    }

    /// Runs in each tick, after all else that moves entities and before transforms are composed.
    #[doc(hidden)]
    pub fn tick(&mut self, world: &mut World, assets: &mut Assets, seconds: f32) {
        if !self.is_unused(world) {
            self.take_in(world, assets);
            if seconds > 0.0 && seconds.is_finite() {
                self.move_things(world, assets, seconds);
            }
        }
        self.triggers.tick(&mut self.space);
    }

    /// What has been found wrong since the last call.
    #[doc(hidden)]
    pub fn take_complaints(&mut self) -> Vec<Complaint> {
        self.complaints.take()
    }

    #[doc(hidden)]
    pub fn work(&self) -> Work {
        Work {
            entities_looked_at: self.intake.looked_at,
            shapes_built: self.intake.shapes.built,
            character_moves: self.walkers.moves,
            physics_steps: self.dynamics.as_ref().map_or(0, |dynamics| dynamics.steps),
        }
    }

    fn is_unused(&self, world: &World) -> bool {
        self.space.is_empty()
            && !self.intake.is_watching()
            && world.column::<Collider>().is_empty()
            && world.column::<Character>().is_empty()
            && world.column::<Body>().is_empty()
    }

    fn take_in(&mut self, world: &mut World, assets: &mut Assets) {
        self.intake.run(world, assets, &mut self.space, &mut self.complaints);
    }

    /// Each kind of mover is followed by an intake, which moves the colliders that hang from it.
    fn move_things(&mut self, world: &mut World, assets: &mut Assets, seconds: f32) {
        let gravity = Gravity::of(world, &mut self.complaints);
        if self.dynamics.is_some() || !world.column::<Body>().is_empty() {
            let dynamics = self.dynamics.get_or_insert_default();
            dynamics.tick(world, &mut self.space, gravity, seconds, &mut self.complaints);
            self.take_in(world, assets);
        }
        self.walkers.tick(world, &mut self.space, (-gravity.y).max(0.0), seconds);
        self.take_in(world, assets);
    }
}
