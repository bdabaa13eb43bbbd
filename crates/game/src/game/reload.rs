//! Takes saved files into a running game.

use dotglade_ecs::{Entity, World};
use dotglade_sim::{Camera, Transform};

use super::Game;

/// What play may change about the camera, and a reload should not undo.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct CameraPose {
    transform: Transform,
    has_parent: bool,
    texels_per_unit: f32,
}

pub(super) fn active_camera(world: &World) -> Option<(Entity, &Camera)> {
    world.query::<&Camera>().find(|(_, camera)| camera.active)
}

impl CameraPose {
    pub fn of(world: &World) -> Option<Self> {
        let (entity, camera) = active_camera(world)?;
        let transform = world.get(entity).copied().unwrap_or_default();
        Some(Self {
            transform,
            has_parent: world.parent(entity).is_some(),
            texels_per_unit: camera.texels_per_unit,
        })
    }
}

impl Game {
    /// Reloads every scene, prefab, model, image, palette, font and shader whose file has changed. One
    /// that is now broken stays as it was, and is told of by [`take_problems`](Self::take_problems).
    ///
    /// The camera keeps its place and zoom, unless those are what the file changed. A game in a
    /// window does this itself, several times a second.
    pub fn reload_changed(&mut self) {
        let generation = self.assets.generation();
        self.assets.reload_changed();
        self.find_bindings_and_bank();
        if self.assets.generation() != generation {
            self.debug.clear_problems();
        }
        let in_play = CameraPose::of(&self.world);
        let camera_before = active_camera(&self.world).map(|(entity, _)| entity);
        let mut is_reloaded = false;
        for outcome in self.scenes.reload_changed(&mut self.world, &mut self.assets) {
            is_reloaded |= outcome.is_ok();
            match outcome {
                Ok(loaded) => self.open_all(&loaded.mentions, &mut |_| {}),
                Err(problems) => self.problems.extend(problems),
            }
            self.debug.clear_problems();
            self.has_unloaded = true;
        }
        self.keep_camera(camera_before, in_play);
        if is_reloaded {
            self.run(|systems| &mut systems.each_reload);
        }
    }

    fn keep_camera(&mut self, camera_before: Option<Entity>, in_play: Option<CameraPose>) {
        let camera = active_camera(&self.world).map(|(entity, _)| entity);
        let Some(camera) = camera.filter(|&camera| Some(camera) != camera_before) else { return };
        let in_file = CameraPose::of(&self.world);
        let before = std::mem::replace(&mut self.camera_as_loaded, in_file);
        let (Some(before), Some(in_file), Some(in_play)) = (before, in_file, in_play) else {
            return;
        };
        if before.transform == in_file.transform && in_play.has_parent == in_file.has_parent {
            self.world.insert(camera, in_play.transform);
        }
        if let Some(lens) = self
            .world
            .get_mut::<Camera>(camera)
            .filter(|_| before.texels_per_unit == in_file.texels_per_unit)
        {
            lens.texels_per_unit = in_play.texels_per_unit;
        }
    }
}
