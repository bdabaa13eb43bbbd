//! The camera and the sun that a scene is lent while it has none.

use dotglade_ecs::{Entity, World};
use dotglade_sim::{Camera, PointLight, SpotLight, Sun};

#[derive(Default)]
pub(crate) struct StandIns {
    pub camera: Option<Entity>,
    pub sun: Option<Entity>,
}

impl StandIns {
    /// Takes each away once a reload has brought the scene's own.
    pub(super) fn retire(&mut self, world: &mut World) {
        let camera = self.camera.take_if(|&mut lent| {
            world.query::<&Camera>().any(|(entity, camera)| entity != lent && camera.active)
        });
        let sun = self.sun.take_if(|&mut lent| {
            world.query::<&Sun>().any(|(entity, _)| entity != lent)
                || world.query::<&PointLight>().next().is_some()
                || world.query::<&SpotLight>().next().is_some()
        });
        for entity in camera.into_iter().chain(sun) {
            world.despawn(entity);
        }
    }
}
