//! A game with no device, whose frame runs animation and tweens as the engine's does.

use dotglade_assets::{Assets, MemorySource};
use dotglade_ecs::{Component, Entity, World};
use dotglade_sim::{Animations, Complaint, Scenes, Stepper, Tweens, engine_registry};
use glam::Vec3;

pub const TICK: f64 = 1.0 / 60.0;

pub struct Game {
    pub files: MemorySource,
    pub assets: Assets,
    pub scenes: Scenes,
    pub world: World,
    pub animations: Animations,
    pub is_paused: bool,
    tweens: Tweens,
    stepper: Stepper,
}

impl Game {
    pub fn over(files: &MemorySource) -> Self {
        let (world, animations, is_paused, tweens, stepper) = Default::default();
        let (assets, scenes) = (Assets::new(files.clone()), Scenes::new(engine_registry()));
        Self { files: files.clone(), assets, scenes, world, animations, is_paused, tweens, stepper }
    }

    pub fn load(&mut self, entities: &str) {
        self.load_text(format!("{{\"version\": 1, \"entities\": [{entities}]}}"));
    }

    pub fn load_text(&mut self, text: String) {
        self.files.insert("scene.json", text);
        let path = "scene.json".into();
        self.scenes.load(&mut self.world, &mut self.assets, &path, &mut |_| {}).unwrap();
    }

    pub fn write(&self) -> String {
        self.scenes.write(&self.world, &"scene.json".into()).unwrap()
    }

    pub fn find(&self, id: &str) -> Entity {
        self.scenes.find(&self.world, id).unwrap()
    }

    /// Runs a frame, with `system` in each of its ticks, and returns how many models were sampled.
    pub fn frame_with(&mut self, seconds: f64, mut system: impl FnMut(&mut World)) -> u32 {
        let Self { world, assets, stepper, animations, tweens, scenes, .. } = self;
        for _ in 0..stepper.begin_frame(world, if self.is_paused { 0.0 } else { seconds }) {
            stepper.begin_tick(world);
            system(world);
            stepper.apply_velocity(world);
            animations.tick(world, assets);
            tweens.tick(world, scenes.registry());
            stepper.end_tick(world);
        }
        stepper.begin_drawing(world);
        tweens.frame(world, scenes.registry(), seconds);
        stepper.end_frame(world);
        animations.pose(world, assets)
    }

    pub fn frame(&mut self, seconds: f64) -> u32 {
        self.frame_with(seconds, |_| {})
    }

    /// Frames of one tick each.
    pub fn ticks(&mut self, count: usize) -> u32 {
        (0..count).map(|_| self.frame(TICK)).sum()
    }

    pub fn get<T: Component>(&self, entity: Entity) -> &T {
        self.world.get(entity).unwrap()
    }

    pub fn get_mut<T: Component>(&mut self, entity: Entity) -> &mut T {
        self.world.get_mut(entity).unwrap()
    }

    /// How many entities `work` stamps the `T` of.
    pub fn stamps<T: Component>(&mut self, work: impl FnOnce(&mut Self)) -> usize {
        let before = self.world.checkpoint();
        work(self);
        self.world.column::<T>().touched_since(before).count()
    }

    /// Each as `Component: cause`.
    pub fn complaints(&mut self) -> Vec<String> {
        let all = [self.animations.take_complaints(), self.tweens.take_complaints()].concat();
        all.iter()
            .map(|Complaint { component, cause, .. }| format!("{component}: {cause}"))
            .collect()
    }

    /// There is one complaint for each of `wanted`, and no other.
    #[track_caller]
    pub fn assert_complaints(&mut self, wanted: &[&str]) {
        let said = self.complaints();
        for part in wanted {
            assert!(said.iter().any(|it| it.contains(part)), "no \"{part}\" in {said:#?}");
        }
        assert_eq!(said.len(), wanted.len(), "{said:#?}");
    }
}

#[track_caller]
pub fn assert_near(actual: Vec3, expected: impl Into<Vec3>) {
    let expected = expected.into();
    assert!(actual.abs_diff_eq(expected, 1e-4), "{actual} is not {expected}");
}
