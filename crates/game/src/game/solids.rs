//! The part of the frame that the feature `collision` adds.

use super::Game;

impl Game {
    pub(super) fn tick_solids(&mut self, seconds: f32) {
        self.paths.tick(&mut self.world, &mut self.assets, &mut self.collision, seconds);
        self.collision.tick(&mut self.world, &mut self.assets, seconds);
    }

    /// Lets queries see a scene that has just been loaded. It is never done by the frame, since
    /// their answers would then depend on the frame rate.
    pub(super) fn take_in_solids(&mut self) {
        if !self.world.column::<dotglade_collision::Collider>().is_empty() {
            // The collider of a terrain is the mesh that it is drawn with.
            self.world.set_spawning_aside(true);
            self.outdoors.dress(&mut self.world, &mut self.assets);
            self.world.set_spawning_aside(false);
        }
        self.collision.sync(&mut self.world, &mut self.assets);
    }
}
