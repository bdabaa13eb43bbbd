//! The outdoors' part of the frame.

use dotglade_assets::Assets;
use dotglade_ecs::World;
use dotglade_sim::{Complaint, Time};

use crate::birthmark::Birthmarks;
use crate::daylight::Daylight;
use crate::particles::Emitters;
use crate::terrain::Terraces;

/// Keeps one world's terraces, daylight and particles up to date.
///
/// It owns the terraces' entities and the particles' history, so it lives as long as its world.
#[doc(hidden)]
#[derive(Default)]
pub struct Outdoors {
    birthmarks: Birthmarks,
    terraces: Terraces,
    daylight: Daylight,
    emitters: Emitters,
    complaints: Vec<Complaint>,
}

impl Outdoors {
    /// Runs in each tick, after the game's systems and before transforms are composed.
    pub fn tick(&mut self, world: &mut World, assets: &mut Assets) {
        let time = time_of(world);
        self.birthmarks.give(world);
        self.terraces.update(world, assets, &mut self.complaints);
        self.daylight.update(world, Some(time.delta().into()), &mut self.complaints);
        self.emitters.tick(world, &time, &mut self.complaints);
    }

    /// Runs in each frame, after all systems and before transforms are composed.
    pub fn dress(&mut self, world: &mut World, assets: &mut Assets) {
        self.birthmarks.give(world);
        self.terraces.update(world, assets, &mut self.complaints);
        self.daylight.update(world, None, &mut self.complaints);
        self.emitters.notice(world, time_of(world).frame_elapsed(), &mut self.complaints);
    }

    /// Runs in each frame, after transforms are composed and before the stage takes in the world.
    pub fn show(&mut self, world: &mut World) {
        self.emitters.show(world, time_of(world).frame_elapsed());
    }

    /// What has been found wrong since the last call.
    pub fn take_complaints(&mut self) -> Vec<Complaint> {
        std::mem::take(&mut self.complaints)
    }

    /// How many chunks of terrain have been built so far.
    pub fn chunks_built(&self) -> u64 {
        self.terraces.chunks_built
    }

    /// How many particles have been worked out so far.
    pub fn particles_worked_out(&self) -> u64 {
        self.emitters.worked_out
    }
}

fn time_of(world: &World) -> Time {
    world.resource::<Time>().copied().unwrap_or_default()
}
