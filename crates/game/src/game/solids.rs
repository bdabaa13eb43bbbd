//! The part of the frame that the feature `collision` adds.

use tracing::info_span;

use super::Game;

impl Game {
    pub(super) fn tick_solids(&mut self, seconds: f32) {
        let Self { world, assets, paths, collision, .. } = self;
        info_span!("paths").in_scope(|| paths.tick(world, assets, collision, seconds));
        info_span!("collision").in_scope(|| collision.tick(world, assets, seconds));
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
