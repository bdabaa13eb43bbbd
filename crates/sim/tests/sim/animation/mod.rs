//! Clips, blends, events and sockets.

mod blending;
mod data;
mod events;
mod rigs;
mod sockets;
mod stepping;

use dotglade_assets::{MemorySource, ModelAsset};
use dotglade_ecs::Entity;
use dotglade_sim::{Animator, Model, Posed, Transform};
use glam::Vec3;

use crate::playing::{Game, TICK, assert_near};
use rigs::Rig;

const FRAME_RATES: [u32; 3] = [30, 60, 144];

impl Game {
    fn with_rigs() -> Self {
        let files = MemorySource::new();
        Rig::hero().save(&files, "hero.gltf");
        Self::over(&files)
    }

    /// No frame has been run.
    fn with_hero(animator: Animator) -> (Self, Entity) {
        let mut game = Self::with_rigs();
        let hero = game.spawn_hero(animator);
        (game, hero)
    }

    fn spawn_hero(&mut self, animator: Animator) -> Entity {
        self.world.spawn((Transform::IDENTITY, Model::new("hero.gltf"), animator))
    }

    fn animator(&mut self, entity: Entity) -> &mut Animator {
        self.get_mut(entity)
    }

    fn node(&mut self, entity: Entity, name: &str) -> usize {
        let path = self.get::<Model>(entity).path.clone();
        let model = self.assets.load::<ModelAsset>(&path);
        self.assets.get(&model).unwrap().nodes.iter().position(|it| it.name == name).unwrap()
    }

    /// Where a joint is drawn, in the model's space.
    fn joint(&mut self, entity: Entity, name: &str) -> Vec3 {
        let node = self.node(entity, name);
        self.get::<Posed>(entity).nodes[node].translation.into()
    }

    fn hips(&mut self, entity: Entity) -> Vec3 {
        self.joint(entity, "hips")
    }
}

fn smooth(clip: &str) -> Animator {
    Animator::new(clip).with_poses_per_second(0.0)
}
